"""The weights behind a bot's judgement."""

from dataclasses import dataclass
from functools import cache

from components.departments import Department
from components.frames import Harm
from components.starships import System
from game.catalog.files import DATA, read_toml, validate


@dataclass(frozen=True, slots=True)
class Temperament:
    """All in points of expected damage. `data/bots.toml` explains each."""

    caution: float
    foresight: float
    pressing: float
    focus: float
    beacon: float
    beacon_pull: float
    closing: float
    boost_cost: float
    torpedo: float
    drone: float
    module_damage: float
    fire: float
    breach: float
    life_support: float
    crew_dice: tuple[tuple[Department, float], ...]
    fault: float
    ammunition: float
    haste: float
    advice: float
    scan: float
    mine: float
    craft: float
    prize: float
    hiding: float
    objective_point: float
    life: float
    escape: float
    access: float
    durability: float
    outages: tuple[tuple[System, float], ...]
    harms: tuple[tuple[Harm, float], ...]
    commitment: float
    least_gain: float
    least_chance: float


def priority(weights: Temperament, stamina: int) -> float:
    """Damage counts for more on a ship that is nearly out. This is what concentrates fire."""
    return 1 + weights.focus / max(stamina, weights.focus / 3)


@cache
def temperament(name: str) -> Temperament:
    file = DATA / "bots.toml"
    return validate(Temperament, read_toml(file)[name], file)
