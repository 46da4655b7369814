"""What the Lab holds, and all that its panels can do to it."""

import io
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pygame

from components.equipment import Equipment
from components.identity import BattleInfo, Id, Ship
from game.catalog.books import book_info
from game.catalog.designs import Design
from game.catalog.files import CatalogError
from game.catalog.house_rules import HouseRules
from game.catalog.library import every_ship, load_ship, own_ships
from game.catalog.writing import scenario_content
from game.lab.controls import carried_over
from game.lab.course import legs
from game.lab.movement_tables import leg_rows, shot_rows, speed_rows, stage_rows
from game.lab.overlay_list import DAMAGE, HIT, OverlayKind
from game.lab.overlays import Subject
from game.lab.range_curves import as_csv
from game.lab.setup import ImpossibleError, LabSetup, aimed_weapons
from game.lab.speeds import speed_chart
from game.lab.spreadsheets import spreadsheet
from game.shipyard.position_to_scenario import position_as_scenario
from game.storage.disk import StorageError
from game.storage.exports import export
from game.storage.own_files import save_own
from game.ui import theme
from game.ui.battle.background_job import BackgroundJob
from game.ui.battle.order_picker import Anchor
from game.ui.lab.chart_data import ChartData, Tab
from game.ui.lab.dice_card import DiceCard
from game.ui.map.map_view import MapView
from game.ui.scenes.house_rules import HouseRulesScene
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Item
from game.ui.widgets.text_field import TextField
from systems.attacks.gunnery import Gun
from systems.core.fleets import enemy_ships, fighting, team_of
from systems.core.view import View
from systems.movement.paths import Path

_EXPORT_SECONDS = 0.005
_EXPORTING = "Working out the table…"


def usual_pair(rulebook: str) -> tuple[Design, Design]:
    attacker, target = book_info(rulebook).lab_ships
    return load_ship(attacker), load_ship(target)


def _allegiance(view: View, ship: Id) -> str:
    return (
        f"{view.one(BattleInfo).team_name(team_of(view, ship))} · {view.get(ship, Ship).hull_class}"
    )


class LabActions(Scene):
    def __init__(
        self,
        start: LabSetup | tuple[Design, Design],
        play: Callable[[LabSetup], None],
        back: Action,
        show: Callable[[Scene], None],
        house: HouseRules | None = None,
    ) -> None:
        """It starts from a battle's position, or from two designs."""
        super().__init__()
        self._designs = None if isinstance(start, LabSetup) else start
        self.chart_data = ChartData(
            start if isinstance(start, LabSetup) else LabSetup.of_designs(*start, house=house)
        )
        self._show_scene = show
        self._houses = {self.rulebook: self.house_rules}
        self.tab, self.pursuer, self.target_runs = Tab.RANGE, 0, True
        self.course: Path = ()
        self._play, self.back = play, back
        self.pinned: ChartData | None = None
        self.overlay_kind: OverlayKind | None = self._telling_overlay()
        self.rings, self.page = True, 0
        self.map = MapView(self.view)
        self.held: Id | None = None  # the ship that is being dragged
        self._tuning_target = False
        self._table: BackgroundJob[bytes] = BackgroundJob()  # that is being exported
        self._notice, self._notice_age = "", 0.0

    @property
    def setup(self) -> LabSetup:
        return self.chart_data.setup

    @property
    def view(self) -> View:
        return self.setup.view

    @property
    def rulebook(self) -> str:
        return self.view.rules.id

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules.in_play(self.view)

    @property
    def tuned(self) -> Id:
        return (self._tuning_target and self.setup.target) or self.setup.attacker

    def _telling_overlay(self) -> OverlayKind:
        """A map of the chance to hit says nothing of a weapon that always does."""
        attack = None if self.chart_data.refusal else self.setup.attack
        return DAMAGE if attack and attack.first_glance(self.view).hit == 1 else HIT

    def change(self, edit: Callable[[LabSetup], LabSetup]) -> None:
        try:
            setup, self._notice = edit(self.setup), ""
        except ImpossibleError as error:
            self._notice, self._notice_age = str(error), 0
            return
        if setup is not self.setup:
            if setup.place(setup.attacker).hex != self.setup.place(self.setup.attacker).hex:
                self.course = ()
            self.chart_data = ChartData(setup)

    def _set_up(self, attacker: Design, target: Design) -> None:
        earlier = self.setup if self._designs else None
        self._designs, self.page = (attacker, target), 0
        house = self._houses.get(attacker.rulebook)
        self.change(lambda _: LabSetup.of_designs(attacker, target, earlier, house))
        if not earlier:
            self.map = MapView(self.view)
            self.resize(self.screen.size)

    def _replace_ship(self, attacking: bool, design: Design) -> None:
        """The other ship stays as it was set."""
        assert self._designs
        earlier, (ours, theirs) = self.setup, self._designs[:: -1 if self.view.team else 1]
        self._set_up(*((design, theirs) if attacking else (ours, design)))
        self.change(lambda it: carried_over(earlier, it, attacker=not attacking))

    @property
    def house_refusal(self) -> str | None:
        return None if self._designs else "A battle keeps the rules that it began with"

    def edit_house_rules(self) -> None:
        self._show_scene(HouseRulesScene(self.house_rules, self._adopt_rules))

    def _adopt_rules(self, house: HouseRules) -> None:
        """Both ships are built again, and set as they were."""
        assert self._designs
        earlier, self._houses[self.rulebook] = self.setup, house
        self._set_up(*self._designs[:: -1 if self.view.team else 1])
        for attacker in (True, False):
            self.change(partial(carried_over, earlier, attacker=attacker))
        self._show_scene(self)

    def open_tab(self, tab: Tab) -> None:
        """Figures in every hex would hide a course."""
        if tab.of_movement != self.tab.of_movement:
            self.overlay_kind = None if tab.of_movement else self._telling_overlay()
        self.tab, self.page = tab, 0

    def use_rulebook(self, rulebook: str) -> None:
        if rulebook != self.rulebook:
            self._set_up(*usual_pair(rulebook))
            self.overlay_kind = (
                self._telling_overlay() if self.overlay_kind in (HIT, DAMAGE) else self.overlay_kind
            )

    def choose_ship(self, attacking: bool, anchor: Anchor) -> None:
        """From the catalogue, or in a battle's position from the ships on the map."""
        setup, view = self.setup, self.view
        if self._designs:
            designs = every_ship(self.rulebook, own_ships()).values()
            items = [
                Item(it.name, partial(self._replace_ship, attacking, it), f"{it.total_cost} points")
                for it in designs
            ]
        else:
            ships = fighting(view) if attacking else enemy_ships(view, setup.attacker)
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
            for gun in aimed_weapons(view, self.setup.attacker)
        ]
        self.pick("Weapon", items, anchor)

    def swap(self) -> None:
        self._cast(self.setup.target or self.setup.attacker, attacking=True)

    def tune(self, target: bool) -> None:
        self._tuning_target, self.page = target, 0

    def turn_page(self, steps: int) -> None:
        self.page += steps

    def look_through(self, overlay_kind: OverlayKind) -> None:
        self.overlay_kind = None if overlay_kind is self.overlay_kind else overlay_kind

    def toggle_rings(self) -> None:
        self.rings = not self.rings

    def pin(self) -> None:
        self.pinned = None if self.pinned else self.chart_data

    def play(self) -> None:
        self._play(self.setup)

    def roll(self) -> None:
        card: DiceCard = DiceCard(self.setup, lambda: self.show(partial(card.paint)), self.dismiss)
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
        setup, chase = self.setup, self.chart_data.chase
        if self.tab is Tab.SPEED:
            chart = speed_chart(self.view, self.tuned)
            rows = [
                *(speed_rows(chart) if chart else ()),
                (),
                *leg_rows(setup, legs(setup, self.course)),
            ]
            self._export(".csv", spreadsheet(rows))
        elif self.tab is Tab.CHASE and chase:
            self._export(
                ".csv", spreadsheet([*stage_rows(setup, chase), (), *shot_rows(setup, chase)])
            )
        else:
            self._table.start(setup, as_csv(setup))

    def _work_on_table(self) -> None:
        self._table.work(_EXPORT_SECONDS)
        if self._table.running:
            self._notice, self._notice_age = _EXPORTING, 0
        elif content := self._table.result:
            self._table.start(None, None)
            self._notice = ""
            self._export(".csv", content)

    def _export(self, suffix: str, content: bytes) -> None:
        try:
            self.tell("Exported", str(export(f"lab {self.rulebook}", suffix, content)))
        except StorageError as error:
            self.tell("Not exported", str(error))

    def _survey(self) -> None:
        setup = self.setup
        self.map.survey(
            self.overlay_kind, Subject(setup.view, setup.attacker, setup.weapon, setup.target)
        )

    def blank(self, box: Box) -> Canvas:
        return Canvas(box, self.scale, theme.PANEL)


def describe_gun(gun: Gun) -> str:
    return (
        gun.unready
        or f"{gun.summary} · {'any range' if gun.reach is None else f'to {gun.reach} AU'}"
    )
