"""Sensors that a SYS test sharpens, the probes that extend them, and going dark."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from components.drones import Flier
from components.hexes import Hex
from components.hull import Hull
from components.identity import Allegiance, Craft, Id, Name
from components.numbers import TaskNumbers
from components.shields import ShieldPool
from components.sight import Cloaked, Probe, Unsighted
from components.space import Position
from components.starships import Feature, Handling, Outages, Ratings, Stores, System
from systems.checks.roll_under import pass_chance, passes
from systems.core.news import Deed
from systems.core.offers import Choice, Group, Offer, Pick, only, percent
from systems.core.rulebook import Mechanic, Moment, Notice, Senses
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.tasks import Task
from systems.criticals.outages import has_feature, inertness, outage
from systems.drones.probes import destinations, goal_refusal
from systems.sensors.cloaks import CloakSwitch, cloaking


def _scan(state: State, ship: Id) -> Senses:
    numbers = state.one(TaskNumbers)
    if has_feature(state, ship, Feature.SENSOR_SUITE):
        return Senses(numbers.suite_scan, 2 * numbers.suite_scan, pierce=numbers.suite_pierce)
    return Senses(numbers.scan, 2 * numbers.scan)


def swept_senses(state: State, ship: Id) -> Senses:
    """In fog a ship sees as far as it could scan, and twice as far while it does."""
    if inertness(state, ship, System.SENSORS):
        return Senses(0, 0, open_space=not state.has(ship, Unsighted))
    sharpened = _scan(state, ship)
    return sharpened if state.get(ship, Handling).scanning else Senses(0, sharpened.scan)


@dataclass(frozen=True)
class Sweep(Task):
    once = "scan"

    def obstacle(self, view: View) -> str | None:
        return inertness(view, self.ship, System.SENSORS, System.COMPUTER)

    def perform(self, table: Table) -> None:
        passed = passes(table.chance, table.get(self.ship, Ratings).systems, "SYS")
        table.update(self.ship, Handling, scanning=passed)
        words, caption = ("scans", "scanning") if passed else ("fails to scan", "fails")
        table.emit(Deed(self.ship, words, "sensors", caption, passed))


@dataclass(frozen=True)
class LaunchProbe(Task):
    where: Hex

    def obstacle(self, view: View) -> str | None:
        if not view.get(self.ship, Stores).probes:
            return "No probe is left"
        return inertness(view, self.ship) or goal_refusal(view, self.where)

    def perform(self, table: Table) -> None:
        ship, numbers = self.ship, table.one(TaskNumbers)
        table.update(ship, Stores, probes=table.get(ship, Stores).probes - 1)
        number = next(n for n in itertools.count(1) if not table.has(f"{ship}/probe-{n}", Name))
        table.put(
            f"{ship}/probe-{number}",
            Name(f"Probe {number}"),
            Craft("probe", ship),
            Flier(numbers.craft_speed, "probe"),
            Hull(numbers.probe_hull, numbers.probe_hull),
            Probe(numbers.probe_sight, self.where),
            table.get(ship, Allegiance),
            table.get(ship, Position),
        )
        table.emit(Deed(ship, "launches a probe", "probe", "probe"))


def _offer_scan(view: View, ship: Id) -> Iterator[Offer]:
    senses, odds = _scan(view, ship), percent(pass_chance(view.get(ship, Ratings).systems))
    cloaks = f", and a Cloaking Device within {senses.pierce}" * bool(senses.pierce)
    about = (
        f"Test SYS. Until its next activation it sees into nebulae and finds probes within "
        f"{senses.scan} AU{cloaks}, and sees {senses.sight} AU through fog."
    )
    order, detail = only(Sweep(ship)), f"{odds} · {senses.scan} AU"
    yield Offer(view, Group.TASK, "Scan", "sensors", Pick.NOTHING, order, about, detail)


def _offer_probe(view: View, ship: Id) -> Iterator[Offer]:
    def courses() -> Iterator[Choice]:
        return (Choice(LaunchProbe(ship, at), value=at) for at in destinations(view, ship))

    if stock := view.get(ship, Stores).probes:
        numbers = view.one(TaskNumbers)
        about = (
            f"A task. The probe flies {numbers.craft_speed} AU towards a hex as each activation "
            f"ends, and sees {numbers.probe_sight} AU, into nebulae too. Only a scan finds it."
        )
        yield Offer(view, Group.PROBE, "Probe", "probe", Pick.HEX, courses, about, f"{stock} left")


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if state.get(ship, Handling).scanning:
        about = f"It sees into nebulae within {_scan(state, ship).scan} AU until it next activates."
        yield Notice("sensors", "Scanning", about)


def _note_blindness(table: Table, _: Id) -> None:
    """Sight is worked out at every change, so what it needs is kept in one component."""
    for ship, outages in table.columns[Outages].items():
        if (outages.disabled or outages.hacked) and outage(table, ship, System.SENSORS):
            table.put(ship, Unsighted())
        else:
            table.drop(ship, Unsighted)


SWEEPS = Mechanic(
    orders=(Sweep, LaunchProbe),
    offers={Group.TASK: _offer_scan, Group.PROBE: _offer_probe},
    hooks={
        Moment.ACTIVATION_START: lambda table, ship: table.update(ship, Handling, scanning=False),
        Moment.FITTED: _note_blindness,
        Moment.ORDER_RESOLVED: _note_blindness,
    },
    readout=_readout,
)


@dataclass(frozen=True)
class GoDark(CloakSwitch):
    def obstacle(self, state: State) -> str | None:
        return outage(state, self.ship)

    def resolve(self, table: Table) -> None:
        super().resolve(table)
        shut_down = table.has(self.ship, Cloaked) and not has_feature(
            table, self.ship, Feature.FULL_CLOAK
        )
        table.update(self.ship, ShieldPool, off=shut_down)


def _about_cloak(state: State, ship: Id) -> str:
    if has_feature(state, ship, Feature.FULL_CLOAK):
        return "A cloaked ship is hidden from every scan, and does nothing at all."
    return "A cloaked ship is hidden, and every system is off: its Shields stop nothing."


GOING_DARK = cloaking(GoDark, _about_cloak, {})
