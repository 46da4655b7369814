"""Fits the chance to win.

Each position is labelled with who really won, and also with who wins playouts from it. The playouts
are many and rough, and steady the fit. The real results are few and true, and have the last word.
"""

import numpy as np

from game.ai.lookahead.playout_moves import officers_tactics, play_on
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE
from game.ai.lookahead.win_model import FEATURES, UNCALIBRATED, features
from game.battle.activations import activations

EVERY = 4  # of a battle's positions
PLAYOUTS = 16
RESULTS = {0: 1, 1: 0, None: 0.5}  # for the first team, by the winner


def positions(record):
    """Some of the views of the side to act, as an activation began."""
    return [it.seen for it in activations(record)][record.opening.seed % EVERY :: EVERY]


def lead(state):
    both = features(state)
    return (both[:, 0] - both[:, 1]) / ONE


def examples(played):
    """Rows of features with the first team's result after them: real ones, and played out."""
    won, real, rough = RESULTS[played.record.outcome.winner], [], []
    tactics = officers_tactics(played.record.opening.setting.rulebook)
    for number, view in enumerate(positions(played.record)):
        state = Playouts.of(view, PLAYOUTS, played.record.opening.seed + number)
        now = lead(state)
        play_on(state, 1, tactics)
        leaves, going = lead(state), state.winner < 0
        play_on(state, 99, tactics)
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
    return {
        name: {feature: round(ONE * it) for feature, it in zip(FEATURES, weights, strict=True)}
        | UNCALIBRATED
        for name, weights in found.items()
    }
