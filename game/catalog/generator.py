"""Battles made from a seed. The map is the same from both ends, and so is the objective."""

from collections.abc import Iterable, Mapping
from functools import cache, partial
from typing import Any, TypeVar

from components.hexes import ORIGIN, Hex, disc
from components.missions import Goal
from game.catalog.books import book_info
from game.catalog.designs import Design
from game.catalog.fields import Content, FileModel, Text
from game.catalog.files import DATA, read_toml, validate
from systems.core.chance import Stream

T = TypeVar("T")

_TRIES = 60
_FILLING_TRIES = 8
_MOST_PICKED = 10
_BERTHS = (Hex(-4, 2), Hex(-4, 0), Hex(-3, 3), Hex(-5, 3))


class GeneratorNumbers(FileModel):
    radius: tuple[int, int]
    clumps: tuple[int, int]
    clump_size: tuple[int, int]
    planets: tuple[int, int]
    fleet_size: tuple[int, int]
    points_apart_percent: int
    fog_one_in: int
    crates: int
    crates_to_win: int
    briefings: dict[str, Text]
    places: tuple[Text, ...]
    ship_names: tuple[Text, ...]


@cache
def _recipe() -> GeneratorNumbers:
    file = DATA / "generator.toml"
    return validate(GeneratorNumbers, read_toml(file), file)


def _draw(dice: Stream, pool: list[T]) -> T:
    return pool.pop(dice.face(len(pool)) - 1)


def _opposite(where: Hex) -> Hex:
    return Hex(-where.q, -where.r)


def ship_names() -> tuple[str, ...]:
    return _recipe().ship_names


def _pickable(designs: Mapping[str, Design]) -> list[str]:
    return [
        key for key, it in designs.items() if key not in book_info(it.rulebook).generator.unpicked
    ]


def pick_fleets(dice: Stream, designs: Mapping[str, Design]) -> tuple[list[str], list[str]]:
    """Two of about equal points. The second is the nearest of a few tries, and at worst a copy."""
    recipe, ships = _recipe(), _pickable(designs)

    def fleet() -> list[str]:
        return [dice.choice(ships) for _ in range(dice.between(recipe.fleet_size))]

    def points(picked: list[str]) -> int:
        return sum(designs[ship].total_cost for ship in picked)

    first = fleet()
    tries = (fleet() for _ in range(_TRIES))
    near = (
        it
        for it in tries
        if 100 * abs(points(it) - points(first)) <= recipe.points_apart_percent * points(first)
    )
    second = next(near, first)
    return (first, second) if dice.face(2) == 1 else (second, first)


def _terrain(dice: Stream, radius: int) -> dict[str, list[Hex]]:
    """One half of it. The middle and the starting places stay clear, and no planet shuts a way."""
    recipe, clear = _recipe(), {*disc(ORIGIN, 1), *_BERTHS, *map(_opposite, _BERTHS)}
    free = [
        where for where in disc(ORIGIN, radius) if where not in clear and where < _opposite(where)
    ]
    terrain: dict[str, list[Hex]] = {"asteroids": [], "nebulae": [], "planets": []}
    for _ in range(dice.between(recipe.planets)):
        apart = [
            it
            for it in free
            if it.distance(ORIGIN) < radius
            and abs(it.q) < 3
            and all(min(it.distance(p), it.distance(_opposite(p))) > 2 for p in terrain["planets"])
        ]
        if apart:
            terrain["planets"].append(planet := dice.choice(apart))
            free.remove(planet)
    for _ in range(dice.between(recipe.clumps)):
        if not free:
            break
        kind, clump = dice.choice(("asteroids", "nebulae")), [_draw(dice, free)]
        for _ in range(dice.between(recipe.clump_size) - 1):
            if beside := [it for it in free if it.distance(clump[-1]) == 1]:
                clump.append(dice.choice(beside))
                free.remove(clump[-1])
        terrain[kind] += clump
    return terrain


def _both(hexes: Iterable[Hex], radius: int) -> list[str]:
    return [each.label(radius) for where in hexes for each in (where, _opposite(where))]


def _chart(dice: Stream, radius: int, terrain: dict[str, list[Hex]], places: list[str]) -> Content:
    planets = _both(terrain["planets"], radius)
    return {
        "radius": radius,
        "asteroids": _both(terrain["asteroids"], radius),
        "nebulae": _both(terrain["nebulae"], radius),
        "planets": [{"at": at, "name": _draw(dice, places)} for at in planets],
    }


def map_from_seed(seed: int, radius: int | None = None) -> Content:
    """The map of a scenario file, with nothing on it but terrain."""
    dice = Stream(f"map:{seed}")
    usual = dice.between(_recipe().radius)
    radius = radius or usual
    return _chart(dice, radius, _terrain(dice, radius), list(_recipe().places))


def fleet_within(dice: Stream, designs: Mapping[str, Design], points: int) -> list[str]:
    """The dearest of a few tries, or else the cheapest ship there is."""
    costs = {key: designs[key].total_cost for key in _pickable(designs)}

    def fleet() -> tuple[int, list[str]]:
        picked, left = list[str](), points
        while len(picked) < _MOST_PICKED and (within := [it for it in costs if costs[it] <= left]):
            picked.append(dice.choice(within))
            left -= costs[picked[-1]]
        return left, sorted(picked, key=lambda it: -costs[it])

    _, picked = min((fleet() for _ in range(_FILLING_TRIES)), key=lambda tried: tried[0])
    return picked or [min(costs, key=costs.__getitem__)]


def generate(rulebook: str, seed: int, designs: Mapping[str, Design]) -> Content:
    """The content of a scenario file, with ships from `designs`."""
    recipe, dice = _recipe(), Stream(f"scenario:{rulebook}:{seed}")
    radius, objective = (
        dice.between(recipe.radius),
        dice.choice(book_info(rulebook).generator.objectives),
    )
    terrain, places, names = _terrain(dice, radius), list(recipe.places), list(recipe.ship_names)
    both = partial(_both, radius=radius)
    chart = _chart(dice, radius, terrain, places)
    chart["fog"] = dice.face(recipe.fog_one_in) == 1
    sides: list[dict[str, Any]] = []
    for side, name, fleet in zip(
        (0, 1), ("Blue", "Amber"), pick_fleets(dice, designs), strict=True
    ):
        fleet = sorted(fleet, key=lambda ship: -designs[ship].total_cost)
        berths = both(_BERTHS)[side::2]
        ships = [
            {"ship": ship, "name": _draw(dice, names), "at": at}
            for ship, at in zip(fleet, berths, strict=False)
        ]
        sides.append({"name": name, "ships": ships})
    if objective == Goal.SALVAGE:
        middle = [
            it
            for it in disc(ORIGIN, 3)
            if it < _opposite(it) and abs(it.q) < 2 and it not in terrain["planets"]
        ]
        chart["salvage"] = both(_draw(dice, middle) for _ in range(recipe.crates // 2))
        for each in sides:
            each["objective"] = {"kind": objective, "number": recipe.crates_to_win}
    else:
        chart["beacon"] = ORIGIN.label(radius)
    for each, other in zip(sides, sides[::-1], strict=True) if objective == Goal.DESTROY else ():
        each["objective"] = {"kind": objective, "ships": [other["ships"][0]["name"]]}
    return {
        "rulebook": rulebook,
        "name": f"Action off {_draw(dice, places)}",
        "briefing": recipe.briefings[objective],
        "round_limit": book_info(rulebook).generator.round_limit,
        "map": chart,
        "sides": sides,
    }
