"""Job boards, taking a job, and finishing it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.dice import Dice
from components.identity import BATTLE
from components.voyages import (
    Boards,
    Career,
    Contract,
    Encounter,
    Errand,
    Landing,
    Place,
    Posted,
    Sector,
    Site,
    Soundings,
    Squadron,
    Whereabouts,
)
from systems.core.chance import Stream
from systems.core.rulebook import Stat
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose, counted
from systems.voyage.sector import bearing_name
from systems.voyage.wear import is_fit, strength

_TITLES = {
    Errand.BOUNTY: ("skull", "Bounty at {goal}", "Hunt down their leader."),
    Errand.ESCORT: ("defend", "Escort past {goal}", "See a freighter safely across the map."),
    Errand.SALVAGE: (
        "arm",
        "Salvage at {goal}",
        "Take most of the crates, or drive off the rivals. You keep what you take.",
    ),
    Errand.CARGO: ("cargo", "Cargo to {goal}", "Deliver {crates}."),
    Errand.CONTRABAND: ("hidden", "Contraband to {goal}", "Get {crates} past the customs."),
    Errand.PASSENGERS: ("crew", "Passengers to {goal}", "Deliver {load} people alive."),
    Errand.SURVEY: ("science", "Survey of {goal}", "Go and take readings."),
    Errand.AWAY: ("suit", "{mission} at {goal}", "Send a party down."),
}
_DANGERS = ((0.4, "Low"), (0.65, "Moderate"), (0.9, "High"), (float("inf"), "Deadly"))
_NEAREST, _DELIVERY = 2, 3  # hexes


def pick_foes(cruise: Cruise, dice: Stream, percent: int) -> tuple[str, ...]:
    """As near as a few tries come to that share of the fleet's first points, which grows."""
    almanac, growth = cruise.almanac, cruise.almanac.limits["growth"] * cruise.one(Career).done
    points, costs = cruise.one(Squadron).standard * (percent + growth) / 100, almanac.foes
    kinds = [kind for kind in costs if kind not in ("freighter", "snare")]
    tries = (
        [dice.choice(kinds) for _ in range(dice.face(almanac.limits["foes"]))] for _ in range(12)
    )
    nearest = min(tries, key=lambda fleet: abs(sum(costs[it] for it in fleet) - points))
    return tuple(sorted(nearest, key=lambda it: -costs[it]))


def danger(cruise: Cruise, foes: tuple[str, ...]) -> tuple[float, str]:
    """Their points as a share of the fleet's present strength, and in words."""
    points, ours = sum(cruise.almanac.foes.get(it, 0) for it in foes), strength(cruise)
    share = points / max(1, ours)
    word = next(word for limit, word in _DANGERS if share < limit)
    return share, f"{word} danger: {points} points against your {ours:.0f}"


def _post(cruise: Cruise, dice: Stream, port: Site, errand: Errand, reach: int) -> Posted:
    almanac, sites = cruise.almanac, cruise.sites.values()
    terms, near = (
        almanac.jobs[errand],
        [it for it in sites if 0 < it.hex.distance(port.hex) <= reach],
    )
    goals = [it for it in near if (it.place is Place.PORT) == errand.delivery]
    if errand in (Errand.SURVEY, Errand.AWAY):
        goals = [it for it in goals if it.place is not Place.SPACE] or goals
    goal, share = dice.choice(goals), dice.face(101) - 1

    def scaled(bounds: tuple[int, int]) -> int:
        return bounds[0] + round((bounds[1] - bounds[0]) * share / 100)

    mission = dice.choice(list(almanac.missions)) if errand is Errand.AWAY else ""
    title = _TITLES[errand][1].format(
        goal=bearing_name(goal), mission=mission and almanac.missions[mission].title
    )
    foes = pick_foes(cruise, dice, scaled(terms.threat)) if any(terms.threat) else ()
    return Posted(
        errand, title, port.hex, goal.hex, scaled(terms.pay), foes, scaled(terms.load), mission
    )


def post_jobs(cruise: Cruise) -> None:
    """Every board is new after each job. Its first is a bounty next door, which anyone may take."""
    almanac, career = cruise.almanac, cruise.one(Career)
    dice = Stream(f"jobs:{cruise.one(Sector).seed}:{career.done + career.failed}")
    errands = [errand for errand, terms in almanac.jobs.items() for _ in range(terms.weight)]
    jobs = []
    for port in (site for site in cruise.sites.values() if site.place is Place.PORT):
        jobs.append(first := _post(cruise, dice, port, Errand.BOUNTY, 1))
        if career.done >= almanac.limits.get("jobs", career.done + 1):
            title, foes = (
                f"The last contract, at {bearing_name(cruise.sites[first.goal])}",
                pick_foes(cruise, dice, almanac.limits["last_threat"]),
            )
            jobs[-1] = replace(
                first, title=title, foes=foes, pay=almanac.prices["last_contract"], last=True
            )
        for errand in (dice.choice(errands) for _ in range(almanac.limits["board"] - 1)):
            jobs.append(
                _post(cruise, dice, port, errand, _DELIVERY if errand.delivery else _NEAREST)
            )
    cruise.put(BATTLE, Boards(tuple(jobs)), Soundings())


def readable(cruise: Cruise) -> list[Posted]:
    """The jobs on the boards that the fleet can read, the nearest first."""
    here = cruise.here.hex
    heard = {here, *(port for it in cruise.customs if it.hears for port in it.hears(cruise))}
    return sorted(
        (it for it in cruise.one(Boards).jobs if it.port in heard),
        key=lambda it: here.distance(it.port),
    )


def _outlook(cruise: Cruise, job: Posted) -> tuple[float, str]:
    if job.foes:
        share, words = danger(cruise, job.foes)
        return max(0.0, 1 - share), words
    returns = cruise.almanac.jobs[job.errand].returns
    if len(returns) == 1:
        return (
            1,
            "No fight, but for an ambush on the way"
            if job.errand is not Errand.AWAY
            else "A run of rolls, with risk to the party",
        )
    pays = ", ".join(str(job.pay * it // 100).replace("-", "−") for it in returns)
    return sum(returns) / 100 / len(returns), f"A d{len(returns)} decides: {pays}"


def brief(job: Posted) -> str:
    return (
        _TITLES[job.errand][2].format(load=job.load, crates=counted(job.load, "crate"))
        + " Finish it to win the voyage." * job.last
    )


def _bar(cruise: Cruise, job: Posted) -> str | None:
    if cruise.contract:
        return "You have a job in hand"
    if job.load and job.port != cruise.here.hex:
        return f"The load waits at {cruise.sites[job.port].name}"
    return next(filter(None, (it.bar(cruise, job) for it in cruise.customs if it.bar)), None)


def _take(cruise: Cruise, job: Posted) -> None:
    cruise.put(BATTLE, contract := Contract(job, cruise.ships[0] if job.load else None))
    cruise.note(f"Took the job: {job.title}, for {cruise.almanac.money(job.pay)}")
    for custom in cruise.customs:
        if custom.loaded and job.load:
            custom.loaded(cruise, contract)


def close_job(cruise: Cruise, failure: str | None = None) -> None:
    contract, career, almanac = cruise.one(Contract), cruise.one(Career), cruise.almanac
    job, returns = contract.job, almanac.jobs[contract.job.errand].returns
    cruise.drop(BATTLE, Contract, Landing)
    for custom in cruise.customs:
        if custom.unloaded and contract.carrier in cruise.ships:
            custom.unloaded(cruise, contract)
    if failure:
        cruise.update(BATTLE, Career, failed=career.failed + 1)
        cruise.note(f"Failed: {job.title}. {failure}")
    else:
        face = cruise.chance.total(Dice(1, len(returns)), "returns") if returns[1:] else 1
        cruise.earn(pay := job.pay * returns[face - 1] // 100)
        cruise.update(BATTLE, Career, done=career.done + 1)
        cruise.note(
            f"Done: {job.title}. It {'paid' if pay >= 0 else 'lost'} {almanac.money(abs(pay))}"
        )
        for custom in cruise.customs:
            if custom.job_done:
                custom.job_done(cruise)
        if job.last:
            cruise.end(True, "The last contract is done, and your name is made.")
    post_jobs(cruise)


def _engage(cruise: Cruise, job: Posted) -> None:
    cruise.put(BATTLE, Encounter(job.title, job.foes, job.errand))
    cruise.note("The enemy is in sight")


def _finish(cruise: Cruise) -> None:
    cruise.update(BATTLE, Whereabouts, landed=cruise.here.place in (Place.PORT, Place.PLANET))
    close_job(cruise)


def _in_hand(cruise: Cruise, job: Posted) -> Iterator[Deal]:
    now, icon = partial(Deal, Counter.NOW, Purpose.ADVANCE), _TITLES[job.errand][0]
    chance, odds = _outlook(cruise, job)
    if job.goal == cruise.here.hex and job.foes:
        unfit = (
            None if any(is_fit(cruise, it) for it in cruise.ships) else "No ship is fit to fight"
        )
        yield now(
            "Engage",
            "attack",
            brief(job),
            partial(_engage, cruise, job),
            odds=odds,
            chance=chance,
            obstacle=unfit,
        )
    elif job.goal == cruise.here.hex and job.errand is not Errand.AWAY:
        label, hours = (
            ("Deliver", 0) if job.errand.delivery else ("Survey", cruise.almanac.hours["survey"])
        )
        lacking = (
            None
            if job.errand.delivery
            else next(filter(None, (it.bar(cruise, job) for it in cruise.customs if it.bar)), None)
        )
        gamble = (
            odds
            if cruise.almanac.jobs[job.errand].returns[1:]
            else f"It pays {cruise.almanac.money(job.pay)}"
        )
        yield now(
            label,
            icon,
            brief(job),
            partial(_finish, cruise),
            hours=hours,
            odds=gamble,
            obstacle=lacking,
        )
    left = cruise.almanac.limits["failures"] - cruise.one(Career).failed - 1
    margin = f"You can afford {left - 1} more" if left else "This one ends the voyage"
    warning = f"It counts as a failure. {margin}"
    drop = partial(close_job, cruise, "You gave it up.")
    yield Deal(
        Counter.JOBS, Purpose.OTHER, "Give up the job", "withdraw", job.title, drop, warning=warning
    )


def _deals(cruise: Cruise) -> Iterator[Deal]:
    if cruise.contract:
        yield from _in_hand(cruise, cruise.contract.job)
    for job in readable(cruise):
        chance, odds = _outlook(cruise, job)
        away = cruise.here.hex.distance(job.goal)
        cautions = (it.caution(cruise, job) for it in cruise.customs if it.caution)
        yield Deal(
            Counter.JOBS,
            Purpose.JOB,
            job.title,
            _TITLES[job.errand][0],
            f"{away} hex{'es' * (away != 1)} away. {brief(job)}",
            partial(_take, cruise, job),
            odds=odds,
            chance=chance,
            obstacle=_bar(cruise, job),
            warning=next(filter(None, cautions), ""),
            where=job.goal,
            job=job,
        )


def _stats(cruise: Cruise) -> Iterator[Stat]:
    career, limits = cruise.one(Career), cruise.almanac.limits
    goal = (
        f" After {limits['jobs']}, every board offers the last contract."
        if "jobs" in limits
        else ""
    )
    done = (
        f"{career.done} of {limits['jobs'] + 1}"
        if 0 <= career.done <= limits.get("jobs", -1)
        else str(career.done)
    )
    yield Stat("Jobs", done, f"Those that are done.{goal}")
    yield Stat(
        "Failed", f"{career.failed} of {limits['failures']}", "At that many, the voyage is lost."
    )


JOBS = Custom(deals=_deals, begin=post_jobs, stats=_stats)
