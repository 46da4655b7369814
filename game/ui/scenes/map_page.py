"""A form beside a map that is clicked and dragged on."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator
from functools import partial

import pygame

from components.hexes import ORIGIN, Hex, disc
from components.map import HexMap
from game.ui import theme
from game.ui.map.annotations import outline_hex
from game.ui.map.camera import Camera
from game.ui.map.preview import paint_position
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas
from systems.core.view import View
from systems.movement.paths import flight_path

FORM_WIDTH = 640
_FOOT = 44  # of the map, for its prompt


class MapPage(FormPage):
    def __init__(self, title: str, back: Action) -> None:
        super().__init__(title, back)
        self._camera: Camera | None = None
        self._dragged_to: Hex | None = None

    @property
    @abstractmethod
    def position(self) -> View:
        """The same object for as long as it is unchanged."""

    @property
    @abstractmethod
    def prompt(self) -> str: ...

    @property
    @abstractmethod
    def outlined(self) -> frozenset[Hex]: ...

    @abstractmethod
    def press_hex(self, where: Hex) -> None: ...

    @abstractmethod
    def drag_to(self, where: Hex) -> None: ...

    @abstractmethod
    def turn_at(self, where: Hex) -> None:
        """On a right click."""

    def let_go(self) -> None:
        """A press or a drag has ended."""

    def _press_hex(self, where: Hex) -> None:
        self._dragged_to = where
        self.press_hex(where)

    def _hex_under(self, point: tuple[int, int]) -> Hex | None:
        if self._camera is None or self.modal or (left := FORM_WIDTH * self.scale) > point[0]:
            return None
        where = self._camera.hex_at(
            (point[0] - round(left), point[1] - round(theme.TOP_BAR * self.scale))
        )
        return where if self.position.one(HexMap).holds(where) else None

    def handle(self, event: pygame.event.Event) -> None:
        right_click = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT
        if event.type == pygame.MOUSEMOTION and self._dragged_to:
            if (where := self._hex_under(event.pos)) and where != self._dragged_to:
                # A quick pointer skips hexes.
                radius = self.position.one(HexMap).radius
                for step in flight_path(HexMap(radius), self._dragged_to, where, 2 * radius):
                    self.drag_to(step)
                self._dragged_to = where
                self.refresh()
        elif event.type in (pygame.MOUSEBUTTONUP, pygame.WINDOWFOCUSLOST) and self._dragged_to:
            self._dragged_to = None
            self.let_go()
            self.refresh()
        elif right_click and (where := self._hex_under(event.pos)):
            self.turn_at(where)
        super().handle(event)

    def panels(self) -> Iterator[Canvas]:
        yield from super().panels()
        box = Box(
            FORM_WIDTH + 1, theme.TOP_BAR, self.width - FORM_WIDTH - 1, self.height - theme.TOP_BAR
        )
        plain = self.sheets.get(
            "position", self.position, lambda: self._position(Canvas(box, self.scale, theme.SPACE))
        )
        shows: Hashable = plain, self.outlined, self.prompt
        yield self.sheets.get("map", shows, lambda: self._marked(plain.copy()))

    def _position(self, sheet: Canvas) -> Canvas:
        camera = self._camera = paint_position(
            sheet, Box(0, 0, sheet.width, sheet.height - _FOOT), self.position
        )
        chart, size = self.position.one(HexMap), camera.radius / sheet.scale
        for where in disc(ORIGIN, chart.radius):
            x, y = (each / sheet.scale for each in camera.to_screen(where.centre))
            box = Box(x - 0.75 * size, y - 0.86 * size, 1.5 * size, 1.72 * size)
            sheet.spot(chart.label(where), box, partial(self._press_hex, where))
        return sheet

    def _marked(self, sheet: Canvas) -> Canvas:
        assert self._camera
        for where in self.outlined:
            outline_hex(sheet.surface, self._camera, where, strong=True)
        sheet.text(
            self.prompt, sheet.width / 2, sheet.height - _FOOT / 2, theme.STRONG, align="centre"
        )
        return sheet

    def form_area(self, page: Canvas, area: Box) -> Box:
        page.block(Box(FORM_WIDTH, area.y, 1, area.h), theme.BORDER)
        return Box(22, area.y + 14, FORM_WIDTH - 44, area.h - 28)
