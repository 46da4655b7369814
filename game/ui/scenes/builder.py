"""The encounter editor: its tabs, its title bar and its foot."""

from functools import partial

import pygame

from game.arena.series import wilson_interval
from game.shipyard.trial_battles import TrialBattles
from game.ui import theme
from game.ui.editor.actions import TEST_GAMES, EditorActions
from game.ui.editor.battle_tab import battle_tab
from game.ui.editor.map_tab import map_tab
from game.ui.editor.mission_tab import mission_tab
from game.ui.editor.ship_tab import ship_tab
from game.ui.panels.rulebook_tabs import rulebook_tabs
from game.ui.panels.trial_bar import paint_trial
from game.ui.printing import print_to_exports
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import button

_TABS = {"Fleets": battle_tab, "Map": map_tab, "Ship": ship_tab, "Mission": mission_tab}
_FOOT = 134


def _verdict(trial: TrialBattles, teams: int, first: str) -> str:
    """Whether the first side's share of the wins could be an even one."""
    if not (decided := len(trial.battles) - trial.drawn):
        return ""
    low, high = wilson_interval(trial.won_by(0), decided)
    return (
        f"{first[:14]} is favoured"
        if low > 1 / teams
        else f"{first[:14]} is outmatched"
        if high < 1 / teams
        else "It may be even"
    )


class BuilderScene(EditorActions):
    _tab = next(iter(_TABS))

    def _open(self, tab: str) -> None:
        self._tab = tab
        self.use(None)

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        refusal, unsaved = self.refusal, None if self.original else "It is not one of your files"
        changed, right = self.house_rules.differences, strip.right - 2
        for label, action, why_not, about, key in reversed(
            (
                (
                    "Undo",
                    self.undo,
                    not self.earlier and "Nothing has been changed",
                    "Takes back the last change.",
                    pygame.K_z,
                ),
                (
                    "Redo",
                    self.redo,
                    not self.later and "Nothing has been undone",
                    "Makes it again.",
                    pygame.K_y,
                ),
                (
                    f"House rules: {len(changed)}" if changed else "House rules",
                    self.edit_house_rules,
                    None,
                    " ".join(changed) or "Changes any number for this battle.",
                    None,
                ),
                (
                    "Print",
                    partial(
                        print_to_exports, self, self.setup.content["name"], self.setup.picture()
                    ),
                    refusal,
                    "The map and each ship's sheet, as a PDF.",
                    None,
                ),
                (
                    "Save",
                    partial(self.save, self.original),
                    refusal or unsaved,
                    "Saves over its file.",
                    None,
                ),
                ("Save as", self.save_as, refusal, "Saves it as a new scenario.", None),
                ("Delete", self.delete, unsaved, "Puts its file in the bin.", None),
            )
        ):
            width = page.measure(label, theme.STRONG) + 32
            box, right = Box(right - width - 6, 9, width, theme.SMALL_BUTTON), right - width - 6
            button(
                page,
                box,
                label,
                None if why_not else action,
                key=key,
                tip=Tip(label, about, why_not or None),
            )

    def paint(self, page: Canvas, area: Box) -> None:
        form = self.form_area(page, area)
        rulebook_tabs(page, form.top(36), theme.SMALL_GAP, self.rulebook, self.use_rulebook)
        for box, tab in zip(
            form.row(42, 36).columns(len(_TABS), theme.SMALL_GAP), _TABS, strict=True
        ):
            button(page, box, tab, partial(self._open, tab), selected=tab == self._tab)
        _TABS[self._tab](self, page, form.row(86, form.h - 86 - _FOOT))
        self._foot(page, form.foot(_FOOT - 10))

    def _foot(self, page: Canvas, area: Box) -> None:
        refusal, trial = self.refusal, self.trial
        page.paragraph(refusal or "", area.x, area.y + 14, area.w, theme.STRONG, theme.DAMAGE, 2)
        if trial and not refusal:
            paint_trial(page, area.top(64), trial, "battles")
            verdict = _verdict(trial, len({it["team"] for it in self.sides}), self.sides[0]["name"])
            page.text(verdict, area.right, area.y + 32, theme.STRONG, theme.OBJECTIVE, "right")
        half, start = area.foot(54).columns(2, 10)
        test, referee = half.columns(2, 10)
        if trial and trial.running:
            button(page, test, "Stop", trial.stop, icon="pause")
        else:
            tip = Tip(
                "Test", f"Officers play it {TEST_GAMES} times. The figures are the first side's."
            )
            button(page, test, "Test", None if refusal else self.test, icon="dice", tip=tip)
        tip = Tip("Referee", "Starts it with you in the referee's seat.")
        button(page, referee, "Referee it", None if refusal else partial(self.begin, True), tip=tip)
        button(
            page,
            start,
            "Start battle",
            None if refusal else partial(self.begin, False),
            key=pygame.K_RETURN,
            show_key=True,
            primary=True,
            style=theme.LARGE_STRONG,
        )
