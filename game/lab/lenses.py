"""The overlays that the Lab and a battle offer."""

from collections.abc import Callable
from typing import NamedTuple

from game.lab.gun_surveys import (
    survey_arcs,
    survey_bands,
    survey_critical,
    survey_damage,
    survey_danger,
    survey_hit,
    survey_line_of_fire,
    survey_range,
)
from game.lab.overlays import Subject, Survey
from game.lab.space_surveys import survey_reach, survey_sensors, survey_torpedo, survey_wells


class Lens(NamedTuple):
    name: str
    icon: str
    about: str
    survey: Callable[[Subject], Survey]


HIT = Lens("Hit", "aim", "The weapon's chance to hit the target, were it in each hex.", survey_hit)
DAMAGE = Lens("Damage", "attack", "The damage to expect from one attack.", survey_damage)
DANGER = Lens("Danger", "threat", "The damage to expect from all enemies in sight.", survey_danger)
RANGE = Lens(
    "Range",
    "range",
    "The weapon's chance in each hex, or its damage if it always hits.",
    survey_range,
)
LENSES = (
    HIT,
    DAMAGE,
    Lens("Critical", "skull", "The chance of a critical from one attack.", survey_critical),
    DANGER,
    Lens(
        "Travel", "move", "Where the ship can move in 1 to 3 rounds, at each power.", survey_reach
    ),
    Lens("Bands", "range", "The range bands of the weapon.", survey_bands),
    Lens("Arcs", "shields", "The target's arcs, and where an attacker is astern.", survey_arcs),
    Lens(
        "Line",
        "laser",
        "The line of fire: where a planet blocks it, and cover.",
        survey_line_of_fire,
    ),
    Lens(
        "Sensors", "sensors", "Where a ship would be seen, and where it is hidden.", survey_sensors
    ),
    Lens("Wells", "gravity-well", "The gravity wells, from which no ship can jump.", survey_wells),
    Lens(
        "Torpedo", "torpedo", "Where a torpedo catches a ship that flees from it.", survey_torpedo
    ),
)
