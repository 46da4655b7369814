"""Choosing where to move."""

from collections.abc import Generator
from typing import NamedTuple

from components.space import Position
from game.ai.appraisal import Appraisal
from systems.movement.moves import Move, perils_on, routes


class Course(NamedTuple):
    worth: float
    move: Move | None  # None to stay
    shoot_first: bool  # the shots are better from where it is


def best_course(now: Appraisal, usual: Appraisal) -> Generator[None, None, Course]:
    """`usual` is the ship without what it gives up for this activation alone, such as its guns."""
    weights, from_here = now.weights, now.offence(now.here)[0]
    perils = now.view.rules.perils(now.view, now.ship)
    lingering = [peril for peril in perils if peril.source]

    def course(place: Position, move: Move | None, cost: float) -> Course:
        from_there, later = now.offence(place)
        later = later if usual is now else usual.offence(place)[1]
        met = perils_on(perils, move.path) if move else perils_on(lingering, (place.hex,))
        shots = max(from_here, from_there) + weights.foresight * later
        harm = now.risk(place) + sum(peril.wear for peril in met)
        return Course(shots - harm + now.purpose(place.hex) - cost, move, from_here > from_there)

    best = course(now.here, None, 0)
    for goal, route in routes(now.view, now.ship).items():
        place = Position(goal, route.facing, now.here.layer + 1)
        move = Move(now.ship, route.path, route.facing)
        option = course(place, move, weights.boost_cost * route.boost)
        if option.worth > best.worth + weights.least_gain:
            best = option
        yield
    return best
