"""What battle and voyage files share: versioned JSON with a checksum."""

import hashlib
import json
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from game.storage.codec import encode
from game.storage.disk import StorageError, replace_file

MOST_BYTES = 50_000_000
_LEAD = 200  # bytes, within which a file names its format
UNREADABLE = (ValueError, TypeError, LookupError, StopIteration)


def _checksum(body: bytes) -> str:
    return hashlib.sha256(body).hexdigest()


def unreadable(path: Path, error: Exception) -> StorageError:
    cause = str(error).partition("\n")[0]
    return StorageError(f"{path}: holds something that this Voidhelm does not know: {cause}")


class Envelope(NamedTuple):
    kind: str
    version: int

    @property
    def format(self) -> str:
        return f"voidhelm-{self.kind}"

    def write(self, path: Path, body: bytes) -> None:
        """`body` is as `encode` would write it."""
        lead = encode({"format": self.format, "version": self.version, "checksum": _checksum(body)})
        content = b"".join((f'{lead[:-1]},"{self.kind}":'.encode(), body, b"}\n"))
        if len(content) > MOST_BYTES:
            raise StorageError(f"the {self.kind} has outgrown the limit of 50 MB ({path})")
        replace_file(path, content)

    def looks_like(self, path: Path) -> bool:
        with suppress(OSError), path.open("rb") as stream:
            return self.format.encode() in stream.read(_LEAD)
        return False

    def read(self, path: Path) -> Any:
        foreign = f"{path}: not a Voidhelm {self.kind}"
        try:
            with path.open("rb") as stream:
                raw = stream.read(MOST_BYTES + 1)
        except OSError as error:
            raise StorageError(f"{path}: {error.strerror}") from error
        if len(raw) > MOST_BYTES:
            raise StorageError(f"{path}: larger than the limit of 50 MB")
        try:
            document = json.loads(raw)
        except (ValueError, RecursionError) as error:
            ours = self.format.encode() in raw[:_LEAD]
            raise StorageError(f"{path}: damaged or cut short" if ours else foreign) from error
        if not isinstance(document, dict) or document.get("format") != self.format:
            raise StorageError(foreign)
        version, body = document.get("version"), document.get(self.kind)
        if isinstance(version, int) and version > self.version:
            raise StorageError(
                f"{path}: saved by a newer Voidhelm (format {version}). Update the game to open it"
            )
        if version != self.version or document.get("checksum") != _checksum(encode(body).encode()):
            raise StorageError(f"{path}: damaged, as its contents do not match its checksum")
        return body
