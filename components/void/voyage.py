"""What only a Void voyage keeps track of."""

from dataclasses import dataclass

from components.labels import Labelled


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
