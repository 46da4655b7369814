"""The ship upgrade or crew upgrade that a finished job brings."""

from collections.abc import Iterator
from functools import partial

from components.dice import D6, Dice
from components.flotilla.departments import SKILLS, Department, DepartmentMember
from components.flotilla.ship import Upgrades
from components.flotilla.voyage import AwayParty, UpgradeEarned
from components.identity import BATTLE, Id
from components.ship_file import Figure, ShipFile
from components.voyage import Job
from systems.voyage.flotilla.data import UPGRADES_SLOT
from systems.voyage.flotilla.table import FlotillaVoyage
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import refit, set_figures
from systems.voyage.table import VoyageMechanic

Training = dict[str, Figure]  # what it sets in their entry
_D6 = ("Ed", "Cr", "Sp", "Sp", "Vt", "Mi")
_WORTH = {
    "Ed": "They add a second die to their department's rolls.",
    "Cr": "Between battles they can switch to that department, and back.",
    "Sp": "They add a second die to rolls of that skill.",
    "Vt": "They add their dice even when stressed.",
    "Mi": "An away party with them has the basic die of every department.",
}
_ONCE = ("shuttle-clamp", "enhanced-targeting", "med-bay", "stealth-field", "enhanced-speed")


def trainings(posting: DepartmentMember) -> Iterator[tuple[str, str, Training]]:
    """Those that they lack: the kind, its name, and what it adds to their file."""
    for kind, name, key in (
        ("Ed", "Educated", "educated"),
        ("Vt", "Veteran", "veteran"),
        ("Mi", "Mission specialist", "mission_specialist"),
    ):
        if not getattr(posting, key):
            yield kind, name, {key: True}
    for skill in () if posting.speciality else SKILLS[posting.department]:
        yield "Sp", f"Specialist in {skill.label}", {"speciality": skill.value}
    for second in () if posting.cross_trained else Department:
        if second is not posting.department:
            yield "Cr", f"Cross-trained in {second.label.title()}", {"cross_trained": second.value}


def _grant(voyage: FlotillaVoyage, ship: Id, file: ShipFile) -> None:
    voyage.drop(BATTLE, UpgradeEarned)
    refit(voyage, ship, file)


def _train(voyage: FlotillaVoyage, ship: Id, one: Id, training: Training) -> None:
    voyage.drop(BATTLE, UpgradeEarned)
    set_figures(voyage, ship, one, **training)


def _roll(voyage: FlotillaVoyage, ship: Id, one: Id) -> None:
    """What they already have is rolled again."""
    open_to_them = list(trainings(voyage.get(one, DepartmentMember)))
    matching: list[tuple[str, str, Training]] = []
    while not matching:
        kind = _D6[voyage.chance.total(D6, "crew upgrade") - 1]
        matching = [it for it in open_to_them if it[0] == kind]
    _, name, training = matching[
        voyage.chance.total(Dice(1, len(matching)), "which") - 1 if matching[1:] else 0
    ]
    voyage.note(f"{voyage.name(one)}: {name}")
    _train(voyage, ship, one, training)


def _roll_twice(voyage: FlotillaVoyage, ship: Id, one: Id) -> None:
    """Or nobody would ever roll."""
    for _ in range(2):
        if any(trainings(voyage.get(one, DepartmentMember))):
            _roll(voyage, ship, one)


def _options(voyage: FlotillaVoyage) -> Iterator[VoyageOption]:
    for ship in (
        voyage.ships
        if voyage.has(BATTLE, UpgradeEarned) and not voyage.has(BATTLE, AwayParty)
        else ()
    ):
        option, has = (
            partial(VoyageOption, PortTab.NOW, Purpose.IMPROVE, ship=ship),
            {it.name for it in voyage.get(ship, Upgrades).fitted},
        )
        for ware in (
            it for it in voyage.builder.wares(voyage.file(ship)) if it.slot == UPGRADES_SLOT
        ):
            file = voyage.file(ship).adding(ware.slot, ware.kind)
            again = "It has that already" if ware.kind in _ONCE and ware.name in has else None
            yield option(
                ware.name,
                "boost",
                ware.about,
                partial(_grant, voyage, ship, file),
                obstacle=again or voyage.builder.fault(file),
                heading="Upgrade the ship",
                ware=ware.kind,
            )
        for one in voyage.people(ship):
            posting = voyage.get(one, DepartmentMember)
            train = partial(
                option,
                icon="crew",
                heading=f"Upgrade {voyage.name(one)} ({posting.department.label})",
            )
            options = list(trainings(posting))
            for kind, name, training in options:
                yield train(
                    name,
                    about=_WORTH[kind],
                    resolve=partial(_train, voyage, ship, one, training),
                    ware=f"{kind} {posting.department}",
                )
            if options:
                yield train(
                    "Roll two d6",
                    about="Two upgrades, but not of your choosing.",
                    resolve=partial(_roll_twice, voyage, ship, one),
                    odds=", ".join(_D6),
                )


def _earn(voyage: FlotillaVoyage) -> None:
    voyage.put(BATTLE, UpgradeEarned())


def _bar(voyage: FlotillaVoyage, job: Job) -> str | None:
    return "Choose your upgrade first" if any(not it.obstacle for it in _options(voyage)) else None


UPGRADES = VoyageMechanic(options=_options, job_done=_earn, bar=_bar)
