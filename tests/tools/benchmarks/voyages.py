"""How often each captain wins a voyage, and how alike two voyages are.

Run `python -m tests.tools.benchmarks.voyages [GAMES [OTHER_GAMES [SEED]]]`.
The second figure is for Easy and Hard.
"""

import itertools
import statistics
import sys

from components.voyage import Difficulty
from game.catalog.books import BOOKS
from game.voyage.captain_bot import CaptainKind, play_voyage
from tests.tools.benchmarks.tally import on_all_cores, row, share


def played(job):
    rulebook, seed, captain, difficulty = job
    return play_voyage(rulebook, seed, None, captain, difficulty)


def shared_events(results):
    pairs = itertools.combinations(({*it.events} for it in results), 2)
    return statistics.mean(len(one & other) for one, other in pairs)


def main(games=100, other_games=100, first=500_000):
    runs = [(it, Difficulty.NORMAL, games) for it in CaptainKind]
    runs += [(CaptainKind.SENSIBLE, it, other_games) for it in (Difficulty.EASY, Difficulty.HARD)]
    for captain, difficulty, number in runs:
        seeds = range(first, first + number)
        found = on_all_cores(
            played, [(it, seed, captain, difficulty) for it in BOOKS for seed in seeds]
        )
        books = [found[n : n + number] for n in range(0, len(found), number)]
        row(
            f"{captain}, {difficulty}",
            *(share(sum(it.won for it in book), number) for book in books),
        )
        if (captain, difficulty) == runs[0][:2]:
            won = [[it for it in book if it.won] for book in books]
            row("Jobs in a win", *(statistics.median(it.jobs for it in book) for book in won))
            row(
                "Events in a win",
                *(f"{statistics.mean(len(it.events) for it in book):.1f}" for book in won),
            )
            row("Shared by two wins", *(f"{shared_events(book):.1f}" for book in won))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
