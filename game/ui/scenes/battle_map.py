"""The map of a battle on screen: its camera, the pointer, and what is drawn on it."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

import pygame

from components.hexes import Hex
from components.identity import BATTLE, Id, Ship
from components.map import Position
from components.turns import Turn
from game.catalog.house_rules import HouseRules
from game.lab.overlay_list import OVERLAYS, RANGE
from game.lab.overlays import Subject
from game.ui import preferences, theme
from game.ui.battle.order_picker import OrderPicker
from game.ui.battle.playback import Playback
from game.ui.deck.panel import DECK_HEIGHT, DeckPanel
from game.ui.map import annotations
from game.ui.map.crates_and_markers import draw_crates_and_markers
from game.ui.map.lines import brackets, ruler
from game.ui.map.map_view import MapView
from game.ui.map.piece_positions import Place, places
from game.ui.map.plates import Label
from game.ui.map.smoke_and_fire import draw_smoke_and_fire, plumes
from game.ui.panels.map_tools import LENS_KEYS, TOOLS_SIZE, MapTools
from game.ui.panels.roll_log import RollLog
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Box
from game.ui.widgets.shapes import Pixel
from systems.attacks.firing import targets
from systems.core.fleets import enemy_ships, fleet, on_map, team_of
from systems.core.offers import Group
from systems.core.view import View

INSET = 12
_FLICKER_SECONDS = 1 / 12
_GLIDE = 9  # the camera closes this many times its distance from the action in a second


class Pointer(NamedTuple):
    """What the mouse is over on the map."""

    hex: Hex | None = None
    piece: Id | None = None


@lru_cache(maxsize=1)
def _subject(view: View, ship: Id, weapon: Id | None) -> Subject:
    """An overlay is about the nearest enemy."""
    foes = enemy_ships(view, ship) if on_map(view, ship) else []
    return Subject(view, ship, weapon, next(iter(foes), None))


class BattleMapScene(Scene):
    picker: OrderPicker
    all_seeing = False
    magnifies = True

    def __init__(self, opening: View) -> None:
        super().__init__()
        self.map = MapView(opening)
        self.tools = MapTools(self, self._zoom, self.fit)
        self.log = RollLog()
        self.pointer = Pointer()
        self._last_own: Id | None = None
        self._followed: Id | None = None
        self._framed_in = 0
        self._clock = 0.0
        self._steered = False  # the player has moved the camera since it was last fitted

    @cached_property
    def deck(self) -> DeckPanel:
        deck = DeckPanel(self.picker, self._make_room)
        self.picker.picks_room = deck.opens_for
        return deck

    @property
    @abstractmethod
    def playback(self) -> Playback: ...

    @abstractmethod
    def show_menu(self) -> None: ...

    @property
    def view(self) -> View:
        """What the screen shows, which lags the battle while events are played."""
        options = self.picker.options
        return options.view if options else self.playback.view

    @property
    def foreseen(self) -> View:
        """The position after the move that is being drawn, if one is."""
        return self.view

    @property
    def surveying(self) -> bool:
        """Whether to keep the heat map up to date now."""
        return self.playback.caught_up

    @property
    def rulebook(self) -> str:
        return self.view.rules.id

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules.in_play(self.view)

    @property
    def plotting(self) -> bool:
        """Whether a move or a shot is being drawn on the map."""
        return False

    @property
    def acting(self) -> Id | None:
        options, turn = self.picker.options, self.view.find(BATTLE, Turn)
        return options.ship if options else turn.active if turn else None

    @property
    def shown_ship(self) -> Id:
        return self.picker.inspected or self._own_ship

    @property
    def _own_ship(self) -> Id:
        view = self.view
        ships = (self._last_own, *fleet(view, view.team), *(ship for ship, _ in view.each(Ship)))
        return next(s for s in ships if s and self._is_own(s))

    def _is_own(self, ship: Id) -> bool:
        return self.all_seeing or team_of(self.view, ship) == self.view.team

    @property
    def _map_box(self) -> Box:
        left, top = theme.SHIP_PANEL, theme.TOP_BAR
        return Box(left, top, self.width - left, self.height - top - theme.ACTION_BAR)

    @property
    def _open_map(self) -> Box:
        """What the deck plan leaves of the map."""
        box = self._map_box
        return box.top(box.h - self._deck_height)

    @property
    def _deck_height(self) -> float:
        return min(DECK_HEIGHT, 0.62 * self._map_box.h) * self.deck.is_open

    def _make_room(self) -> None:
        self.sheets.clear()
        self.fit()
        self._followed = None  # a wide battle may not fit above the deck plan

    def resize(self, size: tuple[int, int]) -> None:
        super().resize(size)
        self.map.place(self._map_box.pixels(self.scale), self.scale)
        self.fit()

    @property
    def _round(self) -> int:
        turn = self.view.find(BATTLE, Turn)
        return turn.round if turn else 0

    def fit(self) -> None:
        self._steered, self._framed_in = False, self._round
        self.map.fit(self.view, self._uncovered)

    def _zoom(self, steps: int, about: Pixel | None = None) -> None:
        self._steered = True
        self.map.camera.zoom(steps, about)

    def _shows_every_ship(self) -> bool:
        view, camera = self.view, self.map.camera
        inner = self._uncovered.inflate(-camera.radius, -camera.radius)
        hexes = (view.get(ship, Position).hex for ship, _ in view.each(Ship) if on_map(view, ship))
        return all(inner.collidepoint(camera.to_screen(where.centre)) for where in hexes)

    @property
    def _uncovered(self) -> pygame.Rect:
        box = self._open_map
        return box._replace(
            w=box.w - theme.LOG_WIDTH - INSET, h=box.h - TOOLS_SIZE[1] - INSET
        ).pixels(self.scale)

    @property
    def pulse(self) -> float | None:
        flickering = plumes(self.view) and not (self.modal or preferences.current.reduced_motion)
        return _FLICKER_SECONDS if flickering else None

    def map_stops(self) -> Iterable[Pixel]:
        return self.map.stops(self.view, self.shown_ship)

    def enemy_stops(self) -> list[Pixel]:
        view, ship, camera = self.view, self.shown_ship, self.map.camera
        foes = targets(view, ship) if on_map(view, ship) and not self.modal else []
        points = [places(view)[foe].point for foe in foes]
        if not all(self._uncovered.collidepoint(camera.to_screen(point)) for point in points):
            self.fit()
        return [camera.to_screen(point) for point in points]

    def watch(self, seconds: float) -> None:
        """Keeps the camera, the pointer and the overlay up with what is shown."""
        self._steered |= self.map.dragging or self.map.panning
        self.deck.follow(self.view, self._own_ship)
        self._follow(self.acting)
        calm = preferences.current.reduced_motion
        self._clock += 0 if calm else seconds
        for point in self.playback.action if not (self.map.dragging or self.map.panning) else ():
            self.map.camera.bring_into_view(
                point, self._uncovered, 1 if calm else min(1, _GLIDE * seconds)
            )
        self.point()
        armed = self.picker.armed
        weapon = armed.subject if armed and armed.group is Group.ATTACK else None
        if self.surveying:
            overlay_kind = self.tools.overlay_kind or (RANGE if weapon else None)
            self.map.survey(overlay_kind, _subject(self.view, self.shown_ship, weapon))
        self.map.update(seconds)

    def _follow(self, ship: Id | None) -> None:
        followed, self._followed = self._followed, ship
        if ship is None or ship == followed:
            return
        if self._is_own(ship):
            self._last_own = ship
            stale = self._framed_in != self._round or not self._shows_every_ship()
            if self.picker.options and stale and not self._steered:
                self.fit()
        if (position := self.view.find(ship, Position)) and not self.map.dragging:
            self.map.camera.bring_into_view(position.hex.centre, self._uncovered)

    def point(self) -> None:
        camera, self.pointer = self.map.camera, Pointer()
        if camera.viewport.collidepoint(self.mouse) and not (
            self.modal or self.sheet_under_mouse()
        ):
            where, piece = camera.hex_at(self.mouse), self.map.piece_at(self.view, self.mouse)
            self.pointer = Pointer(where if self.map.chart.holds(where) else None, piece)

    def handle_rest(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEWHEEL:
            self._zoom(event.y, self.mouse)
        elif event.type == pygame.KEYDOWN:
            self.press(event.key)
        elif event.type == pygame.WINDOWFOCUSLOST:
            self.map.let_go()
        if button := self.map.handle(event):
            self.point()
            piece = self.pointer.piece
            self.click(button, piece if piece and self.view.has(piece, Ship) else None)

    def press(self, key: int) -> None:
        if key in LENS_KEYS:
            self.tools.look_through(OVERLAYS[LENS_KEYS.index(key)])
        if key != pygame.K_ESCAPE:
            return
        if self.picker.armed or self.picker.inspected or self.deck.held:
            self.deck.held = None
            self.picker.clear()
        elif self.deck.is_open:
            self.deck.toggle()
        else:
            self.show_menu()

    def click(self, button: int, ship: Id | None) -> None:
        options = self.picker.options
        self.picker.clear()
        self.picker.inspected = None if options and ship == options.ship else ship

    def paint_backdrop(self, surface: pygame.Surface) -> None:
        camera, view, options = self.map.camera, self.view, self.picker.options
        placed = places(view) if options else self.playback.places()
        surface.set_clip(self._open_map.pixels(self.scale))
        self.map.draw(surface, view, options, self.all_seeing)
        draw_crates_and_markers(surface, camera, view, self.shown_ship)
        tags = self.paint_under_pieces(surface)
        annotations.torpedo_tracks(surface, camera, view, placed)
        measured = view.find(self.shown_ship, Position)
        if self.tools.overlay_kind and measured and self.pointer.hex and not self.plotting:
            ruler(surface, camera, measured.hex, self.pointer.hex, theme.TEXT)
        views, covered = (view, self.foreseen), self._corner_cards + tags
        self.map.draw_pieces(
            surface, views, placed, self.acting, self._uncovered, covered, self.warnings()
        )
        draw_smoke_and_fire(surface, camera, view, placed, self._clock)
        self._mark_the_logs_ships(surface, placed)
        self.paint_over_pieces(surface)
        surface.set_clip(None)

    @property
    def _corner_cards(self) -> list[pygame.Rect]:
        """Where the Hint button and the sign of whose turn it is go."""
        return [self._map_box._replace(w=260, h=100).pixels(self.scale)]

    def _mark_the_logs_ships(self, surface: pygame.Surface, placed: Mapping[Id, Place]) -> None:
        camera = self.map.camera
        for at in (placed[it] for it in self.log.ships_at(self.mouse) if it in placed):
            half = 0.6 * at.size * camera.radius
            brackets(surface, theme.TEXT, camera.to_screen(at.point), half, camera.scale)

    def warnings(self) -> Iterable[Label]:
        return ()

    def paint_under_pieces(self, surface: pygame.Surface) -> list[pygame.Rect]:
        """Returns where it has put words, for the plates to keep clear of."""
        if self.pointer.hex:
            annotations.outline_hex(surface, self.map.camera, self.pointer.hex, strong=False)
        return []

    def paint_over_pieces(self, surface: pygame.Surface) -> None:
        self.playback.paint_effects(surface, self.map.camera)
