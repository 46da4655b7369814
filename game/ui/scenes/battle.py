"""A battle as one team plays it. A hand-over makes a new scene, so nothing of a view lingers."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from typing import NamedTuple

import pygame

from components.hexes import Hex
from components.identity import BATTLE, Allegiance, Id
from components.turns import Turn
from components.victory import Outcome
from game.storage.disk import StorageError
from game.storage.settings import SPEEDS
from game.ui import preferences, sound, theme
from game.ui.battle.bridge import Bridge, Options
from game.ui.battle.chores import Chore
from game.ui.battle.counsel import Advice, advise
from game.ui.battle.desk import Desk
from game.ui.battle.hints import next_step
from game.ui.battle.intent import Intent, intent_at, previewing
from game.ui.battle.match import Match
from game.ui.battle.playback import Playback
from game.ui.map import annotations
from game.ui.panels.action_bar import action_bar, waiting_bar
from game.ui.panels.attack_card import attack_card, place_card
from game.ui.panels.notes import Note, hint_card, note_card, turn_sign
from game.ui.panels.result import result_card
from game.ui.scenes.theatre import Theatre
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Dialog, dialog
from game.ui.widgets.text_field import TextField
from systems.core.fleets import team_of
from systems.core.view import View

_PREVIEW_SECONDS = 0.004


class Detour(NamedTuple):
    """What the pause card offers in place of a named save."""

    label: str
    action: Action
    about: str = ""


class Exits(NamedTuple):
    onward: tuple[tuple[str, Action], ...]  # what the result offers first, such as a rematch
    menu: Action
    lab: Callable[[View, Id], None]
    settings: Action
    debrief: Action | None = None
    detour: Detour | None = None
    hand_over: Callable[[int], None] = lambda side: None


class BattleScene(Theatre):
    def __init__(self, match: Match, side: int, exits: Exits) -> None:
        self.match, self.side, self._exits = match, side, exits
        self.bridge = Bridge(match, side)
        super().__init__(self.playback.view, exits.lab)
        self.desk = Desk(self, self.bridge)
        self.intent = Intent()
        self.note: Note | None = None
        self._intent_for: Hashable = None
        self._preview: Chore[Intent] = Chore()
        self._advice: Chore[Advice] = Chore()
        self._last_action_bar: Canvas | None = None
        self._skipping: Id | None = None
        self._result_shown = False
        self._fired_at: Hashable = None  # its card stays away, so that the log shows the dice

    @property
    def playback(self) -> Playback:
        return self.bridge.playback

    @property
    def plotting(self) -> bool:
        return bool(self.intent.order or self.intent.aim)

    @property
    def previewing(self) -> bool:
        return self._preview.running

    @property
    def over(self) -> bool:
        return self.match.battle.outcome is not None and self.playback.caught_up

    @property
    def restless(self) -> bool:
        settled = self.playback.still and (self.bridge.awaits_orders or self._result_shown)
        busy = not settled or self.map.restless or self._preview.running or self._advice.running
        return super().restless or self.match.autosave.busy or (busy and self.modal is None)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.modal:
            self.map.let_go()
            self.point()
            return
        if self._skipping:
            self._skip()
        shown = self.playback.view
        self.playback.update(seconds, SPEEDS[preferences.current.speed])
        if self.playback.view is shown:  # or this frame has its panels to draw again
            self.match.let_bots_play(may_order=self.playback.caught_up)
        self.watch(seconds)
        self._preview.work(_PREVIEW_SECONDS)
        self.intent = self._preview.result or self.intent
        if self._advice.key is not self.desk.options:
            self._advice.start(None, None)
        self._advice.work(_PREVIEW_SECONDS)
        if self.bridge.has_turn and self.bridge.committed:
            self.note = self._skipping = None
        if self.playback.caught_up and not self.playback.effects:
            self._move_on()

    def _move_on(self) -> None:
        side = self.match.acting_side
        if self.over and not self._result_shown:
            self._show_result()
        elif side is not None and side in self.match.people and not self.bridge.has_turn:
            self._exits.hand_over(side)

    def _skip(self) -> None:
        """Shows the rest of this activation at once."""
        self.playback.skip()
        self._skipping = self.playback.view.one(Turn).active

    @property
    def _aiming(self) -> Hashable:
        return self.pointer, self.acting, self.view.one(Turn).round

    def point(self) -> None:
        super().point()
        if self._fired_at and (self._fired_at != self._aiming or self.desk.armed):
            self._fired_at = None
        options, armed, (where, piece) = self.desk.options, self.desk.armed, self.pointer
        if self._intent_for == (options, armed, self.pointer):
            return
        self._intent_for, self.intent = (options, armed, self.pointer), Intent()
        if options and (where or piece) and (armed or piece not in self.bridge.choosable()):
            self.intent = intent_at(options, armed, piece, self.map.camera.hex_at(self.mouse))
        self._preview.start(
            self._intent_for, previewing(options, armed, self.intent) if options else None
        )

    def handle(self, event: pygame.event.Event) -> None:
        """A quick player's next key, button or target does not wait for the last animation."""
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and self.bridge.mid_order:
            on_open_map = event.type == pygame.MOUSEBUTTONDOWN and self.pointer.hex
            if self.pointer.piece or not on_open_map:
                self.playback.skip()
        super().handle(event)

    def press(self, key: int) -> None:
        if key == pygame.K_TAB and self.desk.options:
            self.desk.next_ship()
        elif key == pygame.K_SPACE:
            self._skip()
        super().press(key)

    def click(self, button: int, ship: Id | None) -> None:
        if button != pygame.BUTTON_LEFT or self.over:
            super().click(button, ship)
        elif self.desk.options is None:
            self._skip()
        elif self.intent.order:
            self._fired_at = self._aiming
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
            if (advice := self._advice.result) and advice.place:
                annotations.mark_advice(surface, camera, options.view, advice.place)
            annotations.mark_targets(surface, camera, options.view, picks)
            annotations.draw_intent(surface, camera, options, self.intent)
            annotations.torpedo_warnings(surface, camera, options, self.intent)
        super().paint_over_pieces(surface)

    def hint(self) -> str:
        if options := self.desk.options:
            return next_step(options, self.desk.armed, self.intent, *self.pointer)
        return super().hint()

    def sign(self, corner: tuple[float, float]) -> Canvas | None:
        if not self.match.hot_seat or not (acting := self.acting):
            return None
        side = self.match.battle.setting.sides[self.view.get(acting, Allegiance).side]
        paint = partial(turn_sign, side.name, side.team, corner, self.scale)
        return self.sheets.get("sign", side, paint)

    def notice(self, corner: tuple[float, float]) -> Canvas | None:
        note = self.note
        close: Action | None = self._close_note
        if problem := self.match.autosave.problem:
            advice = "Play goes on, and the last good save is kept."
            note, close = Note("Not saved", ((None, problem), (None, advice)), theme.DAMAGE), None
        if note is None:
            return None
        return self.sheets.get("note", note, partial(note_card, note, close, corner, self.scale))

    def _close_note(self) -> None:
        self.note = None

    def panels(self) -> Iterator[Canvas]:
        yield from super().panels()
        if options := self.desk.options:
            yield self._hint_card(options)
        resting = self._fired_at is not None
        if (aim := self.intent.aim) and self.desk.options and not (self.modal or resting):
            paint = partial(attack_card, self.intent, self.card_scale)
            card = self.sheets.get(
                "card",
                (aim, self.intent.odds and self.intent.odds.trials, self.intent.finish),
                paint,
            )
            place_card(card, aim, self.mouse, self.map.camera)
            yield card

    def _hint_card(self, options: Options) -> Canvas:
        area, advice = self._map_box, self._advice.result
        corner = area.x + 12, area.y + 12 + 50 * self.match.hot_seat

        def ask() -> None:
            self._advice.start(options, advise(options))

        def follow() -> None:
            assert advice
            self.desk.give(advice.order)

        paint = partial(
            hint_card, advice, self._advice.running, follow if advice else ask, corner, self.scale
        )
        return self.sheets.get("advice", (options, advice, self._advice.running), paint)

    def bottom_bar(self, box: Box) -> Canvas:
        last = self._last_action_bar
        if options := self.desk.options:
            shows = options, self.desk.armed
            bar = self.sheets.get(
                "actions", shows, lambda: action_bar(self.blank(box), self.desk, options)
            )
            self._last_action_bar = bar
            return bar
        if self.bridge.mid_order and last and last.rect == box.pixels(self.scale):
            return last
        status = self._status()
        return self.sheets.get("status", status, lambda: waiting_bar(self.blank(box), *status))

    def _status(self) -> tuple[str, int | None, str]:
        view, skip = self.view, "Click the map to skip ahead"
        if self.over:
            return "The battle is over", None, "Press Esc for the result" * (not self.modal)
        if self.match.autosave.late and self.playback.caught_up:
            return "Saving", None, "The disk is busy"
        if acting := self.acting:
            return f"{view.name(acting)} is acting", team_of(view, acting), skip
        turn = view.find(BATTLE, Turn)
        if turn is None:
            return "The fleets take their places", None, skip
        return f"{self.match.battle.setting.team_name(turn.team)} to act", turn.team, skip

    def show_menu(self) -> None:
        if self.over:
            self._show_result()
            return
        detour = self._exits.detour or Detour("Save as…", self._ask_name)
        answers = (
            ("Resume", self.dismiss, pygame.K_ESCAPE),
            (detour.label, detour.action, None),
            ("Settings", self._exits.settings, None),
            ("Main menu", self._exits.menu, None),
        )
        problem = self.match.autosave.problem
        body = "The battle is saved after every order. Continue, on the main menu, brings it back."
        body = f"{body} {detour.about}"
        warning = f"The latest orders are not saved, and leaving would lose them: {problem}"
        self.show(partial(dialog, Dialog("Paused", warning if problem else body, answers)))

    def _ask_name(self) -> None:
        battle = self.match.battle
        field = TextField(
            f"{battle.setting.title}, round {battle.view(self.side).one(Turn).round}"[:40], 40
        )
        self.ask_text(
            "Save as", "A named save stays as it is while you play on.", field, self._save_as
        )

    def _save_as(self, name: str) -> None:
        try:
            self.match.save_as(name)
        except StorageError as error:
            self.tell("Not saved", str(error))
        else:
            self.note = Note(
                "Saved", ((None, "It is under Saved battles on the main menu."),), theme.POWER
            )

    def _show_result(self) -> None:
        team, (label, onward) = self.match.people_team, self._exits.onward[0]
        personal, winner = team is not None, self.view.one(Outcome).winner
        if not self._result_shown:
            sound.play("defeat" if personal and winner != team else "victory")
        self._result_shown = True
        assert self._exits.debrief
        answers = (
            ("Debrief", self._exits.debrief, pygame.K_RETURN),
            (label, onward, None),
            ("See the map", self.dismiss, pygame.K_ESCAPE),
            ("Main menu", self._exits.menu, None),
        )
        self.show(
            partial(result_card, self.view, personal, self.match.battle.seed, answers), closes=False
        )
