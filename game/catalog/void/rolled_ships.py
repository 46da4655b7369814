"""Rolling a Void ship: 3d6 for each score in order, with quirks from the Shields dice."""

from collections.abc import Callable
from typing import Any, NamedTuple

from components.dice import D6
from components.void.ship import Feature
from game.catalog.library import ship_from
from game.catalog.void.equipment import catalogue
from game.catalog.void.ships import VoidShip
from systems.core.chance import Roller, Stream

STATS = ("hul", "eng", "sys", "shields")


class RolledShip(NamedTuple):
    seed: int
    dice: dict[str, tuple[int, ...]]  # by score
    file: dict[str, Any]

    @property
    def design(self) -> VoidShip:
        design = ship_from(self.file)
        assert isinstance(design, VoidShip)
        return design


def roll_ship(seed: int, face: Callable[[int], int] | None = None) -> RolledShip:
    """`face` replaces the seeded dice, for scripted rolls."""
    stock, stream = catalogue(), Stream(f"ship:{seed}")
    face = face or stream.face
    dice = {stat: tuple(face(D6.sides) for _ in range(3)) for stat in STATS}
    scores = {stat: sum(faces) for stat, faces in dice.items()}
    quirks = [table[n - 1] for table, n in zip(stock.quirk_tables, dice["shields"], strict=True)]
    intelligent = any(stock.quirks[quirk].feature is Feature.INTELLIGENCE for quirk in quirks)
    charisma = Roller(face).total(stock.intelligence, "CHA") if intelligent else None
    silhouette = stream.choice(stock.silhouettes)
    file = {
        "rulebook": "void",
        "name": stream.choice(stock.ship_names),
        "class": silhouette.capitalize(),
        "silhouette": silhouette,
        **scores,
        "quirks": quirks,
    }
    return RolledShip(seed, dice, file | ({"intelligence_cha": charisma} if charisma else {}))
