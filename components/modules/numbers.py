"""The tables of `data/modules/rules.toml`."""

from dataclasses import dataclass

from components.dice import Dice
from components.jumps import JumpPlot
from components.modules.parts import Role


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
    trim: int = 2
    trim_power: int = 2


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
    storm_overload: Dice = Dice(1, 2)  # noqa: RUF009
    sideways_repairs: int = 2


@dataclass(frozen=True, slots=True)
class AirNumbers:
    skill_loss: int
    breach_jump: int
    breach_repairs: int
    stage_length: int
    first_health_cap: int
    health_cap_step: int
    unchecked_leak: int = 1


@dataclass(frozen=True, slots=True)
class GadgetNumbers:
    plots: tuple[JumpPlot, ...]
    hazard_damage: int
    failure_damage: int
    well_reach: int
    boarding_need: int
    boarding_damage: Dice
    door_penalty: int
    pod_places: int
    cable: int
    heavy_gravity: int = -4
    hack_drain: int = 4
