"""Crossing the sector hex by hex, and being ambushed on the way."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any, NamedTuple

from components.dice import Dice
from components.hexes import Hex, disc
from components.identity import BATTLE
from components.rival import Rival
from components.voyage import FleetLocation, ScoutedHexes, SiteKind
from components.voyage_history import Itinerary
from systems.core.chance import Chance, Trial
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.voyage.enemies import spring_ambush
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import ambush_die
from systems.voyage.rival import confront, first_meeting, is_waiting, move_rival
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
    rival = voyage.one(Rival)
    watched = () if rival.resting else (rival.hex, rival.next)
    while here != goal:
        nearer = (
            it
            for it in disc(here, 1)
            if it in voyage.sites and it.distance(goal) < here.distance(goal)
        )
        here = min(
            nearer,
            key=lambda it: (it in watched, it in soundings.hostile, not _is_safe(voyage, it), it),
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
    if not (sides := ambush_die(voyage, where, sides)):
        return False
    ambushed = chance.at_most(Dice(1, sides), 1, Trial("ambush", "ambush", "clear"))
    chance.explain("an ambush on 1", "ambush" if ambushed else "clear")
    return ambushed


def _legs(steps: Route, way: TravelMode) -> list[tuple[Hex, int]]:
    """Where the rival could meet the fleet, and when. Off the lanes, that is only at the end."""
    legs = [(where, way.hours(n)) for n, where in enumerate(steps, 1)]
    return legs if way.ambush_in else legs[-1:]


def _go(voyage: VoyageTable, steps: Route, way: TravelMode) -> None:
    if not way.set_out():
        return
    if meeting := first_meeting(voyage, _legs(steps, way)):
        steps = steps[: steps.index(meeting) + 1]
    lurkers = (
        it for it in steps if it != meeting and lurking(voyage, it, way.ambush_in, voyage.chance)
    )
    if ambushed_at := next(lurkers, None):
        steps = steps[: steps.index(ambushed_at) + 1]
    voyage.earn(-way.price)
    ending = ", into an ambush" * bool(ambushed_at)
    voyage.note(f"{way.label} to {site_name(voyage.sites[steps[-1]])}{ending}")
    for where, hours in _legs(steps, way):
        move_rival(voyage, where, hours)
    known, itinerary = voyage.one(ScoutedHexes), voyage.so_far(Itinerary)
    unvisited = (
        tuple(it for it in hexes if it not in steps) for hexes in (known.clear, known.hostile)
    )
    voyage.put(BATTLE, ScoutedHexes(*unvisited), replace(itinerary, hexes=itinerary.hexes + steps))
    voyage.update(BATTLE, FleetLocation, hex=steps[-1])
    if ambushed_at:
        ambush = voyage.ambush()
        spring_ambush(voyage, ambush.title, ambush.threat)
    way.arrive(len(steps), bool(ambushed_at))
    voyage.update(BATTLE, FleetLocation, landed=False)
    voyage.pass_time(way.hours(len(steps)))
    confront(voyage)
    for mechanic in voyage.mechanics:
        if mechanic.arrived and voyage.is_free():
            mechanic.arrived(voyage)


def _risk(voyage: VoyageTable, where: Hex, sides: int) -> float:
    return float(chance_that(partial(lurking, voyage, where, sides)))


def journeys(
    ways: Callable[[Any, Route], Iterable[TravelMode]],
) -> Callable[[VoyageTable], Iterator[VoyageOption]]:
    def options(voyage: VoyageTable) -> Iterator[VoyageOption]:
        here, risk_in = voyage.here.hex, cache(partial(_risk, voyage))
        for goal in sorted(voyage.sites, key=here.distance)[1:]:
            steps = route(voyage, goal)
            far = f"Plot at most {_FARTHEST} hexes at a time" if len(steps) > _FARTHEST else None
            one_way = is_waiting(voyage) and goal == voyage.one(Rival).lair
            for way in ways(voyage, steps):
                risk = 1 - math.prod(1 - risk_in(it, way.ambush_in) for it in steps)
                meeting = None if far or way.obstacle else first_meeting(voyage, _legs(steps, way))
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
                    warning=way.warning * (not one_way),
                    caught=meeting,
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
