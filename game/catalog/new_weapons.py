"""What the weapons that a ship file defines have in common."""

import re
from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import AfterValidator

from components.dice import Dice
from game.catalog.fields import DiceText, FileModel, OneOf, Slug, Text

MOST_DAMAGE = 60  # the exact odds of a volley grow with the square of this
MOST_NEW_WEAPONS = 20
LOOKS = ("blaster", "flak", "guns", "halberd", "laser")
_ID = re.compile(r"[^\W_]+(-[^\W_]+)*")
# The ids that the rules give to other things aboard a ship.
_TAKEN = re.compile(r"(crew|console|engine|helm|ram|intrusion|survivors)(-.*)?|.*-(drone|control)")


def _rollable(dice: Dice) -> Dice:
    if dice.highest > MOST_DAMAGE or dice.number + dice.bonus < 0:
        raise ValueError(f"{dice} must give from 0 to {MOST_DAMAGE}")
    return dice


Damage = Annotated[DiceText, AfterValidator(_rollable)]


class NewWeapon(FileModel):
    name: Text
    about: Text | None = None
    look: Annotated[Slug, OneOf("look", lambda: LOOKS)] | None = None


def check_ids(weapons: Mapping[str, NewWeapon], stock: Iterable[str]) -> None:
    if len(weapons) > MOST_NEW_WEAPONS:
        raise ValueError(f"at most {MOST_NEW_WEAPONS} are allowed")
    for kind in weapons:
        if len(kind) > 30 or not _ID.fullmatch(kind):
            raise ValueError(f"the id {kind[:40]!r} must be at most 30 letters, digits and hyphens")
        if kind in stock or _TAKEN.fullmatch(kind):
            raise ValueError(f"the id {kind!r} is taken. Choose another")
