"""Files made for other programs."""

from pathlib import Path

from game.storage.disk import StorageError
from game.storage.folders import Folder


def export(title: str, suffix: str, content: bytes) -> Path:
    """It never replaces a file."""
    path = Folder.EXPORTS.fresh_path(title).with_suffix(suffix)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
    except OSError as error:
        raise StorageError(f"{error.strerror} ({path.parent})") from error
    return path
