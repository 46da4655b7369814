"""A simple bot that plays whole voyages, from the options that a person is shown."""

import collections
import statistics
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from components.hexes import Hex
from components.voyage import JobRecord, SiteKind
from game.battle.battle import Battle
from game.catalog.house_rules import HouseRules
from game.voyage.catalog import voyage_catalog
from game.voyage.voyage import Voyage, officers_orders
from systems.voyage.options import PortTab, Purpose, VoyageOption

_STALL = 3000  # options in one voyage
_RESERVE = 3  # times its price, in hand, before it buys what it only wishes for


class VoyageResult(NamedTuple):
    won: bool
    jobs: int
    words: str


def _course(
    voyage: Voyage, legal: Sequence[VoyageOption], goals: Sequence[Hex]
) -> VoyageOption | None:
    """The safest journey to a goal, or else to a port on the way there."""
    table = voyage.table

    def left(where: Hex) -> int:
        return min(map(where.distance, goals))

    def drawbacks(option: VoyageOption) -> tuple[int, bool, int, float]:
        assert option.where
        stop = table.sites[option.where].place is not SiteKind.PORT and left(option.where) > 0
        return stop, left(option.where) > 0, option.hours, -option.chance

    journeys = [
        it
        for it in legal
        if it.purpose is Purpose.TRAVEL
        and it.where
        and not it.warning
        and left(it.where) < left(table.here.hex)
    ]
    return min(journeys, key=drawbacks, default=None)


def _preferences(voyage: Voyage, legal: Sequence[VoyageOption]) -> Iterator[VoyageOption | None]:
    table, wishes = voyage.table, voyage_catalog(voyage.rulebook).wishes

    def of(purpose: Purpose) -> list[VoyageOption]:
        return [option for option in legal if option.purpose is purpose]

    def wished(options: Sequence[VoyageOption]) -> VoyageOption | None:
        new = (
            it
            for it in options
            if it.ware in wishes and not (it.ship and table.fitted(it.ship, it.ware))
        )
        return min(new, key=lambda it: wishes.index(it.ware), default=None)

    rewards = [option for option in of(Purpose.IMPROVE) if option.tab is PortTab.NOW]
    yield wished(rewards) or next(iter(rewards), None)
    yield from of(Purpose.GAIN)
    yield max(of(Purpose.ADVANCE), key=lambda it: it.chance, default=None)
    yield from of(Purpose.SUPPLY)
    yield from (it for it in of(Purpose.MEND) if it.chance > 0.5 or table.in_port)
    if not table.contract:
        yield wished([it for it in of(Purpose.IMPROVE) if _RESERVE * it.price <= table.money])
        jobs = [it for it in of(Purpose.JOB) if it.job and not it.warning]
        yield max(
            jobs,
            key=lambda it: (it.job.last, it.job.pay * it.chance**2) if it.job else (False, 0),
            default=None,
        )
    ports = [
        site.hex
        for site in table.sites.values()
        if site.place is SiteKind.PORT and site != table.here
    ]
    if table.contract and table.contract.job.goal != table.here.hex:
        yield _course(voyage, legal, [table.contract.job.goal])
    if not table.in_port:
        yield _course(voyage, legal, ports)
    yield from of(Purpose.MEND)
    if not of(Purpose.TRAVEL):
        yield from sorted(of(Purpose.SACRIFICE), key=lambda it: not it.ware)
    yield from (it for it in legal if it.tab is PortTab.JOBS and it.purpose is Purpose.OTHER)
    yield from of(Purpose.JOB)
    yield from of(Purpose.TRAVEL)


def choose(voyage: Voyage) -> VoyageOption:
    legal = [option for option in voyage.options if not voyage.refusal(option)]
    chosen = next(filter(None, _preferences(voyage, legal)), None)
    assert chosen, f"no choice is left in {voyage.rulebook} voyage {voyage.seed}"
    return chosen


def fight_it_out(voyage: Voyage) -> None:
    battle_setup = voyage.battle_setup()
    battle = Battle.begin(battle_setup.contents, battle_setup.seed)
    officers_orders(battle)
    voyage.settle(battle)


def play_voyage(rulebook: str, seed: int, house: HouseRules | None = None) -> VoyageResult:
    voyage = Voyage.begin(rulebook, seed, house=house)
    for _ in range(_STALL):
        if ending := voyage.ending:
            career = voyage.table.one(JobRecord)
            return VoyageResult(ending.won, career.done + career.failed, ending.words)
        if voyage.encounter:
            fight_it_out(voyage)
        else:
            voyage.take(choose(voyage))
    raise AssertionError(f"{rulebook} voyage {seed} never ends")


def summary(passages: Sequence[VoyageResult]) -> dict[str, Any]:
    endings = collections.Counter(it.words for it in passages)
    return {
        "games": len(passages),
        "won": sum(it.won for it in passages),
        "median_jobs": statistics.median(it.jobs for it in passages),
        "endings": dict(endings.most_common()),
    }
