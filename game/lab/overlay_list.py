"""The overlays that the Lab and a battle offer."""

from collections.abc import Callable
from typing import NamedTuple

from game.lab.attack_overlays import (
    survey_arcs,
    survey_bands,
    survey_critical,
    survey_damage,
    survey_danger,
    survey_hit,
    survey_line_of_fire,
    survey_range,
)
from game.lab.movement_overlays import survey_reach, survey_sensors, survey_torpedo, survey_wells
from game.lab.overlays import Subject, Survey


class OverlayKind(NamedTuple):
    name: str
    icon: str
    about: str
    survey: Callable[[Subject], Survey]


HIT = OverlayKind(
    "Hit", "aim", "The weapon's chance to hit the target, were it in each hex.", survey_hit
)
DAMAGE = OverlayKind("Damage", "attack", "The damage to expect from one attack.", survey_damage)
DANGER = OverlayKind(
    "Danger",
    "threat",
    "The damage to expect from hazards and from all enemies in sight.",
    survey_danger,
)
RANGE = OverlayKind(
    "Range",
    "range",
    "The weapon's chance in each hex, or its damage if it always hits.",
    survey_range,
)
OVERLAYS = (
    HIT,
    DAMAGE,
    OverlayKind("Critical", "skull", "The chance of a critical from one attack.", survey_critical),
    DANGER,
    OverlayKind(
        "Travel", "move", "Where the ship can move in 1 to 3 rounds, at each power.", survey_reach
    ),
    OverlayKind("Bands", "range", "The range bands of the weapon.", survey_bands),
    OverlayKind(
        "Arcs", "shields", "The target's arcs, and where an attacker is astern.", survey_arcs
    ),
    OverlayKind(
        "Line",
        "laser",
        "The line of fire: where a planet blocks it, and cover.",
        survey_line_of_fire,
    ),
    OverlayKind(
        "Sensors", "sensors", "Where a ship would be seen, and where it is hidden.", survey_sensors
    ),
    OverlayKind(
        "Wells", "gravity-well", "The gravity wells, from which no ship can jump.", survey_wells
    ),
    OverlayKind(
        "Torpedo", "torpedo", "Where a torpedo catches a ship that flees from it.", survey_torpedo
    ),
)
