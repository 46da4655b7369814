"""Made-up scenario files, played out.

Run `python -m tests.tools.benchmarks.soak_scenarios [NUMBER [SEED]]`.

One in 50 is played in the window too.
"""

import os
import sys
import tempfile
import traceback

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from game.arena.bot_battle import fight
from game.catalog.deployment import deploy
from tests.support.random_scenarios import any_players, any_scenario
from tests.support.window import Player
from tests.tools.benchmarks.tally import on_all_cores


def is_sound(seed):
    try:
        scenario = any_scenario(seed)
        fight(deploy(scenario), players := any_players(scenario, seed), seed)
        if seed % 50 == 0:
            with tempfile.TemporaryDirectory() as os.environ["VOIDHELM_HOME"]:
                player = Player.in_battle(scenario, players, seed, (1280, 720))
                assert player.battle.outcome
                player.window.on_close()
    except Exception:
        print(seed, traceback.format_exc(), flush=True)
        return False
    return True


def main(number=10_000, first=0):
    wrong = on_all_cores(is_sound, range(first, first + number)).count(False)
    print(f"{wrong} of {number} scenarios went wrong")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
