"""Colours, type and the measures of the layout. Lengths are pixels of a 1600×900 window."""

from typing import NamedTuple

Colour = tuple[int, int, int]

SPACE = (0x06, 0x0A, 0x13)
PANEL = (0x0C, 0x13, 0x20)
RAISED = (0x16, 0x21, 0x33)
BORDER = (0x29, 0x39, 0x50)
GRID = (0x7F, 0xA3, 0xD1)
TEXT = (0xEA, 0xF1, 0xFA)
SECONDARY = (0x9B, 0xAD, 0xC4)
DISABLED = (0x6F, 0x81, 0x9A)
ACCENT = (0x45, 0xD4, 0xF5)
OBJECTIVE = (0xF5, 0xE6, 0xA3)
FLAME = (0xFF, 0xB0, 0x55)
HEAT = (
    (0x1B, 0x21, 0x48),
    (0x26, 0x42, 0x72),
    (0x24, 0x67, 0x7F),
    (0x55, 0xA5, 0x97),
    (0xDC, 0xE6, 0xAE),
)


class TeamLook(NamedTuple):
    """Colour never tells teams apart alone: each has a shape of base too."""

    colour: Colour
    corners: int  # 0 is round
    tilt: float = 0


class Palette(NamedTuple):
    power: Colour
    overpower: Colour
    damage: Colour
    teams: tuple[Colour, ...]


USUAL = Palette(
    (0x7F, 0xE3, 0xA6),
    (0xC7, 0x9B, 0xFF),
    (0xFF, 0x64, 0x73),
    (
        ACCENT,
        (0xFF, 0x9D, 0x3B),
        (0xB6, 0xE8, 0x5A),
        (0xFF, 0x7F, 0xD0),
        (0x8F, 0x9C, 0xFF),
        (0xE8, 0xE8, 0xE8),
    ),
)
COLOUR_BLIND = Palette(
    (0xF2, 0xF2, 0xE0),
    (0x5C, 0x8C, 0xFF),
    (0xFF, 0x6A, 0x1F),
    (
        ACCENT,
        (0xFF, 0xD6, 0x2E),
        (0xE8, 0x5A, 0x1A),
        (0xFF, 0xFF, 0xF0),
        (0x5A, 0x66, 0xFF),
        (0xB0, 0x78, 0x8C),
    ),
)
_BASES = ((0, 0), (4, 0), (3, 0), (4, 45), (5, 0), (6, 0))

POWER: Colour
OVERPOWER: Colour
DAMAGE: Colour
TEAMS: tuple[TeamLook, ...]


def use_palette(palette: Palette) -> None:
    """These four can change while the game runs, so read them only when painting."""
    global POWER, OVERPOWER, DAMAGE, TEAMS
    POWER, OVERPOWER, DAMAGE, teams = palette
    TEAMS = tuple(TeamLook(colour, *base) for colour, base in zip(teams, _BASES, strict=True))


use_palette(USUAL)


class Style(NamedTuple):
    font: str
    size: float
    tracking: float = 0


_REGULAR, _STRONG = "Inter-Regular.otf", "Inter-SemiBold.otf"
_DISPLAY, _MONO = "Jura-Bold.otf", "JetBrainsMono-Bold.ttf"

TINY = Style(_REGULAR, 12)
SMALL = Style(_REGULAR, 13)
SMALL_STRONG = Style(_STRONG, 13)
BODY = Style(_REGULAR, 15)
STRONG = Style(_STRONG, 15)
LARGE = Style(_REGULAR, 18)
LARGE_STRONG = Style(_STRONG, 18)
FIGURE = Style(_STRONG, 20)
HEADLINE = Style(_STRONG, 46)
CAPTION = Style(_DISPLAY, 14, 1.8)
BRAND = Style(_DISPLAY, 19, 3.5)
TITLE = Style(_DISPLAY, 28, 0.8)
BANNER = Style(_DISPLAY, 54, 8)
KEY = Style(_MONO, 12)
DIE = Style(_MONO, 13)

DESIGN_SIZE = (1600, 900)
TOP_BAR = 52
SHIP_PANEL = 288
ACTION_BAR = 76
LOG_WIDTH = 264
# Heights of controls.
BUTTON, TAB, FIELD, SMALL_BUTTON = 48, 42, 40, 34
# Between things in a row, and from the edge of a card to what is in it.
GAP, SMALL_GAP = 8, 6
PAD, SMALL_PAD, WIDE_PAD = 28, 12, 32


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def heat(share: float) -> Colour:
    place = min(max(share, 0), 0.999) * (len(HEAT) - 1)
    return mix(HEAT[int(place)], HEAT[int(place) + 1], place % 1)
