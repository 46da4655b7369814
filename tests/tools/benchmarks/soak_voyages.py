"""Voyages in search of faults.

Run `python -m tests.tools.benchmarks.soak_voyages [UNDRAWN [DRAWN [SEED]]]`.

The drawn ones show every tab after every choice, and some of their choices are whims.
"""

import os
import sys
import tempfile
import traceback

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from game.catalog.books import BOOKS
from game.voyage.captain_bot import play_voyage
from tests.support.drawn_voyages import play_drawn
from tests.tools.benchmarks.tally import on_all_cores


def played(job):
    """False if it went wrong."""
    play, seed = job
    rulebook = [*BOOKS][seed % len(BOOKS)]
    with tempfile.TemporaryDirectory() as os.environ["VOIDHELM_HOME"]:
        try:
            play(rulebook, seed)
        except Exception:
            print(play.__name__, rulebook, seed, traceback.format_exc(), flush=True)
            return False
    return True


def main(undrawn=1000, drawn=200, first=0):
    faults = 0
    for play, number in ((play_voyage, undrawn), (play_drawn, drawn)):
        found = on_all_cores(played, [(play, seed) for seed in range(first, first + number)])
        faults += (wrong := found.count(False))
        print(f"{play.__name__}: {wrong} of {number} voyages went wrong", flush=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
