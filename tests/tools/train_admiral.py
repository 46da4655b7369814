"""Fits the admiral's two models, and writes them: `python -m tests.tools.train_admiral [GAMES]`.

Bots play that many seeded battles a rulebook. The playouts learn from them where officers move and
what their shots really do. The chance to win is fitted next, as it learns from those playouts.
"""

import sys

import tomli_w

from game.ai.lookahead.settings import PLAYOUT_MODEL, WIN_MODEL, learned
from game.catalog.books import BOOKS
from tests.tools.benchmarks.tally import on_all_cores
from tests.tools.training import chances, moves
from tests.tools.training.battles import play

HEADER = "# In 256ths. Written by `python -m tests.tools.train_admiral`.\n\n"


def train(trainer, model, battles):
    examples = {book: on_all_cores(trainer.examples, it) for book, it in battles.items()}
    model.write_text(HEADER + tomli_w.dumps(trainer.models(examples)), encoding="utf-8")
    learned.cache_clear()


def main(games="300"):
    battles = {book: on_all_cores(play, [(book, it) for it in range(int(games))]) for book in BOOKS}
    train(moves, PLAYOUT_MODEL, battles)
    train(chances, WIN_MODEL, battles)


if __name__ == "__main__":
    main(*sys.argv[1:])
