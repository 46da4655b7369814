"""Launch time, idle load and memory over many battles.

Run `python -m tests.tools.benchmarks.footprint`.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time

import pygame

from game.catalog.books import BOOKS
from game.catalog.library import load_scenario
from game.voyage.voyage import Voyage
from tests.support.window import Player

# The real entry point, which stops as soon as it has shown one frame.
LAUNCH = """
import os, sys
from game.ui.window import Window
from game.cli.main import main
frame = Window.frame
Window.frame = lambda *arguments: (frame(*arguments), os._exit(0))
sys.argv = ["voidhelm"]
main()
"""
BATTLES = 50


def launches(count=8):
    """The first has to compile every module, and the rest find what it cached."""
    with tempfile.TemporaryDirectory() as cache:
        caching = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": cache}
        for _ in range(count):
            started = time.perf_counter()
            command = [sys.executable, "-c", LAUNCH]
            subprocess.run(command, check=True, capture_output=True, env=caching)
            yield time.perf_counter() - started


def load(player, seconds=8):
    """Percent of a core, in the game's own loop, once the screen has settled."""
    clock = pygame.time.Clock()
    for span in (2, seconds):
        started, used = time.perf_counter(), time.process_time()
        while time.perf_counter() - started < span:
            player.window._turn(clock)
    return 100 * (time.process_time() - used) / (time.perf_counter() - started)


def megabytes():
    with open("/proc/self/statm") as sizes:
        return int(sizes.read().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


def main():
    first, *later = launches()
    print(
        f"launch to menu: median {statistics.median(later):.2f} s (target 1.5), first {first:.2f}"
    )
    player = Player()
    print(f"the menu, with its battle: {load(player):.0f}% of a core")
    player.navigation.voyages.begin(Voyage.begin("void", 1))
    print(f"a voyage: {load(player):.0f}% (target 15)")
    player.navigation.battle(load_scenario("modules/fleet"), ("human", "officer"), 4)
    player.instantly().wait()
    while not player.scene.pulse:
        player.plain_activation()
    print(f"a battle with a burning ship, waiting for the player: {load(player):.0f}% (target 15)")
    for number in range(1, BATTLES + 1):
        rulebook = [*BOOKS][number % len(BOOKS)]
        player.navigation.battle(
            load_scenario(f"{rulebook}/random", number), ("cadet", "cadet"), number
        )
        player.instantly().wait()
        if number % 10 == 0:
            print(f"after {number} battles: {megabytes():.0f} MB (target 300)", flush=True)
    player.navigation.menu()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        os.environ |= {"VOIDHELM_HOME": home, "SDL_AUDIODRIVER": "dummy"}
        main()
