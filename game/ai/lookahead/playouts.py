"""Many rough continuations of one position, played side by side by a simple greedy rule."""

import math
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from components.turns import Turn
from game.ai.lookahead.board import BLOCKED, FARTHEST, RANGES, SIGHTINGS, Flags, Ints
from game.ai.lookahead.forces import ONE, Forces
from game.ai.lookahead.settings import PlayoutStyle, playout_style
from game.ai.search_memory import SearchMemory
from systems.core.beacon_places import beacons
from systems.core.view import View

_WHIMS = 4096
_OUT_OF_REACH = np.int32(1 << 20)


class Playouts:
    """Each array has a row for each playout. Rows with the same `luck` meet the same dice."""

    def __init__(self, forces: Forces, luck: Ints, seed: int) -> None:
        self.forces, self._style, self._luck = forces, playout_style(forces.view.rules.id), luck
        self._dice, rows = np.random.PCG64(seed), len(luck)

        def copies(values: Any) -> Any:
            return np.repeat(np.asarray(values)[None], rows, axis=0)

        self.stamina: Ints = copies(forces.stamina)
        self.acted: Flags = copies(forces.acted)
        self.hidden: Flags = copies(forces.hidden)
        self.counts: Flags = copies(forces.counts)
        self.points: Ints = copies(forces.points)
        self.haul: Ints = copies(forces.haul)
        self.got_through: Ints = copies(forces.got_through)
        self.rank: Ints = copies(forces.rank)
        self.gone: Flags = np.zeros_like(self.acted)  # by getting through
        self.winner = np.full(rows, -1, np.int32)
        self._crates: Ints = copies(forces.crates)
        self._last = np.full(rows, forces.rank[forces.view.one(Turn).team] - 1, np.int32)
        guesses = self._roll(len(forces.ships))
        self.place: Ints = np.stack(
            [np.array(it, np.int32)[guesses[:, n] % len(it)] for n, it in enumerate(forces.places)],
            1,
        )
        tempers = np.array(self._style.beacon, np.int32)
        self._keenness = tempers[self._roll(forces.teams) % len(tempers)]
        self._keenness[:, forces.view.team] = tempers[0]
        self.round, self.beacons = forces.round, forces.beacons_now
        self._tables = _tables(forces)
        self._roll_for_the_round()

    @classmethod
    def of(cls, view: View, rows: int = 1, seed: int = 0) -> "Playouts":
        return cls(Forces(view, SearchMemory()), np.arange(rows, dtype=np.int32), seed)

    def _roll(self, columns: int) -> Ints:
        raw = self._dice.random_raw((int(self._luck.max()) + 1, columns))
        rolls: Ints = np.asarray(raw >> np.uint64(40), np.int32)[self._luck]
        return rolls

    def _roll_for_the_round(self) -> None:
        spread = np.array(self._style.damage_spread, np.int32)
        forces = self.forces
        self._damage = spread[self._roll(len(forces.ships)) % len(spread)]
        self._whim = self._roll(len(forces.ships)) % _WHIMS
        self.haste = self._roll(len(forces.ships)) % ONE
        self._speed = np.where(self.haste < forces.hurries, forces.speed, forces.slow)

    @property
    def present(self) -> Flags:
        return (self.stamina > 0) & (self.forces.arrives <= self.round) & ~self.gone

    @property
    def progress(self) -> Ints:
        """Towards each team's mission, if it is one that is counted."""
        held: Ints = (self.haul * (self.stamina > 0) * self.forces.salvages) @ self.forces.member
        return self.got_through + held

    @property
    def points_short(self) -> Ints:
        """Of a win on beacons, for each team."""
        numbers, ranked = self.forces.numbers, np.sort(self.points, axis=1)
        best_other = np.where(self.points == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
        total = np.maximum(numbers.beacon_goal, best_other + numbers.beacon_lead)
        short: Ints = np.maximum(0, total - self.points)
        return short

    def activate(self, rows: Ints, ship: Ints, to: Ints, target: Ints, wear: Ints) -> None:
        """`wear` is the damage to expect."""
        forces = self.forces
        sharing = (self.place[rows] == to[:, None]) & self.counts[rows] & self.present[rows]
        sharing[np.arange(len(rows)), ship] = False
        self.place[rows, ship], self.acted[rows, ship] = to, True
        self.hidden[rows, ship] &= wear == 0
        self.counts[rows, ship] = ~sharing.any(axis=1)
        self._last[rows] = self.rank[rows, forces.team[ship]]
        dealt = wear * self._damage[rows, ship] // ONE
        self.stamina[rows, target] = np.maximum(0, self.stamina[rows, target] - dealt)
        if self._tables.has_missions:
            takes = forces.salvages[ship] & (self._crates[rows, to] > 0)
            self._crates[rows, to] -= takes
            self.haul[rows, ship] += takes
            self.gone[rows, ship] = arrived = forces.to_goal[ship, to] == 0
            self.got_through[rows, forces.team[ship]] += arrived
        self._judge()

    def _judge(self) -> None:
        forces = self.forces
        broken = ((self.stamina == 0) * forces.loss) @ forces.member >= forces.to_break
        if forces.teams > 2:
            self.stamina *= ~broken[:, forces.team]
        self._declare(~broken & (broken.sum(axis=1, keepdims=True) == forces.teams - 1))
        if self._tables.has_missions:
            self._declare(self.progress >= forces.needed)

    def _declare(self, wins: Flags) -> None:
        self.winner = np.where(
            (self.winner < 0) & wins.any(axis=1), wins.argmax(axis=1), self.winner
        ).astype(np.int32)

    def play(self, rounds: int) -> None:
        """To the end of this round, and of this many more."""
        forces = self.forces
        for _ in range(min(rounds, forces.last_round - self.round) + 1):
            while self._next_activation():
                pass
            if self.round == forces.round:
                self.stamina -= np.minimum(
                    self.stamina,
                    forces.peril[np.arange(len(forces.ships)), self.place] * self.present,
                )
                self._judge()
            if self.beacons and self.round >= forces.numbers.beacon_first_round:
                self._score_beacons()
            self.round += 1
            self.beacons = self._jumped() if self.round > forces.round + 1 else forces.beacons_next
            self.acted[:], self._last[:] = False, -1
            self.rank = self._roll(forces.teams).argsort(axis=1, kind="stable").astype(np.int32)
            self._roll_for_the_round()

    def _jumped(self) -> list[int]:
        """Past the places that are shown, a jump is taken to be a sixth of a turn round the map."""
        board, turn = self.forces.board, (1, 5)[int(self._dice.random_raw()) % 2]
        listed = zip(self.beacons, beacons(self.forces.view), strict=True)
        return [
            board.nearest(board.hexes[at].turned(turn)) if it.jumps else at for at, it in listed
        ]

    def _score_beacons(self) -> None:
        forces = self.forces
        counting = forces.cost * (self.counts & self.present & ~self.hidden)
        for beacon, worth in zip(self.beacons, forces.worth, strict=True):
            near = forces.board.distance[beacon] <= forces.numbers.beacon_reach
            self.points += worth * _sole_leader((counting * near[self.place]) @ forces.member)
        self._declare(self.points_short == 0)

    def _next_activation(self) -> bool:
        forces, present = self.forces, self.present
        ready = present & ~self.acted & (self.winner < 0)[:, None]
        rows = np.flatnonzero(ready.any(axis=1)).astype(np.int32)
        if not len(rows):
            return False
        wait = (self.rank[rows] - self._last[rows, None] - 1) % forces.teams
        ship = np.where(
            ready[rows], wait[:, forces.team] * ONE + self._tables.order, ONE * ONE
        ).argmin(axis=1)
        self.activate(rows, ship, *self._choose(rows, ship, present[rows]))
        return True

    def _choose(self, rows: Ints, ship: Ints, present: Flags) -> tuple[Ints, Ints, Ints]:
        """Each ship's best hex, and its target and damage from there or before it goes."""
        forces, tables, style, each = self.forces, self._tables, self._style, np.arange(len(rows))
        place, stamina, hexes = self.place[rows], self.stamina[rows], len(forces.board.hexes)
        ways, flown, furthest = self._ways(ship, place[each, ship])
        rank = ONE + ONE * style.focus // np.maximum(stamina, style.focus // 3)
        visible = present & ~self.hidden[rows]
        wears, shots, risk = [], [], np.zeros_like(ways)
        allies = visible & (forces.team == forces.team[ship, None])
        allies[each, ship] = False
        for foe in tables.foes[ship].T:
            seen = tables.sighting.take(ways * hexes + place[each, foe])
            pair = (ship * len(forces.ships) + foe).astype(np.int32) * SIGHTINGS + seen
            appeal = rank[each, foe] * tables.appeal[foe] // ONE * visible[each, foe]
            wear = tables.wear.take(pair)
            if forces.flanks:
                (sides, facing), at = forces.flanks, place[each, foe]
                open_sides = np.bitwise_or.reduce(facing[at[:, None], place] * allies, axis=1)
                crossed = (sides.take(ways + at * hexes) & open_sides) > 0
                wear = np.where(crossed, wear * forces.crossfire[ship, foe] // ONE, wear)
            wears.append(wear)
            shots.append(wear * appeal)
            risk += tables.threat.take(pair) * present[each, foe]
        best = np.maximum.reduce(shots)
        caution = rank[each, ship] * tables.caution[ship] // ONE
        armed = flown <= self._speed[rows, ship]
        worth = (np.maximum(best, best[0]) * armed + best // 8 - risk * caution) // ONE
        worth -= _OUT_OF_REACH * ~(armed | (flown <= furthest))
        worth += tables.pull[int(self.round == forces.round)].take(
            ways + (ship * hexes).astype(np.int32)
        )
        if self.beacons:
            worth += self._at_beacons(rows, ship, present, ways)
        if forces.salvages.any():
            worth += style.crate * (self._crates[rows, ways] > 0) * forces.salvages[ship]
        whims = tables.whims.take(ways + self._whim[rows, ship])
        whims >>= (forces.team[ship] == forces.view.team).astype(np.int32)  # it knows its own mind
        way = (worth + whims).argmax(axis=0)
        firing = np.where(best[0] > best[way, each], 0, way)
        options = np.stack([it[firing, each] for it in shots])
        pick, fires = options.argmax(axis=0), (options.max(axis=0) > 0) & armed[way, each]
        dealt = np.stack([it[firing, each] for it in wears])[pick, each]
        return ways[way, each], tables.foes[ship, pick], dealt * fires

    def _ways(self, ship: Ints, start: Ints) -> tuple[Ints, Ints, Ints]:
        """The hexes to weigh, the cost of each, and the most that it could spend with no shot."""
        forces, board, numbers = self.forces, self.forces.board, self.forces.numbers
        parts = [self._tables.moves[ship, start].T]
        if forces.run.any() and self.round >= numbers.beacon_first_round:
            parts += [board.arrivals(it, numbers.beacon_reach)[start].T for it in self.beacons]
        ways = np.concatenate(parts)
        is_run = np.arange(len(ways))[:, None] >= len(parts[0])
        flown = board.flight.ravel().take(ways + start * len(board.hexes))
        return ways, flown, np.where(is_run, forces.run[ship], forces.sprint[ship])

    def _at_beacons(self, rows: Ints, ship: Ints, present: Flags, ways: Ints) -> Ints:
        """By how much the ship's being there changes who is likely to have the greater force."""
        forces, each = self.forces, np.arange(len(rows))
        place, acted, reach = self.place[rows], self.acted[rows], forces.numbers.beacon_reach
        present[each, ship] = False
        side = np.where(forces.team == forces.team[ship, None], forces.cost, -forces.cost) * present
        taken = np.zeros((len(rows), len(forces.board.hexes) + 1), np.bool_)
        holding = present & acted & self.counts[rows]
        taken[each[:, None], np.where(holding, place, -1)] = True
        worth, cost = np.zeros_like(ways), forces.cost[ship]
        furthest = np.maximum(forces.reach, forces.run)
        scoring = self.round >= forces.numbers.beacon_first_round
        for beacon, points in zip(self.beacons, forces.worth, strict=True) if scoring else ():
            near = forces.board.distance[beacon] <= reach
            may_come = ~acted & (forces.board.flight[place, beacon] <= furthest + reach)
            lead = (side * (2 * (holding & near[place]) + may_come)).sum(axis=1) // 2
            doubt = 1 + (abs(side) * may_come).sum(axis=1) * 2 // 3
            before, after = (np.clip(ONE * it // doubt, -ONE, ONE) for it in (lead, lead + cost))
            worth += near[ways] * (points * (after - before)).astype(np.int32)
        keenness = self._keenness[rows, forces.team[ship]]
        found: Ints = worth * ~taken[each, ways] * keenness // ONE
        return found


class _Tables(NamedTuple):
    """What the greedy rule looks up."""

    moves: Ints  # by ship and hex
    foes: Ints  # by ship
    order: Ints  # in which a team's ships activate
    sighting: Ints
    wear: Ints
    threat: Ints  # to a ship from a foe, once that has closed
    appeal: Ints
    caution: Ints
    pull: tuple[Ints, Ints]  # by ship and hex: in later rounds, and in this one
    whims: Ints  # likings for hexes, which stand for all that the rule does not know
    has_missions: bool


@lru_cache(maxsize=2)
def _tables(forces: Forces) -> _Tables:
    board, style, ships = (
        forces.board,
        playout_style(forces.view.rules.id),
        range(len(forces.ships)),
    )
    width = int((board.flight <= forces.reach.max()).sum(axis=1).max())
    foes = [np.flatnonzero(forces.team != it) for it in forces.team]
    ranges = np.minimum(
        np.arange(SIGHTINGS) % RANGES + FARTHEST // 2 * (np.arange(SIGHTINGS) == BLOCKED), FARTHEST
    )
    closed = [forces.wear[it][:, np.maximum(1, ranges - forces.speed[it])] for it in ships]
    vital = np.where(forces.loss > forces.cost, style.vital, ONE).astype(np.int32)
    patience = ONE - min(ONE, style.pressing * forces.round)
    crowd = np.array(
        [math.isqrt(ONE * ONE * int(it)) for it in forces.member.sum(axis=0)], np.int32
    )
    later = _pull(forces, style)
    return _Tables(
        moves=np.stack([board.moves(int(it))[:, :width] for it in forces.reach]),
        foes=np.stack([np.resize(it, max(map(len, foes))) for it in foes]),
        order=(-forces.firepower).argsort(kind="stable").argsort().astype(np.int32),
        sighting=board.sighting.ravel(),
        wear=forces.wear.ravel(),
        threat=np.stack(closed, axis=1).ravel(),
        appeal=vital,
        caution=style.caution * patience // crowd[forces.team] * vital // ONE,
        pull=(later.ravel(), (later - forces.peril).ravel()),
        whims=_whims(style.whim),
        has_missions=bool(forces.salvages.any() or forces.to_goal.max() >= 0),
    )


@cache
def _whims(most: int) -> Ints:
    """Large ones are rare."""
    shares = np.asarray(np.random.PCG64(0).random_raw(2 * _WHIMS) % np.uint64(ONE), np.int32)
    return (most * (shares**2 // ONE) ** 2 // ONE**2).astype(np.int32)


def _pull(forces: Forces, style: PlayoutStyle) -> Ints:
    """Towards a run's goal, the crates, and the beacons' next places."""
    board = forces.board
    pull: Ints = -style.errand * np.maximum(0, forces.to_goal) + 4 * style.errand * (
        forces.to_goal == 0
    )
    if forces.crates.any():
        pull -= (
            style.errand
            // 2
            * forces.salvages[:, None]
            * board.flight[:, forces.crates > 0].min(axis=1)
        )
    if forces.beacons_next:
        gap = board.flight[:, forces.beacons_next].min(axis=1) - forces.numbers.beacon_reach
        pull -= style.beacon_pull * np.clip(
            gap - forces.speed[:, None], 0, 4
        ) + style.beacon_near * np.maximum(0, gap)
    return pull.astype(np.int32)


def _sole_leader(figures: Ints) -> Flags:
    leads = figures == figures.max(axis=1, keepdims=True)
    found: Flags = leads & (leads.sum(axis=1, keepdims=True) == 1)
    return found
