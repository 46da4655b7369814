"""Weapons, and what they have done lately."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class Launcher:
    """The weapon's shots fly across the map."""

    speed: int
    flights: int
    reload: int  # activations sat out after a launch
    loading: int = 0
    lock: Id | None = None


@dataclass(frozen=True, slots=True)
class Warhead:
    """A shot in flight."""

    weapon: Id
    target: Id
    speed: int
    flights: int


@dataclass(frozen=True, slots=True)
class Fired:
    """The weapon has been used in this activation."""

    on_a_run: bool = False  # a beacon run took the place of its shot

    @property
    def label(self) -> str:
        return "On a run" if self.on_a_run else "Fired"
