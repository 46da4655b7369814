"""How good an order is for a ship whose search has shown who is likely to fire on it."""

import math
from collections.abc import Generator
from functools import cached_property
from math import fsum

from components.identity import Id
from components.map import Arc, HexMap, Moved, Position
from components.sight import Revealed
from components.weapons import Warhead
from game.ai.lookahead.damage import torpedo_wear
from game.ai.lookahead.plans import JudgedPlan
from game.ai.lookahead.settings import ONE, search_budget
from game.ai.position_value import PositionValue
from game.ai.search_memory import SearchMemory
from game.ai.weights import Weights, priority
from systems.attacks.exposure import Contact
from systems.attacks.gunnery import gunnery_of
from systems.boarding.parties import parties_away
from systems.core.beacon_places import near_a_beacon
from systems.core.fleets import on_map
from systems.core.orders import Order
from systems.core.view import View
from systems.movement.geometry import Bearing
from systems.movement.helm import helm_of
from systems.movement.moves import routes
from systems.ordnance.flight import next_flight
from systems.sensors.sight import hiding_from

_OTHER_TARGETS = 0.2  # against the one that it has planned for
_IN_A_FIGHT = Bearing(2, Arc.FORE)
_TWO_SIDES = _IN_A_FIGHT, Bearing(2, Arc.PORT)


class PlannedValue(PositionValue):
    def __init__(
        self, view: View, weights: Weights, search: SearchMemory, judged: JudgedPlan
    ) -> None:
        self._plan, self._attackers, self._unseen = judged.plan, judged.attackers, judged.unseen
        super().__init__(view, judged.plan.ship, weights, search)
        self._stand_in = self.exposure.own  # for its allies, as it is before any order

    @cached_property
    def holds_fire(self) -> bool:
        """There is no point in that once it has come upon an enemy that can see it."""
        return self._plan.hides and self.exposure.hides(self._plan.where)

    def _interest_in(self, foe: Id) -> float:
        if self.holds_fire:
            return 0
        return 1 if self._plan.target in (foe, None) else _OTHER_TARGETS

    def _rank_targets(self) -> dict[Id, float]:
        return {foe: rank * self._interest_in(foe) for foe, rank in super()._rank_targets().items()}

    def standing(self, after: View, order: Order) -> Generator[None, None, float]:
        reveals = after.find(self.ship, Revealed) != self.view.find(self.ship, Revealed)
        if (
            (self.holds_fire and reveals)
            or self._boards_what_it_may_destroy(after)
            or self._leaves_the_engine_short(after)
        ):
            return -math.inf
        return (yield from super().standing(after, order))

    def _leaves_the_engine_short(self, after: View) -> bool:
        """Power that the guns have used cannot be borrowed back for the move."""
        plan = self._plan
        if not (plan.course.shoot_first and helm_of(after).powering and on_map(after, self.ship)):
            return False
        before, left = (routes(it, self.ship).get(plan.where) for it in (self.view, after))
        return bool(before and (not left or left.boost > before.boost))

    def _boards_what_it_may_destroy(self, after: View) -> bool:
        """The party would die with the prize. It can still go once the guns have fired."""
        aboard, before = (dict(parties_away(it, self.ship)) for it in (after, self.view))
        good_roll = search_budget(self.view.rules.id).good_roll
        return any(
            good_roll * self.exposure.dealt_from(self.here, foe) >= foe.defender.stamina
            for foe in self.foes
            if foe.id in aboard and foe.id not in before
        )

    def risk(self, place: Position) -> float:
        """An enemy need not do as the playouts did, so some of an officer's caution is kept."""
        budget, wear = search_budget(self.view.rules.id), []
        for enemy, fire in self._fire_at(place).items():
            attacks = self._attackers.get(enemy)  # the playouts leave drones out
            expected = self._caution if attacks is None else self.frailty * attacks
            wear.append(
                fire * (budget.wariness * self._caution + (ONE - budget.wariness) * expected)
            )
        in_sight = (fsum(wear) + budget.allies * self._fire_at_allies()) / ONE
        return in_sight + self._fire_from_hiding() + self.torpedoes(place)

    def _fire_from_hiding(self) -> float:
        """It may come from any side, so a directed shield does nothing against it."""
        own = self.exposure.own
        return self.frailty * fsum(
            self._attackers[foe] * max(like.wear_on(own, it) for it in _TWO_SIDES)
            for foe, like in self._unseen.items()
        )

    def worth_of_downing(self, torpedo: Id) -> float:
        """By what it would do, or half of that if it will be outrun or an ally may answer it."""
        view, prey = self.view, self.view.get(torpedo, Warhead).target
        target = gunnery_of(view).defender(view, prey)
        wear = torpedo_wear(view, torpedo, target) or self.weights.torpedo
        ends = self.here if view.has(self.ship, Moved) else Position(self._plan.where)
        strikes = prey == self.ship and next_flight(view, torpedo, ends)[1]
        return wear * priority(self.weights, target.stamina) * (1 if strikes else 0.5)

    def may_shed_a_torpedo(self, foe: Contact) -> bool:
        """By slipping into a nebula, if it has no beacon to give up for that."""
        view, where = self.view, foe.position.hex
        if foe not in self.foes or near_a_beacon(view, where):
            return False
        near = (it for it in view.one(HexMap).nebulae if where.distance(it) <= self._speeds[foe.id])
        return any(map(hiding_from(view, view.team, foe.id), near))

    def _fire_at_allies(self) -> float:
        """It is what makes it worth while to jam or disarm an enemy that has another target."""
        return fsum(
            max(0, 1 - self._attackers.get(foe.id, 0)) * foe.wear_on(self._stand_in, _IN_A_FIGHT)
            for foe in self.foes
        )
