"""The debt on a ship, its monthly payments, and the hunters who come for those who dodge."""

from collections.abc import Iterator
from functools import partial

from components.identity import BATTLE
from components.rival import Rival
from components.void.voyage import Debt
from components.voyage import FleetLocation
from systems.core.mechanic import Stat
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.table import EventEffect, VoyageMechanic
from systems.voyage.void.data import Quirk
from systems.voyage.void.table import VoidVoyage
from systems.voyage.wording import signed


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
    if not debt.owed:
        return
    voyage.update(
        BATTLE, Debt, owed=debt.owed * (1 if debt.doubled else 2), withheld=True, doubled=True
    )
    owed = voyage.data.money(voyage.one(Debt).owed)
    voyage.note(f"A payment is dodged. You owe {owed}, and bounty hunters are out")


def _fall_due(voyage: VoidVoyage, hours: int) -> None:
    data, debt = voyage.data, voyage.one(Debt)
    months = voyage.one(FleetLocation).hour // data.hours.month
    if months == debt.months or not debt.owed:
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
    voyage.update(BATTLE, Debt, owed=0, arrears=0, withheld=False)
    voyage.note(
        f"The debt is cleared, but {voyage.one(Rival).name} will not give up the ship's papers"
    )


def _change(voyage: VoidVoyage, lots: int) -> None:
    """A debt that is paid stays paid, and the last of one is only paid in port."""
    if owed := voyage.one(Debt).owed:
        voyage.update(BATTLE, Debt, owed=max(1, owed + lots * voyage.data.prices.lot))


def _catch_up(voyage: VoidVoyage) -> None:
    debt = voyage.one(Debt)
    voyage.update(BATTLE, Debt, owed=debt.owed - debt.arrears, arrears=0, withheld=False)


def _options(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    debt, option = voyage.one(Debt), partial(VoyageOption, PortTab.TRADE)
    if not debt.owed:
        return
    yield option(
        Purpose.ADVANCE,
        "Clear the debt",
        "flag",
        "This opens the last contract, against the collector. Be ready for it.",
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


def _stats(voyage: VoidVoyage) -> Iterator[Stat]:
    debt, data = voyage.one(Debt), voyage.data
    about = (
        f"Clear it in port, to open the last contract. "
        f"Each month takes {data.money(data.prices.instalment)}. "
        f"To be more than {data.money(data.limits.arrears)} behind is to dodge it, "
        "which doubles it."
    )
    yield Stat("Debt, hunted" if debt.withheld else "Debt", data.money(debt.owed), about)


DEBT = VoyageMechanic(
    options=_options,
    begin=_begin,
    time=_fall_due,
    stats=_stats,
    effects={
        "debt": EventEffect(lambda it, n: f"{signed(n * it.data.prices.lot)}G of debt", _change),
        "dodge": EventEffect(
            lambda it, n: "the debt doubles, and bounty hunters come", lambda it, n: _dodge(it)
        ),
    },
)
