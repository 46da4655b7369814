"""The keyboard as a mouse: the arrows hop between the things on a screen, and Enter clicks."""

from collections.abc import Iterator, Sequence

import pygame
from pygame.event import Event

from game.ui.scenes.scene import Scene
from game.ui.widgets.shapes import Pixel

_ARROWS = {
    pygame.K_LEFT: (0, -1),
    pygame.K_RIGHT: (0, 1),
    pygame.K_UP: (1, -1),
    pygame.K_DOWN: (1, 1),
}
_WHEEL = {pygame.K_PAGEUP: 1, pygame.K_PAGEDOWN: -1}
_SIDEWAYS = 1.5  # how much more a step to the side counts. At 2, a hop would skip a column of hexes


def next_stop(stops: Sequence[Pixel], start: Pixel, lane: Pixel, axis: int, sign: int) -> Pixel:
    """`lane` is where a run of hops along this axis began, which keeps the run straight."""

    def cost(stop: Pixel) -> float:
        return sign * (stop[axis] - start[axis]) + _SIDEWAYS * abs(stop[1 - axis] - lane[1 - axis])

    ahead = (stop for stop in stops if sign * (stop[axis] - start[axis]) > 3)
    return min(ahead, key=cost, default=start)


class KeyboardPointer:
    def __init__(self) -> None:
        self._scene: Scene | None = None
        self._modal: object = None
        self._at: Pixel | None = None  # None while Enter is a screen's own key
        self._parked: Pixel | None = None  # where it was before a card opened
        self._run: tuple[int, Pixel] | None = None
        self._pressed: int | None = None

    @property
    def at(self) -> Pixel | None:
        return self._at

    def follow(self, scene: Scene) -> Iterator[Event]:
        """On a new screen or card it starts afresh, so that Enter cannot click by chance."""
        if scene is not self._scene:
            self._at = self._parked = self._pressed = None
        elif scene.modal is not self._modal:
            self._parked = self._parked if self._modal else self._at
            self._at = None
            if scene.modal is None and self._parked:
                yield self._move(self._parked)
        self._scene, self._modal = scene, scene.modal

    def translate(self, event: Event, scene: Scene) -> Event:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._at = self._parked = None
        if event.type == pygame.KEYUP and event.key == pygame.K_RETURN and self._pressed:
            button, self._pressed = self._pressed, None
            return Event(pygame.MOUSEBUTTONUP, pos=scene.mouse, button=button)
        if event.type != pygame.KEYDOWN or scene.keeps(event.key):
            return event
        key, shifted = event.key, event.mod & pygame.KMOD_SHIFT
        if key == pygame.K_RETURN and self._at:
            self._pressed = pygame.BUTTON_RIGHT if shifted else pygame.BUTTON_LEFT
            return Event(pygame.MOUSEBUTTONDOWN, pos=self._at, button=self._pressed)
        if key in _WHEEL:
            return Event(pygame.MOUSEWHEEL, x=0, y=_WHEEL[key])
        if key in _ARROWS and not shifted:
            return self._hop(scene, *_ARROWS[key])
        if key in (pygame.K_x, pygame.K_j):
            ring = scene.enemy_stops() if key == pygame.K_x else scene.panel_stops()
            if ring:
                place = ring.index(self._at) + 1 if self._at in ring else 0
                return self._move(ring[place % len(ring)])
        return event

    def _hop(self, scene: Scene, axis: int, sign: int) -> Event:
        if self._at is None:
            return self._move(scene.first_stop())
        run = self._run if self._run and self._run[0] == axis else (axis, self._at)
        event = self._move(next_stop(scene.stops(), self._at, run[1], axis, sign))
        self._run = run
        return event

    def _move(self, to: Pixel) -> Event:
        self._at, self._run = to, None
        return Event(pygame.MOUSEMOTION, pos=to, buttons=(0, 0, 0))
