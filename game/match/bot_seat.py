"""A bot at a port. It thinks in the worker, which is sent only what the port gives."""

import itertools
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from typing import NamedTuple, TypeVar

from game.ai.bot import Bot, decide
from game.ai.by_name import bot_named, bot_stream
from game.match.port import Port
from game.match.worker import OneRetry, in_worker
from game.registry import RULEBOOKS
from game.storage.battle_file import Seat
from systems.core.chance import Stream
from systems.core.common_events import BotReason
from systems.core.orders import Order
from systems.core.state import Change
from systems.core.view import View

T = TypeVar("T")
_keys = itertools.count()


class Decision(NamedTuple):
    order: Order
    reason: BotReason | None
    drawn: int  # from the bot's own stream


class _Start(NamedTuple):
    seat: Seat
    seed: int
    team: int
    opening: tuple[Change, ...]
    rulebook: str


# In the worker: by seat, its bot, the bot's stream, and its view.
_seated: dict[int, tuple[Bot, Stream, View]] = {}


def _decide(
    key: int, side: int, start: _Start | None, news: Sequence[Sequence[Change]]
) -> Decision | None:
    """`news` leads to each decision that it has not been told of, and last to this one.

    None if this process has never been told the start.
    """
    if start:
        stream = bot_stream(start.seed, side, start.seat.drawn)
        view = View(RULEBOOKS[start.rulebook], start.team).changed(start.opening)
        _seated[key] = bot_named(start.seat.player, stream), stream, view
    if key not in _seated:
        return None
    bot, stream, view = _seated[key]
    for changes in news[:-1]:
        bot.recall(view := view.changed(changes))
    _seated[key] = bot, stream, (view := view.changed(news[-1]))
    return Decision(decide(bot, view, side), bot.reason, stream.drawn)


def _forget(key: int) -> None:
    _seated.pop(key, None)


class BotSeat:
    def __init__(self, port: Port, seat: Seat, seed: int) -> None:
        self._port, self.seat, self._seed, self._key = port, seat, seed, next(_keys)
        self._sent: int | None = None  # how many reports the worker has
        self._thought: Future[Decision | None] | None = None
        self._retry = OneRetry()

    def think(self, seconds: float | None = 0) -> Decision | None:
        """Starts on the present position if it has not, and waits this long for the decision."""
        self._thought = self._thought or self._ask()
        if not wait([self._thought], seconds).done:
            return None
        decision = self._retry.result(self._thought)
        if decision is None:
            self._thought = self._sent = None
        return decision

    def _ask(self) -> Future[Decision | None]:
        port, start, stops = self._port, None, [self._sent or 0]
        if self._sent is None:
            opening = port.opening
            start = _Start(
                self.seat, self._seed, port.team, tuple(opening.contents()), opening.rules.id
            )
            stops += port.own_orders()
        self._sent = len(port.reports)
        news = [
            [change for report in port.reports[first:last] for change in report.changes]
            for first, last in itertools.pairwise([*stops, self._sent])
        ]
        return in_worker(_decide, self._key, port.sides[0], start, news)

    def give(self, decision: Decision) -> None:
        self.seat, self._thought = Seat(self.seat.player, decision.drawn), None
        self._retry = OneRetry()
        self._port.give(decision.order, decision.reason)

    def close(self) -> None:
        if self._sent is not None:
            in_worker(_forget, self._key)


def _on_a_copy(
    work: Callable[..., T], rulebook: str, team: int, known: Sequence[Change], *more: object
) -> T:
    return work(View(RULEBOOKS[rulebook], team).changed(known), *more)


def ask_about(view: View, work: Callable[..., T], *more: object) -> Future[T]:
    """`work(view, *more)`, in the worker."""
    return in_worker(_on_a_copy, work, view.rules.id, view.team, tuple(view.contents()), *more)
