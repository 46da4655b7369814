"""What only a Modules voyage keeps track of."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Trained:
    """The ship has had its training for now: until this many jobs have been finished."""

    until: int
