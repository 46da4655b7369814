"""Draws a whole battle with an installed copy, which proves that its fonts and art came along."""

import os
import sys
import tempfile

import voidhelm

os.environ["SDL_VIDEODRIVER"] = "dummy"
sys.path.insert(0, voidhelm.__path__[0])

import game
from game.catalog.library import load_scenario
from game.ui.scenes.navigation import Navigation
from game.ui.window import Window

if __name__ == "__main__":
    os.environ["VOIDHELM_HOME"] = tempfile.mkdtemp(dir=".")
    assert game.__file__.startswith(sys.prefix), f"{game.__file__} is not the installed copy"
    window = Window.open()
    navigation = Navigation(window)
    navigation.menu()
    window.frame(0.1, [])
    navigation.battle(load_scenario("modules/duel"), ("officer", "officer"), seed=1)
    for _ in range(20_000):
        navigation.match.wait()
        window.frame(0.1, [])
        if window.scene.modal:
            break
    assert window.scene.over, "the battle did not end"
    navigation.put_away()
    print("The installed copy played a battle to its result.")
