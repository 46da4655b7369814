"""The voyage file. `docs/saves.md` describes it."""

from pathlib import Path
from typing import NamedTuple

from game.storage.codec import decode_change, encode, plain_change
from game.storage.envelope import UNREADABLE, Envelope, unreadable
from systems.core.state import Change
from systems.rulebooks import RULEBOOKS

_ENVELOPE = Envelope("voyage")


class SavedVoyage(NamedTuple):
    rulebook: str
    seed: int
    drawn: int
    contents: tuple[Change, ...]


def write_voyage(path: Path, saved: SavedVoyage) -> None:
    body = saved._asdict() | {"contents": [plain_change(change) for change in saved.contents]}
    _ENVELOPE.write(path, encode(body).encode())


def read_voyage(path: Path) -> SavedVoyage:
    body = _ENVELOPE.read(path)
    try:
        if body["rulebook"] not in RULEBOOKS:
            raise LookupError(f"the rulebook {body['rulebook']}")
        contents = tuple(map(decode_change, body["contents"]))
        return SavedVoyage(body["rulebook"], int(body["seed"]), int(body["drawn"]), contents)
    except UNREADABLE as error:
        raise unreadable(path, error) from error


def is_voyage(path: Path) -> bool:
    return _ENVELOPE.looks_like(path)
