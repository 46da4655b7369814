"""Finds how the admiral's own ships should act in a playout, to do best against officers.

It starts from the officer's weights. Each step plays one position out with many small changes to
them, each beside its opposite on the same dice, and moves towards those that won more.
"""

import numpy as np

from game.ai.lookahead.forces import Forces
from game.ai.lookahead.playout_moves import URGENCIES, officers_tactics, play_on
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.win_model import CERTAIN, chance_of, chances_to_win, log_odds, strengths
from game.ai.search_memory import SearchMemory
from tests.tools.benchmarks.tally import on_all_cores
from tests.tools.training.chances import positions

STEPS = 1500
PAIRS = 256
ROUNDS = 2
RATE = 6
PULL = 0.002  # back to the officer's weights, so that one which decides nothing does not wander
LEAST_SPREAD = 20
WIDE_SPREAD = 90  # for a weight that is near 0 only because officers pay it no heed
WIDE = (*URGENCIES, "staying", "running")


def examples(played):
    """Its positions that could go either way."""
    return [it for it in positions(played.record) if 0.1 < chances_to_win(it)[0] < 0.9]


def climb(chances, start, spread):
    """`chances` gives the chance to win with each row of weights, at a step."""
    dice, path = np.random.default_rng(0), [start]
    for step in range(STEPS):
        changes = dice.standard_normal((PAIRS, len(start)))
        tried = (path[-1] + spread * np.vstack([changes, -changes])).astype(np.int32)
        more, less = chances(tried, step).reshape(2, PAIRS)
        move = RATE * spread * ((more - less) @ changes) / PAIRS + PULL * (start - path[-1])
        path.append(path[-1] + (1 - step / STEPS) * move)
    return np.mean(path[STEPS // 2 :], axis=0)


def improved(job):
    rulebook, battles = job
    views = [it for played in battles for it in examples(played)]
    officers, dice = officers_tactics(rulebook), np.random.default_rng(1)

    def chances(tried, step):
        view, luck = views[dice.integers(len(views))], np.arange(2 * PAIRS, dtype=np.int32) % PAIRS
        state = Playouts(Forces(view, SearchMemory()), luck, step)
        play_on(state, ROUNDS, dict(zip(officers, tried.T, strict=True)))
        return chance_of(log_odds(state, strengths(state), view.team)) / CERTAIN

    start = np.array([*officers.values()], float)
    least = [WIDE_SPREAD if it in WIDE else LEAST_SPREAD for it in officers]
    return dict(
        zip(officers, climb(chances, start, np.maximum(abs(start) / 3, least)), strict=True)
    )


def models(battles):
    found = dict(zip(battles, on_all_cores(improved, [*battles.items()]), strict=True))
    names = next(iter(found.values()))
    common = {name: np.mean([it[name] for it in found.values()]) for name in names}
    return {
        book: {name: round(it) for name, it in weights.items()}
        for book, weights in ({"any": common} | found).items()
    }
