"""A battle with its players: who is at the screen, and when the bots think."""

from collections.abc import Sequence

from components.identity import Id
from components.turns import Turn
from game.ai.roster import HUMAN, make_bot
from game.battle.battle import Battle
from game.ui.battle.bridge import Bridge
from game.ui.battle.chores import Chore
from game.ui.battle.playback import Playback
from systems.core.orders import Order

_THINKING_SECONDS = 0.0015  # in each frame


class Match:
    def __init__(self, battle: Battle, players: Sequence[str]) -> None:
        self.battle, self.players = battle, tuple(players)
        self.people = [side for side, player in enumerate(players) if player == HUMAN]
        self._bots = {
            side: make_bot(player, battle.seed, side)
            for side, player in enumerate(players)
            if player != HUMAN
        }
        self._thought: Chore[Order] = Chore()
        self._skipping: Id | None = None
        self._seat(self.people[0] if self.people else 0)

    def _seat(self, side: int) -> None:
        self.side = side
        self.bridge = Bridge(self.battle, side)
        self.playback = Playback(self.battle.opening_view(side), self.battle.reports(side))

    @property
    def acting_side(self) -> int | None:
        """Among allies who could go next, people go before bots."""
        sides = self.battle.sides_to_act()
        return min(sides, key=lambda s: (s not in self.people, s != self.side), default=None)

    @property
    def awaits_orders(self) -> bool:
        return (
            self.playback.caught_up and self.side in self.people and self.acting_side == self.side
        )

    @property
    def mid_order(self) -> bool:
        """The person's own order is being shown, and the activation is still theirs."""
        return (
            not self.playback.caught_up
            and self.side in self.people
            and self.acting_side == self.side
            and self.bridge.committed
        )

    @property
    def over(self) -> bool:
        return self.battle.outcome is not None and self.playback.caught_up

    def undo(self) -> None:
        self.bridge.undo()
        self.playback.rewind(self.battle.view(self.side))

    def skip(self) -> None:
        """Shows the rest of this activation at once."""
        self.playback.skip()
        self._skipping = self.playback.view.one(Turn).active

    def update(self, seconds: float, speed: float) -> None:
        if self._skipping:
            self.skip()
        self.playback.update(seconds, speed)
        side = self.acting_side
        if self.awaits_orders:
            self._skipping = None
        if side in self._bots:
            assert side is not None
            self._let_bot_think(side)
        elif side is not None and side != self.side and self.playback.caught_up:
            self._seat(side)
            self.playback.skip()

    def _let_bot_think(self, side: int) -> None:
        """It thinks while the last order is shown, and gives the next when that is over."""
        view = self.battle.view(side)
        self._thought.start(view, self._bots[side].think(view, side))
        if self._thought.result is None:
            self._thought.work(_THINKING_SECONDS)
        elif self.playback.caught_up:
            self.battle.submit(side, self._thought.result)
            self._thought.start(None, None)
