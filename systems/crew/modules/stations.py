"""Who works which station, and what their skill is worth there."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from components.boarding import Boarded
from components.crew import Duty, Skills
from components.identity import Id
from components.modules.gadgets import DoorsLocked, GravityPull, GravitySetting, Trimmed
from components.modules.hull import Maneuver
from components.modules.numbers import AirNumbers, GunneryNumbers
from components.modules.parts import Autopilot, Fittings, Reactor, Role
from components.power import Power
from components.weapons import Fired
from systems.core.fleets import held_by_boarders
from systems.core.state import State, derived
from systems.core.table import Table
from systems.crew.roster import standing
from systems.power.modules.supply import fault, is_damaged, power_in, spend


@derived
def _seating(state: State, ship: Id) -> Mapping[Id | None, tuple[tuple[Id, Duty], ...]]:
    seating: dict[Id | None, tuple[tuple[Id, Duty], ...]] = {}
    duties = state.columns[Duty]
    for one in standing(state, ship):
        station = duties[one].station
        seating[station] = *seating.get(station, ()), (one, duties[one])
    return MappingProxyType(seating)


def stationed(state: State, ship: Id, module: Id) -> list[Id]:
    """Standing crew whose station this is, even if they have stepped away from it."""
    return [one for one, _ in _seating(state, ship).get(module, ())]


def present(state: State, ship: Id, module: Id) -> list[Id]:
    return [one for one, duty in _seating(state, ship).get(module, ()) if not duty.away]


def at_post(state: State, ship: Id, module: Id) -> list[Id]:
    """Those who can work the module now."""
    seated = None if held_by_boarders(state, ship, module) else _seating(state, ship).get(module)
    return [one for one, duty in seated if not (duty.away or duty.winded)] if seated else []


def has_gravity(state: State, ship: Id) -> bool:
    return power_in(state, ship, Role.GRAVITY) > 0


def gravity_setting(state: State, ship: Id) -> GravityPull | None:
    setting = state.find(ship, GravitySetting)
    return setting.pull if setting and has_gravity(state, ship) else None


def door_control(state: State, ship: Id) -> Id | None:
    """It needs no power."""
    fitted = state.get(ship, Fittings).of(Role.DOORS)
    return next((it for it in fitted if not fault(state, ship, Role.DOORS, it)), None)


def doors_locked(state: State, ship: Id) -> bool:
    locked = state.has(ship, DoorsLocked) and state.has(ship, Boarded)
    return locked and door_control(state, ship) is not None


def has_atmosphere(state: State, ship: Id) -> bool:
    return power_in(state, ship, Role.ATMOSPHERE) > 0


@derived
def pilots(state: State, ship: Id) -> tuple[Id, ...]:
    for cockpit in state.get(ship, Fittings).of(Role.COCKPIT):
        if not is_damaged(state, cockpit) and (flying := at_post(state, ship, cockpit)):
            return tuple(flying)
    return ()


def working_autopilot(state: State, ship: Id) -> Id | None:
    fitted = state.get(ship, Fittings).of(Role.AUTOPILOT)
    return next((part for part in fitted if state.get(part, Power).points), None)


def engine_operators(state: State, ship: Id) -> list[Id]:
    return at_post(state, ship, state.get(ship, Reactor).engine)


def skill_of(state: State, ship: Id, skill: int) -> int:
    """What is left of a Pilot or a Tech skill in the ship's air."""
    return (
        skill if has_atmosphere(state, ship) else max(0, skill - state.one(AirNumbers).skill_loss)
    )


def piloting(state: State, ship: Id) -> int:
    """What the pilots, or the autopilot if it is better, add to Maneuver."""
    skill = sum(skill_of(state, ship, state.get(one, Skills).pilot) for one in pilots(state, ship))
    if autopilot := working_autopilot(state, ship):
        skill = max(skill, state.get(autopilot, Autopilot).skill)
    return min(skill, state.one(GunneryNumbers).most_pilot_skill)


@derived
def maneuver(state: State, ship: Id) -> int:
    trim = state.one(GunneryNumbers).trim * state.has(ship, Trimmed)
    return state.get(ship, Maneuver).rating + piloting(state, ship) + trim


@derived
def gunners(state: State, ship: Id) -> Mapping[Id, tuple[Id, int]]:
    """Each manned weapon's gunner, with that weapon's share of their attack modifier.

    Whoever is at weapons control works every weapon that has no gunner of its own.
    """
    fittings = state.get(ship, Fittings)
    manned: dict[Id, tuple[Id, int]] = {}
    others = []
    for weapon in fittings.of(Role.WEAPON):
        if crew := at_post(state, ship, weapon):
            manned[weapon] = crew[0], state.get(crew[0], Skills).attack
        elif not is_damaged(state, weapon):
            others.append(weapon)
    for control in fittings.of(Role.WEAPONS_CONTROL):
        if others and (crew := at_post(state, ship, control)):
            left = state.get(crew[0], Skills).attack - state.get(crew[0], Duty).shared
            unfired = [weapon for weapon in others if not state.has(weapon, Fired)]
            share, extra = divmod(left, max(1, len(unfired)))
            manned |= dict.fromkeys(others, (crew[0], 0))
            manned |= {weapon: (crew[0], share + (n < extra)) for n, weapon in enumerate(unfired)}
    return MappingProxyType(manned)


def _work(table: Table, ship: Id, crew: Sequence[Id]) -> None:
    for one in crew:
        table.update(one, Duty, worked=True)
    if not crew and (autopilot := working_autopilot(table, ship)):
        spend(table, ship, autopilot)


def take_the_helm(table: Table, ship: Id) -> None:
    _work(table, ship, pilots(table, ship))


def take_the_switchboard(table: Table, ship: Id) -> None:
    _work(table, ship, engine_operators(table, ship))
