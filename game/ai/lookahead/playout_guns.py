"""What each hex does for the guns, in a playout: a rough, quick `game.ai.position_value`.

Its arrays are laid out as those of `playout_moves` are.
"""

import math
from functools import reduce

import numpy as np

from game.ai.lookahead.board import Flags, Ints
from game.ai.lookahead.playout_activations import open_sides, prizes
from game.ai.lookahead.playout_tables import STATES, move_tables
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, POINT, playout_numbers

_FAR = 12  # AU
# What divides a ship's risk, by how many allies it has to draw the fire.
_CROWDS = np.array([math.isqrt(ONE * ONE * it) for it in range(1, 9)], np.int32)


class Gunfire:
    """Who could fire on whom in some of the playouts."""

    def __init__(self, state: Playouts, rows: Ints) -> None:
        self._state, self._rows, self._each = state, rows, np.arange(len(rows))
        self._forces = forces = state.forces
        self._tables = tables = move_tables(forces)
        self._ships, self._hexes = len(forces.ships), len(forces.board.hexes)
        self._place = place = np.ascontiguousarray(state.place[rows].T, np.intp)
        self._visible = np.ascontiguousarray((state.present & ~state.hidden)[rows].T)
        self._unmoved = np.ascontiguousarray(~state.has_moved[rows].T)
        self._readiness = np.ascontiguousarray(state.readiness[rows].T)
        focus = playout_numbers(forces.view.rules.id).focus
        stamina = np.ascontiguousarray(state.stamina[rows].T)
        urgency = ONE + ONE * focus // np.maximum(stamina, focus // 3)
        self._rank = urgency * tables.vital[:, None] // ONE * self._visible
        self._states = tables.state.take(place * self._hexes + place[:, None])  # by ship and foe
        self._pairs = np.arange(self._ships**2).reshape(self._ships, -1, 1)

    def dangers(self) -> Ints:
        """To each ship, from the worst of the enemies that have yet to act."""
        to_act = self._readiness * (self._visible & ~self._state.acted[self._rows].T)
        threats = self._tables.threat.take(STATES * self._pairs + self._states) * to_act >> 8
        found: Ints = threats.max(axis=1) * self._rank
        return found

    def best_shots(self) -> Ints:
        """Each ship's, from where it stands."""
        pairs = self._pairs
        wear = self._tables.wear.take(STATES * pairs + self._states) * self._readiness[:, None] >> 8
        present = self._forces.weapons.present.take(pairs * self._hexes + self._place[:, None])
        found: Ints = (wear * (self._rank * np.where(self._unmoved, present, ONE) >> 8)).max(axis=1)
        return found

    def measures(self, ship: Ints, ways: Ints, armed: Flags) -> tuple[list[Ints], dict[str, Ints]]:
        """With the worth of a shot at each foe."""
        forces, tables, each = self._forces, self._tables, self._each
        foes = np.ascontiguousarray(tables.foes[ship].T)
        lines = [ways + self._place[it, each] * self._hexes for it in foes]
        allies, frailty = self._rank * forces.allied[ship].T, self._rank[ship, each]
        menace = self._readiness * self._visible
        later, risk, drawn = np.zeros((3, *ways.shape), np.int32)
        shots, crossfires = [], self._crossfires(ship, foes, lines)
        for number, (foe, line) in enumerate(zip(foes, lines, strict=True)):
            pair = ship * self._ships + foe
            entry = tables.state.take(line) + pair * STATES
            appeal = self._appeal(foe, ways + pair * self._hexes, self._readiness[ship, each])
            threat = tables.threat.take(entry) * (frailty * menace[foe, each] >> 8)
            if crossfires:
                (ours, theirs), more = crossfires[number], forces.weapons.crossfire - ONE
                appeal = appeal + ours * (appeal * more[ship, foe] >> 8)
                threat += theirs * (threat >> 8) * more[foe, ship]
            shots.append(tables.wear.take(entry) * appeal)
            np.maximum(later, tables.closing.take(entry) * self._rank[foe, each], out=later)
            # Like an officer, it takes each ally to be as hard to hit as itself.
            elsewhere = tables.threat.take(self._states[:, foe, each] + pair * STATES) * allies
            drawn += np.maximum(0, threat - elsewhere.max(axis=0))
            risk += threat
        best = reduce(np.maximum, shots)
        patience = max(0, ONE - playout_numbers(forces.view.rules.id).pressing * self._state.round)
        return shots, {
            "shots": np.maximum(best, best[0]) * armed >> 8,
            "later_shots": later >> 8,
            "risk": (risk >> 8) * (patience * ONE // _CROWDS[(allies > 0).sum(axis=0)]) >> 8,
            "drawn_fire": (drawn >> 8) * patience >> 8,
        } | self._nearness(ship, foes, lines)

    def _appeal(self, foe: Ints, entries: Ints, readiness: Ints) -> Ints:
        """What multiplies the usual damage to a foe, to give the worth of a shot at it."""
        rank: Ints = self._rank[foe, self._each] * readiness >> 8
        if (unmoved := self._unmoved[foe, self._each]).any():
            return rank + ((self._forces.weapons.present.take(entries) - ONE) * rank * unmoved >> 8)
        return rank

    def _crossfires(self, ship: Ints, foes: Ints, lines: list[Ints]) -> list[tuple[Flags, Flags]]:
        """For each foe: where the ship's attack on it would be one, and where its own would."""
        if not (flanks := self._forces.weapons.flanks):
            return []
        opened = open_sides(self._state, self._rows, ship, foes)
        facing = (
            flanks.facing.take(line) * self._visible[foe, self._each]
            for foe, line in zip(foes, lines, strict=True)
        )
        exposed = reduce(np.bitwise_or, facing)
        sides = zip(map(flanks.side.take, lines), opened, strict=True)
        return [((side & its) > 0, (side & exposed) > 0) for side, its in sides]

    def _nearness(self, ship: Ints, foes: Ints, lines: list[Ints]) -> dict[str, Ints]:
        forces, each = self._forces, self._each
        aways = [*zip(foes, map(forces.board.distance.take, lines), strict=True)]
        unseen = _FAR * (self._rank == 0).astype(np.int32)
        gap = np.minimum(_FAR, reduce(np.minimum, (it + unseen[foe, each] for foe, it in aways)))
        found = {"gap": POINT * gap, "sharing": POINT * (gap == 0).astype(np.int32)}
        if forces.weapons.boards:
            worths = prizes(self._state, self._rows, ship) * forces.cost // POINT
            reach = forces.weapons.boarding.reach
            taken = ((it <= reach[ship, foe]) * worths[each, foe] for foe, it in aways)
            found["prize"] = reduce(np.maximum, taken)
        return found
