"""A sound opponent. It weighs what each offer leads to, one order at a time."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator
from functools import partial
from itertools import islice

from components.identity import Id, Ship
from components.map import Moved
from components.turns import AwaitingAnswer, Deploying, OrdersGiven, Turn
from components.victory import Lost
from game.ai.bot import Thought, ready_ships
from game.ai.movement import Course, best_course, best_start, may_move
from game.ai.position_value import PositionValue
from game.ai.reasons import reason_for
from game.ai.search_memory import SearchMemory
from game.ai.targeting import best_shot, has_fired
from game.ai.upkeep.terms import early_interests, late_interests, upkeep
from game.ai.weights import Weights
from systems.core.chance import Sampler, Stream
from systems.core.common_events import BotReason
from systems.core.fleets import distance, enemy_ships, on_map
from systems.core.offers import Group, Offer, offers
from systems.core.orders import Order, check
from systems.core.sliced_work import Work
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.core.what_if import outcomes, resolve_on_view
from systems.movement.moves import Face, Move
from systems.rounds.activations import Activate, EndActivation

Weighing = Generator[None, None, Order | None]

# Orders that come before the move, those that come before the shots, and those that come last.
_OPENINGS = (Group.SWITCH, Group.THRUST)
_PACE = (Group.CLOAK, Group.MANOEUVRE, Group.TASK)
_PREPARATIONS = (
    *(Group.PRESET, Group.DRONES, Group.REPAIR, Group.HAIL, Group.HACK, Group.GRAB),
    *(Group.BOARD, Group.CRAFT, Group.MANOEUVRE, Group.TASK, Group.INTERIOR),
)
_PRECAUTIONS = (
    *(Group.SHIELDS, Group.FACE, Group.EVADE, Group.TRIM, Group.SUPPORT),
    *(Group.MINE, Group.TRANSFER, Group.JUMP, Group.LEAVE),
)
_MOVING = (Group.FACE, *_OPENINGS, Group.JUMP, Group.LEAVE)
_MOST_CHOICES = 20  # of one offer, which lists the most natural first
_MOST_OUTCOMES = 256
_MOST_CANDIDATES = 5  # of the ships that might activate next
_MOST_ORDERS = 30  # then it only moves and fires, so that no two free orders can alternate for ever


class Officer:
    def __init__(self, weights: Callable[[str], Weights], whim: str) -> None:
        """`weights` are by rulebook. `whim` seeds its lapses."""
        self._weights, self._whim = weights, whim
        self._search = SearchMemory()
        self.reason: BotReason | None = None

    def recall(self, view: View) -> None:
        self._search.note(view)

    def think(self, view: View, side: int) -> Thought:
        ship, self.reason = acting_ship(view), None
        self._search.note(view)
        if ship is None:
            return Activate((yield from self._pick_ship(view, side)))
        if view.has(ship, Lost):
            self.reason = BotReason(ship, "has only its crew left to save")
            return next(_orders(offers(view, ship, [Group.ABANDON])), EndActivation(ship))
        now = PositionValue(view, ship, self._weights(view.rules.id), self._search)
        yield
        if view.has(ship, Deploying):
            return best_start(now)
        if view.has(ship, AwaitingAnswer):
            answer = yield from _best(now, offers(view, ship), now.standing, -math.inf)
            assert answer
            return answer
        return (yield from self._fly(now))

    def _fly(self, now: PositionValue) -> Thought:
        view, ship = now.view, now.ship
        moved = view.has(ship, Moved)
        if not moved and (opening := (yield from self.best_opening(now))):
            return opening
        course = None if moved else (yield from best_course(now, now))
        order = yield from self._next_order(now, course)
        if course and isinstance(order, Move | Face | EndActivation):
            self.reason = reason_for(now, course)
        return order

    def _next_order(self, now: PositionValue, course: Course | None) -> Thought:
        view, ship, move = now.view, now.ship, course.move if course else None
        if course and move and not course.shoot_first:
            return move
        preparations = *_PREPARATIONS, *early_interests(view, ship)
        # Between shots only a boarding party has much to gain, so the rest wait for the last.
        firing = has_fired(view, ship)
        return (
            (yield from self._best_support(now, *([Group.BOARD] if firing else preparations)))
            or (yield from best_shot(now))
            or move
            or (yield from self._best_support(now, *preparations * firing))
            or (yield from self._best_support(now, *_PRECAUTIONS, *late_interests(view, ship)))
            or EndActivation(ship)
        )

    def _pick_ship(self, view: View, side: int) -> Generator[None, None, Id]:
        weights = self._weights(view.rules.id)
        return (yield from first_to_act(view, ready_ships(view, side), weights, self._search))

    def _lapses(self, now: PositionValue) -> bool:
        if not now.weights.lapses:
            return False
        whim = Stream(f"{self._whim}:{now.view.one(Turn).round}:{now.ship}")
        return whim.face(100) <= 100 * now.weights.lapses

    def _has_time(self, now: PositionValue) -> bool:
        """For more than moving and firing."""
        so_far = now.view.find(now.ship, OrdersGiven)
        return not (self._lapses(now) or (so_far and so_far.orders >= _MOST_ORDERS))

    def _offered(
        self, now: PositionValue, groups: Iterable[Group], before_move: bool
    ) -> list[Offer]:
        if not self._has_time(now):
            return []
        shunned = () if may_move(now) else _MOVING
        offered = offers(now.view, now.ship, [g for g in groups if g not in shunned])
        return [offer for offer in offered if offer.before_move == before_move and offer.default]

    def _best_support(self, now: PositionValue, *groups: Group) -> Weighing:
        if not (offered := self._offered(now, groups, before_move=False)):
            return None
        return (yield from _best(now, offered, now.standing, now.baseline + now.weights.least_gain))

    def best_opening(self, now: PositionValue) -> Weighing:
        """An order that changes where the ship can go is judged by the best place to go then."""
        if order := (yield from self._best_support(now, *_OPENINGS)):
            return order
        if not (offered := self._offered(now, _PACE, before_move=True)):
            return None

        def outlook(after: View, order: Order | None) -> Generator[None, None, float]:
            if not on_map(after, now.ship):
                return -now.view.get(now.ship, Ship).cost
            course = yield from best_course(now.refitted(after), now)
            return course.worth + upkeep(after, now.ship, now.weights)

        least = (yield from outlook(now.view, None)) + now.weights.commitment
        return (yield from _best(now, offered, outlook, least))


def first_to_act(view: View, ready: list[Id], weights: Weights, search: SearchMemory) -> Work[Id]:
    """The ship with the most to shoot at goes first, and the rest wait for the enemy."""
    urgency = {}
    if len(ready) > _MOST_CANDIDATES:
        ready = sorted(ready, key=partial(gap_to_the_enemy, view))[:_MOST_CANDIDATES]
    for ship in ready if len(ready) > 1 else ():
        if on_map(view, ship):
            now = PositionValue(view, ship, weights, search)
            urgency[ship] = now.offence(now.here)[0]
            yield
    return max(ready, key=lambda ship: urgency.get(ship, 0))


def gap_to_the_enemy(view: View, ship: Id) -> float:
    foes = enemy_ships(view, ship) if on_map(view, ship) else ()
    return distance(view, ship, foes[0]) if foes else math.inf


def _orders(offered: Iterable[Offer]) -> Iterator[Order]:
    for offer in offered:
        orders = (choice.order for choice in islice(offer.hopeful, _MOST_CHOICES))
        yield from (order for order in orders if not check(offer.view, order))


def prospects(view: View, order: Order) -> list[tuple[View, float]]:
    """Sampled if there are too many, as when everyone in a crowded room tests STR."""
    found = list(islice(outcomes(view, order), _MOST_OUTCOMES + 1))
    if len(found) <= _MOST_OUTCOMES:
        return found
    dice = Sampler()
    return [(resolve_on_view(view, order, dice), 1 / _MOST_OUTCOMES) for _ in range(_MOST_OUTCOMES)]


def _best(
    now: PositionValue,
    offered: Iterable[Offer],
    judge: Callable[[View, Order], Generator[None, None, float]],
    least: float,
) -> Weighing:
    chosen = None
    for order in _orders(offered):
        value = 0.0
        for after, chance in prospects(now.view, order):
            value += chance * (yield from judge(after, order))
        if value > least:
            least, chosen = value, order
    return chosen
