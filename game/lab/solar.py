"""A Solar ship in the Lab: its controls and its datasheet."""

from collections.abc import Iterator

from components.crew import Duty, Health
from components.identity import Id
from components.solar.numbers import StuntNumbers
from components.solar.ship import Attributes, Destruction, Durability, Harm, SolarScores, Stance
from game.lab.book_parts import BookLab, Rows, Sweep, counting
from game.lab.controls import Control, ControlMaker
from game.lab.setup import LabSetup
from systems.core.state import State
from systems.crew.posts import holder, post_title
from systems.movement.solar import is_sitting


def _controls(setup: LabSetup, ship: Id) -> Iterator[Control]:
    view, own = setup.view, ControlMaker(setup.view, ship)
    about = "The next critical destroys it on a d6 of 1 more than this, or less."
    yield own.number("Destruction", about, Destruction, "score", 0, 5)
    if ship == setup.attacker and (gunner := holder(view, ship, setup.weapon or "")):
        about = "The gunner's score, up to the ship's Targeting."
        yield ControlMaker(view, gunner).number(
            "Gunner's Agility", about, Attributes, "agility", 1, 19
        )
        yield own.number(
            "Targeting", "It caps the gunner's Agility.", SolarScores, "targeting", 1, 19
        )
        yield own.switch("Steady", "The pilot holds steady.", Stance, "steady")
        yield own.switch("Boosted", "The technician has boosted the weapons.", Stance, "boosted")
        yield own.switch("Jammed", "An enemy's technician has jammed it.", Stance, "jammed")
    yield own.switch("Evading", "The pilot has passed a test to evade.", Stance, "evading")
    yield own.switch("Sitting target", "It did not move in its last activation.", Stance, "sitting")
    yield own.number(
        "Maneuverability", "It sets speed and Difficulty.", SolarScores, "maneuverability", 1, 19
    )
    yield own.number("Armour", "It comes off every hit.", SolarScores, "armour", 0, 6)
    yield own.switch("Dashing", "The pilot dashes, and it makes no attack.", Stance, "dashing")
    most = view.one(StuntNumbers).boost_thrust
    yield own.number("Engine boost", "AU that a boost has added.", Stance, "thrust", 0, most)
    yield own.member(
        "On fire", "Fire adds Destruction to each Difficulty.", Destruction, "harms", Harm.FIRE
    )


def _scores(state: State, ship: Id) -> Rows:
    return [
        ("Scale", state.get(ship, SolarScores).scale.label),
        ("Durability", str(state.get(ship, Durability).maximum)),
    ]


def _crew_member(state: State, ship: Id, one: Id) -> tuple[str, str]:
    station, it = state.get(one, Duty).station, state.get(one, Attributes)
    figures = f"Agility {it.agility}, Intellect {it.intellect}, Physique {it.physique}"
    post = post_title(state, ship, station) if station else "spare"
    return post, f"{figures}, Luck {it.luck}, Vitality {state.get(one, Health).maximum}"


SOLAR_LAB = BookLab(
    controls=_controls,
    scores=_scores,
    fittings=lambda state, ship: [],
    crew_member=_crew_member,
    unspent={Stance: {"chosen": False}},
    unhurried={Stance: {"thrust": 0, "dashing": False, "steady": False}},
    tracks=lambda state, ship: [
        ("Destruction", 6),
        ("Durability", state.get(ship, Durability).maximum),
    ],
    after_staying=lambda table, ship, stayed: table.update(
        ship, Stance, sitting=is_sitting(table, ship, stayed)
    ),
    speed_controls=("Maneuverability", "Dashing", "Steady", "Engine boost"),
    speed_chart=lambda state, ship: (
        Sweep("Maneuverability", SolarScores, "maneuverability", counting(range(4, 20))),
        Sweep("Dash", Stance, "dashing", {"Cruising": False, "Dashing": True}),
    ),
)
