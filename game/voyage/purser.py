"""A simple bot that plays whole voyages, from the deals that a person is shown."""

import collections
import statistics
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from components.hexes import Hex
from components.voyages import Career, Place
from game.battle.battle import Battle
from game.voyage.charter import charter
from game.voyage.voyage import Voyage, leave_to_officers
from systems.voyage.cruise import Counter, Deal, Purpose

_STALL = 3000  # deals in one voyage
_RESERVE = 3  # times its price, in hand, before it buys what it only wishes for


class Passage(NamedTuple):
    won: bool
    jobs: int
    words: str


def _course(voyage: Voyage, legal: Sequence[Deal], goals: Sequence[Hex]) -> Deal | None:
    """The safest journey to a goal, or else to a port on the way there."""
    cruise = voyage.cruise

    def left(where: Hex) -> int:
        return min(map(where.distance, goals))

    def drawbacks(deal: Deal) -> tuple[int, bool, int, float]:
        assert deal.where
        stop = cruise.sites[deal.where].place is not Place.PORT and left(deal.where) > 0
        return stop, left(deal.where) > 0, deal.hours, -deal.chance

    journeys = [
        it
        for it in legal
        if it.purpose is Purpose.TRAVEL
        and it.where
        and not it.warning
        and left(it.where) < left(cruise.here.hex)
    ]
    return min(journeys, key=drawbacks, default=None)


def _preferences(voyage: Voyage, legal: Sequence[Deal]) -> Iterator[Deal | None]:
    cruise, wishes = voyage.cruise, charter(voyage.rulebook).wishes

    def of(purpose: Purpose) -> list[Deal]:
        return [deal for deal in legal if deal.purpose is purpose]

    def wished(deals: Sequence[Deal]) -> Deal | None:
        new = (
            it
            for it in deals
            if it.ware in wishes and not (it.ship and cruise.fitted(it.ship, it.ware))
        )
        return min(new, key=lambda it: wishes.index(it.ware), default=None)

    rewards = [deal for deal in of(Purpose.IMPROVE) if deal.counter is Counter.NOW]
    yield wished(rewards) or next(iter(rewards), None)
    yield from of(Purpose.GAIN)
    yield max(of(Purpose.ADVANCE), key=lambda it: it.chance, default=None)
    yield from of(Purpose.SUPPLY)
    yield from (it for it in of(Purpose.MEND) if it.chance > 0.5 or cruise.in_port)
    if not cruise.contract:
        yield wished([it for it in of(Purpose.IMPROVE) if _RESERVE * it.price <= cruise.money])
        jobs = [it for it in of(Purpose.JOB) if it.job and not it.warning]
        yield max(
            jobs,
            key=lambda it: (it.job.last, it.job.pay * it.chance**2) if it.job else (False, 0),
            default=None,
        )
    ports = [
        site.hex
        for site in cruise.sites.values()
        if site.place is Place.PORT and site != cruise.here
    ]
    if cruise.contract and cruise.contract.job.goal != cruise.here.hex:
        yield _course(voyage, legal, [cruise.contract.job.goal])
    if not cruise.in_port:
        yield _course(voyage, legal, ports)
    yield from of(Purpose.MEND)
    if not of(Purpose.TRAVEL):
        yield from sorted(of(Purpose.SACRIFICE), key=lambda it: not it.ware)
    yield from (it for it in legal if it.counter is Counter.JOBS and it.purpose is Purpose.OTHER)
    yield from of(Purpose.JOB)
    yield from of(Purpose.TRAVEL)


def choose(voyage: Voyage) -> Deal:
    legal = [deal for deal in voyage.deals if not voyage.refusal(deal)]
    chosen = next(filter(None, _preferences(voyage, legal)), None)
    assert chosen, f"no choice is left in {voyage.rulebook} voyage {voyage.seed}"
    return chosen


def fight_it_out(voyage: Voyage) -> None:
    staging = voyage.staging()
    battle = Battle.begin(staging.contents, staging.seed)
    for _ in leave_to_officers(battle):
        pass
    voyage.settle(battle)


def sail(rulebook: str, seed: int) -> Passage:
    voyage = Voyage.begin(rulebook, seed)
    for _ in range(_STALL):
        if ending := voyage.ending:
            career = voyage.cruise.one(Career)
            return Passage(ending.won, career.done + career.failed, ending.words)
        if voyage.encounter:
            fight_it_out(voyage)
        else:
            voyage.strike(choose(voyage))
    raise AssertionError(f"{rulebook} voyage {seed} never ends")


def summary(passages: Sequence[Passage]) -> dict[str, Any]:
    endings = collections.Counter(it.words for it in passages)
    return {
        "games": len(passages),
        "won": sum(it.won for it in passages),
        "median_jobs": statistics.median(it.jobs for it in passages),
        "endings": dict(endings.most_common()),
    }
