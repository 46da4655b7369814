"""Bots that play whole voyages, from the options that a person is shown."""

import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from math import fsum
from operator import itemgetter
from typing import Any, NamedTuple

from components.hexes import ORIGIN, Hex
from components.rival import Rival
from components.voyage import Difficulty, JobRecord, Site, SiteKind
from components.voyage_history import PastEvents
from game.battle.battle import Battle
from game.catalog.house_rules import HouseRules
from game.voyage.catalog import voyage_catalog
from game.voyage.starting_fleets import listed_fleet
from game.voyage.voyage import Voyage, officers_orders
from systems.voyage.data import Service
from systems.voyage.enemies import danger, threat_points
from systems.voyage.job_boards import board_of
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import closed_for, port_kind, ports, stock
from systems.voyage.rival_fleet import rival_points
from systems.voyage.score import voyage_score
from systems.voyage.wording import DAY

_STALL = 3000  # options in one voyage
_RESERVE = 3  # lots kept back for repairs
_FLUSH = 15  # lots, with which it goes out of its way to buy
_RASH = 0.85  # of the fleet's strength, past which a fight is not sought
_LATE = 0.75  # of the season
_MOST_JOBS = 11  # after which it takes the last contract, ready or not


class CaptainKind(StrEnum):
    SENSIBLE = "sensible"
    HOMEBODY = "homebody"  # keeps to the first port's jobs
    MISER = "miser"  # buys only repairs and fuel


class VoyageResult(NamedTuple):
    won: bool
    jobs: int
    words: str
    events: tuple[str, ...]
    score: int


class _Captain:
    """One decision."""

    def __init__(self, voyage: Voyage, kind: CaptainKind) -> None:
        self._table, self._kind = voyage.table, kind
        self._catalog = voyage_catalog(voyage.rulebook)
        self._legal = [it for it in voyage.options if not voyage.refusal(it) and self._allows(it)]

    def _allows(self, option: VoyageOption) -> bool:
        if self._kind is CaptainKind.MISER:
            return option.price <= 0 or option.purpose not in (Purpose.IMPROVE, Purpose.ANSWER)
        job = option.job
        return self._kind is CaptainKind.SENSIBLE or not job or job.last or job.port == ORIGIN

    def _of(self, purpose: Purpose) -> list[VoyageOption]:
        return [option for option in self._legal if option.purpose is purpose]

    def _share(self, points: float) -> float:
        return danger(self._table, points).share

    def _worth(self, answer: VoyageOption) -> float:
        """In lots. A battle costs more than its share as it nears the fleet's strength."""
        table, worth, effects = self._table, self._catalog.worth, dict(answer.effects)
        tribute = answer.price / table.data.prices.lot * ("tribute" in effects)
        fights = (
            self._share(threat_points(table, round(effects["fight"]), table.here.hex)) ** 2
            if "fight" in effects
            else 0
        )
        fights += effects.get("rival_battle", 0) * self._share(rival_points(table)) ** 2
        return (
            fsum(worth.get(key, 0) * size for key, size in effects.items())
            + worth["battle"] * fights
            - tribute
        )

    def _wanted(self, option: VoyageOption) -> int | None:
        """Its place in the list of wishes. One that is listed twice is bought twice.

        The first "ship" there stands for a second ship in the fleet, and so on.
        """
        table, ship = self._table, option.ship
        places = [n for n, it in enumerate(self._catalog.wishes) if it == option.ware]
        had = table.fitted(ship, option.ware) if ship else len(table.ships) - 1
        return next(iter(places[had:]), None)

    def _wished(self, options: Iterable[VoyageOption]) -> VoyageOption | None:
        ranked = [(place, it) for it in options if (place := self._wanted(it)) is not None]
        return min(ranked, key=itemgetter(0))[1] if ranked else None

    @property
    def _spare(self) -> int:
        return self._table.money - _RESERVE * self._table.data.prices.lot

    def _purchase(self) -> VoyageOption | None:
        return self._wished(it for it in self._of(Purpose.IMPROVE) if it.price <= self._spare)

    def _is_late(self) -> bool:
        table = self._table
        return table.season_ends - table.hour < (1 - _LATE) * DAY * table.data.limits.season

    def _is_ready(self, last: VoyageOption) -> bool:
        table = self._table
        enough = table.one(JobRecord).done >= _MOST_JOBS
        return self._is_late() or ((enough or last.chance > 1 - _RASH) and table.in_port)

    def _job(self) -> VoyageOption | None:
        here = self._table.here.hex

        def promise(option: VoyageOption) -> float:
            assert option.job
            trek = 2 + here.distance(option.job.goal)
            return option.job.pay * option.chance ** (0.7 if option.job.foes else 1) / trek

        jobs = [it for it in self._of(Purpose.JOB) if it.job and not it.warning]
        jobs = [it for it in jobs if it.where and (it.where == here or self._course([it.where]))]
        last = next((it for it in jobs if it.job and it.job.last and self._is_ready(it)), None)
        safe = (it for it in jobs if it.job and not it.job.last and it.chance > 1 - _RASH)
        return last or max(safe, key=promise, default=None)

    def _course(self, goals: Sequence[Hex]) -> VoyageOption | None:
        """The safest journey to a goal, or else to a port on the way there."""
        table = self._table

        def left(where: Hex) -> int:
            return min(map(where.distance, goals), default=0)

        def drawbacks(option: VoyageOption) -> tuple[bool, bool, bool, int, float]:
            assert option.where
            short = left(option.where) > 0
            adrift = short and table.sites[option.where].place is not SiteKind.PORT
            return adrift, short, bool(option.caught), option.hours, -option.chance

        journeys = [it for it in self._of(Purpose.TRAVEL) if it.where and not it.warning]
        nearer = (it for it in journeys if it.where and left(it.where) < left(table.here.hex))
        return min(nearer, key=drawbacks, default=None)

    def _sells_a_wish(self, port: Site) -> bool:
        """As far as the map tells, and only if there is money to spare."""
        table, wishes = self._table, self._catalog.wishes
        if self._kind is CaptainKind.MISER or table.money < _FLUSH * table.data.prices.lot:
            return False
        services = port_kind(table, port).services
        wares = (it.kind for it in stock(table, port, table.ships[0]))
        new = any(wishes.count(it) > table.fitted(table.ships[0], it) for it in wares)
        return new or (Service.SHIPS in services and wishes.count("ship") >= len(table.ships))

    def _next_port(self) -> list[Hex]:
        """One that is near and open, has work, and is not where the rival is."""
        table, here = self._table, self._table.here.hex
        if self._kind is CaptainKind.HOMEBODY:
            return [ORIGIN]

        def appeal(port: Hex) -> float:
            shut = closed_for(table, port) > 0 or port.distance(table.one(Rival).next) <= 1
            return (
                len(board_of(table, port))
                + 3 * self._sells_a_wish(table.sites[port])
                - 4 * shut
                - 2 * here.distance(port)
            )

        return [max((it.hex for it in ports(table) if it.hex != here), key=appeal)]

    def _preferences(self) -> Iterator[VoyageOption | None]:
        table, of = self._table, self._of
        yield max(of(Purpose.ANSWER), key=self._worth, default=None)
        rewards = [option for option in of(Purpose.IMPROVE) if option.tab is PortTab.NOW]
        yield self._wished(rewards) or next(iter(rewards), None)
        yield from of(Purpose.GAIN)
        onward = (it for it in of(Purpose.ADVANCE) if not it.price or it.price <= self._spare)
        yield max(onward, key=lambda it: it.chance, default=None)
        yield from of(Purpose.SUPPLY)
        mending = [it for it in of(Purpose.MEND) if it.chance > 0.5 or table.in_port]
        yield from (
            it
            for it in mending
            if it.tab is not PortTab.CREW or not (it.caught or it.hours > table.data.hours.rival)
        )
        yield self._purchase()
        if not table.contract:
            yield self._job()
        elif table.contract.job.goal != table.here.hex:
            yield self._course([table.contract.job.goal])
        if not table.contract:
            yield self._course(self._next_port())
        if not table.in_port:
            yield self._course([it.hex for it in ports(table)])
        yield from of(Purpose.MEND)
        if closed_for(table, table.here.hex) or (
            of(Purpose.TRAVEL) and not table.contract and table.in_port
        ):
            yield from of(Purpose.WAIT)
        if not of(Purpose.TRAVEL):
            yield from sorted(of(Purpose.SACRIFICE), key=lambda it: not it.ware)
        yield from (it for it in of(Purpose.OTHER) if it.tab is PortTab.JOBS)
        yield from (*of(Purpose.TRAVEL), *of(Purpose.WAIT), *self._legal)

    def choice(self) -> VoyageOption | None:
        return next(filter(None, self._preferences()), None)


def choose(voyage: Voyage, captain: CaptainKind = CaptainKind.SENSIBLE) -> VoyageOption:
    chosen = _Captain(voyage, captain).choice()
    assert chosen, f"no choice is left in {voyage.rulebook} voyage {voyage.seed}"
    return chosen


def fight_it_out(voyage: Voyage) -> None:
    battle_setup = voyage.battle_setup()
    battle = Battle.begin(battle_setup.contents, battle_setup.seed)
    officers_orders(battle)
    voyage.settle(battle)


def sail_on(voyage: Voyage, captain: CaptainKind = CaptainKind.SENSIBLE) -> VoyageResult:
    """To the end."""
    for _ in range(_STALL):
        if ending := voyage.ending:
            table = voyage.table
            career, events = table.one(JobRecord), table.so_far(PastEvents).seen
            return VoyageResult(
                ending.won, career.done + career.failed, ending.words, events, voyage_score(table)
            )
        if voyage.encounter:
            fight_it_out(voyage)
        else:
            voyage.take(choose(voyage, captain))
    raise AssertionError(f"{voyage.rulebook} voyage {voyage.seed} never ends")


def play_voyage(
    rulebook: str,
    seed: int,
    house: HouseRules | None = None,
    captain: CaptainKind = CaptainKind.SENSIBLE,
    difficulty: Difficulty = Difficulty.NORMAL,
) -> VoyageResult:
    """Successive seeds take the starting fleets in turn."""
    fleet = listed_fleet(rulebook, seed % len(voyage_catalog(rulebook).fleets), seed)
    return sail_on(
        Voyage.begin(rulebook, seed, fleet=fleet, house=house, difficulty=difficulty), captain
    )


def summary(results: Sequence[VoyageResult]) -> dict[str, Any]:
    endings = Counter(it.words for it in results)
    return {
        "games": len(results),
        "won": sum(it.won for it in results),
        "median_jobs": statistics.median(it.jobs for it in results),
        "median_score": statistics.median(it.score for it in results),
        "endings": dict(endings.most_common()),
    }
