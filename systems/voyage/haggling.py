"""A CHA test for better pay."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.identity import BATTLE, Id
from components.starships import Charisma
from components.voyages import Contract, Posted
from systems.checks.roll_under import pass_chance, passes
from systems.core.offers import percent
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose


def _raise(cruise: Cruise, job: Posted) -> int:
    return -(-job.pay * cruise.almanac.limits["haggle_percent"] // 100)


def _haggle(cruise: Cruise, contract: Contract, one: Id) -> None:
    score, job = cruise.get(one, Charisma).score, contract.job
    passed = passes(cruise.chance, score, "CHA")
    job = replace(job, pay=job.pay + _raise(cruise, job) * passed, haggled=True)
    cruise.put(BATTLE, replace(contract, job=job))
    cruise.put(one, Charisma(max(1, score - (not passed))))
    cruise.note(
        f"{cruise.name(one)} "
        + (
            f"talks the pay up to {cruise.almanac.money(job.pay)}"
            if passed
            else "is laughed at, and loses 1 CHA"
        )
    )


def _deals(cruise: Cruise) -> Iterator[Deal]:
    contract = cruise.contract
    if not contract or contract.job.haggled or contract.job.port != cruise.here.hex:
        return
    one = max(
        (it for ship in cruise.ships for it in cruise.people(ship)),
        key=lambda it: cruise.get(it, Charisma).score,
    )
    chance = pass_chance(cruise.get(one, Charisma).score)
    more = cruise.almanac.money(_raise(cruise, contract.job))
    about = f"{cruise.name(one)} asks for {more} more. A failure costs 1 CHA."
    yield Deal(
        Counter.JOBS,
        Purpose.GAIN,
        "Haggle",
        "comms",
        about,
        partial(_haggle, cruise, contract, one),
        odds=f"CHA test {percent(chance)}",
        chance=float(chance),
    )


HAGGLING = Custom(deals=_deals)
