"""Fits the chance-to-win model, and writes it: `python -m tests.tools.train_admiral [GAMES]`.

Bots play that many seeded battles a rulebook. Each position is labelled with who really won, and
also with who wins playouts from it. The playouts are many and rough, and steady the fit. The real
results are few and true, and have the last word.
"""

import sys

import numpy as np
import tomli_w

from components.turns import Deploying
from game.ai.by_name import make_bot
from game.ai.lookahead.forces import ONE
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.win_model import FEATURES, MODEL_FILE, features
from game.arena.bot_battle import play_out
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, scenario_ids
from systems.core.chance import Stream
from systems.rounds.activations import Activate
from tests.tools.benchmarks.tally import on_all_cores

PLAYERS = ("officer",) * 4 + ("charger", "squatter")
EVERY = 4  # of a battle's positions
PLAYOUTS = 24
# Few battles are about surviving, and no playout wins by it, so the fit cannot find this weight.
LEAST = {"outlasts_limit": 0.8}
HEADER = "# In 256ths. Written by `python -m tests.tools.train_admiral`.\n\n"


def positions(battle):
    """The view of the side to act, as each activation began."""
    views = {side: battle.opening_view(side) for side in (0, 1)}
    for entry in battle.journal:
        if isinstance(entry.order, Activate) and not views[entry.side].each(Deploying):
            yield views[entry.side]
        for side, view in views.items():
            views[side] = view.changed(it for told in entry.told[view.team] for it in told.changes)


def lead(state):
    both = features(state)
    return (both[:, 0] - both[:, 1]) / ONE


def scenario_for(rulebook, seed):
    others = [it for it in scenario_ids() if it.startswith(rulebook) and "armada" not in it]
    others = [it for it in others if len(load_scenario(it).plan.sides) == 2]
    kinds = (f"{rulebook}/fleet", *[f"{rulebook}/random"] * 2, others[seed // 4 % len(others)])
    return load_scenario(kinds[seed % 4], seed)


def examples(job):
    """Rows of features with the first team's result after them: real ones, and played out."""
    rulebook, seed = job
    battle, dice = Battle.begin(deploy(scenario_for(rulebook, seed)), seed), Stream(f"{seed}")
    play_out(battle, [make_bot(dice.choice(PLAYERS), seed, side) for side in (0, 1)])
    won, real, rough = {0: 1, 1: 0, None: 0.5}[battle.outcome.winner], [], []
    for view in list(positions(battle))[dice.face(EVERY) - 1 :: EVERY]:
        state = Playouts.of(view, PLAYOUTS, seed)
        now = lead(state)
        state.play(1)
        leaves, going = lead(state), state.winner < 0
        state.play(99)
        ended, results = state.winner >= 0, (state.winner == 0)[:, None]
        real.append([*now[0], won])
        if 4 * ended.sum() >= 3 * PLAYOUTS:
            rough += [
                *np.hstack([now, results])[ended],
                *np.hstack([leaves, results])[going & ended],
            ]
    return real, rough


def fit(rows, prior, firmness):
    """Logistic regression that is drawn towards a prior. No feature may count against a team."""
    inputs, results = np.array(rows)[:, :-1], np.array(rows)[:, -1]
    free = np.ones(len(prior), bool)
    while True:
        weights, x = np.zeros(free.sum()), inputs[:, free]
        for _ in range(10):
            chances = 1 / (1 + np.exp(-x @ weights))
            curvature = (x.T * (chances * (1 - chances))) @ x + firmness * np.eye(len(weights))
            slope = x.T @ (chances - results) + firmness * (weights - prior[free])
            weights -= np.linalg.solve(curvature, slope)
        if weights.min() >= 0:
            found = np.zeros(len(prior))
            found[free] = weights
            return found
        free[np.flatnonzero(free)[weights.argmin()]] = False


def models(by_book):
    def rows(kind, books):
        return [row for book in books for game in by_book[book] for row in game[kind]]

    rough = fit(rows(1, by_book), np.ones(len(FEATURES)), 100)
    found = {"any": fit(rows(0, by_book), rough, 10)}
    for book in by_book:
        own_way = fit(rows(1, [book]), rough, 300) - rough
        found[book] = fit(rows(0, [book]), found["any"] + own_way / 2, 20)
    return found


def write(found):
    tables = {
        name: {
            feature: round(ONE * max(it, LEAST.get(feature, 0)))
            for feature, it in zip(FEATURES, weights, strict=True)
        }
        for name, weights in found.items()
    }
    MODEL_FILE.write_text(HEADER + tomli_w.dumps(tables), encoding="utf-8")


def play(games):
    return {book: on_all_cores(examples, [(book, it) for it in range(games)]) for book in BOOKS}


if __name__ == "__main__":
    write(models(play(int(next(iter(sys.argv[1:]), 200)))))
