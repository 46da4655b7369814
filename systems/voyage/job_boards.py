"""What each port has on offer. A job that is taken is gone, and new ones come slowly."""

from dataclasses import replace
from typing import NamedTuple

from components.hazards import HazardKind
from components.hexes import ORIGIN, Hex
from components.identity import BATTLE
from components.rival import Rival
from components.voyage import Job, JobBoards, JobKind, ScoutedHexes, Site, SiteKind
from systems.core.chance import Stream
from systems.voyage.enemies import pick_foes, steps_gone, terrain_at
from systems.voyage.ports import nearest_port, ports
from systems.voyage.rival import is_waiting
from systems.voyage.sector import site_name
from systems.voyage.table import VoyageMechanic, VoyageTable


class JobWording(NamedTuple):
    icon: str
    title: str
    brief: str


WORDING = {
    JobKind.BOUNTY: JobWording("skull", "Bounty at {goal}", "Hunt down their leader."),
    JobKind.ESCORT: JobWording(
        "defend", "Escort past {goal}", "See a freighter safely across the map."
    ),
    JobKind.SALVAGE: JobWording(
        "arm", "Salvage at {goal}", "Take most of the crates, and keep them."
    ),
    JobKind.CLAIM: JobWording("beacon", "Claim at {goal}", "Hold the beacons against all comers."),
    JobKind.BLOCKADE: JobWording("run", "Blockade at {goal}", "Get half of your ships through."),
    JobKind.DEFENCE: JobWording(
        "shields", "Defence of {goal}", "Outlast a raid that comes in waves."
    ),
    JobKind.CARGO: JobWording("cargo", "Cargo to {goal}", "Deliver {crates}."),
    JobKind.CONTRABAND: JobWording(
        "hidden", "Contraband to {goal}", "Get {crates} past the customs."
    ),
    JobKind.PASSENGERS: JobWording("crew", "Passengers to {goal}", "Deliver {load} people alive."),
    JobKind.SURVEY: JobWording("science", "Survey of {goal}", "Go and take readings."),
    JobKind.AWAY: JobWording("suit", "{mission} at {goal}", "Send a party down."),
    JobKind.FINALE: JobWording(
        "flag", "The last contract: {rival}", "Destroy the flagship at its lair."
    ),
}
_NEAREST, _DELIVERY = 2, 3  # hexes


def _goals(voyage: VoyageTable, port: Site, kind: JobKind, reach: int) -> list[Site]:
    near = (it for it in voyage.sites.values() if 0 < it.hex.distance(port.hex) <= reach)
    goals = [it for it in near if (it.place is SiteKind.PORT) == kind.delivery]
    if kind in (JobKind.SURVEY, JobKind.AWAY, JobKind.DEFENCE):
        return [it for it in goals if it.place is not SiteKind.SPACE] or goals
    if kind in (JobKind.ESCORT, JobKind.BLOCKADE):  # they end at the edge, where a storm begins
        return [
            it for it in goals if terrain_at(voyage, it).hazard is not HazardKind.STORM
        ] or goals
    return goals


def _with_foes(voyage: VoyageTable, job: Job) -> Job:
    if not job.threat:
        return job
    dice, waves = voyage.dice_for("foes", job.title, job.pay), 1 + (job.kind is JobKind.DEFENCE)
    return replace(job, foes=pick_foes(voyage, dice, job.threat, job.goal, waves))


def _post(voyage: VoyageTable, dice: Stream, port: Site, kind: JobKind, reach: int) -> Job:
    terms, missions = voyage.data.jobs[kind], voyage.mission_titles()
    goal, share = dice.choice(_goals(voyage, port, kind, reach)), dice.face(101) - 1

    def scaled(bounds: tuple[int, int]) -> int:
        return bounds[0] + round((bounds[1] - bounds[0]) * share / 100)

    mission = dice.choice(list(missions)) if kind is JobKind.AWAY else ""
    title = WORDING[kind].title.format(goal=site_name(goal), mission=mission and missions[mission])
    pay = scaled(terms.pay) * (100 + voyage.data.limits.far_pay * goal.hex.distance(ORIGIN)) // 100
    neighbour = nearest_port(voyage, goal.hex).hex
    harms = neighbour if terms.harmful and neighbour != port.hex else None
    job = Job(kind, title, port.hex, goal.hex, pay, (), scaled(terms.load), mission)
    return _with_foes(voyage, replace(job, threat=scaled(terms.threat), harms=harms))


def _any_job(voyage: VoyageTable, dice: Stream, port: Site) -> Job:
    kind = dice.choice([kind for kind, it in voyage.data.jobs.items() for _ in range(it.weight)])
    return _post(voyage, dice, port, kind, _DELIVERY if kind.delivery else _NEAREST)


def board_of(voyage: VoyageTable, port: Hex) -> list[Job]:
    return [it for it in voyage.one(JobBoards).jobs if it.port == port]


def _fill_boards(voyage: VoyageTable) -> None:
    """Each has a fight next door, which any fleet can take."""
    dice, jobs = voyage.dice_for("jobs"), []
    fights = [kind for kind, it in voyage.data.jobs.items() if any(it.threat)]
    for port in ports(voyage):
        jobs.append(_post(voyage, dice, port, dice.choice(fights), 1))
        jobs += [_any_job(voyage, dice, port) for _ in range(voyage.data.limits.board - 1)]
    voyage.put(BATTLE, JobBoards(tuple(jobs)), ScoutedHexes())


def _pass_time(voyage: VoyageTable, hours: int) -> None:
    """Now and then each board with room gains a job, and the enemies of those left grow."""
    limits = voyage.data.limits
    earlier, now = (steps_gone(voyage, it) // limits.posting for it in (voyage.hour - hours, None))
    for posting in range(earlier, now):
        dice = voyage.dice_for("jobs", posting)
        short = (it for it in ports(voyage) if len(board_of(voyage, it.hex)) < limits.board)
        new = [_any_job(voyage, dice, it) for it in short]
        old = [_with_foes(voyage, it) for it in voyage.one(JobBoards).jobs]
        voyage.put(BATTLE, JobBoards((*old, *new)))


def _last_contract(voyage: VoyageTable) -> Job:
    """Besides the rival's own ships, there are the guards of its lair."""
    rival, data = voyage.one(Rival), voyage.data
    title = WORDING[JobKind.FINALE].title.format(rival=rival.name)
    job = Job(JobKind.FINALE, title, voyage.here.hex, rival.lair, data.prices.last_contract)
    return _with_foes(voyage, replace(job, last=True, haggled=True, threat=data.limits.last_threat))


def readable(voyage: VoyageTable) -> list[Job]:
    """The jobs that the fleet can hear of, the nearest first. The last contract is known to all."""
    here = voyage.here.hex
    heard = {here, *(port for it in voyage.mechanics if it.hears for port in it.hears(voyage))}
    jobs = (it for it in voyage.one(JobBoards).jobs if it.port in heard)
    last = [_last_contract(voyage)] if voyage.is_finale_open() and not is_waiting(voyage) else []
    return last + sorted(jobs, key=lambda it: here.distance(it.port))


JOB_BOARDS = VoyageMechanic(begin=_fill_boards, time=_pass_time)
