"""Which of a voyage's screens leads to which."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from components.voyage import Logbook
from game.battle.record import Record
from game.match.match import Match
from game.storage.disk import StorageError, is_same
from game.ui.battle.pause_card import Detour
from game.ui.panels.notes import Note
from game.ui.scenes.voyage import VoyageExits, VoyageScene
from game.ui.scenes.voyage_list import VoyageListScene
from game.ui.widgets.canvas import Action
from game.ui.widgets.controls import Dialog, dialog
from game.ui.window import Window
from game.voyage.saving import VoyageSave
from game.voyage.voyage import Voyage

Seating = Callable[[Match, Note | None, tuple[tuple[str, Action], ...], Detour], None]


class VoyageNavigation:
    def __init__(
        self,
        window: Window,
        seat: Seating,
        watch: Callable[[Record, Action], None],
        put_away: Action,
        menu: Action,
    ) -> None:
        self._window, self._seat, self._watch = window, seat, watch
        self._put_away, self._menu = put_away, menu
        self.voyage_save: VoyageSave | None = None

    def close(self) -> None:
        """Lets other windows open the voyage in hand."""
        if self.voyage_save:
            self.voyage_save.close()
            self.voyage_save = None

    def voyage_list(self) -> None:
        def resume(path: Path) -> None:
            try:
                self.resume(path)
            except StorageError as error:
                scene.tell("Cannot open it", f"{error}. Nothing has been changed.")

        self.close()
        self._window.show(scene := VoyageListScene(self.begin, resume, self._menu))

    def begin(self, voyage: Voyage) -> None:
        self._take(voyage_save := VoyageSave(voyage))
        voyage_save.save()
        self._show(voyage_save)

    def resume(self, path: Path) -> None:
        if self.voyage_save and is_same(path, self.voyage_save.path):
            self._put_away()
            self.close()
        self._take(voyage_save := VoyageSave.reopen(path))
        scene = self._show(voyage_save)
        if voyage_save.voyage.encounter and voyage_save.mid_battle:
            self._guarded(voyage_save, scene, partial(self._settle_if_over, voyage_save))

    def _take(self, voyage_save: VoyageSave) -> None:
        self._put_away()
        self.close()
        self.voyage_save = voyage_save

    def _show(self, voyage_save: VoyageSave, told: int | None = None) -> VoyageScene:
        def guarded(action: Action) -> Action:
            return lambda: self._guarded(voyage_save, scene, action)

        ways = VoyageExits(
            guarded(partial(self._fight, voyage_save)),
            guarded(lambda: scene.hand_over()),
            partial(self._settle_if_over, voyage_save),
            self.voyage_list,
            self._menu,
        )
        self._window.show(scene := VoyageScene(voyage_save, ways, told))
        return scene

    def _guarded(self, voyage_save: VoyageSave, scene: VoyageScene, action: Action) -> None:
        def restart() -> None:
            voyage_save.restart_battle()
            self._show(voyage_save)

        try:
            action()
        except StorageError as error:
            answers = (
                ("Leave it", scene.dismiss, pygame.K_ESCAPE),
                ("Start it again", restart, None),
            )
            scene.show(partial(dialog, Dialog("Cannot open the battle", f"{error}.", answers)))

    def _fight(self, voyage_save: VoyageSave) -> None:
        encounter, fresh = voyage_save.voyage.encounter, not voyage_save.mid_battle
        assert encounter
        briefing = Note(encounter.title, ((None, voyage_save.voyage.battle_setup().briefing),))
        onward = ("Sail on", partial(self._settle_if_over, voyage_save))
        self._seat(
            voyage_save.match(),
            briefing if fresh else None,
            (onward,),
            Detour(
                "To officer", partial(self._delegate, voyage_save), "Or the officer can finish it."
            ),
        )

    def _delegate(self, voyage_save: VoyageSave) -> None:
        self._put_away()
        self._show(voyage_save).hand_over()

    def _settle_if_over(self, voyage_save: VoyageSave) -> None:
        table = voyage_save.voyage.table
        if not voyage_save.battle_is_over:
            return
        self._put_away()
        told = len(table.one(Logbook).lines)
        record = voyage_save.settle()
        scene = self._show(voyage_save, told)
        _, *news = (line.text.rstrip(".") for line in table.one(Logbook).lines[told:])
        watch = partial(self._watch, record, partial(self._window.show, scene))
        answers = ("Go on", scene.dismiss, pygame.K_RETURN), ("Watch the replay", watch, None)
        outcome = "Victory" if record.outcome and record.outcome.winner == 0 else "No victory"
        scene.show(
            partial(
                dialog,
                Dialog(
                    outcome,
                    " ".join(f"{it}." for it in news) or "Nothing was lost or gained.",
                    answers,
                ),
            )
        )
