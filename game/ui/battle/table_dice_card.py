"""The card that asks for a die that has been rolled on a real table."""

from collections.abc import Callable
from functools import partial

import pygame

from game.match.table_dice import DieWanted, TableDice
from game.ui import theme
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button

_WIDTH, _ACROSS = 620, 10


def table_dice_card(
    dice: TableDice,
    wanted: DieWanted,
    doing: str,
    act: Callable[[Action], None],
    scale: float,
    screen: pygame.Rect,
) -> Canvas:
    """It sits low on the screen, so that the map stays in view."""
    card, roll = Canvas(Box(0, 0, _WIDTH, 400), scale, theme.PANEL), wanted.roll
    area = Box(0, 0, _WIDTH, 0).inset(theme.PAD, 0)
    card.text(doing.upper(), area.x, 26, theme.CAPTION, theme.SECONDARY, room=area.w)
    card.text(
        f"Roll {roll.dice} for {roll.purpose}".removesuffix(" for "),
        area.x,
        58,
        theme.TITLE,
        room=area.w,
    )
    which = f"Die {len(roll.faces) + 1} of {roll.dice.number}. " * (roll.dice.number > 1)
    given = f" So far: {', '.join(map(str, roll.faces))}." * bool(roll.faces)
    card.text(
        f"{which}Click the face that it shows.{given}",
        area.x,
        90,
        theme.BODY,
        theme.SECONDARY,
        room=area.w,
    )
    y = 110.0
    for first in range(1, roll.dice.sides + 1, _ACROSS):
        faces = range(first, min(first + _ACROSS, roll.dice.sides + 1))
        for box, face in zip(area.row_at(y, theme.BUTTON).columns(_ACROSS, 5), faces, strict=False):
            key = pygame.K_0 + face if roll.dice.sides < 10 else None
            answer = partial(act, partial(dice.answer, face))
            button(card, box, str(face), answer, key=key, style=theme.FIGURE, name=f"face {face}")
        y += theme.BUTTON + 5
    rest, back = area.row_at(y + 10, theme.FIELD).columns(2, theme.GAP)
    button(
        card,
        rest,
        "Roll the rest for me",
        partial(act, dice.roll_the_rest),
        key=pygame.K_r,
        show_key=True,
    )
    label = "Start its dice again" if wanted.given else "Cancel the order"
    button(card, back, label, partial(act, dice.start_again), key=pygame.K_ESCAPE, show_key=True)
    card.frame(y + 70, theme.ACCENT)
    card.rect.midbottom = screen.centerx, screen.bottom - card.px(8)
    return card
