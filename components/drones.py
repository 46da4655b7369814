"""What each kind of drone does."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class DroneFlight:
    """A drone that works outside its ship."""

    speed: int
    silhouette: str
