"""A Void ship in the Lab: its controls and its datasheet."""

from collections.abc import Iterator

from components.crew import Duty, Health
from components.identity import Id
from components.void.numbers import TaskNumbers
from components.void.ship import (
    Charisma,
    DisabledSystems,
    InRoom,
    Stores,
    System,
    Traits,
    VoidScores,
    VoidStance,
)
from game.lab.book_parts import BookLab, Rows, Sweep, counting
from game.lab.controls import Control, ControlMaker
from game.lab.setup import LabSetup
from systems.core.state import State
from systems.crew.posts import post_title
from systems.movement.void.gravdrive import JUMP_PLOT


def _controls(setup: LabSetup, ship: Id) -> Iterator[Control]:
    own, most = ControlMaker(setup.view, ship), setup.view.one(TaskNumbers).burn
    if ship == setup.attacker and setup.target:
        about = "The pilot has lined up, so an attack from astern is Enhanced."
        yield own.switch("Lined up", about, VoidStance, "lined_up", setup.target, None)
    yield own.switch("Evading", "Attacks on it are Impaired.", VoidStance, "evading")
    yield own.number("Armour", "It comes off every hit.", VoidScores, "armour", 0, 2)
    yield own.number(
        "ENG", "It sets the speed, and is tested in manoeuvres.", VoidScores, "engines", 1, 18
    )
    yield own.number("Burn", "AU that a burn has added.", VoidStance, "thrust", 0, most)
    yield own.switch("Scanning", "A scan has passed.", VoidStance, "scanning")
    for system in (System.TARGETING, System.SENSORS, System.GRAVDRIVE):
        about = "A critical has disabled the system."
        yield own.member(
            f"{system.label.capitalize()} off", about, DisabledSystems, "disabled", system
        )


def _scores(state: State, ship: Id) -> Rows:
    return [("Fuel", str(state.get(ship, Stores).most_fuel))]


def _fittings(state: State, ship: Id) -> Rows:
    traits = state.get(ship, Traits)
    return [(it.name, it.about) for it in (*traits.quirks, *traits.subsystems)]


def _crew_member(state: State, ship: Id, one: Id) -> tuple[str, str]:
    station = state.get(one, Duty).station
    figures = f"STR {state.get(one, Health).maximum}, CHA {state.get(one, Charisma).score}"
    post = post_title(state, ship, station) if station else "spare"
    return post, f"{figures}, {state.get(one, InRoom).room}"


VOID_LAB = BookLab(
    controls=_controls,
    scores=_scores,
    fittings=_fittings,
    crew_member=_crew_member,
    unspent={VoidStance: {"manoeuvred": False, "tasks": ()}, DisabledSystems: {"omens": ()}},
    unhurried={VoidStance: {"thrust": 0}},
    speed_controls=("ENG", "Burn", "Gravdrive off"),
    speed_chart=lambda state, ship: (
        Sweep("ENG", VoidScores, "engines", counting(range(3, 19))),
        Sweep(
            "Burn",
            VoidStance,
            "thrust",
            {"Cruising": 0, "With a burn": state.one(TaskNumbers).burn},
        ),
    ),
    tracks=lambda state, ship: [("Fuel", state.get(ship, Stores).most_fuel)],
    jump_plots=lambda state: (JUMP_PLOT,),
)
