"""Sensors that a SYS test sharpens, the probes that extend them, and going dark."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass

from components.boarding import Boarded
from components.drones import DroneFlight
from components.hexes import Hex
from components.hull import Hull
from components.identity import Allegiance, Craft, Id, Name
from components.map import Position
from components.sight import Probe, SensorsOut
from components.void.numbers import TaskNumbers
from components.void.ship import DisabledSystems, Feature, Stores, System, VoidScores, VoidStance
from systems.checks.roll_under import pass_chance, passes
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, only, percent
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.void.tasks import Task
from systems.criticals.void.disabled_systems import has_feature, inertness, outage
from systems.drones.probes import destinations, goal_refusal
from systems.sensors.senses import Senses


def _scan(state: State, ship: Id) -> Senses:
    numbers = state.one(TaskNumbers)
    if has_feature(state, ship, Feature.SENSOR_SUITE):
        return Senses(numbers.suite_scan, 2 * numbers.suite_scan, pierce=numbers.suite_pierce)
    return Senses(numbers.scan, 2 * numbers.scan)


def void_senses(state: State, ship: Id) -> Senses:
    """In fog a ship sees as far as it could scan, and twice as far while it does."""
    if inertness(state, ship, System.SENSORS):
        return Senses(0, 0, open_space=not state.has(ship, SensorsOut))
    sharpened = _scan(state, ship)
    return sharpened if state.get(ship, VoidStance).scanning else Senses(0, sharpened.scan)


@dataclass(frozen=True)
class ScanTask(Task):
    once = "scan"

    def obstacle(self, view: View) -> str | None:
        return inertness(view, self.ship, System.SENSORS, System.COMPUTER)

    def perform(self, table: Table) -> None:
        passed = passes(table.chance, table.get(self.ship, VoidScores).systems, "SYS")
        table.update(self.ship, VoidStance, scanning=passed)
        words, caption = ("scans", "scanning") if passed else ("fails to scan", "fails")
        table.emit(ShipActed(self.ship, words, "sensors", caption, passed))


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
            DroneFlight(numbers.craft_speed, "probe"),
            Hull(numbers.probe_hull, numbers.probe_hull),
            Probe(numbers.probe_sight, self.where),
            table.get(ship, Allegiance),
            table.get(ship, Position),
        )
        table.emit(ShipActed(ship, "launches a probe", "probe", "probe"))


def _offer_scan(view: View, ship: Id) -> Iterator[Offer]:
    senses, odds = _scan(view, ship), percent(pass_chance(view.get(ship, VoidScores).systems))
    cloaks = f", and a Cloaking Device within {senses.pierce}" * bool(senses.pierce)
    about = (
        f"Test SYS. Until its next activation it sees into nebulae and finds probes within "
        f"{senses.scan} AU{cloaks}, and sees {senses.sight} AU through fog."
    )
    order, detail = only(ScanTask(ship)), f"{odds} · {senses.scan} AU"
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
    if state.get(ship, VoidStance).scanning:
        about = f"It sees into nebulae within {_scan(state, ship).scan} AU until it next activates."
        yield Notice("sensors", "Scanning", about)


def _note_blindness(table: Table, _: Id) -> None:
    """Sight is worked out at every change, so what it needs is kept in one component."""
    for ship, outages in table.columns[DisabledSystems].items():
        if (outages.disabled or outages.hacked or table.has(ship, Boarded)) and outage(
            table, ship, System.SENSORS
        ):
            table.put(ship, SensorsOut())
        else:
            table.drop(ship, SensorsOut)


VOID_SENSORS = Mechanic(
    orders=(ScanTask, LaunchProbe),
    offers={Group.TASK: _offer_scan, Group.PROBE: _offer_probe},
    hooks={
        Moment.ACTIVATION_START: lambda table, ship: table.update(ship, VoidStance, scanning=False),
        Moment.FITTED: _note_blindness,
        Moment.ORDER_RESOLVED: _note_blindness,
    },
    readout=_readout,
)
