"""The orders to shoot, and their previews."""

from abc import abstractmethod
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any

from components.equipment import Equipment
from components.identity import Craft, Id, Ship
from components.map import Position
from components.salvage import Castaways
from components.sight import SensorsOut
from components.weapons import Fired
from systems.attacks.forecast import Forecast, bearing_guns, forecasting, quick_forecast
from systems.attacks.gunnery import Gun, gunnery_of
from systems.core.fleets import distance, enemy_craft, enemy_ships, fleet, on_map, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Targeted
from systems.core.sliced_work import Work, finish
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View
from systems.movement.crossfire import flankers_of
from systems.movement.geometry import Bearing, Geometry, bearing_between
from systems.sensors.sight import in_plain_view, reveal


def target_refusal(state: State, shooter: Id, target: Id) -> str | None:
    if not on_map(state, target) or not (state.has(target, Ship) or state.has(target, Craft)):
        return "No such target in sight"
    if state.has(target, Castaways):
        return "Survivors are no target"
    return "That is a friend" if team_of(state, target) == team_of(state, shooter) else None


def ship_refusal(state: State, ship: Id, target: Id, reach: int | None = None) -> str | None:
    """For what can be done to enemy ships alone."""
    if reason := target_refusal(state, ship, target):
        return reason
    if not state.has(target, Ship):
        return "That is not a ship"
    if reach is not None and distance(state, ship, target) > reach:
        return f"Only within {reach} AU" if reach else "Only in the same hex"
    return None


def gun_named(state: State, ship: Id, weapon: Id) -> Any:
    """The gun of the ship's rulebook with this id, or None."""
    for gun in gunnery_of(state).guns(state, ship):
        if gun.id == weapon:
            return gun
    return None


@derived
def ready_guns(state: State, shooter: Id) -> tuple[Gun, ...]:
    return tuple(gun for gun in gunnery_of(state).guns(state, shooter) if not gun.unready)


def shot_refusal(state: State, shooter: Id, gun: Gun | None, target: Id) -> str | None:
    if gun is None:
        return "The ship has no such weapon"
    if reason := gun.unready or target_refusal(state, shooter, target):
        return reason
    defender = gunnery_of(state).defender(state, target)
    return gun.refusal(defender, bearing_between(state, shooter, target))


def _reveal_flankers(table: Table, shooter: Id, target: Id) -> None:
    """Even a ship that sees nothing is told that it was caught in crossfire, and so by whom."""
    here, there = (table.get(it, Position).hex for it in (shooter, target))
    places = Geometry.of(table).flanking(here, there, flankers_of(table, shooter))
    for ally in fleet(table, team_of(table, shooter)):
        if in_plain_view(table, ally) and table.get(ally, Position).hex in places:
            reveal(table, ally, target)


def shoot(table: Table, shooter: Id, gun: Gun, target: Id) -> None:
    reveal(table, shooter, target)
    if table.has(target, SensorsOut) and bearing_between(table, shooter, target).crossfire:
        _reveal_flankers(table, shooter, target)
    table.put(gun.id, Fired())
    gunnery_of(table).fire(table, shooter, gun, target)


@dataclass(frozen=True)
class Attack(Targeted):
    """An order to shoot at something."""

    @abstractmethod
    def guns(self, state: State) -> Sequence[Gun]:
        """The guns that a legal order fires, in turn."""

    def muzzle(self, state: State) -> Id:
        """The piece on the map that the attack comes from."""
        return self.ship

    def bearing(self, state: State) -> Bearing:
        return bearing_between(state, self.muzzle(state), self.target)

    def first_glance(self, state: State) -> Forecast:
        """The first shot's chance and wear. Quicker than a whole forecast."""
        defender = gunnery_of(state).defender(state, self.target)
        return quick_forecast(
            (self.guns(state)[0].shot(defender, self.bearing(state)),), defender.dummy
        )

    def forecasting(self, state: State) -> Generator[Forecast | None, None, Forecast]:
        """A volley is followed only as far as the hull: see `Mark.surface`."""
        gunnery, guns, bearing = gunnery_of(state), self.guns(state), self.bearing(state)
        defender = gunnery.defender(state, self.target)
        start = gunnery.whole(state, self.target) if len(guns) == 1 else defender.surface
        return forecasting(tuple(gun.shot(defender, bearing) for gun in guns), start)

    def forecast(self, state: State) -> Forecast:
        return finish(self.forecasting(state))

    def resolving(self, table: Table) -> Work[None]:
        """`resolve`, a shot at a time."""
        self.resolve(table)
        yield

    def recoil(self, state: State) -> Forecast | None:
        """What the attack does to the ship that makes it."""
        return None


@dataclass(frozen=True)
class Fire(Attack):
    weapon: Id

    def guns(self, state: State) -> Sequence[Gun]:
        return [gun_named(state, self.ship, self.weapon)]

    def refusal(self, view: View) -> str | None:
        return shot_refusal(view, self.ship, self.guns(view)[0], self.target)

    def resolve(self, table: Table) -> None:
        shoot(table, self.ship, self.guns(table)[0], self.target)


@dataclass(frozen=True)
class FireAll(Attack):
    """Every weapon that bears fires in turn, until the target is gone."""

    def guns(self, state: State) -> Sequence[Gun]:
        gunnery = gunnery_of(state)
        defender = gunnery.defender(state, self.target)
        bearing = bearing_between(state, self.ship, self.target)
        ready = ready_guns(state, self.ship)
        return bearing_guns(ready, defender, bearing)[: gunnery.shots_left(state, self.ship)]

    def refusal(self, view: View) -> str | None:
        ready = ready_guns(view, self.ship)
        if not ready:
            return "No weapon is ready"
        if reason := target_refusal(view, self.ship, self.target):
            return reason
        return None if self.guns(view) else shot_refusal(view, self.ship, ready[-1], self.target)

    def resolve(self, table: Table) -> None:
        finish(self.resolving(table))

    def resolving(self, table: Table) -> Work[None]:
        for planned in self.guns(table):
            gun = gun_named(table, self.ship, planned.id)
            if on_map(table, self.ship) and not shot_refusal(table, self.ship, gun, self.target):
                shoot(table, self.ship, gun, self.target)
            yield


def targets(state: State, ship: Id) -> tuple[Id, ...]:
    return enemy_ships(state, ship) + enemy_craft(state, ship)


def _shots(view: View, ship: Id, weapon: Id | None) -> Iterator[Choice]:
    for target in targets(view, ship):
        order = Fire(ship, target, weapon) if weapon else FireAll(ship, target)
        yield Choice(order, view.name(target), target)


def _offer_weapons(view: View, ship: Id) -> Iterator[Offer]:
    for gun in gunnery_of(view).guns(view, ship):
        equipment = view.get(gun.id, Equipment)
        yield Offer(
            view,
            Group.ATTACK,
            view.name(gun.id),
            equipment.icon,
            Pick.ENTITY,
            partial(_shots, view, ship, gun.id),
            equipment.about,
            detail=partial(attrgetter("summary"), gun),
            subject=gun.id,
            blocked=gun.unready or "No enemy in sight",
            spent=bool(gun.unready),
        )


def _offer_volley(view: View, ship: Id) -> Iterator[Offer]:
    about = "Send every weapon that is ready at one target, as far as the crew has time."
    name = gunnery_of(view).volley_name
    shots, blocked = partial(_shots, view, ship, None), "No enemy in sight"
    yield Offer(
        view,
        Group.VOLLEY,
        name,
        "fire-all",
        Pick.ENTITY,
        shots,
        about,
        blocked=blocked,
        spent=not ready_guns(view, ship),
    )


def _cool(table: Table, ship: Id) -> None:
    for weapon in table.columns[Fired]:
        table.drop(weapon, Fired)


FIRING = Mechanic(
    orders=(Fire, FireAll),
    offers={Group.ATTACK: _offer_weapons, Group.VOLLEY: _offer_volley},
    hooks={Moment.ACTIVATION_END: _cool},
)
