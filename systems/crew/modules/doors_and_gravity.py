"""Venting a fire, locking boarders in, and turning or raising the gravity."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.boarding import Boarded
from components.identity import Id
from components.modules.gadgets import DoorsLocked, GravityPull, GravitySetting
from components.modules.numbers import AirNumbers, DamageNumbers, GadgetNumbers, GunneryNumbers
from components.modules.parts import Air, Condition, Fittings, Role
from components.power import Power
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.repairs import jobs
from systems.crew.modules.stations import door_control, doors_locked, gravity_setting, has_gravity
from systems.hazards.modules.fire import fires
from systems.power.modules.supply import rely_on


@dataclass(frozen=True)
class VentFires(Order):
    def refusal(self, view: View) -> str | None:
        if door_control(view, self.ship) is None:
            return "It has no door control that works"
        return None if fires(view, self.ship) else "Nothing is burning"

    def resolve(self, table: Table) -> None:
        for site in fires(table, self.ship):
            table.update(site, Condition, burning=False)
        clock = table.get(self.ship, Air).clock + table.one(AirNumbers).breach_jump
        table.update(self.ship, Air, clock=clock)
        table.emit(ShipActed(self.ship, "vents its fires to space", "doors", "vented"))


@dataclass(frozen=True)
class SwitchDoors(Order):
    def refusal(self, view: View) -> str | None:
        if door_control(view, self.ship) is None:
            return "It has no door control that works"
        return None if view.has(self.ship, Boarded) else "It has no boarders"

    def resolve(self, table: Table) -> None:
        if locked := table.has(self.ship, DoorsLocked):
            table.drop(self.ship, DoorsLocked)
        else:
            table.put(self.ship, DoorsLocked())
        words, caption = ("opens", "open") if locked else ("locks", "locked")
        table.emit(ShipActed(self.ship, f"{words} its doors", "doors", caption))


@dataclass(frozen=True)
class SetGravity(Order):
    pull: GravityPull

    def refusal(self, view: View) -> str | None:
        if not has_gravity(view, self.ship):
            return "The gravity is off"
        generators = view.get(self.ship, Fittings).of(Role.GRAVITY)
        used = any(view.get(it, Power).used for it in generators)
        return "The gravity has been relied on in this activation" if used else None

    def resolve(self, table: Table) -> None:
        table.put(self.ship, GravitySetting(self.pull))
        rely_on(table, self.ship, Role.GRAVITY)
        words = f"turns its gravity {self.pull.label}"
        table.emit(ShipActed(self.ship, words, "gravity", self.pull.label))


def _about_gravity(state: State, pull: GravityPull) -> str:
    if pull is GravityPull.HEAVY:
        gain = f"Boarders take {state.one(GadgetNumbers).heavy_gravity} to hit"
    else:
        gain = f"Each repair mends {state.one(DamageNumbers).sideways_repairs} points"
    cost = f"the ship's attacks take {state.one(GunneryNumbers).no_gravity}"
    return f"{gain}, and {cost}, until its next activation.".replace("-", "−")


_LOCKED = "One boarder fights at a time, and none can sabotage. A change of station is slow."


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    offer = partial(Offer, view, Group.INTERIOR, pick=Pick.NOTHING)
    fittings, boarded = view.get(ship, Fittings), view.has(ship, Boarded)
    for control in fittings.of(Role.DOORS)[:1]:
        door = partial(offer, icon="doors", subject=control)
        if fires(view, ship):
            loss = f"air clock +{view.one(AirNumbers).breach_jump}"
            about = "Every fire goes out, and nobody has to leave their station."
            yield door("Vent the fires", candidates=only(VentFires(ship)), about=about, detail=loss)
        if boarded:
            label = "Open the doors" if view.has(ship, DoorsLocked) else "Lock the doors"
            yield door(label, candidates=only(SwitchDoors(ship)), about=_LOCKED)
    for generator in fittings.of(Role.GRAVITY)[:1]:
        for pull, of_use in (
            (GravityPull.SIDEWAYS, jobs(view, ship)),
            (GravityPull.HEAVY, boarded),
        ):
            if of_use:
                yield offer(
                    f"{pull.label.capitalize()} gravity",
                    "gravity",
                    candidates=only(SetGravity(ship, pull)),
                    about=_about_gravity(view, pull),
                    subject=generator,
                )


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if doors_locked(state, ship):
        yield Notice("doors", "Doors locked", _LOCKED)
    if pull := gravity_setting(state, ship):
        yield Notice("gravity", f"{pull.label.capitalize()} gravity", _about_gravity(state, pull))


def _reset(table: Table, ship: Id) -> None:
    table.drop(ship, GravitySetting, *[DoorsLocked] * (not table.has(ship, Boarded)))


DOORS_AND_GRAVITY = Mechanic(
    orders=(VentFires, SwitchDoors, SetGravity),
    offers={Group.INTERIOR: _offer},
    hooks={Moment.ACTIVATION_START: _reset},
    readout=_readout,
)
