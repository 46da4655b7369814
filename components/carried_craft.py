"""Small ships that are carried in another."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class CarriedCraft:
    """A small craft that is crewed from another ship."""

    mother: Id


@dataclass(frozen=True, slots=True)
class Docked:
    """The ship is stowed in another, and does not activate."""

    mother: Id
