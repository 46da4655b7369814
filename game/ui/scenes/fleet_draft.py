"""Drafting a fleet against a bot."""

from collections.abc import Callable
from functools import cache, partial

import pygame

from game.catalog.books import book_info
from game.catalog.fleet_draft import BUDGETS, MOST_PICKS, FleetDraft
from game.catalog.library import every_ship, fresh_seed, own_ships, stock_ships
from game.catalog.scenarios import Scenario
from game.lab.datasheet import fighting_facts, ship_facts
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button

_SIDE, _USUAL_BUDGET = 460, 80


class FleetDraftScene(FormPage):
    def __init__(self, rulebook: str, start: Callable[[Scenario], None], back: Action) -> None:
        super().__init__("Draft", back)
        self._start, self._rulebook = start, rulebook
        self._designs = every_ship(rulebook, own_ships())
        self._facts = cache(lambda ship: fighting_facts(self._designs[ship]))
        self._begin(_USUAL_BUDGET)

    @property
    def rulebook(self) -> str:
        return self._rulebook

    def _begin(self, budget: int) -> None:
        self._history = [FleetDraft(self._designs, budget, fresh_seed())]

    @property
    def draft(self) -> FleetDraft:
        return self._history[-1]

    def _pick(self, ship: str) -> None:
        self._history.append(self.draft.picking(ship))

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        words = (
            f"{book_info(self._rulebook).title} rules. Pick a ship, and the other side picks one."
        )
        page.text(words, strip.x, strip.centre_y, theme.BODY, theme.SECONDARY, room=strip.w)

    def paint(self, page: Canvas, area: Box) -> None:
        stock = Box(24, area.y + 20, area.w - _SIDE - 48, area.h - 36)
        for box, ship in self.paged(page, stock, "ships", [*self._designs], 68):
            self._offer(page, box, ship)
        page.block(Box(area.w - _SIDE, area.y, 1, area.h), theme.BORDER)
        side, draft = Box(area.w - _SIDE + 24, area.y + 20, _SIDE - 48, area.h - 44), self.draft
        self.caption(page, "Points each", side.x, side.y + 20)
        tip = Tip("Points each", "Changing them starts the draft again.")
        self.stepper(
            page,
            Box(side.right - 170, side.y, 170, 40),
            "Points",
            draft.budget,
            BUDGETS,
            self._begin,
            tip,
        )
        for team, title in enumerate(("Your fleet", "Theirs")):
            self._fleet(page, side.row(76 + 290 * team, 280), team, title)
        undo, fight = side.foot(56).columns(2, 10)
        picked = self._history[1:]
        button(
            page, undo, "Undo", self._history.pop if picked else None, icon="undo", key=pygame.K_z
        )
        start = (lambda: self._start(draft.scenario())) if picked else None
        tip = Tip(
            "Start",
            "The other side first spends what it has left.",
            None if picked else "Pick a ship first",
        )
        button(
            page, fight, "Start", start, key=pygame.K_RETURN, show_key=True, primary=True, tip=tip
        )

    def _offer(self, page: Canvas, box: Box, ship: str) -> None:
        design, refusal = self._designs[ship], self.draft.refusal(0, ship)
        ink = theme.DISABLED if refusal else theme.TEXT
        page.plate(box, theme.PANEL if refusal else theme.RAISED, theme.BORDER)
        page.image(
            ship_sprite(design.listing().silhouette, theme.ACCENT, page.px(54), 90),
            box.x + 38,
            box.centre_y,
        )
        name = design.name + " (yours)" * (ship not in stock_ships(self._rulebook))
        left, room, facts = box.x + 80, box.w - 200, self._facts(ship)
        page.text(name, left, box.y + 14, theme.STRONG, ink, room=room)
        page.text(facts, left, box.y + 32, theme.SMALL, ink, room=room)
        about = design.about or ship_facts(design)
        page.text(about, left, box.y + 49, theme.SMALL, theme.SECONDARY, room=room)
        page.text(
            f"{design.total_cost} points", box.right - 16, box.centre_y, theme.STRONG, ink, "right"
        )
        action = None if refusal else partial(self._pick, ship)
        page.spot(name, box, action, Tip(design.name, facts, refusal))

    def _fleet(self, page: Canvas, area: Box, team: int, title: str) -> None:
        page.team_mark(team, area.x + 7, area.y + 10, 14)
        self.caption(page, title, area.x + 24, area.y + 10)
        page.text(
            f"{self.draft.left(team)} left", area.right, area.y + 10, theme.STRONG, align="right"
        )
        for n in range(MOST_PICKS):
            box, picks = area.row(32 + 58 * n, 52), self.draft.fleets[team]
            page.plate(box, theme.RAISED if picks[n:] else None, theme.BORDER)
            for design in (self._designs[it] for it in picks[n : n + 1]):
                sprite = ship_sprite(
                    design.listing().silhouette, theme.TEAMS[team].colour, page.px(44), 90
                )
                page.image(sprite, box.x + 32, box.centre_y)
                page.text(design.name, box.x + 68, box.centre_y, theme.STRONG, room=box.w - 130)
                page.text(str(design.total_cost), box.right - 14, box.centre_y, align="right")
