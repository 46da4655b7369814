"""Makes the pictures in docs/ by playing the game: `python -m tests.pictures`."""

import os
import tempfile

import pygame
from PIL import Image

from components.voyages import Logbook
from game.catalog.library import load_scenario, load_ship
from game.ui.map.pieces import places
from game.voyage.purser import choose, fight_it_out
from game.voyage.voyage import Voyage
from game.yard.draft import Draft
from game.yard.slipway import Slipway
from tests.manual import DOCS
from tests.ui.driver import Player

STEP = 0.08  # seconds of play in a frame of the animation
FILM = (1120, 630)


def picture(player):
    surface = player.frame().window.surface
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def film(player, seconds=None):
    """For that long, or until the screen comes to rest."""
    for _ in range(round((seconds or 8) / STEP)):
        player.flow.match.autosave.wait()
        for _ in range(4):
            player.frame(seconds=STEP / 5)
        yield picture(player).resize(FILM, Image.LANCZOS)
        if not seconds and not player.scene.restless:
            return


def play(player):
    player.flow.battle(load_scenario("modules/fleet"), ("human", "officer"), seed=4)
    player.wait()
    options = player.scene.desk.options
    foe = min(
        (it for it in options.exposure.enemies if it.mark.stamina > 1),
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
    sailing = Voyage.begin("flotilla", 3)
    while (
        sailing.cruise.contract
        or not sailing.cruise.in_port
        or len(sailing.cruise.one(Logbook).lines) < 16
    ):
        fight_it_out(sailing) if sailing.encounter else sailing.strike(choose(sailing))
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
    player.flow.lab()
    picture(player.wait().hover((1, 1))).save(DOCS / "lab.png", optimize=True)
    player.flow.shipyard().take(Slipway(Draft.of(load_ship("modules/frigate"), costed=False)))
    picture(player.frame().key(pygame.K_2)).save(DOCS / "shipyard.png", optimize=True)
    player.flow.voyages.begin(voyage())
    picture(player.frame().click("tab Jobs").hover((1, 1))).save(DOCS / "voyage.png", optimize=True)
    player.flow.menu()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {
            "VOIDHELM_HOME": home,
            "SDL_VIDEODRIVER": "dummy",
            "SDL_AUDIODRIVER": "dummy",
        }
        main()
