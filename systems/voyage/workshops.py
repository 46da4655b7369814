"""Repairs by the hour and the Credit, and flying from port to port."""

from collections.abc import Iterator
from functools import partial

from components.dice import D6
from components.frames import Attributes, Destruction, Durability, Frame
from components.hull import Hull
from components.identity import Id
from systems.checks.difficulty import Check
from systems.core.rulebook import Notice
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.starbase import mend_hull
from systems.voyage.travel import Route, Way, journeys, usual_ambush


def repair_check(cruise: Cruise, ship: Id) -> Check:
    """The cleverest in the fleet does the work."""
    people = (one for each in cruise.ships for one in cruise.people(each))
    return Check(
        max(cruise.get(one, Attributes).intellect for one in people),
        cruise.get(ship, Destruction).score,
    )


def _attempt(cruise: Cruise, ship: Id, job: str) -> None:
    if not repair_check(cruise, ship).roll(cruise.chance, "Intellect").passed:
        cruise.note(f"{cruise.name(ship)}: the work on its {job} comes to nothing")
        return
    if job == "Hull":
        mend_hull(cruise, ship, cruise.chance.total(D6, "Hull"))
        now = cruise.get(ship, Hull).points
    elif job == "Durability":
        cruise.update(ship, Durability, points=(now := cruise.get(ship, Durability).points + 1))
    else:
        cruise.put(ship, Destruction(now := cruise.get(ship, Destruction).score - 1))
    cruise.note(f"{cruise.name(ship)}: its {job} is now {now}")


def _deals(cruise: Cruise) -> Iterator[Deal]:
    for ship in cruise.ships:
        hull, durability, check = (
            cruise.get(ship, Hull),
            cruise.get(ship, Durability),
            repair_check(cruise, ship),
        )
        price = cruise.almanac.prices[cruise.get(ship, Frame).scale.replace("-", "_")]
        for job, label, wanted in (
            ("Destruction", "Remove 1 Destruction", check.difficulty),
            ("Hull", "Restore d6 Hull", hull.maximum - hull.points),
            ("Durability", "Restore 1 Durability", durability.maximum - durability.points),
        ):
            if wanted:
                about, odds = (
                    "A failure still costs the time and the money.",
                    f"Intellect test {check.outlook}",
                )
                yield Deal(
                    Counter.REPAIR,
                    Purpose.MEND,
                    label,
                    "repair",
                    about,
                    partial(_attempt, cruise, ship, job),
                    price,
                    cruise.almanac.hours["repair"],
                    odds,
                    float(check.pass_chance),
                    ashore=True,
                    ship=ship,
                )


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    durability = cruise.get(ship, Durability)
    if score := cruise.get(ship, Destruction).score:
        about = f"In battle, one more critical will blow the ship up on {score + 1} in 6."
        yield Notice("nova", f"Destruction {score}", about)
    if durability.points < durability.maximum:
        yield Notice(
            "power",
            f"Durability {durability.points}/{durability.maximum}",
            "At 0 the ship has no power.",
        )


def _ways(cruise: Cruise, steps: Route) -> Iterator[Way]:
    pace = cruise.almanac.hours["hex"]
    yield Way(
        "Fly",
        "It costs only time.",
        "",
        lambda hexes: hexes * pace,
        lambda hexes, ambushed: None,
        usual_ambush(cruise),
    )


WORKSHOPS = Custom(deals=_deals, notices=_notices)
FLYING = Custom(deals=journeys(_ways))
