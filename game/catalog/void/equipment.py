"""The Void catalogue of quirks and subsystems."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from pydantic import Field

from components.void.ship import Exit, Feature
from game.catalog.designs import Silhouette
from game.catalog.fields import Count, DiceText, FileModel, Positive, Slug, Text, Unquoted
from game.catalog.files import DATA, validate
from game.catalog.placeholders import read_equipment

Shift = Annotated[int, Field(ge=-100, le=100, strict=True), Unquoted]


class ExitSpec(FileModel):
    name: Text
    rooms: tuple[Text, ...]  # one for each time that it is fitted
    steps: tuple[Text, ...]
    silhouette: Silhouette
    places: Positive = 1000
    plus_sys: bool = False

    def fitted(self, number: int, systems: int) -> Iterator[Exit]:
        places = self.places + systems * self.plus_sys
        return (
            Exit(self.name, room, self.steps, places, self.silhouette)
            for room in self.rooms[:number]
        )


class Trait(FileModel):
    name: Text
    about: Text | None = None
    hul: Shift = 0
    eng: Shift = 0
    sys: Shift = 0
    fuel: Shift = 0
    armour: Count = 0
    weapon_steps: Shift = 0
    probes: Count = 0
    feature: Feature | None = None
    room: Text | None = None
    exit: ExitSpec | None = None
    most: Positive = 1

    @property
    def figures(self) -> str:
        shifts = {"HUL": self.hul, "ENG": self.eng, "SYS": self.sys, "Max Fuel": self.fuel}
        shifts |= {"Armour": self.armour, "probes": self.probes}
        return ", ".join(f"{n:+} {what}".replace("-", "−") for what, n in shifts.items() if n)

    @property
    def description(self) -> str:
        return " ".join(filter(None, (self.figures and f"{self.figures}.", self.about)))


class Catalogue(FileModel):
    fuel: Positive
    crew_score: Positive
    weapon_dice: tuple[DiceText, ...]
    rooms: tuple[Text, ...]
    spare_hands_room: Text
    intelligence: DiceText
    guns: Text
    ram: Text
    ship_names: tuple[Text, ...]
    silhouettes: tuple[Silhouette, ...]
    quirk_tables: tuple[tuple[Slug, ...], ...]
    airlock: ExitSpec
    quirks: dict[str, Trait]
    subsystems: dict[str, Trait]


@cache
def catalogue() -> Catalogue:
    file = DATA / "void" / "equipment.toml"
    return validate(Catalogue, read_equipment("void"), file)
