"""A CHA test for better pay."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.identity import BATTLE, Id
from components.void.ship import Charisma
from components.voyage import Contract, Job
from systems.checks.roll_under import pass_chance, passes
from systems.core.offers import percent
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.table import VoyageMechanic
from systems.voyage.void.crew import best_talker
from systems.voyage.void.table import VoidVoyage


def _raise(voyage: VoidVoyage, job: Job) -> int:
    return -(-job.pay * voyage.data.limits.haggle_percent // 100)


def _haggle(voyage: VoidVoyage, contract: Contract, one: Id) -> None:
    score, job = voyage.get(one, Charisma).score, contract.job
    passed = passes(voyage.chance, score, "CHA")
    job = replace(job, pay=job.pay + _raise(voyage, job) * passed, haggled=True)
    voyage.put(BATTLE, replace(contract, job=job))
    voyage.put(one, Charisma(max(1, score - (not passed))))
    voyage.note(
        f"{voyage.name(one)} "
        + (
            f"talks the pay up to {voyage.data.money(job.pay)}"
            if passed
            else "is laughed at, and loses 1 CHA"
        )
    )


def _options(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    contract = voyage.contract
    if not contract or contract.job.haggled or contract.job.port != voyage.here.hex:
        return
    one = best_talker(voyage)
    chance = pass_chance(voyage.get(one, Charisma).score)
    more = voyage.data.money(_raise(voyage, contract.job))
    about = f"{voyage.name(one)} asks for {more} more. A failure costs 1 CHA."
    yield VoyageOption(
        PortTab.JOBS,
        Purpose.GAIN,
        "Haggle",
        "comms",
        about,
        partial(_haggle, voyage, contract, one),
        odds=f"CHA test {percent(chance)}",
        chance=float(chance),
    )


HAGGLING = VoyageMechanic(options=_options)
