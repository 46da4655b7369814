"""The exact odds of an attack or a volley."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from systems.attacks.gunnery import Gun, Impact, Mark, Shot
from systems.core.odds import Spread
from systems.movement.geometry import Bearing


class Forecast(NamedTuple):
    hits: tuple[Fraction, ...]  # the chance of each shot
    critical: Fraction  # for a volley, how many to expect
    out: Fraction
    surrender: Fraction
    hull_loss: Mapping[int, Fraction]
    wear: float
    ruin: float

    @property
    def hit(self) -> Fraction:
        return self.hits[0]

    @property
    def mean_hull_loss(self) -> float:
        return float(sum(points * chance for points, chance in self.hull_loss.items()))


@lru_cache(maxsize=8192)
def forecast(shots: tuple[Shot[Any], ...], target: Impact) -> Forecast:
    spread = Spread({target: 1})
    hits, critical, wear = [], Fraction(0), 0.0
    for shot in shots:
        for step in shot.steps():
            spread = spread.then(step)
        hits.append(spread.chance(lambda after: after.hit))
        critical += spread.chance(lambda after: after.critical)
        wear += spread.mean(lambda after: after.wear)
    return Forecast(
        hits=tuple(hits),
        critical=critical,
        out=spread.chance(lambda after: after.out),
        surrender=spread.chance(lambda after: after.surrendered),
        hull_loss=dict(sorted(spread.by(lambda after: target.hull - after.hull).items())),
        wear=wear,
        ruin=spread.mean(lambda after: after.ruin),
    )


@lru_cache(maxsize=16384)
def glance(gun: Gun, mark: Mark, bearing: Bearing) -> Forecast | None:
    """One shot against the target's surface, or None if it is refused. Quick enough for a map."""
    if gun.unready or gun.refusal(mark, bearing):
        return None
    return forecast((gun.shot(mark, bearing),), mark.surface)


def expected_wear(guns: Sequence[Gun], mark: Mark, bearing: Bearing) -> float:
    return sum(odds.wear for gun in guns if (odds := glance(gun, mark, bearing)))
