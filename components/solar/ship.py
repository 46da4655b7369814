"""A ship that works as well as ever until a critical hit, which may be its last."""

from dataclasses import dataclass

from components.labels import Labelled


class Scale(Labelled):
    VEHICLE = "vehicle"
    STARSHIP = "starship"
    STATION = "space-station"


@dataclass(frozen=True, slots=True)
class SolarScores:
    scale: Scale
    maneuverability: int
    targeting: int
    armour: int


@dataclass(frozen=True, slots=True)
class Durability:
    points: int
    maximum: int


class Harm(Labelled):
    """In the order of the d6."""

    COMMUNICATIONS = "communications"
    DISCHARGE = "discharge"
    FIRE = "fire"
    RADIATION = "radiation"
    BREACH = "breach"
    LIFE_SUPPORT = "life support"


@dataclass(frozen=True, slots=True)
class Destruction:
    score: int = 0
    harms: tuple[Harm, ...] = ()
    radiation: int = 0  # how many times the present leak has been rolled
    air: int = 0  # activations left, while life support is off


@dataclass(frozen=True, slots=True)
class Attributes:
    """A crew member's Vitality is their health."""

    agility: int
    intellect: int
    physique: int
    luck: int


@dataclass(frozen=True, slots=True)
class Stance:
    chosen: bool = False  # the pilot has made this activation's choice
    dashing: bool = False
    steady: bool = False
    thrust: int = 0
    boosted: bool = False
    jammed: bool = False  # this and the above end with its activation
    evading: bool = False  # until its next activation
    sitting: bool = False  # it ended its last activation without moving or turning


@dataclass(frozen=True, slots=True)
class Shorted:
    """A weapon that is out until the discharge and the radiation have been repaired."""
