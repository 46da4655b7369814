"""The map of a scenario file."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from components.hazards import Hazard, HazardKind
from components.hexes import COMPASS, ORIGIN, Hex, disc
from components.map import HexMap
from components.victory import Beacon
from game.catalog.fields import FileModel, Folded, OneOf, Slug, Text, Unquoted

MOST_RADIUS = 30
MOST_ROUNDS = 200
MOST_CRATES = 100
MOST_BEACONS = 6
MOST_HAZARDS = 6

Compass = Annotated[Slug, OneOf("facing", lambda: COMPASS)]
Round = Annotated[int, Field(ge=1, le=MOST_ROUNDS, strict=True), Unquoted]
Reach = Annotated[int, Field(ge=0, le=MOST_RADIUS, strict=True), Unquoted]


class Planet(FileModel):
    at: str
    name: Text = "Planet"


class Station(Planet):
    name: Text = "Station"


class BeaconPlan(FileModel):
    at: str
    jumps: bool = False
    worth: Annotated[int, Field(ge=1, le=9, strict=True), Unquoted] = 1


class HazardPlan(FileModel):
    kind: Annotated[HazardKind, Folded]
    at: tuple[str, ...] = ()
    towards: Compass | None = None
    begins: Round = 2
    spreads: Reach = 0

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.kind is HazardKind.DRIFT and not (self.at and self.towards):
            raise ValueError("drift needs at and towards")
        if self.kind is HazardKind.FLARE and len(self.at) > MOST_HAZARDS:
            raise ValueError(f"a flare has at most {MOST_HAZARDS} lanes")
        if self.kind is HazardKind.STORM and self.towards:
            raise ValueError("storm takes no towards")
        if self.kind is not HazardKind.STORM and self.spreads:
            raise ValueError(f"{self.kind} takes no spreads")
        return self


class MapPlan(FileModel):
    radius: Annotated[int, Field(ge=2, le=MOST_RADIUS, strict=True), Unquoted]
    asteroids: tuple[str, ...] = ()
    nebulae: tuple[str, ...] = ()
    planets: tuple[Planet, ...] = ()
    beacon: str | None = None  # short for one fixed beacon
    beacons: tuple[BeaconPlan, ...] = Field((), max_length=MOST_BEACONS)
    hazards: tuple[HazardPlan, ...] = Field((), max_length=MOST_HAZARDS)
    stations: tuple[Station, ...] = ()
    salvage: tuple[str, ...] = Field((), max_length=MOST_CRATES)
    fog: bool = False

    def hex(self, label: str) -> Hex:
        if found := Hex.from_label(label, self.radius):
            return found
        centre = Hex(0, 0).label(self.radius)
        raise ValueError(
            f"{label[:20]!r} is not a hex of this map (radius {self.radius}, centre {centre})"
        )

    def chart(self) -> HexMap:
        return HexMap(
            self.radius,
            asteroids=frozenset(map(self.hex, self.asteroids)),
            nebulae=frozenset(map(self.hex, self.nebulae)),
            planets=frozenset(self.hex(planet.at) for planet in self.planets),
            fog=self.fog,
        )

    def placed_beacons(self) -> tuple[Beacon, ...]:
        listed = self.beacons if self.beacon is None else (BeaconPlan(at=self.beacon),)
        return tuple(Beacon(self.hex(it.at), it.worth, it.jumps) for it in listed)

    def placed_hazards(self) -> tuple[Hazard, ...]:
        """With no hexes given, a flare passes near the centre and a storm starts at the edge."""
        chart, found = self.chart(), []
        edge = [it for it in disc(ORIGIN, self.radius) if chart.on_edge(it)]
        for it in self.hazards:
            usual = edge if it.kind is HazardKind.STORM else [ORIGIN]
            hexes = tuple(dict.fromkeys(map(self.hex, it.at))) if it.at else tuple(usual)
            heading = COMPASS.index(it.towards) if it.towards else None
            found.append(Hazard(it.kind, hexes, heading, it.begins, it.spreads))
        return tuple(found)

    @model_validator(mode="after")
    def _one_terrain_a_hex(self) -> Self:
        chart = self.chart()
        open_ground = chart.asteroids | chart.nebulae
        if shared := (chart.asteroids & chart.nebulae) | (chart.planets & open_ground):
            raise ValueError(f"{chart.label(min(shared))} has two kinds of terrain")
        if self.beacon is not None and self.beacons:
            raise ValueError("give beacon or beacons, not both")
        lights = [it.hex for it in self.placed_beacons()]
        if inside := chart.planets.intersection(lights):
            raise ValueError(f"the beacon at {chart.label(min(inside))} is inside a planet")
        if twice := [it for it in lights if lights.count(it) > 1]:
            raise ValueError(f"there are two beacons at {chart.label(twice[0])}")
        self.placed_hazards()
        if crowded := chart.planets.intersection(self.hex(it.at) for it in self.stations):
            raise ValueError(f"the station at {chart.label(min(crowded))} is inside a planet")
        if buried := chart.planets.intersection(map(self.hex, self.salvage)):
            raise ValueError(f"the crate at {chart.label(min(buried))} is inside a planet")
        return self
