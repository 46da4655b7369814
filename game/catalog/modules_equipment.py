"""The Modules catalogue of engines, modules, weapons and drones."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from components.crew import Duty, Seats
from components.drones import Flier, Guard, Hunter, Repairer
from components.modules import Autopilot, Condition, Equipment, Role
from components.power import Power
from components.sight import Probe
from components.weapons import Cannon, Launcher
from game.catalog.fields import Count, DiceText, FileModel, Positive, Slug, Text
from game.catalog.figures import read_equipment
from game.catalog.files import DATA, validate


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
    flier: Flier | None = None
    guard: Guard | None = None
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
            yield Hunter()
        elif not self.flier:
            yield from (Repairer(), Duty())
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
