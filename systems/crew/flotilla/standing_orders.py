"""Supporting rolls that the crew makes without being told."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.flotilla.departments import Skill, StandingOrders
from components.flotilla.numbers import PoolNumbers, RangeNumbers
from components.identity import Id
from systems.core.fleets import distance, enemy_ships, on_map, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import DepartmentRoll
from systems.crew.flotilla.support_rolls import (
    Evade,
    Overcharge,
    Preparation,
    Refill,
    TakeAim,
    Treat,
    empty_lasers,
    patients,
)
from systems.sensors.sight import in_sight
from systems.shields.flotilla import Brace

_ABOUT = {
    Skill.TARGETING: ("aim", "Roll Targeting before the first attack of each activation."),
    Skill.POWER: (
        "power",
        "Overcharge the first attack, or refill an empty laser as the activation ends.",
    ),
    Skill.STEERING: (
        "turn",
        "Roll Steering as the activation ends, if an enemy is within medium range.",
    ),
    Skill.SHIELDS: (
        "shields",
        "Spend unused Security rolls on the shields, if an enemy is within medium range.",
    ),
    Skill.MEDICAL: ("crew", "Spend an unused Science roll in the med bay, if there is one."),
}
_LABELS = {Skill.TARGETING: "Aim", Skill.STEERING: "Steer"}


def in_force(state: State, ship: Id) -> tuple[Skill, ...]:
    orders = state.find(ship, StandingOrders)
    return orders.skills if orders else ()


def preparations(state: State, ship: Id) -> list[Preparation]:
    """The rolls that the crew would make before an attack now. An empty laser comes first."""
    wanted: list[Preparation] = [TakeAim(ship)]
    if not empty_lasers(state, ship):
        wanted.append(Overcharge(ship))
    return [
        roll for roll in wanted if roll.skill in in_force(state, ship) and not roll.refusal(state)
    ]


def _threatened(state: State, ship: Id) -> bool:
    team, reach = team_of(state, ship), state.one(RangeNumbers).medium
    near = (enemy for enemy in enemy_ships(state, ship) if distance(state, ship, enemy) <= reach)
    return any(in_sight(state, team, enemy) for enemy in near)


def _wind_down(table: Table, ship: Id) -> None:
    if not on_map(table, ship):
        return
    rolls: list[DepartmentRoll] = [Refill(ship, laser) for laser in empty_lasers(table, ship)]
    rolls += [Treat(ship, patient) for patient in patients(table, ship)]
    if _threatened(table, ship):
        rolls += [Evade(ship), Brace(ship), Brace(ship)]
    for roll in rolls:
        if roll.skill in in_force(table, ship) and not roll.refusal(table):
            roll.resolve(table)


@dataclass(frozen=True)
class ToggleStandingOrder(Order):
    skill: Skill

    counts_as_first = False

    def refusal(self, view: View) -> str | None:
        return None if self.skill in _ABOUT else "There is no such standing order"

    def resolve(self, table: Table) -> None:
        skills = {*in_force(table, self.ship)} ^ {self.skill}
        table.put(self.ship, StandingOrders(tuple(sorted(skills))))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    for skill, (icon, about) in _ABOUT.items():
        toggle, state = (
            only(ToggleStandingOrder(ship, skill)),
            "on" if skill in in_force(view, ship) else "off",
        )
        yield Offer(
            view,
            Group.STANDING,
            _LABELS.get(skill, skill.label.title()),
            icon,
            Pick.NOTHING,
            toggle,
            about,
            state,
            skill,
        )


def _issue(table: Table, ship: Id) -> None:
    table.put(ship, StandingOrders(tuple(sorted(table.one(PoolNumbers).standing_orders))))


STANDING_ORDERS = Mechanic(
    orders=(ToggleStandingOrder,),
    offers={Group.STANDING: _offer},
    hooks={Moment.BATTLE_START: _issue, Moment.ACTIVATION_END: _wind_down},
)
