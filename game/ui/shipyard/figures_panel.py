"""What a draft comes to: its cost, its budgets, anything illegal, and its damage by range."""

from collections.abc import Sequence

from components.equipment import Equipment
from game.lab.range_curves import Curve, curves
from game.lab.setup import LabSetup
from game.shipyard.draft import Draft
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.shipyard.design_views import paint_budget, paint_deck_plan
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.charts import Series, line_chart
from game.ui.widgets.controls import button
from systems.core.sliced_work import Work

_MOST_LINES = 6


def damage_by_range(draft: Draft, foe: Draft) -> Work[list[Series]]:
    """A line for each kind of weapon."""
    setup = LabSetup.of_designs(draft.design, foe.design)
    kinds: dict[str, Curve] = {}
    for curve in (yield from curves(setup)):
        if any(curve.odds):
            kinds.setdefault(setup.view.get(curve.weapon, Equipment).kind, curve)
    return [
        Series(curve.name[:18], [odds and odds.wear for odds in curve.odds], n)
        for n, curve in enumerate(list(kinds.values())[:_MOST_LINES])
    ]


def paint_figures(
    page: Canvas,
    area: Box,
    draft: Draft,
    lines: Sequence[Series] | None,
    plan: bool,
    switch: Action,
) -> None:
    """`switch` changes between the deck plan and the chart, whose `lines` may be still to come."""
    design, x, y = draft.design, area.x, area.y
    page.image(
        ship_sprite(design.listing().silhouette, theme.ACCENT, page.px(140), 40),
        area.right - 66,
        y + 60,
    )
    page.text(design.name, x, y + 18, theme.TITLE, room=area.w - 140)
    page.text(design.hull_class, x, y + 48, theme.BODY, theme.SECONDARY, room=area.w - 140)
    width = page.text(str(design.total_cost), x, y + 96, theme.HEADLINE)
    page.text(
        "points" if "cost" in draft.content else "points, estimated",
        x + width + 8,
        y + 106,
        theme.SMALL,
        theme.SECONDARY,
    )
    y += 136
    for budget in draft.budgets:
        paint_budget(page, Box(x, y, area.w, 32), budget)
        y += 40
    verdict = Box(x, y + 2, area.w, 62)
    ink = theme.DAMAGE if draft.problems else theme.POWER
    page.plate(verdict, theme.mix(theme.PANEL, ink, 0.1), theme.mix(theme.PANEL, ink, 0.5))
    page.icon("threat" if draft.problems else "check", x + 22, verdict.centre_y, 20, ink)
    if draft.problems:
        words = " ".join(f"{it.rstrip('.')}." for it in draft.problems)
        page.paragraph(words, x + 42, verdict.y + 3, area.w - 50, theme.SMALL, theme.TEXT, 3)
        page.spot("Problems", verdict, tip=Tip("Not legal yet", words))
    else:
        page.text("Legal, and ready to fly", x + 42, verdict.centre_y, theme.BODY)
    y = verdict.bottom + 22
    page.caption("DECK PLAN" if plan else "DAMAGE BY RANGE (AU)", x, y)
    other = Box(area.right - 96, y - 13, 96, 26)
    button(page, other, "Damage" if plan else "Deck plan", switch, style=theme.SMALL_STRONG)
    if plan:
        paint_deck_plan(page, Box(x, y + 16, area.w, area.bottom - y - 16), design)
    elif lines:
        ticks = [str(away) for away in range(len(lines[0].values))]
        line_chart(page, Box(x, y + 14, area.w, area.bottom - y - 14), lines, ticks, "{:g}".format)
    else:
        words = "Working it out…" if lines is None else "It has no weapon that can fire."
        page.text(words, x, y + 34, theme.BODY, theme.DISABLED)
