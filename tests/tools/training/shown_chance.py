"""Fits the chance that a player is shown to the size of a lead.

In battles between the admiral and the officer, a small lead also tells who the better player is.
"""

from itertools import product

import numpy as np

from game.ai.lookahead.settings import ONE, WIN_MODEL, learned
from game.ai.lookahead.win_model import (
    UNCALIBRATED,
    log_odds,
    round_played_out,
    shown_lead,
    strengths,
    tempered,
)
from tests.tools.training.chances import RESULTS, positions

KEPT = 32  # of each position's playouts
TRIED = [
    dict(zip(UNCALIBRATED, it, strict=True))
    for it in product(range(128, 400, 16), range(0, 400, 16), range(184, 257, 12))
]
FIRMNESS = 200  # towards what suits all the books, as the positions of one battle share a result
DECIDED = 20  # log-odds


def examples(played):
    """The first team's lead in some playouts of the round, and then its result."""
    rows = []
    for state in map(round_played_out, positions(played.record)):
        leads = log_odds(state, strengths(state), 0) / ONE
        leads = np.where(state.winner < 0, leads, DECIDED * np.sign(leads))
        rows.append([*leads[:KEPT], RESULTS[played.record.outcome.winner]])
    return rows


def surprise(rows, weights):
    leads, results = rows[:, :-1], rows[:, -1]
    odds = np.sign(leads) * shown_lead(abs(leads), weights)
    chances = (1 / (1 + np.exp(-odds))).mean(axis=1)
    chances = tempered(np.stack([chances, 1 - chances]), weights)[0].clip(0.005, 0.995)
    return -(results * np.log(chances) + (1 - results) * np.log(1 - chances)).sum()


def models(by_book):
    rows = {book: np.array([row for it in games for row in it]) for book, games in by_book.items()}
    surprises = {book: np.array([surprise(its, it) for it in TRIED]) for book, its in rows.items()}
    surprises["any"] = sum(surprises.values())
    tried = np.array([[*it.values()] for it in TRIED]) / ONE
    pull = FIRMNESS * ((tried - tried[surprises["any"].argmin()]) ** 2).sum(axis=1)
    return {
        book: learned(WIN_MODEL, book) | TRIED[(surprises[book] + pull).argmin()]
        for book in ("any", *rows)
    }
