"""Battles made from a seed. The map is the same from both ends, and so is the objective."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from components.hazards import HazardKind
from components.hexes import ORIGIN, Hex, disc
from components.missions import Goal
from game.catalog.books import book_info
from game.catalog.designs import Design
from game.catalog.fields import Content, FileModel, Text
from game.catalog.files import DATA, read_toml, validate
from game.catalog.generated_maps import STARTS, draw_hazard, draw_map, map_numbers, mirrored
from game.catalog.maps import MapPlan
from systems.core.chance import Stream
from systems.movement.paths import passable

Fleets = tuple[Sequence[str], Sequence[str]]
_FILLING_TRIES = 8
_MOST_PICKED = 10
_BEACON = Hex(0, -2)  # and its opposite


class GeneratorNumbers(FileModel):
    points_apart_percent: int
    fog_one_in: int
    hazard_one_in: int
    zones_one_in: int
    crates: int
    crates_to_win: int
    briefings: dict[str, Text]
    ship_names: tuple[Text, ...]


@cache
def _recipe() -> GeneratorNumbers:
    file = DATA / "generator.toml"
    return validate(GeneratorNumbers, read_toml(file)["battles"], file)


def ship_names() -> tuple[str, ...]:
    return _recipe().ship_names


def pickable(designs: Mapping[str, Design]) -> list[str]:
    return [
        key for key, it in designs.items() if key not in book_info(it.rulebook).generator.unpicked
    ]


def pick_fleets(dice: Stream, designs: Mapping[str, Design]) -> tuple[list[str], list[str]]:
    """They differ in one ship, of about equal points, or else in none.

    Points say too little of how unlike fleets will fare, and the draw then decides the battle.
    """
    ships, costs = pickable(designs), {key: it.total_cost for key, it in designs.items()}
    sizes = book_info(designs[ships[0]].rulebook).generator.fleet_size
    first = [dice.choice(ships) for _ in range(dice.between(sizes))]
    leeway = _recipe().points_apart_percent * sum(costs[it] for it in first) / 100
    swaps = [
        [*first[:place], other, *first[place + 1 :]]
        for place, ship in enumerate(first)
        for other in ships
        if other != ship and abs(costs[other] - costs[ship]) <= leeway
    ]
    second = dice.choice(swaps or [first])
    return (first, second) if dice.face(2) == 1 else (second, first)


def fleet_within(dice: Stream, designs: Mapping[str, Design], points: int) -> list[str]:
    """The dearest of a few tries, or else the cheapest ship there is."""
    costs = {key: designs[key].total_cost for key in pickable(designs)}

    def fleet() -> tuple[int, list[str]]:
        picked, left = list[str](), points
        while len(picked) < _MOST_PICKED and (within := [it for it in costs if costs[it] <= left]):
            picked.append(dice.choice(within))
            left -= costs[picked[-1]]
        return left, sorted(picked, key=lambda it: -costs[it])

    _, picked = min((fleet() for _ in range(_FILLING_TRIES)), key=lambda tried: tried[0])
    return picked or [min(costs, key=costs.__getitem__)]


def _sides(
    dice: Stream, designs: Mapping[str, Design], radius: int, fleets: Fleets | None
) -> list[Content]:
    names, sides = list(_recipe().ship_names), []
    zoned = dice.face(_recipe().zones_one_in) == 1 or bool(fleets)
    for turn, name, fleet in zip(
        (0, 3), ("Blue", "Amber"), fleets or pick_fleets(dice, designs), strict=True
    ):
        fleet = sorted(fleet, key=lambda ship: -designs[ship].total_cost)
        ships = [
            {"ship": ship, "name": dice.take(names), "at": at.turned(turn).label(radius)}
            for ship, at in zip(fleet, STARTS, strict=False)
        ]
        zone = {"zone": {"at": STARTS[0].turned(turn).label(radius)}} if zoned else {}
        sides.append({"name": name, "ships": ships, **zone})
    return sides


def _set_objective(dice: Stream, objective: str, chart: Content, sides: list[Content]) -> None:
    recipe, ground = _recipe(), MapPlan.model_validate(chart).chart()
    middle = [it for it in disc(ORIGIN, 5) if it.r < 0 and abs(it.q) < 3 and passable(ground, it)]
    if objective == Goal.SALVAGE:
        middle = [it for it in middle if it.distance(ORIGIN) > 2]
        crates = [dice.take(middle) for _ in range(recipe.crates // 2)]
        chart["salvage"] = mirrored(crates, ground.radius)
        for side in sides:
            side["objective"] = {"kind": objective, "number": recipe.crates_to_win}
    elif objective == HazardKind.STORM:
        chart["hazards"] = draw_hazard(dice, HazardKind.STORM, ground.radius)
    else:
        start = min(middle, key=lambda it: (it.distance(ORIGIN) < 2, it.distance(_BEACON)))
        chart["beacons"] = [{"at": it, "jumps": True} for it in mirrored([start], ground.radius)]
    for side, other in zip(sides, sides[::-1], strict=True) if objective == Goal.DESTROY else ():
        side["objective"] = {"kind": objective, "ships": [other["ships"][0]["name"]]}


def generate(
    rulebook: str, seed: int, designs: Mapping[str, Design], fleets: Fleets | None = None
) -> Content:
    """The content of a scenario file, with ships from `designs`: these fleets, or any."""
    recipe, dice = _recipe(), Stream(f"scenario:{rulebook}:{seed}")
    book, maps = book_info(rulebook).generator, map_numbers()
    radius, objective = (
        dice.between(maps.radius),
        dice.choice([*Counter(book.objectives).elements()]),
    )
    kind, places = dice.choice([*maps.kinds]), list(maps.places)
    chart = draw_map(dice, radius, kind, places)
    sides = _sides(dice, designs, radius, fleets)
    _set_objective(dice, objective, chart, sides)
    briefing = [recipe.briefings[objective], maps.kinds[kind]]
    chart["fog"] = dice.face(recipe.fog_one_in) == 1
    if "hazards" not in chart and dice.face(recipe.hazard_one_in) == 1:
        hazard = dice.choice((HazardKind.FLARE, HazardKind.DRIFT))
        chart["hazards"] = draw_hazard(dice, hazard, radius)
        briefing.append(recipe.briefings[hazard])
    return {
        "rulebook": rulebook,
        "name": f"Action off {dice.take(places)}",
        "briefing": " ".join(briefing),
        "round_limit": book.round_limit,
        "rules": {"beacon_goal": book.beacon_goal, "beacon_lead": book.beacon_lead}
        if "beacons" in chart
        else {},
        "map": chart,
        "sides": sides,
    }
