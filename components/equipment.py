"""What the catalogue says of a part or an upgrade."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Equipment:
    """A part's entry in the catalogue."""

    kind: str
    icon: str
    about: str


@dataclass(frozen=True, slots=True)
class Upgrade:
    name: str
    about: str
