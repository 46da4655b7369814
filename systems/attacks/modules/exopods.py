"""ExoPods, which carry one weapon and its gunner out on a cable."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from components.dice import Dice
from components.equipment import Equipment
from components.hexes import Hex, disc
from components.identity import Aboard, Allegiance, Craft, Id
from components.map import HexMap, Position
from components.modules.gadgets import InExoPod
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Condition, Fittings, Role
from components.sight import Revealed
from components.weapons import Fired, Launcher
from systems.attacks.firing import Fire, gun_named, shoot, shot_refusal, targets
from systems.attacks.gunnery import Gun
from systems.core.common_events import ShipActed
from systems.core.fleets import distance, enemy_ships, on_map
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.small_craft import destroy_craft
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.morale import suffer_inside
from systems.crew.modules.stations import at_post, present
from systems.crew.roster import wound
from systems.criticals.modules import read_interior
from systems.drones.launching import deploy
from systems.drones.probes import goal_refusal
from systems.movement.geometry import Geometry
from systems.movement.moves import fly
from systems.movement.paths import flight_path
from systems.power.modules.allocation import claim, claim_refusal
from systems.power.modules.supply import spend
from systems.sensors.cloaks import blindness
from systems.sensors.sight import reveal


def _pods(state: State, ship: Id) -> Sequence[Id]:
    return state.get(ship, Fittings).of(Role.EXOPOD)


def _portable(state: State, ship: Id) -> list[Id]:
    """A torpedo tube is part of the hull."""
    weapons = state.get(ship, Fittings).of(Role.WEAPON)
    return [weapon for weapon in weapons if not state.has(weapon, Launcher)]


@dataclass(frozen=True)
class SendPod(Order):
    """It stays out until its ship moves."""

    pod: Id
    weapon: Id
    where: Hex

    def refusal(self, view: View) -> str | None:
        ship = self.ship
        if self.pod not in _pods(view, ship) or self.weapon not in _portable(view, ship):
            return "It cannot carry that"
        if view.has(self.pod, Fired):
            return "Once an activation"
        outboard = view.find(self.weapon, InExoPod)
        if outboard != InExoPod(self.pod) and (outboard or view.has(self.pod, Craft)):
            return "It is already outside"
        if not at_post(view, ship, self.weapon):
            return "The weapon needs a gunner of its own"
        cable = view.one(GadgetNumbers).cable
        if view.get(ship, Position).hex.distance(self.where) > cable:
            return f"Only within {cable} AU"
        reason = blindness(view, ship) or goal_refusal(view, self.where)
        return reason or claim_refusal(view, ship, [self.pod])

    def resolve(self, table: Table) -> None:
        ship, pod = self.ship, self.pod
        claim(table, ship, pod)
        if not table.has(pod, Craft):
            table.drop(pod, Condition)
            deploy(table, ship, pod, "exopod")
        table.put(pod, Fired())
        table.put(self.weapon, InExoPod(pod))
        words = f"sends its {table.name(self.weapon).lower()} out in an ExoPod"
        table.emit(ShipActed(ship, words, "exopod", "ExoPod"))
        start = table.get(pod, Position).hex
        fly(
            table,
            pod,
            flight_path(table.one(HexMap), start, self.where, start.distance(self.where)),
        )


@dataclass(frozen=True)
class FireFromPod(Fire):
    def muzzle(self, state: State) -> Id:
        return state.get(self.weapon, InExoPod).pod

    def guns(self, state: State) -> Sequence[Gun]:
        return [gun_named(state, self.muzzle(state), self.weapon)]

    def refusal(self, view: View) -> str | None:
        if self.weapon not in _portable(view, self.ship) or not view.has(self.weapon, InExoPod):
            return "That weapon is not in an ExoPod"
        return shot_refusal(view, self.muzzle(view), self.guns(view)[0], self.target)

    def resolve(self, table: Table) -> None:
        reveal(table, self.ship)
        spend(table, self.ship, self.muzzle(table))
        shoot(table, self.muzzle(table), self.guns(table)[0], self.target)


@dataclass(frozen=True)
class ReelIn(Order):
    pod: Id

    def refusal(self, view: View) -> str | None:
        outside = self.pod in _pods(view, self.ship) and view.has(self.pod, Craft)
        if outside and view.has(self.pod, Fired):
            return "It has only just gone out"
        return None if outside else "No ExoPod is outside"

    def resolve(self, table: Table) -> None:
        _reel_in(table, self.ship, self.pod)
        table.emit(ShipActed(self.ship, "reels in its ExoPod", "exopod", "reeled in"))


def _reel_in(table: Table, ship: Id, pod: Id) -> None:
    for weapon, outboard in table.each(InExoPod):
        if outboard.pod == pod:
            table.drop(weapon, InExoPod)
    if table.has(pod, Craft):
        table.drop(pod, Craft, Position, Allegiance, Revealed)
        table.put(pod, Aboard(ship), Condition())


def _reel_all(table: Table, ship: Id) -> None:
    for pod in _pods(table, ship):
        _reel_in(table, ship, pod)


def _tend_cables(table: Table, _: Id) -> None:
    """A pod comes back if its gunner leaves it, its ship cloaks, or the cable is pulled taut."""
    for weapon, outboard in table.each(InExoPod):
        ship = table.get(weapon, Aboard).ship
        if not (
            on_map(table, ship)
            and on_map(table, outboard.pod)
            and present(table, ship, weapon)
            and distance(table, ship, outboard.pod) <= table.one(GadgetNumbers).cable
            and not blindness(table, ship)
        ):
            _reel_in(table, ship, outboard.pod)


def wreck(table: Table, craft: Id, damage: Dice | None) -> None:
    """Shoots a craft down. If it is an ExoPod, the hit also strikes whoever is in it."""
    ship = table.get(craft, Craft).owner
    carried = [weapon for weapon, outboard in table.each(InExoPod) if outboard.pod == craft]
    for weapon in carried:
        table.drop(weapon, InExoPod)
    destroy_craft(table, craft, "is shot down")
    for weapon in carried:
        for one in present(table, ship, weapon) if damage else ():
            assert damage
            wound(table, ship, one, table.chance.total(damage, "damage"))
            suffer_inside(table, ship, read_interior(table, ship))


def _berths(view: View, ship: Id, pod: Id, weapon: Id) -> Iterator[Choice]:
    foes = [view.get(foe, Position) for foe in enemy_ships(view, ship)[:1]]
    for where in disc(view.get(ship, Position).hex, view.one(GadgetNumbers).cable):
        views = (Geometry.of(view).bearing(Position(where), foe) for foe in foes)
        detail = "".join(
            f"{it.distance} AU from the nearest enemy, {it.arc.label} arc" for it in views
        )
        yield Choice(SendPod(ship, pod, weapon, where), value=where, detail=detail)


def _offer_pods(view: View, ship: Id) -> Iterator[Offer]:
    for pod in _pods(view, ship):
        about, offer = view.get(pod, Equipment).about, partial(Offer, view, Group.CRAFT)
        for weapon in _portable(view, ship):
            label = f"{view.name(pod)}: {view.name(weapon).lower()}"
            yield offer(label, "exopod", Pick.HEX, partial(_berths, view, ship, pod, weapon), about)
        if view.has(pod, Craft):
            yield offer("Reel in", "back", Pick.NOTHING, only(ReelIn(ship, pod)), about)


def _shots(view: View, ship: Id, weapon: Id) -> Iterator[Choice]:
    for target in targets(view, ship):
        yield Choice(FireFromPod(ship, target, weapon), view.name(target), target)


def _offer_shots(view: View, ship: Id) -> Iterator[Offer]:
    for weapon in _portable(view, ship):
        if outboard := view.find(weapon, InExoPod):
            gun, label = gun_named(view, outboard.pod, weapon), f"Pod {view.name(weapon).lower()}"
            about, shots = view.get(weapon, Equipment).about, partial(_shots, view, ship, weapon)
            idle = gun.unready or "No enemy in sight"
            yield Offer(
                view,
                Group.ATTACK,
                label,
                "exopod",
                Pick.ENTITY,
                shots,
                about,
                gun.summary,
                weapon,
                idle,
            )


EXOPODS = Mechanic(
    orders=(SendPod, FireFromPod, ReelIn),
    offers={Group.CRAFT: _offer_pods, Group.ATTACK: _offer_shots},
    hooks={Moment.STEPPED: _reel_all, Moment.LOST: _reel_all, Moment.ORDER_RESOLVED: _tend_cables},
)
