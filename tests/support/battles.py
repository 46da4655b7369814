"""Small battles with scripted dice."""

from dataclasses import replace

from components.hexes import Hex
from components.identity import Allegiance
from components.modules.parts import StandingPreset
from components.power import Power
from components.turns import Turn
from game.battle.battle import Battle
from game.battle.record import Snapshot
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.files import validate
from game.catalog.library import load_ship
from game.catalog.scenarios import Scenario, ScenarioPlan
from game.registry import RULEBOOKS
from systems.attacks.firing import Fire
from systems.cargo.flotilla.launching_and_docking import Dock
from systems.core.chance import Roller
from systems.core.moments import Moment
from systems.core.table import Table
from systems.core.turn_order import waiting
from systems.core.world import World
from systems.movement.moves import Move, routes
from systems.rounds.activations import Activate, EndActivation

RADIUS = 8
BASICS = ["cockpit", "shields", "sensors", "gravity", "atmosphere"]


def design(**fields):
    """A plain Modules ship: Maneuver 10, hull 20, one blaster, 12 power, an unskilled crew."""
    content = {
        "rulebook": "modules",
        "name": "Test",
        "class": "Test",
        "cost": 10,
        "hit_dice": 4,
        "hull": 20,
        "maneuver": 10,
        "space": 99,
        "engine": {"kind": "basic", "space": 12},
        "modules": BASICS,
        "weapons": ["blaster"],
        "crew": [{"station": "cockpit"}, {"station": "engine"}],
    } | fields
    return from_content({key: value for key, value in content.items() if value is not None})


def from_content(content):
    return validate(BOOKS[content["rulebook"]].ship_model(content), content, "test")


def label(where):
    return Hex(*where).label(RADIUS)


def scenario(
    *fleets,
    teams=None,
    round_limit=10,
    beacon=None,
    planets=(),
    fog=False,
    objectives=(),
    arrivals=(),
    marks=(),
    rules=(),
    zones=(),
    **terrain,
):
    """Each fleet is a list of (name, design or id, (q, r)) with an optional facing.

    `marks` are further keys of the map, and `zones` has a centre or None for each side.
    """
    designs, sides = {}, []
    for number, fleet in enumerate(fleets):
        ships = []
        for name, kind, where, *facing in fleet:
            designs[name] = load_ship(kind) if isinstance(kind, str) else kind
            ships.append({"ship": name, "name": name, "at": label(where)})
            ships[-1] |= {"facing": facing[0]} if facing else {}
            ships[-1] |= {"arrives": dict(arrivals).get(name, 1)}
        sides.append({"name": f"Side {number}", "ships": ships})
        sides[-1] |= {"team": teams[number]} if teams else {}
    for side, objective in zip(sides, objectives, strict=False):
        side["objective"] = objective
    for side, zone in zip(sides, zones, strict=False):
        side["zone"] = zone and {"at": label(zone), "within": 1}
    chart = dict(marks) | {
        kind: [label(where) for where in hexes] for kind, hexes in terrain.items()
    }
    chart |= {"radius": RADIUS, "fog": fog, "planets": [{"at": label(where)} for where in planets]}
    chart |= {"beacon": label(beacon)} if beacon else {}
    content = {
        "rulebook": next(iter(designs.values())).rulebook,
        "name": "Test",
        "briefing": "Test",
        "round_limit": round_limit,
        "rules": dict(rules),
        "map": chart,
        "sides": sides,
    }
    return Scenario("test", validate(ScenarioPlan, content, "test"), designs)


def _one_power_each(table):
    for part, _ in table.each(Power):
        table.update(part, Power, wanted=1)
    for ship, _ in table.each(StandingPreset):
        table.drop(ship, StandingPreset)


class ScriptedBattle:
    """A battle in which the first side always wins initiative, and every other die is scripted.

    Every system starts with 1 power.
    """

    def __init__(self, *fleets, opening_rolls=(), **options):
        self._script = list(opening_rolls)
        self._initiative = []
        self._rolling_initiative = True
        contents = deploy(scenario(*fleets, **options))
        self._teams = len({c.value.team for c in contents if c.kind is Allegiance})
        self.battle = Battle.begin(contents, 0, self._face)
        self._rolling_initiative = False
        self.edit(_one_power_each)

    def _face(self, sides):
        if self._script:
            face = self._script.pop(0)
            assert 1 <= face <= sides, f"{face} is not on a d{sides}"
            return face
        assert self._rolling_initiative, f"an unscripted d{sides} was rolled"
        assert sides == 6
        self._initiative = self._initiative or list(range(6, 6 - self._teams, -1))
        return self._initiative.pop(0)

    @property
    def world(self):
        return World(RULEBOOKS[self.battle.setting.rulebook], self.battle.snapshot().contents)

    def edit(self, change):
        world = self.world
        table = Table(world, Roller(self._face))
        change(table)
        for team in self.battle.setting.teams:
            for ship in waiting(table, team):
                table.announce(Moment.CONDITION_CHANGED, ship)
        self.battle = Battle(Snapshot(world.snapshot(), 0, 0), self._face)
        return self

    def set(self, entity, kind, **fields):
        value = replace(self.get(entity, kind), **fields)
        return self.edit(lambda table: table.put(entity, value))

    def get(self, entity, kind):
        return self.world.get(entity, kind)

    def find(self, entity, kind):
        return self.world.find(entity, kind)

    def side_of(self, ship):
        return self.get(ship, Allegiance).side

    def view(self, ship):
        """The ship's view, with the ship active. Ships that must act first pass."""
        while (turn := self.get("battle", Turn)).active != ship:
            ready = waiting(self.world, turn.team)
            if turn.active:
                self.end(turn.active)
            else:
                chosen = ship if ship in ready else ready[0]
                self.battle.submit(self.side_of(chosen), Activate(chosen))
        return self.battle.view(self.side_of(ship))

    def refusal(self, order):
        self.view(order.ship)
        return self.battle.refusal(self.side_of(order.ship), order)

    def give(self, order, *rolls):
        self.view(order.ship)
        self._script, self._initiative = list(rolls), []
        self._rolling_initiative = isinstance(order, EndActivation | Dock)
        self.battle.submit(self.side_of(order.ship), order)
        self._rolling_initiative = False
        assert not self._script, f"dice left over: {self._script}"
        return self

    def fire(self, ship, weapon, target, *rolls):
        return self.give(Fire(ship, target, f"{ship}/{weapon}"), *rolls)

    def odds(self, ship, weapon, target):
        return Fire(ship, target, f"{ship}/{weapon}").forecast(self.view(ship))

    def reach(self, ship):
        return routes(self.view(ship), ship)

    def move(self, ship, where, *rolls):
        route = self.reach(ship)[Hex(*where)]
        return self.give(Move(ship, route.path, route.facing), *rolls)

    def end(self, ship, *rolls):
        return self.give(EndActivation(ship), *rolls)

    def finish_round(self):
        number = self.get("battle", Turn).round
        while not self.battle.outcome and (turn := self.get("battle", Turn)).round == number:
            self.end(turn.active or waiting(self.world, turn.team)[0])
        return self

    def events(self, kind):
        return [report.event for report in self.battle.history if isinstance(report.event, kind)]


def duel(attacker=None, target=None, distance=2, **options):
    """Ship "a" south of ship "b", the two facing each other."""
    return ScriptedBattle(
        [("a", attacker or design(), (0, distance), "north")],
        [("b", target or design(), (0, 0), "south")],
        **options,
    )
