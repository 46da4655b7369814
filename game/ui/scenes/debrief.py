"""The debrief of a finished battle."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import astuple
from functools import partial

import pygame

from components.identity import BattleInfo, Ship
from components.turns import Turn
from game.battle.record import Record
from game.lab.debrief import Luck, debrief, luck
from game.ui import theme
from game.ui.battle.background_job import BackgroundJob
from game.ui.map.tokens import team_look_of, token
from game.ui.panels.result import fate_of, reason, verdict
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.charts import Series, line_chart
from game.ui.widgets.controls import button
from game.ui.widgets.shapes import badge
from systems.core.fleets import team_of

_WORK_SECONDS = 0.008
_FIGURES = ("Attacks", "Hits", "Dealt", "Taken")


class DebriefScene(FormPage):
    def __init__(
        self,
        record: Record,
        team: int | None,
        answers: Sequence[tuple[str, Action]],
        watch: Callable[[int], None],
        back: Action,
    ) -> None:
        """`team` is the people's, if they all share one. `watch` opens the replay at a place."""
        super().__init__("Debrief", back)
        self._record, self._team, self._answers, self._watch = record, team, answers, watch
        self.debrief, self._copied = debrief(record), False
        self._luck: BackgroundJob[dict[int, Luck]] = BackgroundJob()
        self._luck.start("luck", luck(record))

    @property
    def rulebook(self) -> str:
        return self._record.opening.setting.rulebook

    @property
    def shows(self) -> Hashable:
        return super().shows, self._luck.running

    @property
    def restless(self) -> bool:
        return super().restless or self._luck.running

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._luck.work(_WORK_SECONDS)

    def _copy_seed(self) -> None:
        try:
            pygame.scrap.put_text(str(self._record.opening.seed))
            self._copied = True
        except pygame.error as error:
            self.tell("Not copied", f"The seed is {self._record.opening.seed}. {error}")

    def paint(self, page: Canvas, area: Box) -> None:
        view = self.debrief.final
        words, colour = verdict(view.seen_by(self._team or 0), self._team is not None)
        width = page.text(
            words, theme.WIDE_PAD, area.y + 50, theme.BANNER._replace(size=42), colour, room=640
        )
        page.paragraph(
            reason(view), 56 + width, area.y + 38, area.w - width - 90, theme.LARGE, most_lines=2
        )
        left, right = Box(theme.WIDE_PAD, area.y + 112, area.w - 64, area.h - 204).columns(2, 48)
        self._chart(page, left.top(left.h - 220))
        self._turning_points(page, left.foot(204))
        teams = view.one(BattleInfo).teams
        self._ships(page, right.top(right.h - 54 - 34 * len(teams)))
        self._lucks(page, right.row_at(right.bottom - 34 - 34 * len(teams), 0))
        seed = "Copied" if self._copied else f"Copy seed {self._record.opening.seed}"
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

    def _chart(self, page: Canvas, box: Box) -> None:
        setting, strength = self.debrief.final.one(BattleInfo), self.debrief.strength
        self.caption(page, "Strength after each round", box.x, box.y)
        lines = [
            Series(
                setting.team_name(team)[:24],
                [row[team] for row in strength],
                team,
                True,
                team_look=True,
            )
            for team in setting.teams
        ]
        ticks = [str(number or "Start") for number in range(len(strength))]
        plot = line_chart(page, box.row(14, box.h - 14), lines, ticks, "{:.0%}".format)
        first = self.debrief.final.one(Turn).round - len(strength) + 1
        for n, point in enumerate(points := self.debrief.turning_points):
            x, y = (
                plot.at(point.round - first, 0)[0] - 16,
                plot.area.bottom - 18 - 30 * [it.round for it in points[:n]].count(point.round),
            )
            _number(page, n, x, y)
            page.spot(
                f"mark {n + 1}",
                Box(x - 13, y - 13, 26, 26),
                partial(self._watch, point.place),
                Tip("Turning point", point.words),
            )

    def _turning_points(self, page: Canvas, area: Box) -> None:
        self.caption(page, "Turning points: click one to watch it", area.x, area.y + 8)
        for n, point in enumerate(self.debrief.turning_points):
            box = area.row_at(area.y + 26 + 44 * n, 40)
            page.plate(box, theme.RAISED)
            _number(page, n, box.x + 22, box.centre_y)
            page.text(f"Round {point.round}", box.x + 46, box.centre_y, theme.STRONG)
            page.text(point.words, box.x + 134, box.centre_y, room=box.w - 180)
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
        about = "For shots that land at once. Each is tried 30 more times for the estimate."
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


def _number(page: Canvas, n: int, x: float, y: float) -> None:
    page.image(badge(0, page.px(26), 0, theme.PANEL, theme.OBJECTIVE), x, y)
    page.text(str(n + 1), x, y, theme.SMALL_STRONG, theme.OBJECTIVE, "centre")
