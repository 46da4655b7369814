"""Reads SVG assets and draws them at any size."""

from functools import lru_cache
from importlib.resources import files
from io import BytesIO

import pygame

from game.ui.theme import Colour


@lru_cache(maxsize=128)
def svg_content(folder: str, name: str) -> str:
    """What an asset holds between its `<svg>` tags."""
    source = (files("assets") / folder / f"{name}.svg").read_text(encoding="utf-8")
    return source[source.index(">", source.index("<svg")) + 1 : source.rindex("</svg>")]


def draw_svg(content: str, span: int, size: int) -> pygame.Surface:
    """Draw content that fills a square of `span` units onto one of `size` pixels."""
    side = max(1, size)
    return render_svg(content, (side, side), f"0 0 {span} {span}")


def render_svg(content: str, size: tuple[int, int], view_box: str) -> pygame.Surface:
    document = f'<svg width="{size[0]}" height="{size[1]}" viewBox="{view_box}">{content}</svg>'
    return pygame.image.load(BytesIO(document.encode()), "art.svg").convert_alpha()


def hex_code(colour: Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)
