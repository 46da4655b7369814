"""A critical hit: the d6 table, the Destruction Roll, and who lives through it."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.crew import Health
from components.dice import D6
from components.identity import Id
from components.posts import Stalled
from components.solar.numbers import HarmNumbers
from components.solar.ship import Attributes, Destruction, Harm, SolarScores
from components.victory import Fate
from systems.attacks.solar.attack_roll import SolarImpact, roll_destruction
from systems.cargo.crates_and_survivors import count_survivors
from systems.checks.solar import Verdict, holds_out
from systems.core.common_events import ShipAffected, ShipEndangered
from systems.core.events import Event, Namer
from systems.core.fleets import lose
from systems.core.mechanic import Mechanic, Notice, Stat
from systems.core.state import State
from systems.core.table import Table
from systems.crew.posts import post_title, work
from systems.crew.roster import standing

HARM_ICONS = {
    Harm.COMMUNICATIONS: "comms",
    Harm.DISCHARGE: "discharge",
    Harm.FIRE: "fire",
    Harm.RADIATION: "radiation",
    Harm.BREACH: "breach",
    Harm.LIFE_SUPPORT: "atmosphere",
}
_NEWS = {
    Harm.COMMUNICATIONS: "communications are lost",
    Harm.DISCHARGE: "the wiring discharges",
    Harm.FIRE: "fire breaks out",
    Harm.RADIATION: "radiation leaks",
    Harm.BREACH: "the hull is breached",
    Harm.LIFE_SUPPORT: "life support fails",
}


def suffers(state: State, ship: Id, harm: Harm) -> bool:
    return harm in state.get(ship, Destruction).harms


def harms_equipment(state: State, ship: Id) -> bool:
    return suffers(state, ship, Harm.DISCHARGE) or suffers(state, ship, Harm.RADIATION)


def heat(state: State, ship: Id) -> int:
    """What a fire adds to the Difficulty of working any system."""
    return state.get(ship, Destruction).score * suffers(state, ship, Harm.FIRE)


def operate(table: Table, ship: Id, post: Id | None, verdict: Verdict) -> None:
    """Whoever holds the post has worked it, and a fumble loses it for the next activation."""
    work(table, ship, post)
    if post and verdict is Verdict.FUMBLE:
        table.put(post, Stalled(after_this=True))
        words = f"the {post_title(table, ship, post)} fumbles, and loses the next activation"
        table.emit(ShipAffected(ship, words, "close", "fumble"))


@dataclass(frozen=True)
class DestructionRolled(Event):
    score: int
    face: int
    exploded: bool

    notable = True

    def tell(self, name: Namer) -> str:
        fate = "it explodes" if self.exploded else "it holds together"
        return f"{name(self.subject)} rolls {self.face} against Destruction {self.score}: {fate}"


def settle(table: Table, ship: Id, after: SolarImpact) -> None:
    """What follows a hit, once its damage has been reported."""
    if after.out:
        _wreck(table, ship, "it falls apart")
    elif after.critical:
        _harm(table, ship, after.destruction)
        after = roll_destruction(after, table.chance)
        table.emit(DestructionRolled(ship, after.destruction, after.face, after.exploded))
        if after.exploded:
            _wreck(table, ship, "it explodes")


def _harm(table: Table, ship: Id, score: int) -> None:
    before, numbers = table.get(ship, Destruction), table.one(HarmNumbers)
    harm = list(Harm)[table.chance.total(D6, "critical") - 1]
    table.chance.explain("critical", harm.label)
    harms = tuple(dict.fromkeys((*before.harms, harm)))
    table.update(ship, Destruction, score=score, harms=harms)
    if harm is Harm.RADIATION:
        table.update(ship, Destruction, radiation=min(before.radiation + 1, len(numbers.radiation)))
    if harm is Harm.LIFE_SUPPORT and harm not in before.harms:
        table.update(ship, Destruction, air=table.chance.total(numbers.air, "activations of air"))
    table.emit(ShipEndangered(ship, f"critical hit, {_NEWS[harm]}", HARM_ICONS[harm], harm.label))


def _wreck(table: Table, ship: Id, cause: str) -> None:
    lose(table, ship, Fate.OUT, cause)
    crew = standing(table, ship)
    dead = [
        one for one in crew if not holds_out(table.chance, table.get(one, Attributes).luck, "Luck")
    ]
    for one in dead:
        table.update(one, Health, points=0)
    lucky = standing(table, ship)
    count_survivors(table, ship, len(lucky), len(lucky))
    words = f"{', '.join(map(table.name, lucky))} thrown clear" if lucky else "nobody survives"
    table.emit(ShipAffected(ship, words, "suit", f"{len(lucky)} survive", harmless=bool(lucky)))


def _readout(state: State, ship: Id) -> Iterator[Stat | Notice]:
    frame = state.get(ship, SolarScores)
    about = (
        "Maneuverability: it caps the pilot's Agility, and makes the ship faster and harder to hit."
    )
    yield Stat("Maneuver", str(frame.maneuverability), about)
    yield Stat("Targeting", str(frame.targeting), "It caps each gunner's Agility.")
    yield Stat("Armour", str(frame.armour), "It comes off the damage of every hit.")
    if score := state.get(ship, Destruction).score:
        about = f"The next critical destroys it on a d6 of {score + 1} or less."
        yield Notice("skull", f"Destruction {score}", about)


DESTRUCTION = Mechanic(readout=_readout)
