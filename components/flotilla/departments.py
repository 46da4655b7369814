"""Crews that lend dice to their department's rolls."""

from dataclasses import dataclass

from components.labels import Labelled


class Department(Labelled):
    ENGINEERING = "engineering"
    SCIENCE = "science"
    SECURITY = "security"
    NAVIGATION = "navigation"


class Skill(Labelled):
    POWER = "power"
    REPAIRS = "repairs"
    TARGETING = "targeting"
    SENSORS = "sensors"
    MEDICAL = "medical"
    WEAPONS = "weapons"
    SHIELDS = "shields"
    BOARDING = "boarding"
    MINING = "mining"
    ENGINES = "engines"
    STEERING = "steering"
    COMMUNICATION = "communication"
    HULL_STRENGTH = "hull strength"
    TECHNOLOGY = "technology"
    CONSTRUCTION = "construction"
    KNOWLEDGE = "knowledge"
    RESEARCH = "research"
    CHARTING = "charting"

    @classmethod
    def _missing_(cls, value: object) -> "Skill | None":
        """Files fold the space in a name to a hyphen."""
        return cls.HULL_STRENGTH if value == "hull-strength" else None


BATTLE_SKILLS = {
    Department.ENGINEERING: (Skill.POWER, Skill.REPAIRS),
    Department.SCIENCE: (Skill.TARGETING, Skill.SENSORS, Skill.MEDICAL),
    Department.SECURITY: (Skill.WEAPONS, Skill.SHIELDS, Skill.BOARDING, Skill.MINING),
    Department.NAVIGATION: (Skill.ENGINES, Skill.STEERING, Skill.COMMUNICATION),
}
_AWAY_SKILLS = {
    Department.ENGINEERING: (Skill.HULL_STRENGTH, Skill.TECHNOLOGY, Skill.CONSTRUCTION),
    Department.SCIENCE: (Skill.KNOWLEDGE, Skill.RESEARCH),
    Department.NAVIGATION: (Skill.CHARTING,),
}
SKILLS = {it: (*BATTLE_SKILLS[it], *_AWAY_SKILLS.get(it, ())) for it in Department}
DEPARTMENT_OF = {skill: department for department, skills in SKILLS.items() for skill in skills}


@dataclass(frozen=True, slots=True)
class DepartmentMember:
    department: Department
    stressed: bool = False
    down: bool = False  # dead or disabled
    educated: bool = False
    speciality: Skill | None = None
    veteran: bool = False
    mission_specialist: bool = False
    cross_trained: Department | None = None
    killed: bool = False  # down, and past any med bay


@dataclass(frozen=True, slots=True)
class Departments:
    berths: int
    enhanced: tuple[Department, ...] = ()
    rolled: tuple[Department, ...] = ()  # in this activation
    transferred: bool = False  # in this activation
    in_action: bool = False  # it has finished an activation, so its downtime is over


@dataclass(frozen=True, slots=True)
class SupportBonuses:
    """What supporting rolls have won."""

    aim: int = 0  # dice for the next attack in this activation
    thrust: int = 0  # AU for this activation's move
    evasion: int = 0  # dice off attacks on the ship, until its next activation
    scanning: bool = False  # until its next activation
    advice: int = 0  # dice from allies, for its next roll


@dataclass(frozen=True, slots=True)
class StandingOrders:
    """The supporting rolls that the crew makes without being told."""

    skills: tuple[Skill, ...]
