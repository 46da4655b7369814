"""A hack that switches one system off, unless the target's SYS resists."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.identity import Id
from components.numbers import TaskNumbers
from components.starships import Outages, Ratings, System
from systems.attacks.firing import ship_refusal
from systems.checks.roll_under import pass_chance, passes
from systems.core.fleets import distance, enemy_ships
from systems.core.news import Deed
from systems.core.offers import Choice, Group, Offer, Pick, percent
from systems.core.orders import Targeted
from systems.core.rulebook import Mechanic, Moment
from systems.core.table import Table
from systems.core.view import View
from systems.crew.tasks import Task
from systems.criticals.outages import inertness, outage
from systems.movement.geometry import interference
from systems.sensors.sight import reveal

_HACKABLE = (System.GRAVDRIVE, System.TARGETING, System.SENSORS)


@dataclass(frozen=True)
class BlackOut(Task, Targeted):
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
        if self.system not in _HACKABLE:
            return "That cannot be hacked"
        return outage(view, self.target, self.system) and "It is off already"

    def perform(self, table: Table) -> None:
        reveal(table, self.ship)
        if passes(table.chance, table.get(self.target, Ratings).systems, "target's SYS"):
            table.emit(Deed(self.ship, "fails to hack", "hack", "resisted", False, self.target))
            return
        hacked = table.get(self.target, Outages).hacked
        table.update(self.target, Outages, hacked=(*hacked, self.system))
        words, caption = f"hacks the {self.system} of", f"{self.system} off"
        table.emit(Deed(self.ship, words, "hack", caption, True, self.target))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    reach = view.one(TaskNumbers).hack_reach

    def hacks() -> Iterator[Choice]:
        for foe in enemy_ships(view, ship):
            odds = percent(1 - pass_chance(view.get(foe, Ratings).systems))
            for system in _HACKABLE if distance(view, ship, foe) <= reach else ():
                label = f"{view.name(foe)}: {system}"
                yield Choice(BlackOut(ship, foe, system), label, label, f"{odds} to switch off")

    about = "The target tests SYS. If it fails, the system is off through its next activation."
    far = f"No enemy within {reach} AU"
    yield Offer(view, Group.TASK, "Hack", "hack", Pick.ENTITY, hacks, about, blocked=far)


BLACKOUTS = Mechanic(
    orders=(BlackOut,),
    offers={Group.TASK: _offer},
    hooks={Moment.ACTIVATION_END: lambda table, ship: table.update(ship, Outages, hacked=())},
)
