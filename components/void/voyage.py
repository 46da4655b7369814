"""What only a Void voyage keeps track of."""

from dataclasses import dataclass

from components.hexes import Hex
from components.labels import Labelled
from components.ship_file import CrewEntry


@dataclass(frozen=True, slots=True)
class Debt:
    owed: int
    months: int = 0  # that have fallen due
    arrears: int = 0
    withheld: bool = False
    doubled: bool = False


@dataclass(frozen=True, slots=True)
class Rations:
    """Days for one person that have been used since the last port."""

    used: int = 0


class Score(Labelled):
    HUL = "hul"
    ENG = "eng"
    SYS = "sys"
    SHIELDS = "shields"


@dataclass(frozen=True, slots=True)
class Improvements:
    """The scores that have been raised on a ship, once for each time."""

    stats: tuple[Score, ...] = ()


@dataclass(frozen=True, slots=True)
class ShuttleLost:
    """The ship's shuttle has been lost."""


@dataclass(frozen=True, slots=True)
class ShortRations:
    """The ship's stores are being rationed."""


@dataclass(frozen=True, slots=True)
class VaultAdrift:
    """Those who outlived their ship in its Vault."""

    hex: Hex
    until: int  # the hour at which its air is spent
    people: tuple[CrewEntry, ...]
