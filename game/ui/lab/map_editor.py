"""The Lab's map: dragging and turning ships, painting terrain, and the ruler."""

from functools import partial
from typing import NamedTuple

import pygame

from components.hexes import Hex
from components.identity import Id, Ship
from components.map import HexMap
from game.lab.course import drawn_to
from game.lab.setup import LabSetup, Terrain
from game.ui import theme
from game.ui.lab.actions import LabActions
from game.ui.lab.chart_data import Tab
from game.ui.map.lines import ruler
from game.ui.map.tokens import team_look_of
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import button
from systems.core.fleets import on_map


class Tool(NamedTuple):
    name: str
    icon: str
    about: str
    paints: bool = False
    terrain: Terrain | None = None
    heading: str = ""  # of its tooltip, if its name would lead to the wrong rule


_MOVE = Tool(
    "Move",
    "move",
    "Drag a ship to move it. Right-click it, or use the wheel on it, to turn it.",
    heading="Turn and move ships",
)
_RULER = Tool("Ruler", "range", "Drag from one hex to another to measure. One hex is 1 AU.")
_COURSE = Tool(
    "Course",
    "run",
    "Drag or click to plot the attacker's next rounds. Go back over the course to rub it out.",
    heading="Move: plot a course",
)
_TOOLS = (
    _MOVE,
    _COURSE,
    _RULER,
    Tool("Asteroids", "", "Click or drag to paint asteroids.", True, Terrain.ASTEROIDS),
    Tool("Nebula", "", "Click or drag to paint a nebula.", True, Terrain.NEBULA),
    Tool("Planet", "", "Click to place a planet.", True, Terrain.PLANET),
    Tool("Erase", "", "Click or drag to clear terrain.", True, heading="Terrain: erase"),
)
TOOLBAR = (780, 32)


class MapEditor:
    def __init__(self, lab: LabActions) -> None:
        self._lab = lab
        self.tool = _MOVE
        self._stroking = False
        self._span: tuple[Hex, Hex] | None = None
        self._last: Hex | None = None

    def _use(self, tool: Tool) -> None:
        self.tool, self._span = tool, None
        if tool is _COURSE:
            self._lab.open_tab(Tab.SPEED)

    def toolbar(self, bar: Canvas) -> Canvas:
        lab, small = self._lab, partial(button, bar, style=theme.SMALL_STRONG)
        *boxes, fog, turn = Box(0, 0, *TOOLBAR).columns(len(_TOOLS) + 2, 4)
        for box, tool in zip(boxes, _TOOLS, strict=True):
            tip = Tip(tool.heading or tool.name, tool.about)
            small(
                box,
                tool.name,
                partial(self._use, tool),
                icon=tool.icon,
                tip=tip,
                selected=tool is self.tool,
            )
        tip = Tip("Fog", "It hides whatever lies beyond the attacker's sensors.")
        small(
            fog,
            "Fog",
            partial(lab.change, LabSetup.fogged),
            icon="hidden",
            tip=tip,
            selected=lab.setup.view.one(HexMap).fog,
        )
        tip = Tip("Turn", "Turns the target. Right-click any ship to turn it.")
        small(turn, "Turn", self._turn_target, icon="turn", tip=tip, key=pygame.K_t)
        return bar

    def _turn_target(self) -> None:
        self._lab.change(lambda it: it.turned(it.target or it.attacker, 1))

    def _ship_under_mouse(self) -> Id | None:
        lab = self._lab
        piece = lab.map.piece_at(lab.setup.view, lab.mouse)
        return (
            piece
            if piece and lab.setup.view.has(piece, Ship) and on_map(lab.setup.view, piece)
            else None
        )

    def let_go(self) -> None:
        self._lab.held, self._stroking, self._last = None, False, None

    def handle(self, event: pygame.event.Event) -> bool:
        """False if the event is left for the camera."""
        lab = self._lab
        where, ship = lab.map.camera.hex_at(lab.mouse), self._ship_under_mouse()
        pressed = event.button if event.type == pygame.MOUSEBUTTONDOWN else None
        if (
            ship
            and not self._lab.held
            and (event.type == pygame.MOUSEWHEEL or pressed == pygame.BUTTON_RIGHT)
        ):
            lab.change(lambda it: it.turned(ship, 1 if pressed else -event.y))
        elif pressed == pygame.BUTTON_LEFT and self.tool is _MOVE:
            self._lab.held, self._last = ship, where
            return ship is not None
        elif pressed == pygame.BUTTON_LEFT:
            self._stroking, self._span = True, (where, where) if self.tool is _RULER else None
            self._reach(where)
        elif event.type == pygame.MOUSEMOTION and (self._lab.held or self._stroking):
            self._reach(where)
        else:
            return False
        return True

    def _reach(self, where: Hex) -> None:
        if where == self._last:
            return
        self._last, held = where, self._lab.held
        if held:
            self._lab.change(lambda it: it.moved(held, where))
        elif self.tool is _COURSE:
            self._lab.course = drawn_to(self._lab.setup, self._lab.course, where)
        elif self.tool.paints:
            self._lab.change(lambda it: it.painted(where, self.tool.terrain))
        elif self._span:
            self._span = self._span[0], where

    def draw_rulers(self, surface: pygame.Surface) -> None:
        setup, camera = self._lab.setup, self._lab.map.camera
        if setup.target and not self._lab.tab.of_movement:
            ends = setup.place(setup.attacker).hex, setup.place(setup.target).hex
            ruler(surface, camera, *ends, team_look_of(setup.view, setup.target).colour)
        if self._span:
            ruler(surface, camera, *self._span, theme.TEXT)
