"""Estimating a ship's cost, by how it trades fire with a ship whose cost is known."""

import statistics
from collections.abc import Sequence
from functools import cache

from components.drones import Hunter
from components.identity import Id
from components.modules import Fittings
from components.posts import Posts
from components.space import Arc
from components.weapons import Cannon
from game.catalog.designs import Design
from game.catalog.fields import FileModel
from game.catalog.files import DATA, read_toml, validate
from game.catalog.sparring import fitted
from systems.attacks.cannons import Barrel
from systems.attacks.firing import ready_guns
from systems.attacks.forecast import expected_wear
from systems.attacks.gunnery import Gun
from systems.core.state import State
from systems.crew.posts import fill_vacancies
from systems.drones.bay import drones
from systems.movement.geometry import Bearing

_RANGES = range(1, 5)
MOST_COST = 1000
_LEAST_WEAR = 0.05  # so that a ship which cannot be hurt has a cost


class Yardstick(FileModel):
    ship: str
    points: float
    unarmed: float
    firepower: float
    toughness: float
    speed: float


@cache
def yardsticks() -> dict[str, Yardstick]:
    file = DATA / "valuation.toml"
    return validate(dict[str, Yardstick], read_toml(file), file)


def _wear(state: State, ship: Id, target: Id) -> float:
    gunnery = state.rules.gunnery
    shooters = [ship, *drones(state, ship, Hunter)] if state.has(ship, Fittings) else [ship]
    guns = [gun for shooter in shooters for gun in _guns(state, shooter)]
    mark, shots = gunnery.mark(state, target), gunnery.shots_left(state, ship)
    return statistics.mean(expected_wear(guns, mark, Bearing(n, Arc.FORE), shots) for n in _RANGES)


def _guns(state: State, shooter: Id) -> Sequence[Gun]:
    """A drone is still in its bay, so it has no gun to be ready."""
    cannon = state.find(shooter, Cannon)
    return [Barrel(shooter, cannon, unmodified=True)] if cannon else ready_guns(state, shooter)


def merits(design: Design, foe: Design) -> tuple[float, float, float]:
    """The damage that it deals a round, the rounds that it lasts, and 1 more than its speed."""
    table, ship, other = fitted(design, foe)
    if table.has(ship, Posts):
        fill_vacancies(table, ship)
    stamina = table.rules.gunnery.mark(table, ship).stamina
    lasts = stamina / max(_LEAST_WEAR, _wear(table, other, ship))
    return _wear(table, ship, other), lasts, 1 + table.rules.helm.thrust(table, ship).speeds[0]


def estimate_cost(design: Design, known: Design) -> int:
    """`known` is the ship that the rulebook's yardstick names."""
    scale = yardsticks()[design.rulebook]
    pairs = zip(merits(design, known), merits(known, known), strict=True)
    fire, toughness, speed = (own / usual for own, usual in pairs)
    worth = (
        (scale.unarmed + fire) ** scale.firepower * toughness**scale.toughness * speed**scale.speed
    )
    return min(MOST_COST, max(1, round(float(scale.points * worth))))
