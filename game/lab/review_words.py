"""An activation in a line: as it was played, and as the admiral would have played it."""

from components.identity import Ship
from components.map import HexMap
from game.ai.advice import PlannedActivation, describe_order
from game.ai.lookahead.plans import Plan
from game.battle.activations import Activation
from systems.attacks.firing import Attack
from systems.core.fleets import on_map, team_of
from systems.core.view import View


def _in_order(move: str, shot: str, shoots_first: bool) -> tuple[str, str]:
    return (shot, move) if shoots_first else (move, shot)


def played_in_words(activation: Activation, played: Plan) -> str:
    view, label = activation.before, activation.seen.one(HexMap).label(played.where)
    aims = [order.target for _, order in activation.orders if isinstance(order, Attack)]
    targets = (it for it in (*aims, *activation.attacked) if on_map(view, it))
    foes = (it for it in targets if team_of(view, it) != activation.seen.team)
    foe = max(foes, key=lambda it: view.has(it, Ship), default=None)
    moved = f"moved to {label}" if played.course.move else f"stayed at {label}"
    fired = f"fired on {view.name(foe)}" if foe else "made no attack"
    first, second = _in_order(moved, fired, bool(played.course.move and played.course.shoot_first))
    if prizes := [it for it in activation.boarded if team_of(view, it) != activation.seen.team]:
        return f"{first}, {second} and fought aboard {view.name(prizes[0])}"
    return f"{first} and {second}"


def risk_in_words(view: View, plan: Plan) -> str:
    """Empty unless its move waits on a roll."""
    if not (other := plan.fallback):
        return ""
    label = view.one(HexMap).label(other.where)
    instead = f"moves to {label}" if other.course.move else f"stays at {label}"
    after = f", after {describe_order(view, other.opening)}" if other.opening else ""
    return f"The dice allow that {plan.chance:.0%} of the time. If not, it {instead}{after}."


def planned_in_words(view: View, plan: PlannedActivation) -> str:
    moves = f"moves to {view.one(HexMap).label(plan.path[-1])}" if plan.path else "stays"
    name, opening = view.name(plan.ship), plan.plan and plan.plan.opening == plan.first
    after = f", after {plan.steps[0]}" if opening else ""
    if plan.target is None:
        return f"{name} {moves}{after}"
    fires = f"fires on {view.name(plan.target)}"
    first, second = _in_order(moves, fires, bool(plan.path and plan.shoots_first))
    return f"{name} {first} and {second}{after}"
