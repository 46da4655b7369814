"""Which of the Lab's charts is showing, and when it must be drawn again."""

from collections.abc import Iterator
from functools import partial

from game.ui.lab import charts_panel
from game.ui.lab.actions import LabActions
from game.ui.lab.chart_data import ChartData, Tab
from game.ui.lab.movement_panel import chase_panel, speed_panel
from game.ui.widgets.canvas import Box, Canvas

_SAMPLE_SECONDS = 0.004
_MOST_STALE = 10  # frames for which the last charts stay, so that they do not flicker in a drag


class ChartTabs:
    def __init__(self, lab: LabActions) -> None:
        self._lab = lab
        self._shown = lab.chart_data
        self._markers: list[charts_panel.Marker] = []

    @property
    def tab(self) -> Tab:
        return self._lab.tab

    @property
    def _charted(self) -> list[ChartData]:
        return list(filter(None, (self._lab.chart_data, self._lab.pinned)))

    @property
    def _sampled(self) -> list[ChartData]:
        return self._charted * (self.tab in (Tab.SPREAD, Tab.ROUNDS, Tab.CHASE))

    @property
    def sampling(self) -> bool:
        waiting = not all(it.ready for it in self._charted)
        return waiting or any(it.sampling for it in self._sampled)

    def work(self) -> None:
        for chart_data in self._charted:
            chart_data.work_on_odds(_SAMPLE_SECONDS)
        for chart_data in () if self._lab.held else self._sampled:
            seconds = _SAMPLE_SECONDS / len(self._sampled)
            if self.tab is Tab.CHASE:
                chart_data.work_on_chase(self._lab.pursuer, self._lab.target_runs, seconds)
            else:
                (chart_data.sample if self.tab is Tab.ROUNDS else chart_data.work_on_volley)(
                    seconds
                )

    def panels(self, area: Box) -> Iterator[Canvas]:
        lab = self._lab
        if self.tab.of_movement:
            chases = tuple(id(it.chase) for it in self._charted)
            state = (
                self.tab,
                *self._charted,
                chases,
                lab.course,
                lab.tuned,
                lab.pursuer,
                lab.target_runs,
            )
            yield lab.sheets.get("chart", state, partial(self._chart, area))
            return
        if lab.chart_data.ready or lab.chart_data.frames_waited > _MOST_STALE:
            self._shown = lab.chart_data
        chart_data, pinned, get = self._shown, lab.pinned, lab.sheets.get
        ready = chart_data.ready, bool(chart_data.one), pinned and pinned.ready
        box = area.top(area.h - charts_panel.SUMMARY)
        foot = area.row_at(box.bottom, charts_panel.SUMMARY)
        yield get(
            "summary",
            (chart_data, pinned, ready),
            lambda: charts_panel.summary(lab.blank(foot), chart_data, pinned),
        )
        if self.tab is not Tab.RANGE:
            tallies = tuple(
                (it.sampling, bool(it.volley), *it.tallies.values()) for it in self._sampled
            )
            yield get(
                "chart",
                (self.tab, chart_data, pinned, ready, lab.held, tallies),
                partial(self._chart, box),
            )
            return
        # The curves seldom change as a ship is dragged, so only their marker is drawn again.
        lines = tuple(
            (it.name, *(o and (o.hit, o.wear) for o in it.odds)) for it in chart_data.curves
        )
        shows = lines, chart_data.setup.weapon, pinned, ready, not lines and chart_data.refusal
        plain = get("curves", shows, partial(self._chart, box))

        def marked() -> Canvas:
            panel = plain.copy()
            charts_panel.mark_range(panel, self._markers, chart_data.distance or 0)
            return panel

        yield get("chart", (plain, chart_data.distance), marked)

    def _chart(self, box: Box) -> Canvas:
        lab = self._lab
        panel = lab.blank(box)
        charts_panel.tab_row(panel, self.tab, lab.open_tab)
        if self.tab is Tab.RANGE:
            self._markers = charts_panel.range_charts(panel, self._shown, lab.pinned)
        elif self.tab.of_movement:
            (speed_panel if self.tab is Tab.SPEED else chase_panel)(panel, lab)
        elif self.tab is Tab.SPREAD:
            charts_panel.spread_charts(panel, self._shown, lab.pinned, lab.held is None)
        else:
            charts_panel.rounds_chart(panel, self._shown, lab.pinned)
        return panel
