"""What each of the crew has done: their experience, the advances that it brings, and deaths."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from components.crew import Duty
from components.identity import BATTLE, Aboard, Id
from components.voyage_history import ServiceRecord, ServiceRecords, Talent
from systems.attacks.gunnery import Attacked
from systems.core.events import Event
from systems.core.state import State
from systems.crew.posts import post_title
from systems.voyage.table import BattleResult, VoyageMechanic, VoyageTable
from systems.voyage.wording import counted


def record_of(voyage: VoyageTable, name: str) -> ServiceRecord:
    records = (it for it in voyage.so_far(ServiceRecords).all if it.name == name)
    return next(records, ServiceRecord(name))


def _write(voyage: VoyageTable, record: ServiceRecord) -> None:
    records = {it.name: it for it in (*voyage.so_far(ServiceRecords).all, record)}
    voyage.put(BATTLE, ServiceRecords(tuple(records.values())))


def pay_off(voyage: VoyageTable, ship: Id) -> None:
    """Its people leave the fleet alive."""
    gone = {*map(voyage.name, voyage.people(ship)), *voyage.awaiting_revival(ship)}
    records = (it for it in voyage.so_far(ServiceRecords).all if it.name not in gone)
    voyage.put(BATTLE, ServiceRecords(tuple(records)))


def the_dead(voyage: VoyageTable) -> list[ServiceRecord]:
    """In the order in which they died."""
    dead = (it for it in voyage.so_far(ServiceRecords).all if it.died is not None)
    return sorted(dead, key=lambda it: it.died or 0)


def career(record: ServiceRecord) -> str:
    veteran = f"veteran {record.advances[-1].label}, " if record.advances else ""
    return f"{veteran}{counted(record.battles, 'battle')}"


def call_the_roll(voyage: VoyageTable) -> None:
    """Newcomers get a record, and whoever has one and is nowhere to be found is dead."""
    living = [voyage.name(one) for _, one in voyage.everyone()]
    living += [name for ship in voyage.ships for name in voyage.awaiting_revival(ship)]
    living += voyage.awaiting_rescue()
    known = {it.name: it for it in voyage.so_far(ServiceRecords).all}
    for name in (it for it in living if it not in known):
        _write(voyage, ServiceRecord(name))
    missing = [it for it in known.values() if it.died is None and it.name not in living]
    for record in missing:
        _write(voyage, replace(record, died=voyage.hour, grave=voyage.here.hex))
    if missing:
        voyage.note(f"Dead: {'; '.join(f'{it.name} ({career(it)})' for it in missing)}")


def next_advance(voyage: VoyageTable, record: ServiceRecord) -> int | None:
    """The experience at which it comes."""
    return next(iter(voyage.data.limits.advances[len(record.advances) :]), None)


def gain_experience(
    voyage: VoyageTable, one: Id, talent: Talent, points: int, why: str = ""
) -> None:
    name, ship = voyage.name(one), voyage.get(one, Aboard).ship
    record = record_of(voyage, name)
    record = replace(record, experience=record.experience + points)
    while (needed := next_advance(voyage, record)) is not None and record.experience >= needed:
        record = replace(record, advances=(*record.advances, talent))
        gained = voyage.crew_rules.advance(voyage, ship, one, talent)
        voyage.note(f"{name}{f', {why},' * bool(why)} advances as a {talent.label}: {gained}")
    _write(voyage, record)


def veteran(voyage: VoyageTable, talent: Talent) -> Id | None:
    """Someone who has advanced in it."""
    people = (one for _, one in voyage.everyone())
    return next(
        (it for it in people if talent in record_of(voyage, voyage.name(it)).advances), None
    )


def _deeds(voyage: VoyageTable, events: Iterable[Event]) -> Counter[tuple[Id, Talent]]:
    """A hit is its gunners' work, and a miss is the other pilot's."""
    deeds = Counter[tuple[Id, Talent]]()
    for event in events:
        if isinstance(event, Attacked):
            shooter = event.subject.partition("/")[0]
            deeds[(shooter, Talent.GUNNER) if event.hit else (event.target, Talent.PILOT)] += 1
        elif talent := voyage.crew_rules.deed_of(event):
            deeds[event.subject, talent] += 1
    return deeds


_DEEDS = {Talent.GUNNER: "hit", Talent.PILOT: "good move", Talent.TECH: "timely job"}


def count_battle(voyage: VoyageTable, ships: Iterable[Id]) -> None:
    """For all who went into it, so that the dead have their last battle too."""
    for one in (one for ship in ships for one in voyage.people(ship)):
        record = record_of(voyage, voyage.name(one))
        _write(voyage, replace(record, battles=record.battles + 1))


def _after_battle(voyage: VoyageTable, after: BattleResult) -> None:
    """Those at one kind of post share what was done there, and the first has any odd deed."""
    deeds = _deeds(voyage, after.events)
    for ship in (it for it in voyage.ships if it in after.ships):
        posts = defaultdict[Talent, list[Id]](list)
        for one in voyage.people(ship):
            posts[voyage.crew_rules.talent_of(voyage, ship, one)].append(one)
        for talent, people in posts.items():
            each, odd = divmod(deeds[after.ships[ship], talent], len(people))
            for n, one in enumerate(people):
                if share := each + (n < odd):
                    why = f"after {counted(share, _DEEDS[talent])}"
                    gain_experience(voyage, one, talent, min(share, voyage.data.limits.deeds), why)


SERVICE_RECORDS = VoyageMechanic(after_battle=_after_battle)


def talent_at_post(state: State, ship: Id, one: Id) -> Talent:
    """For a ship that is run from posts. A spare hand counts as a technician."""
    post = state.get(one, Duty).station
    titles = {"pilot": Talent.PILOT, "gunner": Talent.GUNNER}
    return titles.get(post_title(state, ship, post), Talent.TECH) if post else Talent.TECH


def at_post_or_any(voyage: VoyageTable, talent: Talent) -> Id:
    """The first whose work it is, or else the first of the crew."""
    people = voyage.everyone()
    return next(
        (it for it in people if voyage.crew_rules.talent_of(voyage, *it) is talent), people[0]
    )[1]
