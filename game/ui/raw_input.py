"""What an event from the system means to a screen, on any keyboard and mouse."""

from collections.abc import Hashable

import pygame
from pygame.event import Event

from game.ui import keys
from game.ui.scenes.scene import Scene
from game.ui.widgets.text_field import PASTE

_REPEATING = {
    *(pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP, pygame.K_DOWN),
    *(pygame.K_BACKSPACE, pygame.K_COMMA, pygame.K_PERIOD),
}
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI


class InputTranslator:
    def __init__(self) -> None:
        self._held: set[int] = set()
        self._last_target: Hashable = None

    def release_keys(self) -> None:
        self._held.clear()

    def meaning(self, event: Event, scene: Scene, density: float) -> Event | None:
        """`density` is the pixels to one unit of the mouse's position."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            pos = tuple(round(density * n) for n in event.pos)
            event = Event(event.type, event.dict | {"pos": pos})
            return None if self._is_stray_click(event, scene) else event
        if event.type == pygame.WINDOWFOCUSLOST:
            self.release_keys()
        return self._key(event) if event.type in (pygame.KEYDOWN, pygame.KEYUP) else event

    def _is_stray_click(self, event: Event, scene: Scene) -> bool:
        """The second half of a double click must not land on what the first put in its way."""
        if event.type != pygame.MOUSEBUTTONDOWN:
            return False
        target = scene.target_at(event.pos)
        if event.dict.get("clicks", 1) > 1:
            return target != self._last_target
        self._last_target = target
        return False

    def _key(self, event: Event) -> Event | None:
        """As it is bound. Most keys do not repeat, and none acts with Ctrl, Alt or Cmd held."""
        pressed, mod = keys.on_any_layout(event), event.dict.get("mod", 0)
        if event.type == pygame.KEYUP:
            self._held.discard(event.key)
        elif event.key in self._held and pressed not in _REPEATING:
            return None
        else:
            self._held.add(event.key)
            if mod & (_COMMAND | pygame.KMOD_ALT):
                # AltGr, which types letters, is Ctrl with Alt on Windows.
                pasting = pressed == pygame.K_v and not mod & pygame.KMOD_ALT
                return Event(PASTE) if pasting else None
        meant = {"key": keys.meant_by(pressed), "pressed": pressed, "mod": mod}
        return Event(event.type, event.dict | meant)
