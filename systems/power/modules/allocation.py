"""Moving power between systems, by the point or on loan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from components.identity import Id
from components.modules.parts import Fittings, StandingPreset
from components.power import Power
from systems.core.events import Event
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.stations import engine_operators, take_the_switchboard, working_autopilot
from systems.power.modules.supply import (
    distribute,
    fault,
    movable_power,
    release,
    spend,
    systems,
)


@dataclass(frozen=True)
class PowerMoved(Event):
    pass


def switchboard_refusal(state: State, ship: Id) -> str | None:
    if engine_operators(state, ship) or working_autopilot(state, ship):
        return None
    return "Moving power needs an engine operator or an autopilot"


@dataclass(frozen=True)
class SetPower(Order):
    """Takes free power first, then other systems' unused overpower."""

    system: Id
    points: int

    def refusal(self, view: State) -> str | None:
        found = [each for each in systems(view, self.ship) if each[1] == self.system]
        if not found:
            return "The ship has no such system"
        role, _, power = found[0]
        if reason := switchboard_refusal(view, self.ship) or fault(
            view, self.ship, role, self.system
        ):
            return reason
        if not 0 <= self.points <= power.limit:
            return f"It takes at most {power.limit} power"
        if self.points == power.points:
            return "It has that much already"
        if self.points < power.used:
            return "That power has been used in this activation"
        if self.points - power.points > movable_power(view, self.ship, self.system):
            return "No power to spare: switch something off first"
        return None

    def resolve(self, table: Table) -> None:
        take_the_switchboard(table, self.ship)
        table.drop(self.ship, StandingPreset)
        before = {part: power for _, part, power in systems(table, self.ship)}
        for role, part, power in systems(table, self.ship):
            # Or a system that has gone short would take the power that this order frees.
            if not power.points and not fault(table, self.ship, role, part):
                table.update(part, Power, wanted=0)
        # Claimed as if used, so that it comes before other systems' overpower.
        table.update(self.system, Power, wanted=self.points, used=self.points)
        distribute(table, self.ship)
        table.update(self.system, Power, used=before.pop(self.system).used)
        for part, earlier in before.items():
            if (taken := earlier.points - table.get(part, Power).points) > 0:
                table.update(part, Power, wanted=earlier.wanted - taken)
        table.emit(PowerMoved(self.ship))


def _amounts(ship: Id, part: Id, limit: int) -> Iterator[Choice]:
    for points in range(limit + 1):
        yield Choice(SetPower(ship, part, points), f"{points} power", points)


def _offer_power(view: View, ship: Id) -> Iterator[Offer]:
    about = "One point runs a system; more overpowers it."
    for _, part, power in systems(view, ship):
        amounts = partial(_amounts, ship, part, power.limit)
        yield Offer(
            view, Group.POWER, view.name(part), "power", Pick.AMOUNT, amounts, about, subject=part
        )


POWER = Mechanic(
    orders=(SetPower,),
    offers={Group.POWER: _offer_power},
    hooks={
        Moment.FITTED: distribute,
        Moment.ACTIVATION_START: release,
        Moment.CONDITION_CHANGED: distribute,
    },
)


def claim_refusal(state: State, ship: Id, parts: Sequence[Id], points: int = 1) -> str | None:
    """Why the parts cannot each have this much power, borrowing as a long move does."""
    roles = {part: role for role, part in state.get(ship, Fittings).parts}
    if reason := next(filter(None, (fault(state, ship, roles[p], p) for p in parts)), None):
        return reason
    powers = [state.get(part, Power) for part in parts]
    short = sum(max(0, points - power.points) for power in powers)
    if short and (
        points > min(power.limit for power in powers)
        or switchboard_refusal(state, ship)
        or short > movable_power(state, ship, parts[0])
    ):
        return f"Needs {points} power"
    return None


def lenders(state: State, ship: Id, parts: Sequence[Id], points: int = 1) -> list[Id]:
    """The crew that a claim would keep at the engine."""
    short = any(state.get(part, Power).points < points for part in parts)
    return engine_operators(state, ship) if short else []


def claim(table: Table, ship: Id, part: Id, points: int = 1) -> None:
    power = table.get(part, Power)
    if points > power.points:
        take_the_switchboard(table, ship)
    spend(table, ship, part, max(points, power.used))
