"""The Shipyard's screen."""

from functools import partial

import pygame

from game.catalog.library import (
    every_ship,
)
from game.shipyard.forms import Tab
from game.shipyard.trial_battles import GAMES
from game.ui import theme
from game.ui.panels.trial_bar import paint_trial
from game.ui.shipyard.actions import ShipyardActions
from game.ui.shipyard.figures_panel import paint_figures
from game.ui.shipyard.form_panel import FormPanel
from game.ui.shipyard.library_panel import paint_library
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, button

_FIGURES = 400
_TRIAL = 196
_OWN_WEAPONS = Tab("Own weapons")


class ShipyardScene(ShipyardActions):
    _own_weapon = 0  # the one whose form is showing

    _deck_plan = False  # is shown in place of the chart of damage

    def paint(self, page: Canvas, area: Box) -> None:
        left, right = theme.SHIP_PANEL, area.w - _FIGURES
        for x in (left - 1, right):
            page.block(Box(x, area.y, 1, area.h), theme.BORDER)
        paint_library(self, page, Box(theme.SMALL_PAD, area.y + 14, left - 24, area.h - 26))
        middle = Box(left + 20, area.y + 14, right - left - 40, area.h - 26)
        tabs = [*self.draft.tabs, *[_OWN_WEAPONS] * bool(self.draft.form.own_weapon)]
        self._tab = min(self._tab, len(tabs) - 1)
        for n, (box, tab) in enumerate(
            zip(
                middle.top(theme.TAB).columns(max(4, len(tabs)), theme.SMALL_GAP),
                tabs,
                strict=False,
            )
        ):
            button(
                page,
                box,
                tab.title,
                partial(setattr, self, "_tab", n),
                selected=n == self._tab,
                key=pygame.K_1 + n,
                name=f"tab {tab.title}",
            )
        panel, body = FormPanel(self, page), middle.row(58, middle.h - 142)
        if tabs[self._tab] is _OWN_WEAPONS:
            panel.own_weapons(self._own_weapon, partial(setattr, self, "_own_weapon"), body)
        else:
            panel.paint(tabs[self._tab], body)
        self._actions(page, middle.foot(48))
        figures = Box(right + 22, area.y + 16, _FIGURES - 44, area.h - _TRIAL - 30)
        switch = partial(setattr, self, "_deck_plan", not self._deck_plan)
        paint_figures(page, figures, self.draft, self._chart.result, self._deck_plan, switch)
        self._trials(page, figures.row_at(area.bottom - _TRIAL, _TRIAL - 12))

    def _legal(self, action: Action) -> Action | None:
        return None if self.draft.problems else action

    def _tip(self, title: str, about: str) -> Tip:
        return Tip(title, about, next(iter(self.draft.problems), None))

    def _actions(self, page: Canvas, row: Box) -> None:
        editor, original = self.editor, self.editor.original
        news = self._news or "Not saved yet" * editor.unsaved
        page.text(news, row.x, row.y - 16, theme.SMALL, theme.SECONDARY, room=row.w)
        undo, delete, copy, sheet, save = row.columns(5, theme.GAP)
        tip = Tip(
            "Undo",
            "Takes back the last change.",
            None if editor.can_undo else "Nothing has been changed",
        )
        button(
            page,
            undo,
            "Undo",
            self._undo if editor.can_undo else None,
            icon="undo",
            key=pygame.K_z,
            tip=tip,
        )
        tip = Tip(
            "Delete",
            "It goes to the bin in your folder.",
            None if original else "Only a saved ship can be deleted",
        )
        button(
            page,
            delete,
            "Delete",
            original and partial(self._delete, original.path),
            icon="close",
            tip=tip,
        )
        button(
            page,
            copy,
            "Copy",
            self._legal(self._copy),
            icon="cargo",
            tip=self._tip("Copy", "Saves it as another ship."),
        )
        tip = self._tip("Ship sheet", "Writes a PDF to print and take to the table.")
        button(page, sheet, "Ship sheet", self._legal(self._print), icon="database", tip=tip)
        tip = self._tip("Save", "It can then be picked for any battle that you build.")
        button(
            page,
            save,
            "Save",
            self._legal(self._save),
            icon="save",
            tip=tip,
            key=pygame.K_s,
            show_key=True,
            primary=True,
        )

    def _trials(self, page: Canvas, area: Box) -> None:
        page.block(area.top(1), theme.BORDER)
        items = [
            Item(it.name, partial(self._set_foe, it), f"{it.total_cost} points")
            for it in every_ship(self.rulebook, self.own).values()
        ]
        foe = self._foe.design
        self.caption(page, "Against", area.x, area.y + 32)
        self.chooser(
            page,
            Box(area.x + 90, area.y + 12, area.w - 90, theme.FIELD),
            "Against",
            f"{foe.name}, {foe.total_cost} points",
            items,
        )
        if self._trial:
            paint_trial(page, area.row(64, 64), self._trial, "duels")
        else:
            words = f"In a trial, officers fight {GAMES} duels. Fly it puts you at the helm."
            page.paragraph(words, area.x, area.y + 68, area.w, theme.SMALL)
        trial, fly = area.foot(theme.BUTTON).columns(2, theme.GAP)
        if self._trial and self._trial.running:
            button(page, trial, "Stop", self._trial.stop, icon="pause")
        else:
            button(
                page,
                trial,
                "Trial",
                self._legal(self._try),
                icon="dice",
                tip=self._tip("Trial", "Measures how often it wins."),
            )
        button(
            page,
            fly,
            "Fly it",
            self._legal(self._fly),
            icon="play",
            tip=self._tip("Fly it", "A duel against an officer."),
        )
