"""An invitation: one word that says where a host is, who it is, and which seat is meant."""

import base64
import binascii
import re
import struct
from contextlib import suppress
from dataclasses import dataclass, field

FINGERPRINT_BYTES, SECRET_BYTES = 32, 16
_PREFIX = "voidhelm-"
_FIXED = struct.Struct(f">H{FINGERPRINT_BYTES}s{SECRET_BYTES}s")
_CHECK = struct.Struct(">I")
_MOST_LETTERS = 2000
_ADDRESS = re.compile(r"[A-Za-z0-9._:%-]{1,253}")


class NetworkError(Exception):
    """The message is for the user, and holds no secret."""


def checked_address(address: str) -> str:
    if not _ADDRESS.fullmatch(address := address.strip().strip("[]")):
        raise NetworkError(
            f"{address[:60]!r} is not an address, such as 192.168.1.20 or a host's name"
        )
    return address


def with_port(address: str, port: int) -> str:
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


@dataclass(frozen=True)
class Invitation:
    address: str
    port: int
    fingerprint: bytes  # of the host's certificate
    secret: bytes = field(repr=False)

    @property
    def word(self) -> str:
        body = _FIXED.pack(self.port, self.fingerprint, self.secret) + self.address.encode()
        letters = base64.b32encode(body + _CHECK.pack(binascii.crc32(body)))
        return _PREFIX + letters.decode().rstrip("=").lower()

    @staticmethod
    def read(text: str) -> "Invitation":
        """As a mail program may leave it: quoted, wrapped, in capitals, or after a few words."""
        found = re.search(
            f"{_PREFIX}([a-z2-7]+)", re.sub(r"[\s>]", "", text[:_MOST_LETTERS]).lower()
        )
        if not found:
            raise NetworkError(f"That is not an invitation. One starts with {_PREFIX}")
        for length in range(len(found[1]), 0, -1):  # as a sentence may run on after it
            letters = found[1][:length].upper()
            with suppress(ValueError, struct.error):
                raw = base64.b32decode(letters + "=" * (-length % 8))
                body, check = raw[: -_CHECK.size], raw[-_CHECK.size :]
                if _CHECK.pack(binascii.crc32(body)) == check:
                    address = checked_address(body[_FIXED.size :].decode())
                    return Invitation(address, *_FIXED.unpack(body[: _FIXED.size]))
        raise NetworkError("The invitation is damaged or cut short. Copy it again, whole")
