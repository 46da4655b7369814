"""A hack that switches one system off, unless the target's SYS resists."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.identity import Id
from components.void.numbers import TaskNumbers
from components.void.ship import DisabledSystems, System, VoidScores
from systems.attacks.firing import ship_refusal
from systems.checks.roll_under import pass_chance, passes
from systems.core.common_events import ShipActed
from systems.core.fleets import distance, enemy_ships
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, percent
from systems.core.orders import Targeted
from systems.core.table import Table
from systems.core.view import View
from systems.crew.void.tasks import Task
from systems.criticals.void.disabled_systems import FIGHTING_SYSTEMS, inertness, outage
from systems.movement.geometry import interference
from systems.sensors.sight import reveal


@dataclass(frozen=True)
class HackSystem(Task, Targeted):
    system: System

    once = "hack"

    def obstacle(self, view: View) -> str | None:
        reach = view.one(TaskNumbers).hack_reach
        if reason := (
            inertness(view, self.ship, System.COMPUTER)
            or ship_refusal(view, self.ship, self.target, reach)
            or interference(view, self.ship, self.target)
        ):
            return reason
        if self.system not in FIGHTING_SYSTEMS:
            return "That cannot be hacked"
        return outage(view, self.target, self.system) and "It is off already"

    def perform(self, table: Table) -> None:
        reveal(table, self.ship)
        if passes(table.chance, table.get(self.target, VoidScores).systems, "target's SYS"):
            table.emit(
                ShipActed(self.ship, "fails to hack", "hack", "resisted", False, self.target)
            )
            return
        hacked = table.get(self.target, DisabledSystems).hacked
        table.update(self.target, DisabledSystems, hacked=(*hacked, self.system))
        words, caption = f"hacks the {self.system.label} of", f"{self.system.label} off"
        table.emit(ShipActed(self.ship, words, "hack", caption, True, self.target))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    reach = view.one(TaskNumbers).hack_reach

    def hacks() -> Iterator[Choice]:
        for foe in enemy_ships(view, ship):
            odds = percent(1 - pass_chance(view.get(foe, VoidScores).systems))
            for system in FIGHTING_SYSTEMS if distance(view, ship, foe) <= reach else ():
                label = f"{view.name(foe)}: {system.label}"
                yield Choice(HackSystem(ship, foe, system), label, label, f"{odds} to switch off")

    about = "The target tests SYS. If it fails, the system is off through its next activation."
    far = f"No enemy within {reach} AU"
    yield Offer(view, Group.TASK, "Hack", "hack", Pick.ENTITY, hacks, about, blocked=far)


def end_hacks(table: Table, ship: Id) -> None:
    table.update(ship, DisabledSystems, hacked=())


VOID_HACKING = Mechanic(
    orders=(HackSystem,),
    offers={Group.TASK: _offer},
    hooks={Moment.ACTIVATION_END: end_hacks},
)
