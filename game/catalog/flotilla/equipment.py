"""The Flotilla catalogue of classes, weapons and upgrades."""

from functools import cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from components.flotilla.departments import Department
from game.catalog.designs import Silhouette
from game.catalog.fields import Count, FileModel, OneOf, Positive, Slug, Text, Unquoted
from game.catalog.files import DATA, validate
from game.catalog.new_weapons import MOST_DAMAGE, NewWeapon
from game.catalog.placeholders import read_equipment


class WeaponSpec(FileModel):
    name: Text
    about: Text
    icon: Slug
    damage: Positive
    range: Slug
    ammo: Positive
    speed: Slug | None = None
    laser: bool = False
    mining: bool = False
    piercing: bool = False
    mine: bool = False


class UpgradeSpec(FileModel):
    name: Text
    about: Text
    hull: Count = 0
    shields: Count = 0
    slots: Count = 0
    speed_steps: Count = 0
    department: Department | None = None
    laser_range: Slug | None = None
    clamp: bool = False
    med_bay: bool = False
    stealth_field: bool = False


class ClassSpec(FileModel):
    silhouette: Silhouette
    hull: Positive
    berths: Positive
    crew: dict[Department, Count]
    shields: Count = 0
    slots: Count = 0
    speed: Slug = "medium"
    upgrades: tuple[Slug, ...] = ()
    weapons: tuple[Slug, ...] = ()
    torpedo_speed: Slug | None = None
    shuttle: bool = False
    cost: Positive | None = None


class Catalogue(FileModel):
    ship_speeds: dict[str, Positive]
    shot_speeds: dict[str, Positive]
    craft_slots: Positive
    clamped_craft_slots: Positive
    weapons: dict[str, WeaponSpec]
    upgrades: dict[str, UpgradeSpec]
    classes: dict[str, ClassSpec]

    @property
    def craft(self) -> dict[str, ClassSpec]:
        return {kind: spec for kind, spec in self.classes.items() if spec.cost}


@cache
def catalogue() -> Catalogue:
    file = DATA / "flotilla" / "equipment.toml"
    return validate(Catalogue, read_equipment("flotilla"), file)


class NewBattery(NewWeapon):
    damage: Annotated[int, Field(ge=1, le=MOST_DAMAGE, strict=True), Unquoted]
    range: Annotated[Slug, OneOf("range", lambda: ("short", "medium", "long"))] = "short"
    ammo: Annotated[int, Field(ge=1, le=20, strict=True), Unquoted]
    speed: Annotated[Slug, OneOf("speed", lambda: catalogue().shot_speeds)] | None = None
    laser: bool = False
    mining: bool = False
    piercing: bool = False
    mine: bool = False

    @model_validator(mode="after")
    def _is_one_kind(self) -> Self:
        if self.laser + self.mine + bool(self.speed) > 1:
            raise ValueError("it may have only one of laser, mine and speed")
        if self.mining and not self.laser:
            raise ValueError("only a laser can do mining")
        return self

    @property
    def spec(self) -> WeaponSpec:
        kinds = [key for key in ("laser", "mining", "piercing", "mine") if getattr(self, key)]
        summary = ", ".join((f"{self.damage} damage at {self.range} range", *kinds))
        look = "torpedo" if self.speed else "mine" if self.mine else "laser"
        return WeaponSpec(
            **self.model_dump(exclude={"look", "about"}),
            about=" ".join(filter(None, (self.about, f"{summary}."))),
            icon=self.look or look,
        )
