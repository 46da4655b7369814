"""The window and its loop."""

import gc
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

import pygame
import pygame.freetype
from pygame.event import Event

from game.ui import preferences, sound, theme
from game.ui.art.sprites import icon
from game.ui.frame_budget import begin_frame
from game.ui.keyboard_pointer import KeyboardPointer
from game.ui.raw_input import InputTranslator
from game.ui.scenes.scene import Scene

FRAMES_A_SECOND = 60
SMALLEST = (960, 540)
_LONGEST_FRAME = 0.1  # seconds; after a stall, animation goes on from where it was
_ARROW = (0, 0), (0, 34), (9, 26), (15, 39), (21, 36), (15, 24), (26, 24)  # the keyboard's pointer
_IDLE_WAKE, _URGENT_WAKE = 0.25, 0.01
_WAKE = pygame.event.custom_type()
_SHOWN_AGAIN = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)
_DESKTOP_TRIM = 88  # pixels of height that a title bar and a task bar take


class NoDisplayError(Exception):
    pass


class Window:
    _native: ClassVar[pygame.Window | None] = None  # a process has one

    def __init__(self, size: tuple[int, int]) -> None:
        self.scene: Scene | None = None
        self.running = True
        self.on_close: Callable[[], None] = lambda: None
        self.on_drop: Callable[[Path], None] = lambda path: None
        self.on_error: Callable[[Exception], None] | None = None
        self.attend: Callable[[], bool] = lambda: (
            False
        )  # to other computers; True to be called soon
        self._pointer, self._input = KeyboardPointer(), InputTranslator()
        self._minimised = self._urgent = False
        self._windowed = size
        self._create()
        # Keeps the collector from walking every imported module in the middle of a frame.
        gc.freeze()

    @classmethod
    def open(cls, size: tuple[int, int] | None = None) -> "Window":
        advice = "Run it from a desktop. The odds, arena and list commands need no display."
        preferences.load()
        if preferences.current.high_dpi:
            os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        os.environ.setdefault("SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK", "1")
        os.environ.setdefault("SDL_IME_SHOW_UI", "1")
        try:
            pygame.display.init()
        except pygame.error as error:
            raise NoDisplayError(f"cannot open a window: {error}. {advice}") from error
        # With no display SDL falls back on a driver that shows nothing, and the game would hang.
        unseen = pygame.display.get_driver() in ("offscreen", "dummy")
        if unseen and not os.environ.get("SDL_VIDEODRIVER"):
            raise NoDisplayError(f"no display was found. {advice}")
        pygame.font.init()
        pygame.freetype.init()
        pygame.display.set_allow_screensaver(True)
        pygame.key.set_repeat(320, 70)
        sound.start()
        return cls(size or _comfortable_size())

    def _create(self) -> None:
        now, old = preferences.current, Window._native
        self._mode = now.high_dpi, now.full_screen
        self.native = Window._native = pygame.Window(
            "Voidhelm",
            self._windowed,
            resizable=True,
            allow_high_dpi=now.high_dpi,
            fullscreen_desktop=now.full_screen,
        )
        if old:
            old.destroy()
        self.native.minimum_size = SMALLEST
        self._typing: bool | None = None
        self.native.get_surface()  # which sets the format that pictures are converted to
        self.native.set_icon(icon("logo", 64, theme.ACCENT))

    def apply_settings(self) -> None:
        now, (high_dpi, full_screen) = preferences.current, self._mode
        self._windowed = self._windowed if full_screen else self.native.size
        if now.high_dpi != high_dpi:
            self._input.release_keys()
            self._create()
        elif now.full_screen and not full_screen:
            self.native.set_fullscreen(desktop=True)
        elif full_screen and not now.full_screen:
            self.native.set_windowed()
        self._mode = now.high_dpi, now.full_screen
        assert self.scene
        self.scene.resize(self._size())

    @property
    def surface(self) -> pygame.Surface:
        return self.native.get_surface()

    def show(self, scene: Scene) -> None:
        if self.scene:
            scene.mouse = self.scene.mouse
            self.scene.leave()
        self.scene = scene
        # Scenes refer to themselves, and the collector cannot tell how large their pictures are.
        gc.collect()
        if scene.sized_for != (self._size(), preferences.current.scale):
            scene.resize(self._size())
        scene.sheets.clear()

    def _size(self) -> tuple[int, int]:
        width, height = self.surface.get_size()
        return max(width, SMALLEST[0]), max(height, SMALLEST[1])

    @staticmethod
    def wake() -> None:
        """From any thread."""
        with suppress(pygame.error):
            pygame.event.post(Event(_WAKE))

    def close(self) -> None:
        self.running = False

    def frame(self, seconds: float, events: list[Event]) -> None:
        assert self.scene
        begin_frame()
        if self.scene.screen.size != self._size():
            self.scene.resize(self._size())
        for event in events:
            if event.type == pygame.QUIT:
                self.close()
            elif event.type == pygame.DROPFILE:
                self.on_drop(Path(event.file))
            elif event.type == pygame.WINDOWMINIMIZED or event.type in _SHOWN_AGAIN:
                self._minimised = event.type == pygame.WINDOWMINIMIZED
            elif meant := self._input.meaning(event, self.scene, self._density):
                self._follow()
                self.scene.handle(self._pointer.translate(meant, self.scene))
        self._urgent = self.attend()
        if self._minimised:
            return
        self._follow()
        self.scene.update(seconds)
        self.scene.draw(self.surface)
        self._follow_typing()
        if (at := self._pointer.at) and not self.scene.spot_at(at):
            corners = [pygame.Vector2(it) * self.scene.scale + at for it in _ARROW]
            pygame.draw.polygon(self.surface, theme.TEXT, corners)
            pygame.draw.aalines(self.surface, theme.SPACE, True, corners)
        self.native.flip()

    def _follow(self) -> None:
        assert self.scene
        for event in self._pointer.follow(self.scene):
            self.scene.handle(event)

    def _follow_typing(self) -> None:
        """Text input is on only in a field, or an input method would swallow the shortcuts."""
        assert self.scene
        field = self.scene.typing
        if field and (rect := field.screen_rect):
            pygame.key.set_text_input_rect([round(n / self._density) for n in rect])
        if self._typing != bool(field):
            self._typing = bool(field)
            (pygame.key.start_text_input if field else pygame.key.stop_text_input)()

    @property
    def _density(self) -> float:
        return self.surface.get_width() / self.native.size[0]

    def run(self) -> None:
        clock = pygame.time.Clock()
        try:
            while self.running:
                try:
                    self._turn(clock)
                except Exception as error:
                    if self.on_error is None:
                        raise
                    self.on_error(error)
        finally:
            assert self.scene
            self.scene.leave()
            self.on_close()
            Window._native = None
            pygame.quit()

    def _turn(self, clock: pygame.time.Clock) -> None:
        """With nothing to animate, it sleeps until the next input."""
        assert self.scene
        events = pygame.event.get()
        if not events and (self._minimised or not self.scene.restless):
            pulse = _URGENT_WAKE if self._urgent else None if self._minimised else self.scene.pulse
            event = pygame.event.wait(round(1000 * (pulse or _IDLE_WAKE)))
            events = [event] * (event.type != pygame.NOEVENT)
            if not pulse:
                clock.tick()
                if not events:
                    return
        self.frame(min(clock.tick(FRAMES_A_SECOND) / 1000, _LONGEST_FRAME), events)


def _comfortable_size() -> tuple[int, int]:
    """Five sixths of the desktop, or most of a small one, in the shape of the design."""
    desktop_width, desktop_height = pygame.display.get_desktop_sizes()[0]
    width, height = theme.DESIGN_SIZE
    wanted = max(0.8, min(desktop_width / width, desktop_height / height) * 5 / 6)
    scale = min(wanted, desktop_width / width, (desktop_height - _DESKTOP_TRIM) / height)
    return max(SMALLEST[0], round(width * scale)), max(SMALLEST[1], round(height * scale))
