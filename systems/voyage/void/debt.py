"""The debt on a ship, its monthly payments, and the hunters who come for those who dodge."""

from collections.abc import Iterator
from functools import partial

from components.identity import BATTLE
from components.void.voyage import Debt
from components.voyage import FleetLocation
from systems.core.mechanic import Stat
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.table import VoyageMechanic
from systems.voyage.void.data import Quirk
from systems.voyage.void.table import VoidVoyage


def _begin(voyage: VoidVoyage) -> None:
    prices = voyage.data.prices
    voyage.put(
        BATTLE,
        Debt(
            prices.ship - prices.payment_error * voyage.fitted(voyage.ships[0], Quirk.PAYMENT_ERROR)
        ),
    )


def _dodge(voyage: VoidVoyage) -> None:
    """The debt doubles only the first time."""
    debt = voyage.one(Debt)
    voyage.update(
        BATTLE, Debt, owed=debt.owed * (1 if debt.doubled else 2), withheld=True, doubled=True
    )
    owed = voyage.data.money(voyage.one(Debt).owed)
    voyage.note(f"A payment is dodged. You owe {owed}, and bounty hunters are out")


def _fall_due(voyage: VoidVoyage, hours: int) -> None:
    data, debt = voyage.data, voyage.one(Debt)
    months = voyage.one(FleetLocation).hour // data.hours.month
    if months == debt.months:
        return
    due = min(debt.owed, debt.arrears + (months - debt.months) * data.prices.instalment)
    paid = 0 if debt.withheld else min(due, voyage.money)
    voyage.earn(-paid)
    voyage.update(BATTLE, Debt, owed=debt.owed - paid, months=months, arrears=due - paid)
    voyage.note(
        f"Paid {data.money(paid)} of the debt"
        if paid == due
        else f"You are {data.money(due - paid)} behind on the debt"
    )
    if paid == debt.owed:
        _clear(voyage)
    elif due - paid > data.limits.arrears and not debt.withheld:
        _dodge(voyage)


def _clear(voyage: VoidVoyage) -> None:
    voyage.update(BATTLE, Debt, owed=0)
    voyage.end(True, "The debt is cleared, and the ship is yours.")


def _catch_up(voyage: VoidVoyage) -> None:
    debt = voyage.one(Debt)
    voyage.update(BATTLE, Debt, owed=debt.owed - debt.arrears, arrears=0, withheld=False)


def _options(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    debt, option = voyage.one(Debt), partial(VoyageOption, PortTab.TRADE)
    yield option(
        Purpose.ADVANCE,
        "Clear the debt",
        "flag",
        "This wins the voyage.",
        partial(_clear, voyage),
        debt.owed,
        ashore=True,
    )
    if debt.withheld:
        about = "You pay what is overdue, and the hunters are called off. The debt stays doubled."
        yield option(
            Purpose.MEND,
            "Start paying again",
            "check",
            about,
            partial(_catch_up, voyage),
            debt.arrears,
            ashore=True,
        )
    else:
        warning = "Bounty hunters come for you" + ", and the debt doubles" * (not debt.doubled)
        yield option(
            Purpose.OTHER,
            "Stop paying",
            "run",
            "You keep the monthly payment.",
            partial(_dodge, voyage),
            warning=warning,
        )


def _stats(voyage: VoidVoyage) -> Iterator[Stat]:
    debt, data = voyage.one(Debt), voyage.data
    about = (
        f"Clear it in port to win. Each month takes {data.money(data.prices.instalment)}. "
        f"To be more than {data.money(data.limits.arrears)} behind is to dodge it, "
        "which doubles it."
    )
    yield Stat("Debt, hunted" if debt.withheld else "Debt", data.money(debt.owed), about)


DEBT = VoyageMechanic(options=_options, begin=_begin, time=_fall_due, stats=_stats)
