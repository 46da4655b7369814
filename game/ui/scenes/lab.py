"""The Rules Lab."""

import io
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache, partial

import pygame

from components.hexes import ORIGIN, Hex, disc
from components.identity import Id, Setting, Ship
from components.modules import Equipment
from game.catalog.books import BOOKS
from game.catalog.designs import Design
from game.catalog.files import CatalogError
from game.catalog.library import every_ship, load_ship, own_ships
from game.catalog.writing import scenario_content
from game.lab.bench import Bench, ImpossibleError, armoury
from game.lab.curves import as_csv
from game.lab.knobs import carried_over
from game.lab.lenses import DAMAGE, HIT, Lens
from game.lab.overlays import Subject
from game.lab.space_surveys import ROUNDS, rounds_to_reach, thrust_by_round
from game.storage.disk import StorageError
from game.storage.exports import export
from game.storage.own_files import save_own
from game.ui import theme
from game.ui.battle.desk import Anchor
from game.ui.lab import charts_panel
from game.ui.lab.chart_deck import ChartDeck
from game.ui.lab.dice_card import DiceCard
from game.ui.lab.drawing_board import TOOLBAR, DrawingBoard
from game.ui.lab.lab_bar import lab_bar
from game.ui.lab.setup_panel import describe_gun, setup_panel, setup_state
from game.ui.lab.study import Study
from game.ui.map.flotsam import draw_flotsam
from game.ui.map.map_view import MapView
from game.ui.map.pieces import places
from game.ui.map.tokens import draw_pieces, put, tag
from game.ui.panels.legend import legend_card
from game.ui.panels.map_tools import banner
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Item
from game.ui.widgets.shapes import Pixel
from game.ui.widgets.text_field import TextField
from game.yard.positions import position_as_scenario
from systems.core.fleets import enemy_ships, fighting, team_of
from systems.core.view import View

_INSET = 12
_SURVEY_SECONDS = 0.002
_NOTICE_SECONDS = 4


def usual_pair(rulebook: str) -> tuple[Design, Design]:
    attacker, target = BOOKS[rulebook].sparring
    return load_ship(f"{rulebook}/{attacker}"), load_ship(f"{rulebook}/{target}")


def _allegiance(view: View, ship: Id) -> str:
    return f"{view.one(Setting).team_name(team_of(view, ship))} · {view.get(ship, Ship).hull_class}"


class LabScene(Scene):
    def __init__(
        self, start: Bench | tuple[Design, Design], play: Callable[[Bench], None], back: Action
    ) -> None:
        """It starts from a battle's position, or from two designs."""
        super().__init__()
        self._designs = None if isinstance(start, Bench) else start
        self.study = Study(start if isinstance(start, Bench) else Bench.of_designs(*start))
        self._play, self.back = play, back
        self.pinned: Study | None = None
        self.lens: Lens | None = self._telling_lens()
        self.rings, self.page = True, 0
        self.map, self.board, self.charts = MapView(self.view), DrawingBoard(self), ChartDeck(self)
        self._tuning_target = False
        self._notice, self._notice_age = "", 0.0

    @property
    def bench(self) -> Bench:
        return self.study.bench

    @property
    def view(self) -> View:
        return self.bench.view

    @property
    def rulebook(self) -> str:
        return self.view.rules.id

    @property
    def tuned(self) -> Id:
        return (self._tuning_target and self.bench.target) or self.bench.attacker

    def _telling_lens(self) -> Lens:
        """A map of the chance to hit says nothing of a weapon that always does."""
        return DAMAGE if self.study.one and self.study.one.hit == 1 else HIT

    def change(self, edit: Callable[[Bench], Bench]) -> None:
        try:
            bench, self._notice = edit(self.bench), ""
        except ImpossibleError as error:
            self._notice, self._notice_age = str(error), 0
            return
        if bench is not self.bench:
            self.study = Study(bench)

    def _set_up(self, attacker: Design, target: Design) -> None:
        earlier = self.bench if self._designs else None
        self._designs, self.page = (attacker, target), 0
        self.change(lambda _: Bench.of_designs(attacker, target, earlier))
        if not earlier:
            self.map = MapView(self.view)
            self.resize(self.screen.size)

    def _replace_ship(self, attacking: bool, design: Design) -> None:
        """The other ship stays as it was set."""
        assert self._designs
        earlier, (ours, theirs) = self.bench, self._designs[:: -1 if self.view.team else 1]
        self._set_up(*((design, theirs) if attacking else (ours, design)))
        self.change(lambda it: carried_over(earlier, it, attacker=not attacking))

    def use_rulebook(self, rulebook: str) -> None:
        if rulebook != self.rulebook:
            self._set_up(*usual_pair(rulebook))
            self.lens = self._telling_lens() if self.lens in (HIT, DAMAGE) else self.lens

    def choose_ship(self, attacking: bool, anchor: Anchor) -> None:
        """From the catalogue, or in a battle's position from the ships on the map."""
        bench, view = self.bench, self.view
        if self._designs:
            designs = every_ship(self.rulebook, own_ships()).values()
            items = [
                Item(it.name, partial(self._replace_ship, attacking, it), f"{it.total_cost} points")
                for it in designs
            ]
        else:
            ships = fighting(view) if attacking else enemy_ships(view, bench.attacker)
            items = [
                Item(view.name(it), partial(self._cast, it, attacking), _allegiance(view, it))
                for it in ships
            ]
        self.pick("Attacker" if attacking else "Target", items, anchor)

    def _cast(self, ship: Id, attacking: bool) -> None:
        self.change(lambda it: it.with_attacker(ship) if attacking else replace(it, target=ship))

    def choose_weapon(self, anchor: Anchor) -> None:
        view = self.view
        items = [
            Item(
                view.name(gun.id),
                partial(self.change, partial(replace, weapon=gun.id)),
                describe_gun(gun),
                view.get(gun.id, Equipment).icon,
            )
            for gun in armoury(view, self.bench.attacker)
        ]
        self.pick("Weapon", items, anchor)

    def swap(self) -> None:
        self._cast(self.bench.target or self.bench.attacker, attacking=True)

    def tune(self, target: bool) -> None:
        self._tuning_target, self.page = target, 0

    def turn_page(self, steps: int) -> None:
        self.page += steps

    def look_through(self, lens: Lens) -> None:
        self.lens = None if lens is self.lens else lens

    def toggle_rings(self) -> None:
        self.rings = not self.rings

    def pin(self) -> None:
        self.pinned = None if self.pinned else self.study

    def play(self) -> None:
        self._play(self.bench)

    def roll(self) -> None:
        card: DiceCard = DiceCard(self.bench, lambda: self.show(partial(card.paint)), self.dismiss)
        self.show(card.paint)

    def save_position(self) -> None:
        body = (
            "It keeps the map, the places, and harm to hulls, shields and modules. "
            "Power, crew and craft start afresh."
        )
        self.ask_text(
            "Save as a scenario", body, TextField("Lab position", 60), self._save_scenario
        )

    def _save_scenario(self, name: str) -> None:
        try:
            scenario = position_as_scenario(self.view, name or "Lab position")
            saved = save_own("scenario", scenario_content(scenario))
        except (CatalogError, StorageError) as error:
            self.tell("Not saved", str(error))
        else:
            self.tell("Saved", f"It is under Skirmish, and in {saved.path}")

    def export_picture(self) -> None:
        picture, file = pygame.Surface(self.screen.size), io.BytesIO()
        self._survey()
        self.mouse = (-1, -1)
        self.draw(picture)
        while self.map.restless and not self.map.panning:
            self.map.update(0)
            self.draw(picture)
        pygame.image.save(picture, file, ".png")
        self._export(".png", file.getvalue())

    def export_table(self) -> None:
        self._export(".csv", as_csv(self.bench))

    def _export(self, suffix: str, content: bytes) -> None:
        try:
            self.tell("Exported", str(export(f"lab {self.rulebook}", suffix, content)))
        except StorageError as error:
            self.tell("Not exported", str(error))

    @property
    def _map_box(self) -> Box:
        left, top = theme.SHIP_PANEL, theme.TOP_BAR
        return Box(left, top, self.width - left - charts_panel.WIDTH, self.height - top)

    def resize(self, size: tuple[int, int]) -> None:
        super().resize(size)
        box = self._map_box
        self.map.place(box.pixels(self.scale), self.scale)
        clear = Box(box.x, box.y + 46, box.w, box.h - 56).pixels(self.scale)
        self.map.camera.frame(disc(ORIGIN, self.map.chart.radius), clear, margin=1.0)

    @property
    def restless(self) -> bool:
        busy = self.map.restless or self._notice or self.charts.sampling
        return super().restless or bool(busy)

    def _survey(self) -> None:
        bench = self.bench
        self.map.survey(self.lens, Subject(bench.view, bench.attacker, bench.weapon, bench.target))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.modal:
            self.map.let_go()
        self._survey()
        self.map.update(seconds, _SURVEY_SECONDS)
        if not self.board.held:
            self.charts.sample()
        self._notice_age += seconds
        if self._notice_age > _NOTICE_SECONDS:
            self._notice = ""

    def map_stops(self) -> Iterable[Pixel]:
        return self.map.stops(self.view, self.bench.attacker)

    def enemy_stops(self) -> list[Pixel]:
        ships = filter(None, (self.bench.target, self.bench.attacker))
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
        camera, bench, view = self.map.camera, self.bench, self.view
        surface.set_clip(camera.viewport)
        rings = _rings(bench) if self.rings else None
        self.map.draw_study(surface, view, rings)
        draw_flotsam(surface, camera, view, bench.attacker)
        self.board.draw_rulers(surface)
        draw_pieces(surface, camera, view, places(view), bench.attacker)
        heat = self.map.heat
        for ship in filter(None, (bench.attacker, bench.target)):
            if heat and (cell := heat.cells.get(where := bench.place(ship).hex)):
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
        shows = setup_state(self.bench, self.tuned), self.page, self.lens, self.rings
        yield get("setup", shows, lambda: setup_panel(self.blank(left), self))
        yield from self.charts.panels(Box(area.right, area.y, charts_panel.WIDTH, area.h))
        able = self.study.refusal, self.bench.play_refusal, bool(self.pinned)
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
        if words := self._notice:
            yield get(
                "notice",
                words,
                partial(banner, words, theme.DAMAGE, (area.centre_x, tools.bottom + 10), scale),
            )

    def blank(self, box: Box) -> Canvas:
        return Canvas(box, self.scale, theme.PANEL)


@lru_cache(maxsize=1)
def _rings(bench: Bench) -> Mapping[Hex, int]:
    thrusts = thrust_by_round(bench.view, bench.attacker, ROUNDS)
    return rounds_to_reach(bench.view, bench.attacker, thrusts)
