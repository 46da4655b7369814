"""Scenario files of every sort that a user could write, sensible or not."""

import random

from components.hexes import COMPASS, ORIGIN, disc
from game.catalog.books import BOOKS
from game.catalog.feasibility import impossible_missions
from game.catalog.files import CatalogError
from game.catalog.library import scenario_from, ship_ids


def any_content(seed):
    chaos = random.Random(seed)
    rulebook, radius = chaos.choice([*BOOKS]), chaos.randint(2, 7)
    rounds = chaos.randint(1, 8)
    hexes = [it.label(radius) for it in sorted(disc(ORIGIN, radius))]
    chaos.shuffle(hexes)

    def terrain(most):
        return [hexes.pop() for _ in range(chaos.randint(0, len(hexes) // most))]

    chart = {"radius": radius, "fog": chaos.random() < 0.2}
    chart |= {"planets": [{"at": it} for it in terrain(7)]}
    chart |= {"asteroids": terrain(5), "nebulae": terrain(5)}
    chart |= {"salvage": chaos.choices(hexes, k=chaos.choice((0, 0, 2, 5)))}
    chart |= {"stations": [{"at": chaos.choice(hexes)}] * (chaos.random() < 0.2)}
    chart |= chaos.choice(({}, {"beacon": chaos.choice(hexes)}, _any_beacons(chaos, hexes)))
    chart |= {"hazards": [_any_hazard(chaos, radius) for _ in range(chaos.choice((0, 0, 1, 3)))]}
    places = hexes + chart["asteroids"] + chart["nebulae"]
    kinds = [it for it in ship_ids() if it.startswith(f"{rulebook}/")]

    def ship(name):
        placed = {"ship": chaos.choice(kinds), "name": name, "at": chaos.choice(places)}
        placed |= {"arrives": chaos.randint(1, rounds)} if chaos.random() < 0.2 else {}
        placed |= {"ambush": True} if placed.get("arrives", 1) % 2 == 0 else {}
        return placed | ({"hull": 1} if chaos.random() < 0.15 else {})

    sides = [
        {
            "name": f"Side {n}",
            "team": chaos.randint(1, 3) if n > 1 else n + 1,
            "ships": [ship(f"Ship {n} {k}") for k in range(chaos.randint(1, 3))],
        }
        for n in range(chaos.choice((2, 2, 2, 3, 4)))
    ]
    for side in (it for it in sides if chaos.random() < 0.25):
        side["zone"] = {"at": chaos.choice(places), "within": chaos.randint(0, 3)}
    for side in {it["team"]: it for it in sides}.values():
        if chaos.random() < 0.6:
            side["objective"] = _any_objective(chaos, side, sides, places)
    return {
        "rulebook": rulebook,
        "name": "Any",
        "round_limit": rounds,
        "map": chart,
        "sides": sides,
    }


def _any_beacons(chaos, hexes):
    places = chaos.sample(hexes, min(len(hexes), chaos.randint(1, 6)))
    listed = [
        {"at": it, "jumps": chaos.random() < 0.7, "worth": chaos.randint(1, 2)} for it in places
    ]
    return {"beacons": listed}


def _any_hazard(chaos, radius):
    hexes = [it.label(radius) for it in chaos.sample(disc(ORIGIN, radius), chaos.randint(1, 4))]
    some, way = {"at": hexes[: chaos.randint(0, 4)]}, {"towards": chaos.choice(COMPASS)}
    return {"begins": chaos.randint(1, 3)} | chaos.choice(
        [
            {"kind": "flare"} | some | chaos.choice(({}, way)),
            {"kind": "drift", "at": hexes} | way,
            {"kind": "storm", "spreads": chaos.randint(0, 4)} | some,
        ]
    )


def _any_objective(chaos, side, sides, places):
    def some(own):
        teams = (it for it in sides if (it["team"] == side["team"]) == own)
        names = [ship["name"] for it in teams for ship in it["ships"]]
        return chaos.sample(names, chaos.randint(1, min(2, len(names))))

    goal = {"to": chaos.choice(places), "within": chaos.randint(0, 2)}
    return chaos.choice(
        [
            {"kind": "destroy", "ships": some(own=False)},
            {"kind": "capture", "ships": some(own=False)},
            {"kind": "escort", "ships": some(own=True)} | goal,
            {"kind": "blockade", "number": chaos.randint(1, 2)} | goal,
            {"kind": "blockade", "number": 1},
            {"kind": "salvage", "number": chaos.randint(1, 3)},
            {"kind": "survive"},
        ]
    )


def any_scenario(seed):
    """The first from this seed that `check` passes."""
    for attempt in range(100):
        try:
            scenario = scenario_from(any_content(f"{seed}:{attempt}"))
        except CatalogError:
            continue
        if not any(impossible_missions(scenario)):
            return scenario
    raise AssertionError("no scenario passes the check")


def any_players(scenario, seed):
    names = ("random", "turret", "cadet", "officer", "admiral")
    return random.Random(seed).choices(names, (3, 1, 1, 3, 1), k=len(scenario.plan.sides))
