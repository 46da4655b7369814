"""A gun deals a d6 less the range and its heat. Each shot adds 1 heat, and Vent clears it."""

from dataclasses import dataclass
from typing import NamedTuple

from components.dice import D6
from components.hull import Hull
from components.identity import Ship
from components.victory import Fate
from components.weapons import Fired
from systems.attacks.firing import FIRING
from systems.attacks.gunnery import ENDLESS, Attacked, Factor, run
from systems.core.common_events import ShipActed
from systems.core.fleets import lose
from systems.core.mechanic import Mechanic, Stat
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.hazards.announced import HazardHarm, announced_hazards, caught_in
from systems.movement.geometry import bearing_between
from systems.movement.helm import Helm, Thrust
from systems.movement.moves import MOVEMENT
from systems.objectives.missions import MISSIONS
from systems.rounds.activations import ACTIVATIONS
from systems.rounds.deployment import DEPLOYMENT
from systems.rulebooks.rulebook import Rulebook
from systems.sensors.senses import Senses
from systems.sensors.sight import HIDING
from tests.toy_book.components import ToyHeat, ToyNumbers


class ToyImpact(NamedTuple):
    hull: int
    wear: int = 0
    buffer, critical, surrendered, mishaps = 0, False, False, ()
    hit = property(lambda self: self.wear > 0)
    out = property(lambda self: self.hull == 0)
    ruin = property(lambda self: float(self.out))


class ToyTarget(NamedTuple):
    stamina: int
    surface = property(lambda self: ToyImpact(self.stamina))
    dummy = ToyImpact(ENDLESS)


class ToyShot(NamedTuple):
    penalty: int

    def steps(self):
        return (self._roll,)

    def late_steps(self):
        return ()

    def _roll(self, impact, chance):
        lost = min(impact.hull, max(0, chance.total(D6, "damage") - self.penalty))
        return ToyImpact(impact.hull - lost, lost)


class ToyGun(NamedTuple):
    id: str
    unready: str | None
    reach: int
    heat: int
    summary, verb, flies, rationed = "d6", "hit", False, False

    def refusal(self, target, bearing):
        if not bearing.clear:
            return "A planet is in the way"
        return "Out of range" if bearing.distance > self.reach else None

    def shot(self, target, bearing):
        return ToyShot(bearing.distance + self.heat)

    def factors(self, target, bearing):
        return Factor("range", -bearing.distance), Factor("heat", -self.heat)

    def remarks(self, target, bearing):
        return ()


class ToyGunnery:
    volley_name = "Fire"

    def guns(self, state, shooter):
        gun, heat = f"{shooter}/gun", state.get(shooter, ToyHeat).points
        fired = "Fired" if state.has(gun, Fired) else None
        return [ToyGun(gun, fired, state.one(ToyNumbers).reach, heat)]

    weapons = guns

    def shots_left(self, state, shooter):
        return None

    def defender(self, state, target):
        return ToyTarget(state.get(target, Hull).points)

    def whole(self, state, target):
        return self.defender(state, target).surface

    def fire(self, table, shooter, gun, target):
        shot = gun.shot(None, bearing_between(table, shooter, target))
        after = run(shot.steps(), self.whole(table, target), table.chance)
        table.update(target, Hull, points=after.hull)
        table.put(shooter, ToyHeat(gun.heat + 1))
        table.emit(Attacked(shooter, "Gun", "laser", target, after.hit, after.wear, 0))
        if after.out and table.has(target, Ship):
            lose(table, target, Fate.OUT, "it has no hull")


@dataclass(frozen=True)
class ToyVent(Order):
    def refusal(self, view):
        return None if view.get(self.ship, ToyHeat).points else "It is cold"

    def resolve(self, table):
        table.put(self.ship, ToyHeat())
        table.emit(ShipActed(self.ship, "vents its heat", "fire", "vented"))


def _offer(view, ship):
    vent = only(ToyVent(ship))
    yield Offer(view, Group.TASK, "Vent", "fire", Pick.NOTHING, vent, "Clears the heat.")


def _readout(state, ship):
    yield Stat("Heat", str(state.get(ship, ToyHeat).points), "It comes off each shot.")


def _scorch(table, ship, kind):
    table.put(ship, ToyHeat(table.get(ship, ToyHeat).points + 1))
    table.emit(caught_in(ship, kind, 0))


HAZARDS = announced_hazards(HazardHarm(lambda *_: "1 heat", lambda *_: 0.0, _scorch))
HEAT = Mechanic(orders=(ToyVent,), offers={Group.TASK: _offer}, readout=_readout)
TOY = Rulebook(
    id="toy",
    mechanics=(ACTIVATIONS, DEPLOYMENT, MOVEMENT, FIRING, HEAT, HAZARDS, MISSIONS, HIDING),
    helm=Helm(lambda state, ship: Thrust((state.one(ToyNumbers).speed,)), lambda *_: None),
    gunnery=ToyGunnery(),
    senses=lambda state, ship: Senses(0, 3),
)
