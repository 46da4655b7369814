"""The odds of an attack or a volley: exact, unless there are too many ways to follow."""

from collections.abc import Callable, Generator, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from math import fsum
from typing import Any, NamedTuple

from systems.attacks.gunnery import ENDLESS, Gun, Impact, Shot, Target
from systems.core.chance import Chance, Sampler
from systems.core.odds import STEPS_A_SLICE, Spread
from systems.core.sliced_work import Work, finish, within
from systems.movement.geometry import Bearing

Shots = tuple[Shot[Any], ...]

# Work is bounded in slices and never in time, so that every computer gives the same odds.
_QUICK_SLICES = 40
_MOST_SLICES = (10_000, 600)  # for one attack, and for a volley
_ROUGH_STEPS = 500
_FEWEST_TRIALS = 20
_TRIALS = 2000


class Forecast(NamedTuple):
    hits: tuple[Fraction, ...]  # the chance of each shot
    mishaps: tuple[Mapping[str, Fraction], ...]  # by shot
    critical: Fraction  # for a volley, how many to expect
    out: Fraction
    surrender: Fraction
    hull_loss: Mapping[int, Fraction]
    total_loss: Mapping[int, Fraction]  # of hull and shield points together
    wear: float
    ruin: float
    trials: int = 0  # if it was sampled

    @property
    def hit(self) -> Fraction:
        return self.hits[0]

    @property
    def sign(self) -> str:
        """What goes before each of its figures."""
        return "≈ " * bool(self.trials)

    @property
    def mean_hull_loss(self) -> float:
        return float(sum(points * chance for points, chance in self.hull_loss.items()))


class Estimate(float):
    """A figure that was sampled, and so must be shown as such."""


def approximately(figure: float) -> str:
    """The sign to put before it."""
    return "≈ " * isinstance(figure, Estimate)


def total(figures: Iterable[float]) -> float:
    """An estimate, if any of them is."""
    listed = list(figures)
    return Estimate(fsum(listed)) if any(map(approximately, listed)) else fsum(listed)


def _follow(shots: Shots, target: Impact, trials: int = 0) -> Work[Forecast]:
    """Down every branch, or else for this many trials. Late arrivals come after every shot."""
    spread, dice = Spread({target: trials or 1}), Sampler()
    late = [steps for shot in shots if (steps := shot.late_steps())]
    hits, mishaps, critical, wear = [], [], Fraction(0), 0.0
    for number, steps in enumerate((*(shot.steps() for shot in shots), *late)):
        for step in (_made_whole, *steps) if number and target.hull == ENDLESS else steps:
            spread = yield from spread.sampling(step, dice) if trials else spread.following(step)
        hit, criticals, worn, mishap = yield from _tally(spread, _of_the_shot)
        critical, wear = critical + criticals.get(True, 0), wear + _mean(worn)
        if number < len(shots):
            hits.append(hit.get(True, Fraction(0)))
            mishaps.append(_each_mishap(mishap))
    out, surrender, hull, left, ruin = yield from _tally(spread, _of_the_target)
    return Forecast(
        hits=tuple(hits),
        mishaps=tuple(mishaps),
        critical=critical,
        out=out.get(True, Fraction(0)),
        surrender=surrender.get(True, Fraction(0)),
        hull_loss={target.hull - it: hull[it] for it in sorted(hull, reverse=True)},
        total_loss={target.hull + target.buffer - it: chance for it, chance in left.items()},
        wear=Estimate(wear) if trials else wear,
        ruin=_mean(ruin),
        trials=trials,
    )


def _made_whole(dummy: Any, chance: Chance) -> Any:
    """What a dummy has lost does not bear on the next shot, and without it most states merge."""
    return dummy._replace(hull=ENDLESS)


def _of_the_shot(after: Impact) -> tuple[Hashable, ...]:
    return after.hit, after.critical, after.wear, tuple(after.mishaps)


def _of_the_target(after: Impact) -> tuple[Hashable, ...]:
    return after.out, after.surrendered, after.hull, after.hull + after.buffer, after.ruin


def _tally(
    spread: Spread[Impact], measures: Callable[[Impact], tuple[Hashable, ...]]
) -> Work[list[dict[Any, Fraction]]]:
    """For each measure, the chance of each of its values."""
    weights: list[dict[Hashable, int]] = []
    for done, (state, weight) in enumerate(spread, 1):
        values = measures(state)
        weights = weights or [{} for _ in values]
        for counts, value in zip(weights, values, strict=True):
            counts[value] = counts.get(value, 0) + weight
        if not done % STEPS_A_SLICE:
            yield
    return [{value: Fraction(n, spread.total) for value, n in it.items()} for it in weights]


def _mean(chances: Mapping[float, Fraction]) -> float:
    return fsum(value * (it.numerator / it.denominator) for value, it in chances.items())


def _each_mishap(together: Mapping[tuple[str, ...], Fraction]) -> Mapping[str, Fraction]:
    chances: dict[str, Fraction] = {}
    for mishaps, chance in together.items():
        for mishap in mishaps:
            chances[mishap] = chances.get(mishap, 0) + chance
    return chances


def _rough(shots: Shots, target: Impact) -> Work[Forecast]:
    steps = sum(len(shot.steps()) for shot in shots)
    return _follow(shots, target, max(_FEWEST_TRIALS, _ROUGH_STEPS // steps))


@lru_cache(maxsize=4096)
def _memo(shots: Shots, target: Impact, quick: bool = False) -> list[Forecast]:
    """Holds the last word on these odds, once there is one."""
    return []


def forecasting(shots: Shots, target: Impact) -> Generator[Forecast | None, None, Forecast]:
    """Exact if that is bounded work, and else sampled. A slow one first yields a rough estimate."""
    if not (known := _memo(shots, target)):
        exact = _follow(shots, target)
        found = yield from within(_QUICK_SLICES, exact)
        if found is None:
            yield (yield from _rough(shots, target))
            found = yield from within(_MOST_SLICES[len(shots) > 1], exact)
        known.append(found or (yield from _follow(shots, target, _TRIALS)))
    return known[0]


def forecast(shots: Shots, target: Impact) -> Forecast:
    return finish(forecasting(shots, target))


def _quickly(shots: Shots, target: Impact) -> Work[Forecast]:
    """Only the likes of a pool of dozens of dice are estimated."""
    if not (known := _memo(shots, target, quick=True)):
        found = yield from within(_QUICK_SLICES, _follow(shots, target))
        known.append(found or (yield from _rough(shots, target)))
    return known[0]


def quick_forecast(shots: Shots, target: Impact) -> Forecast:
    return finish(_quickly(shots, target))


def bearing_guns(ready: Sequence[Gun], defender: Target, bearing: Bearing) -> list[Gun]:
    return [gun for gun in ready if not gun.refusal(defender, bearing)]


@lru_cache(maxsize=8192)
def glance(gun: Gun, defender: Target, bearing: Bearing) -> Forecast | None:
    """One shot's chance and wear, or None if it is refused. Quick enough for a whole map."""
    if gun.unready or gun.refusal(defender, bearing):
        return None
    return quick_forecast((gun.shot(defender, bearing),), defender.dummy)


def expecting_wear(
    ready: Sequence[Gun],
    defender: Target,
    bearing: Bearing,
    shots_left: int | None = None,
    critical: float = 0,
) -> Work[float]:
    """Guns that share a few rolls share their crew too, so they are followed as one volley.

    A bot may count each critical as so much more wear.
    """

    def worth(odds: Forecast) -> float:
        return odds.wear + critical * float(odds.critical) if critical else odds.wear

    if shots_left is not None:
        guns = bearing_guns(ready, defender, bearing)[:shots_left]
        shots = tuple(gun.shot(defender, bearing) for gun in guns)
        return worth((yield from _quickly(shots, defender.dummy))) if shots else 0
    wears = []
    for gun in ready:
        wears.append(worth(odds) if (odds := glance(gun, defender, bearing)) else 0)
        yield
    return total(wears)


def expected_wear(
    ready: Sequence[Gun],
    defender: Target,
    bearing: Bearing,
    shots_left: int | None = None,
    critical: float = 0,
) -> float:
    return finish(expecting_wear(ready, defender, bearing, shots_left, critical))
