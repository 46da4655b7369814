"""Where the rival goes: from port to port, closing each, or after a fleet that comes too near."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from components.hexes import ORIGIN, Hex, disc
from components.identity import BATTLE
from components.rival import Rival, RivalShip
from components.voyage import Encounter, JobBoards, JobKind, SiteKind
from components.voyage_history import OpenEvent
from systems.voyage.data import EventCue, Foe
from systems.voyage.enemies import danger
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import ports
from systems.voyage.rival_fleet import after_rival_battle, change_rival, enriched, rival_points
from systems.voyage.sector import site_name
from systems.voyage.table import VoyageMechanic, VoyageTable
from systems.voyage.wording import duration


def _towards(voyage: VoyageTable, start: Hex, goal: Hex) -> Hex:
    return min(
        (it for it in disc(start, 1) if it in voyage.sites), key=lambda it: (it.distance(goal), it)
    )


def is_waiting(voyage: VoyageTable) -> bool:
    """At its lair, for the last contract."""
    return bool(voyage.contract and voyage.contract.job.kind is JobKind.FINALE)


def is_chasing(voyage: VoyageTable, rival: Rival, fleet: Hex) -> bool:
    return (
        not rival.resting and rival.hex.distance(fleet) <= voyage.data.rival.chases + rival.grudge
    )


def _next_hex(voyage: VoyageTable, rival: Rival, fleet: Hex) -> Hex:
    if is_chasing(voyage, rival, fleet):
        return _towards(voyage, rival.hex, fleet)
    closed = dict(rival.closed)
    prey = min(
        voyage.dice_for("raid", rival.raids).shuffled([it.hex for it in ports(voyage)]),
        key=lambda it: (it in closed, it.distance(rival.hex)),
    )
    return _towards(voyage, rival.hex, prey)


def _stepped(voyage: VoyageTable, rival: Rival, fleet: Hex) -> Rival:
    """The rival after the step that it announced, with its next one chosen."""
    terms, pace, now, where = voyage.data.rival, voyage.data.hours.rival, rival.due, rival.next
    closed = {port: until for port, until in rival.closed if until > now}
    if voyage.sites[where].place is SiteKind.PORT and where not in closed and where != fleet:
        closed[where] = now + terms.closes * pace
        takings = terms.takings * voyage.difficulty.takings // 100
        rival = enriched(voyage, replace(rival, raids=rival.raids + 1), takings)
    rest = max(0, rival.resting - 1)
    rival = replace(rival, hex=where, due=now + pace, resting=rest, closed=tuple(closed.items()))
    return replace(rival, next=_next_hex(voyage, rival, fleet))


def _meets(rival: Rival, fleet: Hex) -> bool:
    return rival.hex == fleet and not rival.resting


def _steps(voyage: VoyageTable, rival: Rival, fleet: Hex, until: int) -> Iterator[Rival]:
    while rival.due <= until and not _meets(rival, fleet):
        yield (rival := _stepped(voyage, rival, fleet))


def first_meeting(voyage: VoyageTable, legs: Iterable[tuple[Hex, int]]) -> Hex | None:
    """Where it would catch a fleet that was in each of these hexes by so many hours from now."""
    rival = voyage.one(Rival)
    for where, hours in () if is_waiting(voyage) else legs:
        *_, rival = rival, *_steps(voyage, rival, where, voyage.hour + hours)
        if _meets(rival, where):
            return where
    return None


def _raid(voyage: VoyageTable, port: Hex) -> None:
    jobs = list(voyage.one(JobBoards).jobs)
    best = max((it for it in jobs if it.port == port), key=lambda it: it.pay, default=None)
    if best:
        jobs.remove(best)
    voyage.put(BATTLE, JobBoards(tuple(jobs)))
    taken = ", and takes its best job" * bool(best)
    voyage.note(
        f"{voyage.one(Rival).name} closes {voyage.sites[port].name}{taken}", voyage.one(Rival).due
    )


def move_rival(voyage: VoyageTable, fleet: Hex, hours: int) -> None:
    """Takes its steps for the hours to come."""
    for rival in (
        () if is_waiting(voyage) else _steps(voyage, voyage.one(Rival), fleet, voyage.hour + hours)
    ):
        if rival.raids > voyage.one(Rival).raids:
            _raid(voyage, rival.hex)
        change_rival(voyage, rival, voyage.one(Rival).due)


def _pass_time(voyage: VoyageTable, hours: int) -> None:
    move_rival(voyage, voyage.here.hex, 0)


def confront(voyage: VoyageTable) -> None:
    """If it is in the fleet's hex, and the fleet has nothing else on its hands."""
    rival, data = voyage.one(Rival), voyage.data
    if _meets(rival, voyage.here.hex) and not is_waiting(voyage) and voyage.is_free():
        rival = replace(rival, resting=data.rival.rests, due=voyage.hour + data.hours.rival)
        rival = replace(rival, next=_next_hex(voyage, rival, voyage.here.hex))
        voyage.put(BATTLE, rival, OpenEvent(EventCue.CAUGHT.value))
        voyage.note(f"{rival.name} catches you at {site_name(voyage.here)}")


def go_to_lair(voyage: VoyageTable) -> None:
    lair = voyage.one(Rival).lair
    voyage.update(BATTLE, Rival, hex=lair, next=lair, closed=())


def leave_lair(voyage: VoyageTable) -> None:
    """Its clock stood still while it waited."""
    data = voyage.data
    voyage.update(BATTLE, Rival, due=voyage.hour + data.hours.rival, resting=data.rival.rests)


def _begin(voyage: VoyageTable) -> None:
    dice, far = voyage.dice_for("rival"), max(map(ORIGIN.distance, voyage.sites))
    lair = dice.choice([it for it in voyage.sites if it.distance(ORIGIN) == far])
    name, ships = dice.choice(voyage.data.rival.names), (RivalShip(Foe.FLAGSHIP.value),)
    rival = Rival(name, lair, lair, lair, voyage.data.hours.rival, ships)
    voyage.put(BATTLE, replace(rival, next=_next_hex(voyage, rival, ORIGIN)))


def intent(voyage: VoyageTable) -> str:
    rival = voyage.one(Rival)
    if is_waiting(voyage):
        return f"Waits for you at {site_name(voyage.sites[rival.lair])}"
    mood = "Lying low" if rival.resting else "Raiding"
    mood = "Hunting you" if is_chasing(voyage, rival, voyage.here.hex) else mood
    wait = duration(max(1, rival.due - voyage.hour))
    return f"{mood}: at {site_name(voyage.sites[rival.next])} in {wait}"


def give_battle(voyage: VoyageTable) -> None:
    voyage.put(BATTLE, Encounter(voyage.one(Rival).name, (), rival=True))


def _options(voyage: VoyageTable) -> Iterator[VoyageOption]:
    rival = voyage.one(Rival)
    if rival.hex == voyage.here.hex != rival.lair:
        risk = danger(voyage, rival_points(voyage))
        yield VoyageOption(
            PortTab.COURSE,
            Purpose.OTHER,
            f"Attack {rival.name}",
            "attack",
            "It is lying low. Whatever you do to it lasts.",
            partial(give_battle, voyage),
            odds=risk.words,
            chance=risk.chance,
            warning="If you do not win, it takes from your purse",
        )
    if not is_waiting(voyage):
        yield VoyageOption(
            PortTab.COURSE,
            Purpose.WAIT,
            "Wait",
            "pause",
            "Until the rival's next step.",
            lambda: None,
            hours=max(1, voyage.one(Rival).due - voyage.hour),
        )


RIVAL = VoyageMechanic(
    options=_options,
    begin=_begin,
    time=_pass_time,
    after_battle=after_rival_battle,
    wrecked=after_rival_battle,
)
