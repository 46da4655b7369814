"""Whole activations: the few that an officer would think of, and which of them does best."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import product
from math import fsum
from typing import NamedTuple

import numpy as np

from components.hexes import Hex
from components.identity import Id
from components.map import Position
from game.ai.lookahead.board import Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.openings import openings_and_pairs
from game.ai.lookahead.playout_moves import play_on
from game.ai.lookahead.playouts import Activations, Playouts
from game.ai.lookahead.settings import ONE, search_budget, whole
from game.ai.lookahead.win_model import CERTAIN, by_concern, chance_of, log_odds, strengths
from game.ai.movement import Course, from_the_bow, may_move, weigh
from game.ai.position_value import PositionValue
from game.ai.upkeep.terms import upkeep
from systems.core.orders import Order
from systems.core.sliced_work import Work
from systems.movement.moves import routes
from systems.rounds.beacon_runs import BeaconRun, routes_and_runs, runs

# How much a move's shots, safety and purpose count, for officers of different tastes.
_TASTES = ((1, 1, 1), (1, 0.1, 0.1), (0.3, 0.3, 2), (0.5, 3, 0.5))


class Plan(NamedTuple):
    ship: Id
    opening: Order | None  # such as a dash, without which the move is too far
    course: Course
    where: Hex
    target: Id | None
    aside: float  # what the playouts leave out, in points of damage
    rating: float  # the officer's, in the same points
    hides: bool = False  # it holds its fire, and stays out of sight
    chance: float = 1  # that its opening works
    short_of: Hex | None = None  # where it would get to if not


class JudgedPlan(NamedTuple):
    plan: Plan
    worth: int  # in the parts of a chance
    chance: int
    concerns: Ints  # the mean of each team's strength in each concern, as the playouts end


def _courses(now: PositionValue, usual: PositionValue, beyond: Collection[Hex]) -> list[Course]:
    ways = routes_and_runs(now.view, now.ship) if may_move(now) else {}
    return [
        weigh(now, usual, ways[it].order(now.ship), ways[it].boost)
        for it in sorted(ways, key=partial(from_the_bow, now.here))
        if it not in beyond
    ]


def _shortlist(courses: Sequence[Course], most: int) -> list[Course]:
    """Each taste picks its best of those that are left."""
    left, picked = list(courses), []
    for _, (shots, safety, purpose) in product(range(most), _TASTES):
        if left:
            worths = [shots * it.shots + safety * it.safety + purpose * it.purpose for it in left]
            picked.append(left.pop(worths.index(max(worths))))
    return picked


def plans_along(
    now: PositionValue, course: Course, opening: Order | None = None, cost: float = 0
) -> Iterator[Plan]:
    """One for each of its best targets, and one for keeping hidden."""
    view, ship, move, exposure = now.view, now.ship, course.move, now.exposure
    place = Position(move.path[-1], move.facing, now.here.layer + 1) if move else now.here
    sitting = 0 if move else now.weights.sitting * now.risk(place)
    aside = now.aside(place.hex) - course.harm - now.torpedoes(place) - sitting - cost
    # Shots that came first would use up the power that a boosted move borrows.
    start = place if move and routes_and_runs(view, ship)[place.hex].boost else now.here
    shots = [
        (max(here, there), here > there, foe.id)
        for foe in (() if isinstance(move, BeaconRun) else now.foes)
        for here, there in [(exposure.dealt_from(start, foe), exposure.dealt_from(place, foe))]
        if now.priorities[foe.id] and max(here, there)
    ]
    shots.sort(key=lambda it: -it[0] * now.priorities[it[2]])
    best = shots[0][0] * now.priorities[shots[0][2]] if shots else 0
    for wear, first, foe in shots[: search_budget(view.rules.id).targets]:
        rating = course.worth - cost + wear * now.priorities[foe] - best
        yield Plan(ship, opening, course._replace(shoot_first=first), place.hex, foe, aside, rating)
    if (hides := exposure.hides(place.hex)) or not shots:
        quiet = course._replace(shoot_first=False)
        yield Plan(ship, opening, quiet, place.hex, None, aside, course.worth - cost - best, hides)


def proposals(now: PositionValue) -> list[Plan]:
    view, ship, weights = now.view, now.ship, now.weights
    most = search_budget(view.rules.id).hexes
    courses = [weigh(now, now, None), *_shortlist(_courses(now, now, ()), most)]
    found = [plan for it in courses for plan in plans_along(now, it)]
    plain = [now.here.hex, *routes(view, ship)]

    def is_new(course: Course) -> bool:
        return not (isinstance(course.move, BeaconRun) and course.move.path[-1] in runs(view, ship))

    for order, after, chance, futures in openings_and_pairs(view, ship):
        kept = fsum(p * upkeep(it, ship, weights) for it, p in futures)
        cost, faster = (
            weights.commitment + max(0, upkeep(view, ship, weights) - kept),
            now.refitted(after),
        )
        for course in _shortlist([*filter(is_new, _courses(faster, now, plain))], 1):
            found += (
                it._replace(chance=chance, short_of=min(plain, key=it.where.distance))
                for it in plans_along(faster, course, order, cost)
            )
    best = max(it.rating for it in found)
    return [it._replace(rating=it.rating - best) for it in found]


def judge(forces: Forces, plans: Sequence[Plan], playouts: int, seed: int) -> list[JudgedPlan]:
    """Every plan meets the same dice."""
    budget, team = search_budget(forces.view.rules.id), forces.view.team
    state = Playouts(forces, np.tile(np.arange(playouts, dtype=np.int32), len(plans)), seed)

    def each(value: Callable[[Plan], float]) -> Ints:
        return np.repeat(np.array([whole(value(it)) for it in plans], np.int32), playouts)

    rows, ship = (
        np.arange(len(plans) * playouts, dtype=np.int32),
        each(lambda it: forces.ships.index(it.ship)),
    )
    to = np.where(
        state.engine_roll[rows, ship] < each(lambda it: ONE * it.chance),
        each(lambda it: forces.board.nearest(it.where)),
        each(lambda it: forces.board.nearest(it.short_of or it.where)),
    )
    target = each(lambda it: forces.ships.index(it.target or it.ship))
    state.activate(Activations(rows, ship, to, target, each(lambda it: it.course.shoot_first) > 0))
    state.hidden[rows, ship] = each(lambda it: it.hides)
    play_on(state, budget.rounds)
    parts = strengths(state)
    odds = log_odds(state, parts, team).reshape(len(plans), playouts)
    chances = chance_of(odds).sum(axis=1) // playouts
    # A little of the log-odds keeps it playing well in a battle that is all but decided.
    worths = chances + odds.sum(axis=1) // (4 * playouts)
    slope = 100 + int(chances.max()) * (CERTAIN - int(chances.max())) // CERTAIN
    concerns = by_concern(parts).reshape(len(plans), playouts, forces.teams, -1).sum(1) // playouts
    return [
        JudgedPlan(
            plan,
            int(worth)
            + whole((plan.aside * budget.asides + plan.rating * budget.trust) * slope / ONE),
            int(chance),
            it,
        )
        for plan, worth, chance, it in zip(plans, worths, chances, concerns, strict=True)
    ]


def rank_plans(forces: Forces, plans: Sequence[Plan], seed: int) -> Work[list[JudgedPlan]]:
    """Heats in which fewer and fewer plans get more and more playouts. The best is first.

    Each keeps its concerns from the first heat, in which all of them met the same dice.
    """
    plans = [it for it in plans if it.ship in forces.ships and it.target in (None, *forces.ships)]
    plans.sort(key=lambda it: -it.rating)
    judged: list[JudgedPlan] = []
    for number, (most, playouts) in enumerate(search_budget(forces.view.rules.id).heats):
        field = [it.plan for it in judged[:most]] or plans[:most]
        if judged and len(field) == 1:
            break
        fresh = judge(forces, field, playouts, seed + number)
        # The earlier heats had a quarter or so as many playouts.
        merged = (
            it._replace(worth=(3 * it.worth + was.worth) // 4, concerns=was.concerns)
            for it, was in zip(fresh, judged or fresh, strict=False)
        )
        judged = [*sorted(merged, key=lambda it: -it.worth), *judged[most:]]
        yield
    return judged
