"""Choosing a scenario, a side and an opponent."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.ai.by_name import BASELINES, HUMAN, RANKS
from game.ai.weights import temperaments
from game.catalog.books import BOOKS, book_info
from game.catalog.designs import Design
from game.catalog.hot_seat_fleets import with_flagship
from game.catalog.house_rules import HouseRules
from game.catalog.library import GENERATED, OWN, fresh_seed, load_scenario
from game.catalog.scenarios import Scenario, ScenarioPlan
from game.lab.datasheet import fleet_summary, scenario_facts
from game.storage.wins import wins
from game.ui import theme
from game.ui.editor.actions import EditorExits, Start
from game.ui.map.preview import paint_preview
from game.ui.panels.rulebook_tabs import rulebook_tabs
from game.ui.scenes.builder import BuilderScene
from game.ui.scenes.fleet_draft import FleetDraftScene
from game.ui.scenes.form_page import FormPage
from game.ui.scenes.scene import Scene
from game.ui.scenes.ship_roll import ShipRollScene
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, button
from game.ui.widgets.shapes import badge

_LIST, _SETTINGS = 380, 420


def _icon(plan: ScenarioPlan) -> str:
    if any(side.objective for side in plan.sides):
        return "flag"
    return "beacon" if plan.map.placed_beacons() else "attack"


class SkirmishScene(FormPage):
    def __init__(
        self,
        scenarios: Sequence[Scenario],
        start: Start,
        start_built: Callable[[Scenario, Sequence[str], bool], None],
        back: Action,
        show: Callable[[Scene], None],
        broken: Mapping[Path, str],
    ) -> None:
        """It opens on the first scenario."""
        super().__init__("Skirmish", back)
        self._scenarios, self._start, self._show = list(scenarios), start, show
        self._scenario, self._side, self._opponent = scenarios[0], 0, "officer"
        self._manner: str | None = None
        self._editor_exits = EditorExits(start_built, self._relist, show, partial(show, self))
        self._broken, self._wins = broken, wins()
        self._builders: list[tuple[Scenario, BuilderScene]] = []

    @property
    def rulebook(self) -> str:
        return self._scenario.plan.rulebook

    @property
    def house_rules(self) -> HouseRules:
        return self._scenario.plan.house_rules

    def _choose(self, scenario: Scenario, side: int, opponent: str) -> None:
        self._scenario, self._side, self._opponent = scenario, side, opponent

    def _turn_to(self, rulebook: str) -> None:
        first = next(each for each in self._scenarios if each.plan.rulebook == rulebook)
        self._choose(first, 0, self._opponent)

    def _generate(self) -> None:
        self._choose(load_scenario(f"{self.rulebook}/{GENERATED}", fresh_seed()), 0, self._opponent)

    def _temper(self, manner: str | None) -> None:
        self._manner = manner

    def _draft(self) -> None:
        def start(scenario: Scenario) -> None:
            self._choose(scenario, 0, self._opponent)
            self._begin()

        self._show(FleetDraftScene(self.rulebook, start, partial(self._show, self)))

    def _roll(self) -> None:
        self._show(ShipRollScene(self._begin, partial(self._show, self)))

    def _begin(self, flagship: Design | None = None) -> None:
        """Allies are always officers."""
        teams = self._scenario.plan.teams()
        tempered = self._manner and self._opponent in RANKS
        opponent = f"{self._opponent}:{self._manner}" if tempered else self._opponent
        players = ["officer" if team == teams[self._side] else opponent for team in teams]
        players[self._side] = HUMAN
        scenario = self._scenario
        self._start(
            with_flagship(scenario, self._side, flagship) if flagship else scenario, players
        )

    def paint(self, page: Canvas, area: Box) -> None:
        right = area.w - _SETTINGS
        paint_preview(page, Box(_LIST, area.y, right - _LIST, area.h), self._scenario)
        for x in (_LIST, right):
            page.block(Box(x, area.y, 1, area.h), theme.BORDER)
        self._list(page, Box(16, area.y + 16, _LIST - 32, area.h - 32))
        self._settings(page, Box(right + 24, area.y + 20, _SETTINGS - 48, area.h - 44))

    def _list(self, page: Canvas, area: Box) -> None:
        page.caption("RULEBOOK", area.x, area.y + 10)
        current, tabs = self._scenario.plan.rulebook, area.row(28, 42)
        rulebook_tabs(page, tabs, 5, current, self._turn_to)
        page.text(book_info(current).flavour, area.x, area.y + 90, theme.SMALL, theme.SECONDARY)
        page.caption("SCENARIOS", area.x, area.y + 128)
        listed = [each for each in self._scenarios if each.plan.rulebook == current]
        build = area.foot(46)
        fresh, draft = area.row_at(build.y - 52, 46).columns(2, theme.SMALL_GAP)
        tip = Tip("Draft", "Pick a fleet within a budget, in turns with the opponent.")
        button(page, draft, "Draft", self._draft, icon="crew", tip=tip)
        tip = Tip("Random battle", "A new map, new fleets of equal points, and an objective.")
        chosen = all(each is not self._scenario for each in listed)
        button(page, fresh, "Random battle", self._generate, icon="dice", tip=tip, selected=chosen)
        tip = Tip(
            "Build a battle", "Starts from this one. Change its fleets, map, missions and rules."
        )
        button(page, build, "Build a battle", self._build, icon="repair", tip=tip)
        rows: list[Scenario | Path] = [*self._broken, *listed]
        room = area.row(146, area.h - 252)
        for box, row in self.paged(page, room, f"{current} scenarios", rows, 57):
            if isinstance(row, Path):
                self.broken_file(page, box, row, self._broken[row])
            else:
                self._row(page, box, row)

    def _row(self, page: Canvas, box: Box, scenario: Scenario) -> None:
        plan, chosen = scenario.plan, scenario is self._scenario
        page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None)
        page.icon(_icon(plan), box.x + 28, box.centre_y, 24, theme.OBJECTIVE)
        page.text(plan.name, box.x + 54, box.centre_y - 10, theme.STRONG, room=box.w - 140)
        facts = "Yours · " * scenario.id.startswith(f"{OWN}/") + scenario_facts(scenario)
        page.text(
            facts, box.x + 54, box.centre_y + 11, theme.SMALL, theme.SECONDARY, room=box.w - 66
        )
        beaten = [rank for rank in RANKS if rank in self._wins[scenario.id]]
        for n, rank in enumerate(RANKS):
            x, y, ink = (
                box.right - 62 + 22 * n,
                box.centre_y - 10,
                theme.OBJECTIVE if rank in beaten else theme.BORDER,
            )
            page.image(badge(6, page.px(20), 0, ink if rank in beaten else None, ink), x, y)
            page.text(
                rank[0].upper(),
                x,
                y,
                theme.TINY,
                theme.SPACE if rank in beaten else theme.DISABLED,
                "centre",
            )
        tip = Tip(plan.name, f"Won against: {', '.join(beaten)}." if beaten else "Not won yet.")
        page.spot(plan.name, box, partial(self._choose, scenario, 0, self._opponent), tip)

    def _build(self) -> None:
        """A set-up that was left by going back is taken up again."""
        builder = next((it for source, it in self._builders if source is self._scenario), None)
        if builder is None:
            builder = BuilderScene(self._scenario, self._editor_exits)
            self._builders.append((self._scenario, builder))
        self._show(builder)

    def _relist(self, identity: str, scenario: Scenario | None) -> None:
        """With no scenario, the file has been deleted."""
        self._scenarios = [it for it in self._scenarios if it.id != identity] + [
            *filter(None, [scenario])
        ]
        self._choose(scenario or self._scenarios[0], 0, self._opponent)
        self.refresh()

    def _opponents(self, page: Canvas, area: Box) -> None:
        bots, small = RANKS | BASELINES, partial(button, page, style=theme.SMALL_STRONG)
        page.caption("OPPONENT", area.x, area.y + 14)
        for box, name in zip(
            area._replace(y=area.y + 28, h=38).columns(len(bots), 4), bots, strict=True
        ):
            choose = partial(self._choose, self._scenario, self._side, name)
            small(box, name.capitalize(), choose, selected=name == self._opponent)
        ranked, tempers = self._opponent in RANKS, (None, *temperaments())
        for box, manner in zip(
            area._replace(y=area.y + 72, h=32).columns(len(tempers), 4), tempers, strict=True
        ):
            temper = partial(self._temper, manner) if ranked else None
            small(box, (manner or "even").capitalize(), temper, selected=manner == self._manner)
        manner_words = temperaments()[self._manner].about if self._manner and ranked else ""
        about = f"{bots[self._opponent]} {manner_words}"
        page.paragraph(about, area.x, area.y + 110, area.w, theme.SMALL, most_lines=3)

    def _settings(self, page: Canvas, area: Box) -> None:
        scenario, plan = self._scenario, self._scenario.plan
        page.text(plan.name, area.x, area.y + 18, theme.TITLE, room=area.w)
        y = page.paragraph(plan.briefing, area.x, area.y + 46, area.w, most_lines=7) + 28
        page.caption("YOUR SIDE", area.x, y)
        y += 18
        pitch = min(64, (area.bottom - 290 - y) / len(plan.sides))
        for n, (side, team) in enumerate(zip(plan.sides, plan.teams(), strict=True)):
            box, chosen = area.row_at(y, pitch - 6), n == self._side
            designs = [scenario.designs[placement.ship] for placement in side.ships]
            fleet = fleet_summary(designs)
            page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None)
            page.team_mark(team, box.x + 20, box.y + 19, 14)
            page.text(side.name, box.x + 36, box.y + 19, theme.STRONG, room=box.w - 130)
            points = f"{sum(design.total_cost for design in designs)} points"
            page.text(
                points,
                box.right - theme.SMALL_PAD,
                box.y + 19,
                theme.SMALL,
                theme.SECONDARY,
                "right",
            )
            if box.h > 52:
                page.text(
                    fleet, box.x + 13, box.y + 41, theme.SMALL, theme.SECONDARY, room=box.w - 24
                )
            page.spot(
                f"side {side.name}",
                box,
                partial(self._choose, scenario, n, self._opponent),
                Tip(side.name, fleet),
            )
            y += pitch
        self._opponents(page, area.row_at(y, 0))
        start = area.foot(56)
        if BOOKS[plan.rulebook].roll_ship:
            tip = Tip(
                "Roll a ship", "Roll 3d6 for each score. It takes the place of your first ship."
            )
            box = start._replace(y=start.y - 54, h=46)
            button(page, box, "Roll a ship", self._roll, icon="dice", tip=tip)
        button(
            page,
            start,
            "Start battle",
            self._begin,
            key=pygame.K_RETURN,
            show_key=True,
            primary=True,
            style=theme.LARGE_STRONG,
        )
