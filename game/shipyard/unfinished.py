"""Unsaved work in the Shipyard, which waits on disk for the next visit."""

import json
import secrets
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock

from game.catalog.files import CatalogError, home
from game.shipyard.ship_editor import ShipEditor
from game.storage.disk import StorageError, delete_file, replace_file
from game.storage.folders import claim, discard, saved_at
from game.storage.versioned_json import UNREADABLE


def _fresh_path() -> Path:
    return home() / f"unfinished-ship-{secrets.token_hex(4)}.json"


class UnfinishedShip:
    """Each running copy of the game holds a file of its own."""

    def __init__(self) -> None:
        self._path = _fresh_path()
        self._lock: BaseFileLock | None = None

    def take_up(self) -> ShipEditor | None:
        """The latest that no other window has. One that cannot be read is left alone."""
        self.close()
        for path in sorted(home().glob("unfinished-ship*.json"), key=saved_at, reverse=True):
            lock = None
            with suppress(OSError, StorageError, CatalogError, *UNREADABLE):
                lock = claim(path)
                editor = ShipEditor.taken_up(json.loads(path.read_bytes()))
                self._path, self._lock = path, lock
                return editor
            if lock:
                lock.release()
        return None

    def keep(self, editor: ShipEditor) -> None:
        if editor.unsaved:
            self._lock = self._lock or claim(self._path)
            replace_file(self._path, json.dumps(editor.kept()).encode())
        elif self._lock:
            delete_file(self._path)

    def close(self) -> None:
        if self._lock and not self._path.exists():
            with suppress(StorageError):
                discard(self._path, self._lock)
        elif self._lock:
            self._lock.release()
        self._path, self._lock = _fresh_path(), None
