"""Which of a ship's systems still work."""

from collections.abc import Iterator

from components.identity import Id
from components.shields import ShieldPool
from components.void.ship import DisabledSystems, Feature, System, Traits, VoidScores
from systems.core.fleets import held_by_boarders
from systems.core.mechanic import Mechanic, Notice, Stat
from systems.core.state import State
from systems.sensors.cloaks import blindness

# Those that can be hacked, held by boarders, or bypassed.
FIGHTING_SYSTEMS = (System.GRAVDRIVE, System.TARGETING, System.SENSORS)
_NOTICES = {
    System.JUMPDRIVE: ("jump", "The ship cannot jump."),
    System.GRAVDRIVE: ("engine", "It moves 1 AU every second round, and makes no manoeuvres."),
    System.TARGETING: ("aim", "Its attacks are Impaired."),
    System.FUEL_PODS: ("fuel", "It has lost half of its Max Fuel."),
    System.SENSORS: (
        "sensors",
        "It sees and attacks only ships alongside, and cannot scan. Allies can see for it.",
    ),
    System.LIFE_SUPPORT: ("atmosphere", "Its supplies will last for weeks, so it fights on."),
    System.SHIELDS: ("shields", "Its Shields are at 0."),
    System.COMPUTER: ("computer", "No scan, hack or Intelligent Ship, and no countdown is heard."),
    System.REACTOR: ("power", "Nothing works. It drifts, may be boarded, and may surrender."),
}


def outage(state: State, ship: Id, *needed: System) -> str | None:
    """Why the ship cannot do something that takes power and these systems."""
    outages = state.get(ship, DisabledSystems)
    for system in (System.REACTOR, *needed):
        dead = system in outages.disabled and system not in outages.bypassed
        if dead or system in outages.hacked or held_by_boarders(state, ship, system):
            return f"{system.label.capitalize()} off"
    return None


def inertness(state: State, ship: Id, *needed: System) -> str | None:
    """As `outage`, for what a ship does on purpose: a cloaked one does nothing at all."""
    return blindness(state, ship) or outage(state, ship, *needed)


def has_feature(state: State, ship: Id, feature: Feature) -> bool:
    return feature in state.get(ship, Traits).features


def _readout(state: State, ship: Id) -> Iterator[Stat | Notice]:
    ratings, shields = state.get(ship, VoidScores), state.get(ship, ShieldPool)
    about = f"They take damage before HUL does, and return to {shields.maximum} after the battle."
    yield Stat("Shields", "off" if shields.off else str(shields.points), about)
    yield Stat("Armour", str(ratings.armour), "It comes off every hit, before the Shields.")
    yield Stat("ENG", str(ratings.engines), "A manoeuvre passes on a d20 of this or less.")
    yield Stat("SYS", str(ratings.systems), "Scan, or resist a hack, on a d20 of this or less.")
    outages = state.get(ship, DisabledSystems)
    for system in outages.disabled:
        (icon, about), name = _NOTICES[system], system.label.capitalize()
        if system in outages.bypassed:
            yield Notice(icon, f"{name} bypassed", "It works for this activation alone.")
        else:
            yield Notice(icon, f"{name} off", about)
    for system in outages.hacked:
        about = f"{_NOTICES[system][1]} This lasts through its next activation."
        yield Notice("hack", f"{system.label.capitalize()} hacked", about)


OUTAGES = Mechanic(readout=_readout)
