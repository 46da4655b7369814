"""Ships, icons and lights. Results are cached and shared, so copy one before changing it.

A ship's SVG is 100 units square, nose up, and stays inside the inscribed circle. It holds the
groups `exhaust` and `hull`, and paints its trim in `TRIM_PLACEHOLDER`. Paths of class `plate`
make up its ghost. A path whose last attribute is a class from `BEVEL_BEARINGS` is a bevel, and is
shaded afresh at each heading so that the light stays at the upper left.
"""

import math
import re
import zlib
from functools import lru_cache

import numpy as np
import pygame

from game.ui.art.pixels import (
    centred_grid,
    fractal_noise,
    gradient,
    opaque_surface,
    seeded,
    smoothstep,
    translucent_surface,
)
from game.ui.art.svg import draw_svg, hex_code, svg_content
from game.ui.theme import Colour

SHIP_SPAN = 100
ICON_SPAN = 24
TRIM_PLACEHOLDER = "#45d4f5"
BEVEL_BEARINGS = {"fore": 0, "starboard": 90, "aft": 180, "port": 270}
LIGHT_BEARING = 315
LARGEST_SMALL_SHIP = 192  # pixels


def ship_sprite(
    silhouette: str, colour: Colour, size: int, heading: float, *, wrecked: bool = False
) -> pygame.Surface:
    """A ship centred in a square. The heading is in degrees clockwise from up."""
    draw = _small_ship if size <= LARGEST_SMALL_SHIP else _large_ship
    return draw(silhouette, colour, size, heading, wrecked)


def _draw_ship(
    silhouette: str, colour: Colour, size: int, heading: float, wrecked: bool
) -> pygame.Surface:
    content = _shade_bevels(svg_content("ships", silhouette), heading)
    content = content.replace(TRIM_PLACEHOLDER, hex_code(colour))
    if not wrecked:
        return _draw_turned(content, size, heading)
    wreck = _draw_turned(content.replace('id="exhaust"', 'display="none"'), size, heading)
    _scorch(wreck, silhouette, heading)
    return wreck


# Two caches, so that a large ship turning on screen cannot fill hundreds of megabytes.
_small_ship = lru_cache(maxsize=256)(_draw_ship)
_large_ship = lru_cache(maxsize=16)(_draw_ship)


@lru_cache(maxsize=32)
def ghost_sprite(silhouette: str, colour: Colour, size: int, heading: float) -> pygame.Surface:
    """A translucent line drawing that lines up with `ship_sprite`."""
    outlines = re.findall(r'class="plate" d="([^"]+)"', svg_content("ships", silhouette))
    plates = "".join(f'<path d="{outline}"/>' for outline in outlines)
    line_width = max(0.9, 0.85 * SHIP_SPAN / max(1, size))
    style = f'fill="#383838" stroke="#e6e6e6" stroke-width="{line_width}" stroke-linejoin="bevel"'
    # Opaque greys let upper plates hide the lines beneath; brightness then becomes opacity.
    drawing = _draw_turned(f'<g transform="translate(50 50)" {style}>{plates}</g>', size, heading)
    opacity = pygame.surfarray.array_red(drawing) / 255 * pygame.surfarray.array_alpha(drawing)
    drawing.fill(colour)
    pygame.surfarray.pixels_alpha(drawing)[:] = opacity
    return drawing


@lru_cache(maxsize=512)
def icon(name: str, size: int, colour: Colour) -> pygame.Surface:
    """A line icon. Only its white takes the colour, so the logo keeps its own."""
    content = svg_content("icons", name).replace('"#fff"', f'"{hex_code(colour)}"')
    return draw_svg(content, ICON_SPAN, size)


@lru_cache(maxsize=32)
def glow(radius: int, colour: Colour) -> pygame.Surface:
    """A soft light on black, two radii across, for `BLEND_RGB_ADD`."""
    side = max(1, 2 * radius)
    light = pygame.transform.smoothscale(_white_glow(), (side, side))
    # Blending with a blit is vectorised; blending with a fill is not.
    tint = pygame.Surface((side, side))
    tint.fill(colour)
    light.blit(tint, (0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return light


@lru_cache(maxsize=1)
def _white_glow() -> pygame.Surface:
    distance = np.hypot(*centred_grid(192))
    brightness = np.exp(-3.5 * distance**2) * smoothstep(1, 0, distance)
    return opaque_surface(np.dstack([brightness * 255] * 3))


def _draw_turned(content: str, size: int, heading: float) -> pygame.Surface:
    return draw_svg(f'<g transform="rotate({heading:.2f} 50 50)">{content}</g>', SHIP_SPAN, size)


def _shade_bevels(content: str, heading: float) -> str:
    for side, bearing in BEVEL_BEARINGS.items():
        light = math.cos(math.radians(bearing + heading - LIGHT_BEARING))
        paint, opacity = ("#fff", 0.7 * light) if light > 0 else ("#0a0f24", -0.55 * light)
        style = f'style="fill:{paint};fill-opacity:{opacity:.2f}"'
        content = content.replace(f'class="{side}"', style)
    return content


def _scorch(ship: pygame.Surface, silhouette: str, heading: float) -> None:
    width = ship.get_width()
    soot = _soot(silhouette)
    # Half as wide again as the ship, so that it covers the corners at any heading.
    soot = pygame.transform.rotozoom(soot, -heading, 1.5 * width / soot.get_width())
    place = soot.get_rect(center=ship.get_rect().center)
    ship.blit(soot, place, special_flags=pygame.BLEND_RGB_MULT)


@lru_cache(maxsize=16)
def _soot(silhouette: str) -> pygame.Surface:
    noise = fractal_noise(seeded(zlib.crc32(silhouette.encode())), 128, 9, 2.2)
    shades = [(36, 32, 36), (70, 56, 54), (120, 104, 98), (132, 130, 138), (146, 146, 156)]
    return translucent_surface(gradient(0.52 + 0.3 * noise, shades), np.ones_like(noise))
