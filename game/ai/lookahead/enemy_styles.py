"""How each enemy flies, as the moves that it has been seen to make suggest."""

from collections.abc import Sequence
from math import fsum

from components.hexes import Hex
from components.identity import BattleInfo, Id
from components.map import Position
from components.turns import Activated, Deploying, Turn
from game.ai.lookahead.openings import openings_and_pairs
from game.ai.lookahead.plans import courses_by_hex
from game.ai.lookahead.replies import enemys_view, passed_on
from game.ai.lookahead.settings import ONE, Style, search_budget, styles, whole
from game.ai.position_value import PositionValue
from game.ai.search_memory import SearchMemory
from game.ai.weights import weights_for
from game.battle.from_view import position_from_view
from systems.core.fleets import on_map
from systems.core.turn_order import acting_ship, waiting
from systems.core.view import View
from systems.core.what_if import on_activating
from systems.rounds.beacon_runs import routes_and_runs


class EnemyStyles:
    def __init__(self) -> None:
        self._beliefs: dict[int, list[float]] = {}  # by team: the chance of each style
        self._last: View | None = None  # in its own latest activation

    def odds(self, view: View) -> list[list[int]]:
        """By team and style."""
        beliefs = (self._belief(view, it) for it in view.one(BattleInfo).teams)
        return [[whole(ONE * chance) for chance in it] for it in beliefs]

    def note(self, view: View) -> None:
        """Takes in each position in which the bot gives an order."""
        if acting_ship(view) is None:
            last, self._last = self._last, None
            if last and (ship := last.one(Turn).active):
                self._learn(passed_on(position_from_view(last), ship), view)
        elif view.one(Turn).team == view.team and not view.each(Deploying):
            self._last = view

    def _belief(self, view: View, team: int) -> list[float]:
        return self._beliefs.get(team) or _first_belief(view.rules.id)

    def _learn(self, before: View, now: View) -> None:
        team = before.one(Turn).team
        if team == now.team or not (ship := _next_to_move(before, now)):
            return
        fits = _fits(enemys_view(before), ship, now.get(ship, Position).hex)
        if not fits:
            return
        belief = _shares([it * fit for it, fit in zip(self._belief(now, team), fits, strict=True)])
        lapse, first = search_budget(now.rules.id).forgetting, _first_belief(now.rules.id)
        self._beliefs[team] = [
            (1 - lapse) * it + lapse * was for it, was in zip(belief, first, strict=True)
        ]


def _first_belief(rulebook: str) -> list[float]:
    return _shares([it.likelihood for it in styles(rulebook)])


def _shares(weights: Sequence[float]) -> list[float]:
    return [it / fsum(weights) for it in weights]


def _next_to_move(before: View, now: View) -> Id | None:
    """None unless it is known which that was, and the ship is in sight where that move ended."""
    ready = waiting(before, before.one(Turn).team)
    if now.one(Turn).round == before.one(Turn).round:
        moved = (it for it in ready if now.has(it, Activated))
        ship = min(moved, key=lambda it: now.get(it, Activated).place, default=None)
    else:
        ship = ready[0] if len(ready) == 1 and not now.has(ready[0], Activated) else None
    return ship if ship and on_map(before, ship) and on_map(now, ship) else None


def _fits(view: View, ship: Id, taken: Hex) -> list[float] | None:
    """Each style's fit to the move, with whichever opening suits it best. None if out of reach."""
    weights, ready = weights_for("officer", None, view.rules.id), on_activating(view, ship)
    ways = ready, *(it.after for it in openings_and_pairs(ready, ship))
    stayed = taken == view.get(ship, Position).hex
    fits = [
        _chances(PositionValue(it, ship, weights, SearchMemory()), taken)
        for it in ways
        if stayed or taken in routes_and_runs(it, ship)
    ]
    return [*map(max, zip(*fits, strict=True))] or None


def _chances(value: PositionValue, taken: Hex) -> list[float]:
    courses = courses_by_hex(value)
    aims = {it: value.weights.for_objective * value.objective(it) for it in courses}
    surprises = search_budget(value.view.rules.id).surprises

    def chance_in(style: Style) -> float:
        worths = {
            where: style.shots * (it.shots + it.purpose - aims[where])
            + style.safety * it.safety
            + style.objective * aims[where]
            for where, it in courses.items()
        }
        best = max(worths.values())
        appeal = {where: _falling((best - it) / style.slack) for where, it in worths.items()}
        return appeal[taken] / fsum(appeal.values())

    # The move may have turned on a roll that is not known here, so no one move rules a style out.
    chances = [*map(chance_in, styles(value.view.rules.id))]
    return [it + surprises * max(*chances, 1 / len(courses)) for it in chances]


def _falling(shortfall: float) -> float:
    """From 1, and a half at 1. It is not `exp`, whose last digit differs between platforms."""
    return 1 / (1 + shortfall * shortfall * shortfall)
