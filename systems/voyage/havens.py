"""Living aboard: quarters, exhaustion, Haven turns and training."""

import itertools
from collections.abc import Iterator
from dataclasses import astuple
from functools import partial

from components.crew import Skills
from components.identity import Id
from components.modules import Equipment, Role
from components.voyages import Career, Schooled
from systems.core.rulebook import Notice
from systems.core.state import Change
from systems.criticals.interior import modules
from systems.power.supply import is_damaged
from systems.voyage.almanac import File
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.ftl_lanes import working
from systems.voyage.hiring import heal, wounded
from systems.voyage.wear import alter, place_in_file

_SKILLS = {"pilot": "Pilot", "tech": "Tech", "attack": "Attack"}


def working_space(cruise: Cruise, ship: Id, kind: str) -> int:
    """The Space of the ship's undamaged modules of one kind."""
    parts = (it for it in modules(cruise, ship) if cruise.get(it, Equipment).kind == kind)
    spaces = (it["space"] for it in cruise.file(ship)["modules"] if it["kind"] == kind)
    return sum(
        space for space, part in zip(spaces, parts, strict=True) if not is_damaged(cruise, part)
    )


def _is_habitable(cruise: Cruise, ship: Id) -> bool:
    return all(working(cruise, ship, role) for role in (Role.GRAVITY, Role.ATMOSPHERE))


def exhausted(cruise: Cruise, ship: Id) -> list[Id]:
    """Those for whom there is no bed, or all of them with no gravity or air."""
    bunks = cruise.almanac.limits["bunks_a_space"] * working_space(cruise, ship, "quarters")
    beds = (bunks + working_space(cruise, ship, "proper-quarters")) * _is_habitable(cruise, ship)
    return cruise.people(ship)[beds:]


def _handicaps(cruise: Cruise) -> Iterator[Change]:
    for one in (one for ship in cruise.ships for one in exhausted(cruise, ship)):
        skills = astuple(cruise.get(one, Skills))
        yield Change(
            one,
            Skills,
            Skills(*(max(0, it - cruise.almanac.limits["exhaustion"]) for it in skills)),
        )


def _haven_refusal(cruise: Cruise, ship: Id) -> str | None:
    if working_space(cruise, ship, "proper-quarters") < len(cruise.people(ship)):
        return "It needs proper quarters for the whole crew"
    return None if _is_habitable(cruise, ship) else "It needs gravity and air"


def _train(cruise: Cruise, ship: Id, one: Id, skill: str) -> None:
    def learn(file: File) -> None:
        hand = file["crew"][place_in_file(one)]
        hand[skill] = hand.get(skill, 0) + 1

    alter(cruise, ship, learn)
    heal(cruise, ship)
    cruise.put(ship, Schooled(cruise.one(Career).done + 1))


def _deals(cruise: Cruise) -> Iterator[Deal]:
    for ship in cruise.ships:
        deal = partial(Deal, Counter.CREW, hours=cruise.almanac.hours["haven"], ship=ship)
        refusal = _haven_refusal(cruise, ship)
        if wounded(cruise, ship):
            yield deal(
                Purpose.MEND,
                "Haven turn",
                "quarters",
                "Everyone aboard is healed.",
                partial(heal, cruise, ship),
                obstacle=refusal,
            )
        if not working_space(cruise, ship, "knowledge-database"):
            continue
        recent = (cruise.find(ship, Schooled) or Schooled(0)).until > cruise.one(Career).done
        for one, (skill, name) in itertools.product(cruise.people(ship), _SKILLS.items()):
            level = getattr(cruise.get(one, Skills), skill)
            top = "That is as high as it goes" if level >= cruise.almanac.limits["skill"] else None
            obstacle = refusal or top or ("Once for each job that is done" if recent else None)
            yield deal(
                Purpose.IMPROVE,
                f"{cruise.name(one)}: {name} {level + 1}",
                "database",
                "A Haven turn in the training area, which also heals.",
                partial(_train, cruise, ship, one, skill),
                obstacle=obstacle,
                heading="Train",
                ware=skill,
            )


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    if tired := exhausted(cruise, ship):
        loss = cruise.almanac.limits["exhaustion"]
        about = f"With no bed, gravity or air, their skills are {loss} lower in battle."
        yield Notice("quarters", f"{len(tired)} exhausted", about)


HAVENS = Custom(deals=_deals, handicaps=_handicaps, notices=_notices)
