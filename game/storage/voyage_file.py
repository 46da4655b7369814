"""The voyage file. `docs/saves.md` describes it."""

from pathlib import Path
from typing import NamedTuple

from game.registry import RULEBOOKS
from game.storage.codec import decode_change, encode, plain_change
from game.storage.migrations import voyage_to_2
from game.storage.versioned_json import UNREADABLE, FileFormat, unreadable
from systems.core.state import Change

_FORMAT = FileFormat("voyage", (voyage_to_2,))


class SavedVoyage(NamedTuple):
    rulebook: str
    seed: int
    drawn: int
    contents: tuple[Change, ...]


def write_voyage(path: Path, saved: SavedVoyage) -> None:
    body = saved._asdict() | {"contents": [plain_change(change) for change in saved.contents]}
    _FORMAT.write(path, encode(body).encode())


def read_voyage(path: Path) -> SavedVoyage:
    body = _FORMAT.read(path)
    try:
        if body["rulebook"] not in RULEBOOKS:
            raise LookupError(f"the rulebook {body['rulebook']}")
        contents = tuple(map(decode_change, body["contents"]))
        return SavedVoyage(body["rulebook"], int(body["seed"]), int(body["drawn"]), contents)
    except UNREADABLE as error:
        raise unreadable(path, error) from error


def is_voyage(path: Path) -> bool:
    return _FORMAT.looks_like(path)
