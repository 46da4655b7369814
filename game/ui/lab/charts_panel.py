"""The right of the Lab: odds by range, the spread of outcomes, and rounds of fire."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from game.lab.trials import ROUNDS
from game.ui import theme
from game.ui.lab.chart_data import ChartData, Tab
from game.ui.map.tokens import tag
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.charts import Plot, Series, histogram, line_chart, stroke
from game.ui.widgets.controls import button
from game.ui.widgets.shapes import badge
from systems.attacks.forecast import Forecast
from systems.attacks.gunnery import gunnery_of, show_working
from systems.core.offers import percent

WIDTH, SUMMARY = 416, 112
PAD = 18
WORKING = "Working it out…"
INNER = WIDTH - 2 * PAD


class Marker(NamedTuple):
    """What the present range is marked on."""

    plot: Plot
    values: Sequence[float | None]
    words: Callable[[float], str]


def tab_row(panel: Canvas, chosen: Tab, choose: Callable[[Tab], None]) -> None:
    panel.block(Box(0, 0, 1, panel.height), theme.BORDER)
    for box, tab in zip(Box(PAD - 4, 12, INNER + 8, 36).columns(len(Tab), 5), Tab, strict=True):
        button(
            panel,
            box,
            tab.value,
            partial(choose, tab),
            selected=tab is chosen,
            style=theme.SMALL_STRONG,
        )


def heading(panel: Canvas, title: str, note: str, top: float) -> float:
    panel.text(title, PAD, top + 14, theme.LARGE_STRONG, room=INNER)
    return panel.paragraph(note, PAD, top + 27, INNER, theme.SMALL, most_lines=3) + 4


def _halves(panel: Canvas) -> list[Box]:
    height = (panel.height - 60) / 2
    panel.rule(58 + height, PAD)
    return [Box(PAD, 58 + (height + 4) * n, INNER, height - 6) for n in range(2)]


def range_charts(panel: Canvas, chart_data: ChartData, pinned: ChartData | None) -> list[Marker]:
    if not chart_data.curves:
        title = "No attack" if chart_data.ready else WORKING
        heading(panel, title, chart_data.refusal or "", 58)
        return []
    places, markers = len(chart_data.curves[0].odds), []
    ticks = [str(away) for away in range(places)]
    sampled = any(odds and odds.trials for it in chart_data.curves for odds in it.odds)
    how = "Estimated" if sampled else "Exact"
    measures: tuple[tuple[str, str, Callable[[Forecast], float], Callable[[float], str]], ...] = (
        (
            "Chance to hit by range",
            f"{how}, along the present arc. In AU",
            lambda it: float(it.hit),
            percent,
        ),
        (
            "Expected damage by range",
            f"{how}, for one attack. A miss counts as 0",
            lambda it: it.wear,
            "{:.3g}".format,
        ),
    )
    for box, (title, note, read, words) in zip(_halves(panel), measures, strict=True):
        top = heading(panel, title, note, box.y)
        lines = _lines(chart_data, read)
        if pinned:
            lines += [
                it._replace(name=f"Pinned {it.name.lower()}", style=None, bold=False)
                for it in _lines(pinned, read)
                if it.bold
            ]
        plot = line_chart(
            panel, box.row_at(top, box.bottom - top), lines, ticks, words, "Range {} AU"
        )
        markers += [Marker(plot, it.values, words) for it in lines if it.bold]
    return markers


def _lines(chart_data: ChartData, read: Callable[[Forecast], float]) -> list[Series]:
    """Of weapons whose odds are the same, only one is drawn."""
    lines: list[Series] = []
    chosen = [it.odds for it in chart_data.curves if it.weapon == chart_data.setup.weapon]
    for n, curve in enumerate(chart_data.curves):
        bold = curve.weapon == chart_data.setup.weapon
        drawn = (*chosen, *(it.odds for it in chart_data.curves[:n]))
        if bold or (any(curve.odds) and curve.odds not in drawn):
            values = [read(odds) if odds else None for odds in curve.odds]
            lines.append(Series(curve.name, values, len(lines), bold))
    return sorted(lines, key=lambda it: not it.bold)[:8]


def mark_range(panel: Canvas, markers: Sequence[Marker], away: int) -> None:
    for plot, values, words in markers:
        x, base = plot.at(away, 0)
        stroke(panel, theme.TEAMS[1].colour, (x, plot.area.y), (x, base), 1, 4)
        panel.image(
            tag(f"{away} AU", theme.TEAMS[1].colour, panel.scale, solid=True),
            min(x, WIDTH - 28),
            base + 14,
        )
        if (value := values[away]) is not None:
            y, side = plot.at(away, value)[1], -1 if x > plot.area.right - 60 else 1
            panel.image(badge(0, panel.px(17), 0, theme.ACCENT, theme.TEXT), x, y)
            panel.image(
                tag(words(value), theme.TEXT, panel.scale), x + 34 * side, max(plot.area.y, y - 16)
            )


def spread_charts(
    panel: Canvas, chart_data: ChartData, pinned: ChartData | None, settled: bool
) -> None:
    """A volley takes too long to follow while a ship is being dragged."""
    setup, (upper, lower) = chart_data.setup, _halves(panel)
    if chart_data.one and (attack := setup.attack):
        defender = gunnery_of(setup.view).defender(setup.view, attack.target)
        working = show_working(
            attack.guns(setup.view)[0].factors(defender, attack.bearing(setup.view))
        )
        _spread(
            panel,
            upper,
            f"One attack: {chart_data.weapon_name.lower()}",
            working,
            chart_data.one,
            pinned.one if pinned else None,
        )
    else:
        heading(panel, "One attack", chart_data.refusal or WORKING, upper.y)
    if not chart_data.broadside:
        reason = setup.refusal(setup.volley) or "It is that one attack"
        heading(panel, "A whole volley", reason, lower.y)
    elif not settled:
        heading(panel, "A whole volley", "Let go to see it", lower.y)
    elif chart_data.volley:
        names = ", ".join(setup.view.name(gun.id) for gun in chart_data.broadside.guns(setup.view))
        _spread(
            panel,
            lower,
            "A whole volley",
            names,
            chart_data.volley,
            (pinned.volley or pinned.one) if pinned else None,
        )


def _spread(
    panel: Canvas, box: Box, title: str, note: str, odds: Forecast, pinned: Forecast | None
) -> None:
    top = heading(panel, title, note, box.y)
    caption = "Hull loss" if odds.total_loss == odds.hull_loss else "Shield and hull loss"
    means = [sum(n * p for n, p in it.total_loss.items()) for it in filter(None, (odds, pinned))]
    how = f"≈ from {odds.trials:,} trials" if odds.trials else "exact"
    words = f"{caption}, {how}. Mean {float(means[0]):.2f}" + "".join(
        f"; pinned (ticks) {float(it):.2f}" for it in means[1:]
    )
    panel.text(words, box.x, top + 10, theme.SMALL_STRONG, room=box.w)
    bars = box.row_at(top + 26, box.bottom - top - 26)
    histogram(panel, bars, odds.total_loss, pinned.total_loss if pinned else None)
    for points, cell in enumerate(
        bars.columns(max([*odds.total_loss, *(pinned.total_loss if pinned else ())]) + 1, 0)
    ):
        chance = odds.total_loss.get(points, Fraction(0))
        exact = f"Exactly {chance}. " * (chance.denominator < 10**9 and not odds.trials)
        more = sum(p for n, p in odds.total_loss.items() if n >= points)
        panel.spot(
            f"{title} {points}",
            cell,
            tip=Tip(
                f"Odds of losing {points}: {float(chance):.2%}",
                f"{exact}This much or more: {float(more):.2%}.",
            ),
        )


def rounds_chart(panel: Canvas, chart_data: ChartData, pinned: ChartData | None) -> None:
    tallies = dict(chart_data.tallies)
    if pinned and pinned.tallies:
        name = list(pinned.tallies)[-1]
        tallies[f"Pinned {name.lower()}"] = pinned.tallies[name]
    title = "Chance that the target is out, by round"
    if not chart_data.tallies:
        heading(panel, title, "Sampling…" if chart_data.sampling else chart_data.refusal or "", 58)
        return
    trials = min(tally.trials for tally in tallies.values())
    note = (
        f"Sampled from {trials} trials, with 95% intervals. Neither ship moves, the target "
        "holds its fire, and a surrender counts."
    )
    top = heading(panel, title, note, 58)
    shares = {name: [it.share(n) for n in range(ROUNDS)] for name, it in tallies.items()}
    lines = [
        Series(
            name,
            [it[0] for it in rows],
            n if name in chart_data.tallies else None,
            not n,
            [it[1:] for it in rows],
        )
        for n, (name, rows) in enumerate(shares.items())
    ]
    table = panel.height - 24 * (ROUNDS + 1) - 14
    line_chart(
        panel,
        Box(PAD, top, INNER, table - top - 12),
        lines,
        [str(n + 1) for n in range(ROUNDS)],
        percent,
        "Round {}",
    )
    columns = Box(PAD + 46, 0, INNER - 46, 0).columns(len(lines), 4)
    panel.text("Round", PAD, table + 12, theme.SMALL, theme.SECONDARY)
    for n in range(ROUNDS):
        panel.text(str(n + 1), PAD, table + 36 + 24 * n, theme.SMALL, theme.SECONDARY)
    for column, series in zip(columns, lines, strict=True):
        panel.text(
            series.name, column.right, table + 12, theme.SMALL_STRONG, series.ink, "right", column.w
        )
        for n, (share, low, high) in enumerate(shares[series.name]):
            words = f"≈{share:.0%} ({100 * low:.0f}–{100 * high:.0f})"
            panel.text(words, column.right, table + 36 + 24 * n, theme.SMALL, align="right")


def summary(panel: Canvas, chart_data: ChartData, pinned: ChartData | None) -> Canvas:
    panel.block(Box(0, 0, 1, panel.height), theme.BORDER)
    box, odds = Box(theme.SMALL_PAD, 0, WIDTH - 24, SUMMARY - 10), chart_data.one
    panel.plate(box, theme.RAISED)
    title = chart_data.weapon_name + (
        f" at {chart_data.distance} AU" if chart_data.distance is not None else ""
    )
    room = box.w - 28
    if recoil := chart_data.recoil:
        loss = sum(points * chance for points, chance in recoil.total_loss.items())
        cost = f"Own loss {float(loss):.2f}" + f" · {percent(recoil.out)} out" * bool(recoil.out)
        room -= panel.text(cost, box.right - 14, 18, theme.SMALL_STRONG, theme.DAMAGE, "right") + 8
    panel.text(title.upper(), box.x + 14, 18, theme.CAPTION, theme.SECONDARY, room=room)
    if odds is None:
        panel.paragraph(
            chart_data.refusal or WORKING,
            box.x + 14,
            36,
            box.w - 28,
            theme.LARGE_STRONG,
            theme.DAMAGE if chart_data.refusal else theme.SECONDARY,
            2,
        )
        return panel
    labels = f"to {chart_data.verb}", "damage", "critical", "out"
    others = [f"pinned {it}" for it in _figures(pinned.one)] if pinned and pinned.one else [""] * 4
    cells = Box(box.x + 14, 0, box.w - 20, 0).columns(4, 0)
    for cell, label, figure, other in zip(cells, labels, _figures(odds), others, strict=True):
        panel.text(figure, cell.x, 47, theme.FIGURE._replace(size=26))
        panel.text(label, cell.x, 73, theme.SMALL, theme.SECONDARY)
        panel.text(other, cell.x, 90, theme.TINY, theme.OBJECTIVE)
    exact = {chart_data.verb.capitalize(): odds.hit, "critical": odds.critical, "out": odds.out}
    how = f"Estimated from {odds.trials:,} trials" if odds.trials else "Exact odds"
    about = ", ".join(f"{name} {chance}" for name, chance in exact.items())
    panel.spot("Summary", box, tip=Tip(how, f"{about}."))
    return panel


def _figures(odds: Forecast) -> tuple[str, ...]:
    figures = percent(odds.hit), f"{odds.wear:.2f}", percent(odds.critical), percent(odds.out)
    return tuple(odds.sign.strip() + it for it in figures)
