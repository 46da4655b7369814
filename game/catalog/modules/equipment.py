"""The Modules catalogue of engines, modules, weapons and drones."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from components.crew import Duty, Seats
from components.drones import DroneFlight
from components.equipment import Equipment
from components.modules.drones import AntiMissileDrone, LaserDrone, RepairDrone
from components.modules.parts import Autopilot, Condition, Role
from components.modules.weapons import Cannon
from components.power import Power
from components.sight import Probe
from components.weapons import Launcher
from game.catalog.fields import Count, DiceText, FileModel, Positive, Slug, Text, Unquoted
from game.catalog.files import DATA, validate
from game.catalog.new_weapons import Damage, NewWeapon
from game.catalog.placeholders import read_equipment


class CannonSpec(FileModel):
    damage: DiceText | None = None
    range_penalty: Count = 0
    reach: Count | None = None
    ignores_shields: bool = False
    breach_on: Positive | None = None
    overload: DiceText | None = None
    point_defence: Count | None = None
    overpower_aims: bool = False


class Part(FileModel):
    name: Text
    about: Text
    icon: Slug
    role: Role
    space: Count = 0
    variable: bool = False  # a design may give it any Space
    blind: bool = False
    powered: bool = True
    overpower: Count = 0
    seats: Count = 0
    speed: Count = 0
    power_per_space: Count = 0
    strength: Count = 0
    skill: Count = 0
    cannon: CannonSpec | None = None
    launcher: Launcher | None = None
    flier: DroneFlight | None = None
    guard: AntiMissileDrone | None = None
    probe: Probe | None = None

    def components(self, kind: str, output: int) -> Iterator[object | None]:
        yield Equipment(kind, self.icon, self.about)
        if self.powered:
            yield Power(limit=max(1, min(1 + self.overpower, output)))
        if self.seats:
            yield Seats(self.seats)
        if self.cannon:
            yield Cannon(**dict(self.cannon))
        if self.role is Role.AUTOPILOT:
            yield Autopilot(self.skill)
        if self.role is not Role.DRONE:
            yield Condition()
        elif self.cannon:
            yield LaserDrone()
        elif not self.flier:
            yield from (RepairDrone(), Duty())
        yield from (self.launcher, self.flier, self.guard, self.probe)


class StatBlockKit(FileModel):
    engine: Slug
    engine_space: Positive
    modules: tuple[Slug, ...]
    hit_points: Positive


class Catalogue(FileModel):
    crew_hit_points: Positive
    hit_die: Positive
    stat_block: StatBlockKit
    engines: dict[str, Part]
    modules: dict[str, Part]
    controls: dict[Role, Part]
    weapons: dict[str, Part]
    drones: dict[str, Part]
    craft: dict[str, dict[str, Any]]  # each is a ship file


@cache
def catalogue() -> Catalogue:
    file = DATA / "modules" / "equipment.toml"
    return validate(Catalogue, read_equipment("modules"), file)


Few = Annotated[int, Field(ge=1, le=20, strict=True), Unquoted]


class Flight(FileModel):
    speed: Few = 3
    flights: Few = 3
    reload: Annotated[int, Field(ge=0, le=20, strict=True), Unquoted] = 1


class NewCannon(NewWeapon, CannonSpec):
    damage: Damage | None = None
    overload: Damage | None = None
    space: Count = 1
    launcher: Flight | None = None

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if bool(self.damage) == bool(self.overload):
            raise ValueError("it needs either damage or overload")
        if self.launcher and (self.overload or self.point_defence is not None):
            raise ValueError("a launcher takes no overload or point_defence")
        return self

    def _summary(self) -> str:
        facts = (
            self.damage and f"{self.damage} damage",
            self.overload and f"Drops shields for {self.overload} rounds",
            self.reach is not None and f"within {self.reach} AU",
            self.range_penalty and f"−{self.range_penalty} to hit for each AU",
            self.ignores_shields and "ignores shields",
            self.breach_on and f"breaches the hull on {self.breach_on}",
            self.point_defence is not None and f"point defence within {self.point_defence} AU",
            self.launcher and f"locks, then flies {self.launcher.speed} AU a round",
        )
        return f"{', '.join(str(fact) for fact in facts if fact)}."

    @property
    def part(self) -> Part:
        """It is powered and manned as the stock weapon that it is most like."""
        like = "torpedo" if self.launcher else "flak" if self.overload else "blaster"
        figures = {name: getattr(self, name) for name in CannonSpec.model_fields}
        own = {
            "name": self.name,
            "about": " ".join(filter(None, (self.about, self._summary()))),
            "icon": self.look or like,
            "space": self.space,
            "cannon": CannonSpec.model_construct(**figures),
            "launcher": self.launcher and Launcher(**dict(self.launcher)),
        }
        return catalogue().weapons[like].model_copy(update=own)
