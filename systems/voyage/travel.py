"""Crossing the sector hex by hex, and being ambushed on the way."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from components.dice import Dice
from components.hexes import Hex, disc
from components.identity import BATTLE
from components.voyages import Career, Debt, Encounter, Place, Sector, Soundings, Whereabouts
from systems.core.chance import Chance, Stream, Trial
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.voyage.cruise import Counter, Cruise, Deal, Purpose
from systems.voyage.jobs import pick_foes
from systems.voyage.sector import bearing_name
from systems.voyage.wear import is_fit

Route = tuple[Hex, ...]
_FARTHEST = 4


class Way(NamedTuple):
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


def route(cruise: Cruise, goal: Hex) -> Route:
    """The shortest, and of those the safest that is known."""
    soundings, here, steps = cruise.one(Soundings), cruise.here.hex, []
    while here != goal:
        nearer = (
            it
            for it in disc(here, 1)
            if it in cruise.sites and it.distance(goal) < here.distance(goal)
        )
        here = min(
            nearer,
            key=lambda it: (it in soundings.hostile, not _is_safe(cruise, it), it),
            default=goal,
        )
        steps.append(here)
    return tuple(steps)


def enemy_waits(cruise: Cruise, where: Hex) -> bool:
    job = cruise.contract and cruise.contract.job
    return bool(job and job.foes and job.goal == where)


def _is_safe(cruise: Cruise, where: Hex) -> bool:
    """Those who are waiting for you at a job leave no room for others."""
    port, scouted = cruise.sites[where].place is Place.PORT, where in cruise.one(Soundings).clear
    return port or scouted or enemy_waits(cruise, where)


def lurking(cruise: Cruise, where: Hex, sides: int, chance: Chance) -> bool:
    if not sides or _is_safe(cruise, where):
        return False
    if where in cruise.one(Soundings).hostile:
        return True
    ambushed = chance.at_most(Dice(1, sides), 1, Trial("ambush", "ambush", "clear"))
    chance.explain("an ambush on 1", "ambush" if ambushed else "clear")
    return ambushed


def usual_ambush(cruise: Cruise) -> int:
    debt = cruise.find(BATTLE, Debt)
    return cruise.almanac.limits["hunted_in" if debt and debt.withheld else "ambush_in"]


def _go(cruise: Cruise, steps: Route, way: Way) -> None:
    if not way.set_out():
        return
    crossed = next(
        (n for n, it in enumerate(steps, 1) if lurking(cruise, it, way.ambush_in, cruise.chance)), 0
    )
    where = steps[crossed - 1]
    cruise.earn(-way.price)
    cruise.note(
        f"{way.label} to {bearing_name(cruise.sites[where])}" + ", into an ambush" * bool(crossed)
    )
    cruise.update(BATTLE, Whereabouts, hex=where)
    soundings = cruise.one(Soundings)
    cruise.put(
        BATTLE,
        Soundings(
            *(
                tuple(it for it in hexes if it not in steps[: crossed or None])
                for hexes in (soundings.clear, soundings.hostile)
            )
        ),
    )
    if crossed:
        debt, dice = (
            cruise.find(BATTLE, Debt),
            Stream(f"ambush:{cruise.one(Sector).seed}:{cruise.one(Career).battles}"),
        )
        hunted = bool(debt and debt.withheld)
        foes = pick_foes(
            cruise, dice, cruise.almanac.limits["hunter_threat" if hunted else "ambush_threat"]
        )
        cruise.put(BATTLE, Encounter("Bounty hunters" if hunted else "Ambush", foes))
    way.arrive(crossed or len(steps), bool(crossed))
    cruise.update(BATTLE, Whereabouts, landed=False)
    cruise.pass_time(way.hours(crossed or len(steps)))
    if cruise.has(BATTLE, Encounter) and not any(is_fit(cruise, ship) for ship in cruise.ships):
        cruise.end(False, "You were caught with no ship fit to fight.")


def _risk(cruise: Cruise, steps: Route, sides: int) -> float:
    return float(chance_that(lambda dice: any(lurking(cruise, it, sides, dice) for it in steps)))


def journeys(ways: Callable[[Cruise, Route], Iterable[Way]]) -> Callable[[Cruise], Iterator[Deal]]:
    def deals(cruise: Cruise) -> Iterator[Deal]:
        here = cruise.here.hex
        for goal in sorted(cruise.sites, key=here.distance)[1:]:
            steps = route(cruise, goal)
            far = f"Plot at most {_FARTHEST} hexes at a time" if len(steps) > _FARTHEST else None
            for way in ways(cruise, steps):
                risk = _risk(cruise, steps, way.ambush_in)
                yield Deal(
                    Counter.COURSE,
                    Purpose.TRAVEL,
                    way.label,
                    "jump",
                    way.about,
                    partial(_go, cruise, steps, way),
                    price=way.price,
                    hours=way.hours(len(steps)),
                    odds=" · ".join(filter(None, (way.cost, f"ambush {percent(risk)}"))),
                    chance=(1 - risk) * way.safety,
                    obstacle=far or way.obstacle,
                    warning=way.warning,
                    where=goal,
                    timed=True,
                )

    return deals


def scout(cruise: Cruise) -> None:
    """Rolls now for the ambush in each hex round the fleet."""
    known, around = (
        cruise.one(Soundings),
        [it for it in disc(cruise.here.hex, 1) if it in cruise.sites],
    )
    unknown = [
        it
        for it in around
        if it not in (cruise.here.hex, *known.hostile) and not _is_safe(cruise, it)
    ]
    hostile = [it for it in unknown if lurking(cruise, it, usual_ambush(cruise), cruise.chance)]
    clear = [it for it in unknown if it not in hostile]
    cruise.put(BATTLE, Soundings((*known.clear, *clear), (*known.hostile, *hostile)))
    found = f"{len(hostile) or 'no'} ambush{'es' * (len(hostile) > 1)}"
    cruise.note(f"Scouted {len(unknown)} hexes, and found {found}")
