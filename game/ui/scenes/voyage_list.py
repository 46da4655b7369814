"""Setting out on a voyage, or going back to one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from components.voyage import FleetLocation, JobRecord
from game.catalog.books import book_info
from game.catalog.library import fresh_seed
from game.catalog.ship_files import ship_file
from game.storage.disk import StorageError
from game.storage.folders import Folder, discard, newest_first
from game.storage.voyage_file import read_voyage
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.scenes.form_page import FormPage
from game.ui.voyage.log_panel import day_of
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, Dialog, button, dialog
from game.voyage.catalog import VOYAGES, design_of, voyage_catalog
from game.voyage.voyage import SOLO, Voyage, first_fleet
from systems.voyage.sector import site_name

_WIDTH = 1440


def _summary(path: Path) -> tuple[str, str, str] | str:
    """An icon, a title and some facts, or why the file cannot be read."""
    try:
        voyage = Voyage(read_voyage(path))
    except StorageError as error:
        return str(error)
    table, ending = voyage.table, voyage.ending
    state = (
        ("Won" if ending.won else "Lost")
        if ending
        else "In battle"
        if voyage.encounter
        else f"At {site_name(table.here)}"
    )
    facts = f"day {day_of(table.one(FleetLocation).hour)} · jobs done: {table.one(JobRecord).done}"
    title = ", ".join(map(table.name, table.ships)) or f"Seed {voyage.seed}"
    return (
        "flag" if ending else "play",
        f"{book_info(voyage.rulebook).title}: {title}",
        f"{state} · {facts} · {table.data.money(table.money)}",
    )


class VoyageListScene(FormPage):
    def __init__(
        self, begin: Callable[[Voyage], None], resume: Callable[[Path], None], back: Action
    ) -> None:
        super().__init__("Voyage", back)
        self._begin, self._resume = begin, resume
        self._rulebook, self._seed = "void", fresh_seed()
        self._captains = ["", "", ""]
        self._summaries: dict[Path, tuple[str, str, str] | str] = {}

    @property
    def rulebook(self) -> str:
        return self._rulebook

    def _set_out(self) -> None:
        named = [name for name in self._captains if name and voyage_catalog(self._rulebook).shared]
        self._begin(Voyage.begin(self._rulebook, self._seed, list(dict.fromkeys(named)) or [SOLO]))

    def paint(self, page: Canvas, area: Box) -> None:
        left, top = area.centre_x - _WIDTH / 2, area.centre_y - 390
        self.caption(page, "A new voyage", left, top)
        for n, rulebook in enumerate(VOYAGES):
            self._card(
                page, Box(left, top + 24 + 266 * (n // 2), 860, 250).columns(2, 16)[n % 2], rulebook
            )
        y = top + 576
        if voyage_catalog(self._rulebook).shared:
            self.caption(page, "Captains: name two or three to share it", left, y)
            for n, box in enumerate(Box(left, y + 18, 860, theme.TAB).columns(3, 12)):
                commit = partial(self._captains.__setitem__, n)
                self.entry(
                    page,
                    box,
                    f"Captain {n + 1}",
                    self._captains[n],
                    commit,
                    blank="A name",
                    most_letters=24,
                )
        seed, fresh, start = Box(left, y + 118, 860, 52).columns(3, 12)
        self.caption(page, "Seed", left, y + 100)
        tip = Tip("Seed", "The same seed gives the same sector, jobs and dice.")
        self.stepper(
            page, seed, "Seed", self._seed, range(1_000_000), partial(setattr, self, "_seed"), tip
        )
        button(
            page, fresh, "Another seed", lambda: setattr(self, "_seed", fresh_seed()), icon="dice"
        )
        button(
            page,
            start,
            "Set out",
            self._set_out,
            icon="jump",
            key=pygame.K_RETURN,
            show_key=True,
            primary=True,
        )
        self._saved_voyages(page, Box(left + 910, top, _WIDTH - 910, 750))

    def _card(self, page: Canvas, box: Box, rulebook: str) -> None:
        chosen = rulebook == self._rulebook
        page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None, 8)
        page.text(book_info(rulebook).title, box.x + 22, box.y + 34, theme.TITLE)
        page.paragraph(
            f"{voyage_catalog(rulebook).about} {voyage_catalog(rulebook).goal}",
            box.x + 22,
            box.y + 60,
            box.w - 44,
            most_lines=2,
        )
        fleet = first_fleet(rulebook, self._seed)
        for berth, file in zip(
            Box(box.x + theme.SMALL_PAD, box.y, box.w - 24, box.h).columns(len(fleet), 4),
            fleet,
            strict=True,
        ):
            listed = design_of(ship_file(file)).listing()
            page.image(
                ship_sprite(listed.silhouette, theme.ACCENT, page.px(104), 62),
                berth.centre_x,
                box.y + 160,
            )
            page.text(
                file["name"],
                berth.centre_x,
                box.bottom - 22,
                theme.SMALL,
                theme.SECONDARY,
                "centre",
                berth.w,
            )
        page.spot(book_info(rulebook).title, box, partial(setattr, self, "_rulebook", rulebook))

    def _saved_voyages(self, page: Canvas, area: Box) -> None:
        paths = [*newest_first(Folder.VOYAGES), *newest_first(Folder.LOGBOOKS)]
        self.caption(page, "Your voyages", area.x, area.y)
        if not paths:
            page.text(
                "None yet. A voyage saves itself after everything that you do.",
                area.x,
                area.y + 40,
                theme.BODY,
                theme.SECONDARY,
            )
        for row, path in self.paged(
            page, area._replace(y=area.y + 24, h=area.h - 24), "voyages", paths, 76
        ):
            if path not in self._summaries:
                self._summaries[path] = _summary(path)
            summary, body = self._summaries[path], row._replace(w=row.w - 54)
            if isinstance(summary, str):
                self.broken_file(page, body, path, summary)
            else:
                icon, title, facts = summary
                page.plate(body, theme.RAISED)
                page.icon(icon, row.x + 28, row.centre_y, 22, theme.SECONDARY)
                page.text(title, row.x + 54, row.y + 24, theme.STRONG, room=body.w - 66)
                page.text(
                    facts, row.x + 54, row.y + 48, theme.SMALL, theme.SECONDARY, room=body.w - 66
                )
                page.spot(path.name, body, partial(self._resume, path))
            button(
                page,
                Box(row.right - 48, row.y, 48, row.h),
                "",
                partial(self._ask_to_delete, path),
                icon="close",
                tip=Tip("Delete"),
            )

    def _ask_to_delete(self, path: Path) -> None:
        def delete() -> None:
            self.dismiss()
            try:
                discard(path)
            except StorageError as error:
                self.tell("Not deleted", str(error))

        summary = self._summaries[path]
        answers = ("Keep it", self.dismiss, pygame.K_ESCAPE), ("Delete for good", delete, None)
        words = path.name if isinstance(summary, str) else ". ".join(summary[1:])
        self.show(partial(dialog, Dialog("Delete this voyage?", words, answers)))
