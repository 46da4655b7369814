"""Scenario files."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from components.hexes import COMPASS, Hex
from components.space import Chart
from game.catalog.books import BOOKS
from game.catalog.fields import FileModel, Slug, Text, known

MOST_RADIUS = 30
MOST_SHIPS = 60
MOST_ROUNDS = 200
MOST_SIDES = 6
MOST_CRATES = 100

RulebookId = Annotated[Slug, AfterValidator(lambda it: known("rulebook", it, BOOKS))]
Compass = Annotated[Slug, AfterValidator(lambda it: known("facing", it, COMPASS))]


class Planet(FileModel):
    at: str
    name: Text = "Planet"


class MapPlan(FileModel):
    radius: Annotated[int, Field(ge=2, le=MOST_RADIUS, strict=True)]
    asteroids: tuple[str, ...] = ()
    nebulae: tuple[str, ...] = ()
    planets: tuple[Planet, ...] = ()
    beacon: str | None = None
    salvage: tuple[str, ...] = Field((), max_length=MOST_CRATES)
    fog: bool = False

    def hex(self, label: str) -> Hex:
        if found := Hex.from_label(label, self.radius):
            return found
        centre = Hex(0, 0).label(self.radius)
        raise ValueError(
            f"{label[:20]!r} is not a hex of this map (radius {self.radius}, centre {centre})"
        )

    def chart(self) -> Chart:
        return Chart(
            self.radius,
            asteroids=frozenset(map(self.hex, self.asteroids)),
            nebulae=frozenset(map(self.hex, self.nebulae)),
            planets=frozenset(self.hex(planet.at) for planet in self.planets),
            fog=self.fog,
        )

    @model_validator(mode="after")
    def _one_terrain_a_hex(self) -> Self:
        chart = self.chart()
        open_ground = chart.asteroids | chart.nebulae
        if shared := (chart.asteroids & chart.nebulae) | (chart.planets & open_ground):
            raise ValueError(f"{chart.label(min(shared))} has two kinds of terrain")
        if self.beacon is not None and self.hex(self.beacon) in chart.planets:
            raise ValueError(f"the beacon at {self.beacon} is inside a planet")
        if buried := chart.planets.intersection(map(self.hex, self.salvage)):
            raise ValueError(f"the crate at {chart.label(min(buried))} is inside a planet")
        return self


class Placement(FileModel):
    ship: str
    at: str
    name: Text | None = None
    facing: Compass | None = None


class SidePlan(FileModel):
    name: Text
    team: Annotated[int, Field(ge=1, le=MOST_SIDES, strict=True)] | None = None
    ships: tuple[Placement, ...] = Field(min_length=1, max_length=MOST_SHIPS)


class ScenarioPlan(FileModel):
    rulebook: RulebookId
    name: Text
    briefing: Text
    round_limit: Annotated[int, Field(ge=1, le=MOST_ROUNDS, strict=True)] = 10
    map: MapPlan
    sides: tuple[SidePlan, ...] = Field(min_length=2, max_length=MOST_SIDES)

    def teams(self) -> list[int]:
        """Each side's team, counted from 0. A side that names none is a team of its own."""
        given = [side.team or -n for n, side in enumerate(self.sides, 1)]
        distinct = list(dict.fromkeys(given))
        return [distinct.index(team) for team in given]

    @model_validator(mode="after")
    def _playable(self) -> Self:
        placements = [placement for side in self.sides for placement in side.ships]
        if len(placements) > MOST_SHIPS:
            raise ValueError(f"sides: {len(placements)} ships is past the limit of {MOST_SHIPS}")
        if len(set(self.teams())) < 2:
            raise ValueError("sides: there must be at least two teams")
        planets = self.map.chart().planets
        for placement in placements:
            if self.map.hex(placement.at) in planets:
                raise ValueError(f"sides: the ship at {placement.at} is inside a planet")
        return self
