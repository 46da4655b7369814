"""The weights behind a bot's judgement."""

from dataclasses import dataclass
from functools import cache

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
    least_gain: float
    least_chance: float


@cache
def temperament(name: str) -> Temperament:
    file = DATA / "bots.toml"
    return validate(Temperament, read_toml(file)[name], file)
