"""Departments roll pools of d6, and wear their crew out doing it."""

from dataclasses import dataclass
from typing import NamedTuple

from components.crew import Crew
from components.departments import Department, Departments, Posting
from components.dice import Dice
from components.identity import Id
from components.numbers import PoolNumbers
from systems.core.chance import Chance, Tally
from systems.core.events import Event, Namer
from systems.core.odds import Spread
from systems.core.rulebook import Mechanic, Moment
from systems.core.state import State
from systems.core.table import Table


class Pool(NamedTuple):
    department: Department
    base: int
    bonuses: tuple[int, ...]  # of the unstressed crew, in the order that they will be stressed
    success_on: int

    def dice(self, modifier: int = 0, stressed: int = 0) -> Dice:
        return Dice(max(1, self.base + sum(self.bonuses[stressed:]) + modifier), 6)

    def roll(self, chance: Chance, modifier: int = 0, stressed: int = 0) -> Tally:
        return chance.pool(self.dice(modifier, stressed), self.success_on, self.department)

    def outlook(self) -> str:
        """The dice, with the chances of a success and of stress."""
        spread = Spread({Tally(0, 0): 1}).then(lambda _, chance: self.roll(chance))
        success = float(spread.chance(lambda tally: tally.successes > 0))
        stress = float(spread.chance(lambda tally: tally.ones > 0)) if self.bonuses else 0
        return f"{self.dice()} · {success:.0%} · stress {stress:.0%}"


@dataclass(frozen=True)
class Stressed(Event):
    member: Id

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)}: {name(self.member)} is stressed"


def members(state: State, ship: Id, department: Department) -> list[Id]:
    crew = state.get(ship, Crew).members
    return [member for member in crew if state.get(member, Posting).department is department]


def _fresh(state: State, ship: Id, department: Department) -> list[Id]:
    return [m for m in members(state, ship, department) if not state.get(m, Posting).stressed]


def pool_of(state: State, ship: Id, department: Department) -> Pool:
    numbers = state.one(PoolNumbers)
    bonuses = tuple(state.get(m, Posting).bonus for m in _fresh(state, ship, department))
    return Pool(department, numbers.base_dice, bonuses, numbers.success_on)


def rolls_left(state: State, ship: Id, department: Department) -> int:
    allowed = dict(state.one(PoolNumbers).rolls)[department]
    return allowed - state.get(ship, Departments).rolled.count(department)


def roll_refusal(state: State, ship: Id, department: Department) -> str | None:
    return None if rolls_left(state, ship, department) else f"No {department.title()} roll left"


def count_roll(table: Table, ship: Id, department: Department) -> None:
    table.put(ship, Departments((*table.get(ship, Departments).rolled, department)))


def stress(table: Table, ship: Id, department: Department, tally: Tally) -> None:
    """A roll with any 1 stresses one crew member of the department."""
    if tally.ones and (fresh := _fresh(table, ship, department)):
        table.update(fresh[0], Posting, stressed=True)
        table.emit(Stressed(ship, fresh[0]))


DEPARTMENTS = Mechanic(
    hooks={Moment.ACTIVATION_END: lambda table, ship: table.put(ship, Departments())}
)
