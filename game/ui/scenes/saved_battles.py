"""A list of saved battles or of replays."""

import time
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path

import pygame

from game.storage.battle_file import Summary, read_summary
from game.storage.disk import StorageError
from game.storage.folders import Folder, discard, newest_first, saved_at
from game.ui import theme
from game.ui.scenes.page import Page
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Dialog, button, dialog

_ROWS = 9
_WIDTH = 1100


class SavedBattlesScene(Page):
    def __init__(
        self, title: str, folders: Sequence[Folder], choose: Callable[[Path], None], back: Action
    ) -> None:
        super().__init__(title, back)
        self._shelves, self._choose = folders, choose
        self._paths, self._page = newest_first(*folders), 0
        self._summaries: dict[Path, Summary | str] = {}

    @property
    def shows(self) -> Hashable:
        return len(self._paths), self._page

    def _summary(self, path: Path) -> Summary | str:
        """Or why the file cannot be read."""
        if path not in self._summaries:
            try:
                self._summaries[path] = read_summary(path)
            except StorageError as error:
                cause = str(error).removeprefix(f"{path}: ")
                self._summaries[path] = cause[:1].upper() + cause[1:]
        return self._summaries[path]

    def _turn_to(self, page: int) -> None:
        self._page = max(0, min(page, (len(self._paths) - 1) // _ROWS))

    def paint(self, page: Canvas, area: Box) -> None:
        left, first = area.centre_x - _WIDTH / 2, self._page * _ROWS
        page.on_scroll = lambda steps: self._turn_to(self._page + steps)
        if not self._paths:
            page.text(
                "Nothing here yet.",
                area.centre_x,
                area.centre_y,
                theme.LARGE,
                theme.SECONDARY,
                "centre",
            )
        for n, path in enumerate(self._paths[first : first + _ROWS]):
            self._row(page, path, Box(left, area.y + 28 + 80 * n, _WIDTH, 72))
        y = area.y + 40 + 80 * _ROWS
        page.text(
            str(self._shelves[0].path.parent), left, y + 20, theme.SMALL, theme.DISABLED, room=700
        )
        if len(self._paths) > _ROWS:
            more = first + _ROWS < len(self._paths)
            button(
                page,
                Box(left + _WIDTH - 250, y, 120, theme.FIELD),
                "Newer",
                partial(self._turn_to, self._page - 1) if first else None,
            )
            button(
                page,
                Box(left + _WIDTH - 120, y, 120, theme.FIELD),
                "Older",
                partial(self._turn_to, self._page + 1) if more else None,
            )

    def _row(self, page: Canvas, path: Path, row: Box) -> None:
        summary, body = self._summary(path), row._replace(w=row.w - 60)
        page.plate(body, theme.RAISED)
        if isinstance(summary, str):
            icon, title, facts, ink = "threat", path.name, summary, theme.DAMAGE
        else:
            icon = (
                "flag"
                if summary.result
                else "save"
                if path.parent.name == Folder.SAVES.value
                else "play"
            )
            title, ink = summary.name or summary.title, theme.SECONDARY
            state = summary.result or "In play"
            facts = f"{state} · round {summary.round} · {', '.join(summary.sides)}"
        page.icon(icon, row.x + 34, row.centre_y, 24, ink)
        page.text(title, row.x + 66, row.y + 24, theme.LARGE_STRONG, room=body.w - 280)
        page.text(facts, row.x + 66, row.y + 49, theme.BODY, ink, room=body.w - 90)
        when = time.strftime("%Y-%m-%d %H:%M", time.localtime(saved_at(path)))
        page.text(when, body.right - 18, row.y + 24, theme.BODY, theme.SECONDARY, "right")
        page.spot(path.name, body, partial(self._choose, path))
        bin_box = Box(row.right - 52, row.y, 52, row.h)
        button(
            page,
            bin_box,
            "",
            partial(self._ask_to_delete, path, title),
            icon="close",
            tip=Tip("Delete"),
        )

    def _ask_to_delete(self, path: Path, title: str) -> None:
        answers = (
            ("Keep it", self.dismiss, pygame.K_ESCAPE),
            ("Delete for good", partial(self._delete, path), None),
        )
        self.show(partial(dialog, Dialog("Delete this battle?", title, answers)))

    def _delete(self, path: Path) -> None:
        self.dismiss()
        try:
            discard(path)
        except StorageError as error:
            self.tell("Not deleted", str(error))
        self._paths = newest_first(*self._shelves)
        self._turn_to(self._page)
