"""The one door into a voyage's rules: an option is offered, checked and taken."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from components.identity import BATTLE, Id
from components.voyage import Encounter, FleetLocation, JobRecord, Logbook, VoyageEnding
from systems.core.mechanic import Notice, Stat
from systems.voyage.events import answers, open_event
from systems.voyage.jobs import close_job
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import closed_for
from systems.voyage.refits import is_fit
from systems.voyage.rival import confront, first_meeting
from systems.voyage.service_records import call_the_roll
from systems.voyage.table import VoyageTable
from systems.voyage.wording import duration

# With none of these open to it, a fleet can never move again.
_FREEING = (
    Purpose.TRAVEL,
    Purpose.ADVANCE,
    Purpose.MEND,
    Purpose.SUPPLY,
    Purpose.GAIN,
    Purpose.SACRIFICE,
)


_EVEN_IF_CLOSED = (Purpose.SUPPLY, Purpose.GAIN, Purpose.SACRIFICE, Purpose.ADVANCE)
_UNLOGGED = (Purpose.OTHER, Purpose.WAIT)


def _offered(voyage: VoyageTable) -> Iterator[VoyageOption]:
    for mechanic in voyage.mechanics:
        yield from mechanic.options(voyage) if mechanic.options else ()


def options(voyage: VoyageTable) -> list[VoyageOption]:
    """None while a battle waits, and only its own during an event or an away mission."""
    if voyage.has(BATTLE, VoyageEnding) or voyage.has(BATTLE, Encounter):
        return []
    if event := open_event(voyage):
        offered = answers(voyage, event)
    else:
        away = voyage.is_party_away()
        offered = [option for option in _offered(voyage) if not away or option.tab is PortTab.NOW]
    meeting = cache(lambda hours: first_meeting(voyage, [(voyage.here.hex, hours)]))
    return [
        replace(it, caught=meeting(it.hours))
        if it.hours and it.purpose is not Purpose.TRAVEL
        else it
        for it in (*_overhaul(voyage, offered), *offered)
    ]


def _overhaul(voyage: VoyageTable, offered: Sequence[VoyageOption]) -> Iterator[VoyageOption]:
    """Every repair and supply that is certain, as one option."""
    sure = [
        option
        for option in offered
        if option.tab is PortTab.REPAIR and option.purpose in (Purpose.MEND, Purpose.SUPPLY)
        if option.chance == 1 and not option.obstacle
    ]
    price = sum(option.price for option in sure)

    def resolve() -> None:
        voyage.earn(-price)
        for option in sure:
            option.resolve()
        voyage.note("The fleet is repaired and restocked")
        voyage.pass_time(sum(option.hours for option in sure if not option.timed))

    if voyage.in_port and len(sure) > 1:
        yield VoyageOption(
            PortTab.REPAIR,
            Purpose.OTHER,
            "Repair and restock everything",
            "check",
            f"All {len(sure)} below that need no roll.",
            resolve,
            price,
            sum(option.hours for option in sure),
            ashore=True,
            timed=True,
        )


def refusal(voyage: VoyageTable, option: VoyageOption) -> str | None:
    if option.ashore and not voyage.in_port:
        return "Only in port"
    if (
        option.ashore
        and option.purpose not in _EVEN_IF_CLOSED
        and (hours := closed_for(voyage, voyage.here.hex))
    ):
        return f"{voyage.here.name} is closed for {duration(hours)}"
    short = option.price - voyage.money
    return option.obstacle or (f"You are {voyage.data.money(short)} short" if short > 0 else None)


def take_option(voyage: VoyageTable, option: VoyageOption) -> None:
    """For an option that has passed its check."""
    lines = len(voyage.one(Logbook).lines)
    if option.ashore:
        voyage.update(BATTLE, FleetLocation, landed=True)
    voyage.earn(0 if option.timed else -option.price)
    option.resolve()
    if len(voyage.one(Logbook).lines) == lines and option.purpose not in _UNLOGGED:
        whose = (
            f"{voyage.name(option.ship)}: " if option.ship in voyage.ships and option.ship else ""
        )
        cost = f", for {voyage.data.money(abs(option.price))}" * bool(option.price)
        voyage.note(f"{whose}{f'{option.heading}: ' * bool(option.heading)}{option.label}{cost}")
    voyage.pass_time(0 if option.timed else option.hours)
    judge(voyage)


def judge(voyage: VoyageTable) -> None:
    limits = voyage.data.limits
    carrier = voyage.contract and voyage.contract.carrier
    if voyage.ships and carrier and carrier not in voyage.ships:
        close_job(voyage, "The load went down with the ship.")
    call_the_roll(voyage)
    confront(voyage)
    if not voyage.ships:
        voyage.end(False, "The last ship is lost.")
    elif voyage.one(JobRecord).failed >= limits.failures:
        voyage.end(False, f"After {limits.failures} failed jobs, nobody will hire you.")
    elif voyage.hour > voyage.season_ends:
        voyage.end(False, "The season has ended, with the last contract undone.")
    elif voyage.has(BATTLE, Encounter) and not any(is_fit(voyage, it) for it in voyage.ships):
        voyage.end(False, "You were caught with no ship fit to fight.")
    elif voyage.is_free() and not _can_move(voyage):
        voyage.end(False, "You are stranded, with nothing to sell.")


def _can_move(voyage: VoyageTable) -> bool:
    """A closed port will open again."""
    return bool(closed_for(voyage, voyage.here.hex)) or any(
        option.purpose in _FREEING and not refusal(voyage, option) for option in _offered(voyage)
    )


def stats(voyage: VoyageTable) -> list[Stat]:
    return [
        stat for mechanic in voyage.mechanics if mechanic.stats for stat in mechanic.stats(voyage)
    ]


def notices(voyage: VoyageTable, ship: Id) -> list[Notice]:
    return [
        it
        for mechanic in voyage.mechanics
        if mechanic.notices
        for it in mechanic.notices(voyage, ship)
    ]
