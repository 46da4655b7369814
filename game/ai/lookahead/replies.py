"""How the enemy is likely to answer a plan: as an officer of its style would, by the real rules."""

from collections.abc import Sequence
from functools import cached_property

from components.hexes import Hex
from components.identity import BATTLE, Id
from components.turns import Activated, Turn
from game.ai.lookahead.openings import as_an_opening
from game.ai.lookahead.plans import Plan, plans_along
from game.ai.lookahead.settings import styles
from game.ai.movement import best_course
from game.ai.officer import Officer, first_to_act
from game.ai.position_value import PositionValue
from game.ai.search_memory import SearchMemory
from game.ai.weights import Weights, weights_for
from game.battle.from_view import position_from_view
from systems.core.chance import Sampler
from systems.core.fleets import on_map
from systems.core.sliced_work import finish
from systems.core.state import Change
from systems.core.table import Table
from systems.core.turn_order import next_team, waiting
from systems.core.view import View
from systems.core.what_if import on_activating, suppose
from systems.movement.moves import occupy
from systems.sensors.sight import hidden_from, may_know, reveal

_MOST_OPENINGS = 2


class Replies:
    def __init__(self, view: View, styles: Sequence[int]) -> None:
        """`styles` has the likeliest of each team."""
        self._view, self.styles = view, styles
        self._known: dict[tuple[Id, Hex, bool], Plan | None] = {}

    @cached_property
    def _position(self) -> View:
        return position_from_view(self._view)

    def to(self, plan: Plan) -> Plan | None:
        """None if no enemy in sight acts next in this round. The plan's shots are left out."""
        key = plan.ship, plan.where, bool(plan.target)
        if key not in self._known:
            self._known[key] = self._reply(_after(self._position, plan))
        return self._known[key]

    def _reply(self, after: View) -> Plan | None:
        team, rulebook = after.one(Turn).team, after.rules.id
        style = styles(rulebook)[self.styles[team]]
        if team == after.team or style.shrewd:
            return None
        view = enemys_view(after)
        if not (ready := [it for it in waiting(view, team) if on_map(view, it)]):
            return None
        weights = style.applied_to(weights_for("officer", None, rulebook))
        ship = finish(first_to_act(view, ready, weights, SearchMemory()))
        return officers_plan(on_activating(view, ship), ship, weights)


def officers_plan(view: View, ship: Id, weights: Weights, openings: int = _MOST_OPENINGS) -> Plan:
    """It takes its openings one at a time, and thinks again when it knows how each has gone."""
    now = PositionValue(view, ship, weights, SearchMemory())
    order = finish(Officer(lambda _: weights, "").best_opening(now)) if openings else None
    opening = order and as_an_opening(view, order)
    after = opening.after if opening else order and suppose(view, order)
    if not (after and on_map(after, ship)):
        return next(plans_along(now, finish(best_course(now, now))))
    plan = officers_plan(after, ship, weights, openings - 1)
    if not (opening and opening.failed and on_map(opening.failed, ship)):
        return plan
    fallback = officers_plan(opening.failed, ship, weights, openings - 1)
    return plan._replace(chance=opening.chance, fallback=fallback)


def _after(view: View, plan: Plan) -> View:
    sketch, move = view.sketch(), plan.course.move
    table = Table(sketch, Sampler())
    if move:
        occupy(table, plan.ship, plan.where, move.facing)
    if plan.target:
        reveal(table, plan.ship)
    return passed_on(sketch.finished(), plan.ship)


def passed_on(view: View, ship: Id) -> View:
    """Once the ship's activation is over. The turn stays with its team if the round is, too."""
    sketch = view.sketch()
    table = Table(sketch, Sampler())
    table.put(ship, Activated(len(table.each(Activated))))
    team = next_team(table)
    table.update(BATTLE, Turn, active=None, team=view.team if team is None else team)
    return sketch.finished()


def enemys_view(view: View) -> View:
    """What the team whose turn it is can see of it."""
    team = view.one(Turn).team
    hidden = hidden_from(view, team)
    forgotten = (
        Change(it, type(part), None) for it in sorted(hidden) for part in view.components(it)
    )
    return view.changed([it for it in forgotten if not may_know(view, it, hidden)]).seen_by(team)
