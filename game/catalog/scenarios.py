"""Scenario files."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from components.missions import Goal
from game.catalog.books import BOOKS
from game.catalog.designs import Design, numbered
from game.catalog.fields import (
    ById,
    Content,
    Count,
    FileModel,
    Folded,
    OneOf,
    Positive,
    Slug,
    Text,
    Unquoted,
    slug,
    unknown,
)
from game.catalog.files import CatalogError
from game.catalog.house_rules import HouseRules
from game.catalog.maps import Compass, MapPlan, Reach, Round

MOST_SHIPS = 60
MOST_SIDES = 6
GRADES = ("easy", "medium", "hard")
PLAYERS = ("human", "cadet", "officer", "admiral")

# The keys that each kind of objective needs, and those that it may also have.
OBJECTIVE_KEYS: dict[Goal, tuple[set[str], set[str]]] = {
    Goal.DESTROY: ({"ships"}, set()),
    Goal.CAPTURE: ({"ships"}, set()),
    Goal.ESCORT: ({"ships", "to"}, {"within"}),
    Goal.BLOCKADE: ({"number"}, {"to", "within"}),
    Goal.SALVAGE: ({"number"}, set()),
    Goal.SURVIVE: (set(), set()),
}

RulebookId = Annotated[Slug, OneOf("rulebook", lambda: BOOKS)]
Grade = Annotated[Slug, OneOf("grade", lambda: GRADES)]


class Placement(FileModel):
    ship: str
    at: str
    name: Text | None = None
    facing: Compass | None = None
    arrives: Round = 1  # the round
    ambush: bool = False
    hull: Count | None = None  # this and the rest are harm that it starts with
    shields: Count | None = None
    destruction: Annotated[int, Field(ge=0, le=5, strict=True), Unquoted] | None = None
    damage: ById[Count] | None = None  # by module

    @property
    def figures(self) -> dict[str, int]:
        """Those that it starts with in place of the usual."""
        given = {"hull": self.hull, "shields": self.shields, "destruction": self.destruction}
        return {key: value for key, value in given.items() if value is not None}

    @property
    def harmed(self) -> bool:
        return bool(self.figures) or self.damage is not None


class Objective(FileModel):
    kind: Annotated[Goal, Folded]
    ships: tuple[Text, ...] = Field((), max_length=MOST_SHIPS)  # by name
    number: Positive | None = None
    to: str | None = None
    within: Reach = 1

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needs, takes = OBJECTIVE_KEYS[self.kind]
        given = self.model_fields_set - {"kind"}
        if missing := needs - {key for key in given if getattr(self, key)}:
            raise ValueError(f"{self.kind} needs {' and '.join(sorted(missing))}")
        if extra := given - needs - takes:
            raise ValueError(f"{self.kind} takes no {min(extra)}")
        return self


class Zone(FileModel):
    """The hexes in which a side may place its ships."""

    at: str
    within: Reach = 2


class SidePlan(FileModel):
    name: Text
    team: Annotated[int, Field(ge=1, le=MOST_SIDES, strict=True), Unquoted] | None = None
    ships: tuple[Placement, ...] = Field(min_length=1, max_length=MOST_SHIPS)
    player: Annotated[Slug, OneOf("player", lambda: PLAYERS)] | None = None
    objective: Objective | None = None
    zone: Zone | None = None


class ScenarioPlan(FileModel):
    rulebook: RulebookId
    name: Text
    briefing: Text = "Break the other fleet."
    round_limit: Round = 10
    grade: Grade | None = None  # of a scenario that is meant for one person, on the first side
    rules: Content = Field(default_factory=dict)  # house rules
    map: MapPlan
    sides: tuple[SidePlan, ...] = Field(min_length=2, max_length=MOST_SIDES)
    ships: ById[Content] = Field(default_factory=dict, max_length=MOST_SHIPS)  # ship files

    @field_validator("rules")
    @classmethod
    def _read_rules(cls, given: Content, info: ValidationInfo) -> Content:
        rulebook = info.data.get("rulebook")
        return dict(HouseRules.of(rulebook, given).changes) if rulebook else given

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.rulebook).changing(self.rules)

    def players(self) -> list[str]:
        """Unless it says otherwise, a person has the first side and officers the rest."""
        usual = ["officer"] * len(self.sides)
        if not any(side.player == "human" for side in self.sides):
            usual[0] = "human"
        return [side.player or player for side, player in zip(self.sides, usual, strict=True)]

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
            if placement.ambush and placement.arrives == 1:
                raise ValueError(f"sides: the ambush at {placement.at} must arrive after round 1")
            if placement.arrives > self.round_limit:
                raise ValueError(f"sides: the ship at {placement.at} arrives after the last round")
        for zone in (side.zone for side in self.sides if side.zone):
            self.map.hex(zone.at)
        aims = [team for team, side in zip(self.teams(), self.sides, strict=True) if side.objective]
        if len(aims) > len({*aims}):
            raise ValueError("sides: a team has at most one objective")
        for team, side in zip(self.teams(), self.sides, strict=True):
            if side.objective:
                self._check_objective(team, side.objective)
        return self

    def _check_objective(self, team: int, objective: Objective) -> None:
        if objective.to and self.map.hex(objective.to) in self.map.chart().planets:
            raise ValueError(f"objective: {objective.to} is inside a planet")
        own = sum(
            len(it.ships) for its, it in zip(self.teams(), self.sides, strict=True) if its == team
        )
        if objective.kind is Goal.BLOCKADE and (objective.number or 0) > own:
            raise ValueError(f"objective: the team has only {own} ships to get through")


class ScenarioShip(NamedTuple):
    side: int
    team: int
    name: str  # as the battle shows it
    placement: Placement
    design: Design


@dataclass(frozen=True)
class Scenario:
    id: str  # empty if it was given by path, or has been changed since it was read
    plan: ScenarioPlan
    designs: dict[str, Design]  # by the reference that the plan uses

    @cached_property
    def ships(self) -> list[ScenarioShip]:
        listed = [(n, it) for n, side in enumerate(self.plan.sides) for it in side.ships]
        names = numbered([it.name or self.designs[it.ship].name for _, it in listed])
        teams = self.plan.teams()
        return [
            ScenarioShip(side, teams[side], name, it, self.designs[it.ship])
            for name, (side, it) in zip(names, listed, strict=True)
        ]

    def under(self, house: HouseRules) -> "Scenario":
        """With these changes on top of its own. It is then another scenario, and wins no medal."""
        if not house.changes:
            return self
        plan = self.plan.model_copy(update={"rules": self.plan.rules | dict(house.changes)})
        return Scenario("", plan, self.designs)

    def objectives(self) -> Iterator[tuple[int, Objective]]:
        """Each with its team."""
        sides = zip(self.plan.teams(), self.plan.sides, strict=True)
        return ((team, side.objective) for team, side in sides if side.objective)

    def marked(self, team: int, objective: Objective) -> list[ScenarioShip]:
        """The ships that it is about. It names each as its placement or the battle does."""
        own = objective.kind in (Goal.ESCORT, Goal.BLOCKADE)
        ships = [it for it in self.ships if (it.team == team) == own]
        if objective.kind is Goal.BLOCKADE:
            return ships
        found = set()
        for name in objective.ships:
            called = [it for it in ships if slug(it.placement.name or "") == slug(name)]
            called = called or [it for it in ships if slug(it.name) == slug(name)]
            if not called:
                problem = unknown("objective ship", slug(name), (slug(it.name) for it in ships))
                raise CatalogError(f"objective: {problem}")
            if called[1:]:
                raise CatalogError(f"objective: more than one ship is called {name}")
            found.add(called[0].name)
        return [it for it in ships if it.name in found]
