"""How each event sounds."""

from typing import NamedTuple

from components.victory import Fate
from systems.attacks.flotilla.damage_and_explosions import CaughtInExplosion
from systems.attacks.gunnery import Attacked
from systems.attacks.modules.damage import Intercepted
from systems.boarding.parties import CrewsFought
from systems.cargo.carried_craft import CraftLaunched
from systems.core.common_events import ShipActed
from systems.core.events import Event
from systems.core.fleets import ShipLost
from systems.core.small_craft import CraftLost
from systems.criticals.solar import DestructionRolled
from systems.hazards.announced import HazardStruck
from systems.hazards.void.nova import CountedDown, WentNova
from systems.movement.moves import Stepped
from systems.objectives.beacons import BeaconHeld, BeaconsJumped
from systems.ordnance.flight import Launched
from systems.ordnance.modules import LockTried
from systems.rounds.activations import RoundBegan
from systems.sensors.contacts import ContactMade
from systems.shields.modules import ShieldsDirected

_WARHEADS = ("torpedo", "mine")


class EventSounds(NamedTuple):
    """Sounds for an event's lead-up, and for the moment that its changes show."""

    opening: tuple[str, ...] = ()
    landing: tuple[str, ...] = ()


def sounds_for(event: Event) -> EventSounds:
    match event:
        case Attacked(style=style):
            blow = "explosion" if style in _WARHEADS else "hit"
            impact = [blow] * bool(event.damage) + ["shield"] * bool(event.absorbed)
            return EventSounds(
                () if style in _WARHEADS else (style,), tuple(impact) if event.hit else ("miss",)
            )
        case ShipLost(fate=Fate.OUT):
            return EventSounds(landing=("explosion",))
        case ShipLost(fate=Fate.JUMPED):
            return EventSounds(("jump",))
        case DestructionRolled():
            return EventSounds(("dice",), ("alarm" if event.exploded else "signal",))
    name = _PLAIN.get(type(event), "alarm" if event.alarming else None)
    return EventSounds((name,)) if name else EventSounds()


_PLAIN: dict[type[Event], str] = {
    Stepped: "engine",
    RoundBegan: "round",
    Launched: "launch",
    CraftLaunched: "launch",
    LockTried: "lock",
    Intercepted: "flak",
    CraftLost: "hit",
    CaughtInExplosion: "hit",
    CrewsFought: "flak",
    ShieldsDirected: "shield",
    CountedDown: "countdown",
    WentNova: "nova",
    BeaconHeld: "signal",
    BeaconsJumped: "jump",
    HazardStruck: "flak",
    ContactMade: "lock",
    ShipActed: "signal",
}
