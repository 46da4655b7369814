"""An opponent that searches whole activations, and runs its ship as an officer does."""

import math
from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial, reduce

from components.identity import Id
from components.map import HexMap, Moved
from components.sight import Cloaked
from components.turns import Activated, Deploying, Turn
from components.victory import Lost
from game.ai.bot import Thought, ready_ships
from game.ai.lookahead.board import WIDEST
from game.ai.lookahead.enemy_styles import EnemyStyles
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.heats import gains_by_waiting, rank_plans
from game.ai.lookahead.openings import hastens, top_speed
from game.ai.lookahead.planned_value import PlannedValue
from game.ai.lookahead.plans import JudgedPlan, Plan, proposals
from game.ai.lookahead.settings import search_budget
from game.ai.lookahead.stances import steadies
from game.ai.officer import Officer, Weighing, gap_to_the_enemy
from game.ai.position_value import PositionValue, is_losing
from game.ai.reasons import reason_for_plan
from game.ai.targeting import has_fired
from game.ai.upkeep.terms import refinements
from game.ai.weights import Weights
from systems.boarding.parties import parties_away
from systems.core.beacon_places import beacons
from systems.core.chance import Stream
from systems.core.fleets import enemy_ships, on_map
from systems.core.offers import Group, Offer
from systems.core.orders import Order, check
from systems.core.sliced_work import Work
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.core.what_if import on_activating, suppose
from systems.movement.moves import Face, Move, Route, routes, thrust_left
from systems.objectives.missions import missions
from systems.rounds.activations import EndActivation
from systems.rounds.beacon_runs import BeaconRun, routes_and_runs
from systems.sensors.sight import markers

_AGREED = 1.0  # points of damage within which the officer thinks a plan as good as its own
_SLIGHT = 0.2  # points of damage that are not worth the orders


def _route_for(view: View, plan: Plan) -> Route | None:
    """A move that has fallen out of reach does not become a run, which would cost its shots."""
    ways = routes_and_runs if isinstance(plan.course.move, BeaconRun) else routes
    return ways(view, plan.ship).get(plan.where)


def _haste_to_find(view: View) -> float:
    """A ship that hurries after a hidden fleet meets all of it alone."""
    if is_losing(view) or any(it.team == view.team for it in missions(view)):
        return 1
    return min(1, view.one(Turn).round / search_budget(view.rules.id).patience)


class Admiral(Officer):
    def __init__(self, weights: Callable[[str], Weights], whim: str) -> None:
        super().__init__(weights, whim)
        self.judged: list[JudgedPlan] | None = None  # for this activation, the best first
        self._has_searched = False  # in this activation
        self._recalled: list[View] = []  # since this activation was chosen
        self.styles = EnemyStyles()

    def recall(self, view: View) -> None:
        self.styles.note(view)
        if acting_ship(view) is None:
            self._forget_the_activation()
        self._recalled.append(view)

    def _forget_the_activation(self) -> None:
        for view in self._recalled:
            super().recall(view)
        self._recalled, self.judged, self._has_searched = [], None, False

    def think(self, view: View, side: int) -> Thought:
        """After a battle is resumed, it thinks its way back to the plan that it had."""
        self.styles.note(view)
        if acting_ship(view) is None:
            self._forget_the_activation()
        while self._recalled:
            yield from super().think(self._recalled.pop(0), side)
        return (yield from super().think(view, side))

    def value(self, view: View, ship: Id) -> PositionValue:
        ready = view if acting_ship(view) else on_activating(view, ship)
        weights = self._weights(view.rules.id).scaled({"searching": _haste_to_find(view)})
        return PositionValue(ready, ship, weights, self._search)

    def forces(self, view: View, ship: Id) -> Forces:
        return Forces(view, self._search, ship, self.styles.odds(view))

    def deliberate(self, view: View, ships: Sequence[Id]) -> Work[list[JudgedPlan]]:
        """Empty if there is nothing to search over, as before any enemy has been seen."""
        ships = [it for it in ships if on_map(view, it) and not view.has(it, Deploying)]
        if not ships or not (enemy_ships(view, ships[0]) or markers(view) or beacons(view)):
            return []
        ships.sort(key=partial(gap_to_the_enemy, view))
        gap = gap_to_the_enemy(view, ships[0])
        if view.one(HexMap).radius > WIDEST and WIDEST < gap < math.inf:
            return []  # the playouts would take the enemy to be at the edge of their board
        plans, budget = [], search_budget(view.rules.id)
        for ship in ships[: budget.ships]:
            plans += proposals(self.value(view, ship))
            yield
        heats = budget.later_heats if self._has_searched else budget.heats
        self._has_searched = True
        return (yield from rank_plans(self.forces(view, ships[0]), plans, heats, self._seed(view)))

    def _seed(self, view: View) -> int:
        turn = view.one(Turn).round, len(view.columns[Activated])
        return Stream(f"{self._whim}:{turn}").face(1 << 32)

    def _pick_ship(self, view: View, side: int) -> Generator[None, None, Id]:
        ready = ready_ships(view, side)
        flying = [it for it in ready if on_map(view, it)]
        wreck = next((it for it in ready if view.has(it, Lost)), None)
        if wreck and (
            not flying or gains_by_waiting(self.forces(view, flying[0]), self._seed(view))
        ):
            return wreck
        self.judged = yield from self.deliberate(view, ready)
        if not self.judged:
            return (yield from super()._pick_ship(view, side))
        return self.judged[0].plan.ship

    def _fly(self, now: PositionValue) -> Thought:
        view, ship = now.view, now.ship
        if self.judged is None or (self.judged and self.judged[0].plan.ship != ship):
            self.judged = yield from self.deliberate(view, [ship])
        if not self.judged:
            return (yield from super()._fly(now))
        plan, course = self.judged[0].plan, None
        if not view.has(ship, Moved):
            if opening := (yield from self._opening_for(now, plan)):
                return opening
            course = plan.course
            route = _route_for(view, plan) if course.move else None
            repaired = plan.stranded and not thrust_left(view, ship).refusal
            if repaired or (course.move and not route):
                self.judged = yield from self.deliberate(view, [ship])
                return (yield from self._fly(now))
            if course.move and route:
                course = course._replace(move=route.order(ship))
        planned = PlannedValue(view, self._weights(view.rules.id), self._search, self.judged[0])
        order = yield from self._next_order(planned, course)
        if not (course and isinstance(order, Move | Face | EndActivation)):
            return order
        if plan.may_finish and has_fired(view, ship):
            self.judged = None
            return (yield from self._fly(now))
        self.reason = reason_for_plan(now, self.judged)
        turn = Face(ship, now.here.facing)
        sits = now.weights.sitting and isinstance(order, EndActivation)
        return turn if sits and not check(view, turn) else order

    def _opening_for(self, now: PositionValue, plan: Plan) -> Weighing:
        """The officer's, unless it would spoil a move that only the search has found."""
        view, ship = now.view, now.ship
        if recall := (yield from self._recall_before_leaving(now)):
            return recall
        if order := (yield from self.best_opening(now)):
            after = suppose(view, order)
            spoils = top_speed(after, ship) < top_speed(view, ship) and not after.has(ship, Cloaked)
            if not (spoils and plan.course.move and plan.rating < -_AGREED):
                self.judged = None
                return order
        if not plan.opening:
            return None
        route = _route_for(view, plan)
        needed = not route or (route.boost and plan.course.shoot_first)
        return plan.opening if needed and not check(view, plan.opening) else None

    def _recall_before_leaving(self, now: PositionValue) -> Weighing:
        """The playouts set no value on the lives of a boarding party that is losing."""
        away = len(parties_away(now.view, now.ship))
        order = (yield from self._best_support(now, Group.BOARD)) if away else None
        recalls = order and len(parties_away(suppose(now.view, order), now.ship)) < away
        return order if recalls else None

    def _best_support(self, now: PositionValue, *groups: Group) -> Weighing:
        """A pair waits for all else, and a single order does not, so no pair is left half done."""
        best: tuple[Order, ...] = ()
        least = _SLIGHT
        weighs = Group.PRESET in groups and self._has_time(now)
        for orders in refinements(now.view, now.ship) if weighs else ():
            worth = yield from now.standing(reduce(suppose, orders, now.view), orders[-1])
            if worth - now.baseline > least:
                least, best = worth - now.baseline, orders
        usual = None if len(best) == 1 else (yield from super()._best_support(now, *groups))
        return usual or next(iter(best), None)

    def _offered(
        self, now: PositionValue, groups: Iterable[Group], before_move: bool
    ) -> list[Offer]:
        """Whether to go faster, or to hold steady, is for the search to say."""
        offered = super()._offered(now, groups, before_move)
        return (
            [it for it in offered if not (hastens(it) or steadies(it))] if self.judged else offered
        )
