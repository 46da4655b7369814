"""Corrects the chance to win on battles between the admiral and the officer.

Ships count for more in those than between officers, as the better player makes more of them. There
are too few to fit every weight again, so the weights of each concern are scaled together.
A small lead also tells who the better player is, so the chance that is shown is then fitted to the
size of a lead.
"""

import numpy as np

from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, WIN_MODEL, learned
from game.ai.lookahead.win_model import (
    FEATURES,
    SMALL_LEAD,
    UNCALIBRATED,
    Concern,
    by_concern,
    strengths,
)
from tests.tools.training.chances import RESULTS, fit, positions

FIRMNESS = 100  # great, as the positions of one battle share a result
LEAD_FIRMNESS = 20  # less, as the two parts of a lead are much alike and so hard to tell apart


def examples(played):
    """The first team's lead in each concern, and then its result."""
    parts = (by_concern(strengths(Playouts.of(it)))[0] / ONE for it in positions(played.record))
    return [[*first - second, RESULTS[played.record.outcome.winner]] for first, second in parts]


def fits(by_book, prior, firmness):
    """To all the books together, and then to each."""
    common = fit(np.vstack([*by_book.values()]), prior, firmness)
    return {"any": common} | {book: fit(rows, common, firmness) for book, rows in by_book.items()}


def by_size_of_lead(rows, factors):
    lead = rows[:, :-1] @ factors
    return np.column_stack([lead, lead.clip(-SMALL_LEAD, SMALL_LEAD), rows[:, -1]])


def models(by_book):
    rows = {book: np.array([row for it in games for row in it]) for book, games in by_book.items()}
    factors = fits(rows, np.ones(len(Concern)), FIRMNESS)
    leads = {book: by_size_of_lead(its, factors[book]) for book, its in rows.items()}
    shown = fits(leads, np.array([*UNCALIBRATED.values()]) / ONE, LEAD_FIRMNESS)
    return {
        book: {
            name: round(learned(WIN_MODEL, book)[name] * its[[*Concern].index(concern)])
            for name, concern in FEATURES.items()
        }
        | {name: round(ONE * it) for name, it in zip(UNCALIBRATED, shown[book], strict=True)}
        for book, its in factors.items()
    }
