"""The debt on a ship, its monthly payments, and the hunters who come for those who dodge."""

from collections.abc import Iterator
from functools import partial

from components.identity import BATTLE
from components.voyages import Debt, Whereabouts
from systems.core.rulebook import Stat
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose


def _begin(cruise: Cruise) -> None:
    prices = cruise.almanac.prices
    cruise.put(
        BATTLE,
        Debt(
            prices["ship"]
            - prices["payment_error"] * cruise.fitted(cruise.ships[0], "payment-error")
        ),
    )


def _dodge(cruise: Cruise) -> None:
    """The debt doubles only the first time."""
    debt = cruise.one(Debt)
    cruise.update(
        BATTLE, Debt, owed=debt.owed * (1 if debt.doubled else 2), withheld=True, doubled=True
    )
    owed = cruise.almanac.money(cruise.one(Debt).owed)
    cruise.note(f"A payment is dodged. You owe {owed}, and bounty hunters are out")


def _fall_due(cruise: Cruise, hours: int) -> None:
    almanac, debt = cruise.almanac, cruise.one(Debt)
    months = cruise.one(Whereabouts).hour // almanac.hours["month"]
    if months == debt.months:
        return
    due = min(debt.owed, debt.arrears + (months - debt.months) * almanac.prices["instalment"])
    paid = 0 if debt.withheld else min(due, cruise.money)
    cruise.earn(-paid)
    cruise.update(BATTLE, Debt, owed=debt.owed - paid, months=months, arrears=due - paid)
    cruise.note(
        f"Paid {almanac.money(paid)} of the debt"
        if paid == due
        else f"You are {almanac.money(due - paid)} behind on the debt"
    )
    if paid == debt.owed:
        _clear(cruise)
    elif due - paid > almanac.limits["arrears"] and not debt.withheld:
        _dodge(cruise)


def _clear(cruise: Cruise) -> None:
    cruise.update(BATTLE, Debt, owed=0)
    cruise.end(True, "The debt is cleared, and the ship is yours.")


def _catch_up(cruise: Cruise) -> None:
    debt = cruise.one(Debt)
    cruise.update(BATTLE, Debt, owed=debt.owed - debt.arrears, arrears=0, withheld=False)


def _deals(cruise: Cruise) -> Iterator[Deal]:
    debt, deal = cruise.one(Debt), partial(Deal, Counter.TRADE)
    yield deal(
        Purpose.ADVANCE,
        "Clear the debt",
        "flag",
        "This wins the voyage.",
        partial(_clear, cruise),
        debt.owed,
        ashore=True,
    )
    if debt.withheld:
        about = "You pay what is overdue, and the hunters are called off. The debt stays doubled."
        yield deal(
            Purpose.MEND,
            "Start paying again",
            "check",
            about,
            partial(_catch_up, cruise),
            debt.arrears,
            ashore=True,
        )
    else:
        warning = "Bounty hunters come for you" + ", and the debt doubles" * (not debt.doubled)
        yield deal(
            Purpose.OTHER,
            "Stop paying",
            "run",
            "You keep the monthly payment.",
            partial(_dodge, cruise),
            warning=warning,
        )


def _stats(cruise: Cruise) -> Iterator[Stat]:
    debt, almanac = cruise.one(Debt), cruise.almanac
    about = (
        f"Clear it in port to win. Each month takes {almanac.money(almanac.prices['instalment'])}. "
        f"To be more than {almanac.money(almanac.limits['arrears'])} behind is to dodge it, "
        "which doubles it."
    )
    yield Stat("Debt, hunted" if debt.withheld else "Debt", almanac.money(debt.owed), about)


DEBT = Custom(deals=_deals, begin=_begin, time=_fall_due, stats=_stats)
