"""The debrief of a finished battle."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import astuple
from functools import partial

import pygame

from components.identity import BattleInfo, Ship
from game.lab.debrief import Luck, debrief, luck, why_it_ended
from game.lab.review import MISTAKES, Mistake
from game.ui import theme
from game.ui.battle.background_job import BackgroundJob
from game.ui.battle.reviewer import Reviewer
from game.ui.clipboard import copy_text
from game.ui.map.tokens import team_look_of, token
from game.ui.panels.chance_chart import chance_chart, numbered_mark
from game.ui.panels.result import fate_of, verdict
from game.ui.printing import print_to_exports
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button
from systems.core.fleets import team_of

_WORK_SECONDS = 0.008
_FIGURES = ("Attacks", "Hits", "Dealt", "Taken")


class DebriefScene(FormPage):
    def __init__(
        self,
        reviewer: Reviewer,
        team: int | None,
        answers: Sequence[tuple[str, Action]],
        watch: Callable[[int], None],
        back: Action,
    ) -> None:
        """`team` is the people's, if they all share one. `watch` opens the replay at a place."""
        super().__init__("Debrief", back)
        self._record = record = reviewer.record
        self.reviewer, self._team, self._answers, self._watch = reviewer, team, answers, watch
        self.debrief, self._copied = debrief(record), False
        self._luck: BackgroundJob[dict[int, Luck]] = BackgroundJob()
        self._luck.start("luck", luck(record))

    @property
    def rulebook(self) -> str:
        return self._record.opening.setting.rulebook

    @property
    def shows(self) -> Hashable:
        reviewer = self.reviewer
        return super().shows, self._luck.running, reviewer.progress, bool(reviewer.result)

    @property
    def restless(self) -> bool:
        return super().restless or self._luck.running or not self.reviewer.result

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.reviewer.update()
        self._luck.work(_WORK_SECONDS)

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        box, tip = (
            Box(strip.right - 128, 9, 120, theme.SMALL_BUTTON),
            Tip("Print", "An after-action report, as a PDF."),
        )
        button(
            page,
            box,
            "Print",
            partial(
                print_to_exports, self, f"{self._record.opening.setting.title} report", self._record
            ),
            tip=tip,
        )

    def _copy_seed(self) -> None:
        self._copied = copy_text(self, str(self._record.opening.seed))

    def paint(self, page: Canvas, area: Box) -> None:
        view = self.debrief.final
        words, colour = verdict(view.seen_by(self._team or 0), self._team is not None)
        width = page.text(
            words, theme.WIDE_PAD, area.y + 50, theme.BANNER._replace(size=42), colour, room=640
        )
        page.paragraph(
            why_it_ended(view),
            56 + width,
            area.y + 38,
            area.w - width - 90,
            theme.LARGE,
            most_lines=2,
        )
        left, right = Box(theme.WIDE_PAD, area.y + 112, area.w - 64, area.h - 204).columns(2, 48)
        self._review(page, left)
        teams = view.one(BattleInfo).teams
        self._ships(page, right.top(right.h - 220 - 34 * len(teams)))
        self._turning_points(page, right.row_at(right.bottom - 204 - 34 * len(teams), 160))
        self._lucks(page, right.row_at(right.bottom - 34 - 34 * len(teams), 0))
        digits = str(self._record.opening.seed)
        seed = "Copied" if self._copied else f"Copy seed {digits * (len(digits) < 10)}".strip()
        answers: list[tuple[str, Action]] = [*self._answers, ("Replay", partial(self._watch, 1))]
        *boxes, last = Box(theme.WIDE_PAD, area.bottom - 72, area.w - 64, 52).columns(
            len(answers) + 1, 12
        )
        for n, (box, (label, action)) in enumerate(zip(boxes, answers, strict=True)):
            button(
                page,
                box,
                label,
                action,
                key=None if n else pygame.K_RETURN,
                show_key=True,
                primary=not n,
            )
        button(page, last, seed, self._copy_seed, name="Copy seed")

    def _review(self, page: Canvas, area: Box) -> None:
        self.caption(page, "Chance to win, as the admiral sees it", area.x, area.y)
        if not (review := self.reviewer.result):
            done, track = self.reviewer.progress, area.row(64, 6)
            words = f"Going through the battle: {done:.0%}"
            page.text(words, area.x, area.y + 40, theme.BODY, theme.SECONDARY)
            page.plate(track, theme.BORDER, radius=3)
            page.plate(track._replace(w=max(6, done * track.w)), theme.ACCENT, radius=3)
            return
        rows = area.foot(26 + 68 * MISTAKES)
        chart = area.row(16, rows.y - area.y - 32)
        chance_chart(
            page, chart, review, self._record.opening.setting, self._team or 0, self._watch
        )
        self.caption(page, "Costliest, against the admiral's choice: click one", rows.x, rows.y + 8)
        for n, mistake in enumerate(review.mistakes):
            self._mistake(page, rows.row(26 + 68 * n, 62), n + 1, mistake)
        if not review.mistakes:
            page.text("The admiral finds no clear mistake.", rows.x, rows.y + 46, theme.BODY)

    def _mistake(self, page: Canvas, box: Box, number: int, mistake: Mistake) -> None:
        swing, room, play_from = mistake.swing, box.w - 250, self.reviewer.play_from
        page.plate(box, theme.RAISED)
        numbered_mark(page, number, box.x + 22, box.centre_y, theme.DAMAGE)
        words = f"Round {swing.round}: {swing.ship} {mistake.played}"
        page.text(words, box.x + 46, box.y + 15, theme.STRONG, room=room)
        team = self._record.opening.setting.sides[swing.side].team
        luck = ", though the dice repaid it" * (swing.dice[team] >= mistake.cost)
        better = f"Cost ≈ {mistake.cost:.0%}{luck}. Better: {mistake.gist}"
        page.paragraph(
            better, box.x + 46, box.y + 26, room, theme.SMALL, most_lines=2, leading=1.25
        )
        tip = Tip("Click to see it on the map", f"{mistake.gist}. {mistake.why}")
        page.spot(f"Mistake {number}", box, partial(self._watch, swing.place), tip)
        if play_from:
            again, style = Box(box.right - 186, box.y + 12, 176, 38), theme.SMALL_STRONG
            action, name = partial(play_from, mistake), f"Try again {number}"
            button(page, again, "Try again from here", action, icon="undo", style=style, name=name)

    def _turning_points(self, page: Canvas, area: Box) -> None:
        self.caption(page, "Turning points: click one to watch it", area.x, area.y + 8)
        for n, point in enumerate(self.debrief.turning_points):
            box = area.row_at(area.y + 24 + 34 * n, 31)
            page.plate(box, theme.RAISED)
            page.text(f"Round {point.round}", box.x + 14, box.centre_y, theme.STRONG)
            page.text(point.words, box.x + 102, box.centre_y, room=box.w - 148)
            page.icon("play", box.right - 22, box.centre_y, 18, theme.ACCENT)
            page.spot(f"Turning point {n + 1}", box, partial(self._watch, point.place))

    def _ships(self, page: Canvas, area: Box) -> None:
        view, columns = self.debrief.final, [area.right - 12 - 68 * n for n in reversed(range(4))]
        self.caption(page, "Ships", area.x, area.y)
        for x, label in zip(columns, _FIGURES, strict=True):
            page.text(label, x, area.y, theme.SMALL_STRONG, theme.SECONDARY, "right")
        tip = Tip(
            "Damage",
            "Damage to hulls and modules, and shield points used up. "
            "Drones and torpedoes count for their ship.",
        )
        page.spot("Figures", Box(columns[0] - 60, area.y - 10, 280, 20), tip=tip)
        ships = sorted((ship for ship, _ in view.each(Ship)), key=partial(team_of, view))
        for box, ship in self.paged(page, area.row(18, area.h - 18), "ships", ships, 44):
            page.plate(box, theme.RAISED)
            page.image(
                token(
                    view.get(ship, Ship).silhouette, team_look_of(view, ship), page.px(30), 0, False
                ),
                box.x + 24,
                box.centre_y,
            )
            page.text(view.name(ship), box.x + 50, box.centre_y, theme.STRONG, room=190)
            words, ink = fate_of(view, ship)
            page.text(
                words, box.x + 250, box.centre_y, theme.SMALL, ink, room=columns[0] - box.x - 290
            )
            for x, figure in zip(columns, astuple(self.debrief.service[ship]), strict=True):
                page.text(str(figure), x, box.centre_y, theme.STRONG, align="right")

    def _lucks(self, page: Canvas, area: Box) -> None:
        setting = self.debrief.final.one(BattleInfo)
        self.caption(page, "Luck, in direct fire alone", area.x, area.y + 8)
        about = (
            "Damage from shots that land at once, up to what the target had left. Each is tried "
            "30 more times for the estimate."
        )
        page.spot("Luck", area.top(18), tip=Tip("Luck", about))
        for team in setting.teams:
            y = area.y + 42 + 34 * team
            page.team_mark(team, area.x + 10, y, 14)
            page.text(setting.team_name(team), area.x + theme.PAD, y, theme.STRONG, room=210)
            if tally := self._luck.result and self._luck.result[team]:
                page.text(
                    f"{tally.rolled} rolled, ≈ {tally.expected:.1f} expected", area.x + 250, y
                )
                page.text(
                    tally.verdict,
                    area.right - theme.SMALL_PAD,
                    y,
                    theme.STRONG,
                    theme.OBJECTIVE,
                    "right",
                )
