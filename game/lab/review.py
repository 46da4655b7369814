"""A finished battle reviewed: each team's chance to win, and the activations that cost most."""

import operator
import statistics
from collections.abc import Collection, Generator, Hashable, Iterable, Sequence
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from components.identity import Ship
from components.turns import Turn
from game.ai.admiral import Admiral
from game.ai.advice import PlannedActivation, adviser, fires_before_moving, plan_activation
from game.ai.bot import decide
from game.ai.by_name import HUMAN, make_bot
from game.ai.lookahead.heats import judge
from game.ai.lookahead.plans import Plan, steady_plans
from game.ai.lookahead.win_model import CERTAIN, chances_to_win
from game.ai.movement import weigh
from game.ai.position_value import PositionValue
from game.battle.activations import Activation, activations
from game.battle.battle import Battle
from game.battle.record import Record, Snapshot, in_order
from game.lab.review_words import planned_in_words, played_in_words, risk_in_words
from systems.attacks.firing import Attack
from systems.core.fleets import on_map
from systems.core.orders import Order, asked
from systems.core.sliced_work import finish
from systems.core.turn_order import acting_ship
from systems.core.view import View
from systems.core.what_if import on_activating
from systems.movement.moves import Move
from systems.rounds.activations import EndActivation

MISTAKES = 3
_LEAST_REROLLS = 8  # of each activation, to tell its choice from its dice
_MOST_REROLLS = 96  # with those that would not have allowed its move
_PLAYOUTS = 256
_SLIGHT = 0.03  # a smaller loss is within the search's own noise
_MOST_REVIEWED = 120  # activations; of a longer battle, the last ones


class Swing(NamedTuple):
    """One activation. Each tuple is by team."""

    place: int  # in the journal, just before it
    round: int
    ship: str
    side: int
    chances: tuple[float, ...]  # after it
    choice: tuple[float, ...]  # what its orders changed on average
    dice: tuple[float, ...]  # and the rest


class Mistake(NamedTuple):
    swing: Swing
    cost: float  # in chance to win, by what its team could see
    played: str
    better: PlannedActivation
    why: str
    gist: str  # of the better one: its ship, its move and its target


class Review(NamedTuple):
    opening: tuple[float, ...]
    swings: list[Swing]
    mistakes: list[Mistake]


def _answer_any_question(battle: Battle) -> None:
    """One that only other dice would have raised."""
    while (sides := battle.sides_to_act()) and asked(view := battle.view(side := sides[0])):
        battle.submit(side, decide(make_bot("officer", 0, side), view, side))


def _with_other_dice(activation: Activation, seed: int) -> View | None:
    """An order that the new dice have made illegal is left out.

    None if that is the move, as after a failed burn. The ship would then have gone somewhere else.
    """
    battle = Battle(Snapshot(in_order(activation.before), seed, 0))
    ship = activation.orders[0][1].ship
    for side, order in (*activation.orders, (activation.side, EndActivation(ship))):
        if not order.answers:
            _answer_any_question(battle)
        if not battle.refusal(side, order):
            battle.submit(side, order)
        elif isinstance(order, Move) and not battle.outcome and on_map(battle.view(side), ship):
            return None
    return activation.before.changed(c for report in battle.history for c in report.changes)


def _usual_chances(activation: Activation) -> list[float]:
    """It rolls on until the mean is known to within noise. Empty if no dice allow the move."""
    trials = []
    for after in filter(None, map(partial(_with_other_dice, activation), range(_MOST_REROLLS))):
        trials.append(chances_to_win(after))
        spread = max(map(statistics.pstdev, zip(*trials, strict=True)))
        if len(trials) >= max(_LEAST_REROLLS, (spread / _SLIGHT) ** 2):
            break
    return [*map(statistics.fmean, zip(*trials, strict=True))]


def _swing(activation: Activation, earlier: Sequence[float]) -> Swing:
    now = chances_to_win(activation.after)
    usual = _usual_chances(activation) or now
    return Swing(
        activation.place,
        activation.before.one(Turn).round,
        activation.before.name(activation.orders[0][1].ship),
        activation.side,
        tuple(now),
        choice=tuple(map(operator.sub, usual, earlier)),
        dice=tuple(map(operator.sub, now, usual)),
    )


def _as_played(now: PositionValue, orders: Sequence[Order]) -> Plan:
    move = next((it for it in orders if isinstance(it, Move)), None)
    where, foes = move.path[-1] if move else now.here.hex, {it.id for it in now.foes}
    aims = [it.target for it in orders if isinstance(it, Attack)]
    target = next((it for it in aims if it in foes), None)
    if steady := [it for it in steady_plans(now) if it.opening in orders and it.target == target]:
        return steady[0]
    course = weigh(now, now, move)._replace(shoot_first=fires_before_moving(orders))
    armed = any(now.view.has(it, Ship) for it in aims)  # though its target came to light on the way
    sheltered = now.exposure.hides(where)
    return Plan(
        now.ship,
        None,
        course,
        where,
        target,
        0,
        0,
        sheltered and not aims,
        armed,
        sheltered=sheltered,
    )


def _cost(admiral: Admiral, view: View, played: Plan, best: Plan, seed: int) -> float:
    """The two plans meet fresh dice, so that the search's pick gains nothing from its luck."""
    forces = admiral.forces(view, best.ship)
    if not {played.ship, played.target or played.ship} <= {*forces.ships}:
        return 0
    ours, theirs = judge(forces, [played, best], _PLAYOUTS, seed)
    return (theirs.chance - ours.chance) / CERTAIN


def _opens_alike(played: Plan, best: Plan, orders: Sequence[Order]) -> bool:
    """Both fire on one target before any move."""
    return (
        (played.ship, played.target) == (best.ship, best.target)
        and played.course.shoot_first
        and (best.course.shoot_first or not best.course.move)
        and best.opening in (None, *orders)
    )


def _cost_after_the_shots(activation: Activation, admiral: Admiral) -> float:
    """Of the move alone, which the player chose knowing how the dice had fallen."""
    orders = [order for _, order in activation.orders]
    early = [*takewhile(lambda it: not isinstance(it, Move), orders)]
    last = max(n for n, it in enumerate(early) if isinstance(it, Attack))
    view, ship = activation.seen_after[last], orders[0].ship
    ranked = finish(admiral.deliberate(view, [ship])) if acting_ship(view) == ship else []
    if not ranked:
        return 0
    played = _as_played(admiral.value(view, ship), orders[last + 1 :])
    return _cost(admiral, view, played, ranked[0].plan, activation.place)


def _mistake(activation: Activation, swing: Swing, admiral: Admiral) -> Mistake | None:
    view, orders = activation.seen, [order for _, order in activation.orders]
    better, ship = plan_activation(view, activation.side, admiral), orders[0].ship
    if not (better.plan and on_map(view, ship)):
        return None
    best, played = better.plan, _as_played(admiral.value(view, ship), orders)
    cost = _cost(admiral, view, played, best, swing.place)
    if cost >= _SLIGHT and _opens_alike(played, best, orders):
        cost = min(cost, _cost_after_the_shots(activation, admiral))
    if cost < _SLIGHT:
        return None
    reason = f"{better.reason.tell(view.name)}." if better.reason else ""
    why = f"{reason} {risk_in_words(on_activating(view, best.ship), best)}".strip()
    gist = planned_in_words(view, better)
    return Mistake(swing, cost, played_in_words(activation, played), better, why, gist)


def _costliest(mistakes: Iterable[Mistake]) -> list[Mistake]:
    """A chance that was passed over twice in a round is marked once."""
    found: dict[Hashable, Mistake] = {}
    for it in sorted(mistakes, key=lambda it: -it.cost):
        better = it.better
        found.setdefault((it.swing.round, better.ship, better.target or better.path[-1:]), it)
    return sorted([*found.values()][:MISTAKES], key=lambda it: it.swing.place)


def reviewing(record: Record, sides: Collection[int]) -> Generator[float, None, Review]:
    """Mistakes are looked for in the activations of these sides. It yields the share done."""
    played, swings, mistakes = activations(record)[-_MOST_REVIEWED:], list[Swing](), []
    opening = chances_to_win(played[0].before if played else [*record.steps()][-1][2])
    advisers = {side: adviser() for side in sides}
    for activation in played:
        swings.append(_swing(activation, swings[-1].chances if swings else opening))
        if admiral := advisers.get(activation.side):
            mistakes.append(_mistake(activation, swings[-1], admiral))
        yield len(swings) / len(played)
    return Review(tuple(opening), swings, _costliest(filter(None, mistakes)))


def review(record: Record, sides: Collection[int]) -> Review:
    return finish(reviewing(record, sides))


def reviewed_sides(players: Sequence[str]) -> list[int]:
    """The people's, or everyone's if only bots played."""
    return [side for side, it in enumerate(players) if it == HUMAN] or [*range(len(players))]
