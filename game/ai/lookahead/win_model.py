"""Each team's chance to win, from a few measures that any rulebook and any ship can give.

It is a logistic model, fitted to battles between bots by `tests.tools.train_admiral`.
"""

import math
from collections.abc import Mapping, Sequence
from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from components.identity import BATTLE, BattleInfo
from components.missions import Goal
from components.victory import Outcome
from game.ai.lookahead.board import FARTHEST, Flags, Ints
from game.ai.lookahead.playout_moves import officers_tactics, play_on
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, POINT, WIN_MODEL, learned
from systems.core.fleets import fighting, fleet, on_map
from systems.core.view import View
from systems.objectives.score import is_broken

SURE = 6 * ONE  # the log-odds of a battle that is over
CERTAIN = 10_000  # chances are in these parts
_SMALL_LEAD = 0.7  # log-odds
# The chance that is shown weighs a lead twice: the whole of it, and as much of it as is small.
# Its log-odds are then multiplied by `certainty`, as even a playout that is decided may be wrong.
UNCALIBRATED = {"whole_lead": ONE, "small_lead": 0, "certainty": ONE}
_MOST = 1 << 14
_PLAYOUTS = 128
_LOG = np.array([round(ONE * math.log(max(1, n))) for n in range(_MOST)], np.int32)
_CHANCE = np.array(
    [round(CERTAIN / (1 + math.exp(-n / ONE))) for n in range(-SURE, SURE + 1)], np.int32
)


class Concern(Enum):
    FLEET = auto()
    BEACONS = auto()
    MISSION = auto()


FEATURES = {
    "life": Concern.FLEET,  # the damage that would defeat it
    "life_if_boarded": Concern.FLEET,
    "stamina": Concern.FLEET,  # of all its ships
    "firepower": Concern.FLEET,
    "guns_that_will_last": Concern.FLEET,  # which is what makes it concentrate its fire
    "ships": Concern.FLEET,
    "ship_points": Concern.FLEET,
    "boarders": Concern.FLEET,
    "yet_to_fire": Concern.FLEET,
    "lasts_if_close": Concern.FLEET,  # counts the more, the sooner the guns will decide
    "beacon_points": Concern.BEACONS,
    "nearness_to_goal": Concern.BEACONS,
    "points_if_slow": Concern.BEACONS,  # counts the more, the sooner the beacons will decide
    "force_if_slow": Concern.BEACONS,
    "at_beacons": Concern.BEACONS,
    "at_beacons_if_slow": Concern.BEACONS,
    "score_at_limit": Concern.MISSION,
    "outlasts_limit": Concern.MISSION,
    "time_running_out": Concern.MISSION,
    "progress": Concern.MISSION,
    "run": Concern.MISSION,
}


def _log(values: Ints) -> Ints:
    return _LOG[np.clip(values, 0, _MOST - 1)]


def features(state: Playouts) -> Ints:
    """By playout, team and feature, in the order of `FEATURES`."""
    forces, member = state.forces, state.forces.member
    alive = (state.stamina > 0) & ~state.gone
    life = _life(state, state.stamina)
    boarding = forces.weapons.boarding
    at_stake = np.minimum(state.stamina[:, None], boarding.stamina) * boarding.chance
    boarded = state.stamina - (at_stake * alive[:, :, None]).max(axis=1) // ONE
    force = _log(16 * ((forces.cost * alive) @ member) // forces.total.max() + 2)
    fire = (forces.weapons.firepower * alive) @ member
    against = np.maximum(POINT, (fire.sum(axis=1, keepdims=True) - fire) // (forces.teams - 1))
    lasts = np.minimum(16 * life // against, 16 * 20)  # in 16ths of a round
    left = 16 * (forces.last_round - state.round) + 24
    needs = state.points_short
    has = bool(state.beacons)
    guns, beacons = lasts.min(axis=1, keepdims=True) + 4, 12 * needs.min(axis=1, keepdims=True) + 1
    slow = ONE * guns // (guns + beacons) * has
    holds = _beacon_shares(state) if has and state.round <= forces.round + 1 else 0 * life
    survives = np.array([it is Goal.SURVIVE for it in forces.aims])
    timed = np.array([it not in (None, Goal.SURVIVE, Goal.SALVAGE) for it in forces.aims])
    columns = (
        _log(life + 2 * POINT),
        _log(_life(state, boarded) + 2 * POINT) - _log(life + 2 * POINT),
        _log((state.stamina * alive) @ member + 2 * POINT),
        _log(fire + POINT),
        _log(
            ((forces.weapons.firepower + POINT) * _log(state.stamina // POINT + 1) * alive)
            @ member
            // ONE
            + POINT
        ),
        _log(2 * (alive @ member) + 1),
        force,
        (boarding.chance.max(axis=1) * alive) @ member,
        ONE
        * ((_shots_in_reach(state) * (alive & ~state.acted)) @ member)
        // (life.sum(axis=1, keepdims=True) - life + 8 * POINT),
        _log(lasts + 8) * (ONE - slow) // ONE,
        ONE * state.points // 4,
        -_log(2 * needs + 1) * has,
        state.points * slow,
        force * slow // ONE,
        holds,
        holds * slow // ONE,
        16 * ONE * state.score // forces.total.max() // left * (not timed.any()),
        survives * np.clip(_log(2 * lasts + 8) - _log(np.array(left)), -2 * ONE, 2 * ONE),
        timed * (-16 * ONE // left),
        ONE * state.progress // forces.needed,
        _runs(state, alive),
    )
    return np.stack(np.broadcast_arrays(*columns), axis=2).astype(np.int32)


def _life(state: Playouts, stamina: Ints) -> Ints:
    return np.stack([(stamina @ it.T).min(axis=1) for it in state.forces.breaking_groups], 1)


def _shots_in_reach(state: Playouts) -> Ints:
    """The most damage that each ship could expect to do, once it has closed."""
    forces, weapons, ships = state.forces, state.forces.weapons, np.arange(len(state.forces.ships))
    away = forces.board.distance[state.place[:, :, None], state.place[:, None]]
    closed = np.clip(away - forces.speed[:, None], 1, FARTHEST)
    wear = weapons.wear[ships[:, None], ships, closed] * weapons.boost[:, None] // ONE
    wear = wear * state.readiness[:, :, None] // ONE
    found: Ints = ((wear + weapons.drones) * state.present[:, None]).max(axis=2)
    return found


def _beacon_shares(state: Playouts) -> Ints:
    """The points that each team looks like taking this round, or next if none are scored yet."""
    forces, reach = state.forces, state.forces.numbers.beacon_reach
    found = np.zeros_like(state.points)
    for beacon, worth in zip(state.beacons, forces.worth, strict=True):
        gap = forces.board.flight[state.place, beacon] - reach
        if not state.scoring:
            gap -= forces.speed * ~state.acted
        there = 4 * ((gap <= 0) & state.counts & ~state.hidden)
        coming = np.where(gap <= forces.speed, 3 - (gap > 0), gap <= 2 * forces.speed)
        weight = np.where(state.acted & state.scoring, there, coming)
        force = (forces.cost * state.present * weight) @ forces.member
        found += worth * ONE * force // (force.sum(axis=1, keepdims=True) + 10)
    return found


def _runs(state: Playouts, alive: Flags) -> Ints:
    """It falls with the rounds that a team's runners have still to fly."""
    forces = state.forces
    to_go = forces.to_goal[np.arange(len(forces.ships)), state.place]
    running = alive & (to_go >= 0)
    rounds = 4 * to_go // np.maximum(1, forces.speed) + 4 * state.acted
    runners = running @ forces.member
    mean = (rounds * running) @ forces.member // np.maximum(1, runners)
    found: Ints = (runners > 0) * (_LOG[12] - _log(mean + 2))
    return found


def strengths(state: Playouts) -> Ints:
    """Each feature's part in each team's log-odds."""
    weights = learned(WIN_MODEL, state.forces.view.rules.id)
    found: Ints = features(state) * np.array([weights[it] for it in FEATURES], np.int32) // ONE
    return found


def by_concern(parts: Ints) -> Ints:
    sorting = [[it is concern for concern in Concern] for it in FEATURES.values()]
    found: Ints = parts @ np.array(sorting, np.int32)
    return found


def log_odds(state: Playouts, parts: Ints, team: int) -> Ints:
    """Against its strongest rival."""
    totals = parts.sum(axis=2)
    lead = np.clip(
        totals[:, team] - np.delete(totals, team, axis=1).max(axis=1), ONE - SURE, SURE - ONE
    )
    lead *= state.round <= state.forces.last_round  # past which, no winner means a draw
    return np.where(state.winner < 0, lead, np.where(state.winner == team, SURE, -SURE)).astype(
        np.int32
    )


def chance_of(odds: Ints) -> Ints:
    return _CHANCE[np.clip(odds, -SURE, SURE) + SURE]


def shown_lead(lead: NDArray[np.float64], weights: Mapping[str, int]) -> NDArray[np.float64]:
    small: NDArray[np.float64] = np.minimum(lead, _SMALL_LEAD)
    return (weights["whole_lead"] * lead + weights["small_lead"] * small) / ONE


def tempered(shares: NDArray[np.float64], weights: Mapping[str, int]) -> NDArray[np.float64]:
    """The first axis is by team."""
    odds = shares ** (weights["certainty"] / ONE)
    found: NDArray[np.float64] = odds / np.maximum(1e-9, odds.sum(axis=0))
    return found


def _shares(state: Playouts, standing: Sequence[bool]) -> NDArray[np.float64]:
    """By playout and team. A draw is an even share."""
    totals, teams = strengths(state).sum(axis=2), np.arange(state.forces.teams)
    behind = np.minimum(SURE, totals.max(axis=1, keepdims=True) - totals) / ONE
    odds = np.exp(-shown_lead(behind, learned(WIN_MODEL, state.forces.view.rules.id))) * standing
    if state.round > state.forces.last_round:
        odds[:] = 1
    odds = np.where(state.winner[:, None] < 0, odds, state.winner[:, None] == teams)
    found: NDArray[np.float64] = odds / np.maximum(1e-9, odds.sum(axis=1, keepdims=True))
    return found


def round_played_out(view: View) -> Playouts:
    """The model knows little of who has yet to act, and of what they can reach."""
    play_on(state := Playouts.of(view, _PLAYOUTS), 0, officers_tactics(view.rules.id))
    return state


def chances_to_win(view: View) -> list[float]:
    """Each team's, by what the view shows."""
    teams = view.one(BattleInfo).teams
    if outcome := view.find(BATTLE, Outcome):
        return [
            1 / len(teams) if outcome.winner is None else float(it == outcome.winner)
            for it in teams
        ]
    if not any(on_map(view, it) for it in fighting(view)):
        return [1 / len(teams) for _ in teams]
    standing = [bool(fleet(view, it) or not is_broken(view, it)) for it in teams]
    shares = _shares(round_played_out(view), standing).mean(axis=0)
    chances: list[float] = tempered(shares, learned(WIN_MODEL, view.rules.id)).tolist()
    return chances
