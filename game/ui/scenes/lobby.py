"""Hosting: who plays each side, where to listen, the invitations, and who has come."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from components.identity import BattleInfo
from game.ai.by_name import HUMAN, RANKS, REMOTE, player_name
from game.network.host import Host
from game.network.hosting_file import Hosting, Spectators
from game.network.invitations import NetworkError, checked_address, with_port
from game.storage.disk import StorageError
from game.ui import theme
from game.ui.clipboard import copy_text
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item, button

_COLUMN, _PITCH = 980, 52


def _column(area: Box) -> Box:
    return Box(area.centre_x - _COLUMN / 2, area.y + 28, _COLUMN, area.h - 56)


def _side(page: Canvas, box: Box, info: BattleInfo, number: int) -> None:
    page.team_mark(info.sides[number].team, box.x + 10, box.centre_y, 16)
    page.text(
        info.sides[number].name, box.x + 28, box.centre_y, theme.LARGE_STRONG, room=box.w - 32
    )


class HostSetupScene(FormPage):
    """Nothing listens until its button is pressed."""

    def __init__(
        self,
        info: BattleInfo,
        players: Sequence[str],
        hosting: Hosting,
        start: Callable[[Sequence[str]], None],
        back: Action,
    ) -> None:
        super().__init__(f"Host: {info.title[:40]}", back)
        self._info, self._players, self._hosting, self._start = info, [*players], hosting, start

    def _address(self, field: str, text: str) -> None:
        try:
            setattr(
                self._hosting, field, checked_address(text) if text or field == "listen" else ""
            )
        except NetworkError as error:
            self.tell("Not an address", f"{error}.")

    def _listen(self) -> None:
        try:
            self._start(self._players)
        except (NetworkError, StorageError) as error:
            self.tell("Not hosted", f"{error}.")

    def paint(self, page: Canvas, area: Box) -> None:
        area, hosting = _column(area), self._hosting
        self.caption(page, "Who plays", area.x, area.y + 9)
        for number, player in enumerate(self._players):
            name, choice, _ = area.row(28 + _PITCH * number, 44).columns(3, 12)
            _side(page, name, self._info, number)
            details = {HUMAN: "at this computer", REMOTE: "at another"}
            items = [
                Item(
                    player_name(it),
                    partial(self._players.__setitem__, number, it),
                    details.get(it, "bot"),
                )
                for it in (HUMAN, REMOTE, *RANKS)
            ]
            self.chooser(page, choice, f"Player {number + 1}", player_name(player), items, "Player")
        row = area.row(72 + _PITCH * len(self._players), theme.FIELD)
        listen, port, address = row.columns(3, 12)
        for box, words in (
            (listen, "Listen on"),
            (port, "Port"),
            (address, "Address to invite to"),
        ):
            self.caption(page, words, box.x, box.y - 13)
        self.entry(page, listen, "Listen on", hosting.listen, partial(self._address, "listen"))
        self.stepper(
            page, port, "Port", hosting.port, range(65536), partial(setattr, hosting, "port")
        )
        self.entry(
            page,
            address,
            "Address",
            hosting.address,
            partial(self._address, "address"),
            blank="The same",
            most_letters=253,
        )
        words = (
            "Friends on your home network, or on a private network that you share, can reach the "
            "address on the left. For others, forward the port on your router, and invite them to "
            "your public address. The host's computer can see everything."
        )
        page.paragraph(words, area.x, row.bottom + 16, area.w)
        refusal = None if REMOTE in self._players else "Give a side to a friend first"
        label = f"Listen on {with_port(hosting.listen, hosting.port)}"
        button(
            page,
            area.foot(56),
            label,
            None if refusal else self._listen,
            primary=True,
            style=theme.LARGE_STRONG,
            name="Listen",
            tip=Tip("Listen", "Makes the invitations.", refusal),
        )


class LobbyScene(FormPage):
    def __init__(self, host: Host, play: Action) -> None:
        super().__init__(f"Lobby: {host.match.info.title[:40]}", play)
        self.host, self._copied = host, ""

    @property
    def shows(self) -> Hashable:
        return super().shows, self.host.roster

    def _copy_button(self, page: Canvas, box: Box, secret: str, name: str) -> None:
        def copy() -> None:
            self._copied = secret * copy_text(self, self.host.hosting.invitation(secret).word)

        label = "Copied" if self._copied == secret else "Copy the invitation"
        tip = Tip(
            "Invitation",
            "Send it privately: whoever has it can take the seat. It also brings them back.",
        )
        button(page, box, label, copy, tip=tip, name=f"Copy {name}")

    def _reseat(self, number: int, player: str) -> None:
        players = self.host.match.players
        self.host.match.reseat([*players[:number], player, *players[number + 1 :]])

    def paint(self, page: Canvas, area: Box) -> None:
        area, host = _column(area), self.host
        hosting, info = host.hosting, host.match.info
        page.text(
            f"Listening on {with_port(hosting.listen, hosting.port)}",
            area.x,
            area.y + 12,
            theme.TITLE,
        )
        page.text(
            "Each friend pastes their invitation under Host or join.",
            area.x,
            area.y + 46,
            theme.BODY,
            theme.SECONDARY,
        )
        for number, seat in enumerate(host.roster.seats):
            name, status, copy, other = area.row(80 + _PITCH * number, 44).columns(4, 12)
            _side(page, name, info, number)
            words, ink = player_name(seat.player), theme.SECONDARY
            if seat.player == REMOTE:
                words, ink = (
                    (f"{seat.name} is here", theme.POWER)
                    if seat.name
                    else ("Not here", theme.FLAME)
                )
                self._copy_button(page, copy, hosting.seats[number], str(number + 1))
            page.text(words, status.x, status.centre_y, theme.STRONG, ink, room=status.w)
            if seat.player != HUMAN and not seat.name:
                items = [
                    Item(player_name(it), partial(self._reseat, number, it))
                    for it in (REMOTE, *RANKS)
                    if it != seat.player
                ]
                self.chooser(page, other, f"Give seat {number + 1}", "Give the seat to", items)
        name, status, copy, allowed = area.row(104 + _PITCH * len(info.sides), 44).columns(4, 12)
        page.text("Spectators", name.x + 28, name.centre_y, theme.LARGE_STRONG)
        views = {it: f"What {info.team_name(it)} sees" for it in info.teams} | {None: "Everything"}
        items = [Item("Nothing", partial(host.admit_spectators, None))]
        items += [
            Item(words, partial(host.admit_spectators, Spectators(team=it)))
            for it, words in views.items()
        ]
        watching = hosting.spectators
        self.chooser(
            page,
            allowed,
            "Spectators see",
            views[watching.team] if watching else "None allowed",
            items,
        )
        if watching:
            page.text(
                f"{host.roster.spectators} watching",
                status.x,
                status.centre_y,
                theme.STRONG,
                theme.SECONDARY,
            )
            self._copy_button(page, copy, watching.secret, "for spectators")
        button(
            page, area.foot(56), "To the battle", self._back, primary=True, style=theme.LARGE_STRONG
        )
