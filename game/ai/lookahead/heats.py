"""Which plan does best in the playouts."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from game.ai.lookahead.board import Flags, Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.plans import JudgedPlan, Plan
from game.ai.lookahead.playout_activations import Activations, activate
from game.ai.lookahead.playout_moves import play_on
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.replies import Replies
from game.ai.lookahead.settings import ONE, POINT, Heats, search_budget, whole
from game.ai.lookahead.win_model import CERTAIN, SURE, by_concern, chance_of, log_odds, strengths
from systems.core.sliced_work import Work

_SETTLED = CERTAIN // 50  # so near to either end, more heats are not worth their time
_TELLING = 20  # playouts; the best of many plans can win fewer than these by luck
_EACH_ACTIVATION = 3  # its work, beyond one unit for each ship that it must heed


def _is_heeded(forces: Forces, plan: Plan) -> bool:
    targets = {plan.target, (plan.fallback or plan).target}
    return plan.ship in forces.ships and targets <= {None, *forces.ships}


def _carry_out(state: Playouts, plans: Sequence[Plan], followed: Flags) -> Flags:
    """Each plan has an equal block of the playouts. Returns those in which its opening worked."""
    forces, rows = state.forces, np.flatnonzero(followed)
    block = rows // (len(followed) // len(plans))
    ship = np.array([forces.ships.index(it.ship) for it in plans], np.int32)[block]
    chance = np.array([whole(ONE * it.chance) for it in plans])[block]
    works = state.engine_roll[rows, ship] < chance
    with_fallbacks = [*plans, *(it.fallback or it for it in plans)]

    def each(value: Callable[[Plan], int]) -> Ints:
        return np.array([*map(value, with_fallbacks)], np.int32)[block + len(plans) * ~works]

    activate(
        state,
        Activations(
            rows,
            ship,
            to=each(lambda it: forces.board.nearest(it.where)),
            target=each(lambda it: forces.ships.index(it.target or it.ship)),
            shoots_first=each(lambda it: it.course.shoot_first) > 0,
            armed=each(lambda it: it.armed) > 0,
            stays_cloaked=each(lambda it: it.hides) > 0,
            dealt=each(lambda it: it.dealt),
            taken=each(lambda it: it.taken),
            may_hide=each(lambda it: it.sheltered) > 0,
            scrapes=each(lambda it: whole(POINT * it.course.harm)),
        ),
    )
    return works


def _answer(state: Playouts, plans: Sequence[Plan], replies: Replies, as_planned: Flags) -> None:
    """A ship that is lost changes everything, so the playouts then choose for themselves."""
    forces = state.forces
    found = [it if it and _is_heeded(forces, it) else None for it in map(replies.to, plans)]
    followed = (
        as_planned
        & np.repeat([it is not None for it in found], len(as_planned) // len(plans))
        & (state.roll(1, ONE)[:, 0] < search_budget(forces.view.rules.id).replies)
        & (state.style == replies.styles)[:, np.arange(forces.teams) != forces.view.team].all(1)
        & state.stamina.all(axis=1)
        & (state.winner < 0)
    )
    if followed.any():
        _carry_out(state, [it or plans[0] for it in found], followed)


def with_usual_luck(figures: Ints, fortune: Ints) -> Ints:
    """Each row's mean, less what it owes to its dice. This is a control variate.

    Fortune averages 0 in the long run, so any that a plan has had in a few playouts is noise.
    """
    count = figures.shape[1]
    spread = count * fortune - fortune.sum(axis=1, keepdims=True)
    slope = ONE * int((spread * figures).sum()) // max(1, int((spread * fortune).sum()))
    found: Ints = (figures.sum(axis=1) - slope * fortune.sum(axis=1) // ONE) // count
    return found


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
    mean = partial(with_usual_luck, fortune=state.fortune.reshape(odds.shape))
    chances = mean(chance_of(odds)).clip(0, CERTAIN)
    hopes = mean(chance_of(odds + budget.confidence * (abs(odds) < SURE)))
    # A little of the log-odds keeps it playing well in a battle that is all but decided.
    worths = hopes + mean(odds) // 4
    best = int(hopes.clip(0, CERTAIN).max())
    slope = 100 + best * (CERTAIN - best) // CERTAIN
    concerns = by_concern(parts).reshape(len(plans), playouts, forces.teams, -1).sum(1) // playouts
    attacks = state.attacks.reshape(len(plans), playouts, *state.attacks.shape[1:]).mean(axis=1)
    judged = []
    for number, plan in enumerate(plans):
        left_out = whole((plan.aside * budget.asides + plan.rating * budget.trust) * slope / ONE)
        on_it = attacks[number, :, forces.ships.index(plan.ship)].tolist()
        attackers = dict(zip(forces.ships, on_it, strict=True))
        worth = int(worths[number]) + left_out
        chance = int(chances[number])
        judged.append(JudgedPlan(plan, worth, chance, concerns[number], attackers, forces.unseen))
    return judged


def gains_by_waiting(forces: Forces, seed: int) -> bool:
    """Whether its team does better to let the enemy act next, as it can by activating a wreck."""
    budget, team = search_budget(forces.view.rules.id), forces.view.team
    ((_, playouts),) = in_proportion(forces, ((2, budget.waiting),))
    state = Playouts(forces, np.tile(np.arange(playouts, dtype=np.int32), 2), seed)
    state.last[playouts:] = forces.rank[team]
    play_on(state, budget.rounds)
    chances = chance_of(log_odds(state, strengths(state), team)).reshape(2, playouts)
    acting, waiting = with_usual_luck(chances, state.fortune.reshape(chances.shape))
    return bool(waiting >= acting)


def _with_best_fallback(plan: Plan, judged: Sequence[JudgedPlan]) -> Plan:
    sure = (it.plan for it in judged if it.plan.ship == plan.ship and not it.plan.fallback)
    return plan._replace(fallback=next(sure, plan.fallback)) if plan.fallback else plan


def in_proportion(forces: Forces, heats: Heats) -> Heats:
    """Fewer playouts where each is more work, so that a search takes much the same time."""
    budget, ships = search_budget(forces.view.rules.id), len(forces.ships)
    rounds = min(budget.rounds, forces.last_round - forces.round)
    work = (int((~forces.acted).sum()) + rounds * ships) * (ships + _EACH_ACTIVATION)
    work = max(work, budget.least_work)
    return tuple((most, max(1, playouts * budget.work // work)) for most, playouts in heats)


def rank_plans(
    forces: Forces, plans: Sequence[Plan], heats: Heats, seed: int
) -> Work[list[JudgedPlan]]:
    """Heats in which fewer and fewer plans get more and more playouts. The best is first.

    Each keeps its concerns from the first heat, in which all of them met the same dice. That heat
    has too many plans to work out a reply to each.
    """
    plans = sorted((it for it in plans if _is_heeded(forces, it)), key=lambda it: -it.rating)
    replies = Replies(forces.view, forces.styles.argmax(axis=1).tolist())
    judged: list[JudgedPlan] = []
    earlier = 0  # playouts of each plan that is still in
    for number, (most, playouts) in enumerate(in_proportion(forces, heats)):
        field = [_with_best_fallback(it.plan, judged) for it in judged[:most]] or plans[:most]
        fresh = judge(forces, field, playouts, seed + number, replies if number else None)
        merged = (
            it._replace(
                worth=(playouts * it.worth + earlier * was.worth) // (playouts + earlier),
                concerns=was.concerns,
            )
            for it, was in zip(fresh, judged or fresh, strict=False)
        )
        judged = [*sorted(merged, key=lambda it: -it.worth), *judged[most:]]
        earlier += playouts
        yield
        is_open = playouts < _TELLING or _SETTLED < judged[0].chance < CERTAIN - _SETTLED
        if len(judged) < 2 or not is_open:
            break
    return judged
