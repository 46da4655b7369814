"""The harm that a scenario has a ship start with."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from components.identity import Id
from game.catalog.designs import Design, Parts
from game.catalog.files import CatalogError
from game.catalog.scenarios import Placement
from systems.core.state import Change


def with_starting_damage(
    design: Design, ship: Id, built: Iterable[Change], placement: Placement
) -> Iterator[Change]:
    parts: Parts = {(entity, kind): value for entity, kind, value in built}

    def refuse(key: str, why: str) -> CatalogError:
        return CatalogError(f"the ship at {placement.at}: {key}: {why}")

    for key, value in placement.figures.items():
        kind, field = design.starting_figures.get(key, (object, ""))
        if (whole := parts.get((ship, kind))) is None:
            raise refuse(key, "it has none to set")
        if value > getattr(whole, "maximum", value):
            raise refuse(key, f"must be at most {whole.maximum}, not {value}")
        parts[ship, kind] = replace(whole, **{field: value})
    try:
        design.damaged(ship, parts, placement.damage or {}, placement.hull is not None)
    except ValueError as error:
        raise refuse("damage", str(error)) from error
    return (Change(*key, value) for key, value in parts.items())
