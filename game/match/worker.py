"""One other process, for work that would stall the frames. A thread would hold Python's lock."""

import multiprocessing
import pickle
import signal
import traceback
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from game.ai.own_bot import BotFileError
from game.arena.bot_battle import tune_garbage_collector
from game.registry import INSTALLED

T = TypeVar("T")


class WorkerLostError(Exception):
    """The process has died, and all that it remembered with it. The next job starts another."""


class OneRetry:
    """A lost worker is replaced once. To lose the next as well is an error."""

    def __init__(self) -> None:
        self._used = False

    def result(self, job: Future[T]) -> T | None:
        """None if the work must begin again."""
        try:
            return job.result()
        except WorkerLostError:
            if self._used:
                raise
            self._used = True
            return None


def _serve(line: Connection) -> None:
    """Until the game's end of the line closes, however the game ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    tune_garbage_collector()
    with suppress(EOFError, OSError):
        while True:
            INSTALLED.update(line.recv())
            job = line.recv_bytes()
            answer: tuple[object, str | None]
            try:
                work, arguments = pickle.loads(job)
                answer = work(*arguments), None
            except BotFileError as error:
                answer = error, None
            except Exception:
                answer = None, traceback.format_exc()
            line.send(answer)


class _Worker:
    def __init__(self) -> None:
        spawner = multiprocessing.get_context("spawn")
        self._line, far_end = spawner.Pipe()
        self.process = spawner.Process(target=_serve, args=(far_end,), daemon=True)
        usual = signal.signal(signal.SIGINT, signal.SIG_IGN)  # so that it ignores Ctrl-C from birth
        try:
            self.process.start()
        finally:
            signal.signal(signal.SIGINT, usual)
        far_end.close()
        self.courier = ThreadPoolExecutor(max_workers=1)

    def run(self, job: bytes) -> Any:
        try:
            self._line.send(INSTALLED)
            self._line.send_bytes(job)
            result, failure = self._line.recv()
        except (EOFError, OSError) as error:
            self.process.join()
            raise WorkerLostError("the bots' process has stopped") from error
        if isinstance(result, BotFileError):
            raise result
        if failure:
            raise RuntimeError(f"{failure.splitlines()[-1]}\n\nIn the bots' process:\n{failure}")
        return result


_current = cache(_Worker)


def in_worker(work: Callable[..., T], *arguments: object) -> Future[T]:
    """`work` is a function at the top of a module. Jobs are done one at a time, in order."""
    if not _current().process.is_alive():
        _current.cache_clear()
    worker = _current()
    return worker.courier.submit(worker.run, pickle.dumps((work, arguments)))


def awaiting(future: Future[T]) -> Generator[None, None, T]:
    while not wait([future], timeout=0.001).done:
        yield
    return future.result()
