"""What each ship can do to each other, as arrays. Those for pairs are by ship and then by foe."""

from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from components.identity import BATTLE, Id
from components.map import Position
from components.numbers import CrossfireNumbers
from components.weapons import Warhead
from game.ai.lookahead import damage
from game.ai.lookahead.board import SIGHTINGS, Board, Ints
from game.ai.lookahead.settings import ONE, POINT, playout_numbers, whole
from game.ai.lookahead.stances import exposure_if_evading, fire_if_boosting
from game.ai.upkeep.terms import boarding
from systems.attacks.exposure import Contact
from systems.attacks.gunnery import gunnery_of
from systems.core.fleets import team_of
from systems.core.view import View


class BoardingTables(NamedTuple):
    """A `Boarding` for each pair."""

    at_once: Ints
    chance: Ints
    reach: Ints
    stamina: Ints


class Inbound(NamedTuple):
    """A torpedo in flight."""

    target: int
    wear: int
    chances: Ints  # that it strikes, by the hex to which its target goes


class Weapons:
    def __init__(
        self,
        view: View,
        ahead: View,
        board: Board,
        ships: Mapping[Id, Contact],
        unseen: Mapping[Id, float],
    ) -> None:
        """An unseen ship has the contact of one that is like it, and a factor on its strength."""
        self._view, self._ahead, self._ships, self._unseen = view, ahead, ships, unseen
        self._board = board
        self._teams = {it: team_of(view, it) for it in ships}
        rows = self._pairs(self._wear, np.zeros((3, SIGHTINGS)))
        self.forecast, self.wear, self.lands = np.ascontiguousarray(rows.transpose(2, 0, 1, 3))
        self.spare = np.array([*map(damage.spare_share, ships.values())], np.int32)
        drones = {it: () if it in unseen else damage.drone_guns(ahead, it) for it in ships}
        self.drones = self._pairs(
            lambda it, foe: damage.drone_wear(drones[it], ships[foe].defender), 0
        )
        self.inbound = [*self._inbound()]
        self.boarding = BoardingTables(*self._pairs(self._boarding, (0,) * 4).transpose(2, 0, 1))
        self.boards = bool(self.boarding.chance.any())
        rule = view.find(BATTLE, CrossfireNumbers)
        self.flanks = board.flanks(rule.within) if rule else None

    def _pairs(self, measure: Callable[[Id, Id], Any], between_friends: Any) -> Ints:
        teams = self._teams.items()
        rows = [
            [between_friends if team == other else measure(ship, foe) for foe, other in teams]
            for ship, team in teams
        ]
        return np.array(rows, np.int32)

    def _wear(self, ship: Id, foe: Id) -> Any:
        rows = damage.wear_by_sighting(self._ahead, self._ships[ship], self._ships[foe].defender)
        strength = self._unseen.get(ship, 1)
        return np.array(rows) * [[strength], [strength], [1]]

    def _inbound(self) -> Iterator[Inbound]:
        view, board = self._view, self._board
        arrives = playout_numbers(view.rules.id).inbound
        for torpedo, warhead in view.each(Warhead):
            if (ship := warhead.target) in self._ships and ship not in self._unseen:
                wear = damage.torpedo_wear(view, torpedo, self._ships[ship].defender)
                flight = board.flight[board.nearest(view.get(torpedo, Position).hex)]
                chances = np.where(flight <= warhead.speed, *arrives)
                yield Inbound([*self._ships].index(ship), whole(POINT * wear), chances)

    def _boarding(self, ship: Id, foe: Id) -> tuple[int, ...]:
        it = boarding(self._view, self._ships[ship].id, self._ships[foe].id)
        if not it or ONE * it.chance < playout_numbers(self._view.rules.id).least_capture:
            return 0, 0, 0, 0
        return whole(ONE * it.at_once), whole(ONE * it.chance), it.reach, POINT * it.stamina

    @cached_property
    def crossfire(self) -> Ints:
        """What it multiplies the damage by."""
        ships = self._ships
        return self._pairs(lambda it, foe: damage.crossfire_factor(ships[it], ships[foe]), ONE)

    @cached_property
    def present(self) -> Ints:
        """By ship, foe and hex: what multiplies the damage to a foe until it next activates."""
        board, plain = self._board, np.full(len(self._board.hexes), ONE)

        def factors(ship: Id, foe: Id) -> Ints:
            if foe in self._unseen:
                return plain
            usual, now = self._ships[foe], gunnery_of(self._view).defender(self._view, foe)
            table = damage.present_factors(self._ships[ship], usual.defender, now)
            seen = board.sighting[:, board.nearest(usual.position.hex)]
            found: Ints = table[seen, board.aspects(usual.position)]
            return found

        return self._pairs(factors, plain)

    @cached_property
    def evasion(self) -> Ints:
        """What multiplies the damage to each ship, once it has moved."""
        return np.array([*map(self._evasion, self._ships)], np.int32)

    def _evasion(self, ship: Id) -> int:
        if not (evading := playout_numbers(self._view.rules.id).evading):
            return ONE
        saved = ONE - exposure_if_evading(self._ahead, self._ships[ship].id, self._foes(ship))
        return ONE - min(ONE, evading * saved // ONE) * saved // ONE

    @cached_property
    def boost(self) -> Ints:
        """What multiplies each ship's damage, for the crew's work on its guns."""
        return np.array([*map(self._boost, self._ships)], np.int32)

    def _boost(self, ship: Id) -> int:
        if not (boosting := playout_numbers(self._view.rules.id).boosting):
            return ONE
        fire = fire_if_boosting(self._ahead, self._ships[ship].id, self._foes(ship))
        return ONE + boosting * (fire - ONE) // ONE

    def _foes(self, ship: Id) -> list[Contact]:
        return [it for foe, it in self._ships.items() if self._teams[foe] != self._teams[ship]]

    @cached_property
    def firepower(self) -> Ints:
        """Each ship's usual damage in a close fight."""
        foes = self._pairs(lambda *_: 1, 0).sum(axis=1)
        wear = self.wear[:, :, 1:4].sum(axis=2) * self.boost[:, None] // (3 * ONE) + self.drones
        found: Ints = wear.sum(axis=1) // np.maximum(1, foes)
        return found
