"""A position in the Lab: an attacker, its weapon and a target, with nothing hidden."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from components.flotilla.departments import StandingOrders
from components.hexes import Hex
from components.identity import BATTLE, BattleInfo, Craft, Id, Ship
from components.map import HexMap, Landmarks, Moved, Position
from components.modules.hull import UnrolledHull
from components.posts import ram_weapon_of
from components.power import Power
from components.turns import Activated, AwaitingAnswer, OrdersGiven, Turn
from components.victory import Outcome
from components.weapons import Fired
from game.battle.from_view import position_from_view
from game.battle.record import in_order
from game.catalog.deployment import deploy
from game.catalog.designs import Design
from game.catalog.house_rules import HouseRules
from game.catalog.two_ship_setup import line_up
from game.lab.book_parts import BOOK_LABS
from game.registry import RULEBOOKS
from systems.attacks.firing import Attack, Fire, FireAll
from systems.attacks.gunnery import Gun, gunnery_of
from systems.attacks.ramming import Ram
from systems.cargo.crates_and_survivors import crates
from systems.core.beacon_places import beacons
from systems.core.chance import Sampler
from systems.core.fleets import enemy_ships, fighting, fleet, on_map, team_of
from systems.core.moments import Moment
from systems.core.orders import check
from systems.core.state import Change
from systems.core.table import Table
from systems.core.view import View
from systems.movement.moves import top_layer
from systems.movement.paths import Path, passable
from systems.objectives.score import is_broken
from systems.rounds.activations import prepare_ships
from systems.sensors.sight import in_sight

RADIUS = 6
_START = Position(Hex(-2, 1), 2), Position(Hex(2, -1), 5)


class Terrain(StrEnum):
    ASTEROIDS = "asteroids"
    NEBULA = "nebulae"
    PLANET = "planets"


class ImpossibleError(Exception):
    """A change that the rules do not allow. The message is for the user."""


def ready(table: Table, ship: Id) -> None:
    """Gives the ship its whole activation again."""
    for mark in (Fired, Moved, OrdersGiven, AwaitingAnswer):
        for entity, _ in table.each(mark):
            table.drop(entity, mark)
    table.drop(ship, Activated)
    for kind, fields in BOOK_LABS[table.rules.id].unspent.items():
        if table.has(ship, kind):
            table.update(ship, kind, **fields)
    table.update(BATTLE, Turn, team=team_of(table, ship), active=ship)
    table.announce(Moment.ACTIVATION_START, ship)


def attack_with(view: View, ship: Id, weapon: Id, target: Id) -> Attack:
    return Ram(ship, target) if weapon == ram_weapon_of(ship) else Fire(ship, target, weapon)


def aimed_weapons(view: View, ship: Id) -> list[Gun]:
    """The weapons that are pointed at a target."""
    gunnery = gunnery_of(view)
    prows = [gun for gun in gunnery.weapons(view, ship) if gun.id == ram_weapon_of(ship)]
    return [*gunnery.guns(view, ship), *prows]


@dataclass(frozen=True, eq=False)
class LabSetup:
    view: View
    attacker: Id
    target: Id | None
    weapon: Id | None

    @staticmethod
    def of_designs(
        attacker: Design,
        target: Design,
        earlier: "LabSetup | None" = None,
        house: HouseRules | None = None,
    ) -> "LabSetup":
        """As `voidhelm odds` has them: 1 power a system, and no preparatory rolls.

        The places and the terrain of an earlier set-up are kept.
        """
        contents = deploy(line_up(attacker, target, RADIUS, house))
        sketch = View(RULEBOOKS[attacker.rulebook], 0).changed(contents).sketch()
        table, places = Table(sketch, Sampler()), _START
        if earlier and earlier.target:
            places = earlier.place(earlier.attacker), earlier.place(earlier.target)
            table.put(BATTLE, earlier.view.one(HexMap))
        ships = [fleet(table, team)[0] for team in (0, 1)]
        for ship, place in zip(ships, places, strict=True):
            table.put(ship, place)
            table.drop(ship, UnrolledHull)
        prepare_ships(table)
        for part, _ in table.each(Power):
            table.update(part, Power, wanted=1)
        for ship, _ in table.each(Ship):
            table.announce(Moment.CONDITION_CHANGED, ship)
            if table.has(ship, StandingOrders):
                table.put(ship, StandingOrders(()))
        table.put(BATTLE, Turn(1, (0, 1), 0))
        return LabSetup(sketch.finished(), ships[0], None, None).with_attacker(ships[0])

    @staticmethod
    def of_view(view: View, attacker: Id | None) -> "LabSetup":
        """A copy of a battle as one team sees it."""
        position = position_from_view(view).changed([Change(BATTLE, Outcome, None)])
        ships = [ship for ship in fighting(position) if on_map(position, ship)]
        if not ships or not view.has(BATTLE, Turn):
            raise ImpossibleError("No ship is on the map")
        own = (ship for ship in ships if team_of(view, ship) == view.team)
        ship = attacker if attacker and attacker in ships else next(own, ships[0])
        return LabSetup(position, ship, None, None).with_attacker(ship)

    def place(self, ship: Id) -> Position:
        return self.view.get(ship, Position)

    def edited(self, change: Callable[[Table], None]) -> "LabSetup":
        sketch = self.view.sketch()
        change(Table(sketch, Sampler()))
        return replace(self, view=sketch.finished())

    def with_attacker(self, ship: Id) -> "LabSetup":
        view = self.edited(lambda table: ready(table, ship)).view.seen_by(team_of(self.view, ship))
        foes = enemy_ships(view, ship)
        target = next(
            (it for it in (self.target, self.attacker) if it in foes), next(iter(foes), None)
        )
        guns = sorted(
            aimed_weapons(view, ship),
            key=lambda gun: (bool(gun.unready), gun.summary == "no damage"),
        )
        return LabSetup(view, ship, target, guns[0].id if guns else None)

    def moved(self, ship: Id, where: Hex) -> "LabSetup":
        """The craft that share its hex come with it."""
        here = self.place(ship)
        if not passable(self.view.one(HexMap), where):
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

    def flown(self, ship: Id, path: Path) -> "LabSetup":
        """To the end of the path, and facing along its last step."""
        if not path:
            return self
        here = self.place(ship)
        course = (here.hex, *path)[-2].facing_to(path[-1])
        return self.moved(ship, path[-1]).turned(ship, course - here.facing)

    def turned(self, ship: Id, steps: int) -> "LabSetup":
        facing = (self.place(ship).facing + steps) % 6
        return self.edited(lambda table: table.update(ship, Position, facing=facing))

    def painted(self, where: Hex, terrain: Terrain | None) -> "LabSetup":
        """None clears the hex."""
        chart = self.view.one(HexMap)
        if not chart.holds(where):
            return self
        taken = {at.hex for _, at in self.view.each(Position)} | {*crates(self.view)}
        taken |= {at for it in beacons(self.view) for at in (it.hex, it.next or it.hex)}
        if terrain is Terrain.PLANET and where in taken:
            raise ImpossibleError("A planet cannot go where something already is")
        hexes = {
            kind.value: getattr(chart, kind) - {where} | ({where} if kind is terrain else set())
            for kind in Terrain
        }
        if replace(chart, **hexes) == chart:
            return self

        def paint(table: Table) -> None:
            table.update(BATTLE, HexMap, **hexes)
            names = table.one(Landmarks).names
            table.put(BATTLE, Landmarks(tuple(name for name in names if name[0] != where)))

        return self.edited(paint)

    def fogged(self) -> "LabSetup":
        fog = not self.view.one(HexMap).fog
        return self.edited(lambda table: table.update(BATTLE, HexMap, fog=fog))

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
            if gunnery_of(view).whole(view, ship).out:
                return f"{view.name(ship)} is already out"
        return None if in_sight(view, view.team, self.target) else "The target is hidden"

    def refusal(self, attack: Attack | None) -> str | None:
        return self.obstacle or (check(self.view, attack) if attack else "The ship has no weapon")

    @cached_property
    def play_refusal(self) -> str | None:
        view = self.view
        for ship in fighting(view):
            if gunnery_of(view).whole(view, ship).out:
                return f"{view.name(ship)} is already out"
        standing = [team for team in view.one(BattleInfo).teams if not is_broken(view, team)]
        if view.team in standing and len(standing) > 1:
            return None
        return "A battle needs two fleets that are in sight and unbroken"

    def opening(self) -> tuple[Change, ...]:
        """The position as a battle starts with it. It is a copy, so it wins no medal."""
        info = self.view.one(BattleInfo)
        title = info.title if "Lab" in info.title else f"{info.title} (Lab copy)"
        copy = Change(BATTLE, BattleInfo, replace(info, title=title, scenario=""))
        return in_order(self.view.changed([copy]))
