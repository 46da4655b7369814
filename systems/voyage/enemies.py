"""How strong a voyage's enemies are, how dangerous that is, and the ground that they fight on."""

from collections.abc import Iterable
from typing import NamedTuple

from components.hexes import ORIGIN, Hex
from components.identity import BATTLE
from components.voyage import Encounter, Fleet, JobRecord, Site, VoyageTerms
from systems.core.chance import Stream
from systems.voyage.data import Battleground, Foe
from systems.voyage.refits import strength
from systems.voyage.table import VoyageTable

_DANGERS = ((0.55, "Low"), (0.8, "Moderate"), (1.05, "High"), (float("inf"), "Deadly"))
_TRIES = 24


def steps_gone(voyage: VoyageTable, hour: int | None = None) -> int:
    """The calendar, in steps of the rival."""
    since = (voyage.hour if hour is None else hour) - voyage.so_far(VoyageTerms).began
    return since // voyage.data.hours.rival


def threat_points(voyage: VoyageTable, threat: int, where: Hex) -> float:
    """They follow the calendar and the distance from home, and never the fleet's own size."""
    limits = voyage.data.limits
    threat += limits.growth * steps_gone(voyage) + limits.far_threat * where.distance(ORIGIN)
    return voyage.one(Fleet).standard * threat * voyage.difficulty.threat / 10_000


def ordinary_foes(voyage: VoyageTable) -> list[str]:
    return [kind for kind in voyage.data.foes if kind not in tuple(Foe)]


def pick_foes(
    voyage: VoyageTable, dice: Stream, threat: int, where: Hex, fewest: int = 1
) -> tuple[str, ...]:
    """As near as a few tries come to that threat's points."""
    points, costs, kinds = (
        threat_points(voyage, threat, where),
        voyage.data.foes,
        ordinary_foes(voyage),
    )
    most = voyage.data.limits.foes
    tries = (
        [dice.choice(kinds) for _ in range(dice.between((fewest, most)))] for _ in range(_TRIES)
    )
    nearest = min(tries, key=lambda fleet: abs(sum(costs[it] for it in fleet) - points))
    return tuple(sorted(nearest, key=lambda it: -costs[it]))


def spring_ambush(voyage: VoyageTable, title: str, threat: int) -> None:
    dice = voyage.dice_for("ambush", voyage.one(JobRecord).battles)
    voyage.put(BATTLE, Encounter(title, pick_foes(voyage, dice, threat, voyage.here.hex)))


def points_of(voyage: VoyageTable, foes: Iterable[str]) -> int:
    return sum(voyage.data.foes.get(it, 0) for it in foes)


class Danger(NamedTuple):
    share: float  # the enemy's points, of the fleet's present strength
    words: str

    @property
    def chance(self) -> float:
        """Of coming through, roughly."""
        return max(0.0, 1 - self.share)


def danger(voyage: VoyageTable, points: float) -> Danger:
    ours = strength(voyage)
    share = points / max(1, ours)
    word = next(word for limit, word in _DANGERS if share < limit)
    return Danger(share, f"{word} danger: {points:.0f} points against your {ours:.0f}")


def terrain_at(voyage: VoyageTable, site: Site) -> Battleground:
    return voyage.dice_for("terrain", site.hex).choice(voyage.data.terrain[site.place])
