"""The battle that officers fight behind the menu."""

import pygame

from components.hexes import ORIGIN, disc
from game.catalog.deployment import deploy
from game.catalog.library import fresh_seed, load_scenario
from game.match.match import Match
from game.ui.battle.playback import Playback
from game.ui.map.map_view import MapView
from game.ui.map.smoke_and_fire import draw_smoke_and_fire

_SCENARIO = "modules/fleet"
_PAUSE_SECONDS = 3


class MenuBattle:
    def __init__(self, viewport: pygame.Rect, scale: float) -> None:
        self._contents = deploy(load_scenario(_SCENARIO))
        self._begin()
        self._map = MapView(self._playback.view)
        self.place(viewport, scale)

    def _begin(self) -> None:
        self._match = Match.begin(self._contents, ("officer",) * 2, fresh_seed(), saved=False)
        port = self._match.port(0)
        self._playback = Playback(port.opening, port.reports, muted=True)
        self._clock = self._over_for = 0.0

    def place(self, viewport: pygame.Rect, scale: float) -> None:
        self._map.place(viewport, scale)
        self._map.camera.frame(disc(ORIGIN, 4), viewport, margin=0.6)

    def update(self, seconds: float) -> None:
        self._clock += seconds
        self._playback.update(seconds, 1)
        if not self._match.outcome:
            self._match.let_bots_play(may_order=self._playback.caught_up)
        elif self._playback.still:
            self._over_for += seconds
            if self._over_for > _PAUSE_SECONDS:
                self.close()
                self._begin()

    def close(self) -> None:
        self._match.close()

    def draw(self, surface: pygame.Surface) -> None:
        camera, view, placed = self._map.camera, self._playback.view, self._playback.places()
        surface.set_clip(camera.viewport)
        self._map.draw(surface, view, None, all_seeing=True)
        self._map.draw_pieces(surface, (view, view), placed, None, camera.viewport)
        draw_smoke_and_fire(surface, camera, view, placed, self._clock)
        self._playback.paint_effects(surface, camera)
        surface.set_clip(None)
