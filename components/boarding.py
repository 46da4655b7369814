"""Parties aboard other ships."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class Party:
    home: Id
    members: tuple[Id, ...]
    room: str | None = None  # a module or a system, which does not work while they hold it


@dataclass(frozen=True, slots=True)
class Boarded:
    parties: tuple[Party, ...]

    def holds(self, room: str) -> bool:
        return any(party.room == room for party in self.parties)
