"""One attack with the Security pool, step by step, with the rolls that prepare it."""

from collections.abc import Sequence
from typing import NamedTuple

from components.flotilla.numbers import PoolNumbers
from components.flotilla.weapons import Payload
from components.shields import ShieldPool
from systems.attacks.gunnery import Step
from systems.core.chance import Chance, Tally
from systems.crew.flotilla.dice_pools_and_stress import Pool
from systems.crew.flotilla.support_rolls import Overcharge, TakeAim
from systems.shields.shield_points import absorb

_NO_ROLL = Tally(0, 0)


class Gunners(NamedTuple):
    """What the shooter's crew carries from roll to roll."""

    advice: int  # dice for the next roll of any kind
    aim: int  # dice for the next attack
    science_stress: int = 0
    security_stress: int = 0


class FlotillaImpact(NamedTuple):
    hull: int
    shields: ShieldPool
    fragile: bool = False  # a torpedo or a mine
    crew: Gunners | None = None  # None until the first shot of a volley
    flying: tuple[int, ...] = ()  # the successes of shots that have yet to arrive
    first: bool = False
    search: Tally | None = None
    tally: Tally = _NO_ROLL
    mishaps: tuple[str, ...] = ()
    wear: int = 0
    critical: bool = False
    surrendered: bool = False

    @property
    def buffer(self) -> int:
        return self.shields.points

    @property
    def hit(self) -> bool:
        return self.tally.successes > 0

    @property
    def out(self) -> bool:
        return self.hull == 0

    @property
    def ruin(self) -> float:
        return float(self.out)

    @property
    def gunners(self) -> Gunners:
        assert self.crew
        return self.crew

    def afresh(self) -> "FlotillaImpact":
        """Forgets the last shot, which lets a volley's states merge."""
        return FlotillaImpact(self.hull, self.shields, self.fragile, self.crew, self.flying)


def land(target: FlotillaImpact, payload: Payload, numbers: PoolNumbers) -> FlotillaImpact:
    if not payload.dice:
        return target
    if target.fragile:
        return target._replace(hull=0, wear=target.hull)
    damage = numbers.damage(payload.damage, payload.dice)
    shields, through = (
        (target.shields, damage) if payload.piercing else absorb(target.shields, damage)
    )
    return target._replace(
        hull=max(0, target.hull - through),
        shields=shields,
        wear=through + target.shields.points - shields.points,
        critical=through > 0 and payload.dice >= numbers.critical_successes,
    )


class FlotillaShot(NamedTuple):
    pool: Pool
    modifier: int
    damage: int
    piercing: bool
    numbers: PoolNumbers
    crew: Gunners
    flies: bool = False
    targeting: Pool | None = None
    power: Pool | None = None
    sensors: Pool | None = None  # without its dish, a ship must find the target for each attack

    def steps(self) -> Sequence[Step[FlotillaImpact]]:
        optional = (
            (self.targeting, self.take_aim),
            (self.power, self.overcharge),
            (self.sensors, self.find),
        )
        return self.start, *(step for pool, step in optional if pool), self.roll, self.strike

    def late_steps(self) -> Sequence[Step[FlotillaImpact]]:
        return (self.arrive,) if self.flies else ()

    def start(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        return target.afresh()._replace(crew=target.crew or self.crew, first=target.crew is None)

    def take_aim(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        if not (target.first and self.targeting):
            return target
        crew = target.gunners
        tally = self.targeting.roll(chance, crew.advice)
        # Science stress matters again in this volley only to a ship that must find its target.
        stressed = bool(self.sensors) and self.targeting.stresses(tally)
        return target._replace(
            crew=Gunners(0, crew.aim + TakeAim.dice_for(tally.successes), stressed)
        )

    def overcharge(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        if not (target.first and self.power):
            return target
        crew = target.gunners
        gained = Overcharge.dice_for(self.power.roll(chance, crew.advice).successes)
        return target._replace(crew=crew._replace(advice=0, aim=crew.aim + gained))

    def find(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        assert self.sensors
        crew = target.gunners
        tally = self.sensors.roll(chance, crew.advice, crew.science_stress)
        stress = crew.science_stress + self.sensors.stresses(tally, crew.science_stress)
        search = tally.up_to(Tally(1, 1))
        return target._replace(crew=crew._replace(advice=0, science_stress=stress), search=search)

    def roll(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        if target.search and not target.search.successes:
            return target
        crew = target.gunners
        modifier = self.modifier + crew.advice + crew.aim
        tally = self.pool.roll(chance, modifier, crew.security_stress, self.numbers.ones_to_break)
        stressed = self.pool.stresses(tally, crew.security_stress)
        breaks = tally.ones >= self.numbers.ones_to_break
        return target._replace(
            crew=Gunners(0, 0, crew.science_stress, crew.security_stress + stressed),
            tally=tally,
            mishaps=("stress",) * stressed + ("breaks",) * breaks,
        )

    def strike(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        if self.flies:
            return target._replace(flying=(*target.flying, target.tally.successes))
        return land(
            target, Payload(self.damage, self.piercing, target.tally.successes), self.numbers
        )

    def arrive(self, target: FlotillaImpact, chance: Chance) -> FlotillaImpact:
        """By then the target has activated again, so its present bracing is gone."""
        shields = ShieldPool(target.shields.points, target.shields.maximum, off=target.shields.off)
        waiting = FlotillaImpact(target.hull, shields, flying=target.flying[1:])
        return land(waiting, Payload(self.damage, self.piercing, target.flying[0]), self.numbers)
