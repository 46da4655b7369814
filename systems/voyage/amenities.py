"""What a ship's rooms and small craft do between battles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Crew, Health
from components.drones import Flier
from components.hull import Hull
from components.identity import BATTLE, Aboard, Id, Name
from components.numbers import TableNumbers
from components.posts import Mind
from components.starships import Berth, Charisma, Ratings, Rooms, Stores, System
from components.victory import Booty
from components.voyages import Errand, Posted, Unshipped
from systems.boarding.airlocks import shuttle_of
from systems.checks.roll_under import pass_chance, passes
from systems.core.offers import percent
from systems.core.state import Change
from systems.criticals.outages import outage
from systems.voyage.almanac import Ware
from systems.voyage.cruise import Aftermath, Counter, Cruise, Custom, Deal, Purpose, counted
from systems.voyage.hiring import heal, wounded
from systems.voyage.jobs import close_job
from systems.voyage.travel import scout
from systems.voyage.wear import add_to, as_new, edited, refit

_HOLDS = {
    Errand.CARGO: ("cargo-bay", "a Cargo Bay"),
    Errand.CONTRABAND: ("smugglers-hold", "a Smuggler's Hold"),
}
_INSTRUMENTS = ("laboratory", "probe-bay", "sensor-suite")


def _bar(cruise: Cruise, job: Posted) -> str | None:
    if job.errand in _HOLDS and not cruise.fitted(cruise.ships[0], _HOLDS[job.errand][0]):
        return f"It needs {_HOLDS[job.errand][1]}"
    if job.errand is Errand.SURVEY and not cruise.with_any(*_INSTRUMENTS):
        return "It needs a Laboratory, a Probe Bay or a Sensor Suite"
    if job.errand is Errand.SURVEY and all(
        outage(cruise, it) for it in cruise.with_any(*_INSTRUMENTS)
    ):
        return "Its instruments have no power"
    return None


def _lacks(cruise: Cruise, ship: Id, subsystem: str) -> str | None:
    if not cruise.fitted(ship, subsystem):
        return f"It has no {subsystem.replace('-', ' ').title()}"
    return outage(cruise, ship)


def _veto(cruise: Cruise, ship: Id, ware: Ware) -> str | None:
    second_mind = ware.kind == "intelligent-ship" and cruise.has(ship, Mind)
    return "It has a mind already" if second_mind else None


def _exposed_cargo(cruise: Cruise) -> tuple[Id, int] | None:
    """The carrier and its crates. A Vault keeps them from any harm."""
    it = cruise.contract
    if it and it.carrier and it.job.errand in _HOLDS and it.carrier in cruise.ships:
        return None if cruise.fitted(it.carrier, "vault") else (it.carrier, it.job.load)
    return None


def _handicaps(cruise: Cruise) -> Iterator[Change]:
    if cargo := _exposed_cargo(cruise):
        yield Change(cargo[0], Booty, Booty(cargo[1] * cruise.one(TableNumbers).crate_points))
    for ship in (it for it in cruise.ships if cruise.has(it, Unshipped)):
        yield from (Change(shuttle_of(ship), kind, None) for kind in (Name, Aboard, Hull, Flier))


def _rescue(cruise: Cruise, after: Aftermath, wreck: Id) -> None:
    """Those who got off a lost ship join the first, and a Vault brings its load with it."""
    field, flagship, contract = after.field, cruise.ships[0], cruise.contract
    there = after.ships[wreck]
    escaped = [one for one in field.get(there, Crew).members if field.get(one, Berth).escaped]
    for one in escaped if after.won else ():
        file = edited(cruise, flagship, add_to("crew", {"name": field.name(one)}))
        if not cruise.wright.fault(file):
            refit(cruise, flagship, file)
            cruise.note(f"{field.name(one)} is picked up")
    if contract and contract.carrier == wreck and "vault" in field.get(there, Rooms).names:
        cruise.put(BATTLE, replace(contract, carrier=flagship))
        cruise.note("The load comes through in the Vault")


def _after_battle(cruise: Cruise, after: Aftermath) -> None:
    field, cargo = after.field, _exposed_cargo(cruise)
    if cargo and cargo[0] in after.ships:
        booty = field.find(after.ships[cargo[0]], Booty) or Booty(0)
        if booty.points < cargo[1] * cruise.one(TableNumbers).crate_points:
            close_job(cruise, "The cargo was blown into space.")
    for ship, there in after.ships.items():
        if ship not in cruise.ships:
            _rescue(cruise, after, ship)
            continue
        if cruise.fitted(ship, "shuttle-bay") and not field.has(shuttle_of(there), Hull):
            cruise.put(ship, Unshipped())
        for one in (
            cruise.get(ship, Crew).members if not _lacks(cruise, ship, "medical-bay") else ()
        ):
            if one not in cruise.people(ship) and cruise.name(one) in after.living:
                cruise.update(one, Health, points=1)
                cruise.note(f"{cruise.name(one)} is saved in the Medical Bay")


def _cheer(cruise: Cruise, ship: Id) -> None:
    for one, charisma in as_new(cruise, ship, Charisma).items():
        cruise.put(one, charisma)


def _restock(cruise: Cruise, ship: Id, probes: int) -> None:
    cruise.update(ship, Stores, probes=cruise.get(ship, Stores).probes + probes)


def _scout(cruise: Cruise, ship: Id, by_probe: bool) -> None:
    _restock(cruise, ship, -by_probe)
    if by_probe or passes(cruise.chance, cruise.get(ship, Ratings).systems, "SYS"):
        scout(cruise)
    else:
        cruise.note("The scan shows nothing useful")


def _scouting(cruise: Cruise, ship: Id) -> Iterator[Deal]:
    deal = partial(
        Deal,
        Counter.COURSE,
        Purpose.OTHER,
        about="It shows which hexes round you hold an ambush.",
        hours=cruise.almanac.hours["room"],
        ship=ship,
    )
    if cruise.fitted(ship, "probe-bay"):
        empty = outage(cruise, ship) if cruise.get(ship, Stores).probes else "No probe is left"
        yield deal(
            "Scout by probe",
            "probe",
            resolve=partial(_scout, cruise, ship, True),
            odds="1 probe",
            obstacle=empty,
        )
    if cruise.fitted(ship, "sensor-suite") or cruise.fitted(ship, "laboratory"):
        odds, off = (
            f"SYS test {percent(pass_chance(cruise.get(ship, Ratings).systems))}",
            outage(cruise, ship, System.SENSORS, System.COMPUTER),
        )
        yield deal(
            "Scout by sensors",
            "sensors",
            resolve=partial(_scout, cruise, ship, False),
            odds=odds,
            obstacle=off,
        )


def _rooms(cruise: Cruise, ship: Id) -> Iterator[Deal]:
    almanac = cruise.almanac
    deal = partial(Deal, Counter.CREW, Purpose.MEND, hours=almanac.hours["room"], ship=ship)
    if any(cruise.get(one, Charisma) != it for one, it in as_new(cruise, ship, Charisma).items()):
        lacking = _lacks(cruise, ship, "rec-room")
        yield deal(
            "Relax",
            "quarters",
            "A day in the Rec Room restores CHA.",
            partial(_cheer, cruise, ship),
            obstacle=lacking,
        )
    if wounded(cruise, ship):
        lacking = _lacks(cruise, ship, "medical-bay")
        yield deal(
            "Treat the hurt",
            "science",
            "A day in the Medical Bay restores STR.",
            partial(heal, cruise, ship),
            obstacle=lacking,
        )
    built = not _lacks(cruise, ship, "workshop")
    about = (
        "The Workshop builds it anywhere, for nothing."
        if built
        else "A port sells it. A working Workshop would build it."
    )
    deal = partial(
        Deal,
        Counter.REPAIR,
        Purpose.MEND,
        about=about,
        hours=almanac.hours["room"] * built,
        ashore=not built,
        ship=ship,
    )
    if (missing := as_new(cruise, ship, Stores)[ship].probes - cruise.get(ship, Stores).probes) > 0:
        yield deal(
            f"Replace {counted(missing, 'probe')}",
            "probe",
            resolve=partial(_restock, cruise, ship, missing),
            price=almanac.prices["probe"] * missing * (not built),
        )
    if cruise.has(ship, Unshipped) and cruise.fitted(ship, "shuttle-bay"):
        yield deal(
            "Replace the shuttle",
            "dock",
            resolve=partial(cruise.drop, ship, Unshipped),
            price=almanac.prices["shuttle"] * (not built),
        )


def _deals(cruise: Cruise) -> Iterator[Deal]:
    for ship in cruise.ships:
        yield from (*_scouting(cruise, ship), *_rooms(cruise, ship))


AMENITIES = Custom(
    deals=_deals, bar=_bar, veto=_veto, handicaps=_handicaps, after_battle=_after_battle
)
