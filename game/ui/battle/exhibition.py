"""The battle that officers fight behind the menu."""

import pygame

from components.hexes import ORIGIN, disc
from game.ai.roster import make_bot
from game.battle.battle import Battle
from game.catalog.deployment import deploy
from game.catalog.library import fresh_seed, load_scenario
from game.ui.battle.chores import Chore
from game.ui.battle.playback import Playback
from game.ui.map.map_view import MapView
from game.ui.map.scars import draw_scars
from game.ui.map.tokens import draw_pieces
from systems.core.orders import Order

_SCENARIO = "modules/fleet"
_THINKING_SECONDS = 0.002
_PAUSE_SECONDS = 3


class Exhibition:
    def __init__(self, viewport: pygame.Rect, scale: float) -> None:
        self._contents = deploy(load_scenario(_SCENARIO))
        self._begin()
        self._map = MapView(self._playback.view)
        self.place(viewport, scale)

    def _begin(self) -> None:
        seed = fresh_seed()
        self._battle = battle = Battle.begin(self._contents, seed)
        self._bots = [make_bot("officer", seed, side) for side in (0, 1)]
        self._playback = Playback(battle.opening_view(0), battle.reports(0), muted=True)
        self._thought: Chore[Order] = Chore()
        self._clock = self._over_for = 0.0

    def place(self, viewport: pygame.Rect, scale: float) -> None:
        self._map.place(viewport, scale)
        self._map.camera.frame(disc(ORIGIN, 4), viewport, margin=0.6)

    def update(self, seconds: float) -> None:
        battle = self._battle
        self._clock += seconds
        self._playback.update(seconds, 1)
        if sides := battle.sides_to_act():
            view = battle.view(side := sides[0])
            self._thought.start(view, self._bots[side].think(view, side))
            self._thought.work(_THINKING_SECONDS)
            if self._thought.result and self._playback.caught_up:
                battle.submit(side, self._thought.result)
                self._thought.start(None, None)
        elif self._playback.still:
            self._over_for += seconds
            if self._over_for > _PAUSE_SECONDS:
                self._begin()

    def draw(self, surface: pygame.Surface) -> None:
        camera, view, placed = self._map.camera, self._playback.view, self._playback.places()
        surface.set_clip(camera.viewport)
        self._map.draw(surface, view, None, all_seeing=True)
        draw_pieces(surface, camera, view, placed, None)
        draw_scars(surface, camera, view, placed, self._clock)
        self._playback.paint_effects(surface, camera)
        surface.set_clip(None)
