"""Makes the pictures in docs/ by playing the game: `python -m tests.tools.pictures`."""

import os
import tempfile

import pygame
from PIL import Image

from components.voyage import Logbook
from game.catalog.library import load_scenario, load_ship
from game.shipyard.draft import Draft
from game.shipyard.ship_editor import ShipEditor
from game.ui.map.piece_positions import places
from game.voyage.captain_bot import choose, fight_it_out
from game.voyage.voyage import Voyage
from tests.support.window import Player
from tests.tools.rules_pages import DOCS

STEP = 0.08  # seconds of play in a frame of the animation
FILM = (1120, 630)


def picture(player):
    surface = player.frame().window.surface
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def film(player, seconds=None):
    """For that long, or until the screen comes to rest."""
    for _ in range(round((seconds or 8) / STEP)):
        player.navigation.match.wait()
        for _ in range(4):
            player.frame(seconds=STEP / 5)
        yield picture(player).resize(FILM, Image.LANCZOS)
        if not seconds and not player.scene.restless:
            return


def play(player):
    player.navigation.battle(load_scenario("modules/fleet"), ("human", "officer"), seed=4)
    player.wait()
    options = player.scene.picker.options
    foe = min(
        (it for it in options.exposure.enemies if it.defender.stamina > 1),
        key=lambda it: min(map(it.position.hex.distance, options.routes)),
    )
    goal = min(options.routes, key=lambda it: abs(it.distance(foe.position.hex) - 1))
    yield from film(player.hover(goal), 1.5)
    yield from film(player.click(goal))
    assert foe.id in places(player.scene.view)
    yield from film(player.hover(foe.id), 1.8)
    yield from film(player.click(foe.id).hover((1, 1)))
    yield from film(player.key(pygame.K_SPACE))


def voyage():
    sailing = Voyage.begin("flotilla", 4)
    while (
        sailing.table.contract
        or not sailing.table.in_port
        or len(sailing.table.one(Logbook).lines) < 16
    ):
        fight_it_out(sailing) if sailing.encounter else sailing.take(choose(sailing))
    return sailing


def main():
    player = Player()
    first, *rest = play(player)
    first.save(
        DOCS / "play.webp",
        save_all=True,
        append_images=rest,
        duration=round(1000 * STEP),
        quality=70,
    )
    player.navigation.lab()
    picture(player.wait().hover((1, 1))).save(DOCS / "lab.png", optimize=True)
    player.navigation.shipyard().take(
        ShipEditor(Draft.of(load_ship("modules/frigate"), costed=False))
    )
    picture(player.frame().key(pygame.K_2)).save(DOCS / "shipyard.png", optimize=True)
    player.navigation.voyages.begin(voyage())
    picture(player.frame().hover((1, 1))).save(DOCS / "voyage.png", optimize=True)
    player.navigation.menu()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {
            "VOIDHELM_HOME": home,
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }
        main()
