"""Writing files safely."""

import os
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

_RETRY_SECONDS = (0.01, 0.03, 0.06, 0.1, 0.2)


class StorageError(Exception):
    """A file that cannot be read or written. The message is for the user."""


def retry_if_held(change: Callable[[], object]) -> None:
    """Windows refuses to replace or delete a file while a virus scanner or an indexer reads it."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            change()
            return
        time.sleep(seconds)
    change()


def replace_file(path: Path, content: bytes, private: bool = False) -> None:
    """In one step, so that a write cut short never harms what was there."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb", opener=partial(os.open, mode=0o600 if private else 0o666)) as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        retry_if_held(lambda: draft.replace(path))
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise StorageError(f"{error.strerror} ({path.parent})") from error


def delete_file(path: Path) -> None:
    try:
        retry_if_held(lambda: path.unlink(missing_ok=True))
    except OSError as error:
        raise StorageError(f"{error.strerror} ({path})") from error


def is_same(path: Path, other: Path) -> bool:
    """However either is spelt: by a link, a relative path, or another letter case."""
    with suppress(OSError):
        return path.samefile(other)
    return False
