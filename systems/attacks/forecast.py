"""The exact odds of an attack or a volley."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from systems.attacks.gunnery import Gun, Impact, Mark, Shot
from systems.core.odds import Spread
from systems.movement.geometry import Bearing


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

    @property
    def hit(self) -> Fraction:
        return self.hits[0]

    @property
    def mean_hull_loss(self) -> float:
        return float(sum(points * chance for points, chance in self.hull_loss.items()))


def _stages(shots: Sequence[Shot[Any]], target: Impact) -> Iterator[Spread[Impact]]:
    """How the target may stand after each shot, and then after each late arrival."""
    spread = Spread({target: 1})
    late = [steps for shot in shots if (steps := shot.late_steps())]
    for steps in (*(shot.steps() for shot in shots), *late):
        for step in steps:
            spread = spread.then(step)
        yield spread


@lru_cache(maxsize=2048)
def _mean_wear(shots: tuple[Shot[Any], ...], target: Impact) -> float:
    return sum(spread.mean(lambda after: after.wear) for spread in _stages(shots, target))


@lru_cache(maxsize=1024)
def forecast(shots: tuple[Shot[Any], ...], target: Impact) -> Forecast:
    spread = Spread({target: 1})
    hits, mishaps, critical, wear = [], [], Fraction(0), 0.0
    for number, spread in enumerate(_stages(shots, target)):
        critical += spread.chance(lambda after: after.critical)
        wear += spread.mean(lambda after: after.wear)
        if number < len(shots):
            hits.append(spread.chance(lambda after: after.hit))
            mishaps.append(_each_mishap(spread))
    return Forecast(
        hits=tuple(hits),
        mishaps=tuple(mishaps),
        critical=critical,
        out=spread.chance(lambda after: after.out),
        surrender=spread.chance(lambda after: after.surrendered),
        hull_loss=dict(sorted(spread.by(lambda after: target.hull - after.hull).items())),
        total_loss=spread.by(lambda after: target.hull + target.buffer - after.hull - after.buffer),
        wear=wear,
        ruin=spread.mean(lambda after: after.ruin),
    )


def _each_mishap(spread: Spread[Impact]) -> Mapping[str, Fraction]:
    chances: dict[str, Fraction] = {}
    for mishaps, chance in spread.by(lambda after: tuple(after.mishaps)).items():
        for mishap in mishaps:
            chances[mishap] = chances.get(mishap, 0) + chance
    return chances


def bearing_guns(ready: Sequence[Gun], mark: Mark, bearing: Bearing) -> list[Gun]:
    return [gun for gun in ready if not gun.refusal(mark, bearing)]


@lru_cache(maxsize=8192)
def glance(gun: Gun, mark: Mark, bearing: Bearing) -> Forecast | None:
    """One shot's chance and wear, or None if it is refused. Quick enough for a whole map."""
    if gun.unready or gun.refusal(mark, bearing):
        return None
    return forecast((gun.shot(mark, bearing),), mark.dummy)


def surface_odds(gun: Gun, mark: Mark, bearing: Bearing) -> Forecast | None:
    """As `glance`, against the hull and the shields that the target really has."""
    if gun.unready or gun.refusal(mark, bearing):
        return None
    return forecast((gun.shot(mark, bearing),), mark.surface)


def expected_wear(
    ready: Sequence[Gun], mark: Mark, bearing: Bearing, shots_left: int | None = None
) -> float:
    """Guns that share a few rolls share their crew too, so they are followed as one volley."""
    if shots_left is None:
        return sum(odds.wear for gun in ready if (odds := glance(gun, mark, bearing)))
    shots = [gun.shot(mark, bearing) for gun in bearing_guns(ready, mark, bearing)[:shots_left]]
    return _mean_wear(tuple(shots), mark.dummy)
