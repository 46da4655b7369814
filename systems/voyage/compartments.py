"""What a modular ship's prison, cryogenics, consoles and laboratories do between battles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Crew, Health
from components.dice import D6
from components.hexes import Hex
from components.identity import BATTLE, Id
from components.modules import Role
from components.power import Reactor
from components.victory import Lost
from components.voyages import Errand, Frozen, Place, Posted, Spoils
from systems.core.chance import Trial
from systems.core.fleets import team_of
from systems.core.rulebook import Notice
from systems.core.state import Change
from systems.crew.roster import standing
from systems.power.supply import supply
from systems.voyage.almanac import File, Ware
from systems.voyage.cruise import Aftermath, Counter, Cruise, Custom, Deal, Purpose, counted
from systems.voyage.ftl_lanes import working
from systems.voyage.havens import working_space
from systems.voyage.jobs import close_job
from systems.voyage.travel import scout
from systems.voyage.wear import add_to, edited

_UNDER_WAY = (Role.ENGINE, Role.ATMOSPHERE, Role.GRAVITY)
_FREIGHT = (Errand.CARGO, Errand.CONTRABAND)


def _frozen(cruise: Cruise, ship: Id) -> tuple[str, ...]:
    return (cruise.find(ship, Frozen) or Frozen()).names


def _sleepers(cruise: Cruise, ship: Id) -> int:
    it = cruise.contract
    passengers = (
        it.job.load if it and it.carrier == ship and it.job.errand is Errand.PASSENGERS else 0
    )
    return passengers + len(_frozen(cruise, ship))


def _cold_room(cruise: Cruise, ship: Id) -> int:
    """Each Space also takes a point of power, of what the ship does not need to stay under way."""
    needed = sum(len(working(cruise, ship, role)[:1]) for role in _UNDER_WAY)
    running = min(working_space(cruise, ship, "cryogenics"), max(0, supply(cruise, ship) - needed))
    return running * cruise.almanac.limits["frozen_a_space"] - _sleepers(cruise, ship)


def _draw(cruise: Cruise, ship: Id) -> int:
    return -(-_sleepers(cruise, ship) // cruise.almanac.limits["frozen_a_space"])


def _handicaps(cruise: Cruise) -> Iterator[Change]:
    for ship in (it for it in cruise.ships if _draw(cruise, it)):
        reactor = cruise.get(ship, Reactor)
        yield Change(
            ship, Reactor, replace(reactor, output=max(0, reactor.output - _draw(cruise, ship)))
        )


def _crates(cruise: Cruise, ship: Id) -> int:
    it = cruise.contract
    return it.job.load if it and it.carrier == ship and it.job.errand in _FREIGHT else 0


def _is_cramped(cruise: Cruise, ship: Id, crates: int, ware: Ware | None = None) -> bool:
    """Whether the crates, at 1 Space each, would not fit beside its fittings and this one more."""

    def load(file: File) -> None:
        file["space"] -= crates
        if ware:
            add_to(ware.key, ware.kind)(file)

    return bool(cruise.wright.fault(edited(cruise, ship, load)))


def _veto(cruise: Cruise, ship: Id, ware: Ware) -> str | None:
    crates = _crates(cruise, ship)
    return (
        f"The job's crates take {crates} Space"
        if crates and _is_cramped(cruise, ship, crates, ware)
        else None
    )


def _thaw(cruise: Cruise, hours: int) -> None:
    trial = Trial("cryogenics", "dies", "lives")
    for ship in cruise.ships:
        for _ in range(hours):
            if (warm := -_cold_room(cruise, ship)) <= 0:
                break
            if dead := sum(cruise.chance.at_most(D6, 1, trial) for _ in range(warm)):
                names = _frozen(cruise, ship)
                cruise.put(ship, Frozen(names[dead:]))
                cruise.note(
                    f"With no power in {cruise.name(ship)}'s cryogenics, {dead} of the frozen die"
                )
                if dead > len(names):
                    close_job(cruise, "A passenger has died.")


def _after_battle(cruise: Cruise, after: Aftermath) -> None:
    for ship in cruise.ships:
        for one in cruise.get(ship, Crew).members:
            if (
                one not in cruise.people(ship)
                and cruise.name(one) in after.living
                and _cold_room(cruise, ship) > 0
            ):
                cruise.put(ship, Frozen((*_frozen(cruise, ship), cruise.name(one))))
                cruise.note(f"{cruise.name(one)} is mortally hurt, and is frozen")
    field, held = after.field, cruise.one(Spoils).captives
    beaten = (it for it, lost in field.each(Lost) if team_of(field, it) and not lost.fate.left)
    cells = cruise.almanac.limits["captives_a_space"] * sum(
        working_space(cruise, it, "prison") for it in cruise.ships
    )
    if (taken := min(cells - held, after.won * sum(len(standing(field, it)) for it in beaten))) > 0:
        cruise.update(BATTLE, Spoils, captives=held + taken)
        cruise.note(f"Taken: {counted(taken, 'captive')}")


def _revive(cruise: Cruise, ship: Id, name: str) -> None:
    one = next(it for it in cruise.get(ship, Crew).members if cruise.name(it) == name)
    cruise.update(one, Health, points=cruise.get(one, Health).maximum)
    cruise.put(ship, Frozen(tuple(it for it in _frozen(cruise, ship) if it != name)))


def _study(cruise: Cruise) -> None:
    cruise.update(BATTLE, Spoils, crates=cruise.one(Spoils).crates - 1)


def _deals(cruise: Cruise) -> Iterator[Deal]:
    spoils, prices = cruise.one(Spoils), cruise.almanac.prices
    for ship, name in [(it, who) for it in cruise.ships for who in _frozen(cruise, it)]:
        yield Deal(
            Counter.CREW,
            Purpose.MEND,
            f"Revive {name}",
            "cryogenics",
            "They keep their skills.",
            partial(_revive, cruise, ship, name),
            prices["revival"],
            ashore=True,
            ship=ship,
        )
    if any(cruise.fitted(ship, "probe") for ship in cruise.ships):
        about, hours = "It shows which hexes round you hold an ambush.", cruise.almanac.hours["hex"]
        look = partial(scout, cruise)
        yield Deal(Counter.COURSE, Purpose.OTHER, "Scout by probe", "probe", about, look, 0, hours)
    trade = partial(Deal, Counter.TRADE, Purpose.GAIN)
    if spoils.captives:
        hand_over = partial(cruise.update, BATTLE, Spoils, captives=0)
        yield trade(
            f"Hand over {counted(spoils.captives, 'captive')}",
            "prison",
            "There is a bounty on each.",
            hand_over,
            -spoils.captives * prices["captive"],
            ashore=True,
        )
    if spoils.crates:
        lacking = (
            None
            if any(working_space(cruise, it, "magic-laboratory") for it in cruise.ships)
            else "It needs a magic laboratory"
        )
        yield trade(
            "Study a relic",
            "laboratory",
            "One crate's relic is worth more once it is understood.",
            partial(_study, cruise),
            -prices["relic"],
            cruise.almanac.hours["study"],
            obstacle=lacking,
        )


def _hears(cruise: Cruise) -> Iterator[Hex]:
    ranges = (("communications", 0), ("long-range-communications", 1))
    reach = max(
        (far for kind, far in ranges for it in cruise.ships if working_space(cruise, it, kind)),
        default=-1,
    )
    near = [site for site in cruise.sites.values() if site.hex.distance(cruise.here.hex) <= reach]
    return (
        site.hex
        for site in (cruise.sites.values() if any(it.place is Place.RELAY for it in near) else near)
    )


def _bar(cruise: Cruise, job: Posted) -> str | None:
    flagship = cruise.ships[0]
    if job.errand is Errand.SURVEY and not any(
        working(cruise, it, Role.SCIENCE) for it in cruise.ships
    ):
        return "It needs a science station"
    if job.errand is Errand.PASSENGERS and _cold_room(cruise, flagship) < job.load:
        return f"{cruise.name(flagship)} needs cryogenics for {job.load}"
    if job.errand in _FREIGHT and _is_cramped(cruise, flagship, job.load):
        return f"{cruise.name(flagship)} needs {job.load} Space free"
    return None


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    if sleepers := _sleepers(cruise, ship):
        yield Notice(
            "cryogenics",
            f"{sleepers} frozen",
            f"They take {_draw(cruise, ship)} power, in battle too. "
            "With none, each has a 1 in 6 chance of dying every hour.",
        )
    if crates := _crates(cruise, ship):
        yield Notice("cargo", f"Carrying {counted(crates, 'crate')}", "Each takes 1 Space.")


COMPARTMENTS = Custom(
    deals=_deals,
    time=_thaw,
    after_battle=_after_battle,
    hears=_hears,
    bar=_bar,
    veto=_veto,
    handicaps=_handicaps,
    notices=_notices,
)
