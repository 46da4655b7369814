"""The file that a ship was built from, as a value that a voyage can refit."""

from dataclasses import dataclass, replace

Figure = bool | int | str
# In order of key. A key within a table follows the table's and a space, as in "engine space".
Figures = tuple[tuple[str, Figure], ...]


def _with(figures: Figures, changes: dict[str, Figure]) -> Figures:
    return tuple(sorted((dict(figures) | changes).items()))


@dataclass(frozen=True, slots=True)
class Fitting:
    slot: str  # the list in the file that it is in
    kind: str
    space: int | None = None


@dataclass(frozen=True, slots=True)
class CrewEntry:
    name: str | None = None
    seat: Figures = ()  # their station, post or room, which stays with the ship if they leave
    figures: Figures = ()

    def setting(self, **figures: Figure) -> "CrewEntry":
        return replace(self, figures=_with(self.figures, figures))


@dataclass(frozen=True, slots=True)
class ShipFile:
    rulebook: str
    name: str
    figures: Figures = ()
    slots: tuple[str, ...] = ()  # the lists that it has, empty or not
    fittings: tuple[Fitting, ...] = ()
    crew: tuple[CrewEntry, ...] | None = None  # None if it lists nobody

    def number(self, key: str) -> int:
        return int(dict(self.figures).get(key, 0))

    def adjusted(self, key: str, by: int) -> "ShipFile":
        return replace(self, figures=_with(self.figures, {key: self.number(key) + by}))

    def count(self, kind: str, slot: str | None = None) -> int:
        return sum(it.kind == kind and slot in (None, it.slot) for it in self.fittings)

    def adding(self, slot: str, kind: str) -> "ShipFile":
        slots = self.slots if slot in self.slots else (*self.slots, slot)
        return replace(self, slots=slots, fittings=(*self.fittings, Fitting(slot, kind)))

    def without(self, slot: str, kind: str) -> "ShipFile":
        fittings = list(self.fittings)
        fittings.remove(next(it for it in fittings[::-1] if (it.slot, it.kind) == (slot, kind)))
        return replace(self, fittings=tuple(fittings))

    def member(self, place: int) -> CrewEntry:
        return (self.crew or ())[place]

    def with_member(self, entry: CrewEntry, place: int | None = None) -> "ShipFile":
        """With no place, they join the end of the list."""
        crew = list(self.crew or ())
        place = len(crew) if place is None else place
        crew[place : place + 1] = [entry]
        return replace(self, crew=tuple(crew))


@dataclass(frozen=True, slots=True)
class BuiltFrom:
    file: ShipFile
