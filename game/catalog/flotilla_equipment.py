"""The Flotilla catalogue of classes, weapons and upgrades."""

from functools import cache

from components.departments import Department
from game.catalog.designs import Silhouette
from game.catalog.fields import Count, FileModel, Positive, Slug, Text
from game.catalog.figures import read_equipment
from game.catalog.files import DATA, read_toml, validate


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


@cache
def ranges() -> dict[str, int]:
    found: dict[str, int] = read_toml(DATA / "flotilla" / "rules.toml")["ranges"]
    return found
