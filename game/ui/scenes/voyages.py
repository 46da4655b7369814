"""Which of a voyage's screens leads to which."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from components.voyages import Logbook
from game.battle.record import Record
from game.storage.disk import StorageError, is_same
from game.ui.battle.match import Match
from game.ui.panels.notes import Note
from game.ui.scenes.battle import Detour
from game.ui.scenes.harbour import HarbourScene
from game.ui.scenes.voyage import VoyageScene, Ways
from game.ui.widgets.canvas import Action
from game.ui.widgets.controls import Dialog, dialog
from game.ui.window import Window
from game.voyage.keeping import Keeping
from game.voyage.voyage import Voyage

Seating = Callable[[Match, Note | None, tuple[tuple[str, Action], ...], Detour], None]


class Voyages:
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
        self.keeping: Keeping | None = None

    def close(self) -> None:
        """Lets other windows open the voyage in hand."""
        if self.keeping:
            self.keeping.close()
            self.keeping = None

    def harbour(self) -> None:
        def resume(path: Path) -> None:
            try:
                self.resume(path)
            except StorageError as error:
                scene.tell("Cannot open it", f"{error}. Nothing has been changed.")

        self.close()
        self._window.show(scene := HarbourScene(self.begin, resume, self._menu))

    def begin(self, voyage: Voyage) -> None:
        self._take(keeping := Keeping(voyage))
        keeping.save()
        self._show(keeping)

    def resume(self, path: Path) -> None:
        if self.keeping and is_same(path, self.keeping.path):
            self._put_away()
            self.close()
        self._take(keeping := Keeping.reopen(path))
        scene = self._show(keeping)
        if keeping.voyage.encounter and keeping.mid_battle:
            self._guarded(keeping, scene, partial(self._settle_if_over, keeping))

    def _take(self, keeping: Keeping) -> None:
        self._put_away()
        self.close()
        self.keeping = keeping

    def _show(self, keeping: Keeping, told: int | None = None) -> VoyageScene:
        def guarded(action: Action) -> Action:
            return lambda: self._guarded(keeping, scene, action)

        ways = Ways(
            guarded(partial(self._fight, keeping)),
            guarded(lambda: scene.hand_over(keeping.battle()[0])),
            partial(self._settle_if_over, keeping),
            self.harbour,
            self._menu,
        )
        self._window.show(scene := VoyageScene(keeping, ways, told))
        return scene

    def _guarded(self, keeping: Keeping, scene: VoyageScene, action: Action) -> None:
        def restart() -> None:
            keeping.restart_battle()
            self._show(keeping)

        try:
            action()
        except StorageError as error:
            answers = (
                ("Leave it", scene.dismiss, pygame.K_ESCAPE),
                ("Start it again", restart, None),
            )
            scene.show(partial(dialog, Dialog("Cannot open the battle", f"{error}.", answers)))

    def _fight(self, keeping: Keeping) -> None:
        encounter, fresh = keeping.voyage.encounter, not keeping.mid_battle
        assert encounter
        briefing = Note(encounter.title, ((None, keeping.voyage.staging().briefing),))
        onward = ("Sail on", partial(self._settle_if_over, keeping))
        self._seat(
            Match(*keeping.battle(), keeping.autosave()),
            briefing if fresh else None,
            (onward,),
            Detour("To officer", partial(self._delegate, keeping), "Or the officer can finish it."),
        )

    def _delegate(self, keeping: Keeping) -> None:
        self._put_away()
        self._show(keeping).hand_over(keeping.battle()[0])

    def _settle_if_over(self, keeping: Keeping) -> None:
        battle, cruise = keeping.battle()[0], keeping.voyage.cruise
        if battle.outcome is None:
            return
        self._put_away()
        told = len(cruise.one(Logbook).lines)
        keeping.settle()
        scene = self._show(keeping, told)
        title, *news = (line.text.rstrip(".") for line in cruise.one(Logbook).lines[told:])
        watch = partial(self._watch, battle.record(), partial(self._window.show, scene))
        answers = ("Go on", scene.dismiss, pygame.K_RETURN), ("Watch the replay", watch, None)
        outcome = title.rpartition(": ")[2].capitalize()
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
