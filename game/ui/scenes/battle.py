"""A battle as one team plays it. A hand-over makes a new scene, so nothing of a view lingers."""

from collections.abc import Hashable, Iterable, Iterator
from functools import partial

import pygame

from components.hexes import Hex
from components.identity import BATTLE, Allegiance, Id
from components.turns import Turn
from components.victory import Outcome
from game.ai.advice import describe_order
from game.catalog.ladder import rung_of
from game.match.seating import Seating
from game.match.table_dice import DieWanted
from game.storage.settings import SPEEDS
from game.ui import preferences, sound, theme
from game.ui.battle.background_job import BackgroundJob
from game.ui.battle.chat import Chat
from game.ui.battle.click_preview import ClickPreview, preview_at, previewing
from game.ui.battle.hint_button import HintButton
from game.ui.battle.order_picker import OrderPicker
from game.ui.battle.pause_card import Exits, show_pause_card
from game.ui.battle.playback import Playback
from game.ui.battle.player_controller import PlayerController
from game.ui.battle.status_line import next_step
from game.ui.battle.table_dice_card import table_dice_card
from game.ui.map import annotations
from game.ui.map.plates import Label
from game.ui.panels.action_bar import action_bar, begin_bar, waiting_bar
from game.ui.panels.attack_card import attack_card, place_card
from game.ui.panels.notes import Note, note_card, turn_sign
from game.ui.panels.result import result_card
from game.ui.scenes.battle_view import BattleViewScene
from game.ui.scenes.ladder import medal_words
from game.ui.widgets.canvas import Action, Box, Canvas
from systems.core.fleets import team_of
from systems.core.view import View

_PREVIEW_SECONDS = 0.004


class BattleScene(BattleViewScene):
    def __init__(self, match: Seating, side: int, exits: Exits) -> None:
        self.match, self.side, self._exits = match, side, exits
        self.controller = PlayerController(match, side)
        super().__init__(self.playback.view, exits.lab)
        self.picker = OrderPicker(self, self.controller)
        self.all_seeing, self._had_turn = match.all_seeing, False
        own = side if match.people else None
        self.chat = exits.conversation and Chat(self, exits.conversation, match.info, own)
        self.preview = ClickPreview()
        self.note: Note | None = None
        self._preview_for: Hashable = None
        self._preview: BackgroundJob[ClickPreview] = BackgroundJob()
        self._hint_button = HintButton(self.controller, self.picker)
        self._last_action_bar: Canvas | None = None
        self._skipping: Id | None = None
        self._result_shown = False
        self.held = False  # the bots wait while the briefing is read
        self._fired_at: Hashable = None  # its card stays away, so that the log shows the dice

    @property
    def playback(self) -> Playback:
        return self.controller.playback

    @property
    def plotting(self) -> bool:
        return bool(self.preview.order or self.preview.aim)

    @property
    def foreseen(self) -> View:
        return (self.picker.options and self.preview.arrived) or self.view

    @property
    def previewing(self) -> bool:
        return self._preview.running

    @property
    def over(self) -> bool:
        return self.match.outcome is not None and self.playback.caught_up

    @property
    def only_watching(self) -> bool:
        return not (
            self.controller.has_turn or self.match.outcome or self.held or self.modal or self.chat
        )

    @property
    def _awaits_others(self) -> bool:
        """Their news wakes the window."""
        return self.chat is not None and not (self.controller.has_turn or self.match.outcome)

    @property
    def restless(self) -> bool:
        settled = self.playback.still and (
            self.controller.awaits_orders or self._result_shown or self.held or self._awaits_others
        )
        busy = (
            not settled or self.map.restless or self._preview.running or self._hint_button.thinking
        )
        busy = busy or bool(self._die_wanted) or bool(self.chat and self.chat.restless)
        return super().restless or self.match.autosave.busy or (busy and self.modal is None)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.playback.follow_undo()
        self._follow_the_others(seconds)
        if not self.modal:
            self._ask_for_a_die()
        if self.modal:
            self.map.let_go()
            self.point()
            return
        if self._skipping:
            self._skip()
        shown = self.playback.view
        self.playback.update(seconds, SPEEDS[preferences.current.speed])
        self.controller.pass_if_told_to()
        # A frame that shows something new has enough to do. A host sees to its own bots.
        if self.playback.view is shown and not (self.held or self.chat):
            self.match.let_bots_play(may_order=self.playback.caught_up)
        self.watch(seconds)
        self._preview.work(_PREVIEW_SECONDS)
        self.preview = self._preview.result or self.preview
        self._hint_button.work(_PREVIEW_SECONDS)
        if self.controller.has_turn and self.controller.committed:
            self.note = self._skipping = None
        if self.playback.caught_up and not self.playback.effects:
            self._move_on()

    def _follow_the_others(self, seconds: float) -> None:
        if self.chat:
            self.chat.update(seconds)
            if self.controller.has_turn and not self._had_turn:
                sound.play("turn")
            self._had_turn = self.controller.has_turn

    @property
    def _die_wanted(self) -> DieWanted | None:
        return self.match.table_dice.wanted if self.match.table_dice else None

    def _ask_for_a_die(self) -> None:
        def act(answer: Action) -> None:
            self.dismiss()
            self.match.autosave.wait()
            answer()
            self._ask_for_a_die()

        if (dice := self.match.table_dice) and (wanted := dice.wanted):
            view = self.controller.port.view
            doing = f"{view.name(wanted.order.ship)}: {describe_order(view, wanted.order)}"
            self.show(partial(table_dice_card, dice, wanted, doing, act), closes=False)

    def _move_on(self) -> None:
        side = self.match.acting_side
        if self.over and not self._result_shown:
            self._show_result()
        elif side is not None and side in self.match.people and not self.controller.has_turn:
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
        if self._fired_at and (self._fired_at != self._aiming or self.picker.armed):
            self._fired_at = None
        options, armed, (where, piece) = self.picker.options, self.picker.armed, self.pointer
        if self._preview_for == (options, armed, self.pointer):
            return
        self._preview_for, self.preview = (options, armed, self.pointer), ClickPreview()
        if options and (where or piece) and (armed or piece not in self.controller.choosable()):
            self.preview = preview_at(options, armed, piece, self.map.camera.hex_at(self.mouse))
        self._preview.start(
            self._preview_for, previewing(options, armed, self.preview) if options else None
        )

    def handle(self, event: pygame.event.Event) -> None:
        """A quick player's next key, button or target does not wait for the last animation."""
        if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN) and self.controller.mid_order:
            on_open_map = event.type == pygame.MOUSEBUTTONDOWN and self.pointer.hex
            if self.pointer.piece or not on_open_map:
                self.playback.skip()
        middle = event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_MIDDLE
        if self.chat and middle:
            self.chat.ping(self.pointer.hex)
        super().handle(event)
        if event.type == pygame.MOUSEBUTTONUP and self.deck.held:
            # A crew member has been dragged to a room.
            spot = self.spot_at(event.pos)
            if spot and spot.action and spot.name.startswith("room "):
                spot.action()

    def press(self, key: int) -> None:
        if key == pygame.K_ESCAPE and self._hint_button.advice:
            self._hint_button.put_away()
            return
        if key == pygame.K_TAB and self.picker.options:
            self.picker.next_ship()
        elif key == pygame.K_SPACE:
            self._skip()
        super().press(key)

    def click(self, button: int, ship: Id | None) -> None:
        if self.chat and self.chat.aiming:
            self.chat.ping(self.pointer.hex)
        elif button != pygame.BUTTON_LEFT or self.over:
            super().click(button, ship)
        elif self.picker.options is None:
            self._skip()
        elif self.preview.order:
            self._fired_at = self._aiming
            self.picker.give(self.preview.order)
        elif ship:
            self.picker.pick_ship(ship)
        else:
            self.picker.clear()

    def paint_under_pieces(self, surface: pygame.Surface) -> list[pygame.Rect]:
        camera, options = self.map.camera, self.picker.options
        if self.pointer.hex:
            annotations.outline_hex(surface, camera, self.pointer.hex, bool(self.preview.order))
        if options and not self.map.heat:
            return annotations.reach_tags(surface, camera, options)
        return []

    def warnings(self) -> Iterable[Label]:
        options = self.picker.options
        return (
            annotations.torpedo_warnings(self.map.camera, options, self.preview) if options else ()
        )

    def paint_over_pieces(self, surface: pygame.Surface) -> None:
        camera, options, armed = self.map.camera, self.picker.options, self.picker.armed
        if options:
            picks = (
                [c.value for c in armed.legal if isinstance(c.value, str | Hex)] if armed else []
            )
            if advice := self._hint_button.advice:
                annotations.mark_advice(surface, camera, options.view, advice.plan, "Hint")
            annotations.mark_targets(surface, camera, options.view, picks)
            annotations.draw_intent(surface, camera, options, self.preview)
        if self.chat:
            self.chat.draw_pings(surface, camera)
        super().paint_over_pieces(surface)

    def hint(self) -> str:
        if options := self.picker.options:
            return next_step(options, self.picker.armed, self.preview, *self.pointer)
        return super().hint()

    def sign(self, corner: tuple[float, float]) -> Canvas | None:
        info, turn = self.match.info, self.view.find(BATTLE, Turn)
        if (acting := self.acting) and (self.match.hot_seat or self.chat):
            side = info.sides[self.view.get(acting, Allegiance).side]
            name, team = side.name, side.team
        elif self.chat and turn and not self.over:
            name, team = info.team_name(turn.team), turn.team
        else:
            return None
        return self.sheets.get(
            "sign", (name, team), partial(turn_sign, name, team, corner, self.scale)
        )

    def notice(self, corner: tuple[float, float]) -> Canvas | None:
        note = self.note
        close: Action | None = self._close_note
        if problem := self.match.autosave.problem:
            advice = "Play goes on, and the last good save is kept."
            note, close = Note("Not saved", ((None, problem), (None, advice)), theme.DAMAGE), None
        if note is None:
            return None
        paint = partial(note_card, note, close, corner, self.scale)
        return self.sheets.get(f"note at {corner[0]}", (note, corner), paint)

    def _close_note(self) -> None:
        self.note = None

    def panels(self) -> Iterator[Canvas]:
        yield from super().panels()
        if self.chat and not self.map.heat:
            corner = self._open_map.x + 12, self._open_map.bottom - 52
            yield self.sheets.get(
                "chat", self.chat.shows, partial(self.chat.card, corner, self.scale)
            )
        if self.picker.options:
            below_sign = 50 * bool(self.match.hot_seat or self.chat)
            corner = self._map_box.x + 12, self._map_box.y + 12 + below_sign
            yield self._hint_button.card(self.sheets, corner, self.map.camera, self.scale)
        resting = self._fired_at is not None
        if (aim := self.preview.aim) and self.picker.options and not (self.modal or resting):
            paint = partial(attack_card, self.preview, self.card_scale)
            card = self.sheets.get(
                "card",
                (aim, self.preview.odds and self.preview.odds.trials, self.preview.finish),
                paint,
            )
            place_card(card, aim, self.mouse, self.map.camera)
            yield card

    def bottom_bar(self, box: Box) -> Canvas:
        last = self._last_action_bar
        if options := self.picker.options:
            shows = options, self.picker.armed
            bar = self.sheets.get(
                "actions", shows, lambda: action_bar(self.blank(box), self.picker, options)
            )
            self._last_action_bar = bar
            return bar
        if self.controller.mid_order and last and last.rect == box.pixels(self.scale):
            return last
        if self.held:
            return self.sheets.get("begin", None, lambda: begin_bar(self.blank(box), self._begin))
        status = self._status()
        return self.sheets.get("status", status, lambda: waiting_bar(self.blank(box), *status))

    def _begin(self) -> None:
        self.held = False

    def _status(self) -> tuple[str, int | None, str]:
        view, skip = self.view, "Click the map to skip ahead" * (not self.chat)
        if self.over:
            return "The battle is over", None, "Press Esc for the result" * (not self.modal)
        if self.match.autosave.late and self.playback.caught_up:
            return "Saving", None, "The disk is busy"
        if acting := self.acting:
            return f"{view.name(acting)} is acting", team_of(view, acting), skip
        turn = view.find(BATTLE, Turn)
        if turn is None:
            return "The fleets take their places", None, skip
        return f"{self.match.info.team_name(turn.team)} to act", turn.team, skip

    def show_menu(self) -> None:
        if self.over:
            self._show_result()
            return
        show_pause_card(self, self.match, self.picker, self._exits, self._saved)

    def _saved(self) -> None:
        words = "It is under Saved battles on the main menu."
        self.note = Note("Saved", ((None, words),), theme.POWER)

    def _show_result(self) -> None:
        team, seed = self.match.people_team, self.match.record().opening.seed
        personal, winner = team is not None, self.view.one(Outcome).winner
        if not self._result_shown:
            sound.play("defeat" if personal and winner != team else "victory")
        self._result_shown = True
        assert self._exits.debrief
        onward_first = self._exits.next_battle()
        answers: list[tuple[str, Action, int | None]] = [
            *([(*onward_first, pygame.K_RETURN)] if onward_first else []),
            ("Debrief", self._exits.debrief, pygame.K_d if onward_first else pygame.K_RETURN),
            *((*it, None) for it in self._exits.onward[:1]),
            ("See the map", self.dismiss, pygame.K_ESCAPE),
            ("Main menu", self._exits.menu, None),
        ]
        rung = rung_of(self.match.info.scenario)
        won = [medal_words(rung)[it] for it in self.match.medals] if rung else []
        foot = " · ".join([*(f"Medal: {it}" for it in won), *[f"Seed {seed}"] * (not self.chat)])
        self.show(partial(result_card, self.view, personal, foot, answers), closes=False)
