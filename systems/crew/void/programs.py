"""What a spare hand can do at the computer, and the last resort of a ship with no reactor."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.identity import Id
from components.shields import ShieldPool
from components.void.numbers import AttritionNumbers, TaskNumbers
from components.void.ship import DisabledSystems, System, VoidScores, VoidStance
from systems.attacks.firing import ready_guns
from systems.checks.roll_under import pass_chance, passes
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only, percent
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.void.tasks import Task
from systems.criticals.void.disabled_systems import FIGHTING_SYSTEMS, inertness
from systems.sensors.cloaks import set_cloak


@dataclass(frozen=True)
class RunProgram(Task):
    """With a system it bypasses that, and with none it works out a firing solution."""

    system: System | None
    once = "program"

    def obstacle(self, view: View) -> str | None:
        if reason := inertness(view, self.ship, System.COMPUTER):
            return reason
        if self.system is None:
            return None if ready_guns(view, self.ship) else "No weapon is ready"
        disabled = view.get(self.ship, DisabledSystems).disabled
        return None if self.system in {*disabled} & {*FIGHTING_SYSTEMS} else "It is not disabled"

    def perform(self, table: Table) -> None:
        if not passes(table.chance, table.get(self.ship, VoidScores).systems, "SYS"):
            table.emit(ShipActed(self.ship, "has a program crash", "computer", "fails", False))
        elif self.system:
            _bypass(table, self.ship, self.system)
            words = f"bypasses its {self.system.label}"
            table.emit(ShipActed(self.ship, words, "computer", "bypassed"))
        else:
            table.update(self.ship, VoidStance, solution=True)
            table.emit(ShipActed(self.ship, "has a firing solution", "computer", "solution"))


@dataclass(frozen=True)
class RerouteLifeSupport(Order):
    def refusal(self, view: View) -> str | None:
        disabled = view.get(self.ship, DisabledSystems).disabled
        if System.REACTOR not in disabled:
            return "Only with the reactor off"
        return "Life support is off" if System.LIFE_SUPPORT in disabled else None

    def resolve(self, table: Table) -> None:
        disabled = *table.get(self.ship, DisabledSystems).disabled, System.LIFE_SUPPORT
        table.update(self.ship, DisabledSystems, disabled=disabled)
        _bypass(table, self.ship, System.REACTOR)
        words = "runs on its life support's power"
        table.emit(ShipActed(self.ship, words, "power", "backup power"))


def _bypass(table: Table, ship: Id, system: System) -> None:
    table.update(
        ship, DisabledSystems, bypassed=(*table.get(ship, DisabledSystems).bypassed, system)
    )


def _wind_down(table: Table, ship: Id) -> None:
    if System.REACTOR in table.get(ship, DisabledSystems).bypassed:
        set_cloak(table, ship, on=False)
        table.update(ship, ShieldPool, off=False)
    table.update(ship, DisabledSystems, bypassed=())
    table.update(ship, VoidStance, solution=False)


def _offer_programs(view: View, ship: Id) -> Iterator[Offer]:
    odds = percent(pass_chance(view.get(ship, VoidScores).systems))
    offer = partial(Offer, view, Group.TASK, icon="computer", pick=Pick.NOTHING, detail=odds)
    full, more = view.one(AttritionNumbers).full_range, view.one(TaskNumbers).solution_reach
    about = f"Test SYS. Pass, and range does not Impair this attack out to {full + more} AU."
    order = only(RunProgram(ship, None))
    yield offer("Firing solution", candidates=order, about=about, subject=System.COMPUTER)
    for system in view.get(ship, DisabledSystems).disabled:
        if system in FIGHTING_SYSTEMS:
            yield offer(
                f"Bypass the {system.label}",
                candidates=only(RunProgram(ship, system)),
                about="Test SYS. Pass, and it works for this activation.",
                subject=system,
                before_move=True,
            )


def _offer_backup(view: View, ship: Id) -> Iterator[Offer]:
    if System.REACTOR in view.get(ship, DisabledSystems).disabled:
        about = "The ship has power for this one activation. Its life support is then off."
        order, label = only(RerouteLifeSupport(ship)), "Reroute life support"
        yield Offer(
            view,
            Group.TASK,
            label,
            "power",
            Pick.NOTHING,
            order,
            about,
            "once",
            System.REACTOR,
            before_move=True,
        )


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    yield from _offer_backup(view, ship)
    yield from _offer_programs(view, ship)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if state.get(ship, VoidStance).solution:
        yield Notice("computer", "Firing solution", "Its full range is longer in this activation.")


PROGRAMS = Mechanic(
    orders=(RunProgram, RerouteLifeSupport),
    offers={Group.TASK: _offer},
    hooks={Moment.ACTIVATION_END: _wind_down},
    readout=_readout,
)
