"""Departments roll pools of d6, and wear their crew out doing it."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from components.crew import Crew
from components.dice import Dice
from components.flotilla.departments import (
    DEPARTMENT_OF,
    Department,
    DepartmentMember,
    Departments,
    Skill,
    SupportBonuses,
)
from components.flotilla.numbers import PoolNumbers
from components.flotilla.ship import Fault, Faults
from components.identity import Id
from systems.core.chance import Chance, Tally
from systems.core.events import Event, Namer
from systems.core.fleets import held_by_boarders
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.odds import Spread
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View


class Pool(NamedTuple):
    skill: Skill
    size: int
    losses: tuple[int, ...]  # the dice that each next stress would take away
    success_on: int

    def dice(self, modifier: int = 0, stressed: int = 0) -> Dice:
        return Dice(max(1, self.size - sum(self.losses[:stressed]) + modifier), 6)

    def roll(self, chance: Chance, modifier: int = 0, stressed: int = 0, ones: int = 1) -> Tally:
        """Counts 1s only as far as `ones`."""
        dice = self.dice(modifier, stressed)
        return chance.pool(dice, self.success_on, self.skill.label, enough=Tally(dice.number, ones))

    def stresses(self, tally: Tally, stressed: int = 0) -> bool:
        """A roll with any 1 stresses one crew member, if one is unstressed."""
        return tally.ones > 0 and stressed < len(self.losses)


def _tallies(pool: Pool, modifier: int) -> Spread[Tally]:
    return Spread({Tally(0, 0): 1}).then(lambda _, chance: pool.roll(chance, modifier))


@lru_cache(maxsize=512)
def chance_of_success(pool: Pool, modifier: int = 0, needed: int = 1) -> float:
    return float(_tallies(pool, modifier).chance(lambda tally: tally.successes >= needed))


@lru_cache(maxsize=512)
def outlook(pool: Pool, modifier: int = 0, needed: int = 1) -> str:
    """The dice, with the chances of success and of stress."""
    success = chance_of_success(pool, modifier, needed)
    stress = float(_tallies(pool, modifier).chance(pool.stresses))
    return f"{pool.dice(modifier)} · {success:.0%} · stress {stress:.0%}"


def bonus(posting: DepartmentMember, skill: Skill | None) -> int:
    """The dice that an unstressed crew member adds."""
    return 1 + posting.educated + (skill is not None and posting.speciality is skill)


def contribution(posting: DepartmentMember, skill: Skill | None) -> int:
    return 0 if posting.stressed and not posting.veteran else bonus(posting, skill)


def stress_rank(posting: DepartmentMember) -> tuple[bool, bool, bool]:
    """Stress falls where it costs least: on a veteran, and then on the least trained."""
    return not posting.veteran, posting.educated, posting.speciality is not None


@derived
def hands(state: State, ship: Id) -> tuple[Id, ...]:
    """The crew who are aboard and on their feet."""
    return tuple(
        one for one in state.get(ship, Crew).members if not state.get(one, DepartmentMember).down
    )


@derived
def members(state: State, ship: Id, department: Department) -> tuple[Id, ...]:
    return tuple(
        one
        for one in hands(state, ship)
        if state.get(one, DepartmentMember).department is department
    )


def has_fault(state: State, ship: Id, fault: Fault) -> bool:
    return fault in state.get(ship, Faults).present or held_by_boarders(state, ship, fault)


def department_dice(
    state: State, ship: Id, department: Department, skill: Skill | None = None
) -> int:
    numbers, postings = state.one(PoolNumbers), state.columns[DepartmentMember]
    return (
        numbers.base_dice
        + state.get(ship, Departments).enhanced.count(department)
        + sum([contribution(postings[one], skill) for one in members(state, ship, department)])
        + numbers.grid_dice * has_fault(state, ship, Fault.GRID)
    )


@derived
def _next_to_stress(state: State, ship: Id, department: Department) -> tuple[Id, ...]:
    postings = state.columns[DepartmentMember]
    fresh = [one for one in members(state, ship, department) if not postings[one].stressed]
    return tuple(sorted(fresh, key=lambda one: stress_rank(postings[one])) if fresh[1:] else fresh)


@derived
def pool_of(state: State, ship: Id, skill: Skill) -> Pool:
    department, postings = DEPARTMENT_OF[skill], state.columns[DepartmentMember]
    fresh = [postings[one] for one in _next_to_stress(state, ship, department)]
    losses = tuple([0 if posting.veteran else bonus(posting, skill) for posting in fresh])
    size = department_dice(state, ship, department, skill)
    return Pool(skill, size, losses, state.one(PoolNumbers).success_on)


def rolls_left(state: State, ship: Id, department: Department) -> int:
    allowed = dict(state.one(PoolNumbers).rolls)[department]
    return allowed - state.get(ship, Departments).rolled.count(department)


def roll_refusal(state: State, ship: Id, skill: Skill) -> str | None:
    if not state.one(PoolNumbers).allows(skill):
        return "The house rules leave this roll out"
    department = DEPARTMENT_OF[skill]
    return (
        None if rolls_left(state, ship, department) else f"No {department.label.title()} roll left"
    )


def count_roll(table: Table, ship: Id, skill: Skill) -> None:
    rolled = (*table.get(ship, Departments).rolled, DEPARTMENT_OF[skill])
    table.update(ship, Departments, rolled=rolled)


@dataclass(frozen=True)
class DepartmentRolled(Event):
    skill: Skill
    result: str

    def gist(self, name: Namer) -> str:
        return f"{self.tell(name)}: {self.result}" * (self.skill is Skill.BOARDING)

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} {self.skill.label}"


@dataclass(frozen=True)
class Stressed(Event):
    member: Id

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: {name(self.member)} is stressed"


def who_is_stressed(state: State, ship: Id, skill: Skill, tally: Tally) -> Id | None:
    fresh = _next_to_stress(state, ship, DEPARTMENT_OF[skill])
    return fresh[0] if pool_of(state, ship, skill).stresses(tally) else None


def stress(table: Table, ship: Id, member: Id | None) -> None:
    if member:
        table.update(member, DepartmentMember, stressed=True)
        table.emit(Stressed(ship, member))


@dataclass(frozen=True)
class DepartmentRoll(Order):
    """An order that is one roll of one department."""

    skill: ClassVar[Skill]

    def obstacle(self, state: State) -> str | None:
        return None

    @classmethod
    def needed(cls, state: State) -> int:
        return 1

    @abstractmethod
    def succeed(self, table: Table, successes: int) -> str:
        """Returns a word or two for the log."""

    def refusal(self, view: State) -> str | None:
        return self.obstacle(view) or roll_refusal(view, self.ship, self.skill)

    def resolve(self, table: Table) -> None:
        advice = table.get(self.ship, SupportBonuses).advice
        tally = pool_of(table, self.ship, self.skill).roll(table.chance, advice)
        strained = who_is_stressed(table, self.ship, self.skill, tally)
        table.update(self.ship, SupportBonuses, advice=0)
        count_roll(table, self.ship, self.skill)
        result = (
            self.succeed(table, tally.successes)
            if tally.successes >= self.needed(table)
            else "fails"
        )
        table.chance.explain("", result)
        table.emit(DepartmentRolled(self.ship, self.skill, result))
        stress(table, self.ship, strained)


@dataclass(frozen=True)
class RollOffer:
    """How a kind of department roll is offered."""

    order: type[DepartmentRoll]
    group: Group
    label: str
    icon: str
    about: str
    choices: Callable[[View, Id], Iterable[Choice]] | None = None  # None if there is no pick
    blocked: str | None = None

    def __call__(self, view: View, ship: Id) -> Iterator[Offer]:
        skill = self.order.skill

        def odds() -> str:
            advice = view.get(ship, SupportBonuses).advice
            return outlook(pool_of(view, ship, skill), advice, self.order.needed(view))

        def candidates() -> Iterable[Choice]:
            return self.choices(view, ship) if self.choices else [Choice(self.order(ship))]

        yield Offer(
            view,
            self.group,
            self.label,
            self.icon,
            Pick.ENTITY if self.choices else Pick.NOTHING,
            candidates,
            f"{DEPARTMENT_OF[skill].label.title()} roll. {self.about}",
            detail=odds,
            subject=DEPARTMENT_OF[skill],
            blocked=self.blocked,
            spent=not rolls_left(view, ship, DEPARTMENT_OF[skill]),
        )


def _begin_activation(table: Table, ship: Id) -> None:
    table.update(ship, SupportBonuses, evasion=0, scanning=False)


def _end_activation(table: Table, ship: Id) -> None:
    table.update(ship, SupportBonuses, aim=0, thrust=0)
    table.update(ship, Departments, rolled=(), transferred=False, in_action=True)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    edge = state.get(ship, SupportBonuses)
    if edge.aim:
        yield Notice(
            "aim", f"Aim +{edge.aim}", "Extra dice for its next attack in this activation."
        )
    if edge.evasion:
        about = "Attacks on it lose this many dice until its next activation."
        yield Notice("turn", f"Evading −{edge.evasion}", about)
    if edge.scanning:
        yield Notice(
            "sensors", "Scanning", "It sees mines and into nebulae until its next activation."
        )
    if edge.advice:
        yield Notice("drone-control", f"Advised +{edge.advice}", "Extra dice for its next roll.")


DEPARTMENTS = Mechanic(
    hooks={Moment.ACTIVATION_START: _begin_activation, Moment.ACTIVATION_END: _end_activation},
    readout=_readout,
)
