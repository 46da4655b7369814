"""What an overlay is: a value for each hex, and a legend."""

from collections.abc import Callable, Generator, Mapping, Sequence
from typing import Any, NamedTuple

from components.hexes import ORIGIN, Hex, disc
from components.identity import Id
from components.map import HexMap
from systems.core.view import View

_MOST_SWATCHES = 6


class Subject(NamedTuple):
    """Whom an overlay is about."""

    view: View
    ship: Id
    weapon: Id | None  # None for its best against the target
    target: Id | None


class Cell(NamedTuple):
    heat: float  # from 0 to 1
    text: str
    value: object  # unrounded


class Overlay(NamedTuple):
    title: str
    note: str = ""
    cells: Mapping[Hex, Cell] = {}
    legend: Sequence[tuple[float, str]] = ()


# A survey yields now and then, so that the screen can draw while it works.
Survey = Generator[None, None, Overlay]


def open_space(view: View) -> list[Hex]:
    chart = view.one(HexMap)
    return [where for where in disc(ORIGIN, chart.radius) if where not in chart.planets]


def graded(
    title: str, note: str, values: Mapping[Hex, Any], words: Callable[[Any], str]
) -> Overlay:
    """The heat runs from the least value on the map to the greatest."""
    levels = sorted({*values.values()})
    low, span = (
        float(min(levels, default=0)),
        float(max(levels, default=0) - min(levels, default=0)),
    )
    cells = {
        level: Cell((float(level) - low) / span if span else 0.6 * bool(level), words(level), level)
        for level in levels
    }
    shown = min(_MOST_SWATCHES, len(levels))
    swatches = (cells[levels[n * (len(levels) - 1) // max(1, shown - 1)]] for n in range(shown))
    legend = [(cell.heat, cell.text) for cell in swatches]
    return Overlay(title, note, {where: cells[level] for where, level in values.items()}, legend)


def classified(
    title: str, note: str, kinds: Mapping[Hex, str], heats: Mapping[str, float]
) -> Overlay:
    cells = {where: Cell(heats[kind], kind, kind) for where, kind in kinds.items()}
    present = {*kinds.values()}
    return Overlay(
        title, note, cells, [(heat, kind) for kind, heat in heats.items() if kind in present]
    )
