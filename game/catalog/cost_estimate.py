"""Estimating a ship's cost, by how it trades fire with a ship whose cost is known."""

import statistics

from components.identity import Id
from components.map import Arc
from components.posts import Posts
from game.catalog.books import book_info
from game.catalog.designs import Design
from game.catalog.two_ship_setup import fitted
from systems.attacks.forecast import expected_wear
from systems.attacks.gunnery import gunnery_of
from systems.core.state import State
from systems.crew.posts import fill_vacancies
from systems.movement.geometry import Bearing
from systems.movement.helm import helm_of

_RANGES = range(1, 5)
MOST_COST = 1000
_LEAST_WEAR = 0.05  # so that a ship which cannot be hurt has a cost


def _wear(state: State, design: Design, ship: Id, target: Id) -> float:
    gunnery, guns = gunnery_of(state), design.firepower(state, ship)
    defender, shots = gunnery.defender(state, target), gunnery.shots_left(state, ship)
    return statistics.mean(
        expected_wear(guns, defender, Bearing(n, Arc.FORE), shots) for n in _RANGES
    )


def merits(design: Design, foe: Design) -> tuple[float, float, float]:
    """The damage that it deals a round, the rounds that it lasts, and 1 more than its speed."""
    table, ship, other = fitted(design, foe)
    if table.has(ship, Posts):
        fill_vacancies(table, ship)
    stamina = gunnery_of(table).defender(table, ship).stamina
    lasts = stamina / max(_LEAST_WEAR, _wear(table, foe, other, ship))
    return (
        _wear(table, design, ship, other),
        lasts,
        1 + helm_of(table).thrust(table, ship).speeds[0],
    )


def estimate_cost(design: Design, known: Design) -> int:
    """`known` is the ship that the rulebook's cost formula names."""
    scale = book_info(design.rulebook).cost_estimate
    pairs = zip(merits(design, known), merits(known, known), strict=True)
    fire, toughness, speed = (own / usual for own, usual in pairs)
    worth = (
        (scale.unarmed + fire) ** scale.firepower * toughness**scale.toughness * speed**scale.speed
    )
    return min(MOST_COST, max(1, round(float(scale.points * worth))))
