"""The Shipyard: choosing a ship to work on, and keeping, trying and flying it."""

import io
from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

import pygame

from game.ai.roster import HUMAN
from game.catalog.books import BOOKS
from game.catalog.designs import Design
from game.catalog.files import CatalogError
from game.catalog.library import (
    every_ship,
    fresh_seed,
    load_ship,
    own_id,
    own_ships,
    ship_from,
)
from game.catalog.stat_blocks import not_understood, read_stat_block
from game.catalog.valuation import yardsticks
from game.catalog.void_rolls import roll_ship
from game.storage.disk import StorageError
from game.storage.exports import export
from game.storage.own_files import Deletion, delete_own
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.scenes.builder import Start
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Dialog, Item, button, dialog
from game.ui.widgets.text_field import PASTE
from game.ui.yard.figures_panel import paint_figures, paint_trial
from game.ui.yard.form_panel import FormPanel
from game.ui.yard.library_panel import paint_library
from game.ui.yard.reading_card import reading_card
from game.yard.draft import Draft
from game.yard.sea_trial import GAMES, SeaTrial, duel_between
from game.yard.sheet import printable_sheet
from game.yard.slipway import Slipway
from game.yard.unfinished import UnfinishedShip

_FIGURES = 400
_TRIAL = 196


class ShipyardScene(FormPage):
    def __init__(self, unfinished: UnfinishedShip, start: Start, back: Action) -> None:
        super().__init__("Shipyard", back)
        self._unfinished, self._start = unfinished, start
        self.own = own_ships()
        self.deletion: Deletion | None = None
        self._trial: SeaTrial | None = None
        self._foes: dict[str, Draft] = {}
        self._tab, self._news = 0, ""
        self.slipway = unfinished.take_up() or Slipway(Draft.blank(next(iter(BOOKS))))

    @property
    def draft(self) -> Draft:
        return self.slipway.draft

    @property
    def rulebook(self) -> str:
        return self.draft.design.rulebook

    @property
    def _foe(self) -> Draft:
        if self.rulebook not in self._foes:
            self._foes[self.rulebook] = Draft.of(load_ship(yardsticks()[self.rulebook].ship))
        return self._foes[self.rulebook]

    @property
    def shows(self) -> Hashable:
        return super().shows, self._trial and (len(self._trial.bouts), self._trial.running)

    @property
    def pulse(self) -> float | None:
        return 0.4 if self._trial and self._trial.running else None

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._trial and self._trial.running:
            self._trial.collect()

    def leave(self) -> None:
        super().leave()
        self._drop_trial()
        self._put_by()

    def _put_by(self) -> None:
        try:
            self._unfinished.keep(self.slipway)
        except StorageError as error:
            self._news = f"Your changes are not being kept: {error}"

    def handle_rest(self, event: pygame.event.Event) -> None:
        if event.type == PASTE:
            self.paste()

    def change(self, draft: Draft) -> None:
        self._drop_trial()
        self._news = ""
        self.slipway.change(draft)
        self._put_by()

    def _undo(self) -> None:
        self._drop_trial()
        self.slipway.undo()
        self._put_by()

    def _drop_trial(self) -> None:
        if self._trial:
            self._trial.stop()
        self._trial = None

    def take(self, slipway: Slipway) -> None:
        """Starts on another ship, once any work on this one has been saved or given up."""

        def go_on() -> None:
            self.dismiss()
            self._drop_trial()
            self.slipway, self._tab, self._news = slipway, 0, ""
            self._put_by()

        def save_first() -> None:
            self.dismiss()
            if self._save():
                go_on()

        self.dismiss()
        self.refresh()
        if not self.slipway.touched:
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
        self._guarded("Cannot open it", lambda: self.take(Slipway.of_file(path)))

    def _save(self) -> bool:
        if saved := self._guarded("Not saved", self.slipway.save):
            assert self.slipway.original
            self._news = f"Saved as {own_id(self.slipway.original.path)}"
            self._put_by()
        return saved

    def _copy(self) -> None:
        """The copy takes any unsaved changes with it."""
        self.slipway = Slipway(
            self.draft.setting(("name",), f"{self.draft.design.name} copy"), fresh=True
        )
        self._save()

    def _delete(self, path: Path) -> None:
        def delete() -> None:
            self.deletion = delete_own("ship", path)
            self.slipway = Slipway(Draft.blank(self.rulebook))
            self._drop_trial()
            self._put_by()

        self._guarded("Not deleted", delete)

    def undelete(self, deletion: Deletion) -> None:
        def restore() -> None:
            path, self.deletion = deletion.undo(), None
            self.take(Slipway.of_file(path))

        self._guarded("Not brought back", restore)

    def _print(self) -> None:
        design, picture = self.draft.design, io.BytesIO()
        pygame.image.save(
            ship_sprite(design.listing().silhouette, theme.ACCENT, 420, 0), picture, ".png"
        )

        def write() -> None:
            path = export(design.name, ".html", printable_sheet(design, picture.getvalue()))
            self.tell("Ship sheet", f"Open it in a browser to print it: {path}")

        self._guarded("Not exported", write)

    def roll(self) -> None:
        rolled = roll_ship(fresh_seed())
        self.take(Slipway(Draft.of(rolled.design, costed=False), fresh=True))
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
            use = partial(self.take, Slipway(draft, fresh=True))
            self.show(partial(reading_card, reading, use, self.dismiss))

        self._guarded("That is no stat block", show)

    def _set_foe(self, design: Design) -> None:
        self._drop_trial()
        self._foes[self.rulebook] = Draft.of(design)

    def _try(self) -> None:
        self._drop_trial()
        self._trial = SeaTrial(self.draft.design, self._foe.design)

    def _fly(self) -> None:
        self._start(duel_between(self.draft.design, self._foe.design), (HUMAN, "officer"))

    def paint(self, page: Canvas, area: Box) -> None:
        left, right = theme.SHIP_PANEL, area.w - _FIGURES
        for x in (left - 1, right):
            page.block(Box(x, area.y, 1, area.h), theme.BORDER)
        paint_library(self, page, Box(12, area.y + 14, left - 24, area.h - 26))
        middle = Box(left + 20, area.y + 14, right - left - 40, area.h - 26)
        tabs = self.draft.tabs
        self._tab = min(self._tab, len(tabs) - 1)
        for n, (box, tab) in enumerate(
            zip(middle._replace(h=42).columns(4, 6), tabs, strict=False)
        ):
            button(
                page,
                box,
                tab.title,
                partial(setattr, self, "_tab", n),
                selected=n == self._tab,
                key=pygame.K_1 + n,
                name=f"tab {tab.title}",
            )
        FormPanel(self, page).paint(
            tabs[self._tab], Box(middle.x, middle.y + 58, middle.w, middle.h - 142)
        )
        self._actions(page, Box(middle.x, middle.bottom - 48, middle.w, 48))
        figures = Box(right + 22, area.y + 16, _FIGURES - 44, area.h - _TRIAL - 30)
        paint_figures(page, figures, self.draft, self._foe)
        self._trials(page, Box(figures.x, area.bottom - _TRIAL, figures.w, _TRIAL - 12))

    def lay_down(self, rulebook: str) -> None:
        self.take(Slipway(Draft.blank(rulebook)))

    def _legal(self, action: Action) -> Action | None:
        return None if self.draft.problems else action

    def _tip(self, title: str, about: str) -> Tip:
        return Tip(title, about, next(iter(self.draft.problems), None))

    def _actions(self, page: Canvas, row: Box) -> None:
        slipway, original = self.slipway, self.slipway.original
        news = self._news or "Not saved yet" * slipway.unsaved
        page.text(news, row.x, row.y - 16, theme.SMALL, theme.SECONDARY, room=row.w)
        undo, delete, copy, sheet, save = row.columns(5, 8)
        tip = Tip(
            "Undo",
            "Takes back the last change.",
            None if slipway.can_undo else "Nothing has been changed",
        )
        button(
            page,
            undo,
            "Undo",
            self._undo if slipway.can_undo else None,
            icon="undo",
            key=pygame.K_z,
            tip=tip,
        )
        tip = Tip(
            "Delete",
            "It goes to the bin in your folder.",
            None if original else "Only a saved ship can be deleted",
        )
        button(
            page,
            delete,
            "Delete",
            original and partial(self._delete, original.path),
            icon="close",
            tip=tip,
        )
        button(
            page,
            copy,
            "Copy",
            self._legal(self._copy),
            icon="cargo",
            tip=self._tip("Copy", "Saves it as another ship."),
        )
        tip = self._tip("Ship sheet", "Writes a page to print and take to the table.")
        button(page, sheet, "Ship sheet", self._legal(self._print), icon="database", tip=tip)
        tip = self._tip("Save", "It can then be picked for any battle that you build.")
        button(
            page,
            save,
            "Save",
            self._legal(self._save),
            icon="save",
            tip=tip,
            key=pygame.K_s,
            show_key=True,
            primary=True,
        )

    def _trials(self, page: Canvas, area: Box) -> None:
        page.block(area._replace(h=1), theme.BORDER)
        items = [
            Item(it.name, partial(self._set_foe, it), f"{it.total_cost} points")
            for it in every_ship(self.rulebook, self.own).values()
        ]
        foe = self._foe.design
        self.caption(page, "Against", area.x, area.y + 32)
        self.chooser(
            page,
            Box(area.x + 90, area.y + 12, area.w - 90, 40),
            "Against",
            f"{foe.name}, {foe.total_cost} points",
            items,
        )
        if self._trial:
            paint_trial(page, Box(area.x, area.y + 64, area.w, 64), self._trial)
        else:
            words = f"In a trial, officers fight {GAMES} duels. Fly it puts you at the helm."
            page.paragraph(words, area.x, area.y + 68, area.w, theme.SMALL)
        trial, fly = Box(area.x, area.bottom - 48, area.w, 48).columns(2, 8)
        if self._trial and self._trial.running:
            button(page, trial, "Stop", self._trial.stop, icon="pause")
        else:
            button(
                page,
                trial,
                "Trial",
                self._legal(self._try),
                icon="dice",
                tip=self._tip("Trial", "Measures how often it wins."),
            )
        button(
            page,
            fly,
            "Fly it",
            self._legal(self._fly),
            icon="play",
            tip=self._tip("Fly it", "A duel against an officer."),
        )
