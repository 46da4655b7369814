"""A position on the workbench: an attacker, its weapon and a target, with nothing hidden."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from components.departments import Departments, StandingOrders
from components.frames import Stance
from components.hexes import Hex
from components.hull import UnrolledHull
from components.identity import BATTLE, Craft, Id, Setting, Ship
from components.power import Power
from components.space import Chart, Landmarks, Moved, Position
from components.starships import Handling, Outages
from components.turns import Activated, Asked, Turn, Underway
from components.victory import Beacon, Outcome
from components.weapons import Fired
from game.battle.conjecture import flesh_out
from game.catalog.deployment import deploy
from game.catalog.designs import Design
from game.catalog.sparring import line_up
from systems.attacks.firing import Attack, Fire, FireAll
from systems.attacks.gunnery import Gun
from systems.attacks.ramming import Ram, prow_of
from systems.cargo.flotsam import crates
from systems.core.chance import Sampler
from systems.core.fleets import enemy_ships, fighting, fleet, on_map, team_of
from systems.core.orders import check
from systems.core.rulebook import Moment
from systems.core.state import Change
from systems.core.table import Table
from systems.core.turns import muster_ships
from systems.core.view import View
from systems.movement.moves import top_layer
from systems.movement.paths import passable
from systems.objectives.score import is_broken
from systems.rulebooks import RULEBOOKS
from systems.sensors.sight import in_sight

RADIUS = 6
_START = Position(Hex(-2, 1), 2), Position(Hex(2, -1), 5)
# What an activation uses up, by the component that counts it.
_UNSPENT: dict[type, dict[str, object]] = {
    Departments: {"rolled": ()},
    Handling: {"manoeuvred": False, "tasks": ()},
    Stance: {"chosen": False},
    Outages: {"omens": ()},
}


class Terrain(StrEnum):
    ASTEROIDS = "asteroids"
    NEBULA = "nebulae"
    PLANET = "planets"


class ImpossibleError(Exception):
    """A change that the rules do not allow. The message is for the user."""


def ready(table: Table, ship: Id) -> None:
    """Gives the ship its whole activation again."""
    for mark in (Fired, Moved, Underway, Asked):
        for entity, _ in table.each(mark):
            table.drop(entity, mark)
    table.drop(ship, Activated)
    for kind, fields in _UNSPENT.items():
        if table.has(ship, kind):
            table.update(ship, kind, **fields)
    table.update(BATTLE, Turn, team=team_of(table, ship), active=ship)
    table.announce(Moment.ACTIVATION_START, ship)


def attack_with(view: View, ship: Id, weapon: Id, target: Id) -> Attack:
    return Ram(ship, target) if weapon == prow_of(ship) else Fire(ship, target, weapon)


def armoury(view: View, ship: Id) -> list[Gun]:
    """The weapons that are pointed at a target."""
    gunnery = view.rules.gunnery
    prows = [gun for gun in gunnery.weapons(view, ship) if gun.id == prow_of(ship)]
    return [*gunnery.guns(view, ship), *prows]


@dataclass(frozen=True, eq=False)
class Bench:
    view: View
    attacker: Id
    target: Id | None
    weapon: Id | None

    @staticmethod
    def of_designs(attacker: Design, target: Design, earlier: "Bench | None" = None) -> "Bench":
        """As `voidhelm odds` has them: 1 power a system, and no preparatory rolls.

        The places and the terrain of an earlier bench are kept.
        """
        contents = deploy(line_up(attacker, target, RADIUS))
        sketch = View(RULEBOOKS[attacker.rulebook], 0).changed(contents).sketch()
        table, places = Table(sketch, Sampler()), _START
        if earlier and earlier.target:
            places = earlier.place(earlier.attacker), earlier.place(earlier.target)
            table.put(BATTLE, earlier.view.one(Chart))
        ships = [fleet(table, team)[0] for team in (0, 1)]
        for ship, place in zip(ships, places, strict=True):
            table.put(ship, place)
            table.drop(ship, UnrolledHull)
        muster_ships(table)
        for part, _ in table.each(Power):
            table.update(part, Power, wanted=1)
        for ship, _ in table.each(Ship):
            table.announce(Moment.CONDITION_CHANGED, ship)
            if table.has(ship, StandingOrders):
                table.put(ship, StandingOrders(()))
        table.put(BATTLE, Turn(1, (0, 1), 0))
        return Bench(sketch.finished(), ships[0], None, None).with_attacker(ships[0])

    @staticmethod
    def of_view(view: View, attacker: Id | None) -> "Bench":
        """A copy of a battle as one team sees it."""
        position = flesh_out(view).changed([Change(BATTLE, Outcome, None)])
        ships = [ship for ship in fighting(position) if on_map(position, ship)]
        if not ships or not view.has(BATTLE, Turn):
            raise ImpossibleError("No ship is on the map")
        own = (ship for ship in ships if team_of(view, ship) == view.team)
        ship = attacker if attacker and attacker in ships else next(own, ships[0])
        return Bench(position, ship, None, None).with_attacker(ship)

    def place(self, ship: Id) -> Position:
        return self.view.get(ship, Position)

    def edited(self, change: Callable[[Table], None]) -> "Bench":
        sketch = self.view.sketch()
        change(Table(sketch, Sampler()))
        return replace(self, view=sketch.finished())

    def with_attacker(self, ship: Id) -> "Bench":
        view = self.edited(lambda table: ready(table, ship)).view.seen_by(team_of(self.view, ship))
        foes = enemy_ships(view, ship)
        target = next(
            (it for it in (self.target, self.attacker) if it in foes), next(iter(foes), None)
        )
        guns = sorted(
            armoury(view, ship), key=lambda gun: (bool(gun.unready), gun.summary == "no damage")
        )
        return Bench(view, ship, target, guns[0].id if guns else None)

    def moved(self, ship: Id, where: Hex) -> "Bench":
        """The craft that share its hex come with it."""
        here = self.place(ship)
        if not passable(self.view.one(Chart), where):
            raise ImpossibleError("A ship cannot be inside a planet, or off the map")

        def move(table: Table) -> None:
            place = Position(where, here.facing, top_layer(table, ship, where))
            for craft, launched in table.each(Craft):
                if (
                    launched.owner == ship
                    and table.has(craft, Power)
                    and self.place(craft).hex == here.hex
                ):
                    table.put(craft, place)
            table.put(ship, place)

        return self if where == here.hex else self.edited(move)

    def turned(self, ship: Id, steps: int) -> "Bench":
        facing = (self.place(ship).facing + steps) % 6
        return self.edited(lambda table: table.update(ship, Position, facing=facing))

    def painted(self, where: Hex, terrain: Terrain | None) -> "Bench":
        """None clears the hex."""
        chart, beacon = self.view.one(Chart), self.view.find(BATTLE, Beacon)
        if not chart.holds(where):
            return self
        taken = {at.hex for _, at in self.view.each(Position)} | {*crates(self.view)}
        if terrain is Terrain.PLANET and (where in taken or (beacon and beacon.hex == where)):
            raise ImpossibleError("A planet cannot go where something already is")
        hexes = {
            kind.value: getattr(chart, kind) - {where} | ({where} if kind is terrain else set())
            for kind in Terrain
        }
        if replace(chart, **hexes) == chart:
            return self

        def paint(table: Table) -> None:
            table.update(BATTLE, Chart, **hexes)
            names = table.one(Landmarks).names
            table.put(BATTLE, Landmarks(tuple(name for name in names if name[0] != where)))

        return self.edited(paint)

    def fogged(self) -> "Bench":
        fog = not self.view.one(Chart).fog
        return self.edited(lambda table: table.update(BATTLE, Chart, fog=fog))

    @property
    def attack(self) -> Attack | None:
        if self.target and self.weapon:
            return attack_with(self.view, self.attacker, self.weapon, self.target)
        return None

    @property
    def volley(self) -> Attack | None:
        return FireAll(self.attacker, self.target) if self.target else None

    @cached_property
    def obstacle(self) -> str | None:
        """Why there can be no attack with any weapon."""
        view = self.view
        if self.target is None:
            return "There is no enemy in sight"
        for ship in (self.attacker, self.target):
            if view.rules.gunnery.whole(view, ship).out:
                return f"{view.name(ship)} is already out"
        return None if in_sight(view, view.team, self.target) else "The target is hidden"

    def refusal(self, attack: Attack | None) -> str | None:
        return self.obstacle or (check(self.view, attack) if attack else "The ship has no weapon")

    @cached_property
    def play_refusal(self) -> str | None:
        view = self.view
        for ship in fighting(view):
            if view.rules.gunnery.whole(view, ship).out:
                return f"{view.name(ship)} is already out"
        standing = [team for team in view.one(Setting).teams if not is_broken(view, team)]
        if view.team in standing and len(standing) > 1:
            return None
        return "A battle needs two fleets that are in sight and unbroken"

    def opening(self) -> tuple[Change, ...]:
        """The position as a battle starts with it, the attacker acting."""
        return tuple(sorted(self.view.contents(), key=lambda it: (it.entity, it.kind.__name__)))
