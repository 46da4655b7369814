"""How to play, on one card."""

import pygame

from game.catalog.books import book_info
from game.catalog.files import DATA, read_toml
from game.ui import theme
from game.ui.keys import key_name
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button

_STEPS = (
    (
        "move",
        "1  Click a hex",
        "The ship moves there. Hovering first shows the shots that it would have.",
    ),
    (
        "fire-all",
        "2  Click an enemy",
        "Every ready weapon fires. Hover first to see the exact odds.",
    ),
    ("check", "3  Press {end}", "The activation ends, and the other team picks a ship."),
)
_KEYS = (
    (pygame.K_z, "undoes"),
    (pygame.K_TAB, "changes ship"),
    (pygame.K_u, "opens the deck plan"),
    (pygame.K_o, "lists the overlays"),
    (pygame.K_l, "opens the Lab"),
    (pygame.K_x, "points at an enemy"),
)
_CONTROLS = "right-click inspects · dragging pans · the wheel zooms · arrows and Enter point"


def help_card(
    rulebook: str, close: Action, rules: Action, scale: float, screen: pygame.Rect
) -> Canvas:
    card = Canvas(Box(0, 0, 1020, 640), scale, theme.PANEL)
    card.text("How to play", theme.WIDE_PAD, 46, theme.TITLE)
    for box, (icon, title, body) in zip(
        Box(theme.WIDE_PAD, 84, 956, 112).columns(3, 14), _STEPS, strict=True
    ):
        card.plate(box, theme.RAISED)
        card.icon(icon, box.x + 32, box.y + 32, 28, theme.ACCENT)
        card.text(
            title.format(end=key_name(pygame.K_SPACE)), box.x + 58, box.y + 32, theme.LARGE_STRONG
        )
        card.paragraph(body, box.x + 18, box.y + 56, box.w - 36)
    ideas = book_info(rulebook).how_to_play | read_toml(DATA / "help.toml")
    for n, (title, body) in enumerate(ideas.items()):
        box = Box(theme.WIDE_PAD, 226 + 132 * (n // 3), 956, 0).columns(3, 14)[n % 3]
        card.text(title.upper(), box.x + 2, box.y + 8, theme.CAPTION, theme.ACCENT)
        card.paragraph(body, box.x + 2, box.y + 24, box.w - 20)
    card.rule(486, theme.WIDE_PAD)
    keys = " · ".join(f"{key_name(key)} {words}" for key, words in _KEYS)
    card.paragraph(f"{keys} · {_CONTROLS}", theme.WIDE_PAD, 498, 570, theme.SMALL)
    button(card, Box(620, 502, 178, 46), "All the rules", rules, icon="help", key=pygame.K_F1)
    button(
        card,
        Box(808, 502, 180, 46),
        "Got it",
        close,
        key=pygame.K_ESCAPE,
        show_key=True,
        primary=True,
    )
    return card.centre_on(screen, 572)
