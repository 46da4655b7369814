"""Fits the admiral's three models, and writes them: `python -m tests.tools.train_admiral [GAMES]`.

Bots play that many seeded battles a rulebook. The playouts learn from them where officers move and
what their shots really do. The chance to win is fitted next, as it learns from those playouts.
Playouts alone then improve how its own ships act in them. Last, the admiral plays by all three, and
those battles correct the chance to win, and fit the one that is shown.
"""

import sys

import tomli_w

from game.ai.lookahead.settings import PLAYOUT_MODEL, TACTICS_MODEL, WIN_MODEL, learned
from game.catalog.books import BOOKS
from game.catalog.files import DATA
from tests.tools.benchmarks.tally import on_all_cores
from tests.tools.training import balance, chances, moves, shown_chance, tactics
from tests.tools.training.battles import between_officers, with_the_admiral

HEADER = "# In 256ths. Written by `python -m tests.tools.train_admiral`.\n\n"


def write(model, tables):
    (DATA / model).write_text(HEADER + tomli_w.dumps(tables), encoding="utf-8")
    learned.cache_clear()


def train(trainer, model, battles):
    examples = {book: on_all_cores(trainer.examples, it) for book, it in battles.items()}
    write(model, trainer.models(examples))


def play(kind, games):
    return {book: on_all_cores(kind, [(book, it) for it in range(games)]) for book in BOOKS}


def main(games="200"):
    battles = play(between_officers, int(games))
    train(moves, PLAYOUT_MODEL, battles)
    train(chances, WIN_MODEL, battles)
    write(TACTICS_MODEL, tactics.models(battles))
    battles = play(with_the_admiral, int(games) * 3 // 5)
    train(balance, WIN_MODEL, battles)
    train(shown_chance, WIN_MODEL, battles)


if __name__ == "__main__":
    main(*sys.argv[1:])
