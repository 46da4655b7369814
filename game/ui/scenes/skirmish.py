"""Choosing a scenario, a side and an opponent."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame

from game.ai.roster import BOTS, HUMAN
from game.catalog.books import BOOKS
from game.catalog.library import Scenario
from game.ui import theme
from game.ui.map.preview import paint_preview
from game.ui.panels.top_bar import brand
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, button

Start = Callable[[Scenario, Sequence[str]], None]

_LIST, _SETTINGS = 380, 420


class SkirmishScene(Scene):
    def __init__(self, scenarios: Sequence[Scenario], start: Start, back: Action) -> None:
        super().__init__()
        self._scenarios, self._start, self._back = scenarios, start, back
        self._scenario, self._side, self._opponent = scenarios[0], 0, next(iter(BOTS))

    def paint_backdrop(self, surface: pygame.Surface) -> None:
        """The one sheet covers the window."""

    def panels(self) -> Iterator[Canvas]:
        yield self.sheets.get("page", (self._scenario.id, self._side, self._opponent), self._paint)

    def _choose(self, scenario: Scenario, side: int, opponent: str) -> None:
        self._scenario, self._side, self._opponent = scenario, side, opponent

    def _begin(self) -> None:
        sides = range(len(self._scenario.plan.sides))
        self._start(
            self._scenario, [HUMAN if side == self._side else self._opponent for side in sides]
        )

    def _paint(self) -> Canvas:
        page = Canvas(Box(0, 0, self.width, self.height), self.scale, theme.PANEL)
        top, right = theme.TOP_BAR, self.width - _SETTINGS
        paint_preview(page, Box(_LIST, top, right - _LIST, self.height - top), self._scenario)
        brand(page)
        page.text("Skirmish", theme.SHIP_PANEL + 20, top / 2, theme.BRAND._replace(tracking=1))
        back = Box(self.width - 152, 9, 140, 34)
        button(page, back, "Back", self._back, icon="back", key=pygame.K_ESCAPE, show_key=True)
        for x in (_LIST, right):
            page.block(Box(x, top, 1, self.height), theme.BORDER)
        self._list(page, Box(16, top + 16, _LIST - 32, self.height - top - 32))
        self._settings(page, Box(right + 24, top + 20, _SETTINGS - 48, self.height - top - 44))
        return page

    def _list(self, page: Canvas, area: Box) -> None:
        page.text("SCENARIOS", area.x, area.y + 10, theme.CAPTION, theme.SECONDARY)
        pitch = min(72, (area.h - 30) / len(self._scenarios))
        for n, scenario in enumerate(self._scenarios):
            box, plan = Box(area.x, area.y + 30 + n * pitch, area.w, pitch - 8), scenario.plan
            chosen = scenario is self._scenario
            page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None)
            page.icon(
                "beacon" if plan.map.beacon else "attack",
                box.x + 28,
                box.centre_y,
                24,
                theme.OBJECTIVE,
            )
            page.text(plan.name, box.x + 54, box.centre_y - 10, theme.STRONG, room=box.w - 66)
            forces = " v ".join(str(len(side.ships)) for side in plan.sides)
            facts = f"{BOOKS[plan.rulebook].title} · {forces} · {plan.round_limit} rounds"
            page.text(
                facts, box.x + 54, box.centre_y + 11, theme.SMALL, theme.SECONDARY, room=box.w - 66
            )
            page.spot(plan.name, box, partial(self._choose, scenario, 0, self._opponent))

    def _settings(self, page: Canvas, area: Box) -> None:
        scenario, plan = self._scenario, self._scenario.plan
        page.text(plan.name, area.x, area.y + 18, theme.TITLE, room=area.w)
        y = page.paragraph(plan.briefing, area.x, area.y + 46, area.w, most_lines=7) + 28
        page.text("YOUR SIDE", area.x, y, theme.CAPTION, theme.SECONDARY)
        y += 18
        for n, (side, team) in enumerate(zip(plan.sides, plan.teams(), strict=True)):
            box, chosen = Box(area.x, y, area.w, 58), n == self._side
            designs = [scenario.designs[placement.ship] for placement in side.ships]
            classes = Counter(design.hull_class.lower() for design in designs)
            fleet = ", ".join(name + f" ×{count}" * (count > 1) for name, count in classes.items())
            page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None)
            page.team_mark(team, box.x + 20, box.y + 19, 14)
            page.text(side.name, box.x + 36, box.y + 19, theme.STRONG, room=box.w - 130)
            points = f"{sum(design.total_cost for design in designs)} points"
            page.text(points, box.right - 12, box.y + 19, theme.SMALL, theme.SECONDARY, "right")
            page.text(fleet, box.x + 13, box.y + 41, theme.SMALL, theme.SECONDARY, room=box.w - 24)
            page.spot(
                f"side {side.name}",
                box,
                partial(self._choose, scenario, n, self._opponent),
                Tip(side.name, fleet),
            )
            y += 64
        page.text("OPPONENT", area.x, y + 22, theme.CAPTION, theme.SECONDARY)
        for box, name in zip(
            Box(area.x, y + 40, area.w, 44).columns(len(BOTS), 6), BOTS, strict=True
        ):
            choose = partial(self._choose, scenario, self._side, name)
            button(page, box, name.capitalize(), choose, selected=name == self._opponent)
        page.paragraph(BOTS[self._opponent].about, area.x, y + 94, area.w, theme.SMALL)
        start = Box(area.x, area.bottom - 56, area.w, 56)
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
