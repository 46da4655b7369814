"""Frame times of `modules/armada` at 1920×1080: `python -m tests.tools.benchmarks.frames [BOT]`.

The bot, by default an officer, plays another officer at normal animation speed, with the threat
overlay on, the deck plan open, the map panning and every order autosaved.
Set SDL_VIDEODRIVER to measure a real window instead of SDL's dummy driver.
"""

import math
import os
import resource
import statistics
import sys
import tempfile
import time

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame

from game.catalog.library import load_scenario
from tests.support.window import Player

SIZE = (1920, 1080)
FRAMES = 6000


def milliseconds(work):
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def floor(window):
    surface = window.surface
    picture = surface.copy()
    return statistics.median(
        milliseconds(lambda: (surface.blit(picture), window.native.flip())) for _ in range(300)
    )


def battle_frames(player, bot):
    player.navigation.battle(load_scenario("modules/armada"), (bot, "officer"), seed=1)
    player.frame().click("Threat").key(pygame.K_u).hover((900, 250))
    for number in range(FRAMES):
        turn = number / 90
        player.scene.map.camera.pan(4 * math.cos(turn), 3 * math.sin(turn))
        yield milliseconds(player.frame)
        assert not player.battle.outcome


def main(bot="officer"):
    player = Player(SIZE)
    blit = floor(player.window)
    times = sorted(battle_frames(player, bot))
    player.navigation.put_away()
    median, slow = statistics.median(times), times[len(times) * 99 // 100]
    print(f"driver {pygame.display.get_driver()}, floor {blit:.2f} ms, {len(times)} frames")
    print(f"median {median:.2f} ms = {median / blit:.1f} × floor (target 6 ×)")
    print(f"99th percentile {slow:.2f} ms (target 8; 16 in a real window), worst {times[-1]:.1f}")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["VOIDHELM_HOME"] = home
        main(*sys.argv[1:])
