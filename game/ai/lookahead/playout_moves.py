"""How ships act in a playout: enemies as officers of their style, its own as was found to win.

Each hex gets a few measures, and the ship takes the best sum of them, with some noise. Arrays here
have a column for each playout, and a row for each hex or each ship, which is quicker.
A shift by 8 divides by `ONE`, six times as fast as `//` does.
"""

import math
from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from game.ai.lookahead.board import Flags, Ints
from game.ai.lookahead.lanes import lanes_on
from game.ai.lookahead.playout_activations import Activations, activate
from game.ai.lookahead.playout_beacons import for_beacons
from game.ai.lookahead.playout_guns import Gunfire
from game.ai.lookahead.playout_tables import move_tables
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import (
    ONE,
    PLAYOUT_MODEL,
    POINT,
    TACTICS_MODEL,
    Style,
    learned,
    playout_numbers,
    styles,
    whole,
)

_FOR_SHOTS = ("shots", "later_shots", "gap", "prize")
_FOR_SAFETY = ("risk", "drawn_fire", "sharing")
_FOR_OBJECTIVE = ("errands", "beacon_stake", "beacon_endgame", "beacon_next", "beacon_lag")
MEASURES = (*_FOR_SHOTS, *_FOR_SAFETY, *_FOR_OBJECTIVE, "staying", "hurrying", "running")
# These decide which ship goes next. An officer heeds only the first.
URGENCIES = ("first_with_a_shot", "first_in_danger", "first_if_costly", "first_at_a_beacon")
_WHIMS = 4096
_OUT_OF_REACH = np.int32(1 << 28)

# Until glibc has freed one large block, it returns the arrays' memory after every activation.
# Fetching it back takes a fifth of the time. See M_MMAP_THRESHOLD in `man mallopt`.
np.empty(1 << 24, np.uint8)

Tactics = Mapping[str, int | Ints]  # each measure's weight, which may differ by playout


class Options(NamedTuple):
    """For one ship in each of some playouts."""

    ways: Ints  # the first is to stay
    allowed: Flags
    armed: Flags
    measures: dict[str, Ints]  # in the parts of a point
    shots: list[Ints]  # at each foe


def officers_tactics(rulebook: str) -> dict[str, int]:
    fitted = learned(PLAYOUT_MODEL, rulebook)
    return {it: fitted[it] for it in MEASURES} | {
        it: ONE * (it == URGENCIES[0]) for it in URGENCIES
    }


def _tactics_of(style: Style, rulebook: str) -> dict[str, int]:
    if style.shrewd:
        return learned(TACTICS_MODEL, rulebook)
    factors = (
        dict.fromkeys(_FOR_SHOTS, style.shots)
        | dict.fromkeys(_FOR_SAFETY, style.safety)
        | dict.fromkeys(_FOR_OBJECTIVE, style.objective)
    )
    officers = officers_tactics(rulebook)
    return {name: whole(weight * factors.get(name, 1)) for name, weight in officers.items()}


def _weights(state: Playouts, own: Tactics) -> dict[str, Ints]:
    """By playout and team."""
    view, found = state.forces.view, {}
    by_style = [_tactics_of(it, view.rules.id) for it in styles(view.rules.id)]
    for name in (*MEASURES, *URGENCIES):
        found[name] = np.array([it[name] for it in by_style], np.int32)[state.style]
        found[name][:, view.team] = own[name]
    return found


def play_on(state: Playouts, rounds: int, own: Tactics | None = None) -> None:
    """To the end of this round, and of this many more."""
    forces = state.forces
    weights = _weights(state, own or learned(TACTICS_MODEL, forces.view.rules.id))
    for _ in range(min(rounds, forces.last_round - state.round) + 1):
        whims = state.roll(len(forces.ships), _WHIMS)
        while True:
            ready = state.present & ~state.acted & (state.winner < 0)[:, None]
            if not len(rows := np.flatnonzero(ready.any(axis=1))):
                break
            turn, candidates = NextActivation(state, rows), ready[rows].T
            wait = (state.rank[rows].T - state.last[rows] - 1) % forces.teams
            wait = np.where(candidates, wait[forces.team], forces.teams)
            acting = rows * forces.teams + forces.team[wait.argmin(axis=0)]
            its = {name: it.take(acting) for name, it in weights.items()}
            ship = turn.next_ship(wait == wait.min(axis=0), its)
            activate(state, turn.choose(ship, its, whims[rows, ship]))
        state.end_round()


class NextActivation:
    """Some of the playouts, between two activations."""

    def __init__(self, state: Playouts, rows: Ints) -> None:
        self._state, self._rows, self._each = state, rows, np.arange(len(rows))
        self._forces, self._tables = state.forces, move_tables(state.forces)
        self._gunfire = Gunfire(state, rows)

    def next_ship(self, ready: Flags, weights: Mapping[str, Ints]) -> Ints:
        forces, state = self._forces, self._state
        at_beacon = np.zeros(len(forces.board.hexes), np.bool_)
        for beacon in state.beacons:
            at_beacon |= state.near(beacon)
        measures = (
            self._gunfire.best_shots() >> 8,
            self._gunfire.dangers() >> 8,
            (8 * POINT * forces.cost // forces.cost.max())[:, None],
            4 * POINT * at_beacon.take(state.place[self._rows].T),
        )
        urgency = sum(it * weights[name] for name, it in zip(URGENCIES, measures, strict=True))
        lateness = forces.seniority[:, None] - urgency
        found: Ints = np.where(ready, lateness, _OUT_OF_REACH).argmin(axis=0)
        return found

    def choose(self, ship: Ints, weights: Mapping[str, Ints], whim: Ints) -> Activations:
        forces, each = self._forces, self._each
        ways, allowed, armed, measures, shots = self.options(ship, self.ways(ship))
        worth = _whims().take(ways + whim)
        own, enemy = playout_numbers(forces.view.rules.id).whims
        worth *= np.where(forces.team[ship] == forces.view.team, own, enemy).astype(np.int32)
        worth >>= 8
        for name, measure in measures.items():
            worth += measure * weights[name]
        way = np.where(allowed, worth, -_OUT_OF_REACH).argmax(axis=0)
        chosen = way * len(each) + each
        here, there = np.stack([(it[0], it.take(chosen)) for it in shots], axis=1)
        best = np.maximum(here, there)
        pick, fires = best.argmax(axis=0), best.any(axis=0) & armed.take(chosen)
        target = np.where(fires, self._tables.foes[ship, pick], ship)
        first = (here > there)[pick, each]
        return Activations(self._rows, ship, ways.take(chosen), target, first, armed.take(chosen))

    def ways(self, ship: Ints) -> Ints:
        """An even sample of the hexes in reach, and then the nearest few at each beacon."""
        board, reach = self._forces.board, self._forces.numbers.beacon_reach
        start = self._state.place[self._rows, ship]
        parts = [self._tables.moves[ship, start].T]
        if self._state.scoring:
            parts += [board.arrivals(it, reach)[start].T for it in self._state.beacons]
        return np.ascontiguousarray(np.concatenate(parts), np.intp)

    def options(self, ship: Ints, ways: Ints) -> Options:
        forces, state, rows, tables = self._forces, self._state, self._rows, self._tables
        hexes = len(forces.board.hexes)
        flown = forces.board.flight.take(ways + ways[0] * hexes)
        speed = state.speed[rows, ship]
        lanes = lanes_on(forces.board)
        hostile = forces.hostile[ship] & state.present[rows]
        barriers = lanes.barriers(ways[0], state.place[rows], hostile)
        reaches = partial(lanes.reaches, start=ways[0], ends=ways, barriers=barriers)
        armed = reaches(speed)
        allowed = armed.copy()
        if forces.sprint.any():
            allowed |= reaches(forces.sprint[ship] + speed - forces.slow[ship])
        shots, measures = self._gunfire.measures(ship, ways, armed)
        measures |= {
            "staying": POINT * (flown == 0).astype(np.int32),
            "hurrying": POINT * np.maximum(0, flown - forces.slow[ship]) * armed,
            "running": POINT * (~armed).astype(np.int32),
        }
        if state.beacons:
            at_one, stakes = for_beacons(state, rows, ship, ways)
            if forces.run.any():
                allowed |= at_one & reaches(speed + forces.run[ship])
            measures |= stakes
        if forces.pinned.any():
            allowed &= (flown == 0) | (speed > 0)
        if forces.has_missions or state.peril.any():
            errands = tables.errands - state.peril
            measures["errands"] = errands.take(ways + ship * hexes)
        if forces.salvages.any():
            crate = playout_numbers(forces.view.rules.id).crate
            measures["errands"] += crate * (state.crates[rows, ways] > 0) * forces.salvages[ship]
        return Options(ways, allowed, armed, measures, shots)


@cache
def _whims() -> Ints:
    """Gumbel noise. At full strength a hex is chosen as often as the fit found."""
    shares = np.random.PCG64(0).random_raw(2 * _WHIMS) % np.uint64(_WHIMS)
    noise = (-math.log(-math.log((it + 0.5) / _WHIMS)) for it in shares.tolist())
    return np.array([round(ONE * POINT * it) for it in noise], np.int32)
