"""The user's ships and scenarios. What is replaced or deleted goes to the bin."""

from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from game.catalog.fields import Content, slug
from game.catalog.files import MOST_BYTES
from game.catalog.library import own_folder
from game.catalog.writing import as_toml, free_key
from game.storage.disk import StorageError, delete_file, replace_file
from game.storage.folders import Folder, saved_at

# Windows allows no file to have these names.
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}


class Original(NamedTuple):
    """A file, and when it was last changed before it was read."""

    path: Path
    changed: float

    @staticmethod
    def at(path: Path) -> "Original":
        return Original(path, saved_at(path))


def _free_path(kind: str, name: str) -> Path:
    """Ships and scenarios share their ids."""
    taken = set(_DEVICES)
    for each in ("ship", "scenario"):
        with suppress(OSError):
            taken |= {slug(path.stem) for path in own_folder(each).iterdir()}
    return own_folder(kind) / f"{free_key(name, taken)}.toml"


def save_own(kind: str, content: Content, original: Original | None = None) -> Original:
    """The original is replaced only if nothing else has changed it since it was read."""
    text = as_toml(content).encode()
    if len(text) > MOST_BYTES:
        raise StorageError("it would be larger than the limit of 1 MB")
    if original and original == Original.at(original.path):
        path = original.path
        copy_to_bin(path)
    else:
        path = _free_path(kind, content["name"])
    replace_file(path, text)
    return Original.at(path)


def copy_to_bin(path: Path) -> Path:
    binned = Folder.BIN.fresh_path(path.stem).with_suffix(".toml")
    replace_file(binned, _read(path))
    return binned


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise StorageError(f"{error.strerror} ({path})") from error


class Deletion(NamedTuple):
    kind: str
    path: Path
    binned: Path

    def undo(self) -> Path:
        path = _free_path(self.kind, self.path.stem) if self.path.exists() else self.path
        replace_file(path, _read(self.binned))
        return path


def delete_own(kind: str, path: Path) -> Deletion:
    binned = copy_to_bin(path)
    delete_file(path)
    return Deletion(kind, path, binned)
