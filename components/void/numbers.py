"""The tables of `data/void/rules.toml`."""

from dataclasses import dataclass

from components.dice import Dice


@dataclass(frozen=True, slots=True)
class AttritionNumbers:
    full_range: int
    longest_range: int
    blind_range: int
    impaired: Dice
    enhanced: Dice
    ram: Dice
    asteroids: Dice
    boarding: Dice
    countdown: Dice
    nova: Dice
    nova_reach: int


@dataclass(frozen=True, slots=True)
class TaskNumbers:
    engines_an_au: int
    burn: int
    jump_fuel: int
    scan: int
    suite_scan: int
    suite_pierce: int
    hack_reach: int
    tractor_reach: int
    craft_speed: int
    probe_hull: int
    probe_sight: int
    shuttle_hull: int
    shuttle_places: int
    least_speed: int = 1
    solution_reach: int = 1
