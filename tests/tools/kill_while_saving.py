"""Kills the game in mid-battle and looks at what it left.

Run `python -m tests.tools.kill_while_saving 200`.
"""

import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from game.battle.battle import Battle
from game.storage.battle_file import read_battle

# Bots play on the real battle screen as fast as it lets them, and each order is counted aloud.
VICTIM = """
import os
from game.battle.battle import Battle
from tests.support.window import Player
from game.catalog.library import load_scenario
from game.ui import preferences

submit = Battle.submit
def counted(battle, *order):
    os.write(1, b".")
    submit(battle, *order)
Battle.submit = counted

player = Player((1280, 720))
player.navigation.battle(load_scenario("modules/armada"), ("random", "random"))
preferences.change(speed="instant")
while True:
    player.frame()
"""


def kill_once(home, delay):
    """Returns how many of the orders that were begun are missing from the save."""
    quiet = {
        "SDL_VIDEODRIVER": "dummy",
        "SDL_AUDIODRIVER": "dummy",
        "PYGAME_HIDE_SUPPORT_PROMPT": "1",
    }
    environment = os.environ | quiet | {"VOIDHELM_HOME": str(home)}
    with subprocess.Popen(
        [sys.executable, "-c", VICTIM], env=environment, stdout=subprocess.PIPE
    ) as game:
        first = game.stdout.read(1)
        time.sleep(delay)
        game.kill()
        begun = len(first + game.stdout.read())
    assert begun, "the game gave no order"
    records = [read_battle(file).record for file in Path(home).glob("*/*.json")]
    record = max(records, key=lambda each: len(each.journal))
    assert Battle.resume(record).view(0).contents()
    return begun - (len(record.journal) - 1)


if __name__ == "__main__":
    lost = Counter()
    for _ in range(int(sys.argv[1])):
        with tempfile.TemporaryDirectory() as folder:
            lost[kill_once(folder, random.uniform(0, 1.5))] += 1
    print("Every save opened. Kills by the number of orders lost:", dict(sorted(lost.items())))
