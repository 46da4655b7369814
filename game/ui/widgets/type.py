"""Setting text."""

import io
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources

import pygame

from game.ui.theme import Colour, Style

# More than any box can show, so a very long name costs no more than a long one.
_MOST_LETTERS = 160
_MOST_PIECES = 6


@cache
def _font_file(name: str) -> bytes:
    return resources.files("assets").joinpath("fonts", name).read_bytes()


@lru_cache(maxsize=64)
def _font(name: str, pixels: int) -> pygame.font.Font:
    return pygame.font.Font(io.BytesIO(_font_file(name)), pixels)


def font(style: Style, scale: float) -> pygame.font.Font:
    return _font(style.font, max(6, round(style.size * scale)))


@lru_cache(maxsize=8192)
def width(text: str, style: Style, scale: float) -> int:
    face = font(style, scale)
    if not style.tracking:
        return face.size(text)[0]
    return sum(face.size(letter)[0] + round(style.tracking * scale) for letter in text)


def _drawable(text: str) -> str:
    """A file's name may hold bytes that are not text, and a font refuses those."""
    return text.encode(errors="replace").decode().replace("\0", "?")


def measure(text: str, style: Style, scale: float) -> float:
    """The width in design pixels."""
    return width(_drawable(text[:_MOST_LETTERS]), style, scale) / scale


@lru_cache(maxsize=2048)
def lettering(text: str, style: Style, scale: float, colour: Colour) -> pygame.Surface:
    face = font(style, scale)
    size = (width(text, style, scale), face.get_height())
    if size[0] and not style.tracking:
        return face.render(text, True, colour)
    surface, x = pygame.Surface(size, pygame.SRCALPHA), 0
    for letter in text:
        if advance := face.size(letter)[0]:
            surface.blit(face.render(letter, True, colour), (x, 0))
        x += advance + round(style.tracking * scale)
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
