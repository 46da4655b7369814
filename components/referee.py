"""A battle in which a referee has taken a seat."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Refereed:
    table_dice: bool = False  # people are asked for the rolls of their orders
