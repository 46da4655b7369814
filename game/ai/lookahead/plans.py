"""Whole activations: the few that an officer would think of."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import product
from math import fsum
from typing import NamedTuple

from components.hexes import Hex
from components.identity import Id
from components.map import Position
from game.ai.lookahead.board import Ints
from game.ai.lookahead.damage import ratio
from game.ai.lookahead.openings import Opening, openings_and_pairs
from game.ai.lookahead.settings import ONE, search_budget
from game.ai.lookahead.stances import exposure_if_still, ways_to_steady
from game.ai.movement import Course, from_the_bow, may_move, weigh
from game.ai.position_value import PositionValue
from game.ai.targeting import has_fired
from game.ai.upkeep.terms import upkeep
from systems.attacks.exposure import Contact
from systems.core.orders import Order, check
from systems.core.what_if import suppose
from systems.movement.helm import helm_of
from systems.movement.moves import routes, thrust_left
from systems.rounds.beacon_runs import BeaconRun, routes_and_runs, runs
from systems.sensors.sight import in_hiding

# How much a move's shots, safety and purpose count, for officers of different tastes.
_TASTES = ((1, 1, 1), (1, 0.1, 0.1), (0.3, 0.3, 2), (0.5, 3, 0.5))


class Plan(NamedTuple):
    ship: Id
    opening: Order | None  # such as a dash, or power for the engine, which the move needs
    course: Course
    where: Hex
    target: Id | None
    aside: float  # what the playouts leave out, in points of damage
    rating: float  # the officer's, in the same points
    hides: bool = False  # it holds its fire, and stays out of sight
    armed: bool = True  # it would fire on a ship that it came upon
    chance: float = 1  # that its opening works
    fallback: "Plan | None" = None  # what the ship would do if not
    may_finish: bool = False  # its target, so that the move is best chosen after the shots
    stranded: bool = False  # it stays only because it cannot move
    dealt: int = ONE  # what its opening multiplies its damage by
    taken: int = 0  # and the damage to the ship, if that is not as usual
    sheltered: bool = False  # its hex would hide it, unless its shots give it away


class JudgedPlan(NamedTuple):
    plan: Plan
    worth: int  # in the parts of a chance
    chance: int
    concerns: Ints  # the mean of each team's strength in each concern, as the playouts end
    attackers: Mapping[Id, float]  # how often each fires on the ship before it next activates
    unseen: Mapping[Id, Contact] = {}  # what each hidden one of those is taken to be like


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
    aside, hides = now.aside(place.hex), exposure.hides(place.hex)
    quiet = Plan(ship, opening, course._replace(shoot_first=False), place.hex, None, aside, 0)
    quiet = quiet._replace(sheltered=hides)
    slips_away = hides and not in_hiding(view, ship)  # after shots from the open
    # Shots that came first would use up the power that a boosted move borrows.
    boosted = bool(move and routes_and_runs(view, ship)[place.hex].boost)
    armed = not (isinstance(move, BeaconRun) or has_fired(view, ship)) and bool(exposure.own.guns)
    shots = [
        (there if boosted else exposure.dealt_from(now.here, foe), there, foe)
        for foe in (now.foes if armed else ())
        for there in [exposure.dealt_from(place, foe)]
    ]
    worths = {foe.id: max(here, there) * now.priorities[foe.id] for here, there, foe in shots}
    shots = sorted((it for it in shots if worths[it[2].id]), key=lambda it: -worths[it[2].id])
    rating = course.worth - cost - max(worths.values(), default=0)
    budget = search_budget(view.rules.id)
    gains_there = now.lure(place.hex) > 0 or aside > now.aside(now.here.hex)
    for here, there, foe in shots[: budget.targets]:
        may_finish = here >= there and budget.good_roll * here >= foe.defender.stamina
        may_finish = may_finish and not (boosted or gains_there)
        first = here > there or may_finish or (slips_away and here > 0 and not boosted)
        yield quiet._replace(
            course=course._replace(shoot_first=first),
            target=foe.id,
            rating=rating + worths[foe.id],
            may_finish=may_finish,
        )
    if hides or not shots:
        yield quiet._replace(rating=rating, hides=hides, armed=armed and not (hides and shots))


def _cost_of(now: PositionValue, opening: Opening) -> float:
    """To try it."""
    ship, weights = now.ship, now.weights
    kept = fsum(p * upkeep(it, ship, weights) for it, p in opening.futures)
    return weights.commitment + max(0, upkeep(now.view, ship, weights) - kept)


def courses_by_hex(now: PositionValue) -> dict[Hex, Course]:
    """Every one, and staying."""
    courses = weigh(now, now, None), *_courses(now, now, ())
    return {it.move.path[-1] if it.move else now.here.hex: it for it in courses}


def steady_plans(now: PositionValue) -> Iterator[Plan]:
    for order in ways_to_steady(now.view, now.ship):
        steady = now.refitted(suppose(now.view, order))
        taken = exposure_if_still(steady.view, now.ship, now.foes)
        for plan in plans_along(steady, weigh(steady, now, None, turns=taken == ONE), order):
            if foe := next((it for it in now.foes if it.id == plan.target), None):
                dealt = ratio(*(it.exposure.dealt_from(now.here, foe) for it in (steady, now)))
                yield plan._replace(dealt=dealt, taken=taken)


def _powered_plans(now: PositionValue, course: Course) -> Iterator[Plan]:
    """To fire before a boosted move, it gives the engine its power first."""
    view, ship, powering = now.view, now.ship, helm_of(now.view).powering
    if not (powering and course.move and course.shoot_first):
        return
    boost = routes(view, ship)[course.move.path[-1]].boost
    if boost and not check(view, order := powering(view, ship, boost)):
        powered = now.refitted(suppose(view, order))
        along = plans_along(powered, weigh(powered, now, course.move), order)
        yield from (it for it in along if it.course.shoot_first)


def proposals(now: PositionValue) -> list[Plan]:
    view, ship = now.view, now.ship
    most = search_budget(view.rules.id).hexes
    stranded = bool(thrust_left(view, ship).refusal)
    stay = weigh(now, now, None, turns=not stranded)
    courses = [stay, *_shortlist(_courses(now, now, ()), most)]
    found = [plan for it in courses for plan in plans_along(now, it)]
    found += (plan for it in courses for plan in _powered_plans(now, it))
    found += steady_plans(now)
    plain = [now.here.hex, *routes(view, ship)]

    def is_new(course: Course) -> bool:
        return not (isinstance(course.move, BeaconRun) and course.move.path[-1] in runs(view, ship))

    for opening in openings_and_pairs(view, ship):
        faster, cost = now.refitted(opening.after), _cost_of(now, opening)
        for course in _shortlist([*filter(is_new, _courses(faster, now, plain))], 1):
            along = plans_along(faster, course, opening.order, cost)
            found += (it._replace(chance=opening.chance) for it in along)
    safest = max((it for it in found if it.chance == 1), key=lambda it: it.rating)
    found = [
        it._replace(fallback=safest, rating=it.chance * it.rating + (1 - it.chance) * safest.rating)
        if it.chance < 1
        else it
        for it in found
    ]
    # What a ship has wherever it goes is no reason to activate it sooner or later.
    pick = max(found, key=lambda it: it.rating)
    return [
        it._replace(rating=it.rating - pick.rating, aside=it.aside - pick.aside, stranded=stranded)
        for it in found
    ]
