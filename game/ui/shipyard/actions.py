"""The ship in hand in the Shipyard, and all that can be done with it."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

import pygame

from game.ai.by_name import HUMAN
from game.catalog.books import BOOKS, book_info
from game.catalog.designs import Design
from game.catalog.files import CatalogError
from game.catalog.library import fresh_seed, load_ship, own_id, own_ships, ship_from
from game.catalog.modules.stat_blocks import not_understood, read_stat_block
from game.catalog.void.rolled_ships import roll_ship
from game.shipyard.draft import Draft
from game.shipyard.ship_editor import ShipEditor
from game.shipyard.trial_battles import TrialBattles, duel_between
from game.shipyard.unfinished import UnfinishedShip
from game.storage.disk import StorageError
from game.storage.own_files import Deletion, delete_own
from game.ui.battle.background_job import BackgroundJob
from game.ui.editor.actions import Start
from game.ui.printing import print_to_exports
from game.ui.scenes.form_page import FormPage
from game.ui.shipyard.figures_panel import damage_by_range
from game.ui.shipyard.reading_card import reading_card
from game.ui.widgets.canvas import Action
from game.ui.widgets.charts import Series
from game.ui.widgets.controls import Dialog, dialog
from game.ui.widgets.text_field import PASTE

_CHART_SECONDS = 0.005


class ShipyardActions(FormPage):
    def __init__(self, unfinished: UnfinishedShip, start: Start, back: Action) -> None:
        super().__init__("Shipyard", back)
        self._unfinished, self._start = unfinished, start
        self.own = own_ships()
        self.deletion: Deletion | None = None
        self._trial: TrialBattles | None = None
        self._foes: dict[str, Draft] = {}
        self._chart: BackgroundJob[list[Series]] = BackgroundJob()
        self._tab, self._news = 0, ""
        self.editor = unfinished.take_up() or ShipEditor(Draft.blank(next(iter(BOOKS))))

    @property
    def draft(self) -> Draft:
        return self.editor.draft

    @property
    def rulebook(self) -> str:
        return self.draft.design.rulebook

    @property
    def _foe(self) -> Draft:
        if self.rulebook not in self._foes:
            self._foes[self.rulebook] = Draft.of(
                load_ship(book_info(self.rulebook).cost_estimate.ship)
            )
        return self._foes[self.rulebook]

    @property
    def shows(self) -> Hashable:
        trial = self._trial and (len(self._trial.battles), self._trial.running)
        return super().shows, trial, self._chart.key, self._chart.running

    @property
    def restless(self) -> bool:
        return super().restless or self._chart.running

    @property
    def pulse(self) -> float | None:
        return 0.4 if self._trial and self._trial.running else None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._chart.start((self.draft, self._foe), damage_by_range(self.draft, self._foe))
        self._chart.work(_CHART_SECONDS)
        if self._trial and self._trial.running:
            self._trial.collect()

    def leave(self) -> None:
        super().leave()
        self._drop_trial()
        self._put_by()

    def _put_by(self) -> None:
        try:
            self._unfinished.keep(self.editor)
        except StorageError as error:
            self._news = f"Your changes are not being kept: {error}"

    def handle_rest(self, event: pygame.event.Event) -> None:
        if event.type == PASTE:
            self.paste()

    def change(self, draft: Draft) -> None:
        self._drop_trial()
        self._news = ""
        self.editor.change(draft)
        self._put_by()

    def _undo(self) -> None:
        self._drop_trial()
        self.editor.undo()
        self._put_by()

    def _drop_trial(self) -> None:
        if self._trial:
            self._trial.stop()
        self._trial = None

    def take(self, editor: ShipEditor) -> None:
        """Starts on another ship, once any work on this one has been saved or given up."""

        def go_on() -> None:
            self.dismiss()
            self._drop_trial()
            self.editor, self._tab, self._news = editor, 0, ""
            self._put_by()

        def save_first() -> None:
            self.dismiss()
            if self._save():
                go_on()

        self.dismiss()
        self.refresh()
        if not self.editor.touched:
            go_on()
            return
        answers: list[tuple[str, Action, int | None]] = [
            ("Go back", self.dismiss, pygame.K_ESCAPE),
            ("Discard", go_on, None),
        ]
        answers += [("Save", save_first, None)] * (not self.draft.problems)
        self.show(
            partial(
                dialog,
                Dialog("Keep your changes?", f"{self.draft.design.name} is not saved.", answers),
            )
        )

    def _guarded(self, title: str, work: Callable[[], object]) -> bool:
        try:
            work()
        except (CatalogError, StorageError) as error:
            self.tell(title, str(error))
            return False
        finally:
            self.own = own_ships()
        return True

    def open(self, path: Path) -> None:
        self._guarded("Cannot open it", lambda: self.take(ShipEditor.of_file(path)))

    def _save(self) -> bool:
        if saved := self._guarded("Not saved", self.editor.save):
            assert self.editor.original
            self._news = f"Saved as {own_id(self.editor.original.path)}"
            self._put_by()
        return saved

    def _copy(self) -> None:
        """The copy takes any unsaved changes with it."""
        self.editor = ShipEditor(
            self.draft.setting(("name",), f"{self.draft.design.name} copy"), fresh=True
        )
        self._save()

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            self.deletion = delete_own("ship", path)
            self.editor = ShipEditor(Draft.blank(self.rulebook))
            self._drop_trial()
            self._put_by()

        self._guarded("Not deleted", delete)

    def undelete(self, deletion: Deletion) -> None:
        def restore() -> None:
            path, self.deletion = deletion.undo(), None
            self.take(ShipEditor.of_file(path))

        self._guarded("Not brought back", restore)

    def _print(self) -> None:
        print_to_exports(self, self.draft.design.name, self.draft.design)

    def roll(self) -> None:
        rolled = roll_ship(fresh_seed())
        self.take(ShipEditor(Draft.of(rolled.design, costed=False), fresh=True))
        dice = (
            f"{stat.upper()} {'+'.join(map(str, faces))}" for stat, faces in rolled.dice.items()
        )
        self._news = f"Rolled {', '.join(dice)}" * (self.modal is None)

    def paste(self) -> None:
        self.offer_stat_block(pygame.scrap.get_text())

    def offer_stat_block(self, text: str, name: str = "Enemy") -> None:
        def show() -> None:
            reading = read_stat_block(text, name)
            about = {"about": not_understood(reading)} if reading.strange else {}
            draft = Draft.of(ship_from(reading.content | about), costed=False)
            use = partial(self.take, ShipEditor(draft, fresh=True))
            self.show(partial(reading_card, reading, use, self.dismiss))

        self._guarded("That is no stat block", show)

    def _set_foe(self, design: Design) -> None:
        self._drop_trial()
        self._foes[self.rulebook] = Draft.of(design)

    def _try(self) -> None:
        self._drop_trial()
        self._trial = TrialBattles(duel_between(self.draft.design, self._foe.design))

    def _fly(self) -> None:
        self._start(duel_between(self.draft.design, self._foe.design), (HUMAN, "officer"))

    def start_blank(self, rulebook: str) -> None:
        self.take(ShipEditor(Draft.blank(rulebook)))
