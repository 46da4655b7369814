"""Where battles, voyages and the like are kept."""

import glob
import re
import secrets
import time
from contextlib import suppress
from enum import Enum
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from game.catalog.files import home
from game.storage.disk import StorageError, delete_file, is_same


class Folder(Enum):
    AUTOSAVES = "autosaves"
    SAVES = "saves"
    REPLAYS = "replays"
    EXPORTS = "exports"
    BIN = "bin"
    LOGS = "logs"
    HOSTING = "hosting"  # the secrets of battles between computers
    VOYAGES = "voyages"
    LOGBOOKS = "logbooks"  # of voyages that are over

    @property
    def path(self) -> Path:
        return home() / self.value

    def holds(self, path: Path) -> bool:
        return is_same(path.parent, self.path)

    def fresh_path(self, title: str) -> Path:
        """A name that no other file has. The title lends it only some plain letters."""
        words = "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:40]
        parts = time.strftime("%Y%m%d-%H%M%S"), words, secrets.token_hex(4)
        return self.path / f"{'-'.join(filter(None, parts))}.json"


def saved_at(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def newest_first(*folders: Folder) -> list[Path]:
    paths: list[Path] = []
    for folder in folders:
        with suppress(OSError):
            paths += folder.path.glob("*.json")
    return sorted(paths, key=lambda path: (saved_at(path), path), reverse=True)


class InUseError(StorageError):
    pass


def claim(path: Path) -> BaseFileLock:
    """Keeps other running copies away from an autosave. The system lets go if this one dies."""
    lock = FileLock(path.with_name(f".{path.name}.lock"), timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout as error:
        raise InUseError("That is open in another window") from error
    except OSError as error:
        raise StorageError(f"{error.strerror} ({path.parent})") from error
    # Only the holder writes drafts, so any that are here were cut short.
    with suppress(OSError):
        for draft in path.parent.glob(f".{glob.escape(path.name)}.*.part"):
            draft.unlink()
    return lock


def claim_if_writable(path: Path) -> BaseFileLock | None:
    """A folder that cannot be written is reported by the first save."""
    try:
        return claim(path)
    except InUseError:
        raise
    except StorageError:
        return None


def discard(path: Path, lock: BaseFileLock | None = None) -> None:
    """Deletes a file, unless another window is playing it."""
    lock = lock or claim(path)
    try:
        delete_file(path)
    finally:
        lock.release()
    with suppress(OSError):
        Path(lock.lock_file).unlink()
