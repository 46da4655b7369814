"""Crossing the sector hex by hex, and being ambushed on the way."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from components.dice import Dice
from components.hexes import Hex, disc
from components.identity import BATTLE
from components.voyage import Encounter, FleetLocation, JobRecord, ScoutedHexes, Sector, SiteKind
from systems.core.chance import Chance, Stream, Trial
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.voyage.jobs import pick_foes
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import is_fit
from systems.voyage.sector import site_name
from systems.voyage.table import VoyageTable

Route = tuple[Hex, ...]
_FARTHEST = 4


class TravelMode(NamedTuple):
    """One way of making a journey."""

    label: str
    about: str
    cost: str
    hours: Callable[[int], int]  # for so many hexes
    arrive: Callable[[int, bool], object]  # after so many hexes, and whether it was ambushed
    ambush_in: int  # the die on whose 1 it is ambushed in each hex, or 0
    obstacle: str | None = None
    warning: str = ""
    safety: float = 1  # the chance that nothing else goes wrong
    price: int = 0
    set_out: Callable[[], bool] = lambda: True  # False if the fleet gets nowhere


def route(voyage: VoyageTable, goal: Hex) -> Route:
    """The shortest, and of those the safest that is known."""
    soundings, here, steps = voyage.one(ScoutedHexes), voyage.here.hex, []
    while here != goal:
        nearer = (
            it
            for it in disc(here, 1)
            if it in voyage.sites and it.distance(goal) < here.distance(goal)
        )
        here = min(
            nearer,
            key=lambda it: (it in soundings.hostile, not _is_safe(voyage, it), it),
            default=goal,
        )
        steps.append(here)
    return tuple(steps)


def enemy_waits(voyage: VoyageTable, where: Hex) -> bool:
    job = voyage.contract and voyage.contract.job
    return bool(job and job.foes and job.goal == where)


def _is_safe(voyage: VoyageTable, where: Hex) -> bool:
    """Those who are waiting for you at a job leave no room for others."""
    port, scouted = (
        voyage.sites[where].place is SiteKind.PORT,
        where in voyage.one(ScoutedHexes).clear,
    )
    return port or scouted or enemy_waits(voyage, where)


def lurking(voyage: VoyageTable, where: Hex, sides: int, chance: Chance) -> bool:
    if not sides or _is_safe(voyage, where):
        return False
    if where in voyage.one(ScoutedHexes).hostile:
        return True
    ambushed = chance.at_most(Dice(1, sides), 1, Trial("ambush", "ambush", "clear"))
    chance.explain("an ambush on 1", "ambush" if ambushed else "clear")
    return ambushed


def _go(voyage: VoyageTable, steps: Route, way: TravelMode) -> None:
    if not way.set_out():
        return
    crossed = next(
        (n for n, it in enumerate(steps, 1) if lurking(voyage, it, way.ambush_in, voyage.chance)), 0
    )
    where = steps[crossed - 1]
    voyage.earn(-way.price)
    voyage.note(
        f"{way.label} to {site_name(voyage.sites[where])}" + ", into an ambush" * bool(crossed)
    )
    voyage.update(BATTLE, FleetLocation, hex=where)
    soundings = voyage.one(ScoutedHexes)
    voyage.put(
        BATTLE,
        ScoutedHexes(
            *(
                tuple(it for it in hexes if it not in steps[: crossed or None])
                for hexes in (soundings.clear, soundings.hostile)
            )
        ),
    )
    if crossed:
        dice = Stream(f"ambush:{voyage.one(Sector).seed}:{voyage.one(JobRecord).battles}")
        ambush = voyage.ambush()
        voyage.put(BATTLE, Encounter(ambush.title, pick_foes(voyage, dice, ambush.threat)))
    way.arrive(crossed or len(steps), bool(crossed))
    voyage.update(BATTLE, FleetLocation, landed=False)
    voyage.pass_time(way.hours(crossed or len(steps)))
    if voyage.has(BATTLE, Encounter) and not any(is_fit(voyage, ship) for ship in voyage.ships):
        voyage.end(False, "You were caught with no ship fit to fight.")


def _risk(voyage: VoyageTable, steps: Route, sides: int) -> float:
    return float(chance_that(lambda dice: any(lurking(voyage, it, sides, dice) for it in steps)))


def journeys(
    ways: Callable[[Any, Route], Iterable[TravelMode]],
) -> Callable[[VoyageTable], Iterator[VoyageOption]]:
    def options(voyage: VoyageTable) -> Iterator[VoyageOption]:
        here = voyage.here.hex
        for goal in sorted(voyage.sites, key=here.distance)[1:]:
            steps = route(voyage, goal)
            far = f"Plot at most {_FARTHEST} hexes at a time" if len(steps) > _FARTHEST else None
            for way in ways(voyage, steps):
                risk = _risk(voyage, steps, way.ambush_in)
                yield VoyageOption(
                    PortTab.COURSE,
                    Purpose.TRAVEL,
                    way.label,
                    "jump",
                    way.about,
                    partial(_go, voyage, steps, way),
                    price=way.price,
                    hours=way.hours(len(steps)),
                    odds=" · ".join(filter(None, (way.cost, f"ambush {percent(risk)}"))),
                    chance=(1 - risk) * way.safety,
                    obstacle=far or way.obstacle,
                    warning=way.warning,
                    where=goal,
                    timed=True,
                )

    return options


def scout(voyage: VoyageTable) -> None:
    """Rolls now for the ambush in each hex round the fleet."""
    known, around = (
        voyage.one(ScoutedHexes),
        [it for it in disc(voyage.here.hex, 1) if it in voyage.sites],
    )
    unknown = [
        it
        for it in around
        if it not in (voyage.here.hex, *known.hostile) and not _is_safe(voyage, it)
    ]
    hostile = [it for it in unknown if lurking(voyage, it, voyage.ambush().one_in, voyage.chance)]
    clear = [it for it in unknown if it not in hostile]
    voyage.put(BATTLE, ScoutedHexes((*known.clear, *clear), (*known.hostile, *hostile)))
    found = f"{len(hostile) or 'no'} ambush{'es' * (len(hostile) > 1)}"
    voyage.note(f"Scouted {len(unknown)} hexes, and found {found}")
