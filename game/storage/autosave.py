"""Saving a battle after every order, off the frame."""

import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

from filelock import BaseFileLock

from game.battle.battle import Battle
from game.storage.battle_file import BattleEncoder, EncodedBattle, SavedBattle, Seat, read_battle
from game.storage.disk import StorageError
from game.storage.folders import Folder, claim, claim_if_writable, discard

# A person's next order waits this long for a slow disk, and then goes ahead of it.
_PATIENCE_SECONDS = 0.5


class Saving:
    """How a battle's saving stands. This one is for a battle that another computer saves."""

    problem: str | None = None

    @property
    def busy(self) -> bool:
        return False

    @property
    def late(self) -> bool:
        return False

    def wait(self) -> None:
        """Call before an order, so that no more than that order is ever unsaved."""


class Autosave(Saving):
    """Play goes on when a write fails. `problem` then says why, until one succeeds."""

    def __init__(self, battle: Battle, own: tuple[Path, BaseFileLock] | None = None) -> None:
        self._battle, self._encoder = battle, BattleEncoder(battle)
        self.path = own[0] if own else Folder.AUTOSAVES.fresh_path(battle.setting.title)
        self._lock = own[1] if own else None
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._pending: Future[None] | None = None
        self._asked_at = 0.0
        self.outlasts_battle = False  # until `discard`
        self._replay = Folder.REPLAYS.fresh_path(battle.setting.title)

    @classmethod
    def reopen(cls, path: Path) -> tuple[SavedBattle, Battle, "Autosave"]:
        """An autosave goes on in its own file. Any other file is only read."""
        lock = claim_if_writable(path) if Folder.AUTOSAVES.holds(path) else None
        try:
            saved = read_battle(path)
        except StorageError:
            if lock:
                lock.release()
            raise
        battle = Battle.resume(saved.record)
        return saved, battle, cls(battle, (path, lock) if lock else None)

    @property
    def busy(self) -> bool:
        return self._pending is not None and not self._pending.done()

    @property
    def late(self) -> bool:
        return self.busy and time.monotonic() - self._asked_at > _PATIENCE_SECONDS

    def wait(self) -> None:
        if self._pending:
            wait([self._pending], _PATIENCE_SECONDS)

    def save(self, seats: Sequence[Seat]) -> None:
        if self._pending:
            self._pending.cancel()
        self._asked_at = time.monotonic()
        finished = self._battle.outcome is not None
        self._pending = self._writer.submit(self._write, self._encoder.encoded(seats), finished)

    def _write(self, encoded: EncodedBattle, finished: bool) -> None:
        try:
            if finished:
                self._file_replay(encoded)
            else:
                self._replace_autosave(encoded)
            self.problem = None
        except StorageError as error:
            self.problem = str(error)

    def _replace_autosave(self, encoded: EncodedBattle) -> None:
        self._lock = self._lock or claim(self.path)
        encoded.write(self.path)

    def _file_replay(self, encoded: EncodedBattle) -> None:
        """If that fails, the autosave takes the last order, and reopening it tries again."""
        try:
            encoded.write(self._replay)
        except StorageError:
            self._replace_autosave(encoded)
            raise
        if self.outlasts_battle:
            self._replace_autosave(encoded)
        else:
            self.discard()

    def discard(self) -> None:
        if self._lock:
            discard(self.path, self._lock)

    def as_file(self, seats: Sequence[Seat]) -> bytes:
        return self._encoder.encoded(seats).as_file()

    def save_as(self, name: str, seats: Sequence[Seat]) -> Path:
        """A named save never replaces another, even one of the same name."""
        path = Folder.SAVES.fresh_path(name)
        self._encoder.encoded(seats, name).write(path)
        return path

    def close(self) -> None:
        self._writer.shutdown()
        if self._lock:
            self._lock.release()


class NoAutosave(Autosave):
    """For a battle that is not worth keeping, such as a lesson."""

    def save(self, seats: Sequence[Seat]) -> None:
        return


class VoyageBattleAutosave(Autosave):
    """For a voyage's battle. The voyage's lock covers it. It stays until that has the result."""

    def __init__(self, battle: Battle, path: Path, filed: bool) -> None:
        """`filed` is whether its replay has been written already."""
        super().__init__(battle)
        self.path, self._filed = path, filed

    def _replace_autosave(self, encoded: EncodedBattle) -> None:
        encoded.write(self.path)

    def _file_replay(self, encoded: EncodedBattle) -> None:
        self._replace_autosave(encoded)
        if not self._filed:
            encoded.write(self._replay)
