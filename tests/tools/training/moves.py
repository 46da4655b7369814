"""Fits the playouts to the hexes that officers choose, and to the damage that their shots do."""

import numpy as np

from game.ai.lookahead.forces import Forces
from game.ai.lookahead.playout_activations import Activations, attack_odds
from game.ai.lookahead.playout_moves import MEASURES, NextActivation
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, POINT
from game.ai.search_memory import SearchMemory
from game.battle.activations import activations
from systems.attacks.firing import Attack, ready_guns
from systems.attacks.gunnery import gunnery_of
from systems.core.fleets import enemy_ships, in_play, on_map
from systems.core.what_if import next_activation
from systems.movement.moves import Move

DAMAGE_STEPS = 16
ROW = np.zeros(1, np.int32)


def choice(state, ship, to):
    """The measures of each hex that the ship could go to, with the one that it took first."""
    forces, turn = state.forces, NextActivation(state, ROW)
    ways = turn.ways(ship)
    ways[1 + forces.board.distance[to, ways[1:, 0]].argmin()] = to
    if forces.board.flight[ways[0, 0], to] > forces.slow[ship]:
        state.speed[0] = forces.speed
    options = turn.options(ship, ways)
    table = np.hstack([options.measures.get(it, 0 * ways) for it in MEASURES]) / POINT
    rows = {it: n for n, it in enumerate(ways[:, 0]) if options.allowed[n, 0]}
    return table[[rows.pop(to), *rows.values()]] if to in rows else None


def stamina(view, ship):
    return gunnery_of(view).defender(view, ship).stamina if in_play(view, ship) else 0


def damage(state, ship, to, activation):
    """As forecast, with its chance to land, and as it fell, if nothing cut it short."""
    forces, orders = state.forces, [order for _, order in activation.orders]
    aimed = (it.target for it in orders if isinstance(it, Attack) and it.target in forces.ships)
    if (foe := next(aimed, None)) is None:
        return None
    first = next(it for it in orders if isinstance(it, Attack | Move))
    target = ROW + forces.ships.index(foe)
    these = Activations(ROW, ship, ROW + to, target, isinstance(first, Attack) > ROW, ROW == 0)
    (wear,), (lands,) = attack_odds(state, these)
    expected = wear / POINT
    name = orders[0].ship
    foes = enemy_ships(activation.before, name)
    done = sum(stamina(activation.before, it) - stamina(activation.after, it) for it in foes)
    sound = 0 < 3 * expected < stamina(activation.before, foe)
    boarded = forces.weapons.boards and not stamina(activation.after, foe)
    flying = any(it.flies for it in ready_guns(next_activation(forces.view, [name]), name))
    alone = not (boarded or flying or forces.weapons.drones[ship].any())
    return (expected, lands / ONE, max(0, done)) if sound and alone else None


def examples(played):
    choices, damages = [], []
    for it in activations(played.record):
        view, name = it.seen, it.orders[0][1].ship
        if played.players[it.side] == "officer" and in_play(view, name) and on_map(view, name):
            forces = Forces(view, SearchMemory(), name)
            state, ship = Playouts(forces, ROW, it.place), ROW + forces.ships.index(name)
            move = next((order for _, order in it.orders if isinstance(order, Move)), None)
            to = forces.board.nearest(move.path[-1]) if move else state.place[0, ship[0]]
            choices.append(choice(state, ship, to))
            damages.append(damage(state, ship, to, it))
    return [it for it in choices if it is not None], [*filter(None, damages)]


def fit_choices(tables, prior):
    """A conditional logit, by Newton's method in short steps, as a long one can overshoot."""
    x, sizes = np.vstack(tables), [len(it) for it in tables]
    starts, weights = np.cumsum([0, *sizes[:-1]]), np.zeros(len(MEASURES))
    for _ in range(25):
        worths = x @ weights
        odds = np.exp(worths - np.repeat(np.maximum.reduceat(worths, starts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        centred = x - np.repeat(np.add.reduceat(x * chances[:, None], starts), sizes, axis=0)
        curvature = (centred.T * chances) @ centred + np.eye(len(weights))
        step = np.linalg.solve(curvature, centred[starts].sum(axis=0) + prior - weights)
        weights += step / max(1, 4 * abs(step).max())
    return weights


def fit_damage(attacks):
    """Equally likely factors on what an attack should do if it lands. A heavier one counts more.

    They are scaled to give the right total, in case attacks land more or less often than forecast.
    """
    landed = [(expected / lands, done) for expected, lands, done in attacks if done]
    usual, done = np.array(sorted(landed, key=lambda it: it[1] / it[0])).T
    step = (DAMAGE_STEPS * (np.cumsum(usual) - usual / 2) / usual.sum()).astype(int)
    scale = usual.sum() / sum(expected for expected, *_ in attacks)
    return scale * np.bincount(step, done) / np.bincount(step, usual)


def models(by_book):
    def table(books, prior):
        choices, damages = (
            [row for book in books for game in by_book[book] for row in game[kind]]
            for kind in (0, 1)
        )
        weights = fit_choices(choices, prior)
        found = {name: round(ONE * it) for name, it in zip(MEASURES, weights, strict=True)}
        return found | {"damage": [round(ONE * it) for it in fit_damage(damages)]}

    common = table(by_book, np.zeros(len(MEASURES)))
    prior = np.array([common[it] for it in MEASURES]) / ONE
    return {"any": common} | {book: table([book], prior) for book in by_book}
