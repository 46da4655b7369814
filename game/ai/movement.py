"""Choosing where to move."""

from collections.abc import Generator
from functools import partial
from math import fsum
from typing import NamedTuple

from components.hexes import Hex
from components.identity import Id
from components.map import Position
from components.turns import Turn
from game.ai.position_value import PositionValue
from systems.core.mechanic import Peril, perils_of
from systems.core.offers import Group, offers
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.movement.moves import Move, perils_on
from systems.rounds.beacon_runs import BeaconRun, routes_and_runs
from systems.rounds.deployment import Deploy


class Course(NamedTuple):
    move: Move | None  # None to stay
    shots: float
    safety: float
    purpose: float
    shoot_first: bool  # the shots are better from where it is
    harm: float = 0  # of its safety, from the terrain on the way

    @property
    def worth(self) -> float:
        return self.shots + self.safety + self.purpose


def weigh(
    now: PositionValue, usual: PositionValue, move: Move | None, boost: int = 0, turns: bool = False
) -> Course:
    """`usual` is the ship without what it gives up for this activation alone, such as its guns.

    A ship that `turns` on the spot is no sitting target.
    """
    place = Position(move.path[-1], move.facing, now.here.layer + 1) if move else now.here
    from_here, (from_there, later) = now.offence(now.here)[0], now.offence(place)
    if isinstance(move, BeaconRun):
        from_here = from_there = 0
    later = later if usual is now else usual.offence(place)[1]
    exposed = 1 if move or turns else 1 + now.weights.sitting
    perils = _perils(usual.view, now.ship)
    met = (
        perils_on(perils, move.path)
        if move
        else [it for it in perils if it.source and place.hex in it.hexes]
    )
    weights = now.weights
    shots = max(from_here, from_there) + weights.foresight * later - weights.boost_cost * boost
    harm = weights.peril * now.frailty * fsum([peril.wear for peril in met])
    return Course(
        move,
        shots=weights.for_shots * shots,
        safety=-weights.for_safety * (now.risk(place) * exposed + now.drawn_fire(place)) - harm,
        purpose=now.purpose(place.hex),
        shoot_first=from_here > from_there,
        harm=fsum([peril.wear for peril in met if not peril.source]),
    )


@derived
def _perils(state: State, ship: Id) -> tuple[Peril, ...]:
    return tuple(perils_of(state, ship))


def may_move(now: PositionValue) -> bool:
    last = now.weights.last_move
    return last is None or now.view.one(Turn).round <= last


def from_the_bow(here: Position, where: Hex) -> tuple[int, int]:
    """The first of equal moves is taken. An order by the compass would favour one end of a map."""
    return here.hex.distance(where), round(here.hex.heading_to(where) - 60 * here.facing) % 360


def best_course(now: PositionValue, usual: PositionValue) -> Generator[None, None, Course]:
    best = weigh(now, usual, None)
    least = best.worth + now.weights.least_gain
    ways = routes_and_runs(now.view, now.ship) if may_move(now) else {}
    for number, where in enumerate(sorted(ways, key=partial(from_the_bow, now.here))):
        route = ways[where]
        option = weigh(now, usual, route.order(now.ship), route.boost)
        if (worth := option.worth) > least:
            best, least = option, worth
        if number % 3 == 0:
            yield
    return best


def best_start(now: PositionValue) -> Order:
    """Where to deploy. The ship may be fired on there before it has moved."""

    def worth(where: Hex) -> tuple[float, tuple[int, int]]:
        place, weights = Position(where, now.here.facing), now.weights
        shots = weights.for_shots * weights.foresight * now.offence(place)[1]
        away, turn = from_the_bow(now.here, where)
        return shots - weights.for_safety * now.risk(place) + now.purpose(where), (-away, -turn)

    free = (it.order for it in offers(now.view, now.ship, [Group.DEPLOY])[0].legal)
    return max((it for it in free if isinstance(it, Deploy)), key=lambda it: worth(it.where))
