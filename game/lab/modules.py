"""A Modules ship in the Lab: its controls and its datasheet."""

from collections.abc import Iterator
from functools import partial

from components.crew import Crew, Duty, Health, Skills
from components.equipment import Equipment
from components.identity import Id
from components.map import Arc
from components.modules.gadgets import ShipSpace
from components.modules.hull import Maneuver
from components.modules.numbers import DamageNumbers, GadgetNumbers
from components.modules.parts import Condition, Engine, Fittings, Reactor, Role
from components.modules.shields import Deflector
from components.power import Power
from game.catalog.modules.equipment import catalogue
from game.lab.book_parts import BookLab, Rows, Sweep, counting
from game.lab.controls import Control, ControlMaker
from game.lab.setup import ImpossibleError, LabSetup
from systems.core.state import State
from systems.core.table import Table
from systems.crew.modules.stations import gunners, pilots
from systems.criticals.modules import modules
from systems.power.modules.allocation import SetPower
from systems.power.modules.supply import release, systems


def _set_power(ship: Id, part: Id, table: Table, points: int) -> None:
    release(table, ship)
    order = SetPower(ship, part, points)
    if reason := order.refusal(table):
        raise ImpossibleError(reason)
    duties = [(one, table.get(one, Duty)) for one in table.get(ship, Crew).members]
    order.resolve(table)
    release(table, ship)
    for one, duty in duties:
        table.put(one, duty)


def _engines() -> dict[str, int]:
    return {kind.capitalize(): it.speed for kind, it in catalogue().engines.items()}


def _speed_chart(state: State, ship: Id) -> tuple[Sweep, Sweep]:
    def engine(state: State, ship: Id) -> Id:
        return state.get(ship, Reactor).engine

    levels = counting(range(state.get(engine(state, ship), Power).limit + 1))
    return (
        Sweep("Power", Power, "points", levels, engine),
        Sweep("Engine", Engine, "speed", _engines(), engine),
    )


def _controls(setup: LabSetup, ship: Id) -> Iterator[Control]:
    view, own = setup.view, ControlMaker(setup.view, ship)
    if ship == setup.attacker and (manned := gunners(view, ship).get(setup.weapon or "")):
        about = "The gunner's attack modifier. At gun control it is divided among the weapons."
        yield ControlMaker(view, manned[0]).number("Gunner bonus", about, Skills, "attack", 0, 12)
    for pilot in pilots(view, ship)[:1]:
        yield ControlMaker(view, pilot).number(
            "Pilot skill", "It adds to Maneuver.", Skills, "pilot", 0, 6
        )
    if shield := view.find(ship, Deflector):
        arcs = (None, *Arc)
        yield Control(
            "Shield arc",
            "Directed shields are doubled on one arc and absent on the rest.",
            arcs.index(shield.arc),
            range(len(arcs)),
            lambda table, n: table.update(ship, Deflector, arc=arcs[n]),
            ("all", "fore", "stbd", "aft", "port", "up", "down"),
        )
    engine = ControlMaker(view, view.get(ship, Reactor).engine)
    about = "AU for 1 power. " + ", ".join(f"{it}: {n}" for it, n in _engines().items()) + "."
    yield engine.number("Engine speed", about, Engine, "speed", 1, max(_engines().values()))
    first = (
        setup.weapon,
        *view.get(ship, Fittings).of(Role.SHIELDS),
        view.get(ship, Reactor).engine,
    )
    for _, part, power in sorted(systems(view, ship), key=lambda it: it[1] not in first):
        label, about = f"{view.name(part)} power", view.get(part, Equipment).about
        yield Control(
            label, about, power.points, range(power.limit + 1), partial(_set_power, ship, part)
        )
    for part in modules(view, ship):
        about, most = "A module with any damage is off.", view.one(DamageNumbers).ship_out
        yield ControlMaker(view, part).number(
            f"{view.name(part)} damage", about, Condition, "damage", 0, most
        )
    yield own.number("Maneuver", "Without its pilots.", Maneuver, "rating", 0, 30)


def _scores(state: State, ship: Id) -> Rows:
    return [
        ("Power", str(state.get(ship, Reactor).output)),
        ("Space", str(state.get(ship, ShipSpace).space)),
    ]


def _fittings(state: State, ship: Id) -> Rows:
    parts = (part for role, part in state.get(ship, Fittings).parts if role is not Role.WEAPON)
    return [(state.name(part), state.get(part, Equipment).about) for part in parts]


def _crew_member(state: State, ship: Id, one: Id) -> tuple[str, str]:
    station, skills = state.get(one, Duty).station, state.get(one, Skills)
    figures = f"Pilot {skills.pilot}, Tech {skills.tech}, attack {skills.attack:+}"
    post = state.name(station).lower() if station else "repairs"
    return post, f"{figures}, {state.get(one, Health).maximum} hit points"


MODULES_LAB = BookLab(
    controls=_controls,
    scores=_scores,
    fittings=_fittings,
    crew_member=_crew_member,
    unspent={},
    unhurried={},
    speed_controls=("Engine speed", "Engine power", "Engine damage", "Cockpit damage"),
    speed_chart=_speed_chart,
    tracks=lambda state, ship: [("Module damage", state.one(DamageNumbers).ship_out)],
    jump_plots=lambda state: state.one(GadgetNumbers).plots,
)
