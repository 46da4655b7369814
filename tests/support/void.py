"""Small Void battles."""

from components.crew import Crew, Health
from components.hull import Hull
from components.shields import ShieldPool
from components.turns import Turn
from components.void.ship import DisabledSystems, System
from systems.crew.void.abandoning_ship import AbandonShip
from systems.criticals.void.critical_table import Pray
from systems.rounds.activations import Activate, EndActivation
from tests.support.battles import ScriptedBattle, from_content

PASS, FAIL = 1, 20
# The source's d12.
JUMPDRIVE, GRAVDRIVE, TARGETING, FUEL_PODS, SENSORS, LIFE_SUPPORT = range(1, 7)
SHIELDS, BRIDGE, CARGO, QUARTERS, COMPUTER, REACTOR = range(7, 13)


def starship(*subsystems, **fields):
    """Ten in everything, a pilot and a gunner, and a spare hand in the engine room."""
    plain = {"rulebook": "void", "name": "Test", "class": "Test", "cost": 20}
    scores = {"hul": 10, "eng": 10, "sys": 10, "shields": 10}
    return from_content(plain | scores | {"subsystems": subsystems} | fields)


def bare(*subsystems, **fields):
    return starship(*subsystems, shields=0, **fields)


def hands(*rooms):
    """A crew: the pilot, the gunner, and one more in each of these rooms."""
    return [{"post": "pilot"}, {"post": "gunner"}, *({"room": room} for room in rooms)]


class VoidBattle(ScriptedBattle):
    def at_once(self, order, *rolls):
        """For an order that needs no activation, or may end the round."""
        self._script, self._initiative, self._rolling_initiative = list(rolls), [], True
        self.battle.submit(self.side_of(order.ship), order)
        self._rolling_initiative = False
        assert not self._script, f"dice left over: {self._script}"
        return self

    def shoot(self, *rolls):
        return self.fire("a", "guns", "b", *rolls)

    def critical(self, face, *rolls):
        """On "b", which has no Shields, for 1 HUL."""
        return self.shoot(1, FAIL, face, *rolls)

    def pray(self, ship, *rolls, again=False):
        return self.at_once(Pray(ship, again), *rolls)

    def abandon(self, ship):
        self.view(ship)
        return self.at_once(AbandonShip(ship))

    def activate(self, ship):
        return self.at_once(Activate(ship))

    def close_round(self, last, *rolls):
        """`last` is the last ship to act, and the dice are for what follows."""
        return self.give(EndActivation(last), *rolls)

    def rounds(self, number):
        for _ in range(number):
            self.finish_round()
        return self

    def without(self, ship, *systems):
        return self.set(ship, DisabledSystems, disabled=tuple(map(System, systems)))

    def down(self, *people):
        for one in people:
            self.set(one, Health, points=0)
        return self

    def left(self, ship):
        """Shields and HUL."""
        return self.get(ship, ShieldPool).points, self.get(ship, Hull).points

    def strengths(self, ship):
        return [self.get(one, Health).points for one in self.get(ship, Crew).members]

    def sees(self, side, entity):
        return self.battle.view(side).has(entity, Hull)

    @property
    def round(self):
        return self.get("battle", Turn).round


def meeting(a=None, b=None, distance=2, astern=False, **options):
    """Ship "a" south of ship "b", which faces it unless "a" is astern."""
    return VoidBattle(
        [("a", a or starship(), (0, distance), "north")],
        [("b", b or starship(), (0, 0), "north" if astern else "south")],
        **options,
    )


def escorted(a=None, b=None, c=None, distance=2, consort=(0, -5), **options):
    """As `meeting`, but "b" has a consort "c", so that its loss does not end the battle."""
    return VoidBattle(
        [("a", a or starship(), (0, distance), "north")],
        [("b", b or starship(), (0, 0), "south"), ("c", c or starship(), consort, "south")],
        **options,
    )


def wrecked(*subsystems, countdown=6, crew=None, **options):
    """Ship "b" has just fallen to 0 HUL, in round 1."""
    victim = bare(*subsystems, hul=1, crew=crew or hands("engine room"))
    return escorted(b=victim, **options).shoot(1, countdown)
