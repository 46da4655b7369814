"""What battle and voyage files share: versioned JSON with a checksum."""

import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from game.catalog.files import decode_text
from game.storage.codec import encode
from game.storage.disk import StorageError, replace_file

MOST_BYTES = 50_000_000
_LEAD = 400  # bytes, within which a file names its format
UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, StopIteration, RecursionError)

Migration = Callable[[Any], Any]  # a pure function from one version's JSON to the next's


def _checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def unreadable(path: Path | str, error: Exception) -> StorageError:
    cause = str(error).partition("\n")[0]
    return StorageError(f"{path}: holds something that this Voidhelm does not know: {cause}")


def read_limited(path: Path) -> bytes:
    """No more than shows that it is too large."""
    try:
        with path.open("rb") as stream:
            return stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise StorageError(f"{path}: {error.strerror}") from error


class FileFormat(NamedTuple):
    kind: str
    migrations: tuple[Migration, ...] = ()  # the first leads from version 1 to version 2

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @property
    def format(self) -> str:
        return f"voidhelm-{self.kind}"

    def packed(self, body: bytes) -> bytes:
        """`body` is as `encode` would write it."""
        lead = encode({"format": self.format, "version": self.version, "checksum": _checksum(body)})
        return b"".join((f'{lead[:-1]},"{self.kind}":'.encode(), body, b"}\n"))

    def write(self, path: Path, body: bytes) -> None:
        if len(content := self.packed(body)) > MOST_BYTES:
            raise StorageError(f"the {self.kind} has outgrown the limit of 50 MB ({path})")
        replace_file(path, content)

    def _named_in(self, lead: bytes) -> bool:
        return self.format in decode_text(lead, errors="ignore")

    def looks_like(self, path: Path) -> bool:
        with suppress(OSError), path.open("rb") as stream:
            return self._named_in(stream.read(_LEAD))
        return False

    def read(self, path: Path) -> Any:
        return self.unpacked(read_limited(path), path)

    def unpacked(self, raw: bytes, path: Path | str) -> Any:
        foreign = f"{path}: not a Voidhelm {self.kind}"
        if len(raw) > MOST_BYTES:
            raise StorageError(f"{path}: larger than the limit of 50 MB")
        try:
            document = json.loads(raw)
        except (ValueError, RecursionError) as error:
            ours = self._named_in(raw[:_LEAD])
            raise StorageError(f"{path}: damaged or cut short" if ours else foreign) from error
        if not isinstance(document, dict) or document.get("format") != self.format:
            raise StorageError(foreign)
        version, body = document.get("version"), document.get(self.kind)
        if isinstance(version, int) and version > self.version:
            raise StorageError(
                f"{path}: saved by a newer Voidhelm (format {version}). Update the game to open it"
            )
        intact = document.get("checksum") == _checksum(encode(body).encode())
        if not (intact and isinstance(version, int) and version >= 1):
            raise StorageError(f"{path}: damaged, as its contents do not match its checksum")
        try:
            for migrate in self.migrations[version - 1 :]:
                body = migrate(body)
        except UNREADABLE as error:
            raise unreadable(path, error) from error
        return body
