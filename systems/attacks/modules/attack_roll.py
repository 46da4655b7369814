"""One attack of a d20 against Maneuver, step by step."""

from collections.abc import Sequence
from typing import NamedTuple

from components.dice import D6, D20, Dice
from components.identity import Id
from systems.attacks.gunnery import Step
from systems.core.chance import Chance, Trial
from systems.crew.modules.morale import check_morale
from systems.criticals.modules import Interior

_TO_HIT = Trial("to hit", "hit", "miss")
_TO_LOCK = Trial("to lock", "lock", "no lock")
_TO_INTERCEPT = Trial("anti-missile", "shot down", "miss")


def need_for(maneuver: int, modifier: int) -> int:
    """The lowest face that hits. A natural 20 always does, and a natural 1 never."""
    return min(D20.sides, max(2, maneuver - modifier))


class DroneOnGuard(NamedTuple):
    """An anti-missile drone on station."""

    stops_on: int
    tries: int


class ModulesImpact(NamedTuple):
    hull: int
    shield: int = 0  # its strength on the arcs that it covers
    sentries: tuple[DroneOnGuard, ...] = ()
    inside: Interior | None = None
    fragile: bool = False  # a drone or a torpedo
    hit: bool = False
    stopped: bool = False
    wear: int = 0
    absorbed: int = 0
    overloaded: int = 0  # rounds for which the shields are down
    breached: bool = False
    critical: bool = False
    module: int | None = None

    @property
    def out(self) -> bool:
        if self.fragile:
            return self.hull == 0
        return self.inside is not None and self.inside.cause_of_loss() is not None

    @property
    def buffer(self) -> int:
        return 0

    @property
    def mishaps(self) -> Sequence[str]:
        return ()

    @property
    def surrendered(self) -> bool:
        return self.inside is not None and self.inside.surrendered

    @property
    def ruin(self) -> float:
        return self.inside.ruin() if self.inside else float(self.out)


class ModulesShot(NamedTuple):
    need: int | None  # None for a torpedo whose lock is already made
    damage: Dice | None
    shielded: bool  # whether the target's shields, if it has any up, meet this shot
    guided: bool = False
    breach_on: int | None = None
    overload: Dice | None = None
    aimed_at: Id | None = None

    def steps(self) -> Sequence[Step[ModulesImpact]]:
        interception = (self.intercept,) if self.guided else ()
        return _start, self.roll_to_hit, *interception, self.roll_damage, self.land, _test_nerve

    def late_steps(self) -> Sequence[Step[ModulesImpact]]:
        """None, as a volley launches its torpedoes last."""
        return ()

    def roll_to_hit(self, target: ModulesImpact, chance: Chance) -> ModulesImpact:
        trial = _TO_LOCK if self.guided else _TO_HIT
        return target._replace(hit=self.need is None or chance.at_least(D20, self.need, trial))

    def intercept(self, target: ModulesImpact, chance: Chance) -> ModulesImpact:
        """Each anti-missile drone with a try left fires, until one of them hits."""
        if not target.hit:
            return target
        sentries = list(target.sentries)
        for n, sentry in enumerate(sentries):
            if sentry.tries:
                sentries[n] = sentry._replace(tries=sentry.tries - 1)
                if chance.at_most(D6, sentry.stops_on, _TO_INTERCEPT):
                    return target._replace(sentries=tuple(sentries), stopped=True)
        return target._replace(sentries=tuple(sentries))

    def roll_damage(self, target: ModulesImpact, chance: Chance) -> ModulesImpact:
        if not target.hit or target.stopped:
            return target
        if target.fragile:
            return target._replace(wear=target.hull)
        if self.overload:
            rounds = chance.total(self.overload, "overload")
            chance.explain("rounds without shields", f"= {rounds}")
            target = target._replace(shield=0, overloaded=rounds)
        if self.damage is None:
            return target
        rolled = chance.total(self.damage, "damage")
        absorbed = min(rolled, target.shield) if self.shielded else 0
        chance.explain(f"−{absorbed} shield" if absorbed else "damage", f"= {rolled - absorbed}")
        breached = rolled - self.damage.bonus == self.breach_on
        return target._replace(wear=rolled - absorbed, absorbed=absorbed, breached=breached)

    def land(self, target: ModulesImpact, chance: Chance) -> ModulesImpact:
        """Damage past 0 hull is lost. It is the next hits that strike modules."""
        if target.wear <= 0:
            return target
        if target.hull > 0:
            return target._replace(hull=max(0, target.hull - target.wear))
        if target.inside is None:
            return target._replace(critical=True)
        layout = target.inside.layout
        if self.aimed_at:
            module = layout.modules.index(self.aimed_at)
        else:
            module = chance.total(Dice(1, len(layout.modules)), "module") - 1
            chance.explain("strikes", layout.names[module].lower())
        inside = target.inside.struck(module, target.wear)
        return target._replace(inside=inside, critical=True, module=module)


def _start(target: ModulesImpact, chance: Chance) -> ModulesImpact:
    """Forgets the last shot, which lets a volley's states merge."""
    return ModulesImpact(target.hull, target.shield, target.sentries, target.inside, target.fragile)


def _test_nerve(target: ModulesImpact, chance: Chance) -> ModulesImpact:
    if target.inside is None or target.wear <= 0:
        return target
    inside = check_morale(target.inside, target.hull, chance)
    return target if inside is target.inside else target._replace(inside=inside)
