"""The parts that a modular ship is built from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from components.identity import Id
from components.labels import Labelled


class Role(Labelled):
    ENGINE = "engine"
    SHIELDS = "shields"
    WEAPON = "weapon"
    DRONE = "drone"
    SENSORS = "sensors"
    COCKPIT = "cockpit"
    AUTOPILOT = "autopilot"
    GRAVITY = "gravity"
    ATMOSPHERE = "atmosphere"
    FIRE_SUPPRESSION = "fire-suppression"
    WEAPONS_CONTROL = "weapons-control"
    DRONE_CONTROL = "drone-control"
    QUARTERS = "quarters"
    CLOAK = "cloak"
    HACKING = "hacking"
    TELEPORTER = "teleporter"
    TRACTOR = "tractor"
    ARM = "arm"
    SCIENCE = "science"
    EXOPOD = "exopod"
    FTL = "ftl"
    NAVIGATION = "navigation"
    GRAVITY_WELL = "gravity-well"
    COMMUNICATIONS = "communications"
    DOORS = "doors"
    DOCKING_BAY = "docking-bay"
    ESCAPE_POD = "escape-pod"
    CRYOGENICS = "cryogenics"
    AMENITY = "amenity"  # of no use in battle


@dataclass(frozen=True)
class Fittings:
    """A ship's modules and drones."""

    parts: tuple[tuple[Role, Id], ...]

    @cached_property
    def of(self) -> Callable[[Role], tuple[Id, ...]]:
        """The parts in a role. It is the rules' commonest question, so it is one look-up."""
        by_role = {role: tuple(part for its, part in self.parts if its is role) for role in Role}
        return by_role.__getitem__


@dataclass(frozen=True, slots=True)
class Condition:
    """Carried by every part that a hit can strike."""

    damage: int = 0
    burning: bool = False
    effort: int = 0  # activations already spent towards the next point of repair
    strain: int = 0  # of its damage, from a jump hazard, which cannot put the ship out

    @property
    def harm(self) -> int:
        return self.damage - self.strain

    def down_to(self, damage: int, effort: int = 0) -> "Condition":
        """The strain is the last to be repaired."""
        return Condition(damage, self.burning, effort, min(self.strain, damage))


@dataclass(frozen=True, slots=True)
class Engine:
    speed: int


@dataclass(frozen=True, slots=True)
class Autopilot:
    skill: int


@dataclass(frozen=True, slots=True)
class Air:
    clock: int = 0
    breach: int = 0  # points of repair needed to close it
    effort: int = 0
    rested: int = 0  # activations that the crew has sat out in thin air


@dataclass(frozen=True, slots=True)
class Reactor:
    engine: Id
    output: int


@dataclass(frozen=True, slots=True)
class StandingPreset:
    """The preset that the ship keeps to, until power is set by hand."""

    name: str
    idle: tuple[Id, ...]  # the systems that had nothing to do when it was last applied
