"""The tutorial's lessons."""

from functools import cache

from pydantic import Field

from components.hexes import Hex
from game.catalog.fields import Content, FileModel, Slug, Text, slug
from game.catalog.files import DATA, read_toml, validate
from game.catalog.library import scenario_from, variant
from game.catalog.scenarios import Scenario


class Step(FileModel):
    say: Text
    point: tuple[str, ...] = ()  # the thing meant, and then its target once it has been chosen
    until: tuple[str, ...] = ()  # kinds of order, or "hover" or "overlay"; with none, Next


class Lesson(FileModel):
    id: Slug
    title: Text
    about: Text
    icon: Slug
    rulebook: Slug
    seed: int
    distance: int
    own: Content
    enemy: Content
    harm: Content = Field(default_factory=dict)
    map: Content = Field(default_factory=dict)
    steps: tuple[Step, ...]

    def scenario(self) -> Scenario:
        ships, sides, radius = {}, [], 5
        west = Hex(-(self.distance // 2), self.distance // 4)
        east = Hex(west.q + self.distance, west.r - self.distance // 2)
        for name, file, where, harm in (
            ("You", self.own, west, self.harm),
            ("Target", self.enemy, east, {}),
        ):
            ships[slug(name)] = variant(file).content()
            sides.append(
                {"name": name, "ships": [{"ship": name, "at": where.label(radius)} | harm]}
            )
        plan = {
            "rulebook": self.rulebook,
            "name": self.title,
            "round_limit": 20,
            "map": {"radius": radius} | self.map,
        }
        return scenario_from(plan | {"sides": sides, "ships": ships})


@cache
def lessons() -> tuple[Lesson, ...]:
    file = DATA / "tutorial.toml"
    return validate(tuple[Lesson, ...], read_toml(file)["lessons"], file)
