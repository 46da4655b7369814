"""A Modules crew's tests and advances."""

from fractions import Fraction
from functools import partial

from components.crew import Duty, Skills
from components.dice import D6
from components.identity import Id
from components.modules.parts import Fittings, Role
from components.voyage_history import Talent
from systems.core.chance import Trial
from systems.core.common_events import ShipActed
from systems.core.events import Event
from systems.core.state import State
from systems.crew.modules.repairs import Repaired
from systems.voyage.modules.table import ModulesVoyage
from systems.voyage.refits import set_figures
from systems.voyage.table import CrewRules, CrewTest

_SKILLS = {Talent.PILOT: "pilot", Talent.GUNNER: "attack", Talent.TECH: "tech"}
_TALENTS = {
    Role.COCKPIT: Talent.PILOT,
    Role.WEAPON: Talent.GUNNER,
    Role.WEAPONS_CONTROL: Talent.GUNNER,
}


def _talent_of(state: State, ship: Id, one: Id) -> Talent:
    station = state.get(one, Duty).station
    roles = (role for role, part in state.get(ship, Fittings).parts if part == station)
    return _TALENTS.get(next(roles, Role.ENGINE), Talent.TECH)


def _deed_of(event: Event) -> Talent | None:
    hacked = isinstance(event, ShipActed) and event.icon == "hack" and event.passed
    return Talent.TECH if hacked or isinstance(event, Repaired) else None


def _advance(voyage: ModulesVoyage, ship: Id, one: Id, talent: Talent) -> str:
    level = getattr(voyage.get(one, Skills), skill := _SKILLS[talent])
    level += level < voyage.data.limits.skill
    set_figures(voyage, ship, one, **{skill: level})
    return f"{skill.capitalize()} {level}"


def _test(voyage: ModulesVoyage, talent: Talent) -> CrewTest:
    """A d6 against the skill and 1, on which a 6 always fails. Talk is left to an even chance."""
    skill = _SKILLS.get(talent)

    def limit(one: Id) -> int:
        return (
            min(D6.sides - 1, 1 + getattr(voyage.get(one, Skills), skill))
            if skill
            else D6.sides // 2
        )

    who, name = (
        max((one for _, one in voyage.everyone()), key=limit),
        f"{(skill or 'talk').capitalize()} check",
    )
    roll = partial(voyage.chance.at_most, D6, limit(who), Trial(name, "passes", "fails"))
    return CrewTest(who, name, Fraction(limit(who), D6.sides), roll)


CREW = CrewRules(_talent_of, _deed_of, _advance, _test)
