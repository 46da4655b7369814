"""A battle that is being set up: fleets, a map, an objective, and where each ship starts."""

import itertools
from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from components.hexes import ORIGIN, Hex, disc
from components.map import HexMap
from components.missions import Goal
from game.catalog.designs import Design, numbered
from game.catalog.feasibility import impossible_missions
from game.catalog.fields import Content, slug
from game.catalog.files import CatalogError, validate
from game.catalog.generated_maps import map_from_seed
from game.catalog.generator import fleet_within
from game.catalog.hot_seat_fleets import starting_hexes
from game.catalog.house_rules import HouseRules
from game.catalog.library import check_fit_to_fight, stock_ships
from game.catalog.maps import MapPlan
from game.catalog.scenarios import Placement, Scenario, ScenarioPlan, SidePlan, Zone
from game.shipyard.forms import Address, put_at
from systems.core.chance import Stream

AIMS = {
    "battle": "Break the other fleet.",
    "beacon": "Have the greater force at the beacons as they jump, or break the other fleet.",
    "destroy": "Destroy the other fleet's first ship, which is marked with a flag.",
    "capture": "The first side must board and take the other fleet's first ship.",
    "escort": "The first side must bring its first ship to the far edge.",
    "blockade": "The first side must get half of its ships to the far edge.",
    "salvage": "End an activation on a crate to take it, and be first to hold most of them.",
    "survive": "The first side must last until the round limit.",
}
_TASKS = {
    Goal.DESTROY: "destroy {ships}",
    Goal.CAPTURE: "capture {ships}",
    Goal.ESCORT: "bring {ships} {way}",
    Goal.BLOCKADE: "get {number} of its ships {way}",
    Goal.SALVAGE: "take {number} crates",
    Goal.SURVIVE: "last until the round limit",
}
SIDE_NAMES = ("Blue", "Amber", "Green", "Rose", "Violet", "White")
_CRATES = (Hex(0, 0), Hex(0, -2), Hex(0, 2), Hex(0, -4), Hex(0, 4))

Recruit = tuple[int, int]  # a side, and a ship's place in its list


class EditError(Exception):
    """A change that cannot be made. The message is for the user."""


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
        for side, team, player in zip(content["sides"], plan.teams(), plan.players(), strict=True):
            side |= {"team": team + 1, "player": player}
        return Setup(content, dict(scenario.designs), None)

    @cached_property
    def chart(self) -> HexMap:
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
            scenario = Scenario("", validate(ScenarioPlan, self.content, ""), self.designs)
            problem = next(impossible_missions(scenario), None)
            check_fit_to_fight(scenario)
        except CatalogError as error:
            problem = str(error)
        if problem is None:
            return scenario
        problem = problem.removeprefix("sides: ").removeprefix("objective: ")
        return problem[:1].upper() + problem[1:]

    def picture(self) -> Scenario:
        """Enough of it to draw, playable or not."""
        if isinstance(self.outcome, Scenario):
            return self.outcome
        sides = tuple(
            SidePlan.model_construct(
                name=side["name"],
                team=side["team"],
                zone=Zone.model_validate(side["zone"]) if "zone" in side else None,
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

    def putting(self, address: Address, value: object) -> "Setup":
        return self.edited(lambda it: put_at(it, address, value))

    def by_hand(self) -> "Setup":
        """Its objectives stay as they are from now on."""
        return Setup(self.content, self.designs, None)

    def under(self, rulebook: str) -> "Setup":
        """Its ships must then be replaced."""
        own = {key: value for key, value in self.content.items() if key not in ("ships", "rules")}
        return Setup(own | {"rulebook": rulebook}, self.designs, self.aim)

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules(self.content["rulebook"]).changing(self.content.get("rules", {}))

    def names(self) -> dict[Recruit, str]:
        """As the battle will show them."""
        ships = [*map(self.ship, self.recruits())]
        names = numbered([it.get("name") or self.designs[it["ship"]].name for it in ships])
        return dict(zip(self.recruits(), names, strict=True))

    def renaming(self, recruit: Recruit, name: str) -> "Setup":
        """An objective that names the ship goes on doing so."""
        after = self.putting(("sides", recruit[0], "ships", recruit[1], "name"), name or None)
        new = {slug(old): after.names()[it] for it, old in self.names().items()}

        def edit(content: Content) -> None:
            for aim in (it["objective"] for it in content["sides"] if "objective" in it):
                if "ships" in aim:
                    aim["ships"] = [new.get(slug(it), it) for it in aim["ships"]]

        return after.edited(edit)

    def with_objective(self, side: int, kind: str | None) -> "Setup":
        """Its terms start as the usual ones."""
        own = self.content["sides"][side]
        foe = next(
            (it for it in self.content["sides"] if it["team"] != own["team"] and it["ships"]), None
        )
        if kind and not (foe and own["ships"]):
            raise EditError("Give both teams a ship first")
        terms = (
            kind and foe and {"kind": kind} | self._terms(Goal(kind), own, foe, self._far_edge())
        )
        return self.by_hand().putting(("sides", side, "objective"), terms or None)

    def _far_edge(self) -> str:
        return nearest_open(self.chart, Hex(self.chart.radius, -(self.chart.radius // 2)))

    def aiming(self, aim: str) -> "Setup":
        return Setup(self.content, self.designs, aim).setting("briefing", AIMS[aim])

    def fogged(self, fog: bool) -> "Setup":
        return self.edited(lambda it: it["map"].update(fog=fog))

    def remapped(self, seed: int) -> "Setup":
        """The terrain changes, and its story goes. The rest only steps aside for planets."""
        terrain = map_from_seed(seed, self.chart.radius)
        ground = MapPlan.model_validate(terrain)

        def clear(label: str) -> str:
            return nearest_open(ground.chart(), ground.hex(label))

        def edit(content: Content) -> None:
            content["map"] |= terrain
            for holder, key in hex_labels(content, terrain=False):
                holder[key] = clear(holder[key])
            content["briefing"] = AIMS[self.aim] if self.aim else _plain_briefing(content)

        return self.edited(edit)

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
            free = starting_hexes(chart, teams.index(side["team"]) / len(teams), taken)
            for ship in (ship for ship in side["ships"] if "at" not in ship):
                ship["at"] = chart.label(next(free))

    def _set_objectives(self, aim: str) -> None:
        chart, sides = self.chart, self.content["sides"]
        near = partial(nearest_open, chart)
        for holder, key in (
            *((side, "objective") for side in sides),
            *((self.content["map"], it) for it in ("beacon", "beacons", "salvage")),
        ):
            holder.pop(key, None)
        if aim in ("beacon", "destroy"):
            teams = len({side["team"] for side in sides})
            places = dict.fromkeys(map(near, _beacon_places(teams)))
            self.content["map"]["beacons"] = [{"at": it, "jumps": True} for it in places]
        if aim == "salvage":
            self.content["map"]["salvage"] = [near(where) for where in _CRATES]
        leaders = list({side["team"]: side for side in reversed(sides) if side["ships"]}.values())
        leaders.sort(key=sides.index)
        for side, foe in zip(leaders, leaders[1:] + leaders[:1], strict=True):
            if aim in ("destroy", "salvage") or (side is leaders[0] and aim in {*Goal}):
                side["objective"] = {"kind": aim} | self._terms(
                    Goal(aim), side, foe, self._far_edge()
                )

    def _terms(self, aim: Goal, side: Content, foe: Content, goal: str) -> Content:
        match aim:
            case Goal.DESTROY | Goal.CAPTURE:
                return {"ships": [self._first_ship(foe)]}
            case Goal.ESCORT:
                return {"ships": [self._first_ship(side)], "to": goal}
            case Goal.BLOCKADE:
                team = (it for it in self.content["sides"] if it["team"] == side["team"])
                return {"number": (sum(len(it["ships"]) for it in team) + 1) // 2, "to": goal}
            case Goal.SALVAGE:
                return {"number": len(_CRATES) // 2 + 1}
        return {}

    def _first_ship(self, side: Content) -> str:
        return self.names()[self.content["sides"].index(side), 0]


def hex_labels(content: Content, terrain: bool) -> Iterator[tuple[Any, Any]]:
    """Each place in a file that names a hex, as a table or list and its key."""
    chart, sides = content["map"], content["sides"]
    lists = [chart.get("salvage", [])]
    things = [*chart.get("stations", ()), *chart.get("beacons", ())]
    things += (ship for side in sides for ship in side["ships"])
    if terrain:
        lists += (chart.get(it, []) for it in ("asteroids", "nebulae"))
        lists += (it.get("at", []) for it in chart.get("hazards", ()))
        things += (*chart.get("planets", ()), *(it["zone"] for it in sides if "zone" in it))
    aims = ((it.get("objective", {}), "to") for it in sides)
    keyed = ((chart, "beacon"), *((it, "at") for it in things), *aims)
    yield from ((holder, key) for holder, key in keyed if key in holder)
    yield from ((it, n) for it in lists for n in range(len(it)))


def _beacon_places(teams: int) -> list[Hex]:
    """Evenly round the centre, each between two teams' starting places."""
    if teams % 3:
        return [Hex(0, -2), Hex(0, 2)]
    return [Hex(2, -1).turned(n) for n in (0, 2, 4)]


def nearest_open(chart: HexMap, goal: Hex) -> str:
    open_space = (it for it in disc(ORIGIN, chart.radius) if it not in chart.planets)
    return chart.label(min(open_space, key=goal.distance))


def _plain_briefing(content: Content) -> str:
    """The objectives, with none of the story."""
    lines = []
    for side in (it for it in content["sides"] if "objective" in it):
        aim = side["objective"]
        ships, way = (
            " and ".join(aim.get("ships", ())),
            f"to {aim['to']}" if "to" in aim else "away by a jump",
        )
        task = _TASKS[aim["kind"]].format(ships=ships, way=way, number=aim.get("number"))
        lines.append(f"{side['name']} must {task}.")
    return " ".join(
        (*lines, AIMS["beacon" if {"beacon", "beacons"} & {*content["map"]} else "battle"])
    )


def _unplace(side: Content) -> None:
    side.pop("zone", None)
    for ship in side["ships"]:
        for key in ("at", "facing"):
            ship.pop(key, None)
