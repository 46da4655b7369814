"""The battle screen."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pygame

from components.hexes import Hex
from components.identity import BATTLE, Allegiance, Id, Ship
from components.space import Position
from components.turns import Turn
from game.ui import theme
from game.ui.battle.bridge import Options
from game.ui.battle.chores import Chore
from game.ui.battle.desk import Desk
from game.ui.battle.hints import describe_hex, next_step
from game.ui.battle.intent import Intent, estimate_loss, intent_at
from game.ui.battle.match import Match
from game.ui.battle.playback import SPEEDS
from game.ui.map import annotations
from game.ui.map.map_view import MapView
from game.ui.map.overlays import Mode
from game.ui.map.pieces import piece_at, places
from game.ui.map.tokens import draw_pieces
from game.ui.panels.action_bar import action_bar, waiting_bar
from game.ui.panels.attack_card import attack_card, may_end_target, place_card
from game.ui.panels.help import help_card
from game.ui.panels.map_tools import TOOLS_SIZE, banner, hint, map_tools
from game.ui.panels.result import result_card
from game.ui.panels.roll_log import LOG_HEIGHT, roll_log
from game.ui.panels.sheet import Sheet
from game.ui.panels.ship_panel import ship_panel, ship_state
from game.ui.panels.top_bar import standing, top_bar
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Dialog, dialog
from systems.core.fleets import fleet
from systems.core.offers import Group
from systems.core.view import View

_ESTIMATE_SECONDS = 0.002
_INSET = 12


class Exits(NamedTuple):
    rematch: Action
    menu: Action


class Pointer(NamedTuple):
    """What the mouse is over on the map."""

    hex: Hex | None = None
    piece: Id | None = None


class BattleScene(Scene):
    def __init__(self, match: Match, exits: Exits) -> None:
        super().__init__()
        self.match, self._exits = match, exits
        self.desk = Desk(self, match)
        self.map = MapView(self.view)
        self.mode = Mode.REACH
        self.speed = "Normal"
        self.pointer, self.intent = Pointer(), Intent()
        self._intent_for: tuple[object, ...] = ()
        self._estimate: Chore[float] = Chore()
        self._last_own: Id | None = None
        self._followed: Id | None = None
        self._log_shut, self._log_back, self._page = False, 0, 0
        self._result_shown = False

    @property
    def view(self) -> View:
        """What the screen shows, which lags the battle while events are played."""
        options = self.desk.options
        return options.view if options else self.match.playback.view

    @property
    def restless(self) -> bool:
        settled = self.match.playback.still and (self.match.awaits_orders or self._result_shown)
        paused = self.modal is not None
        busy = not settled or self.map.restless or self._estimate.running
        return super().restless or (busy and not paused)

    @property
    def _map_box(self) -> Box:
        left, top = theme.SHIP_PANEL, theme.TOP_BAR
        return Box(left, top, self.width - left, self.height - top - theme.ACTION_BAR)

    @property
    def _clear_area(self) -> pygame.Rect:
        """The part of the map that no panel covers."""
        box = self._map_box
        return box._replace(w=box.w - theme.LOG_WIDTH * 0.8, h=box.h - 40).pixels(self.scale)

    def resize(self, size: tuple[int, int]) -> None:
        super().resize(size)
        self.map.place(self._map_box.pixels(self.scale), self.scale)
        self._fit()

    def _fit(self) -> None:
        self.map.fit(self.view, self._clear_area)

    def _acting(self) -> Id | None:
        options, turn = self.desk.options, self.view.find(BATTLE, Turn)
        return options.ship if options else turn.active if turn else None

    def _shown_ship(self) -> Id:
        view = self.view
        own = next(
            ship
            for ship, _ in view.each(Ship)
            if view.get(ship, Allegiance).side == self.match.side
        )
        return self.desk.inspected or self._last_own or next(iter(fleet(view, view.team)), own)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.modal:
            self.map.let_go()
            return
        self.match.update(seconds, SPEEDS[self.speed])
        self._follow(self._acting())
        self._point()
        armed = self.desk.armed
        weapon = armed.subject if armed and armed.group is Group.ATTACK else None
        if self.match.playback.caught_up:
            self.map.survey(
                Mode.RANGE if weapon else self.mode, self.view, self._shown_ship(), weapon
            )
        self.map.update(seconds)
        self._estimate.work(_ESTIMATE_SECONDS)
        if self.match.over and self.match.playback.still and not self._result_shown:
            self._show_result()

    def _follow(self, ship: Id | None) -> None:
        if ship is None or ship == self._followed:
            self._followed = ship
            return
        self._followed = ship
        if self.view.get(ship, Allegiance).side == self.match.side:
            self._last_own = ship
        if (position := self.view.find(ship, Position)) and not self.map.dragging:
            self.map.camera.bring_into_view(position.hex, self.map.camera.viewport)

    def _point(self) -> None:
        camera, options = self.map.camera, self.desk.options
        self.pointer = Pointer()
        if camera.viewport.collidepoint(self.mouse) and not self.sheet_under_mouse():
            where = camera.hex_at(self.mouse)
            piece = piece_at(self.view, camera.to_map(self.mouse))
            self.pointer = Pointer(where if self.map.chart.holds(where) else None, piece)
        key = options, id(self.desk.armed), self.pointer
        if key == self._intent_for:
            return
        self._intent_for, self.intent = key, Intent()
        spot, piece = self.pointer
        choosing = piece in self.match.bridge.choosable() and not self.desk.armed
        if options and (spot or piece) and not choosing:
            self.intent = intent_at(
                options, self.desk.armed, piece, spot or camera.hex_at(self.mouse)
            )
        aim = self.intent.aim
        self._estimate.start(aim, estimate_loss(aim) if aim and may_end_target(aim) else None)

    def handle_rest(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self.map.camera.zoom(event.y, self.mouse)
        elif event.type == pygame.KEYDOWN:
            self._key(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.map.let_go()
        if button := self.map.handle(event):
            self._point()
            self._click(button)

    def _key(self, key: int) -> None:
        if key == pygame.K_ESCAPE:
            cancel = self.desk.clear if self.desk.armed or self.desk.inspected else self._show_menu
            cancel()
        elif key == pygame.K_TAB and self.desk.options:
            self.desk.next_ship()
        elif key == pygame.K_SPACE:
            self.match.skip()

    def _click(self, button: int) -> None:
        piece, options = self.pointer.piece, self.desk.options
        ship = piece if piece and self.view.has(piece, Ship) else None
        if button == pygame.BUTTON_RIGHT:
            self.desk.clear()
            self.desk.inspected = None if options and ship == options.ship else ship
        elif button != pygame.BUTTON_LEFT:
            return
        elif options is None and not self.match.over:
            self.match.skip()
        elif self.intent.order:
            self.desk.give(self.intent.order)
        elif ship:
            self.desk.pick_ship(ship)
        else:
            self.desk.clear()

    def paint_backdrop(self, surface: pygame.Surface) -> None:
        camera, view, options = self.map.camera, self.view, self.desk.options
        placed = places(view) if options else self.match.playback.places()
        surface.set_clip(camera.viewport)
        self.map.draw(surface, options)
        if self.pointer.hex:
            annotations.outline_hex(
                surface, camera, self.pointer.hex, strong=bool(self.intent.order)
            )
        if options and not self.map.heat:
            annotations.boost_tags(surface, camera, options)
        annotations.torpedo_tracks(surface, camera, view, placed)
        draw_pieces(surface, camera, view, placed, self._acting())
        if options:
            self._annotate(surface, options)
        for effect, age in self.match.playback.effects:
            effect.paint(surface, camera, age / effect.seconds)
        surface.set_clip(None)

    def _annotate(self, surface: pygame.Surface, options: Options) -> None:
        camera, armed = self.map.camera, self.desk.armed
        if armed:
            picks = [c.value for c in armed.legal if isinstance(c.value, str | Hex)]
            annotations.mark_targets(surface, camera, options.view, picks)
        annotations.draw_intent(surface, camera, options, self.intent)
        annotations.torpedo_warnings(surface, camera, options, self.intent)

    def _blank(self, box: Box) -> Canvas:
        return Canvas(box, self.scale, theme.PANEL)

    def panels(self) -> Iterator[Canvas]:
        yield from self._frame_panels()
        yield from self._map_panels()

    def _frame_panels(self) -> Iterator[Canvas]:
        view, desk, options, area = self.view, self.desk, self.desk.options, self._map_box
        acting, ship = self._acting(), self._shown_ship()
        top = Box(0, 0, self.width, theme.TOP_BAR)
        yield self.sheets.get(
            "top",
            (standing(view), acting),
            lambda: top_bar(self._blank(top), view, acting, desk, self.show_help, self._show_menu),
        )
        own = options if options and options.ship == ship else None
        side = Box(0, area.y, area.x, self.height - area.y)
        yield self.sheets.get(
            "ship",
            (ship_state(view, ship), own, id(desk.armed), desk.inspected, self._page),
            lambda: ship_panel(
                Sheet(self._blank(side), view, ship, desk, own, self._page, self._turn_page)
            ),
        )
        low = Box(area.x, area.bottom, area.w, theme.ACTION_BAR)
        if options:
            yield self.sheets.get(
                "actions",
                (options, id(desk.armed)),
                lambda: action_bar(self._blank(low), desk, options),
            )
        else:
            status = self._status(acting)
            yield self.sheets.get("actions", status, lambda: waiting_bar(self._blank(low), *status))

    def _status(self, acting: Id | None) -> tuple[str, int | None, str]:
        view, skip = self.view, "Click the map to skip ahead"
        if self.match.over:
            return "The battle is over", None, "Press Esc for the result"
        if acting:
            return f"{view.name(acting)} is acting", view.get(acting, Allegiance).team, skip
        turn = view.find(BATTLE, Turn)
        if turn is None:
            return "The fleets take their places", None, skip
        return f"{self.match.battle.setting.team_name(turn.team)} to act", turn.team, skip

    def _map_panels(self) -> Iterator[Canvas]:
        area, scale, playback = self._map_box, self.scale, self.match.playback
        log = Box(
            area.right - theme.LOG_WIDTH - _INSET, area.y + _INSET, theme.LOG_WIDTH, LOG_HEIGHT
        )
        back = self._log_back = max(0, min(self._log_back, len(playback.log) - 1))
        yield self.sheets.get(
            "log",
            (tuple(playback.log[-1:]), back, self._log_shut),
            lambda: roll_log(
                self._blank(log),
                playback.log,
                back,
                self._log_shut,
                self._fold_log,
                self._scroll_log,
            ),
        )
        tools = Box(
            area.right - TOOLS_SIZE[0] - _INSET, area.bottom - TOOLS_SIZE[1] - _INSET, *TOOLS_SIZE
        )
        yield self.sheets.get(
            "tools",
            (self.mode, self.speed),
            lambda: map_tools(
                Canvas(tools, scale),
                self.mode,
                self._set_mode,
                self.speed,
                self._next_speed,
                self._zoom,
                self._fit,
            ),
        )
        corner, room = (area.x + _INSET, tools.bottom), tools.x - area.x - 2 * _INSET
        if words := self._hint():
            yield self.sheets.get(
                "hint", words, lambda: hint(words, theme.TEXT, corner, room, scale)
            )
        if heat := self.map.heat:
            above = corner[0], corner[1] - 38
            yield self.sheets.get(
                "legend",
                heat.legend,
                lambda: hint(heat.legend, theme.OBJECTIVE, above, room, scale),
            )
        if news := playback.banner:
            colour, at = (
                theme.DAMAGE if news.alarming else theme.ACCENT,
                ((area.x + log.x) / 2, log.y),
            )
            yield self.sheets.get("banner", news, lambda: banner(news.text, colour, at, scale))
        if (aim := self.intent.aim) and self.desk.options and not self.modal:
            estimate = self._estimate.result
            card = self.sheets.get(
                "card", (aim, estimate), lambda: attack_card(aim, estimate, scale)
            )
            keep_clear = [
                self.mouse,
                *(
                    self.map.camera.to_screen(places(aim.view)[e].point)
                    for e in (aim.attack.target, aim.attack.ship)
                ),
            ]
            place_card(card, keep_clear, self.map.camera)
            yield card

    def _hint(self) -> str:
        where, piece = self.pointer
        if options := self.desk.options:
            return next_step(options, self.desk.armed, self.intent, where, piece)
        return describe_hex(self.view, where) if where else ""

    def _zoom(self, steps: int) -> None:
        self.map.camera.zoom(steps)

    def _set_mode(self, mode: Mode) -> None:
        self.mode = mode

    def _next_speed(self) -> None:
        names = list(SPEEDS)
        self.speed = names[(names.index(self.speed) + 1) % len(names)]

    def _fold_log(self) -> None:
        self._log_shut, self._log_back = not self._log_shut, 0

    def _scroll_log(self, steps: int) -> None:
        self._log_back += steps

    def _turn_page(self) -> None:
        self._page += 1

    def show_help(self) -> None:
        self.show(partial(help_card, self.dismiss))

    def _show_menu(self) -> None:
        if self.match.over:
            self._show_result()
            return
        answers = (
            ("Resume", self.dismiss, pygame.K_ESCAPE),
            ("Leave the battle", self._exits.menu, None),
        )
        self.show(
            partial(dialog, Dialog("Paused", "A battle that you leave cannot be resumed.", answers))
        )

    def _show_result(self) -> None:
        self._result_shown = True
        answers = (
            ("Rematch", self._exits.rematch, pygame.K_RETURN),
            ("See the map", self.dismiss, pygame.K_ESCAPE),
            ("Main menu", self._exits.menu, None),
        )
        teams = {self.match.battle.setting.sides[side].team for side in self.match.people}
        self.show(
            partial(result_card, self.view, len(teams) == 1, self.match.battle.seed, answers),
            closes=False,
        )
