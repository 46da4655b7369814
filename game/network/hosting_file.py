"""What a hosted battle keeps beside its autosave, so that its invitations outlast a restart."""

import ipaddress
import secrets
import socket
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from game.catalog.scenarios import MOST_SIDES
from game.network.certificates import new_identity, own_fingerprint
from game.network.invitations import SECRET_BYTES, Invitation
from game.storage.disk import StorageError, delete_file, replace_file
from game.storage.folders import Folder

USUAL_PORT = 47350
LOOPBACK = "127.0.0.1"
_EVERYWHERE = ("0.0.0.0", "::")


def home_network_address() -> str:
    """This computer's address on a private network, or else one that only it can reach."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # only looks up a route: nothing is sent
        if ipaddress.ip_address(address := probe.getsockname()[0]).is_private:
            return str(address)
    return LOOPBACK


def new_secret() -> str:
    return secrets.token_hex(SECRET_BYTES)


class Spectators(BaseModel):
    team: int | None  # None for everything
    secret: str = Field(default_factory=new_secret, repr=False)


class Hosting(BaseModel):
    model_config = ConfigDict(hide_input_in_errors=True)

    listen: str
    port: int
    address: str = ""  # by which guests reach it, if that is not where it listens
    seats: list[str] = Field(
        default_factory=lambda: [new_secret() for _ in range(MOST_SIDES)], repr=False
    )
    briefing: str = ""
    spectators: Spectators | None = None
    identity: bytes = Field(default_factory=new_identity, repr=False)

    def invitation(self, secret: str) -> Invitation:
        fingerprint = own_fingerprint(self.identity)
        return Invitation(
            self.address or self.listen, self.port, fingerprint, bytes.fromhex(secret)
        )


def _path(autosave: Path, suffix: str = ".json") -> Path:
    return (Folder.HOSTING.path / autosave.name).with_suffix(suffix)


def read_hosting(autosave: Path) -> Hosting | None:
    try:
        return Hosting.model_validate_json(_path(autosave).read_bytes())
    except FileNotFoundError:
        return None
    except (OSError, ValidationError) as error:
        raise StorageError(
            f"{_path(autosave)} cannot be read. Delete it, for new invitations"
        ) from error


def write_hosting(autosave: Path, hosting: Hosting) -> Path:
    """Returns the file of its identity, as the TLS library reads only files."""
    replace_file(_path(autosave), hosting.model_dump_json().encode(), private=True)
    replace_file(_path(autosave, ".pem"), hosting.identity, private=True)
    return _path(autosave, ".pem")


def delete_hosting(autosave: Path) -> None:
    for suffix in (".json", ".pem"):
        delete_file(_path(autosave, suffix))


def hosting_for(
    autosave: Path, listen: str | None, port: int | None, address: str | None
) -> Hosting:
    """What is not given is as it was when the battle was last hosted, or else as usual."""
    hosting = read_hosting(autosave) or Hosting(
        listen=listen or home_network_address(), port=USUAL_PORT
    )
    hosting.listen, hosting.port = listen or hosting.listen, hosting.port if port is None else port
    hosting.address = hosting.address if address is None else address
    if hosting.listen in _EVERYWHERE and not hosting.address:
        hosting.address = home_network_address()
    return hosting
