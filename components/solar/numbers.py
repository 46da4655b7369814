"""The tables of `data/solar/rules.toml`."""

from dataclasses import dataclass

from components.dice import D6, Dice


@dataclass(frozen=True, slots=True)
class DifficultyNumbers:
    easy_maneuverability: int
    maneuverability_a_point: int
    bands: tuple[tuple[int, int], ...]  # up to so many AU, and the Difficulty that this adds
    cover: int
    evaded: int
    evading: int
    steady: int
    jammed: int
    steady_width: int
    astern_width: int
    sitting: int
    scale_factor: int
    crossfire_damage: Dice = D6


@dataclass(frozen=True, slots=True)
class StuntNumbers:
    maneuverability_an_au: int
    dash_factor: int
    boost_damage: Dice
    boost_thrust: int
    jam_reach: int
    sight: int


@dataclass(frozen=True, slots=True)
class HarmNumbers:
    radiation: tuple[tuple[str, Dice | int], ...]
    air: Dice
    hazard_score: int = 16
    hazard_width: int = 2
    weapon_durability: int = 3
