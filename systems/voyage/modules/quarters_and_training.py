"""Living aboard: quarters, exhaustion, Haven turns and training."""

import itertools
from collections.abc import Iterator
from dataclasses import astuple
from functools import partial

from components.crew import Skills
from components.equipment import Equipment
from components.identity import Id
from components.modules.parts import Role
from components.modules.voyage import Trained
from components.voyage import JobRecord
from systems.core.mechanic import Notice
from systems.core.state import Change
from systems.criticals.modules import modules
from systems.power.modules.supply import is_damaged
from systems.voyage.hiring import heal, wounded
from systems.voyage.modules.data import Module
from systems.voyage.modules.ftl_travel import working
from systems.voyage.modules.table import ModulesVoyage
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import set_figures
from systems.voyage.table import VoyageMechanic

_SKILLS = {"pilot": "Pilot", "tech": "Tech", "attack": "Attack"}


def working_space(voyage: ModulesVoyage, ship: Id, kind: Module) -> int:
    """The Space of the ship's undamaged modules of one kind."""
    parts = (it for it in modules(voyage, ship) if voyage.get(it, Equipment).kind == kind)
    spaces = (
        it.space for it in voyage.file(ship).fittings if it.kind == kind and it.space is not None
    )
    return sum(
        space for space, part in zip(spaces, parts, strict=True) if not is_damaged(voyage, part)
    )


def _is_habitable(voyage: ModulesVoyage, ship: Id) -> bool:
    return all(working(voyage, ship, role) for role in (Role.GRAVITY, Role.ATMOSPHERE))


def exhausted(voyage: ModulesVoyage, ship: Id) -> list[Id]:
    """Those for whom there is no bed, or all of them with no gravity or air."""
    bunks = voyage.data.limits.bunks_a_space * working_space(voyage, ship, Module.QUARTERS)
    beds = (bunks + working_space(voyage, ship, Module.PROPER_QUARTERS)) * _is_habitable(
        voyage, ship
    )
    return voyage.people(ship)[beds:]


def _handicaps(voyage: ModulesVoyage) -> Iterator[Change]:
    for one in (one for ship in voyage.ships for one in exhausted(voyage, ship)):
        skills = astuple(voyage.get(one, Skills))
        yield Change(
            one,
            Skills,
            Skills(*(max(0, it - voyage.data.limits.exhaustion) for it in skills)),
        )


def _haven_refusal(voyage: ModulesVoyage, ship: Id) -> str | None:
    if working_space(voyage, ship, Module.PROPER_QUARTERS) < len(voyage.people(ship)):
        return "It needs proper quarters for the whole crew"
    return None if _is_habitable(voyage, ship) else "It needs gravity and air"


def _train(voyage: ModulesVoyage, ship: Id, one: Id, skill: str) -> None:
    set_figures(voyage, ship, one, **{skill: getattr(voyage.get(one, Skills), skill) + 1})
    heal(voyage, ship)
    voyage.put(ship, Trained(voyage.one(JobRecord).done + 1))


def _options(voyage: ModulesVoyage) -> Iterator[VoyageOption]:
    for ship in voyage.ships:
        option = partial(VoyageOption, PortTab.CREW, hours=voyage.data.hours.haven, ship=ship)
        refusal = _haven_refusal(voyage, ship)
        if wounded(voyage, ship):
            yield option(
                Purpose.MEND,
                "Haven turn",
                "quarters",
                "Everyone aboard is healed.",
                partial(heal, voyage, ship),
                obstacle=refusal,
            )
        if not working_space(voyage, ship, Module.KNOWLEDGE_DATABASE):
            continue
        recent = (voyage.find(ship, Trained) or Trained(0)).until > voyage.one(JobRecord).done
        for one, (skill, name) in itertools.product(voyage.people(ship), _SKILLS.items()):
            level = getattr(voyage.get(one, Skills), skill)
            top = "That is as high as it goes" if level >= voyage.data.limits.skill else None
            obstacle = refusal or top or ("Once for each job that is done" if recent else None)
            yield option(
                Purpose.IMPROVE,
                f"{voyage.name(one)}: {name} {level + 1}",
                "database",
                "A Haven turn in the training area, which also heals.",
                partial(_train, voyage, ship, one, skill),
                obstacle=obstacle,
                heading="Train",
                ware=skill,
            )


def _notices(voyage: ModulesVoyage, ship: Id) -> Iterator[Notice]:
    if tired := exhausted(voyage, ship):
        loss = voyage.data.limits.exhaustion
        about = f"With no bed, gravity or air, their skills are {loss} lower in battle."
        yield Notice("quarters", f"{len(tired)} exhausted", about)


QUARTERS_AND_TRAINING = VoyageMechanic(options=_options, handicaps=_handicaps, notices=_notices)
