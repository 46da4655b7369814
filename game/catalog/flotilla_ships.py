"""Flotilla ship files."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

from pydantic import AfterValidator, Field

from components.crew import Crew
from components.departments import Department, Departments, Drive, Posting
from components.hull import Hull
from components.identity import Aboard, Id, Name
from components.modules import Equipment
from components.shields import ShieldPool
from components.weapons import Armament, Battery
from game.catalog.designs import Design, entity, numbered
from game.catalog.fields import Count, FileModel, Folded, Positive, Slug, Text, known
from game.catalog.files import DATA, read_toml, validate
from systems.core.state import Change


class WeaponSpec(FileModel):
    name: Text
    about: Text
    icon: Slug
    damage: Positive
    range: Slug
    ammo: Positive


class Catalogue(FileModel):
    ranges: dict[str, int]
    speeds: dict[str, int]
    weapons: dict[str, WeaponSpec]


@cache
def catalogue() -> Catalogue:
    file = DATA / "flotilla" / "equipment.toml"
    return validate(Catalogue, read_toml(file), file)


WeaponId = Annotated[Slug, AfterValidator(lambda it: known("weapon", it, catalogue().weapons))]
SpeedId = Annotated[Slug, AfterValidator(lambda it: known("speed", it, catalogue().speeds))]


class Hand(FileModel):
    name: Text | None = None
    department: Annotated[Department, Folded]


class FlotillaShip(Design):
    hull: Positive
    shields: Count = 0
    speed: SpeedId = "medium"
    weapons: tuple[WeaponId, ...] = Field((), max_length=20)
    crew: tuple[Hand, ...] = Field(max_length=20)

    def build(self, ship: Id, crew_names: Iterator[str]) -> Iterator[Change]:
        stock = catalogue()
        weapons = tuple(f"{ship}/{key}" for key in numbered(self.weapons, "-"))
        members = tuple(f"{ship}/crew-{n}" for n in range(1, len(self.crew) + 1))
        yield from entity(
            ship,
            Hull(self.hull, self.hull),
            ShieldPool(self.shields, self.shields),
            Drive(stock.speeds[self.speed]),
            Armament(weapons),
            Crew(members),
            Departments(),
        )
        names = numbered([stock.weapons[kind].name for kind in self.weapons])
        for weapon, name, kind in zip(weapons, names, self.weapons, strict=True):
            spec = stock.weapons[kind]
            battery = Battery(spec.damage, stock.ranges[spec.range], spec.ammo, spec.ammo)
            equipment = Equipment(kind, spec.icon, spec.about)
            yield from entity(weapon, Name(name), Aboard(ship), equipment, battery)
        for member, hand in zip(members, self.crew, strict=True):
            name = hand.name or next(crew_names)
            yield from entity(member, Name(name), Aboard(ship), Posting(hand.department))
