"""A rulebook's numbers. They are loaded from `data/` and saved with each battle."""

from dataclasses import dataclass

from components.departments import Department, Skill
from components.dice import Dice
from components.jumps import Plot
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
    # Battles of format 1 may have been saved without these.
    gravity_well: int = 2
    saved_crew_percent: int = 25
    crate_points: int = 2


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


@dataclass(frozen=True, slots=True)
class GadgetNumbers:
    plots: tuple[Plot, ...]
    hazard_damage: int
    failure_damage: int
    well_reach: int
    boarding_need: int
    boarding_damage: Dice
    door_penalty: int
    pod_places: int
    cable: int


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
