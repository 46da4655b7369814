"""What a ship's rooms and small craft do between battles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Health
from components.drones import DroneFlight
from components.hull import Hull
from components.identity import BATTLE, Aboard, Id, Name
from components.numbers import TableNumbers
from components.posts import ShipMind
from components.ship_file import ShipFile
from components.victory import CargoPoints
from components.void.ship import Charisma, Stores, System, VoidScores
from components.void.voyage import ShuttleLost
from components.voyage import Contract, Job, JobKind
from systems.boarding.void import shuttle_of
from systems.checks.roll_under import pass_chance, passes
from systems.core.offers import percent
from systems.core.state import Change
from systems.criticals.void.disabled_systems import outage
from systems.voyage.data import Ware
from systems.voyage.hiring import heal, wounded
from systems.voyage.jobs import close_job
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import as_new
from systems.voyage.table import BattleResult, VoyageMechanic
from systems.voyage.travel import scout
from systems.voyage.void.data import Subsystem
from systems.voyage.void.table import VoidVoyage
from systems.voyage.wording import counted

_HOLDS = {
    JobKind.CARGO: (Subsystem.CARGO_BAY, "a Cargo Bay"),
    JobKind.CONTRABAND: (Subsystem.SMUGGLERS_HOLD, "a Smuggler's Hold"),
}
_INSTRUMENTS = (Subsystem.LABORATORY, Subsystem.PROBE_BAY, Subsystem.SENSOR_SUITE)


def _bar(voyage: VoidVoyage, job: Job) -> str | None:
    if job.kind in _HOLDS and not voyage.with_any(_HOLDS[job.kind][0]):
        return f"It needs {_HOLDS[job.kind][1]}"
    if job.kind is JobKind.SURVEY and not voyage.with_any(*_INSTRUMENTS):
        return "It needs a Laboratory, a Probe Bay or a Sensor Suite"
    if job.kind is JobKind.SURVEY and all(
        outage(voyage, it) for it in voyage.with_any(*_INSTRUMENTS)
    ):
        return "Its instruments have no power"
    return None


def _lacks(voyage: VoidVoyage, ship: Id, subsystem: Subsystem) -> str | None:
    if not voyage.fitted(ship, subsystem):
        return f"It has no {subsystem.replace('-', ' ').title()}"
    return outage(voyage, ship)


def _veto(voyage: VoidVoyage, ship: Id, ware: Ware) -> str | None:
    second_mind = ware.kind == Subsystem.INTELLIGENT_SHIP and voyage.has(ship, ShipMind)
    return "It has a mind already" if second_mind else None


def _exposed_cargo(voyage: VoidVoyage) -> tuple[Id, int] | None:
    """The carrier and its crates. A Vault keeps them from any harm."""
    it = voyage.contract
    if it and it.carrier and it.job.kind in _HOLDS and it.carrier in voyage.ships:
        return None if voyage.fitted(it.carrier, Subsystem.VAULT) else (it.carrier, it.job.load)
    return None


def _handicaps(voyage: VoidVoyage) -> Iterator[Change]:
    if cargo := _exposed_cargo(voyage):
        yield Change(
            cargo[0], CargoPoints, CargoPoints(cargo[1] * voyage.one(TableNumbers).crate_points)
        )
    for ship in (it for it in voyage.ships if voyage.has(it, ShuttleLost)):
        yield from (
            Change(shuttle_of(ship), kind, None) for kind in (Name, Aboard, Hull, DroneFlight)
        )


def _after_battle(voyage: VoidVoyage, after: BattleResult) -> None:
    field, cargo = after.field, _exposed_cargo(voyage)
    if cargo and cargo[0] in after.ships:
        booty = field.find(after.ships[cargo[0]], CargoPoints) or CargoPoints(0)
        if booty.points < cargo[1] * voyage.one(TableNumbers).crate_points:
            close_job(voyage, "The cargo was blown into space.")
    for ship, there in after.ships.items():
        if ship not in voyage.ships:
            continue
        if voyage.fitted(ship, Subsystem.SHUTTLE_BAY) and not field.has(shuttle_of(there), Hull):
            voyage.put(ship, ShuttleLost())
        for one in (
            () if _lacks(voyage, ship, Subsystem.MEDICAL_BAY) else voyage.the_fallen(after, ship)
        ):
            voyage.update(one, Health, points=1)
            voyage.note(f"{voyage.name(one)} is saved in the Medical Bay")


def _load(voyage: VoidVoyage, contract: Contract) -> None:
    if hold := _HOLDS.get(contract.job.kind):
        voyage.put(BATTLE, replace(contract, carrier=voyage.with_any(hold[0])[0]))


def _cheer(voyage: VoidVoyage, ship: Id) -> None:
    for one, charisma in as_new(voyage, ship, Charisma).items():
        voyage.put(one, charisma)


def _restock(voyage: VoidVoyage, ship: Id, probes: int) -> None:
    voyage.update(ship, Stores, probes=voyage.get(ship, Stores).probes + probes)


def _scout(voyage: VoidVoyage, ship: Id, by_probe: bool) -> None:
    _restock(voyage, ship, -by_probe)
    if by_probe or passes(voyage.chance, voyage.get(ship, VoidScores).systems, "SYS"):
        scout(voyage)
    else:
        voyage.note("The scan shows nothing useful")


def _scouting(voyage: VoidVoyage, ship: Id) -> Iterator[VoyageOption]:
    option = partial(
        VoyageOption,
        PortTab.COURSE,
        Purpose.OTHER,
        about="It shows which hexes round you hold an ambush.",
        hours=voyage.data.hours.room,
        ship=ship,
    )
    if voyage.fitted(ship, Subsystem.PROBE_BAY):
        empty = outage(voyage, ship) if voyage.get(ship, Stores).probes else "No probe is left"
        yield option(
            "Scout by probe",
            "probe",
            resolve=partial(_scout, voyage, ship, True),
            odds="1 probe",
            obstacle=empty,
        )
    if voyage.fitted(ship, Subsystem.SENSOR_SUITE) or voyage.fitted(ship, Subsystem.LABORATORY):
        odds, off = (
            f"SYS test {percent(pass_chance(voyage.get(ship, VoidScores).systems))}",
            outage(voyage, ship, System.SENSORS, System.COMPUTER),
        )
        yield option(
            "Scout by sensors",
            "sensors",
            resolve=partial(_scout, voyage, ship, False),
            odds=odds,
            obstacle=off,
        )


def _rooms(voyage: VoidVoyage, ship: Id) -> Iterator[VoyageOption]:
    data = voyage.data
    option = partial(VoyageOption, PortTab.CREW, Purpose.MEND, hours=data.hours.room, ship=ship)
    if any(voyage.get(one, Charisma) != it for one, it in as_new(voyage, ship, Charisma).items()):
        lacking = _lacks(voyage, ship, Subsystem.REC_ROOM)
        yield option(
            "Relax",
            "quarters",
            "A day in the Rec Room restores CHA.",
            partial(_cheer, voyage, ship),
            obstacle=lacking,
        )
    if wounded(voyage, ship):
        lacking = _lacks(voyage, ship, Subsystem.MEDICAL_BAY)
        yield option(
            "Treat the hurt",
            "science",
            "A day in the Medical Bay restores STR.",
            partial(heal, voyage, ship),
            obstacle=lacking,
        )
    built = not _lacks(voyage, ship, Subsystem.WORKSHOP)
    about = (
        "The Workshop builds it anywhere, for nothing."
        if built
        else "A port sells it. A working Workshop would build it."
    )
    option = partial(
        VoyageOption,
        PortTab.REPAIR,
        Purpose.MEND,
        about=about,
        hours=data.hours.room * built,
        ashore=not built,
        ship=ship,
    )
    if (missing := as_new(voyage, ship, Stores)[ship].probes - voyage.get(ship, Stores).probes) > 0:
        yield option(
            f"Replace {counted(missing, 'probe')}",
            "probe",
            resolve=partial(_restock, voyage, ship, missing),
            price=data.prices.probe * missing * (not built),
        )
    if voyage.has(ship, ShuttleLost) and voyage.fitted(ship, Subsystem.SHUTTLE_BAY):
        yield option(
            "Replace the shuttle",
            "dock",
            resolve=partial(voyage.drop, ship, ShuttleLost),
            price=data.prices.shuttle * (not built),
        )


def _options(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    for ship in voyage.ships:
        yield from (*_scouting(voyage, ship), *_rooms(voyage, ship))


def _load_probes(voyage: VoidVoyage, ship: Id, before: ShipFile) -> None:
    """A new probe bay comes with its probes."""
    if voyage.fitted(ship, Subsystem.PROBE_BAY) > before.count(Subsystem.PROBE_BAY):
        voyage.update(ship, Stores, probes=as_new(voyage, ship, Stores)[ship].probes)


ROOMS_AND_PROBES = VoyageMechanic(
    bought=_load_probes,
    loaded=_load,
    options=_options,
    bar=_bar,
    veto=_veto,
    handicaps=_handicaps,
    after_battle=_after_battle,
)
