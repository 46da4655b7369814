"""The Rules Lab."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property, lru_cache, partial

import pygame

from components.hexes import ORIGIN, Hex, disc
from game.lab.course import legs
from game.lab.movement_overlays import ROUNDS, rounds_to_reach
from game.lab.setup import LabSetup
from game.lab.speeds import thrust_by_round
from game.ui import theme
from game.ui.lab import charts_panel
from game.ui.lab.actions import LabActions
from game.ui.lab.chart_data import Tab
from game.ui.lab.chart_tabs import ChartTabs
from game.ui.lab.course_marks import draw_chase, draw_course
from game.ui.lab.lab_bar import lab_bar
from game.ui.lab.map_editor import TOOLBAR, MapEditor
from game.ui.lab.setup_panel import setup_panel, setup_state
from game.ui.map.crates_and_markers import draw_crates_and_markers
from game.ui.map.piece_positions import places
from game.ui.map.tokens import put, tag
from game.ui.panels.legend import legend_card, rings_legend
from game.ui.panels.map_tools import banner
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.shapes import Pixel

_INSET = 12
_SURVEY_SECONDS = 0.002
_NOTICE_SECONDS = 4


class LabScene(LabActions):
    @cached_property
    def board(self) -> MapEditor:
        return MapEditor(self)

    @cached_property
    def charts(self) -> ChartTabs:
        return ChartTabs(self)

    @property
    def _map_box(self) -> Box:
        left, top = theme.SHIP_PANEL, theme.TOP_BAR
        return Box(left, top, self.width - left - charts_panel.WIDTH, self.height - top)

    def resize(self, size: tuple[int, int]) -> None:
        super().resize(size)
        box = self._map_box
        self.map.place(box.pixels(self.scale), self.scale)
        clear = box.row(46, box.h - 56).pixels(self.scale)
        self.map.camera.frame(disc(ORIGIN, self.map.chart.radius), clear, margin=1.0)

    @property
    def restless(self) -> bool:
        busy = self.map.restless or self._notice or self.charts.sampling or self._table.running
        return super().restless or bool(busy)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.modal:
            self.map.let_go()
        self._survey()
        self.map.update(seconds, _SURVEY_SECONDS)
        self.charts.work()
        self._work_on_table()
        self._notice_age += seconds
        if self._notice_age > _NOTICE_SECONDS:
            self._notice = ""

    def map_stops(self) -> Iterable[Pixel]:
        return self.map.stops(self.view, self.setup.attacker)

    def enemy_stops(self) -> list[Pixel]:
        ships = filter(None, (self.setup.target, self.setup.attacker))
        return (
            []
            if self.modal
            else [self.map.camera.to_screen(places(self.view)[it].point) for it in ships]
        )

    def handle(self, event: pygame.event.Event) -> None:
        if event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST):
            self.board.let_go()
        super().handle(event)

    def handle_rest(self, event: pygame.event.Event) -> None:
        if self.board.handle(event):
            return
        if event.type == pygame.MOUSEWHEEL:
            self.map.camera.zoom(event.y, self.mouse)
        self.map.handle(event)

    def paint_backdrop(self, surface: pygame.Surface) -> None:
        camera, setup, view = self.map.camera, self.setup, self.view
        surface.set_clip(camera.viewport)
        rings = _rings(setup) if self.rings else None
        self.map.draw_for_lab(surface, view, rings)
        draw_crates_and_markers(surface, camera, view, setup.attacker)
        self.board.draw_rulers(surface)
        self.map.draw_pieces(surface, (view, view), places(view), setup.attacker, camera.viewport)
        if self.tab is Tab.SPEED:
            draw_course(surface, camera, setup, _legs(setup, self.course))
        elif self.tab is Tab.CHASE and (chase := self.chart_data.chase):
            draw_chase(surface, camera, setup, chase, self.chart_data.pursuer(self.pursuer))
        heat = self.map.heat
        for ship in filter(None, (setup.attacker, setup.target)):
            if heat and (cell := heat.cells.get(where := setup.place(ship).hex)):
                x, y = camera.to_screen(where.centre)
                put(
                    surface,
                    tag(cell.text, theme.TEXT, 0.95 * self.scale),
                    (x, y - round(0.95 * camera.radius)),
                )
        surface.set_clip(None)

    def panels(self) -> Iterator[Canvas]:
        area, get, scale = self._map_box, self.sheets.get, self.scale
        left = Box(0, area.y, area.x, area.h)
        shows = (
            setup_state(self.setup, self.tuned),
            self.page,
            self.overlay_kind,
            self.rings,
            self.tab,
        )
        yield get("setup", shows, lambda: setup_panel(self.blank(left), self))
        yield from self.charts.panels(Box(area.right, area.y, charts_panel.WIDTH, area.h))
        able = self.chart_data.refusal, self.setup.play_refusal, bool(self.pinned), self.house_rules
        yield get("top", able, lambda: lab_bar(self.blank(Box(0, 0, self.width, area.y)), self))
        tools = Box(area.centre_x - TOOLBAR[0] / 2, area.y + 8, *TOOLBAR)
        yield get(
            "tools",
            (self.board.tool, self.map.chart.fog),
            lambda: self.board.toolbar(Canvas(tools, scale)),
        )
        if heat := self.map.heat:
            corner = area.x + _INSET, area.bottom - _INSET
            yield get(
                "legend",
                (heat.title, heat.note, tuple(heat.legend)),
                partial(legend_card, heat, corner, scale),
            )
        if self.rings:
            foot = area.right - _INSET, area.bottom - _INSET
            name = self.view.name(self.setup.attacker)
            yield get("rings", name, partial(rings_legend, name, foot, scale))
        if words := self._notice:
            yield get(
                "notice",
                words,
                partial(banner, words, theme.DAMAGE, (area.centre_x, tools.bottom + 10), scale),
            )


_legs = lru_cache(maxsize=1)(legs)


@lru_cache(maxsize=1)
def _rings(setup: LabSetup) -> Mapping[Hex, int]:
    thrusts = thrust_by_round(setup.view, setup.attacker, ROUNDS)
    return rounds_to_reach(setup.view, setup.attacker, thrusts)
