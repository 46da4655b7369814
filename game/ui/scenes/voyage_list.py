"""Setting out on a voyage, or going back to one."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from components.voyage import FleetLocation, JobRecord
from game.catalog.books import book_info
from game.storage.disk import StorageError
from game.storage.folders import Folder, discard, newest_first
from game.storage.voyage_file import read_voyage
from game.ui import theme
from game.ui.scenes.form_page import FormPage
from game.ui.voyage.log_panel import day_of
from game.ui.voyage.new_voyage_form import NewVoyageForm
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Dialog, button, dialog
from game.voyage.voyage import Voyage
from systems.voyage.score import voyage_score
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
    worth = f"score {voyage_score(table):,}" if ending else table.data.money(table.money)
    title = ", ".join(map(table.name, table.ships)) or f"Seed {voyage.seed}"
    return (
        "flag" if ending else "play",
        f"{book_info(voyage.rulebook).title}: {title}",
        f"{state} · {facts} · {worth}",
    )


class VoyageListScene(FormPage):
    def __init__(
        self, begin: Callable[[Voyage], None], resume: Callable[[Path], None], back: Action
    ) -> None:
        super().__init__("Voyage", back)
        self._new, self._resume = NewVoyageForm(self, begin), resume
        self._summaries: dict[Path, tuple[str, str, str] | str] = {}

    @property
    def rulebook(self) -> str:
        return self._new.rulebook

    def paint(self, page: Canvas, area: Box) -> None:
        left, top = area.centre_x - _WIDTH / 2, area.centre_y - 390
        self._new.paint(page, Box(left, top, 860, 780))
        self._saved_voyages(page, Box(left + 910, top, _WIDTH - 910, 750))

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
