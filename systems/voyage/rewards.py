"""The ship upgrade or crew upgrade that a finished job brings."""

from collections.abc import Iterator
from functools import partial

from components.departments import SKILLS, Department, Posting
from components.dice import D6, Dice
from components.identity import BATTLE, Id, Pedigree
from components.vessels import Upgrades
from components.voyages import Landing, Posted, Reward
from systems.voyage.almanac import File
from systems.voyage.cruise import Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.wear import add_to, edited, place_in_file, refit

_D6 = ("Ed", "Cr", "Sp", "Sp", "Vt", "Mi")
_WORTH = {
    "Ed": "They add a second die to their department's rolls.",
    "Cr": "Between battles they can switch to that department, and back.",
    "Sp": "They add a second die to rolls of that skill.",
    "Vt": "They add their dice even when stressed.",
    "Mi": "An away party with them has the basic die of every department.",
}
_ONCE = ("shuttle-clamp", "enhanced-targeting", "med-bay", "stealth-field", "enhanced-speed")


def trainings(posting: Posting) -> Iterator[tuple[str, str, File]]:
    """Those that they lack: the kind, its name, and what it adds to their file."""
    for kind, name, key in (
        ("Ed", "Educated", "educated"),
        ("Vt", "Veteran", "veteran"),
        ("Mi", "Mission specialist", "mission_specialist"),
    ):
        if not getattr(posting, key):
            yield kind, name, {key: True}
    for skill in () if posting.speciality else SKILLS[posting.department]:
        yield "Sp", f"Specialist in {skill}", {"speciality": skill.value}
    for second in () if posting.cross_trained else Department:
        if second is not posting.department:
            yield "Cr", f"Cross-trained in {second.title()}", {"cross_trained": second.value}


def _grant(cruise: Cruise, ship: Id, file: str) -> None:
    cruise.drop(BATTLE, Reward)
    refit(cruise, ship, file)


def _train(cruise: Cruise, ship: Id, one: Id, training: File) -> None:
    _grant(
        cruise,
        ship,
        edited(cruise, ship, lambda file: file["crew"][place_in_file(one)].update(training)),
    )


def _roll(cruise: Cruise, ship: Id, one: Id) -> None:
    """What they already have is rolled again."""
    open_to_them = list(trainings(cruise.get(one, Posting)))
    matching: list[tuple[str, str, File]] = []
    while not matching:
        kind = _D6[cruise.chance.total(D6, "crew upgrade") - 1]
        matching = [it for it in open_to_them if it[0] == kind]
    _, name, training = matching[
        cruise.chance.total(Dice(1, len(matching)), "which") - 1 if matching[1:] else 0
    ]
    cruise.note(f"{cruise.name(one)}: {name}")
    _train(cruise, ship, one, training)


def _deals(cruise: Cruise) -> Iterator[Deal]:
    for ship in (
        cruise.ships if cruise.has(BATTLE, Reward) and not cruise.has(BATTLE, Landing) else ()
    ):
        deal, has = (
            partial(Deal, Counter.NOW, Purpose.IMPROVE, ship=ship),
            {it.name for it in cruise.get(ship, Upgrades).fitted},
        )
        for ware in (
            it
            for it in cruise.wright.wares(cruise.get(ship, Pedigree).file)
            if it.key == "upgrades"
        ):
            file = edited(cruise, ship, add_to(ware.key, ware.kind))
            again = "It has that already" if ware.kind in _ONCE and ware.name in has else None
            yield deal(
                ware.name,
                "boost",
                ware.about,
                partial(_grant, cruise, ship, file),
                obstacle=again or cruise.wright.fault(file),
                heading="Upgrade the ship",
                ware=ware.kind,
            )
        for one in cruise.people(ship):
            posting = cruise.get(one, Posting)
            train = partial(
                deal,
                icon="crew",
                heading=f"Upgrade {cruise.name(one)} ({posting.department})",
            )
            options = list(trainings(posting))
            for kind, name, training in options:
                yield train(
                    name,
                    about=_WORTH[kind],
                    resolve=partial(_train, cruise, ship, one, training),
                    ware=f"{kind} {posting.department}",
                )
            if options:
                yield train(
                    "Roll a d6",
                    about="Leave the upgrade to chance.",
                    resolve=partial(_roll, cruise, ship, one),
                    odds=", ".join(_D6),
                )


def _earn(cruise: Cruise) -> None:
    cruise.put(BATTLE, Reward())


def _bar(cruise: Cruise, job: Posted) -> str | None:
    return "Choose your upgrade first" if any(not it.obstacle for it in _deals(cruise)) else None


REWARDS = Custom(deals=_deals, job_done=_earn, bar=_bar)
