"""Random input: `python -m tests.tools.random_input [INPUTS] [SEED]` sends it to every screen."""

import os
import random
import sys
import tempfile
from collections import Counter
from unittest.mock import patch

import pygame

from game.catalog.library import load_scenario
from game.network.hosting_file import LOOPBACK
from game.network.lines import Exchange
from game.ui import keys
from game.ui.map.piece_positions import places
from game.ui.scenes.menu import MenuScene
from tests.support.window import Player

KEYS = [*keys.ACTIONS, *keys.FIXED, *[pygame.K_SPACE, pygame.K_RETURN, pygame.K_DOWN] * 5]
WORDS = ["7", "0", "999999", "", " ", "<b>x</b>", "../x", "Ζωή", "W" * 300, "²", "\U0001f680"]
LEAVING = ("Quit", "Main menu", "Back", "All lessons", "Invite", "Referee", "Restart")
WAYS_OUT = (
    "Main menu",
    "All lessons",
    "Back",
    "Close",
    "Got it",
    "OK",
    "Cancel",
    "Go back",
    "Stay",
)
DOORS = {
    "quick": ["Quick battle"],
    "skirmish": ["Skirmish"],
    "builder": ["Skirmish", "Build a battle"],
    "referee": ["Skirmish", "Build a battle", "Referee it"],
    "draft": ["Skirmish", "Draft"],
    "ladder": ["Ladder"],
    "join": ["Host or join"],
    "lobby": ["Host or join", "Choose a battle to host", "Start battle"],
    "roll": ["Skirmish", "Void", "Roll a ship"],
    "hot-seat": ["Hot-seat"],
    "harbour": ["Voyage"],
    **{
        f"{it.lower()} voyage": ["Voyage", it, "Set out"]
        for it in ("Modules", "Flotilla", "Void", "Solar")
    },
    "shipyard": ["Shipyard"],
    "lab": ["Rules Lab"],
    "tutorial": ["Tutorial"],
    "settings": ["Settings"],
    "saves": ["Saved battles"],
    "replays": ["Replays"],
    "menu": [],
}


def poke(player, chaos):
    width, height = player.window.surface.get_size()
    anywhere = chaos.randrange(width), chaos.randrange(height)
    spots = [name for name in player.spots() if name not in LEAVING]
    pieces = list(places(player.scene.view)) if hasattr(player.scene, "map") else []
    roll = chaos.random()
    if roll < 0.4 and spots:
        player.click(chaos.choice(spots))
    elif roll < 0.55 and pieces and not player.scene.modal:
        player.click(chaos.choice(pieces), chaos.choice((1, 1, 1, 3)))
    elif roll < 0.68:
        player.click(anywhere)
    elif roll < 0.93:
        player.key(chaos.choice(KEYS), chaos.choice((0, 0, 0, pygame.KMOD_SHIFT)))
    elif roll < 0.97:
        player.type(chaos.choice(WORDS))
    elif roll < 0.995:
        player.hover(anywhere).wheel(chaos.choice((-2, 1)))
    else:
        player.resize((chaos.randrange(700, 1400), chaos.randrange(500, 800)))


def _listen_on_loopback(exchange, address, port, context, listen=Exchange.listen):
    return listen(exchange, LOOPBACK, 0, context)


@patch.object(Exchange, "listen", _listen_on_loopback)
@patch("game.network.hosting_file.home_network_address", lambda: LOOPBACK)
def monkey(player, chaos, inputs, frames=3):
    """Returns how many inputs each kind of screen took."""
    seen = Counter()
    for _ in range(inputs):
        seen[type(player.scene).__name__] += 1
        poke(player, chaos)
        for _ in range(frames):
            if player.navigation.match:
                player.navigation.match.wait()
            player.frame(seconds=0.1)
    return seen


def find_the_menu(player):
    """Fails at a dead end."""
    for _ in range(30):
        if isinstance(player.scene, MenuScene) and not player.scene.modal:
            return
        way = next((it for it in WAYS_OUT if it in player.spots() and player.enabled(it)), None)
        if way:
            player.click(way)
        else:
            player.key(pygame.K_ESCAPE)
    raise AssertionError(f"no way out of {type(player.scene).__name__}: {player.text()}")


def visit(player, door, chaos, inputs):
    if door == "debrief":
        player.navigation.battle(
            load_scenario("solar/duel"), ("cadet", "random"), chaos.randrange(999)
        )
        player.instantly().wait().click("Debrief")
    for name in DOORS.get(door, ()):
        if name in player.spots():
            player.click(name)
    seen = monkey(player, chaos, inputs, frames=1)
    find_the_menu(player)
    return seen


def main(inputs=100_000, seed=0):
    player, seen = Player((960, 540)), Counter()
    for number in range(inputs // 200):
        chaos = random.Random(f"{seed}:{number}")
        seen += visit(player, chaos.choice([*DOORS, "debrief"]), chaos, 200)
    player.navigation.menu()
    print(f"{seen.total():,} inputs, with no crash or dead end:", dict(seen.most_common()))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {
            "VOIDHELM_HOME": home,
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }
        main(*map(int, sys.argv[1:]))
