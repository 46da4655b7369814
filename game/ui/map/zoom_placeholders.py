"""After a zoom, pictures are drawn again a few to a frame. The old ones, stretched, fill in."""

import time
from collections.abc import Callable, Hashable

import pygame

_DRAWING_SECONDS = 0.002  # in each frame
_MOST_KEPT = 400


class ZoomPlaceholders:
    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[float, pygame.Surface]] = {}
        self._spent = 0.0
        self.showing = False

    def next_frame(self) -> None:
        self._spent, self.showing = 0.0, False
        if len(self._kept) > _MOST_KEPT:
            self._kept.clear()

    def picture(
        self, key: Hashable, size: float, draw: Callable[[], pygame.Surface]
    ) -> pygame.Surface:
        """`key` says what it is a picture of, at any size."""
        earlier_size, earlier = self._kept.get(key, (size, None))
        if earlier and earlier_size != size and self._spent > _DRAWING_SECONDS:
            self.showing = True
            return pygame.transform.scale_by(earlier, size / earlier_size)
        started = time.perf_counter()
        self._kept[key] = size, (image := draw())
        self._spent += (time.perf_counter() - started) * (earlier_size != size)
        return image
