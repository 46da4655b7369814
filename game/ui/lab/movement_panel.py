"""The right of the Lab for movement: speed and a course, or a chase."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate

from game.lab.chase import Chase
from game.lab.course import legs
from game.lab.movement_tables import leg_rows, shot_rows
from game.lab.speeds import jumps_in_words, speed_chart, speed_in_words
from game.lab.spreadsheets import Row
from game.ui import theme
from game.ui.lab.actions import LabActions
from game.ui.lab.charts_panel import INNER, PAD, WORKING, heading
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.charts import Series, line_chart
from game.ui.widgets.controls import button
from systems.core.offers import percent

_TOP, _ROW, _CHART = 58, 21, 250
_MOST_SHOTS = 8
_in_au = "{:g} AU".format


def _table(panel: Canvas, rows: Sequence[Row], top: float, widths: Sequence[float]) -> None:
    for n, row in enumerate(rows):
        ink = theme.TEXT if n else theme.SECONDARY
        for cell, x, width in zip(row, accumulate(widths, initial=PAD), widths, strict=False):
            panel.text(str(cell), x, top + _ROW * (n + 0.5), theme.SMALL, ink, room=width - 2)


def speed_panel(panel: Canvas, lab: LabActions) -> None:
    view, ship = lab.view, lab.tuned
    figure, working = speed_in_words(view, ship)
    y = heading(panel, f"{view.name(ship)[:24]} moves {figure}", working, _TOP)
    if chart := speed_chart(view, ship):
        panel.rule(y + 4, PAD)
        y = heading(panel, f"Speed by {chart.axis}", "", y + 10)
        lines = [Series(name, it, n) for n, (name, it) in enumerate(chart.lines.items())]
        line_chart(
            panel, Box(PAD, y, INNER, _CHART), lines, chart.ticks, _in_au, f"{chart.axis} {{}}"
        )
        y += _CHART
    panel.rule(y + 4, PAD)
    y = heading(panel, "Jumping", jumps_in_words(view, ship), y + 10)
    panel.rule(y + 4, PAD)
    note = "Choose Course above the map, and drag. It keeps its power, and the target stays."
    y = heading(panel, f"{view.name(lab.setup.attacker)[:24]}'s course", note, y + 10)
    if plotted := legs(lab.setup, lab.course):
        _table(panel, leg_rows(lab.setup, plotted), y, (46, 60, 48, 48, 48, 68, 68))


def _distances(chase: Chase, nearest: bool) -> list[float | None]:
    return [chase.start, *(it.nearest if nearest else it.gap for it in chase.stages)]


def chase_panel(panel: Canvas, lab: LabActions) -> None:
    data, view = lab.chart_data, lab.view
    if not (target := lab.setup.target):
        heading(panel, "No chase", "There is no enemy in sight", _TOP)
        return
    small, row = (
        partial(button, panel, style=theme.SMALL_STRONG),
        Box(PAD + 62, _TOP + 4, INNER - 62, 30),
    )
    panel.text("Pursuer", PAD, row.centre_y, theme.SMALL, theme.SECONDARY)
    for place, box in enumerate(row.columns(len(data.pursuers), 4)):
        chosen, pursuer = partial(setattr, lab, "pursuer", place), data.pursuers[place]
        name = view.name(pursuer) if place else "The ship"
        small(
            box, name, chosen, selected=pursuer == data.pursuer(lab.pursuer), name=f"pursuer {name}"
        )
    row = row.row(36, 30)
    panel.text("Target", PAD, row.centre_y, theme.SMALL, theme.SECONDARY)
    for box, label, runs in zip(row.columns(2, 4), ("Runs", "Stays"), (True, False), strict=True):
        small(
            box, label, partial(setattr, lab, "target_runs", runs), selected=runs == lab.target_runs
        )
    if not (chase := data.chase):
        heading(panel, "Let go to see it" if lab.held else WORKING, "", row.bottom + 10)
        return
    y = panel.paragraph(
        chase.verdict, PAD, row.bottom + 14, INNER, theme.LARGE_STRONG, theme.TEXT, 3
    )
    if not chase.stages:
        return
    note = "The pursuer acts first. Both keep their present power, and a manoeuvre lasts one round."
    y = heading(panel, "Distance by round", note, y + 8)
    lines = [Series("After the pursuer moves", _distances(chase, True), 0, True)]
    if any(it.gap != it.nearest for it in chase.stages):
        lines.append(Series("After the target", _distances(chase, False), 1))
    if lab.pinned and lab.pinned.chase:
        lines.append(Series("Pinned", _distances(lab.pinned.chase, True), None))
    ticks = [str(n) for n in range(max(len(it.values) for it in lines))]
    line_chart(panel, Box(PAD, y, INNER, _CHART - 20), lines, ticks, _in_au, "Round {}")
    y += _CHART - 14
    if chase.shots:
        header, *rows = shot_rows(lab.setup, chase)[: _MOST_SHOTS + 1]
        rows = [
            (name, f"round {first}", f"{away} AU", percent(float(hit)), f"{wear:.2f}")
            if hit != ""
            else (name, first)
            for name, first, away, hit, wear in rows
        ]
        _table(panel, [header, *rows], y, (128, 80, 54, 60, 58))
        y += _ROW * (len(rows) + 1) + 8
    panel.paragraph(
        f"{view.name(target)[:24]}. {jumps_in_words(view, target)}",
        PAD,
        y,
        INNER,
        theme.SMALL,
        most_lines=3,
    )
