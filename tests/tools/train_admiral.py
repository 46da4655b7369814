"""Fits the admiral's two models, and writes them: `python -m tests.tools.train_admiral [GAMES]`.

Bots play that many seeded battles a rulebook. The playouts learn from them where officers move and
what their shots really do. The chance to win is fitted next, as it learns from those playouts.
The admiral then plays by it, and those battles correct it.
"""

import sys

import tomli_w

from game.ai.lookahead.settings import PLAYOUT_MODEL, WIN_MODEL, learned
from game.catalog.books import BOOKS
from game.catalog.files import DATA
from tests.tools.benchmarks.tally import on_all_cores
from tests.tools.training import balance, chances, moves
from tests.tools.training.battles import between_officers, with_the_admiral

HEADER = "# In 256ths. Written by `python -m tests.tools.train_admiral`.\n\n"


def train(trainer, model, battles):
    examples = {book: on_all_cores(trainer.examples, it) for book, it in battles.items()}
    text = HEADER + tomli_w.dumps(trainer.models(examples))
    (DATA / model).write_text(text, encoding="utf-8")
    learned.cache_clear()


def play(kind, games):
    return {book: on_all_cores(kind, [(book, it) for it in range(games)]) for book in BOOKS}


def main(games="200"):
    battles = play(between_officers, int(games))
    train(moves, PLAYOUT_MODEL, battles)
    train(chances, WIN_MODEL, battles)
    train(balance, WIN_MODEL, play(with_the_admiral, int(games) * 2 // 5))


if __name__ == "__main__":
    main(*sys.argv[1:])
