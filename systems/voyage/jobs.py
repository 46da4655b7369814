"""Taking a job, and finishing it."""

from collections.abc import Iterator
from functools import partial

from components.dice import Dice
from components.identity import BATTLE
from components.voyage import (
    Contract,
    Encounter,
    FleetLocation,
    Job,
    JobBoards,
    JobKind,
    JobRecord,
    SiteKind,
)
from systems.core.mechanic import Stat
from systems.voyage.enemies import danger, terrain_at
from systems.voyage.job_boards import WORDING, readable
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import change_standing, closed_for
from systems.voyage.refits import is_fit
from systems.voyage.rival import go_to_lair, leave_lair
from systems.voyage.rival_fleet import enemy_points
from systems.voyage.table import VoyageMechanic, VoyageTable
from systems.voyage.wording import counted, duration


def _returns(voyage: VoyageTable, job: Job) -> tuple[int, ...]:
    terms = voyage.data.jobs.get(job.kind)
    return terms.returns if terms else (100,)


def _outlook(voyage: VoyageTable, job: Job) -> tuple[float, str]:
    if job.foes:
        risk = danger(voyage, enemy_points(voyage, job.foes, job.kind is JobKind.FINALE))
        return risk.chance, risk.words
    returns = _returns(voyage, job)
    if len(returns) == 1:
        return (
            1,
            "No fight, but for an ambush on the way"
            if job.kind is not JobKind.AWAY
            else "A run of rolls, with risk to the party",
        )
    pays = ", ".join(str(job.pay * it // 100).replace("-", "−") for it in returns)
    return sum(returns) / 100 / len(returns), f"A d{len(returns)} decides: {pays}"


def brief(job: Job) -> str:
    return (
        WORDING[job.kind].brief.format(load=job.load, crates=counted(job.load, "crate"))
        + " Finish it to win the voyage." * job.last
    )


def _terms(voyage: VoyageTable, job: Job) -> str:
    away, goal = voyage.here.hex.distance(job.goal), voyage.sites[job.goal]
    ground = job.foes and job.kind is not JobKind.FINALE and terrain_at(voyage, goal).words
    sentences = (
        f"{away} hex{'es' * (away != 1)} away{f', {ground}' * bool(ground)}.",
        brief(job),
        job.harms and f"{voyage.sites[job.harms].name} will resent it.",
        *(it.remark(voyage, job) for it in voyage.mechanics if it.remark),
    )
    return " ".join(it for it in sentences if isinstance(it, str))


def _bar(voyage: VoyageTable, job: Job) -> str | None:
    if voyage.contract:
        return "You have a job in hand"
    if not job.last and (hours := closed_for(voyage, job.port)):
        return f"{voyage.sites[job.port].name} is closed for {duration(hours)}"
    if job.load and job.port != voyage.here.hex:
        return f"The load waits at {voyage.sites[job.port].name}"
    return next(filter(None, (it.bar(voyage, job) for it in voyage.mechanics if it.bar)), None)


def _take(voyage: VoyageTable, job: Job) -> None:
    voyage.put(BATTLE, contract := Contract(job, voyage.ships[0] if job.load else None))
    others = tuple(it for it in voyage.one(JobBoards).jobs if it is not job)
    voyage.put(BATTLE, JobBoards(others))
    if job.kind is JobKind.FINALE:
        go_to_lair(voyage)
    voyage.note(f"Took the job: {job.title}, for {voyage.data.money(job.pay)}")
    for mechanic in voyage.mechanics:
        if mechanic.loaded and job.load:
            mechanic.loaded(voyage, contract)


def close_job(voyage: VoyageTable, failure: str | None = None) -> None:
    contract, career, data = voyage.one(Contract), voyage.one(JobRecord), voyage.data
    job, returns = contract.job, _returns(voyage, contract.job)
    voyage.drop(BATTLE, Contract)
    if job.kind is JobKind.FINALE:
        leave_lair(voyage)
    if not job.last:
        change_standing(voyage, job.port, -1 if failure else 1)
    if job.harms and not failure:
        change_standing(voyage, job.harms, -1)
    for mechanic in voyage.mechanics:
        if mechanic.job_closed:
            mechanic.job_closed(voyage)
        if mechanic.unloaded and contract.carrier in voyage.ships:
            mechanic.unloaded(voyage, contract)
    if failure:
        voyage.update(BATTLE, JobRecord, failed=career.failed + 1)
        voyage.note(f"Failed: {job.title}. {failure}")
    else:
        face = voyage.chance.total(Dice(1, len(returns)), "returns") if returns[1:] else 1
        voyage.earn(pay := job.pay * returns[face - 1] // 100)
        voyage.update(BATTLE, JobRecord, done=career.done + 1)
        voyage.note(
            f"Done: {job.title}. It {'paid' if pay >= 0 else 'lost'} {data.money(abs(pay))}"
        )
        for mechanic in voyage.mechanics:
            if mechanic.job_done:
                mechanic.job_done(voyage)
        if job.last:
            voyage.end(True, "The last contract is done, and your name is made.")


def _engage(voyage: VoyageTable, job: Job) -> None:
    voyage.put(BATTLE, Encounter(job.title, job.foes, job.kind, job.kind is JobKind.FINALE))
    voyage.note("The enemy is in sight")


def _finish(voyage: VoyageTable) -> None:
    voyage.update(
        BATTLE, FleetLocation, landed=voyage.here.place in (SiteKind.PORT, SiteKind.PLANET)
    )
    close_job(voyage)


def _in_hand(voyage: VoyageTable, job: Job) -> Iterator[VoyageOption]:
    now, icon = partial(VoyageOption, PortTab.NOW, Purpose.ADVANCE), WORDING[job.kind].icon
    chance, odds = _outlook(voyage, job)
    if job.goal == voyage.here.hex and job.foes:
        unfit = (
            None if any(is_fit(voyage, it) for it in voyage.ships) else "No ship is fit to fight"
        )
        yield now(
            "Engage",
            "attack",
            brief(job),
            partial(_engage, voyage, job),
            odds=odds,
            chance=chance,
            obstacle=unfit,
        )
    elif job.goal == voyage.here.hex and job.kind is not JobKind.AWAY:
        label, hours = ("Deliver", 0) if job.kind.delivery else ("Survey", voyage.data.hours.survey)
        lacking = (
            None
            if job.kind.delivery
            else next(
                filter(None, (it.bar(voyage, job) for it in voyage.mechanics if it.bar)), None
            )
        )
        gamble = odds if _returns(voyage, job)[1:] else f"It pays {voyage.data.money(job.pay)}"
        yield now(
            label,
            icon,
            brief(job),
            partial(_finish, voyage),
            hours=hours,
            odds=gamble,
            obstacle=lacking,
            automatic=job.kind.delivery,
        )
    left = voyage.data.limits.failures - voyage.one(JobRecord).failed - 1
    margin = f"You can afford {left - 1} more" if left else "This one ends the voyage"
    warning = f"It counts as a failure. {margin}"
    drop = partial(close_job, voyage, "You gave it up.")
    yield VoyageOption(
        PortTab.JOBS, Purpose.OTHER, "Give up the job", "withdraw", job.title, drop, warning=warning
    )


def _options(voyage: VoyageTable) -> Iterator[VoyageOption]:
    if voyage.contract:
        yield from _in_hand(voyage, voyage.contract.job)
    for job in readable(voyage):
        chance, odds = _outlook(voyage, job)
        cautions = (it.caution(voyage, job) for it in voyage.mechanics if it.caution)
        yield VoyageOption(
            PortTab.JOBS,
            Purpose.JOB,
            job.title,
            WORDING[job.kind].icon,
            _terms(voyage, job),
            partial(_take, voyage, job),
            odds=odds,
            chance=chance,
            obstacle=_bar(voyage, job),
            warning=next(filter(None, cautions), ""),
            where=job.goal,
            job=job,
        )


def _stats(voyage: VoyageTable) -> Iterator[Stat]:
    career, limits = voyage.one(JobRecord), voyage.data.limits
    goal = f" After {limits.jobs}, the last contract is on offer." if limits.jobs else ""
    done = (
        f"{career.done} of {limits.jobs + 1}"
        if limits.jobs and career.done <= limits.jobs
        else str(career.done)
    )
    yield Stat("Jobs", done, f"Those that are done.{goal}")
    yield Stat(
        "Failed", f"{career.failed} of {limits.failures}", "At that many, the voyage is lost."
    )


JOBS = VoyageMechanic(options=_options, stats=_stats)
