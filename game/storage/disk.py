"""Writing files safely."""

import os
import secrets
from contextlib import suppress
from pathlib import Path


class StorageError(Exception):
    """A file that cannot be read or written. The message is for the user."""


def replace_file(path: Path, content: bytes) -> None:
    """In one step, so that a write cut short never harms what was there."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise StorageError(f"{error.strerror} ({path.parent})") from error
