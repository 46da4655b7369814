"""Joining a battle at another computer, or setting out to host one."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.network.invitations import Invitation, NetworkError, with_port
from game.storage.settings import MOST_NAME
from game.ui import preferences, theme
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button

_COLUMN = 760


class JoinScene(FormPage):
    def __init__(self, join: Callable[[Invitation], object], host: Action, back: Action) -> None:
        super().__init__("Host or join", back)
        self._join, self._host = join, host
        self.invitation: Invitation | None = None
        self.progress, self.problem = "", ""

    @property
    def shows(self) -> Hashable:
        return super().shows, self.progress, self.problem

    def _read(self, text: str) -> None:
        try:
            self.invitation, self.problem = Invitation.read(text), ""
        except NetworkError as error:
            self.invitation, self.problem = None, str(error)

    def paint(self, page: Canvas, area: Box) -> None:
        area, invited = (
            Box(area.centre_x - _COLUMN / 2, area.y + 48, _COLUMN, area.h),
            self.invitation,
        )
        page.text("Join a friend", area.x, area.y, theme.TITLE)
        name, typed = area.row(56, 44).columns(2, 12)
        self.caption(page, "Your name", name.x, name.y - 13)
        self.entry(
            page,
            name,
            "Your name",
            preferences.current.name,
            lambda it: preferences.change(name=it or "Guest"),
            most_letters=MOST_NAME,
        )
        self.caption(page, "The invitation", typed.x, typed.y - 13)
        shown = (
            f"To {with_port(invited.address, invited.port)}" if invited else "Click here, and paste"
        )
        self.entry(page, typed, "Invitation", "", self._read, blank=shown, most_letters=1000)
        paste, join = area.row(116, 52).columns(2, 12)
        button(page, paste, "Paste the invitation", lambda: self._read(pygame.scrap.get_text()))
        ready = partial(self._join, invited) if invited and not self.progress else None
        button(page, join, "Join", ready, primary=True, key=pygame.K_RETURN, show_key=True)
        ink = theme.DAMAGE if self.problem else theme.SECONDARY
        page.paragraph(
            self.problem or self.progress, area.x, area.y + 184, area.w, theme.STRONG, ink, 3
        )
        page.block(area.row(270, 1), theme.BORDER)
        page.text("Host", area.x, area.y + 316, theme.TITLE)
        words = (
            "Choose a battle, and give a side to a Friend. For a draft or a saved battle, "
            "start it, and choose Invite on the pause card."
        )
        page.paragraph(words, area.x, area.y + 344, area.w)
        button(page, area.row(408, 52).columns(2, 12)[0], "Choose a battle to host", self._host)
