"""A battle that is being played."""

from collections.abc import Hashable, Iterator
from functools import partial
from typing import NamedTuple

import pygame

from components.hexes import Hex
from components.identity import BATTLE, Id
from components.turns import Turn
from game.ui.battle.chores import Chore
from game.ui.battle.desk import Desk
from game.ui.battle.hints import next_step
from game.ui.battle.intent import Intent, estimate_loss, intent_at, needs_estimate
from game.ui.battle.match import Match
from game.ui.battle.playback import SPEEDS, Playback
from game.ui.map import annotations
from game.ui.panels.action_bar import action_bar, waiting_bar
from game.ui.panels.attack_card import attack_card, place_card
from game.ui.panels.result import result_card
from game.ui.scenes.theatre import Theatre
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Dialog, dialog
from systems.core.fleets import team_of

_ESTIMATE_SECONDS = 0.004


class Exits(NamedTuple):
    rematch: Action
    menu: Action


class BattleScene(Theatre):
    def __init__(self, match: Match, exits: Exits) -> None:
        super().__init__(match.playback.view)
        self.match, self._exits = match, exits
        self.desk = Desk(self, match)
        self.intent = Intent()
        self._intent_for: Hashable = None
        self._estimate: Chore[float] = Chore()
        self._last_action_bar: Canvas | None = None
        self._result_shown = False

    @property
    def playback(self) -> Playback:
        return self.match.playback

    @property
    def restless(self) -> bool:
        settled = self.playback.still and (self.match.awaits_orders or self._result_shown)
        busy = not settled or self.map.restless or self._estimate.running
        return super().restless or (busy and self.modal is None)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.modal:
            self.map.let_go()
            self.point()
            return
        self.match.update(seconds, SPEEDS[self.tools.speed])
        self.watch(seconds)
        self._estimate.work(_ESTIMATE_SECONDS)
        if self.match.over and self.playback.still and not self._result_shown:
            self._show_result()

    def point(self) -> None:
        super().point()
        options, armed, (where, piece) = self.desk.options, self.desk.armed, self.pointer
        if self._intent_for == (options, armed, self.pointer):
            return
        self._intent_for, self.intent = (options, armed, self.pointer), Intent()
        if options and (where or piece) and (armed or piece not in self.match.bridge.choosable()):
            self.intent = intent_at(options, armed, piece, self.map.camera.hex_at(self.mouse))
        aim = self.intent.aim
        self._estimate.start(aim, estimate_loss(aim) if aim and needs_estimate(aim) else None)

    def handle(self, event: pygame.event.Event) -> None:
        """A quick player's next key, button or target does not wait for the last animation."""
        if self.match.mid_order and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            on_open_map = event.type == pygame.MOUSEBUTTONDOWN and self.pointer.hex
            if self.pointer.piece or not on_open_map:
                self.playback.skip()
        super().handle(event)

    def press(self, key: int) -> None:
        if key == pygame.K_TAB and self.desk.options:
            self.desk.next_ship()
        elif key == pygame.K_SPACE:
            self.match.skip()
        super().press(key)

    def click(self, button: int, ship: Id | None) -> None:
        if button != pygame.BUTTON_LEFT or self.match.over:
            super().click(button, ship)
        elif self.desk.options is None:
            self.match.skip()
        elif self.intent.order:
            self.desk.give(self.intent.order)
        elif ship:
            self.desk.pick_ship(ship)
        else:
            self.desk.clear()

    def paint_under_pieces(self, surface: pygame.Surface) -> None:
        camera, options = self.map.camera, self.desk.options
        if self.pointer.hex:
            annotations.outline_hex(surface, camera, self.pointer.hex, bool(self.intent.order))
        if options and not self.map.heat:
            annotations.boost_tags(surface, camera, options)

    def paint_over_pieces(self, surface: pygame.Surface) -> None:
        camera, options, armed = self.map.camera, self.desk.options, self.desk.armed
        if options:
            picks = (
                [c.value for c in armed.legal if isinstance(c.value, str | Hex)] if armed else []
            )
            annotations.mark_targets(surface, camera, options.view, picks)
            annotations.draw_intent(surface, camera, options, self.intent)
            annotations.torpedo_warnings(surface, camera, options, self.intent)
        super().paint_over_pieces(surface)

    def hint(self) -> str:
        if options := self.desk.options:
            return next_step(options, self.desk.armed, self.intent, *self.pointer)
        return super().hint()

    def panels(self) -> Iterator[Canvas]:
        yield from super().panels()
        if (aim := self.intent.aim) and self.desk.options and not self.modal:
            estimate = self._estimate.result
            paint = partial(attack_card, aim, estimate, self.scale)
            card = self.sheets.get("card", (aim, estimate), paint)
            place_card(card, aim, self.mouse, self.map.camera)
            yield card

    def bottom_bar(self, box: Box) -> Canvas:
        last = self._last_action_bar
        if options := self.desk.options:
            shows = options, self.desk.armed
            bar = self.sheets.get(
                "actions", shows, lambda: action_bar(self.blank(box), self.desk, options)
            )
            self._last_action_bar = bar
            return bar
        if self.match.mid_order and last and last.rect == box.pixels(self.scale):
            return last
        status = self._status()
        return self.sheets.get("status", status, lambda: waiting_bar(self.blank(box), *status))

    def _status(self) -> tuple[str, int | None, str]:
        view, skip = self.view, "Click the map to skip ahead"
        if self.match.over:
            return "The battle is over", None, "Press Esc for the result"
        if acting := self.acting:
            return f"{view.name(acting)} is acting", team_of(view, acting), skip
        turn = view.find(BATTLE, Turn)
        if turn is None:
            return "The fleets take their places", None, skip
        return f"{self.match.battle.setting.team_name(turn.team)} to act", turn.team, skip

    def show_menu(self) -> None:
        if self.match.over:
            self._show_result()
            return
        answers = (
            ("Resume", self.dismiss, pygame.K_ESCAPE),
            ("Leave the battle", self._exits.menu, None),
        )
        self.show(
            partial(dialog, Dialog("Paused", "A battle that you leave cannot be resumed.", answers))
        )

    def _show_result(self) -> None:
        self._result_shown = True
        answers = (
            ("Rematch", self._exits.rematch, pygame.K_RETURN),
            ("See the map", self.dismiss, pygame.K_ESCAPE),
            ("Main menu", self._exits.menu, None),
        )
        battle = self.match.battle
        teams = {battle.setting.sides[side].team for side in self.match.people}
        self.show(
            partial(result_card, self.view, len(teams) == 1, battle.seed, answers), closes=False
        )
