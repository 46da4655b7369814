"""The referee's seat: the whole map, and the means to change it."""

from collections.abc import Callable
from functools import partial

import pygame

from components.hexes import Hex
from components.identity import Allegiance, BattleInfo, Id, Ship
from components.map import Position
from components.missions import Reinforcement
from components.referee import Refereed
from components.turns import Turn
from game.ai.by_name import player_name
from game.catalog.designs import Design
from game.catalog.house_rules import HouseRules
from game.catalog.library import every_ship, own_ships
from game.catalog.scenarios import PLAYERS
from game.lab.controls import Control
from game.lab.setup import ImpossibleError, Terrain
from game.match.referee import Referee
from game.ui import theme
from game.ui.printing import print_to_exports
from game.ui.scenes.map_page import MapPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, button
from systems.core.fleets import on_map
from systems.core.turn_order import acting_ship, waiting
from systems.core.view import View

_TERRAIN = {
    "Asteroids": Terrain.ASTEROIDS,
    "Nebula": Terrain.NEBULA,
    "Planet": Terrain.PLANET,
    "Erase": None,
}
_FOOT = 150


class RefereeScene(MapPage):
    def __init__(self, referee: Referee, back: Action) -> None:
        super().__init__("Referee", back)
        self.referee, self._tab, self._problem = referee, "Table", ""
        self._seen: View | None = None  # one team's view, in place of everything
        self._ship: Id | None = next(iter(self._ships), None)
        self._side, self._dragging = 0, False
        self._brush: str | Design | None = None
        self.turn_to_end("orders")

    @property
    def rulebook(self) -> str:
        return self.referee.view.rules.id

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules.in_play(self.referee.view)

    @property
    def _ships(self) -> list[Id]:
        view = self.referee.view
        return [it for it, _ in view.each(Ship) if on_map(view, it) or view.has(it, Reinforcement)]

    def leave(self) -> None:
        super().leave()
        self.referee.hand_in()

    def _try(self, change: Callable[..., None], *arguments: object) -> None:
        try:
            self._problem, self._seen = "", None
            change(*arguments)
        except ImpossibleError as error:
            self._problem = str(error)

    @property
    def position(self) -> View:
        return self._seen or self.referee.view

    @property
    def prompt(self) -> str:
        if self._problem or self._seen:
            return self._problem or "What this team sees, before your changes"
        if isinstance(self._brush, Design):
            return f"Click where the {self._brush.name} arrives"
        return (
            "Drag to paint" if self._brush else "Drag a ship to move it. Right-click it to turn it"
        )

    @property
    def outlined(self) -> frozenset[Hex]:
        place = self._ship and self.position.find(self._ship, Position)
        return frozenset([place.hex] if place else [])

    def _ship_at(self, where: Hex) -> Id | None:
        view = self.referee.view
        there = [
            it for it in self._ships if on_map(view, it) and view.get(it, Position).hex == where
        ]
        return self._ship if self._ship in there else next(iter(there), None)

    def press_hex(self, where: Hex) -> None:
        if isinstance(design := self._brush, Design):
            self._brush = None
            self._try(self.referee.add, self._side, design, where)
        elif self._brush:
            self.drag_to(where)
        elif not self._seen and (ship := self._ship_at(where)):
            self._ship, self._dragging, self._tab = ship, True, "Ship"

    def drag_to(self, where: Hex) -> None:
        if isinstance(self._brush, str):
            self._try(self.referee.paint, where, _TERRAIN[self._brush])
        elif self._dragging:
            self._try(self.referee.move, self._ship, where)

    def let_go(self) -> None:
        self._dragging = False

    def turn_at(self, where: Hex) -> None:
        if ship := self._ship_at(where):
            self._try(self.referee.turn, ship)

    def _look(self, team: int | None) -> None:
        self._seen = None if team is None else self.referee.view_of(team)

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        info, turn = self.referee.view.one(BattleInfo), self.referee.view.one(Turn)
        page.text(f"Round {turn.round}", strip.x, strip.centre_y, theme.BODY, theme.SECONDARY)
        seen, undo, paper = Box(strip.right - 608, 9, 600, theme.SMALL_BUTTON).columns(
            3, theme.SMALL_GAP
        )
        labels = {None: "Everything"} | {it: info.team_name(it) for it in info.teams}
        items = [Item(label, partial(self._look, team)) for team, label in labels.items()]
        self.chooser(
            page, seen, "View", f"View: {labels[self._seen.team if self._seen else None]}", items
        )
        button(
            page,
            undo,
            "Undo",
            self.referee.undo if self.referee.notes else None,
            icon="undo",
            key=pygame.K_z,
        )
        tip = Tip("Print", "The map as it is shown, as a PDF.")
        button(
            page,
            paper,
            "Print",
            partial(print_to_exports, self, info.title, self.position),
            tip=tip,
        )

    def _open(self, tab: str) -> None:
        self._tab, self._brush = tab, None

    def paint(self, page: Canvas, area: Box) -> None:
        form = self.form_area(page, area)
        tabs = {"Table": self._table, "Ship": self._one_ship, "Go back": self._earlier}
        for box, tab in zip(
            form.top(theme.TAB).columns(len(tabs), theme.SMALL_GAP), tabs, strict=True
        ):
            button(page, box, tab, partial(self._open, tab), selected=tab == self._tab)
        tabs[self._tab](page, form.row(54, form.h - 54 - _FOOT))
        foot = form.foot(_FOOT - 8)
        self.caption(page, "For the log", foot.x, foot.y + 8)
        notes = ". ".join(it[:1].upper() + it[1:] for it in self.referee.notes[::-1])
        page.paragraph(
            notes or "Nothing yet", foot.x, foot.y + 20, foot.w, theme.SMALL, theme.TEXT, 3
        )
        button(page, foot.foot(54), "Play on", self._back, primary=True, style=theme.LARGE_STRONG)

    def _table(self, page: Canvas, area: Box) -> None:
        referee, view = self.referee, self.referee.view
        info, turn, on = view.one(BattleInfo), view.one(Turn), view.one(Refereed).table_dice
        for down, words in (
            (22, "Dice and the turn"),
            (96, "Terrain"),
            (170, "A new ship"),
            (244, "A note"),
            (318, "Players"),
        ):
            self.caption(page, words, area.x, area.y + down - 13)
        dice, next_up = area.row(22, theme.FIELD).columns(2, theme.GAP)
        tip = Tip("Dice: table dice", "The game asks for each roll of a person's orders.")
        flip = partial(referee.use_table_dice, not on)
        button(
            page,
            dice,
            f"Table dice: {'on' if on else 'off'}",
            flip,
            icon="dice",
            tip=tip,
            selected=on,
        )
        free = [it for it in turn.initiative if waiting(view, it) and not acting_ship(view)]
        teams = [
            Item(info.team_name(it), partial(referee.give_the_turn, it) if it in free else None)
            for it in info.teams
        ]
        self.chooser(page, next_up, "To act", f"To act: {info.team_name(turn.team)}", teams)
        for box, name in zip(
            area.row(96, theme.FIELD).columns(len(_TERRAIN), theme.GAP), _TERRAIN, strict=True
        ):
            use = partial(setattr, self, "_brush", None if name == self._brush else name)
            button(page, box, name, use, selected=name == self._brush)
        side, ship = area.row(170, theme.FIELD).columns(2, theme.GAP)
        sides = [
            Item(it.name, partial(setattr, self, "_side", n)) for n, it in enumerate(info.sides)
        ]
        self.chooser(page, side, "For side", f"For {info.sides[self._side].name}", sides)
        designs = every_ship(self.rulebook, own_ships()).values()
        items = [
            Item(it.name, partial(setattr, self, "_brush", it), f"{it.total_cost} points")
            for it in designs
        ]
        self.chooser(page, ship, "Add a ship", "Add a ship", items)
        self.entry(
            page,
            area.row(244, theme.FIELD),
            "Note",
            "",
            referee.write,
            blank="Type it, and press Enter",
            most_letters=200,
        )
        for number, seat in enumerate(info.sides):
            box = area.row(318 + 46 * (number // 2), theme.FIELD).columns(2, theme.GAP)[number % 2]
            items = [Item(player_name(it), partial(referee.seat, number, it)) for it in PLAYERS]
            label = f"{seat.name}: {player_name(referee.players[number])}"
            self.chooser(page, box, f"Player {number + 1}", label, items, seat.name)

    def _one_ship(self, page: Canvas, area: Box) -> None:
        view, ships = self.referee.view, self._ships
        ship = self._ship = self._ship if self._ship in ships else next(iter(ships), None)
        if ship is None:
            return
        which, remove = area.top(theme.FIELD).columns(2, theme.GAP)
        sides = view.one(BattleInfo).sides
        items = [
            Item(
                view.name(it),
                partial(setattr, self, "_ship", it),
                sides[view.get(it, Allegiance).side].name,
            )
            for it in ships
        ]
        self.chooser(page, which, "Which ship", view.name(ship), items)
        tip = Tip("Remove", "It leaves the battle, and its points count for neither team.")
        button(page, remove, "Remove it", partial(self._try, self.referee.remove, ship), tip=tip)
        listed = self.referee.controls(ship)
        rows = [listed[n : n + 2] for n in range(0, len(listed), 2)]
        for row, some in self.paged(page, area.row(52, area.h - 52), "controls", rows, 39):
            for box, control in zip(row.columns(2, 16), some, strict=False):
                self._control(page, box, ship, control)

    def _control(self, page: Canvas, box: Box, ship: Id, control: Control) -> None:
        page.text(control.label, box.x + 2, box.centre_y, theme.BODY, room=box.w - 126)
        commit = partial(self._try, self.referee.set, ship, control)
        tip, reading = Tip(control.label, control.about), control.reading * bool(control.names)
        self.stepper(
            page,
            Box(box.right - 120, box.y, 120, box.h),
            control.label,
            control.value,
            control.values,
            commit,
            tip,
            reading,
        )

    def _earlier(self, page: Canvas, area: Box) -> None:
        self.caption(page, "Click an order to go back to just before it", area.x, area.y + 9)
        for box, order in self.paged(
            page, area.row(26, area.h - 26), "orders", self.referee.earlier_orders, 36
        ):
            page.plate(box, theme.RAISED)
            page.text(
                f"Round {order.round}", box.x + 10, box.centre_y, theme.SMALL, theme.SECONDARY
            )
            page.text(order.words, box.x + 84, box.centre_y, theme.BODY, room=box.w - 94)
            page.spot(f"order {order.place}", box, partial(self._try, self.referee.go_back, order))
