"""Long jobs, done in slices between frames so that the window never freezes."""

import time
from collections.abc import Generator, Hashable
from typing import Generic, TypeVar

from game.ui.frame_budget import deadline

T = TypeVar("T")


class BackgroundJob(Generic[T]):
    """The latest of a series of jobs. `key` says which one it is. A job may yield early results."""

    def __init__(self) -> None:
        self.key: Hashable = None
        self.result: T | None = None
        self._job: Generator[T | None, None, T] | None = None

    @property
    def running(self) -> bool:
        return self._job is not None

    def start(self, key: Hashable, job: Generator[T | None, None, T] | None) -> None:
        """Does nothing if this job is already under way or done."""
        if key != self.key:
            self.key, self._job, self.result = key, job, None

    def work(self, seconds: float) -> None:
        until = deadline(seconds)
        while self._job:
            try:
                self.result = next(self._job) or self.result
            except StopIteration as done:
                self._job, self.result = None, done.value
            if time.perf_counter() >= until:
                return
