"""A battle that is being set up: fleets, a map, an objective, and where each ship starts."""

import itertools
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property

from components.hexes import ORIGIN, Hex, disc
from components.missions import Goal
from components.space import Chart
from game.catalog.designs import Design
from game.catalog.fields import Content
from game.catalog.files import CatalogError, validate
from game.catalog.generator import chart_from_seed, fleet_within
from game.catalog.library import stock_ships
from game.catalog.muster import berths
from game.catalog.scenarios import MapPlan, Placement, Scenario, ScenarioPlan, SidePlan
from systems.core.chance import Stream

AIMS = {
    "battle": "Break the other fleet.",
    "beacon": "Hold the beacon alone, or break the other fleet.",
    "destroy": "Destroy the other fleet's first ship, which is marked with a flag.",
    "capture": "The first side must board and take the other fleet's first ship.",
    "escort": "The first side must bring its first ship to the far edge.",
    "blockade": "The first side must get half of its ships to the far edge.",
    "salvage": "End an activation on a crate to take it, and be first to hold most of them.",
    "survive": "The first side must last until the round limit.",
}
SIDE_NAMES = ("Blue", "Amber", "Green", "Rose", "Violet", "White")
_CRATES = (Hex(0, 0), Hex(0, -2), Hex(0, 2), Hex(0, -4), Hex(0, 4))

Recruit = tuple[int, int]  # a side, and a ship's place in its list


@dataclass(frozen=True, eq=False)
class Setup:
    """`content` is a scenario file. It may be unplayable while it is worked on."""

    content: Content
    designs: dict[str, Design]
    aim: str | None  # None keeps the objectives that the file came with

    @staticmethod
    def of(scenario: Scenario) -> "Setup":
        plan = scenario.plan
        content: Content = plan.content() | {
            "round_limit": plan.round_limit,
            "briefing": plan.briefing,
        }
        for key in ("ships", "grade"):
            content.pop(key, None)
        for side, team, player in zip(content["sides"], plan.teams(), plan.players(), strict=True):
            side |= {"team": team + 1, "player": player}
        return Setup(content, dict(scenario.designs), None)

    @property
    def chart(self) -> Chart:
        return MapPlan.model_validate(self.content["map"]).chart()

    def hex_of(self, recruit: Recruit) -> Hex:
        where = Hex.from_label(self.ship(recruit)["at"], self.content["map"]["radius"])
        assert where
        return where

    def ship(self, recruit: Recruit) -> Content:
        placement: Content = self.content["sides"][recruit[0]]["ships"][recruit[1]]
        return placement

    def recruits(self) -> Iterator[Recruit]:
        for number, side in enumerate(self.content["sides"]):
            yield from ((number, place) for place in range(len(side["ships"])))

    def points(self, side: int) -> int:
        return sum(
            self.designs[it["ship"]].total_cost for it in self.content["sides"][side]["ships"]
        )

    @cached_property
    def outcome(self) -> Scenario | str:
        """The scenario, or why it cannot be played."""
        if empty := [side["name"] for side in self.content["sides"] if not side["ships"]]:
            return f"{empty[0]} has no ships"
        try:
            plan = validate(ScenarioPlan, self.content, "")
        except CatalogError as error:
            problem = str(error).removeprefix("sides: ")
            return problem[:1].upper() + problem[1:]
        return Scenario("", plan, self.designs)

    def picture(self) -> Scenario:
        """Enough of it to draw, playable or not."""
        if isinstance(self.outcome, Scenario):
            return self.outcome
        sides = tuple(
            SidePlan.model_construct(
                name=side["name"],
                team=side["team"],
                ships=tuple(map(Placement.model_validate, side["ships"])),
            )
            for side in self.content["sides"]
        )
        chart = MapPlan.model_validate(self.content["map"])
        plan = ScenarioPlan.model_construct(
            rulebook=self.content["rulebook"], name="", map=chart, sides=sides
        )
        return Scenario("", plan, self.designs)

    def edited(
        self, edit: Callable[[Content], object], designs: dict[str, Design] | None = None
    ) -> "Setup":
        content = deepcopy(self.content)
        edit(content)
        after = Setup(content, self.designs | (designs or {}), self.aim)
        after._place_newcomers()
        if after.aim:
            after._set_objectives(after.aim)
        return after

    def setting(self, key: str, value: object, side: int | None = None) -> "Setup":
        return self.edited(
            lambda it: (it if side is None else it["sides"][side]).update({key: value})
        )

    def aiming(self, aim: str) -> "Setup":
        return Setup(self.content, self.designs, aim).setting("briefing", AIMS[aim])

    def fogged(self, fog: bool) -> "Setup":
        return self.edited(lambda it: it["map"].update(fog=fog))

    def remapped(self, seed: int) -> "Setup":
        """The old map's story goes, and an objective tied to it gives way to the beacon."""

        def edit(content: Content) -> None:
            content["name"] = "Skirmish"
            content["briefing"] = ScenarioPlan.model_fields["briefing"].default
            content["map"] = chart_from_seed(seed) | {"fog": self.chart.fog}
            for side in content["sides"]:
                _unplace(side)

        return (self if self.aim else self.aiming("beacon")).edited(edit)

    def with_team(self, side: int, team: int) -> "Setup":
        def edit(content: Content) -> None:
            content["sides"][side]["team"] = team
            for each in content["sides"]:
                _unplace(each)

        return self.edited(edit)

    def with_side(self) -> "Setup":
        sides = self.content["sides"]
        name = next(it for it in SIDE_NAMES if all(it != side["name"] for side in sides))
        team = next(n for n in itertools.count(1) if all(n != side["team"] for side in sides))
        new = {"name": name, "team": team, "player": "officer", "ships": []}
        return self.edited(lambda it: it["sides"].append(new)).with_team(len(sides), team)

    def without_side(self, side: int) -> "Setup":
        return self.edited(lambda it: it["sides"].pop(side))

    def with_ship(self, side: int, reference: str, design: Design) -> "Setup":
        return self.edited(
            lambda it: it["sides"][side]["ships"].append({"ship": reference}), {reference: design}
        )

    def without_ship(self, recruit: Recruit) -> "Setup":
        return self.edited(lambda it: it["sides"][recruit[0]]["ships"].pop(recruit[1]))

    def filled(self, side: int, points: int, seed: int) -> "Setup":
        """The side's ships give way to shipped ones, picked at random to about that many points."""
        stock = stock_ships(self.content["rulebook"])
        ships = [{"ship": it} for it in fleet_within(Stream(f"fleet:{seed}"), stock, points)]
        return self.edited(lambda it: it["sides"][side].update(ships=ships), stock)

    def placing(self, recruit: Recruit, **fields: str) -> "Setup":
        return self.edited(lambda it: it["sides"][recruit[0]]["ships"][recruit[1]].update(fields))

    def _place_newcomers(self) -> None:
        chart, sides = self.chart, self.content["sides"]
        teams = list(dict.fromkeys(side["team"] for side in sides))
        taken = {self.hex_of(recruit) for recruit in self.recruits() if "at" in self.ship(recruit)}
        for side in sides:
            free = berths(chart, teams.index(side["team"]) / len(teams), taken)
            for ship in (ship for ship in side["ships"] if "at" not in ship):
                ship["at"] = chart.label(next(free))

    def _set_objectives(self, aim: str) -> None:
        chart, sides = self.chart, self.content["sides"]
        open_space = [it for it in disc(ORIGIN, chart.radius) if it not in chart.planets]

        def near(goal: Hex) -> str:
            return chart.label(min(open_space, key=goal.distance))

        for holder, key in (
            *((side, "objective") for side in sides),
            *((self.content["map"], it) for it in ("beacon", "salvage")),
        ):
            holder.pop(key, None)
        if aim in ("beacon", "destroy"):
            self.content["map"]["beacon"] = near(ORIGIN)
        if aim == "salvage":
            self.content["map"]["salvage"] = [near(where) for where in _CRATES]
        leaders = list({side["team"]: side for side in reversed(sides) if side["ships"]}.values())
        leaders.sort(key=sides.index)
        for side, foe in zip(leaders, leaders[1:] + leaders[:1], strict=True):
            if aim in ("destroy", "salvage") or (side is leaders[0] and aim in {*Goal}):
                far_edge = near(Hex(chart.radius, -(chart.radius // 2)))
                side["objective"] = {"kind": aim} | self._terms(Goal(aim), side, foe, far_edge)

    def _terms(self, aim: Goal, side: Content, foe: Content, goal: str) -> Content:
        match aim:
            case Goal.DESTROY | Goal.CAPTURE:
                return {"ships": [_flag(foe)]}
            case Goal.ESCORT:
                return {"ships": [_flag(side)], "to": goal}
            case Goal.BLOCKADE:
                team = (it for it in self.content["sides"] if it["team"] == side["team"])
                return {"number": (sum(len(it["ships"]) for it in team) + 1) // 2, "to": goal}
            case Goal.SALVAGE:
                return {"number": len(_CRATES) // 2 + 1}
        return {}


def _flag(side: Content) -> str:
    """An objective names its ship, so the side's first must have a name."""
    name: str = side["ships"][0].setdefault("name", f"{side['name']} leader")
    return name


def _unplace(side: Content) -> None:
    for ship in side["ships"]:
        for key in ("at", "facing"):
            ship.pop(key, None)
