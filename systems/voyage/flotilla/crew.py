"""A Flotilla crew's tests and advances."""

from components.flotilla.departments import DEPARTMENT_OF, Department, DepartmentMember, Skill
from components.identity import Id
from components.voyage_history import Talent
from systems.core.events import Event
from systems.core.odds import chance_that
from systems.core.state import State
from systems.crew.flotilla.dice_pools_and_stress import DepartmentRolled, pool_of
from systems.voyage.flotilla.repairs_and_rest import roll_pool
from systems.voyage.flotilla.table import FlotillaVoyage
from systems.voyage.flotilla.upgrades import trainings
from systems.voyage.refits import set_figures
from systems.voyage.table import CrewRules, CrewTest

_TALENTS = {Department.NAVIGATION: Talent.PILOT, Department.SECURITY: Talent.GUNNER}
_TESTS = {
    Talent.PILOT: Skill.STEERING,
    Talent.GUNNER: Skill.WEAPONS,
    Talent.TECH: Skill.TECHNOLOGY,
    Talent.TALK: Skill.COMMUNICATION,
}
_DAILY_WORK = (
    Skill.STEERING,
    Skill.WEAPONS,
    Skill.TARGETING,
    Skill.POWER,
)  # one for each department


def _talent_of(state: State, ship: Id, one: Id) -> Talent:
    return _TALENTS.get(state.get(one, DepartmentMember).department, Talent.TECH)


def _deed_of(event: Event) -> Talent | None:
    """Security's work is counted by its hits."""
    if not isinstance(event, DepartmentRolled) or DEPARTMENT_OF[event.skill] is Department.SECURITY:
        return None
    return _TALENTS.get(DEPARTMENT_OF[event.skill], Talent.TECH)


def _advance(voyage: FlotillaVoyage, ship: Id, one: Id, talent: Talent) -> str:
    """A specialist in their daily work first, and then whatever else they lack."""
    lacking = list(trainings(voyage.get(one, DepartmentMember)))
    special = [it for it in lacking if it[2].get("speciality") in _DAILY_WORK]
    for _, name, training in (special or lacking)[:1]:
        set_figures(voyage, ship, one, **training)
        return name
    return "there is no more to learn"


def _test(voyage: FlotillaVoyage, talent: Talent) -> CrewTest:
    """The ship with most dice rolls, and needs one success."""
    skill = _TESTS[talent]
    ship = max(voyage.ships, key=lambda it: pool_of(voyage, it, skill).size)
    pool, people = pool_of(voyage, ship, skill), voyage.people(ship)
    own = (
        it for it in people if voyage.get(it, DepartmentMember).department is DEPARTMENT_OF[skill]
    )
    chance = chance_that(lambda dice: pool.roll(dice).successes > 0)
    name = f"{skill.label.capitalize()} {pool.dice()}"
    return CrewTest(next(own, people[0]), name, chance, lambda: roll_pool(voyage, ship, skill) > 0)


CREW = CrewRules(_talent_of, _deed_of, _advance, _test)
