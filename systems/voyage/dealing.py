"""The one door into a voyage's rules: a deal is offered, checked and struck."""

from collections.abc import Iterator, Sequence

from components.identity import BATTLE, Id
from components.voyages import Career, Encounter, Landfall, Landing, Logbook, Whereabouts
from systems.core.rulebook import Notice, Stat
from systems.voyage.cruise import DAY, Counter, Cruise, Deal, Purpose

# With none of these open to it, a fleet can never move again.
_FREEING = (
    Purpose.TRAVEL,
    Purpose.ADVANCE,
    Purpose.MEND,
    Purpose.SUPPLY,
    Purpose.GAIN,
    Purpose.SACRIFICE,
)


def _offered(cruise: Cruise) -> Iterator[Deal]:
    for custom in cruise.customs:
        yield from custom.deals(cruise) if custom.deals else ()


def deals(cruise: Cruise) -> list[Deal]:
    """None while a battle waits, and only those of an away mission while its party is down."""
    if cruise.has(BATTLE, Landfall) or cruise.has(BATTLE, Encounter):
        return []
    landing = cruise.find(BATTLE, Landing)
    away = landing is not None and landing.results is not None
    offered = [deal for deal in _offered(cruise) if not away or deal.counter is Counter.NOW]
    return [*_overhaul(cruise, offered), *offered]


def _overhaul(cruise: Cruise, offered: Sequence[Deal]) -> Iterator[Deal]:
    """Every repair and supply that is certain, as one deal."""
    sure = [
        deal
        for deal in offered
        if deal.counter is Counter.REPAIR and deal.purpose in (Purpose.MEND, Purpose.SUPPLY)
        if not (deal.odds or deal.obstacle)
    ]
    price = sum(deal.price for deal in sure)

    def resolve() -> None:
        cruise.earn(-price)
        for deal in sure:
            deal.resolve()
        cruise.note("The fleet is repaired and restocked")
        cruise.pass_time(sum(deal.hours for deal in sure if not deal.timed))

    if cruise.in_port and len(sure) > 1:
        yield Deal(
            Counter.REPAIR,
            Purpose.OTHER,
            "Repair and restock everything",
            "check",
            f"All {len(sure)} below that need no roll.",
            resolve,
            price,
            sum(deal.hours for deal in sure),
            ashore=True,
            timed=True,
        )


def refusal(cruise: Cruise, deal: Deal) -> str | None:
    if deal.ashore and not cruise.in_port:
        return "Only in port"
    short = deal.price - cruise.money
    return deal.obstacle or (f"You are {cruise.almanac.money(short)} short" if short > 0 else None)


def strike(cruise: Cruise, deal: Deal) -> None:
    """For a deal that has passed its check."""
    lines = len(cruise.one(Logbook).lines)
    if deal.ashore:
        cruise.update(BATTLE, Whereabouts, landed=True)
    cruise.earn(0 if deal.timed else -deal.price)
    deal.resolve()
    if len(cruise.one(Logbook).lines) == lines and deal.purpose is not Purpose.OTHER:
        whose = f"{cruise.name(deal.ship)}: " if deal.ship in cruise.ships and deal.ship else ""
        cost = f", for {cruise.almanac.money(abs(deal.price))}" * bool(deal.price)
        cruise.note(f"{whose}{f'{deal.heading}: ' * bool(deal.heading)}{deal.label}{cost}")
    cruise.pass_time(0 if deal.timed else deal.hours)
    judge(cruise)


def judge(cruise: Cruise) -> None:
    limits = cruise.almanac.limits
    if not cruise.ships:
        cruise.end(False, "The last ship is lost.")
    elif cruise.one(Career).failed >= limits["failures"]:
        cruise.end(False, f"After {limits['failures']} failed jobs, nobody will hire you.")
    elif "season" in limits and cruise.one(Whereabouts).hour > DAY * limits["season"]:
        cruise.end(False, "The season has ended, with the last contract undone.")
    elif not (cruise.has(BATTLE, Encounter) or cruise.has(BATTLE, Landfall) or _can_move(cruise)):
        cruise.end(False, "You are stranded, with nothing to sell.")


def _can_move(cruise: Cruise) -> bool:
    return any(deal.purpose in _FREEING and not refusal(cruise, deal) for deal in _offered(cruise))


def stats(cruise: Cruise) -> list[Stat]:
    return [stat for custom in cruise.customs if custom.stats for stat in custom.stats(cruise)]


def notices(cruise: Cruise, ship: Id) -> list[Notice]:
    return [
        it for custom in cruise.customs if custom.notices for it in custom.notices(cruise, ship)
    ]
