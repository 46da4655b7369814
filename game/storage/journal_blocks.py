"""A battle's journal as text. The early part of a very long one is compressed, in blocks."""

import base64
import json
import zlib
from collections import deque
from collections.abc import Iterator, Sequence
from typing import Any

PLAIN_BYTES = 5_000_000  # of the latest entries, which are never compressed
MOST_UNPACKED_BYTES = 1_000_000_000
_BLOCK_BYTES = 250_000  # few enough to compress within a frame
_MOST_BLOCK_BYTES = 20_000_000


class JournalText:
    def __init__(self) -> None:
        self._blocks: list[str] = []
        self._plain: deque[str] = deque()
        self._plain_bytes = 0

    def append(self, entry: str) -> None:
        self._plain.append(entry)
        self._plain_bytes += len(entry)
        if self._plain_bytes <= PLAIN_BYTES + _BLOCK_BYTES:
            return
        oldest = []
        while self._plain_bytes > PLAIN_BYTES:
            oldest.append(self._plain.popleft())
            self._plain_bytes -= len(oldest[-1])
        packed = zlib.compress("\n".join(oldest).encode())
        self._blocks.append(f'"{base64.b64encode(packed).decode()}"')

    def pop(self) -> None:
        if not self._plain:
            self._plain.extend(_unpack(json.loads(self._blocks.pop())).decode().splitlines())
            self._plain_bytes = sum(map(len, self._plain))
        self._plain_bytes -= len(self._plain.pop())

    def items(self) -> list[str]:
        return [*self._blocks, *self._plain]


def _unpack(block: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(base64.b64decode(block), _MOST_BLOCK_BYTES)
    except zlib.error as error:
        raise ValueError("a damaged block of the journal") from error
    if not unpacker.eof:
        raise ValueError("a block of the journal that is cut short or too large")
    return text


def journal_entries(items: Sequence[Any]) -> Iterator[Any]:
    """The blocks are measured first, so that one past the limit is refused before any is parsed."""
    total = 0
    for block in (item for item in items if isinstance(item, str)):
        if (total := total + len(_unpack(block))) > MOST_UNPACKED_BYTES:
            raise ValueError("a journal past the limit of 1 GB")
    for item in items:
        yield from map(json.loads, _unpack(item).splitlines()) if isinstance(item, str) else [item]
