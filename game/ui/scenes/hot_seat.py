"""Setting up a battle for several people: names, teams, players and flotillas."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from game.ai.by_name import HUMAN, REMOTE, YARDSTICKS, bot_names, player_name
from game.catalog.books import book_info
from game.catalog.hot_seat_fleets import Flotilla, SideChoice, flotillas, with_chosen_fleets
from game.catalog.library import load_ship
from game.catalog.scenarios import MOST_SIDES, Scenario
from game.lab.datasheet import fleet_summary
from game.ui import theme
from game.ui.editor.actions import Start
from game.ui.map.preview import paint_preview
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, button

_FORM = 860
_COLUMNS = (("NAME", 200), ("TEAM", 116), ("PLAYER", 130), ("FLOTILLA", 300))
_AS_BRIEFED = "As briefed"


@dataclass
class _Row:
    name: str
    team: int
    player: str
    flotilla: Flotilla | None
    typed: bool = False

    def rename(self, name: str) -> None:
        self.name, self.typed = name, True


class HotSeatScene(FormPage):
    def __init__(
        self, scenarios: Sequence[Scenario], start: Start, back: Action, others: str = HUMAN
    ) -> None:
        """`others` is who plays each side after the first, to begin with."""
        super().__init__("Hot-seat" if others == HUMAN else "Host a battle", back)
        self._others = others
        self._scenarios, self._start = scenarios, start
        self._rows: list[_Row] = []
        self._use(next(each for each in scenarios if each.id == "flotilla/fleet"))

    def _use(self, scenario: Scenario) -> None:
        """Names that were typed are kept. A side that faces a team of allies starts as a bot."""
        self._scenario, self._fog = scenario, scenario.plan.map.fog
        typed = {n: row.name for n, row in enumerate(self._rows) if row.typed}
        teams = scenario.plan.teams()
        co_operative = teams.count(0) > 1
        self._rows = [
            _Row(
                typed.get(n, side.name),
                team,
                "officer" if co_operative and team else self._others if n else HUMAN,
                None,
                n in typed,
            )
            for n, (side, team) in enumerate(zip(scenario.plan.sides, teams, strict=True))
        ]

    def _refusal(self) -> str | None:
        names = Counter(row.name.casefold() for row in self._rows)
        if "" in names:
            return "Every side needs a name."
        if max(names.values()) > 1:
            return "Two sides have the same name."
        return (
            "There must be at least two teams."
            if len({row.team for row in self._rows}) < 2
            else None
        )

    def _mustered(self) -> Scenario:
        sides = [SideChoice(row.name or "?", row.team, row.flotilla) for row in self._rows]
        return with_chosen_fleets(self._scenario, sides, self._fog)

    def _begin(self) -> None:
        self._start(self._mustered(), [row.player for row in self._rows])

    def paint(self, page: Canvas, area: Box) -> None:
        scenario = self._mustered()
        paint_preview(page, Box(_FORM, area.y, area.w - _FORM, area.h), scenario)
        page.block(Box(_FORM, area.y, 1, area.h), theme.BORDER)
        page.caption("BATTLE", 24, area.y + 28)
        options = [
            Item(each.plan.name, partial(self._use, each), book_info(each.plan.rulebook).title)
            for each in self._scenarios
        ]
        label = f"{scenario.plan.name} ({book_info(scenario.plan.rulebook).title})"
        self.chooser(page, Box(24, area.y + 46, 460, 46), "Battle", label, options)
        tip = Tip("Fog", "Hides whatever lies beyond a team's sensors.")
        fog = f"Fog: {'on' if self._fog else 'off'}"
        button(
            page,
            Box(496, area.y + 46, 140, 46),
            fog,
            self._toggle_fog,
            icon="hidden",
            tip=tip,
            selected=self._fog,
        )
        page.paragraph(scenario.plan.briefing, 24, area.y + 104, _FORM - 48, most_lines=3)
        x = 24.0
        for caption, width in _COLUMNS:
            page.caption(caption, x, area.y + 192)
            x += width + 8
        for n in range(len(self._rows)):
            self._row(page, n, scenario, area.y + 210 + 76 * n)
        if len(self._rows) < MOST_SIDES:
            button(
                page,
                Box(24, area.y + 214 + 76 * len(self._rows), 200, theme.TAB),
                "Add a side",
                self._add,
            )
        refusal, start = self._refusal(), Box(_FORM - 364, area.bottom - 80, 340, 56)
        page.text(refusal or "", 24, start.centre_y, theme.STRONG, theme.DAMAGE)
        begin = None if refusal else self._begin
        button(
            page,
            start,
            "Start battle",
            begin,
            key=pygame.K_RETURN,
            show_key=True,
            primary=True,
            style=theme.LARGE_STRONG,
        )

    def _row(self, page: Canvas, n: int, scenario: Scenario, top: float) -> None:
        row, x, boxes = self._rows[n], 24.0, []
        for _, width in _COLUMNS:
            boxes.append(Box(x, top, width, 42))
            x += width + 8
        self.entry(page, boxes[0], f"Name {n + 1}", row.name, row.rename, most_letters=24)
        teams = [Item(f"Team {t + 1}", partial(setattr, row, "team", t)) for t in range(MOST_SIDES)]
        self.chooser(page, boxes[1], f"Team of {n + 1}", f"Team {row.team + 1}", teams, "Team")
        players = [
            Item(
                player_name(p),
                partial(setattr, row, "player", p),
                {HUMAN: "", REMOTE: "at another computer"}.get(p, "bot"),
            )
            for p in (HUMAN, REMOTE, *bot_names())
            if p not in YARDSTICKS
        ]
        self.chooser(page, boxes[2], f"Player {n + 1}", player_name(row.player), players, "Player")
        self.chooser(
            page,
            boxes[3],
            f"Flotilla {n + 1}",
            row.flotilla.name if row.flotilla else _AS_BRIEFED,
            self._fleets(n),
            "Flotilla",
        )
        # Only the last can go, so that every other row keeps the ships that it was briefed with.
        if n == len(self._rows) - 1 > 1:
            button(
                page,
                Box(x, top, 36, theme.TAB),
                "",
                self._remove,
                icon="close",
                tip=Tip("Remove this side"),
            )
        designs = [scenario.designs[placement.ship] for placement in scenario.plan.sides[n].ships]
        page.team_mark(scenario.plan.teams()[n], 32, top + 57, 13)
        facts = f"{sum(design.total_cost for design in designs)} points: {fleet_summary(designs)}"
        page.text(facts, 46, top + 57, theme.SMALL, theme.SECONDARY, room=_FORM - 80)

    def _fleets(self, n: int) -> Sequence[Item]:
        plan, choose = self._scenario.plan, partial(partial, setattr, self._rows[n], "flotilla")
        briefed = [Item(_AS_BRIEFED, choose(None))] if n < len(plan.sides) else []
        return briefed + [
            Item(
                ready.name,
                choose(ready),
                f"{sum(load_ship(ship).total_cost for ship in ready.ships)} points",
            )
            for ready in flotillas(plan.rulebook)
        ]

    def _toggle_fog(self) -> None:
        self._fog = not self._fog

    def _add(self) -> None:
        team = next(t for t in range(MOST_SIDES) if all(row.team != t for row in self._rows))
        name = f"Player {len(self._rows) + 1}"
        self._rows.append(_Row(name, team, HUMAN, flotillas(self._scenario.plan.rulebook)[0]))

    def _remove(self) -> None:
        self._rows.pop()
