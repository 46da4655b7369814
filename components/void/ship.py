"""A ship that is three scores, its quirks and its rooms."""

from dataclasses import dataclass

from components.equipment import Upgrade
from components.identity import Id
from components.labels import Labelled


@dataclass(frozen=True, slots=True)
class VoidScores:
    """The third score, HUL, is the ship's hull."""

    engines: int
    systems: int
    armour: int


class Feature(Labelled):
    """What a quirk or a subsystem brings to a battle, besides numbers."""

    FLICKERING = "flickering"
    BULKHEADS = "bulkheads"
    ADWARE = "adware"
    CLOAK = "cloak"  # the Cloaking Device
    FULL_CLOAK = "full-cloak"
    INTELLIGENCE = "intelligence"
    SENSOR_SUITE = "sensor-suite"
    TRACTOR = "tractor"
    SHRINE = "shrine"
    SHUTTLE = "shuttle"


@dataclass(frozen=True, slots=True)
class Traits:
    quirks: tuple[Upgrade, ...]
    subsystems: tuple[Upgrade, ...]
    features: frozenset[Feature]


@dataclass(frozen=True, slots=True)
class Stores:
    fuel: int
    most_fuel: int
    probes: int


class System(Labelled):
    """In the order of the d12."""

    JUMPDRIVE = "jumpdrive"
    GRAVDRIVE = "gravdrive"
    TARGETING = "targeting"
    FUEL_PODS = "fuel pods"
    SENSORS = "sensors"
    LIFE_SUPPORT = "life support"
    SHIELDS = "shields"
    BRIDGE = "bridge"
    CARGO = "cargo"
    QUARTERS = "quarters"
    COMPUTER = "computer"
    REACTOR = "reactor"


@dataclass(frozen=True, slots=True)
class DisabledSystems:
    disabled: tuple[System, ...] = ()
    hacked: tuple[System, ...] = ()  # through the ship's next activation
    omens: tuple[System, ...] = ()  # results that wait on the Shrine
    bypassed: tuple[System, ...] = ()  # disabled, but working in this activation


@dataclass(frozen=True, slots=True)
class VoidStance:
    manoeuvred: bool = False
    thrust: int = 0
    lined_up: Id | None = None
    rattled: bool = False  # a failed evasion spoils its own attack
    tasks: tuple[str, ...] = ()  # this and the above last for one activation
    evading: bool = False  # until its next activation
    scanning: bool = False  # likewise
    evaded_in: int | None = None  # rounds
    moved_in: int | None = None
    solution: bool = False  # a firing solution, for this activation


@dataclass(frozen=True, slots=True)
class Exit:
    """A way off the ship."""

    name: str
    room: str
    steps: tuple[str, ...]  # a round each, once in the room
    places: int
    silhouette: str


@dataclass(frozen=True, slots=True)
class Rooms:
    names: tuple[str, ...]
    exits: tuple[Exit, ...]


@dataclass(frozen=True, slots=True)
class InRoom:
    """Where a crew member is. Their STR is their health."""

    room: str
    progress: int = 0  # steps taken at the room's exit
    escaped: bool = False


@dataclass(frozen=True, slots=True)
class Charisma:
    score: int


@dataclass(frozen=True, slots=True)
class Dexterity:
    score: int = 10


@dataclass(frozen=True, slots=True)
class GoingNova:
    """The ship's core is going nova."""

    since: int  # the round


@dataclass(frozen=True, slots=True)
class Countdown:
    rounds: int


@dataclass(frozen=True, slots=True)
class ShuttleFlight:
    """A shuttle in flight, to a ship or home."""

    party: tuple[Id, ...]
    quarry: Id | None
