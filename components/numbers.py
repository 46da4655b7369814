"""A rulebook's numbers. They are loaded from `data/` and saved with each battle."""

from dataclasses import dataclass

from components.departments import Department, Skill
from components.dice import Dice
from components.modules import Role


@dataclass(frozen=True, slots=True)
class TableNumbers:
    asteroid_cost: int
    cover_beyond: int
    nebula_sight: int
    astern_within: int
    break_percent: int
    beacon_reach: int
    beacon_goal: int
    beacon_percent: int


@dataclass(frozen=True, slots=True)
class Preset:
    """Gives 1 power to each role in `first`, fills those in `boost`, then powers the rest."""

    name: str
    about: str
    first: tuple[Role, ...]
    boost: tuple[Role, ...]


@dataclass(frozen=True, slots=True)
class PowerNumbers:
    priority: tuple[Role, ...]
    per_shield_point: int
    presets: tuple[Preset, ...]


@dataclass(frozen=True, slots=True)
class GunneryNumbers:
    cover: int
    aimed: int
    no_gravity: int
    craft_maneuver: int
    most_pilot_skill: int
    directed_shield_factor: int


@dataclass(frozen=True, slots=True)
class DamageNumbers:
    fire_from: int
    fire_damage: int
    beyond_repair: int
    engine_out: int
    ship_out: int
    morale_dice: Dice
    repair_priority: tuple[Role, ...]
    no_gravity_slowdown: int


@dataclass(frozen=True, slots=True)
class AirNumbers:
    skill_loss: int
    breach_jump: int
    breach_repairs: int
    stage_length: int
    first_health_cap: int
    health_cap_step: int


@dataclass(frozen=True, slots=True)
class PoolNumbers:
    success_on: int
    base_dice: int
    ones_to_break: int
    astern_dice: int
    cover_dice: int
    grid_dice: int
    repair_successes: int
    critical_successes: int
    rolls: tuple[tuple[Department, int], ...]  # allowed in an activation
    standing_orders: tuple[Skill, ...]


@dataclass(frozen=True, slots=True)
class RangeNumbers:
    short: int
    medium: int
    long: int
    alongside: int  # for boarding, crew transfer, mines and explosions


@dataclass(frozen=True, slots=True)
class EncounterNumbers:
    flights: int
    blast_on: int
    blast_damage: int
    exchanges: int
    helpers_a_die: int
    ore_points: int
