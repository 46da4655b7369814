"""Setting text."""

from collections.abc import Iterator
from functools import lru_cache

import pygame

from game.ui.theme import Colour, Style
from game.ui.widgets import fonts

# More than any box can show, so a very long name costs no more than a long one.
_MOST_LETTERS = 160
_MOST_PIECES = 6


def _pixels(style: Style, scale: float) -> int:
    return max(6, round(style.size * scale))


def _spans(text: str, style: Style, scale: float) -> Iterator[tuple[str, pygame.font.Font, int]]:
    """Each piece that is drawn in one go, its font, and the space after it."""
    for run, face in fonts.runs(text, style.font):
        font = fonts.load(face, _pixels(style, scale))
        if style.tracking and not face.script:
            yield from ((letter, font, round(style.tracking * scale)) for letter in run)
        else:
            yield run, font, 0


@lru_cache(maxsize=8192)
def width(text: str, style: Style, scale: float) -> int:
    return sum(font.size(span)[0] + gap for span, font, gap in _spans(text, style, scale))


def _drawable(text: str) -> str:
    """A file's name may hold bytes that are not text, and a font refuses those."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def measure(text: str, style: Style, scale: float) -> float:
    """The width in design pixels."""
    return width(_drawable(text[:_MOST_LETTERS]), style, scale) / scale


@lru_cache(maxsize=2048)
def lettering(text: str, style: Style, scale: float, colour: Colour) -> pygame.Surface:
    usual = fonts.load(fonts.Face(style.font), _pixels(style, scale))
    size, spans = (width(text, style, scale), usual.get_height()), [*_spans(text, style, scale)]
    if size[0] and spans == [(text, usual, 0)]:
        return usual.render(text, True, colour)
    surface, x = pygame.Surface(size, pygame.SRCALPHA), 0
    for span, font, gap in spans:
        if advance := font.size(span)[0]:
            surface.blit(
                font.render(span, True, colour), (x, usual.get_ascent() - font.get_ascent())
            )
        x += advance + gap
    return surface


@lru_cache(maxsize=2048)
def shortened(text: str, style: Style, scale: float, room: int) -> str:
    text = _drawable(text)
    if len(text) <= _MOST_LETTERS and width(text, style, scale) <= room:
        return text
    low, high = 0, min(len(text), _MOST_LETTERS)
    while low < high:
        middle = (low + high + 1) // 2
        fits = width(text[:middle].rstrip() + "…", style, scale) <= room
        low, high = (middle, high) if fits else (low, middle - 1)
    return text[:low].rstrip() + "…"


def _pieces(word: str, style: Style, scale: float, room: int) -> Iterator[str]:
    """A word that is wider than a line, such as a path, is broken across a few."""
    for _ in range(_MOST_PIECES):
        if not word:
            return
        fitted = shortened(word, style, scale, room)
        piece = word if fitted == word else fitted[:-1]
        yield piece
        word = word[len(piece) :]


@lru_cache(maxsize=512)
def wrapped(text: str, style: Style, scale: float, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in (
        piece for each in _drawable(text).split(" ") for piece in _pieces(each, style, scale, room)
    ):
        if lines and width(f"{lines[-1]} {word}", style, scale) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)
