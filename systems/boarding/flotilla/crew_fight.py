"""A fight between two crews, with the pools for rolls outside the ship."""

from collections import defaultdict
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from components.dice import Dice
from components.flotilla.departments import DEPARTMENT_OF, DepartmentMember, Skill
from systems.core.chance import Chance, Tally
from systems.core.odds import branches
from systems.crew.flotilla.dice_pools_and_stress import bonus


class Fighter(NamedTuple):
    guard: bool = False  # of the department that rolls, which in a fight is Security
    dice: int = 0
    veteran: bool = False
    specialist: bool = False
    stressed: bool = False
    down: bool = False

    @staticmethod
    def of(posting: DepartmentMember, skill: Skill = Skill.BOARDING) -> "Fighter":
        if posting.department is not DEPARTMENT_OF[skill]:
            spent = posting.stressed and not posting.veteran
            return Fighter(specialist=posting.mission_specialist, stressed=spent, down=posting.down)
        dice = bonus(posting, skill)
        return Fighter(True, dice, posting.veteran, False, posting.stressed, posting.down)

    @property
    def adds(self) -> int:
        return 0 if self.stressed and not self.veteran else self.dice


Squad = tuple[Fighter, ...]


@lru_cache(maxsize=1024)
def _upright(squad: Squad) -> Squad:
    return tuple(sorted(one for one in squad if not one.down))


def _guarded(squad: Squad) -> bool:
    return any(one.guard and not one.down for one in squad)


def _changed(squad: Squad, one: Fighter, into: Fighter) -> Squad:
    place = squad.index(one)
    return *squad[:place], into, *squad[place + 1 :]


@lru_cache(maxsize=1024)
def one_disabled(squad: Squad) -> Squad:
    """Security falls first, and within it whoever adds least."""
    victim = min(
        (one for one in squad if not one.down),
        key=lambda one: (not one.guard, one.adds, one.guard or not one.stressed, one),
    )
    return _changed(squad, victim, victim._replace(down=True))


@lru_cache(maxsize=1024)
def _one_stressed(squad: Squad) -> Squad:
    fresh = [one for one in squad if one.guard and not (one.down or one.stressed)]
    victim = min(fresh, key=lambda one: (not one.veteran, one), default=None)
    return _changed(squad, victim, victim._replace(stressed=True)) if victim else squad


@lru_cache(maxsize=1024)
def _strength(squad: Squad) -> tuple[bool, int, int]:
    """Whether it is led, the dice that its members add, and how many of them only help."""
    upright = _upright(squad)
    led = any(one.guard or one.specialist for one in upright)
    return (
        led,
        sum(one.adds for one in upright),
        sum(not (one.guard or one.stressed) for one in upright),
    )


class Melee(NamedTuple):
    boarders: Squad
    defenders: Squad
    captured: bool = False

    @property
    def over(self) -> bool:
        return self.captured or all(one.down for one in self.boarders)

    def essence(self) -> "Melee":
        """Without the fallen or the order of the living, so that like fights share their odds."""
        return Melee(_upright(self.boarders), _upright(self.defenders), self.captured)


class MeleeRules(NamedTuple):
    base_dice: int
    success_on: int
    helpers_a_die: int
    gear_dice: int = 0  # for the boarders

    def dice(self, squad: Squad) -> int:
        """The basic die needs Security or a mission specialist. Fresh helpers add a die a pair."""
        led, own, helpers = _strength(squad)
        return self.base_dice * led + own + helpers // self.helpers_a_die

    def roll(self, squad: Squad, chance: Chance, who: str, extra: int = 0) -> tuple[Squad, bool]:
        if not (dice := self.dice(squad) + extra):
            return squad, False
        tally = chance.pool(Dice(dice, 6), self.success_on, who, enough=Tally(1, 1))
        chance.explain(who, "success" if tally.successes else "fails")
        return _one_stressed(squad) if tally.ones else squad, tally.successes > 0

    def exchange(self, fight: Melee, chance: Chance) -> Melee:
        """Both sides roll at once. A success against a ship with no Security left captures it."""
        boarders, scored = self.roll(fight.boarders, chance, "boarders", self.gear_dice)
        defenders, struck_back = self.roll(fight.defenders, chance, "crew")
        boarders = one_disabled(boarders) if struck_back else boarders
        if scored and not _guarded(defenders):
            return Melee(boarders, defenders, captured=True)
        return Melee(boarders, one_disabled(defenders) if scored else defenders)


@lru_cache(maxsize=1024)
def _sequels(rules: MeleeRules, fight: Melee) -> tuple[tuple[Melee, float], ...]:
    merged: dict[Melee, float] = defaultdict(float)
    for after, ways, out_of in branches(rules.exchange, fight):
        merged[after] += ways / out_of
    return tuple((after.essence(), chance) for after, chance in merged.items())


@lru_cache(maxsize=4096)
def capture_chance(rules: MeleeRules, fight: Melee, exchanges: int) -> float:
    if fight.over or sum(one.guard and not one.down for one in fight.defenders) >= exchanges:
        return float(fight.captured)
    sequels = _sequels(rules, fight)
    return fsum(chance * capture_chance(rules, after, exchanges - 1) for after, chance in sequels)
