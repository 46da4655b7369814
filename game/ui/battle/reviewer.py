"""A finished battle's review, which the worker makes while a screen that shows it is open.

It goes an activation at a time, so that the bots of the next battle do not wait for it.
"""

import itertools
from collections.abc import Callable, Collection, Generator, Sequence
from concurrent.futures import Future

from game.battle.record import Record
from game.lab.review import Mistake, Review, reviewed_sides, reviewing
from game.match.worker import OneRetry, in_worker

_keys = itertools.count()
_under_way: dict[int, Generator[float, None, Review]] = {}  # in the worker: only the latest


def _go_on(key: int, start: tuple[Record, Collection[int]] | None) -> float | Review | None:
    """The share done, and at last the review. None if this process no longer has the start."""
    if start:
        _under_way.clear()
        _under_way[key] = reviewing(*start)
    if key not in _under_way:
        return None
    try:
        return next(_under_way[key])
    except StopIteration as done:
        del _under_way[key]
        review: Review = done.value
        return review


class Reviewer:
    def __init__(
        self, record: Record, players: Sequence[str], play_from: Callable[[Mistake], None] | None
    ) -> None:
        """`play_from` starts a new battle from just before a mistake in this one."""
        self.record, self.play_from = record, play_from
        self.progress = 0.0
        self.result: Review | None = None
        self._sides, self._key, self._retry = reviewed_sides(players), next(_keys), OneRetry()
        self._job = self._begin()

    def _begin(self) -> Future[float | Review | None]:
        self.progress = 0.0
        return in_worker(_go_on, self._key, (self.record, self._sides))

    def update(self) -> None:
        if self.result or not self._job.done():
            return
        step = self._retry.result(self._job)
        if isinstance(step, Review):
            self.result = step
        elif step is None:
            self._job = self._begin()
        else:
            self.progress, self._job = step, in_worker(_go_on, self._key, None)
