"""How each event sounds."""

from typing import NamedTuple

from components.victory import Fate
from game.battle.witness import ContactMade
from systems.attacks.gunnery import Attacked
from systems.attacks.hits import Intercepted
from systems.attacks.pool_hits import Blasted
from systems.boarding.away import Exchanged
from systems.cargo.tenders import CraftLaunched
from systems.core.craft import CraftLost
from systems.core.events import Event
from systems.core.fleets import ShipLost
from systems.core.news import Deed
from systems.core.turns import RoundBegan
from systems.criticals.destruction import DestructionRolled
from systems.hazards.nova import CountedDown, WentNova
from systems.movement.moves import Stepped
from systems.objectives.beacon import BeaconHeld
from systems.ordnance.flight import Launched
from systems.ordnance.torpedoes import LockTried
from systems.shields.deflector import ShieldsDirected

_WARHEADS = ("torpedo", "mine")


class Cue(NamedTuple):
    """Sounds for an event's lead-up, and for the moment that its changes show."""

    opening: tuple[str, ...] = ()
    landing: tuple[str, ...] = ()


def cue_for(event: Event) -> Cue:
    match event:
        case Attacked(style=style):
            blow = "explosion" if style in _WARHEADS else "hit"
            impact = [blow] * bool(event.damage) + ["shield"] * bool(event.absorbed)
            return Cue(
                () if style in _WARHEADS else (style,), tuple(impact) if event.hit else ("miss",)
            )
        case ShipLost(fate=Fate.OUT):
            return Cue(landing=("explosion",))
        case ShipLost(fate=Fate.JUMPED):
            return Cue(("jump",))
        case DestructionRolled():
            return Cue(("dice",), ("alarm" if event.exploded else "signal",))
    name = _PLAIN.get(type(event), "alarm" if event.alarming else None)
    return Cue((name,)) if name else Cue()


_PLAIN: dict[type[Event], str] = {
    Stepped: "engine",
    RoundBegan: "round",
    Launched: "launch",
    CraftLaunched: "launch",
    LockTried: "lock",
    Intercepted: "flak",
    CraftLost: "hit",
    Blasted: "hit",
    Exchanged: "flak",
    ShieldsDirected: "shield",
    CountedDown: "countdown",
    WentNova: "nova",
    BeaconHeld: "signal",
    ContactMade: "lock",
    Deed: "signal",
}
