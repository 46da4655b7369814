"""Between the content of a ship's file and the value that a battle or a voyage keeps of it."""

from collections.abc import Iterator
from functools import reduce

from components.ship_file import CrewEntry, Figure, Figures, Fitting, ShipFile
from game.catalog.fields import Content

_SEAT = ("station", "post", "room")


def _flat(table: Content, within: str = "") -> Iterator[tuple[str, Figure]]:
    for key, value in sorted(table.items()):
        if isinstance(value, dict):
            yield from _flat(value, f"{within}{key} ")
        else:
            yield within + key, value


def _nested(figures: Figures) -> Content:
    content: Content = {}
    for path, value in figures:
        *tables, key = path.split(" ")
        reduce(lambda table, name: table.setdefault(name, {}), tables, content)[key] = value
    return content


def crew_entry(content: Content) -> CrewEntry:
    seat = {key: it for key, it in content.items() if key in _SEAT}
    rest = {key: it for key, it in content.items() if key not in (*_SEAT, "name")}
    return CrewEntry(content.get("name"), tuple(_flat(seat)), tuple(_flat(rest)))


def ship_file(content: Content) -> ShipFile:
    lists = {key: it for key, it in content.items() if isinstance(it, list)}
    figures = {key: it for key, it in content.items() if key not in (*lists, "rulebook", "name")}
    crew = lists.pop("crew", None)
    fittings = (
        Fitting(slot, it) if isinstance(it, str) else Fitting(slot, it["kind"], it.get("space"))
        for slot, entries in lists.items()
        for it in entries
    )
    return ShipFile(
        content["rulebook"],
        content["name"],
        tuple(_flat(figures)),
        tuple(lists),
        tuple(fittings),
        None if crew is None else tuple(map(crew_entry, crew)),
    )


def file_content(file: ShipFile) -> Content:
    content: Content = {"rulebook": file.rulebook, "name": file.name} | _nested(file.figures)
    content |= {slot: [] for slot in file.slots}
    for it in file.fittings:
        content[it.slot].append(
            it.kind if it.space is None else {"kind": it.kind, "space": it.space}
        )
    if file.crew is not None:
        content["crew"] = [
            ({"name": it.name} if it.name else {}) | _nested(it.seat + it.figures)
            for it in file.crew
        ]
    return content
