"""Many rough continuations of one position, side by side, and how their rounds end."""

from typing import Any

import numpy as np

from components.missions import Goal
from components.turns import Turn
from game.ai.lookahead.board import Flags, Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.settings import ONE, PLAYOUT_MODEL, learned
from game.ai.search_memory import SearchMemory
from systems.core.beacon_places import beacons
from systems.core.view import View

_AT_THE_LIMIT = {Goal.SURVIVE: 2, None: 1, Goal.SALVAGE: 1}  # any other mission has failed
_FINEST = 1 << 24


class Playouts:
    """Each array has a row for each playout. Rows with the same `luck` meet the same dice."""

    def __init__(self, forces: Forces, luck: Ints, seed: int) -> None:
        self.forces, self._luck = forces, luck
        self.damage_spread = np.array(
            learned(PLAYOUT_MODEL, forces.view.rules.id)["damage"], np.int32
        )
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
        self.crates: Ints = copies(forces.crates if forces.salvages.any() else [])
        self.gone: Flags = np.zeros_like(self.acted)  # by getting through
        self.has_moved: Flags = np.zeros_like(self.acted)  # at any time in the playout
        self.exposure = np.full_like(self.stamina, ONE)  # to damage, once it has moved
        self.has_moved_again: Flags = np.zeros_like(self.acted)
        # By attacker and target, until the target's second activation.
        self.attacks = np.zeros((*self.acted.shape, len(forces.ships)), np.int32)
        self.being_taken = np.full_like(self.stamina, -1)  # by each ship's boarders
        self.winner = np.full(rows, -1, np.int32)
        self.fortune = np.zeros(rows, np.int64)  # the damage by which the dice have helped its team
        self.last = np.full(rows, forces.rank[forces.view.one(Turn).team] - 1, np.int32)
        guesses = self.roll(len(forces.ships))
        self.place: Ints = np.stack(
            [np.array(it, np.int32)[guesses[:, n] % len(it)] for n, it in enumerate(forces.places)],
            1,
        )
        self.style = self._drawn_styles()  # by team
        self.terrain_roll = self.roll(len(forces.ships), ONE)
        self.round = forces.round
        self.beacons, self.beacons_next = forces.beacons_now, forces.beacons_next
        self._roll_for_the_round()

    @classmethod
    def of(cls, view: View, rows: int = 1, seed: int = 0) -> "Playouts":
        return cls(Forces(view, SearchMemory()), np.arange(rows, dtype=np.int32), seed)

    def roll(self, columns: int, sides: int = _FINEST) -> Ints:
        """From 0. Each column covers its range evenly, so that fewer playouts tell as much."""
        count = int(self._luck.max()) + 1
        raw = (self._dice.random_raw((2, count, columns)) % np.uint64(_FINEST)).astype(np.int64)
        even = (raw[0].argsort(axis=0, kind="stable") * _FINEST + raw[1]) // count
        rolls: Ints = (even * sides // _FINEST).astype(np.int32)[self._luck]
        return rolls

    def _drawn_styles(self) -> Ints:
        bounds = self.forces.styles.cumsum(axis=1)
        draws = self.roll(self.forces.teams, ONE) * bounds[:, -1] // ONE
        found: Ints = (draws[:, :, None] >= bounds).sum(axis=2)
        return found

    def _roll_for_the_round(self) -> None:
        forces, ships = self.forces, len(self.forces.ships)
        self.attack_roll, self.boarding_roll = self.roll(ships, ONE), self.roll(ships, ONE)
        self.engine_roll, self.drone_roll = self.roll(ships, ONE), self.roll(ships, ONE)
        self.speed = np.where(self.engine_roll < forces.hurries, forces.speed, forces.slow)
        self.speed *= self.has_moved | ~forces.pinned

    @property
    def present(self) -> Flags:
        return (self.stamina > 0) & (self.forces.arrives <= self.round) & ~self.gone

    @property
    def readiness(self) -> Ints:
        """What multiplies each ship's damage, when it next fires."""
        return np.where(self.has_moved, np.int32(ONE), self.forces.next_fire)

    @property
    def scoring(self) -> bool:
        return bool(self.beacons) and self.round >= self.forces.numbers.beacon_first_round

    @property
    def peril(self) -> Ints:
        """The harm to each ship in each hex, as this round ends."""
        found: Ints = self.forces.perils[min(1, self.round - self.forces.round)]
        return found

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

    @property
    def score(self) -> Ints:
        forces = self.forces

        def conceded(stamina: Ints) -> Ints:
            halves = np.where(stamina == 0, 2, stamina <= forces.half_hull)
            found: Ints = forces.cost * halves @ forces.member // 2
            return found

        lost = conceded(self.stamina) - conceded(forces.stamina)
        points = (self.points - forces.points) * forces.total * forces.numbers.beacon_percent // 100
        total: Ints = forces.score + points + lost.sum(axis=1, keepdims=True) - lost
        return total

    def near(self, beacon: int) -> Flags:
        found: Flags = self.forces.board.distance[beacon] <= self.forces.numbers.beacon_reach
        return found

    def judge(self) -> None:
        forces = self.forces
        broken = ((self.stamina == 0) * forces.loss) @ forces.member >= forces.to_break
        if forces.teams > 2:
            self.stamina *= ~broken[:, forces.team]
        self._declare(~broken & (broken.sum(axis=1, keepdims=True) == forces.teams - 1))
        if forces.has_missions:
            self._declare(self.progress >= forces.needed)

    def _declare(self, wins: Flags) -> None:
        self.winner = np.where(
            (self.winner < 0) & wins.any(axis=1), wins.argmax(axis=1), self.winner
        ).astype(np.int32)

    def end_round(self) -> None:
        forces = self.forces
        if forces.doomed.any():
            self.stamina *= ~forces.doomed
            self.judge()
        if self.peril.any():
            harm = self.peril[np.arange(len(forces.ships)), self.place] * self.present
            harm = harm * self.roll(len(forces.ships), 2 * ONE + 1) // ONE  # as a die would vary
            self.stamina -= np.minimum(self.stamina, harm)
            self.judge()
        if self.scoring:
            self._score_beacons()
        if self.round == forces.last_round:
            precedence = np.array([_AT_THE_LIMIT.get(it, 0) for it in forces.aims]) << 20
            standing = self.present @ forces.member > 0
            self._declare(_sole_leader(standing * (precedence + self.score)))
        self.round += 1
        self.beacons = self.beacons_next
        self.beacons_next = self._jumped() if self.scoring else self.beacons
        self.acted[:], self.last[:] = False, -1
        self.rank = self.roll(forces.teams).argsort(axis=1, kind="stable").astype(np.int32)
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
            there = counting * self.near(beacon)[self.place]
            self.points += worth * _sole_leader(there @ forces.member)
        self._declare(self.points_short == 0)


def _sole_leader(figures: Ints) -> Flags:
    leads = figures == figures.max(axis=1, keepdims=True)
    found: Flags = leads & (leads.sum(axis=1, keepdims=True) == 1)
    return found
