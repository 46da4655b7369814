"""Each team's chance to win over a battle, with its swings and its mistakes."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from components.identity import BattleInfo
from game.lab.review import Review, Swing
from game.ui import theme
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.charts import stroke
from game.ui.widgets.shapes import Point, badge


def _points(change: float) -> str:
    return f"{round(100 * change):+}".replace("-", "−")


def swing_words(swing: Swing, setting: BattleInfo) -> str:
    team = setting.sides[swing.side].team
    return (
        f"{setting.team_name(team)} is then at {swing.chances[team]:.0%}: "
        f"{_points(swing.choice[team])} by the choice, and {_points(swing.dice[team])} by the dice."
    )


def numbered_mark(canvas: Canvas, number: int, x: float, y: float, ink: theme.Colour) -> None:
    canvas.image(badge(0, canvas.px(24), 0, theme.PANEL, ink), x, y)
    canvas.text(str(number), x, y, theme.SMALL_STRONG, ink, "centre")


def chance_lines(canvas: Canvas, review: Review, at: Callable[[int, float], Point]) -> None:
    """`at` places a chance after so many activations."""
    rows = [review.opening, *(it.chances for it in review.swings)]
    for team in reversed(range(len(review.opening))):
        for start, end in pairwise(at(n, row[team]) for n, row in enumerate(rows)):
            stroke(canvas, theme.TEAMS[team].colour, start, end, 2)


def chance_chart(
    canvas: Canvas,
    box: Box,
    review: Review,
    setting: BattleInfo,
    team: int,
    watch: Callable[[int], None],
) -> None:
    """Beneath the lines, a bar for each activation's choice and one for its dice."""
    swings, left = review.swings, box.x + 44
    area = Box(left, box.y + 8, box.right - left, box.h - 104)
    bars, pitch = area.row_at(area.bottom + 26, 64), area.w / max(1, len(swings))

    def at(done: int, chance: float) -> Point:
        return area.x + pitch * done, area.bottom - area.h * chance

    for share in (0, 0.5, 1):
        canvas.block(area.row_at(at(0, share)[1], 1), theme.BORDER)
        canvas.text(f"{share:.0%}", left - 7, at(0, share)[1], theme.TINY, theme.SECONDARY, "right")
    canvas.block(bars.row_at(bars.centre_y, 1), theme.BORDER)
    for words, ink, down in (("choice", theme.POWER, -8), ("dice", theme.OVERPOWER, 8)):
        canvas.text(words, left - 5, bars.centre_y + down, theme.TINY, ink, "right")
    legend = f"Bars go up for what helped {setting.team_name(team)}"
    canvas.text(legend, left, bars.bottom + 2, theme.TINY, theme.SECONDARY, room=area.w)
    labelled = -99.0
    for n, swing in enumerate(swings):
        x = at(n, 0)[0]
        if (not n or swings[n - 1].round < swing.round) and labelled + 30 < x:
            canvas.block(Box(labelled := x, area.y, 1, area.h), theme.RAISED)
            canvas.text(
                f"R{swing.round}",
                min(x, area.right - 22),
                area.bottom + 13,
                theme.TINY,
                theme.SECONDARY,
            )
        _bar(
            canvas,
            Box(x + pitch / 8, bars.y, pitch / 3, bars.h),
            swing.choice[team],
            theme.POWER,
            True,
        )
        _bar(
            canvas,
            Box(x + pitch / 2, bars.y, pitch / 3, bars.h),
            swing.dice[team],
            theme.OVERPOWER,
            False,
        )
        tip = Tip(f"Round {swing.round}: {swing.ship}", swing_words(swing, setting))
        canvas.spot(
            f"activation {n + 1}", Box(x, box.y, pitch, box.h), partial(watch, swing.place), tip
        )
    chance_lines(canvas, review, at)
    for number, mistake in enumerate(review.mistakes, 1):
        swing = mistake.swing
        x, y = at(swings.index(swing) + 1, swing.chances[setting.sides[swing.side].team])
        numbered_mark(canvas, number, min(x, area.right - 12), y, theme.DAMAGE)


def _bar(canvas: Canvas, box: Box, change: float, ink: theme.Colour, solid: bool) -> None:
    """A third of a battle fills it."""
    height = box.h / 2 * min(1, 3 * abs(change))
    if height >= 1:
        bar = box.row_at(box.centre_y - height * (change > 0), height)
        canvas.plate(bar, ink if solid else None, ink, 0)
