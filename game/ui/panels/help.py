"""How to play, on one card."""

import pygame

from game.ui import theme
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button

_STEPS = (
    (
        "move",
        "1  Click a hex",
        "The ship moves there. Hatched hexes take power from other systems.",
    ),
    (
        "fire-all",
        "2  Click an enemy",
        "Every ready weapon fires. Hover first to see the exact odds.",
    ),
    ("check", "3  Press Space", "The activation ends, and the other team picks a ship."),
)
_IDEAS = (
    (
        "Winning",
        "Break the enemy fleet, or hold the beacon alone at the end of five rounds. At the "
        "round limit the score decides.",
    ),
    (
        "Range",
        "One hex is 1 AU. Most weapons lose accuracy with each. You may fire before or after "
        "you move.",
    ),
    (
        "Hull and modules",
        "Shields cut each hit. At 0 hull, further hits wreck modules and hurt crew until the "
        "ship is out.",
    ),
    (
        "Power",
        "Click the pips, or a preset, to overpower weapons, shields or the engine. Power that "
        "is used stays put.",
    ),
    (
        "Torpedoes",
        "One flies when its target's activation ends. Outrun it, hide in a nebula, or shoot "
        "it down.",
    ),
    (
        "Terrain",
        "Asteroids slow you and give cover. Nebulae hide you from afar. Planets block the "
        "line of fire.",
    ),
)
_KEYS = (
    "1 to 9 picks one weapon · Z undoes · Tab changes ship · right-click inspects a ship · "
    "Q, W and E change the overlay · drag or arrow keys pan · the wheel zooms · Esc cancels"
)


def help_card(close: Action, scale: float, screen: pygame.Rect) -> Canvas:
    card = Canvas(Box(0, 0, 1020, 640), scale, theme.PANEL)
    card.text("How to play", 32, 46, theme.TITLE)
    for box, (icon, title, body) in zip(Box(32, 84, 956, 112).columns(3, 14), _STEPS, strict=True):
        card.plate(box, theme.RAISED)
        card.icon(icon, box.x + 32, box.y + 32, 28, theme.ACCENT)
        card.text(title, box.x + 58, box.y + 32, theme.LARGE_STRONG)
        card.paragraph(body, box.x + 18, box.y + 56, box.w - 36)
    for n, (title, body) in enumerate(_IDEAS):
        box = Box(32, 226 + 132 * (n // 3), 956, 0).columns(3, 14)[n % 3]
        card.text(title.upper(), box.x + 2, box.y + 8, theme.CAPTION, theme.ACCENT)
        card.paragraph(body, box.x + 2, box.y + 24, box.w - 20)
    card.rule(486, 32)
    card.paragraph(_KEYS, 32, 504, 720, theme.SMALL)
    button(
        card,
        Box(808, 502, 180, 46),
        "Got it",
        close,
        key=pygame.K_ESCAPE,
        show_key=True,
        primary=True,
    )
    card.frame(572, theme.ACCENT)
    card.rect.center = screen.center
    return card
