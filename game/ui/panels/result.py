"""How the battle came out."""

from collections.abc import Sequence

import pygame

from components.hull import Hull
from components.identity import Allegiance, BattleInfo, Id, Ship
from components.missions import GotThrough
from components.salvage import Survivors
from components.victory import Ending, Lost, Outcome
from game.lab.debrief import why_it_ended
from game.ui import theme
from game.ui.map.tokens import team_look_of, token
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button
from systems.core.view import View

_WIDTH = 920
_MOST_SHIPS = 6


def verdict(view: View, personal: bool) -> tuple[str, theme.Colour]:
    winner = view.one(Outcome).winner
    if winner is None:
        return "DRAW", theme.OBJECTIVE
    if personal:
        return ("VICTORY", theme.ACCENT) if winner == view.team else ("DEFEAT", theme.DAMAGE)
    return f"{view.one(BattleInfo).team_name(winner)} wins".upper(), theme.TEAMS[winner].colour


def result_card(
    view: View,
    personal: bool,
    foot: str,
    answers: Sequence[tuple[str, Action, int | None]],
    scale: float,
    screen: pygame.Rect,
) -> Canvas:
    card = Canvas(Box(0, 0, _WIDTH, 880), scale, theme.PANEL)
    words, colour = verdict(view, personal)
    card.text(words, _WIDTH / 2, 68, theme.BANNER, colour, "centre", _WIDTH - 64)
    card.text(
        why_it_ended(view), _WIDTH / 2, 120, theme.BODY, theme.SECONDARY, "centre", _WIDTH - 64
    )
    teams, y = view.one(BattleInfo).teams, 152.0
    across = 2 if len(teams) in (2, 4) else 3
    for first in range(0, len(teams), across):
        boxes = Box(theme.WIDE_PAD, y, _WIDTH - 64, 0).columns(across, 20)
        y = 12 + max(
            _team(card, view, team, box) for team, box in zip(teams[first:], boxes, strict=False)
        )
    for n, (box, (label, action, key)) in enumerate(
        zip(
            Box(theme.WIDE_PAD, y + 6, _WIDTH - 64, 50).columns(len(answers), 12),
            answers,
            strict=True,
        )
    ):
        button(
            card, box, label, action, key=key, show_key=len(answers) < 5 or n == 0, primary=n == 0
        )
    card.text(foot, _WIDTH / 2, y + 76, theme.SMALL, theme.SECONDARY, "centre")
    return card.centre_on(screen, y + 96, colour)


def _team(card: Canvas, view: View, team: int, box: Box) -> float:
    card.team_mark(team, box.x + 8, box.y + 12, 14)
    card.text(
        view.one(BattleInfo).team_name(team),
        box.x + 24,
        box.y + 12,
        theme.LARGE_STRONG,
        room=box.w - 110,
    )
    if (outcome := view.one(Outcome)).ending is Ending.ROUND_LIMIT:
        words = f"score {outcome.scores[team]:g}"
        card.text(words, box.right, box.y + 12, theme.BODY, theme.SECONDARY, "right")
    ships = [ship for ship, _ in view.each(Ship) if view.get(ship, Allegiance).team == team]
    y = box.y + 32
    for ship in ships[:_MOST_SHIPS]:
        _ship(card, view, ship, box.row_at(y, 36))
        y += 39
    if len(ships) > _MOST_SHIPS:
        card.text(
            f"and {len(ships) - _MOST_SHIPS} more", box.x, y + 6, theme.SMALL, theme.SECONDARY
        )
    return y + 10


def fate_of(view: View, ship: Id) -> tuple[str, theme.Colour]:
    lost, hull = view.find(ship, Lost), view.find(ship, Hull)
    state = (
        lost.fate.label if lost else f"hull {hull.points} / {hull.maximum}" if hull else "unseen"
    )
    if people := view.find(ship, Survivors):
        state += f" · {people.escaped} of {people.crew} live"
    return state, theme.DAMAGE if lost and not view.has(ship, GotThrough) else theme.SECONDARY


def _ship(card: Canvas, view: View, ship: Id, row: Box) -> None:
    card.plate(row, theme.RAISED)
    card.image(
        token(view.get(ship, Ship).silhouette, team_look_of(view, ship), card.px(30), 0, False),
        row.x + 22,
        row.centre_y,
    )
    words, ink = fate_of(view, ship)
    width = card.text(words, row.right - 10, row.centre_y, theme.SMALL, ink, "right")
    card.text(view.name(ship), row.x + 46, row.centre_y, theme.BODY, room=row.w - 62 - width)
