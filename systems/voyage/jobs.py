"""Job boards, taking a job, and finishing it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.dice import Dice
from components.identity import BATTLE
from components.voyage import (
    Contract,
    Encounter,
    Fleet,
    FleetLocation,
    Job,
    JobBoards,
    JobKind,
    JobRecord,
    ScoutedHexes,
    Sector,
    Site,
    SiteKind,
)
from systems.core.chance import Stream
from systems.core.mechanic import Stat
from systems.voyage.data import Foe
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import is_fit, strength
from systems.voyage.sector import site_name
from systems.voyage.table import VoyageMechanic, VoyageTable
from systems.voyage.wording import counted

_TITLES = {
    JobKind.BOUNTY: ("skull", "Bounty at {goal}", "Hunt down their leader."),
    JobKind.ESCORT: ("defend", "Escort past {goal}", "See a freighter safely across the map."),
    JobKind.SALVAGE: (
        "arm",
        "Salvage at {goal}",
        "Take most of the crates, or drive off the rivals. You keep what you take.",
    ),
    JobKind.CARGO: ("cargo", "Cargo to {goal}", "Deliver {crates}."),
    JobKind.CONTRABAND: ("hidden", "Contraband to {goal}", "Get {crates} past the customs."),
    JobKind.PASSENGERS: ("crew", "Passengers to {goal}", "Deliver {load} people alive."),
    JobKind.SURVEY: ("science", "Survey of {goal}", "Go and take readings."),
    JobKind.AWAY: ("suit", "{mission} at {goal}", "Send a party down."),
}
_DANGERS = ((0.4, "Low"), (0.65, "Moderate"), (0.9, "High"), (float("inf"), "Deadly"))
_NEAREST, _DELIVERY = 2, 3  # hexes


def pick_foes(voyage: VoyageTable, dice: Stream, percent: int) -> tuple[str, ...]:
    """As near as a few tries come to that share of the fleet's first points, which grows."""
    data, growth = voyage.data, voyage.data.limits.growth * voyage.one(JobRecord).done
    points, costs = voyage.one(Fleet).standard * (percent + growth) / 100, data.foes
    kinds = [kind for kind in costs if kind not in tuple(Foe)]
    tries = ([dice.choice(kinds) for _ in range(dice.face(data.limits.foes))] for _ in range(12))
    nearest = min(tries, key=lambda fleet: abs(sum(costs[it] for it in fleet) - points))
    return tuple(sorted(nearest, key=lambda it: -costs[it]))


def danger(voyage: VoyageTable, foes: tuple[str, ...]) -> tuple[float, str]:
    """Their points as a share of the fleet's present strength, and in words."""
    points, ours = sum(voyage.data.foes.get(it, 0) for it in foes), strength(voyage)
    share = points / max(1, ours)
    word = next(word for limit, word in _DANGERS if share < limit)
    return share, f"{word} danger: {points} points against your {ours:.0f}"


def _post(voyage: VoyageTable, dice: Stream, port: Site, job_kind: JobKind, reach: int) -> Job:
    data, sites = voyage.data, voyage.sites.values()
    terms, near = (
        data.jobs[job_kind],
        [it for it in sites if 0 < it.hex.distance(port.hex) <= reach],
    )
    goals = [it for it in near if (it.place is SiteKind.PORT) == job_kind.delivery]
    if job_kind in (JobKind.SURVEY, JobKind.AWAY):
        goals = [it for it in goals if it.place is not SiteKind.SPACE] or goals
    goal, share = dice.choice(goals), dice.face(101) - 1

    def scaled(bounds: tuple[int, int]) -> int:
        return bounds[0] + round((bounds[1] - bounds[0]) * share / 100)

    missions = voyage.mission_titles()
    mission = dice.choice(list(missions)) if job_kind is JobKind.AWAY else ""
    title = _TITLES[job_kind][1].format(goal=site_name(goal), mission=mission and missions[mission])
    foes = pick_foes(voyage, dice, scaled(terms.threat)) if any(terms.threat) else ()
    return Job(
        job_kind, title, port.hex, goal.hex, scaled(terms.pay), foes, scaled(terms.load), mission
    )


def post_jobs(voyage: VoyageTable) -> None:
    """Every board is new after each job. Its first is a bounty next door, which anyone may take."""
    data, career = voyage.data, voyage.one(JobRecord)
    dice = Stream(f"jobs:{voyage.one(Sector).seed}:{career.done + career.failed}")
    job_kinds = [job_kind for job_kind, terms in data.jobs.items() for _ in range(terms.weight)]
    jobs = []
    for port in (site for site in voyage.sites.values() if site.place is SiteKind.PORT):
        jobs.append(first := _post(voyage, dice, port, JobKind.BOUNTY, 1))
        if data.limits.jobs is not None and career.done >= data.limits.jobs:
            title, foes = (
                f"The last contract, at {site_name(voyage.sites[first.goal])}",
                pick_foes(voyage, dice, data.limits.last_threat),
            )
            jobs[-1] = replace(
                first, title=title, foes=foes, pay=data.prices.last_contract, last=True
            )
        for job_kind in (dice.choice(job_kinds) for _ in range(data.limits.board - 1)):
            jobs.append(
                _post(voyage, dice, port, job_kind, _DELIVERY if job_kind.delivery else _NEAREST)
            )
    voyage.put(BATTLE, JobBoards(tuple(jobs)), ScoutedHexes())


def readable(voyage: VoyageTable) -> list[Job]:
    """The jobs on the boards that the fleet can read, the nearest first."""
    here = voyage.here.hex
    heard = {here, *(port for it in voyage.mechanics if it.hears for port in it.hears(voyage))}
    return sorted(
        (it for it in voyage.one(JobBoards).jobs if it.port in heard),
        key=lambda it: here.distance(it.port),
    )


def _outlook(voyage: VoyageTable, job: Job) -> tuple[float, str]:
    if job.foes:
        share, words = danger(voyage, job.foes)
        return max(0.0, 1 - share), words
    returns = voyage.data.jobs[job.kind].returns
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
        _TITLES[job.kind][2].format(load=job.load, crates=counted(job.load, "crate"))
        + " Finish it to win the voyage." * job.last
    )


def _bar(voyage: VoyageTable, job: Job) -> str | None:
    if voyage.contract:
        return "You have a job in hand"
    if job.load and job.port != voyage.here.hex:
        return f"The load waits at {voyage.sites[job.port].name}"
    return next(filter(None, (it.bar(voyage, job) for it in voyage.mechanics if it.bar)), None)


def _take(voyage: VoyageTable, job: Job) -> None:
    voyage.put(BATTLE, contract := Contract(job, voyage.ships[0] if job.load else None))
    voyage.note(f"Took the job: {job.title}, for {voyage.data.money(job.pay)}")
    for mechanic in voyage.mechanics:
        if mechanic.loaded and job.load:
            mechanic.loaded(voyage, contract)


def close_job(voyage: VoyageTable, failure: str | None = None) -> None:
    contract, career, data = voyage.one(Contract), voyage.one(JobRecord), voyage.data
    job, returns = contract.job, data.jobs[contract.job.kind].returns
    voyage.drop(BATTLE, Contract)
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
    post_jobs(voyage)


def _engage(voyage: VoyageTable, job: Job) -> None:
    voyage.put(BATTLE, Encounter(job.title, job.foes, job.kind))
    voyage.note("The enemy is in sight")


def _finish(voyage: VoyageTable) -> None:
    voyage.update(
        BATTLE, FleetLocation, landed=voyage.here.place in (SiteKind.PORT, SiteKind.PLANET)
    )
    close_job(voyage)


def _in_hand(voyage: VoyageTable, job: Job) -> Iterator[VoyageOption]:
    now, icon = partial(VoyageOption, PortTab.NOW, Purpose.ADVANCE), _TITLES[job.kind][0]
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
        gamble = (
            odds
            if voyage.data.jobs[job.kind].returns[1:]
            else f"It pays {voyage.data.money(job.pay)}"
        )
        yield now(
            label,
            icon,
            brief(job),
            partial(_finish, voyage),
            hours=hours,
            odds=gamble,
            obstacle=lacking,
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
        away = voyage.here.hex.distance(job.goal)
        cautions = (it.caution(voyage, job) for it in voyage.mechanics if it.caution)
        yield VoyageOption(
            PortTab.JOBS,
            Purpose.JOB,
            job.title,
            _TITLES[job.kind][0],
            f"{away} hex{'es' * (away != 1)} away. {brief(job)}",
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
    goal = f" After {limits.jobs}, every board offers the last contract." if limits.jobs else ""
    done = (
        f"{career.done} of {limits.jobs + 1}"
        if limits.jobs and career.done <= limits.jobs
        else str(career.done)
    )
    yield Stat("Jobs", done, f"Those that are done.{goal}")
    yield Stat(
        "Failed", f"{career.failed} of {limits.failures}", "At that many, the voyage is lost."
    )


JOBS = VoyageMechanic(options=_options, begin=post_jobs, stats=_stats)
