"""What could be shot from a place, and what could shoot back."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, field
from functools import lru_cache

from components.hexes import Hex
from components.identity import Id, Ship
from components.map import Position
from systems.attacks.firing import ready_guns, targets
from systems.attacks.forecast import expecting_wear
from systems.attacks.gunnery import Gun, Target, gunnery_of
from systems.core.fleets import on_map
from systems.core.sliced_work import Work, finish
from systems.core.view import View
from systems.core.what_if import next_activation
from systems.movement.crossfire import Flankers, flankers_of
from systems.movement.geometry import Bearing, Geometry
from systems.sensors.senses import senses_of
from systems.sensors.sight import would_hide


@lru_cache(maxsize=2048)
def _wear_table(
    guns: tuple[Gun, ...], defender: Target, shots_left: int | None, critical: float
) -> dict[Bearing, float]:
    """It is filled in as it is asked about."""
    return {}


@dataclass(eq=False, slots=True)
class Contact:
    id: Id
    position: Position
    defender: Target
    guns: Sequence[Gun]  # those that are ready
    shots_left: int | None
    allies: Flankers
    critical: float  # the wear that each of its criticals counts as, beyond its damage
    # By the target's token. Contacts that held each other would be left for the collector.
    _tables: dict[object, dict[Bearing, float]] = field(default_factory=dict, init=False)
    _token: object = field(default_factory=object, init=False)

    def _table(self, target: "Contact") -> dict[Bearing, float]:
        table = self._tables.get(target._token)
        if table is None:
            table = _wear_table(tuple(self.guns), target.defender, self.shots_left, self.critical)
            self._tables[target._token] = table
        return table

    def wear_on(self, target: "Contact", bearing: Bearing) -> float:
        """The damage to expect from its ready weapons."""
        known = self._table(target).get(bearing)
        return finish(self.working_out(target, bearing)) if known is None else known

    def working_out(self, target: "Contact", bearing: Bearing) -> Work[float]:
        table = self._table(target)
        if bearing not in table:
            table[bearing] = yield from expecting_wear(
                self.guns, target.defender, bearing, self.shots_left, self.critical
            )
        return table[bearing]


def contact(view: View, entity: Id, firing: View | None = None, critical: float = 0) -> Contact:
    """`firing` is the view in which it will shoot, if that is not the present one."""
    gunnery = gunnery_of(view)
    ready = ready_guns(firing or view, entity)
    defender, shots_left = gunnery.defender(view, entity), gunnery.shots_left(view, entity)
    place = view.get(entity, Position)
    return Contact(entity, place, defender, ready, shots_left, flankers_of(view, entity), critical)


class Exposure:
    """A ship and the enemies that it can see, gathered once to weigh many hexes."""

    def __init__(
        self, view: View, ship: Id, heeded: Sequence[Id] | None = None, critical: float = 0
    ) -> None:
        self.geometry = Geometry.of(view)
        self.own = contact(view, ship, critical=critical)
        hostile = targets(view, ship) if heeded is None else heeded
        ships = [enemy for enemy in hostile if view.has(enemy, Ship)]
        self.ahead = next_activation(view, ships)
        self.enemies = [contact(view, enemy, self.ahead) for enemy in hostile]
        self._lookouts = [(view.get(s, Position).hex, senses_of(view, s)) for s in ships]
        self._view = view

    def refitted(self, view: View, target: Id | None = None) -> "Exposure":
        """After a change to the ship, and to no enemy but the target."""
        other = copy(self)
        other.own, other._view = contact(view, self.own.id, critical=self.own.critical), view
        if target and any(enemy.id == target for enemy in self.enemies):
            other.enemies = [enemy for enemy in self.enemies if enemy.id != target]
            if on_map(view, target):
                other.ahead = next_activation(view, [target] * view.has(target, Ship))
                other.enemies.append(contact(view, target, other.ahead))
        return other

    def dealt(self, enemy: Contact, bearing: Bearing) -> float:
        return self.own.wear_on(enemy, bearing)

    def taken(self, enemy: Contact, bearing: Bearing) -> float:
        return enemy.wear_on(self.own, bearing)

    def bearing_on(self, place: Position, enemy: Contact) -> Bearing:
        return self.geometry.bearing(place, enemy.position, self.own.allies)

    def dealt_from(self, place: Position, enemy: Contact) -> float:
        return self.dealt(enemy, self.bearing_on(place, enemy))

    def hides(self, where: Hex) -> bool:
        """Whether the ship would be hidden there from every enemy that it can see."""
        return would_hide(self._view, self.own.id, where, self._lookouts)

    def weighing(self, place: Position) -> Work[list[tuple[Contact, float]]]:
        """The enemies that could fire on a place from where they stand, and to what effect."""
        found = []
        for enemy in () if self.hides(place.hex) else self.enemies:
            bearing = self.geometry.bearing(enemy.position, place, enemy.allies)
            if enemy.guns and (wear := (yield from enemy.working_out(self.own, bearing))):
                found.append((enemy, wear))
        return found

    def threats(self, place: Position) -> list[tuple[Contact, float]]:
        return finish(self.weighing(place))
