"""The supporting rolls of Science, Engineering and Navigation."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.flotilla.departments import DepartmentMember, Skill, SupportBonuses
from components.flotilla.numbers import PoolNumbers, RangeNumbers
from components.flotilla.ship import CargoHold, Fault, Faults, Load, Upgrades
from components.flotilla.weapons import Armament, PoolWeapon
from components.identity import Id
from components.map import Moved
from systems.core.fleets import allies_within
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import (
    DepartmentRoll,
    RollOffer,
    hands,
    has_fault,
    pool_of,
    roll_refusal,
)
from systems.movement.helm import helm_of


@dataclass(frozen=True)
class Preparation(DepartmentRoll):
    """A roll that adds dice to the next attack in this activation."""

    @staticmethod
    def dice_for(successes: int) -> int:
        return successes

    def obstacle(self, state: State) -> str | None:
        return roll_refusal(state, self.ship, Skill.WEAPONS)

    def succeed(self, table: Table, successes: int) -> str:
        dice = self.dice_for(successes)
        table.update(self.ship, SupportBonuses, aim=table.get(self.ship, SupportBonuses).aim + dice)
        return f"aim +{dice}"


@dataclass(frozen=True)
class TakeAim(Preparation):
    skill = Skill.TARGETING


@dataclass(frozen=True)
class Overcharge(Preparation):
    skill = Skill.POWER

    @staticmethod
    def dice_for(successes: int) -> int:
        return min(1, successes)


def empty_lasers(state: State, ship: Id) -> list[Id]:
    batteries = {w: state.get(w, PoolWeapon) for w in state.get(ship, Armament).weapons}
    empty = [w for w, it in batteries.items() if it.laser and not it.ammo and not it.damaged]
    return sorted(empty, key=lambda weapon: -batteries[weapon].damage)


@dataclass(frozen=True)
class Refill(DepartmentRoll):
    laser: Id

    skill = Skill.POWER

    def obstacle(self, state: State) -> str | None:
        return None if self.laser in empty_lasers(state, self.ship) else "That is no empty laser"

    def succeed(self, table: Table, successes: int) -> str:
        table.update(self.laser, PoolWeapon, ammo=table.get(self.laser, PoolWeapon).capacity)
        return "refilled"


def damaged(state: State, ship: Id) -> dict[str, str]:
    """The names of the ship's faults and damaged weapons, by fault or id."""
    weapons = [w for w in state.get(ship, Armament).weapons if state.get(w, PoolWeapon).damaged]
    faults = {fault.value: fault.label.capitalize() for fault in state.get(ship, Faults).present}
    return faults | {weapon: state.name(weapon) for weapon in weapons}


@dataclass(frozen=True)
class Patch(DepartmentRoll):
    system: str  # a fault, or a weapon's id

    skill = Skill.REPAIRS

    @classmethod
    def needed(cls, state: State) -> int:
        return state.one(PoolNumbers).repair_successes

    def obstacle(self, state: State) -> str | None:
        if self.system not in damaged(state, self.ship):
            return "That is not damaged"
        dice = pool_of(state, self.ship, self.skill).dice(
            state.get(self.ship, SupportBonuses).advice
        )
        return "Too few dice to succeed" if dice.number < self.needed(state) else None

    def succeed(self, table: Table, successes: int) -> str:
        if table.has(self.system, PoolWeapon):
            table.update(self.system, PoolWeapon, damaged=False, patched=True)
        else:
            faults = table.get(self.ship, Faults)
            left = tuple(it for it in faults.present if it != self.system)
            table.put(self.ship, Faults(left, (*faults.patched, Fault(self.system))))
            table.announce(Moment.CONDITION_CHANGED, self.ship)
        return "patched"


def has_med_bay(state: State, ship: Id) -> bool:
    stowed = any(each.load is Load.MED_BAY for each in state.get(ship, CargoHold).contents)
    return stowed or state.get(ship, Upgrades).med_bay


def patients(state: State, ship: Id) -> list[Id]:
    """The stressed crew, those who are missed most first."""
    stressed = {
        one: it for one in hands(state, ship) if (it := state.get(one, DepartmentMember)).stressed
    }
    rolls = dict(state.one(PoolNumbers).rolls)
    return sorted(
        stressed, key=lambda one: (stressed[one].veteran, -rolls[stressed[one].department])
    )


@dataclass(frozen=True)
class Treat(DepartmentRoll):
    patient: Id

    skill = Skill.MEDICAL

    def obstacle(self, state: State) -> str | None:
        if not has_med_bay(state, self.ship):
            return "No med bay"
        return None if self.patient in patients(state, self.ship) else "They are not stressed"

    def succeed(self, table: Table, successes: int) -> str:
        table.update(self.patient, DepartmentMember, stressed=False)
        return "relieved"


def _engine_obstacle(state: State, ship: Id) -> str | None:
    return helm_of(state).thrust(state, ship).refusal


@dataclass(frozen=True)
class Burn(DepartmentRoll):
    skill = Skill.ENGINES

    def obstacle(self, state: State) -> str | None:
        return (
            "Already moved" if state.has(self.ship, Moved) else _engine_obstacle(state, self.ship)
        )

    def succeed(self, table: Table, successes: int) -> str:
        table.update(self.ship, SupportBonuses, thrust=successes)
        return f"+{successes} AU"


@dataclass(frozen=True)
class Evade(DepartmentRoll):
    skill = Skill.STEERING

    def obstacle(self, state: State) -> str | None:
        return _engine_obstacle(state, self.ship)

    def succeed(self, table: Table, successes: int) -> str:
        table.update(self.ship, SupportBonuses, evasion=successes)
        return f"evades {successes}"


def _in_earshot(state: State, ship: Id) -> list[Id]:
    return allies_within(state, ship, state.one(RangeNumbers).long)


@dataclass(frozen=True)
class Advise(DepartmentRoll):
    ally: Id

    skill = Skill.COMMUNICATION

    def obstacle(self, state: State) -> str | None:
        if self.ally not in _in_earshot(state, self.ship):
            return "No such ally within long range"
        blacked_out = any(has_fault(state, s, Fault.COMMUNICATIONS) for s in (self.ship, self.ally))
        return "Communications blackout" if blacked_out else None

    def succeed(self, table: Table, successes: int) -> str:
        table.update(
            self.ally, SupportBonuses, advice=table.get(self.ally, SupportBonuses).advice + 1
        )
        return "advises"


def _refills(view: View, ship: Id) -> list[Choice]:
    return [
        Choice(Refill(ship, laser), view.name(laser), laser) for laser in empty_lasers(view, ship)
    ]


def _patches(view: View, ship: Id) -> list[Choice]:
    return [Choice(Patch(ship, key), name, key) for key, name in damaged(view, ship).items()]


def _treatments(view: View, ship: Id) -> list[Choice]:
    return [
        Choice(
            Treat(ship, one),
            view.name(one),
            one,
            view.get(one, DepartmentMember).department.label.title(),
        )
        for one in patients(view, ship)
    ]


def _advice(view: View, ship: Id) -> list[Choice]:
    return [Choice(Advise(ship, ally), view.name(ally), ally) for ally in _in_earshot(view, ship)]


_SUPPORT = (
    RollOffer(
        TakeAim,
        Group.SUPPORT,
        "Targeting",
        "aim",
        "+1 die a success on the next attack in this activation.",
    ),
    RollOffer(
        Treat,
        Group.SUPPORT,
        "Medical",
        "crew",
        "With a med bay, relieves one crew member's stress.",
        _treatments,
        "Nobody is stressed",
    ),
    RollOffer(
        Overcharge,
        Group.SUPPORT,
        "Overcharge",
        "power",
        "+1 die on the next attack in this activation.",
    ),
    RollOffer(
        Refill,
        Group.SUPPORT,
        "Refill a laser",
        "laser",
        "Refills one empty laser.",
        _refills,
        "No laser is empty",
    ),
    RollOffer(
        Advise,
        Group.SUPPORT,
        "Communication",
        "drone-control",
        "An ally gets +1 die on its next roll.",
        _advice,
        "No ally within long range",
    ),
)
_REPAIR = RollOffer(
    Patch,
    Group.REPAIR,
    "Repair",
    "repair",
    "Two successes patch one damaged system or weapon, until the battle ends.",
    _patches,
    "Nothing to repair",
)
_THRUST = RollOffer(Burn, Group.THRUST, "Engines", "engine", "+1 AU a success on this move.")
_EVADE = RollOffer(
    Evade,
    Group.EVADE,
    "Steering",
    "turn",
    "Attacks on the ship lose 1 die a success until its next activation.",
)


def _offer_support(view: View, ship: Id) -> Iterator[Offer]:
    for source in _SUPPORT:
        yield from source(view, ship)


SUPPORT_ROLLS = Mechanic(
    orders=(TakeAim, Overcharge, Refill, Patch, Treat, Burn, Evade, Advise),
    offers={
        Group.SUPPORT: _offer_support,
        Group.REPAIR: _REPAIR,
        Group.THRUST: _THRUST,
        Group.EVADE: _EVADE,
    },
)
