"""An opponent that searches whole activations, and runs its ship as an officer does."""

from collections.abc import Callable, Generator, Iterable, Sequence
from functools import partial

from components.identity import Id
from components.map import Moved
from components.turns import Activated, Deploying, Turn
from game.ai.bot import Thought, ready_ships
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.openings import hastens
from game.ai.lookahead.plans import JudgedPlan, proposals, rank_plans
from game.ai.lookahead.settings import search_budget
from game.ai.officer import Officer, gap_to_the_enemy
from game.ai.position_value import PositionValue
from game.ai.weights import Weights
from systems.core.chance import Stream
from systems.core.fleets import enemy_ships, on_map
from systems.core.offers import Group, Offer
from systems.core.orders import check
from systems.core.sliced_work import Work
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.core.what_if import on_activating
from systems.movement.moves import Move, routes
from systems.objectives.beacons import beacons


class Admiral(Officer):
    def __init__(self, weights: Callable[[str], Weights], whim: str) -> None:
        super().__init__(weights, whim)
        # The view in which it chose this activation's plan, and the best plans from there.
        self._origin: tuple[View, int] | None = None
        self._judged: list[JudgedPlan] | None = None

    def recall(self, view: View) -> None:
        super().recall(view)
        self._note_origin(view)

    def _note_origin(self, view: View) -> None:
        """It plans as it picks a ship, and again if the ship's reach is not as it had planned."""
        ship = acting_ship(view)
        if ship is None or self._origin is None:
            self._origin, self._judged = (view, -1), None

    def value(self, view: View, ship: Id) -> PositionValue:
        return PositionValue(view, ship, self._weights(view.rules.id), self._search)

    def deliberate(self, view: View, ships: Sequence[Id]) -> Work[list[JudgedPlan]]:
        """Empty if there is nothing to search over, as before the enemy has been found."""
        ships = [it for it in ships if on_map(view, it) and not view.has(it, Deploying)]
        if not ships or not (enemy_ships(view, ships[0]) or beacons(view)):
            return []
        ships.sort(key=partial(gap_to_the_enemy, view))
        plans = []
        for ship in ships[: search_budget(view.rules.id).ships]:
            active = view if acting_ship(view) else on_activating(view, ship)
            plans += proposals(self.value(active, ship))
            yield
        turn = view.one(Turn).round, len(view.columns[Activated])
        seed = Stream(f"{self._whim}:{turn}").face(1 << 32)
        return (yield from rank_plans(Forces(view, self._search, ships[0]), plans, seed))

    def _pick_ship(self, view: View, side: int) -> Generator[None, None, Id]:
        self._judged = yield from self.deliberate(view, ready_ships(view, side))
        if not self._judged:
            return (yield from super()._pick_ship(view, side))
        return self._judged[0].plan.ship

    def _fly(self, now: PositionValue) -> Thought:
        view, ship = now.view, now.ship
        moved = view.has(ship, Moved)
        if not self._judged:
            return (yield from super()._fly(now))
        plan = self._judged[0].plan
        if not moved:
            if plan.opening and not check(view, plan.opening):
                return plan.opening
            if opening := (yield from self._best_opening(now)):
                return opening
            if plan.course.move and plan.where not in routes(view, ship):
                self._judged = yield from self.deliberate(view, [ship])
                return (yield from self._fly(now))
        for foe in now.priorities if plan.target in now.priorities or plan.hides else ():
            now.priorities[foe] *= 1 if foe == plan.target else 0.2 * (not plan.hides)
        course = plan.course
        if course.move and not moved:
            route = routes(view, ship)[plan.where]
            course = course._replace(move=Move(ship, route.path, route.facing))
        return (yield from self._next_order(now, None if moved else course))

    def _offered(
        self, now: PositionValue, groups: Iterable[Group], before_move: bool
    ) -> list[Offer]:
        """Whether to go faster is for the search to say."""
        offered = super()._offered(now, groups, before_move)
        return [it for it in offered if not hastens(it)] if self._judged else offered
