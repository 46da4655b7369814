"""What a modular ship's prison, cryogenics, consoles and laboratories do between battles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.dice import D6
from components.hexes import Hex
from components.identity import BATTLE, Id
from components.modules.parts import Reactor, Role
from components.victory import Lost
from components.voyage import Frozen, Job, JobKind, Loot, SiteKind
from systems.core.chance import Trial
from systems.core.fleets import team_of
from systems.core.mechanic import Notice
from systems.core.state import Change
from systems.crew.roster import standing
from systems.power.modules.supply import supply
from systems.voyage.data import Ware
from systems.voyage.frozen_crew import freeze_the_fallen
from systems.voyage.jobs import close_job
from systems.voyage.modules.data import Module
from systems.voyage.modules.ftl_travel import working
from systems.voyage.modules.quarters_and_training import working_space
from systems.voyage.modules.table import ModulesVoyage
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.table import BattleResult, VoyageMechanic
from systems.voyage.travel import scout
from systems.voyage.wording import counted

_UNDER_WAY = (Role.ENGINE, Role.ATMOSPHERE, Role.GRAVITY)
_FREIGHT = (JobKind.CARGO, JobKind.CONTRABAND)


def _sleepers(voyage: ModulesVoyage, ship: Id) -> int:
    it = voyage.contract
    passengers = (
        it.job.load if it and it.carrier == ship and it.job.kind is JobKind.PASSENGERS else 0
    )
    return passengers + len(voyage.awaiting_revival(ship))


def _cold_room(voyage: ModulesVoyage, ship: Id) -> int:
    """Each Space also takes a point of power, of what the ship does not need to stay under way."""
    needed = sum(len(working(voyage, ship, role)[:1]) for role in _UNDER_WAY)
    running = min(
        working_space(voyage, ship, Module.CRYOGENICS), max(0, supply(voyage, ship) - needed)
    )
    return running * voyage.data.limits.frozen_a_space - _sleepers(voyage, ship)


def _draw(voyage: ModulesVoyage, ship: Id) -> int:
    return -(-_sleepers(voyage, ship) // voyage.data.limits.frozen_a_space)


def _handicaps(voyage: ModulesVoyage) -> Iterator[Change]:
    for ship in (it for it in voyage.ships if _draw(voyage, it)):
        reactor = voyage.get(ship, Reactor)
        yield Change(
            ship, Reactor, replace(reactor, output=max(0, reactor.output - _draw(voyage, ship)))
        )


def _crates(voyage: ModulesVoyage, ship: Id) -> int:
    it = voyage.contract
    return it.job.load if it and it.carrier == ship and it.job.kind in _FREIGHT else 0


def _is_cramped(voyage: ModulesVoyage, ship: Id, crates: int, ware: Ware | None = None) -> bool:
    """Whether the crates, at 1 Space each, would not fit beside its fittings and this one more."""

    file = voyage.file(ship).adjusted("space", -crates)
    return bool(
        voyage.builder.fault(file.adding(ware.slot, ware.kind) if ware and ware.slot else file)
    )


def _veto(voyage: ModulesVoyage, ship: Id, ware: Ware) -> str | None:
    crates, most = _crates(voyage, ship), voyage.data.limits.laboratory
    if (
        ware.kind == Module.MAGIC_LABORATORY
        and working_space(voyage, ship, Module.MAGIC_LABORATORY) >= most
    ):
        return f"A laboratory gains nothing past {most} Space"
    return (
        f"The job's crates take {crates} Space"
        if crates and _is_cramped(voyage, ship, crates, ware)
        else None
    )


def _thaw(voyage: ModulesVoyage, hours: int) -> None:
    trial = Trial("cryogenics", "dies", "lives")
    for ship in voyage.ships:
        for _ in range(hours):
            if (warm := -_cold_room(voyage, ship)) <= 0:
                break
            if dead := sum(voyage.chance.at_most(D6, 1, trial) for _ in range(warm)):
                names = voyage.awaiting_revival(ship)
                voyage.put(ship, Frozen(names[dead:]))
                voyage.note(
                    f"With no power in {voyage.name(ship)}'s cryogenics, {dead} of the frozen die"
                )
                if dead > len(names):
                    close_job(voyage, "A passenger has died.")


def _after_battle(voyage: ModulesVoyage, after: BattleResult) -> None:
    freeze_the_fallen(voyage, after, partial(_cold_room, voyage))
    field, held = after.field, voyage.one(Loot).captives
    beaten = (it for it, lost in field.each(Lost) if team_of(field, it) and not lost.fate.left)
    cells = voyage.data.limits.captives_a_space * sum(
        working_space(voyage, it, Module.PRISON) for it in voyage.ships
    )
    if (taken := min(cells - held, after.won * sum(len(standing(field, it)) for it in beaten))) > 0:
        voyage.update(BATTLE, Loot, captives=held + taken)
        voyage.note(f"Taken: {counted(taken, 'captive')}")


def _study(voyage: ModulesVoyage) -> None:
    voyage.update(BATTLE, Loot, crates=voyage.one(Loot).crates - 1)


def _options(voyage: ModulesVoyage) -> Iterator[VoyageOption]:
    spoils, prices = voyage.one(Loot), voyage.data.prices
    if any(voyage.fitted(ship, Module.PROBE) for ship in voyage.ships):
        about, hours = "It shows which hexes round you hold an ambush.", voyage.data.hours.hex
        look = partial(scout, voyage)
        yield VoyageOption(
            PortTab.COURSE, Purpose.OTHER, "Scout by probe", "probe", about, look, 0, hours
        )
    trade = partial(VoyageOption, PortTab.TRADE, Purpose.GAIN)
    if spoils.captives:
        hand_over = partial(voyage.update, BATTLE, Loot, captives=0)
        yield trade(
            f"Hand over {counted(spoils.captives, 'captive')}",
            "prison",
            "There is a bounty on each.",
            hand_over,
            -spoils.captives * prices.captive,
            automatic=True,
            ashore=True,
        )
    if spoils.crates:
        space = max(working_space(voyage, it, Module.MAGIC_LABORATORY) for it in voyage.ships)
        lacking = None if space else "It needs a magic laboratory"
        more = prices.relic_a_space * (min(max(1, space), voyage.data.limits.laboratory) - 1)
        yield trade(
            "Study a relic",
            "laboratory",
            "One crate's relic is worth more once understood. A bigger laboratory learns more.",
            partial(_study, voyage),
            -prices.relic - more,
            voyage.data.hours.study,
            obstacle=lacking,
        )


def _hears(voyage: ModulesVoyage) -> Iterator[Hex]:
    ranges = ((Module.COMMUNICATIONS, 0), (Module.LONG_RANGE_COMMUNICATIONS, 1))
    reach = max(
        (far for kind, far in ranges for it in voyage.ships if working_space(voyage, it, kind)),
        default=-1,
    )
    near = [site for site in voyage.sites.values() if site.hex.distance(voyage.here.hex) <= reach]
    return (
        site.hex
        for site in (
            voyage.sites.values() if any(it.place is SiteKind.RELAY for it in near) else near
        )
    )


def _bar(voyage: ModulesVoyage, job: Job) -> str | None:
    flagship = voyage.ships[0]
    if job.kind is JobKind.SURVEY and not any(
        working(voyage, it, Role.SCIENCE) for it in voyage.ships
    ):
        return "It needs a science station"
    if job.kind is JobKind.PASSENGERS and _cold_room(voyage, flagship) < job.load:
        return f"{voyage.name(flagship)} needs cryogenics for {job.load}"
    if job.kind in _FREIGHT and _is_cramped(voyage, flagship, job.load):
        return f"{voyage.name(flagship)} needs {job.load} Space free"
    return None


def _remark(voyage: ModulesVoyage, job: Job) -> str | None:
    grabs = (working(voyage, it, role) for it in voyage.ships for role in (Role.ARM, Role.TRACTOR))
    if job.kind is JobKind.SALVAGE and not any(grabs):
        return "With no arm or tractor beam, you must win by force."
    return None


def _notices(voyage: ModulesVoyage, ship: Id) -> Iterator[Notice]:
    if sleepers := _sleepers(voyage, ship):
        yield Notice(
            "cryogenics",
            f"{sleepers} frozen",
            f"They take {_draw(voyage, ship)} power, in battle too. "
            "With none, each has a 1 in 6 chance of dying every hour.",
        )
    if crates := _crates(voyage, ship):
        yield Notice("cargo", f"Carrying {counted(crates, 'crate')}", "Each takes 1 Space.")


PRISON_CRYOGENICS_AND_LABS = VoyageMechanic(
    options=_options,
    time=_thaw,
    after_battle=_after_battle,
    hears=_hears,
    bar=_bar,
    remark=_remark,
    veto=_veto,
    handicaps=_handicaps,
    notices=_notices,
)
