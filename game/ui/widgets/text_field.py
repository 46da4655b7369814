"""One line of typed text."""

from dataclasses import dataclass

import pygame

from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas

_JOINERS = "\N{ZWNJ}\N{ZWJ}"  # part of the spelling in Persian and in Indian scripts
NOT_TYPING = (
    pygame.K_RETURN,
    pygame.K_ESCAPE,
    pygame.K_LEFT,
    pygame.K_RIGHT,
    pygame.K_UP,
    pygame.K_DOWN,
    pygame.K_PAGEUP,
    pygame.K_PAGEDOWN,
)


PASTE = pygame.event.custom_type()  # Ctrl-V or Cmd-V


@dataclass(eq=False)
class TextField:
    """It opens with its text selected, so that typing replaces it."""

    text: str
    most_letters: int = 24
    selected: bool = True
    composing: str = ""  # what an input method has yet to turn into letters
    place: tuple[Canvas, Box] | None = None  # where it was last drawn

    @property
    def value(self) -> str:
        return " ".join(self.text.split())

    @property
    def screen_rect(self) -> pygame.Rect | None:
        if self.place is None:
            return None
        canvas, box = self.place
        return box.pixels(canvas.scale).move(canvas.rect.topleft)

    def handle(self, event: pygame.event.Event) -> bool:
        """True if the event was typing, and so is no shortcut."""
        kept = "" if self.selected else self.text
        if event.type == pygame.TEXTINPUT:
            self._write(kept, event.text)
        elif event.type == pygame.TEXTEDITING:
            self.composing = event.text
        elif event.type == PASTE:
            self._write(kept, " ".join(pygame.scrap.get_text()[:1000].split()))
        elif event.type == pygame.KEYDOWN and event.key in (pygame.K_BACKSPACE, pygame.K_DELETE):
            self.text, self.selected = kept[:-1], False
        elif event.type != pygame.KEYDOWN or event.key in NOT_TYPING:
            return False
        return True

    def _write(self, kept: str, typed: str) -> None:
        letters = "".join(letter for letter in typed if letter.isprintable() or letter in _JOINERS)
        self.text, self.selected = (kept + letters)[: self.most_letters], False
        self.composing = ""

    def paint(self, canvas: Canvas, box: Box, focused: bool) -> None:
        canvas.plate(box, theme.SPACE, theme.ACCENT if focused else theme.BORDER)
        self.place = canvas, box
        shown = (self.text + self.composing)[-100:] if focused else self.text
        while focused and canvas.measure(shown, theme.BODY) > box.w - 26:
            shown = shown[1:]
        width = min(box.w - 24, canvas.measure(shown, theme.BODY))
        if focused and self.selected:
            canvas.block(Box(box.x + 9, box.centre_y - 11, width + 4, 22), theme.HEAT[1])
        canvas.text(shown, box.x + 11, box.centre_y, room=box.w - 24)
        if focused:
            canvas.block(Box(box.x + 13 + width, box.centre_y - 10, 1.5, 20), theme.ACCENT)
