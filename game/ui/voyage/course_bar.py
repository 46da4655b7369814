"""The strips above and below the sector: the voyage's figures, the job, and the next step."""

from collections.abc import Iterator
from typing import NamedTuple

import pygame

from game.ui import theme
from game.ui.voyage.log_panel import day_of
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button
from systems.core.mechanic import Stat
from systems.voyage.choosing import stats
from systems.voyage.jobs import brief
from systems.voyage.table import VoyageTable
from systems.voyage.wording import DAY


class Step(NamedTuple):
    label: str
    action: Action | None
    terms: str = ""
    tip: Tip | None = None


def _figures(table: VoyageTable) -> Iterator[Stat]:
    yield Stat("Purse", table.data.money(table.money), "The money of the voyage.")
    days = f"{day_of(table.hour)} of {table.season_ends // DAY}"
    yield Stat(
        "Day", days, "Enemies grow as the days pass, and the voyage is lost if the season ends."
    )
    yield from stats(table)


def paint_figures(page: Canvas, strip: Box, table: VoyageTable) -> None:
    x = strip.x
    for stat in _figures(table):
        width = max(
            page.text(stat.label, x, strip.y + 15, theme.TINY, theme.SECONDARY),
            page.text(stat.value, x, strip.y + 35, theme.STRONG),
        )
        page.spot(
            stat.label,
            Box(x - 6, strip.y + 4, width + 12, strip.h - 8),
            tip=Tip(stat.label, stat.about),
        )
        x += width + 30


def paint_course_bar(page: Canvas, bar: Box, table: VoyageTable, aim: str, step: Step) -> None:
    page.block(bar.top(1), theme.BORDER)
    x, contract, room = bar.x + 52, table.contract, bar.w - 400
    page.icon("flag", bar.x + 28, bar.y + 26, 22, theme.OBJECTIVE if contract else theme.DISABLED)
    job = contract and contract.job
    title = f"{job.title} · {table.data.money(job.pay)}" if job else "No job in hand"
    page.text(title, x, bar.y + 21, theme.STRONG, theme.OBJECTIVE if job else theme.TEXT, room=room)
    page.paragraph(brief(job) if job else aim, x, bar.y + 34, room, theme.SMALL, most_lines=2)
    box = Box(bar.right - 336, bar.y + 9, 324, theme.TAB)
    button(
        page,
        box,
        step.label,
        step.action,
        key=pygame.K_SPACE,
        show_key=True,
        primary=True,
        tip=step.tip,
        name="Next step",
    )
    refusal = step.tip and step.tip.refusal
    page.text(
        refusal or step.terms,
        box.centre_x,
        bar.y + 64,
        theme.TINY,
        theme.DAMAGE if refusal else theme.SECONDARY,
        "centre",
        box.w,
    )
