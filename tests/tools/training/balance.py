"""Corrects the chance to win on battles between the admiral and the officer.

Ships count for more in those than between officers, as the better player makes more of them. There
are too few to fit every weight again, so the weights of each concern are scaled together.
"""

import numpy as np

from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, WIN_MODEL, learned
from game.ai.lookahead.win_model import (
    FEATURES,
    UNCALIBRATED,
    Concern,
    by_concern,
    strengths,
)
from tests.tools.training.chances import RESULTS, fit, positions

FIRMNESS = 100  # great, as the positions of one battle share a result


def examples(played):
    """The first team's lead in each concern, and then its result."""
    parts = (by_concern(strengths(Playouts.of(it)))[0] / ONE for it in positions(played.record))
    return [[*first - second, RESULTS[played.record.outcome.winner]] for first, second in parts]


def fits(by_book, prior, firmness):
    """To all the books together, and then to each."""
    common = fit(np.vstack([*by_book.values()]), prior, firmness)
    return {"any": common} | {book: fit(rows, common, firmness) for book, rows in by_book.items()}


def models(by_book):
    rows = {book: np.array([row for it in games for row in it]) for book, games in by_book.items()}
    factors = fits(rows, np.ones(len(Concern)), FIRMNESS)
    return {
        book: {
            name: round(learned(WIN_MODEL, book)[name] * its[[*Concern].index(concern)])
            for name, concern in FEATURES.items()
        }
        | UNCALIBRATED
        for book, its in factors.items()
    }
