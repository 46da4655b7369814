"""Draws a whole battle with an installed copy, which proves that its fonts and art came along."""

import os
import sys
import tempfile

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["VOIDHELM_HOME"] = tempfile.mkdtemp(dir=".")

import game
from game.catalog.library import load_scenario
from game.ui.scenes.flow import Flow
from game.ui.window import Window

assert game.__file__.startswith(sys.prefix), f"{game.__file__} is not the installed copy"
window = Window.open()
flow = Flow(window)
flow.menu()
window.frame(0.1, [])
flow.battle(load_scenario("modules/duel"), ("officer", "officer"), seed=1)
for _ in range(20_000):
    flow.match.autosave.wait()  # bots wait for each save, and the disk is busy after an install
    window.frame(0.1, [])
    if window.scene.modal:
        break
assert window.scene.over, "the battle did not end"
flow.put_away()
print("The installed copy played a battle to its result.")
