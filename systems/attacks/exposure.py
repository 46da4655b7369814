"""What could be shot from a place, and what could shoot back."""

from collections.abc import Sequence
from copy import copy
from typing import NamedTuple

from components.identity import Id
from components.space import Position
from systems.attacks.firing import targets
from systems.attacks.forecast import expected_wear
from systems.attacks.gunnery import Gun, Mark
from systems.core.view import View
from systems.movement.geometry import Bearing, Geometry


class Contact(NamedTuple):
    id: Id
    position: Position
    mark: Mark
    guns: Sequence[Gun]  # those that are ready


def contact(view: View, entity: Id) -> Contact:
    gunnery = view.rules.gunnery
    ready = [gun for gun in gunnery.guns(view, entity) if not gun.unready]
    return Contact(entity, view.get(entity, Position), gunnery.mark(view, entity), ready)


class Exposure:
    """A ship and the enemies that it can see, gathered once to weigh many hexes."""

    def __init__(self, view: View, ship: Id) -> None:
        self.geometry = Geometry.of(view)
        self.own = contact(view, ship)
        self.enemies = [contact(view, enemy) for enemy in targets(view, ship)]
        self._dealt: dict[tuple[Id, Bearing], float] = {}
        self._taken: dict[tuple[Id, Bearing], float] = {}

    def refitted(self, view: View) -> "Exposure":
        """The same enemies, after a change to the ship alone."""
        other = copy(self)
        other.own = contact(view, self.own.id)
        if other.own.guns != self.own.guns:
            other._dealt = {}
        if other.own.mark != self.own.mark:
            other._taken = {}
        return other

    def dealt(self, enemy: Contact, bearing: Bearing) -> float:
        """The damage to expect from the ship's ready weapons."""
        if (enemy.id, bearing) not in self._dealt:
            self._dealt[enemy.id, bearing] = expected_wear(self.own.guns, enemy.mark, bearing)
        return self._dealt[enemy.id, bearing]

    def taken(self, enemy: Contact, bearing: Bearing) -> float:
        """The damage to expect from an enemy's."""
        if (enemy.id, bearing) not in self._taken:
            self._taken[enemy.id, bearing] = expected_wear(enemy.guns, self.own.mark, bearing)
        return self._taken[enemy.id, bearing]

    def dealt_from(self, place: Position, enemy: Contact) -> float:
        return self.dealt(enemy, self.geometry.bearing(place, enemy.position))

    def threats(self, place: Position) -> list[tuple[Contact, float]]:
        """The enemies that could fire on a place from where they stand, and to what effect."""
        return [
            (enemy, wear)
            for enemy in self.enemies
            if enemy.guns
            if (wear := self.taken(enemy, self.geometry.bearing(enemy.position, place)))
        ]
