"""Setting up a battle for several people: names, teams, players and flotillas."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from game.ai.roster import HUMAN, bot_names
from game.catalog.books import BOOKS
from game.catalog.library import Scenario, load_ship
from game.catalog.muster import Enlistment, Flotilla, flotillas, muster
from game.catalog.scenarios import MOST_SIDES
from game.ui import theme
from game.ui.map.preview import paint_preview
from game.ui.scenes.page import Page
from game.ui.scenes.skirmish import Start, fleet_summary
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, Menu, button, popup
from game.ui.widgets.text_field import TextField

_FORM = 860
_COLUMNS = (("NAME", 200), ("TEAM", 116), ("PLAYER", 130), ("FLOTILLA", 300))
_AS_BRIEFED = "As briefed"


@dataclass
class _Row:
    name: TextField
    team: int
    player: str
    flotilla: Flotilla | None


def _player_name(player: str) -> str:
    return "Person" if player == HUMAN else player.replace(":", ", ").capitalize()


class HotSeatScene(Page):
    def __init__(self, scenarios: Sequence[Scenario], start: Start, back: Action) -> None:
        super().__init__("Hot-seat", back)
        self._scenarios, self._start = scenarios, start
        self._rows: list[_Row] = []
        self._use(next(each for each in scenarios if each.id == "flotilla/fleet"))

    def _use(self, scenario: Scenario) -> None:
        """Names that were typed are kept. A side that faces a team of allies starts as a bot."""
        self._scenario, self._fog = scenario, scenario.plan.map.fog
        typed = {n: row.name for n, row in enumerate(self._rows) if not row.name.selected}
        teams = scenario.plan.teams()
        co_operative = teams.count(0) > 1
        self._rows = [
            _Row(
                typed.get(n, TextField(side.name)),
                team,
                "officer" if co_operative and team else HUMAN,
                None,
            )
            for n, (side, team) in enumerate(zip(scenario.plan.sides, teams, strict=True))
        ]

    @property
    def shows(self) -> Hashable:
        rows = tuple(
            (row.name.text, row.name.selected, row.team, row.player, row.flotilla)
            for row in self._rows
        )
        return self._scenario.id, self._fog, self.typing, rows

    def _refusal(self) -> str | None:
        names = Counter(row.name.value.casefold() for row in self._rows)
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
        sides = [Enlistment(row.name.value or "?", row.team, row.flotilla) for row in self._rows]
        return muster(self._scenario, sides, self._fog)

    def _begin(self) -> None:
        self._start(self._mustered(), [row.player for row in self._rows])

    def handle(self, event: pygame.event.Event) -> None:
        """While a name is being typed, Enter and Escape finish it and do nothing else."""
        finishes = event.type == pygame.KEYDOWN and event.key in (pygame.K_RETURN, pygame.K_ESCAPE)
        if self.typing and (finishes or event.type == pygame.MOUSEBUTTONDOWN):
            self.typing = None
            if finishes:
                return
        super().handle(event)

    def paint(self, page: Canvas, area: Box) -> None:
        scenario = self._mustered()
        paint_preview(page, Box(_FORM, area.y, area.w - _FORM, area.h), scenario)
        page.block(Box(_FORM, area.y, 1, area.h), theme.BORDER)
        page.text("BATTLE", 24, area.y + 28, theme.CAPTION, theme.SECONDARY)
        options = [
            (each.plan.name, BOOKS[each.plan.rulebook].title, partial(self._use, each))
            for each in self._scenarios
        ]
        label = f"{scenario.plan.name} ({BOOKS[scenario.plan.rulebook].title})"
        self._chooser(page, Box(24, area.y + 46, 460, 46), "Battle", label, options)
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
            page.text(caption, x, area.y + 192, theme.CAPTION, theme.SECONDARY)
            x += width + 8
        for n in range(len(self._rows)):
            self._row(page, n, scenario, area.y + 210 + 76 * n)
        if len(self._rows) < MOST_SIDES:
            button(
                page, Box(24, area.y + 214 + 76 * len(self._rows), 200, 42), "Add a side", self._add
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
        row.name.paint(page, boxes[0], focused=self.typing is row.name)
        page.spot(f"Name {n + 1}", boxes[0], partial(self._type_in, row.name))
        teams = [(f"Team {t + 1}", "", partial(setattr, row, "team", t)) for t in range(MOST_SIDES)]
        self._chooser(page, boxes[1], f"Team of {n + 1}", f"Team {row.team + 1}", teams)
        players = [
            (_player_name(p), "" if p == HUMAN else "bot", partial(setattr, row, "player", p))
            for p in (HUMAN, *bot_names())
        ]
        self._chooser(page, boxes[2], f"Player {n + 1}", _player_name(row.player), players)
        self._chooser(
            page,
            boxes[3],
            f"Flotilla {n + 1}",
            row.flotilla.name if row.flotilla else _AS_BRIEFED,
            self._fleets(n),
        )
        # Only the last can go, so that every other row keeps the ships that it was briefed with.
        if n == len(self._rows) - 1 > 1:
            button(
                page,
                Box(x, top, 36, 42),
                "",
                self._remove,
                icon="close",
                tip=Tip("Remove this side"),
            )
        designs = [scenario.designs[placement.ship] for placement in scenario.plan.sides[n].ships]
        page.team_mark(scenario.plan.teams()[n], 32, top + 57, 13)
        facts = f"{sum(design.total_cost for design in designs)} points: {fleet_summary(designs)}"
        page.text(facts, 46, top + 57, theme.SMALL, theme.SECONDARY, room=_FORM - 80)

    def _fleets(self, n: int) -> Sequence[tuple[str, str, Action]]:
        plan, choose = self._scenario.plan, partial(partial, setattr, self._rows[n], "flotilla")
        briefed = [(_AS_BRIEFED, "", choose(None))] if n < len(plan.sides) else []
        return briefed + [
            (
                ready.name,
                f"{sum(load_ship(ship).total_cost for ship in ready.ships)} points",
                choose(ready),
            )
            for ready in flotillas(plan.rulebook)
        ]

    def _chooser(
        self,
        page: Canvas,
        box: Box,
        name: str,
        label: str,
        options: Sequence[tuple[str, str, Action]],
    ) -> None:
        page.plate(box, theme.RAISED, theme.BORDER)
        page.text(label, box.x + 12, box.centre_y, theme.STRONG, room=box.w - 44)
        page.icon("chevron-down", box.right - 18, box.centre_y, 16, theme.SECONDARY)
        items = [
            Item(words, partial(self._pick, action), detail) for words, detail, action in options
        ]
        anchor = page.px(box.x), page.px(box.bottom + 50 + 36 * len(items))
        page.spot(
            name,
            box,
            partial(
                self.show,
                partial(popup, Menu(name.rstrip("0123456789 ").removesuffix(" of"), items, anchor)),
            ),
        )

    def _pick(self, action: Callable[[], None]) -> None:
        self.dismiss()
        action()

    def _type_in(self, field: TextField) -> None:
        self.typing, field.selected = field, True

    def _toggle_fog(self) -> None:
        self._fog = not self._fog

    def _add(self) -> None:
        team = next(t for t in range(MOST_SIDES) if all(row.team != t for row in self._rows))
        name = TextField(f"Player {len(self._rows) + 1}")
        self._rows.append(_Row(name, team, HUMAN, flotillas(self._scenario.plan.rulebook)[0]))

    def _remove(self) -> None:
        self._rows.pop()
