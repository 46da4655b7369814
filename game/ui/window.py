"""The window and its loop."""

import gc
import os
from collections.abc import Callable
from pathlib import Path

import pygame

from game.ui import theme
from game.ui.art.sprites import icon
from game.ui.scenes.scene import Scene

FRAMES_A_SECOND = 60
SMALLEST = (960, 540)
_LONGEST_FRAME = 0.1  # seconds; after a stall, animation goes on from where it was
_IDLE_WAKE = 0.25


class NoDisplayError(Exception):
    pass


class Window:
    def __init__(self, size: tuple[int, int]) -> None:
        pygame.display.set_caption("Voidhelm")
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.display.set_icon(icon("logo", 64, theme.ACCENT))
        self.scene: Scene | None = None
        self.running = True
        self.on_close: Callable[[], None] = lambda: None
        self.on_drop: Callable[[Path], None] = lambda path: None
        # Keeps the collector from walking every imported module in the middle of a frame.
        gc.freeze()

    @classmethod
    def open(cls, size: tuple[int, int] | None = None) -> "Window":
        advice = "Run it from a desktop. The odds, arena and list commands need no display."
        try:
            pygame.display.init()
        except pygame.error as error:
            raise NoDisplayError(f"cannot open a window: {error}. {advice}") from error
        # With no display SDL falls back on a driver that shows nothing, and the game would hang.
        unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoDisplayError(f"no display was found. {advice}")
        pygame.font.init()
        return cls(size or _comfortable_size())

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface
        return surface

    def show(self, scene: Scene) -> None:
        if self.scene:
            scene.mouse = self.scene.mouse
            self.scene.leave()
        self.scene = scene
        # Scenes refer to themselves, and the collector cannot tell how large their pictures are.
        gc.collect()
        if not scene.sized or scene.screen.size != self._size():
            scene.resize(self._size())

    def _size(self) -> tuple[int, int]:
        width, height = self.surface.get_size()
        return max(width, SMALLEST[0]), max(height, SMALLEST[1])

    def close(self) -> None:
        self.running = False

    def frame(self, seconds: float, events: list[pygame.event.Event]) -> None:
        assert self.scene
        if self.scene.screen.size != self._size():
            self.scene.resize(self._size())
        for event in events:
            if event.type == pygame.QUIT:
                self.close()
            elif event.type == pygame.DROPFILE:
                self.on_drop(Path(event.file))
            else:
                self.scene.handle(event)
        self.scene.update(seconds)
        self.scene.draw(self.surface)
        pygame.display.flip()

    def run(self) -> None:
        assert self.scene
        clock = pygame.time.Clock()
        try:
            while self.running:
                events = pygame.event.get()
                if not events and not self.scene.restless:
                    event = pygame.event.wait(round(1000 * (self.scene.pulse or _IDLE_WAKE)))
                    if event.type != pygame.NOEVENT:
                        events = [event]
                    elif not self.scene.pulse:
                        continue
                    if not self.scene.pulse:
                        clock.tick()
                self.frame(min(clock.tick(FRAMES_A_SECOND) / 1000, _LONGEST_FRAME), events)
        finally:
            self.scene.leave()
            self.on_close()
            pygame.quit()


def _comfortable_size() -> tuple[int, int]:
    """Five sixths of the desktop, in the shape of the design."""
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    width, height = theme.DESIGN_SIZE
    scale = max(0.8, min(desktop_width / width, desktop_height / height) * 5 / 6)
    return min(desktop_width, round(width * scale)), min(desktop_height, round(height * scale))
