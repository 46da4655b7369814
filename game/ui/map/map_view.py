"""The map as a whole: its camera, its still layers and its overlay."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import pygame

from components.hexes import ORIGIN, Hex, disc
from components.identity import BATTLE, Craft, Id, Ship
from components.jumps import JumpDrive
from components.map import HexMap, Landmarks, Position
from components.turns import Deploying, Turn
from game.lab.overlay_list import OverlayKind
from game.lab.overlays import Overlay, Subject
from game.ui import theme
from game.ui.battle.background_job import BackgroundJob
from game.ui.battle.player_controller import Options
from game.ui.map.beacons import beacon_labels, beacon_layer
from game.ui.map.camera import Camera
from game.ui.map.hazards import hazard_layer
from game.ui.map.hexagons import Stamp, border, hexagon
from game.ui.map.overlays import fog_layer, heat_layer, reach_layer, rings_layer
from game.ui.map.piece_positions import Place, piece_at, places
from game.ui.map.plates import Label, Plate, arrange, draw_plates, piece_bodies, piece_labels
from game.ui.map.terrain import ground_layers
from game.ui.map.tiles import Layer, Tiles
from game.ui.map.tokens import draw_pieces, team_look_of
from game.ui.widgets.shapes import polar
from systems.cargo.crates_and_survivors import crates
from systems.core.beacon_places import beacons
from systems.core.fleets import on_map, team_of
from systems.core.view import View
from systems.objectives.missions import missions
from systems.sensors.sight import in_the_dark, markers, searched

SKY_SEED = 7
_SURVEY_SECONDS = 0.001
_DRAG_PIXELS = 6  # a press that travels further is a drag, not a click
_KEY_PAN = 900  # design pixels a second
_ARROWS = {
    pygame.K_LEFT: (1, 0),
    pygame.K_RIGHT: (-1, 0),
    pygame.K_UP: (0, 1),
    pygame.K_DOWN: (0, -1),
}


@lru_cache(maxsize=4)
def _sight(view: View) -> frozenset[Hex]:
    return searched(view, view.team)


@dataclass(frozen=True)
class _ZoneLayer:
    zones: frozenset[tuple[frozenset[Hex], theme.Colour]]

    def __call__(self, where: Hex, radius: int) -> Iterator[Stamp]:
        for zone, colour in (it for it in self.zones if where in it[0]):
            yield hexagon(radius, colour, 0.1, 0)
            for facing in (it for it in range(6) if where.step(it) not in zone):
                yield border(radius, facing, colour, 0.9, True, 1.5)


def marking_layers(view: View) -> tuple[Layer, ...]:
    """Beacons, hazards and deployment zones, which change from round to round."""
    zones = ((it.zone, team_look_of(view, ship).colour) for ship, it in view.each(Deploying))
    return beacon_layer(view), hazard_layer(view), _ZoneLayer(frozenset(zones))


def _ground_of(view: View) -> tuple[HexMap, Landmarks, bool]:
    return view.one(HexMap), view.one(Landmarks), bool(view.columns[JumpDrive])


class MapView:
    def __init__(self, view: View) -> None:
        self.chart = view.one(HexMap)
        self.camera = Camera(pygame.Rect(0, 0, 1, 1), 1, self.chart.radius)
        self.heat: Overlay | None = None
        self.dragging = False
        self._plates: list[Plate] = []
        self._tiles = Tiles(ground_layers(view), SKY_SEED)
        self._survey: BackgroundJob[Overlay] = BackgroundJob()
        self._covering: object = None
        self._ground = _ground_of(view)
        self._pressed: tuple[int, int] | None = None
        self._held: set[int] = set()

    @property
    def restless(self) -> bool:
        return (
            self._survey.running
            or not self._tiles.settled
            or self.camera.stand_ins.showing
            or self.panning
        )

    @property
    def panning(self) -> bool:
        return bool(self._held)

    def place(self, viewport: pygame.Rect, scale: float) -> None:
        self.camera = Camera(viewport, scale, self.chart.radius)

    def fit(self, view: View, area: pygame.Rect) -> None:
        ships = (it for it, _ in view.each(Ship) if on_map(view, it))
        hexes = [view.get(it, Position).hex for it in ships]
        hexes += [it.position.hex for it in markers(view)]
        hexes += [
            at
            for it in missions(view)
            if it.goal
            for at in disc(it.goal, it.reach)
            if self.chart.holds(at)
        ]
        hexes += [at for it in beacons(view) for at in (it.hex, it.next) if at]
        hexes += [at for _, it in view.each(Deploying) for at in it.zone]
        self.camera.frame([*hexes, *crates(view)] or [ORIGIN], area)

    def draw_pieces(
        self,
        surface: pygame.Surface,
        views: tuple[View, View],
        placed: Mapping[Id, Place],
        chosen: Id | None,
        area: pygame.Rect,
        covered: Sequence[pygame.Rect] = (),
        notes: Iterable[Label] = (),
    ) -> None:
        """`views` are the present one and that for the beacons. Plates keep within `area`."""
        camera, (view, foreseen) = self.camera, views
        draw_pieces(surface, camera, view, placed)
        labels = [
            *piece_labels(camera, view, placed, chosen),
            *notes,
            *beacon_labels(camera, foreseen),
        ]
        self._plates = arrange(
            camera, labels, [*piece_bodies(camera, view, placed), *covered], area
        )
        draw_plates(surface, camera, self._plates)

    def piece_at(self, view: View, pixel: tuple[int, int]) -> Id | None:
        """A name plate is part of its ship."""
        named = (it.label.ship for it in self._plates if it.rect.collidepoint(pixel))
        ship = next((it for it in named if it and on_map(view, it)), None)
        return piece_at(view, self.camera.to_map(pixel)) or ship

    def bare_point(self, view: View, where: Hex) -> tuple[int, int]:
        """A place in the hex at which a click is for no piece, if it has one."""
        x, y = where.centre
        offsets = ((0, 0), *(polar(out, turn) for out in (0.5, 0.8) for turn in range(30, 390, 30)))
        pixels = (self.camera.to_screen((x + dx, y + dy)) for dx, dy in offsets)
        bare = (it for it in pixels if not self.piece_at(view, it))
        return next(bare, self.camera.to_screen(where.centre))

    def handle(self, event: pygame.event.Event) -> int | None:
        """Pans and zooms. Returns the button, if the event completes a click."""
        if event.type == pygame.MOUSEBUTTONDOWN and event.button <= pygame.BUTTON_RIGHT:
            self._pressed = event.pos
        elif event.type == pygame.MOUSEMOTION and self._pressed:
            travel = pygame.Vector2(event.pos) - self._pressed
            if self.dragging or travel.length() > _DRAG_PIXELS * self.camera.scale:
                self.camera.pan(*travel)
                self.dragging, self._pressed = True, event.pos
        elif event.type == pygame.MOUSEBUTTONUP and self._pressed:
            clicked, self.dragging, self._pressed = not self.dragging, False, None
            return event.button if clicked else None
        elif event.type == pygame.KEYDOWN and event.key in _ARROWS:
            self._held.add(event.key)
        elif event.type == pygame.KEYUP:
            self._held.discard(event.key)
        return None

    def stops(self, view: View, first: Id) -> list[tuple[int, int]]:
        """For the keyboard's pointer: each hex with no ship, and each piece but own escorts."""
        placed = places(view)
        taken = {
            at.hex
            for ship, at in view.each(Position)
            if view.has(ship, Ship) and on_map(view, ship)
        }
        aside = {
            it
            for it, _ in view.each(Craft)
            if team_of(view, it) == view.team and view.get(it, Position).hex in taken
        }
        pieces = sorted(
            (it for it in placed if on_map(view, it) and it not in aside),
            key=lambda it: it != first,
        )
        hexes = (it for it in disc(ORIGIN, self.chart.radius) if self.camera.is_near(it.centre))
        pixels = [self.camera.to_screen(placed[it].point) for it in pieces]
        pixels += [self.bare_point(view, it) for it in hexes if it not in taken]
        return [at for at in pixels if self.camera.viewport.collidepoint(at)]

    def let_go(self) -> None:
        """Forgets held buttons and keys, whose release will go elsewhere."""
        self._held.clear()
        self.dragging, self._pressed = False, None

    def update(self, seconds: float, thinking: float = _SURVEY_SECONDS) -> None:
        stride = _KEY_PAN * self.camera.scale * seconds
        for key in self._held:
            self.camera.pan(*(stride * part for part in _ARROWS[key]))
        self._survey.work(thinking)
        self.heat = self._survey.result or self.heat

    def survey(self, overlay_kind: OverlayKind | None, subject: Subject) -> None:
        """The last heat map stays until the new one is ready."""
        placed = on_map(subject.view, subject.ship) and subject.view.has(BATTLE, Turn)
        if overlay_kind is None or not placed:
            self._survey.start(None, None)
            self.heat = None
        else:
            self._survey.start((overlay_kind, subject), overlay_kind.survey(subject))

    def _follow_terrain(self, view: View) -> None:
        """The Lab and a referee can change it."""
        ground = _ground_of(view)
        if self._ground != ground:
            self._tiles.lay(ground_layers(view))
        self.chart, self._ground = ground[0], ground

    def draw_for_lab(
        self, surface: pygame.Surface, view: View, rings: Mapping[Hex, int] | None
    ) -> None:
        self._follow_terrain(view)
        marks = marking_layers(view)
        if self._covering != (self.heat, rings, self.chart, marks):
            self._covering = self.heat, rings, self.chart, marks
            layers = [heat_layer(self.heat, self.chart, 0.93)] if self.heat else []
            self._tiles.cover(
                [*layers, *marks] + ([rings_layer(rings, self.chart)] if rings else [])
            )
        self._tiles.draw(surface, self.camera)

    def draw(
        self, surface: pygame.Surface, view: View, options: Options | None, all_seeing: bool
    ) -> None:
        self._follow_terrain(view)
        moving = options if options and options.routes else None
        sight = _sight(view) if in_the_dark(view, view.team) and not all_seeing else None
        marks = marking_layers(view)
        if self._covering != (moving, self.heat, sight, marks):
            self._covering = moving, self.heat, sight, marks
            layers = [fog_layer(self.chart, sight)] if sight is not None else []
            layers += [heat_layer(self.heat, self.chart, 0.55)] if self.heat else []
            if moving:
                start = moving.view.get(moving.ship, Position).hex
                layers.append(reach_layer(start, moving.routes, filled=not self.heat))
            self._tiles.cover([*layers, *marks])
        self._tiles.draw(surface, self.camera)
