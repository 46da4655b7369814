"""Parties aboard other ships."""

from dataclasses import dataclass

from components.identity import Id


@dataclass(frozen=True, slots=True)
class Party:
    home: Id
    members: tuple[Id, ...]


@dataclass(frozen=True, slots=True)
class Boarded:
    parties: tuple[Party, ...]
