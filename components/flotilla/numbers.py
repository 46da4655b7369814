"""The tables of `data/flotilla/rules.toml`."""

from dataclasses import dataclass

from components.flotilla.departments import Department, Skill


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
    extra_damage: int = 1
    targeting_rolls: bool = True
    power_rolls: bool = True
    steering_rolls: bool = True

    def damage(self, printed: int, successes: int) -> int:
        return printed + self.extra_damage * (successes - 1)

    def allows(self, skill: Skill) -> bool:
        return (
            (self.targeting_rolls or skill is not Skill.TARGETING)
            and (self.power_rolls or skill is not Skill.POWER)
            and (self.steering_rolls or skill is not Skill.STEERING)
        )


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
    crew_for_gear: int = 3
    shuttle_fuel: int = 10
