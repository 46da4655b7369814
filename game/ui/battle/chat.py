"""Talking to people at other computers: who is there, what has been said, and pings."""

from collections.abc import Hashable
from functools import partial
from itertools import takewhile

import pygame

from components.hexes import Hex
from components.identity import BattleInfo
from game.ai.by_name import REMOTE
from game.network.conversation import Conversation
from game.network.messages import MOST_CHAT, Said
from game.ui import sound, theme
from game.ui.map.camera import Camera
from game.ui.map.lines import brackets
from game.ui.map.tokens import put, tag
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import button
from game.ui.widgets.text_field import TextField

_WIDTH, _PAD = 264, 12
_MOST_LINES = 4
_PING_SECONDS = 5
_GAP_SECONDS = 0.6  # between one's own messages, which keeps within the host's limit


class Chat:
    def __init__(
        self, scene: Scene, conversation: Conversation, info: BattleInfo, side: int | None
    ) -> None:
        self._scene, self._conversation, self._info, self._side = scene, conversation, info, side
        self.aiming = False  # the next click on the map is a ping
        self._last = next(reversed(conversation.said), None)
        self._pings: list[tuple[Said, float]] = []  # each with the seconds that it has left
        self._quiet = _GAP_SECONDS

    @property
    def restless(self) -> bool:
        return bool(self._pings) or self._quiet < _GAP_SECONDS

    def update(self, seconds: float) -> None:
        fresh = [*takewhile(lambda it: it is not self._last, reversed(self._conversation.said))]
        self._last, self._quiet = next(iter(fresh), self._last), self._quiet + seconds
        if any(it.side != self._side for it in fresh):
            sound.play("signal")
        self._pings = [(it, left - seconds) for it, left in self._pings if left > seconds]
        self._pings += [(it, _PING_SECONDS) for it in fresh if it.at]

    def ping(self, where: Hex | None) -> None:
        self.aiming = False
        if where and self._conversation.may_speak and self._quiet >= _GAP_SECONDS:
            self._conversation.ping(self._side, where)
            self._quiet = 0

    def _write(self) -> None:
        def send(words: str) -> None:
            if words:
                self._conversation.say(self._side, words)

        earlier = " ".join(
            f"{it.name}: {it.words} ·" for it in [*self._conversation.said][-8:] if not it.at
        )
        self._scene.ask_text(
            "Chat", earlier or "Everyone sees it.", TextField("", MOST_CHAT), send, "Send"
        )

    def _colour(self, said: Said) -> theme.Colour:
        return (
            theme.TEXT
            if said.side is None
            else theme.TEAMS[self._info.sides[said.side].team].colour
        )

    def draw_pings(self, surface: pygame.Surface, camera: Camera) -> None:
        for said, left in self._pings:
            x, y = camera.to_screen(Hex(*said.at or (0, 0)).centre)
            half = camera.radius * (0.7 + max(0, left - _PING_SECONDS + 0.3) * 3)
            brackets(surface, self._colour(said), (x, y), half, 2 * camera.scale)
            put(
                surface,
                tag(said.name, self._colour(said), camera.scale, solid=True),
                (x, y - camera.radius),
            )

    def _notices(self) -> list[str]:
        roster, seats = (
            self._conversation.roster,
            zip(self._info.sides, self._conversation.roster.seats, strict=False),
        )
        away = [side.name for side, it in seats if it.player == REMOTE and it.name is None]
        notices = [self._conversation.trouble, "The referee has paused the battle." * roster.paused]
        return [*filter(None, notices), *[f"Not here: {', '.join(away)}."] * bool(away)]

    @property
    def shows(self) -> Hashable:
        return id(self._last), self.aiming, *self._notices()

    def card(self, corner: tuple[float, float], scale: float) -> Canvas:
        """`corner` is its bottom left."""
        card, y = Canvas(Box(0, 0, _WIDTH, 420), scale, theme.PANEL), 8.0
        for notice in self._notices():
            y = card.paragraph(notice, _PAD, y, _WIDTH - 2 * _PAD, theme.SMALL, theme.FLAME, 4) + 2
        for said in [it for it in self._conversation.said if not it.at][-_MOST_LINES:]:
            words = f"{said.name}: {said.words}"
            y = (
                card.paragraph(
                    words, _PAD, y, _WIDTH - 2 * _PAD, theme.SMALL, self._colour(said), 3
                )
                + 2
            )
        may, boxes = self._conversation.may_speak, Box(6, y, _WIDTH - 12, 30).columns(2, 4)
        refusal = None if may else "A spectator can only watch"
        button(
            card,
            boxes[0],
            "Chat",
            self._write if may else None,
            key=pygame.K_SLASH,
            show_key=True,
            tip=Tip("Chat", refusal=refusal),
        )
        tip = Tip(
            "Ping",
            "Then click a hex, to point it out to everyone. A middle click does both.",
            refusal,
        )
        aim = partial(setattr, self, "aiming", not self.aiming) if may else None
        button(
            card,
            boxes[1],
            "Ping",
            aim,
            key=pygame.K_SEMICOLON,
            show_key=True,
            tip=tip,
            selected=self.aiming,
        )
        card.frame(y + 36)
        card.rect.bottomleft, card.solid = (card.px(corner[0]), card.px(corner[1])), False
        return card
