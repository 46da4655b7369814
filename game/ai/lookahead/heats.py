"""Which plan does best in the playouts."""

from collections.abc import Callable, Sequence

import numpy as np

from game.ai.lookahead.board import Flags, Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.plans import JudgedPlan, Plan
from game.ai.lookahead.playout_moves import play_on
from game.ai.lookahead.playouts import Activations, Playouts
from game.ai.lookahead.replies import Replies
from game.ai.lookahead.settings import ONE, search_budget, whole
from game.ai.lookahead.win_model import CERTAIN, SURE, by_concern, chance_of, log_odds, strengths
from systems.core.sliced_work import Work

_SETTLED = CERTAIN // 50  # so near to either end, one heat is enough


def _is_heeded(forces: Forces, plan: Plan) -> bool:
    return plan.ship in forces.ships and plan.target in (None, *forces.ships)


def _carry_out(state: Playouts, plans: Sequence[Plan], followed: Flags) -> Flags:
    """Each plan has an equal block of the playouts. Returns those in which its opening worked."""
    forces, rows = state.forces, np.flatnonzero(followed)

    def each(value: Callable[[Plan], float]) -> Ints:
        values = np.array([whole(value(it)) for it in plans], np.int32)
        return np.repeat(values, len(followed) // len(plans))[rows]

    ship = each(lambda it: forces.ships.index(it.ship))
    works = state.engine_roll[rows, ship] < each(lambda it: ONE * it.chance)
    to = np.where(
        works,
        each(lambda it: forces.board.nearest(it.where)),
        each(lambda it: forces.board.nearest(it.short_of or it.where)),
    )
    target = each(lambda it: forces.ships.index(it.target or it.ship))
    first, armed = each(lambda it: it.course.shoot_first) > 0, each(lambda it: it.armed) > 0
    state.activate(Activations(rows, ship, to, target, first, armed))
    # The playouts take a ship to drop its cloak at a beacon, but these have had their chance to.
    state.hidden[rows, ship] |= forces.cloaked[ship] & (each(lambda it: it.hides) > 0)
    return works


def _answer(state: Playouts, plans: Sequence[Plan], replies: Replies, as_planned: Flags) -> None:
    """A ship that is lost changes everything, so the playouts then choose for themselves."""
    forces = state.forces
    found = [it if it and _is_heeded(forces, it) else None for it in map(replies.to, plans)]
    followed = (
        as_planned
        & np.repeat([it is not None for it in found], len(as_planned) // len(plans))
        & (state.roll(1, ONE)[:, 0] < search_budget(forces.view.rules.id).replies)
        & state.stamina.all(axis=1)
        & (state.winner < 0)
    )
    if followed.any():
        _carry_out(state, [it or plans[0] for it in found], followed)


def judge(
    forces: Forces, plans: Sequence[Plan], playouts: int, seed: int, replies: Replies | None = None
) -> list[JudgedPlan]:
    """Every plan meets the same dice."""
    budget, team = search_budget(forces.view.rules.id), forces.view.team
    state = Playouts(forces, np.tile(np.arange(playouts, dtype=np.int32), len(plans)), seed)
    as_planned = _carry_out(state, plans, state.winner < 0)
    if replies:
        _answer(state, plans, replies, as_planned)
    play_on(state, budget.rounds)
    parts = strengths(state)
    odds = log_odds(state, parts, team).reshape(len(plans), playouts)
    chances = chance_of(odds).sum(axis=1) // playouts
    hopes = chance_of(odds + budget.confidence * (abs(odds) < SURE)).sum(axis=1) // playouts
    # A little of the log-odds keeps it playing well in a battle that is all but decided.
    worths = hopes + odds.sum(axis=1) // (4 * playouts)
    slope = 100 + int(hopes.max()) * (CERTAIN - int(hopes.max())) // CERTAIN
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

    Each keeps its concerns from the first heat, in which all of them met the same dice. That heat
    has too many plans to work out a reply to each.
    """
    plans = sorted((it for it in plans if _is_heeded(forces, it)), key=lambda it: -it.rating)
    replies = Replies(forces.view)
    judged: list[JudgedPlan] = []
    for number, (most, playouts) in enumerate(search_budget(forces.view.rules.id).heats):
        field = [it.plan for it in judged[:most]] or plans[:most]
        if judged and (len(field) == 1 or not _SETTLED < judged[0].chance < CERTAIN - _SETTLED):
            break
        fresh = judge(forces, field, playouts, seed + number, replies if number else None)
        # The earlier heats had a quarter or so as many playouts.
        merged = (
            it._replace(worth=(3 * it.worth + was.worth) // 4, concerns=was.concerns)
            for it, was in zip(fresh, judged or fresh, strict=False)
        )
        judged = [*sorted(merged, key=lambda it: -it.worth), *judged[most:]]
        yield
    return judged
