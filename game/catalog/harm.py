"""The harm that a scenario has a ship start with."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from components.frames import Destruction
from components.hull import Hull, UnrolledHull
from components.identity import Id
from components.modules import Condition
from components.shields import ShieldPool
from game.catalog.fields import unknown
from game.catalog.files import CatalogError
from game.catalog.scenarios import Placement
from systems.core.state import Change


def battered(ship: Id, built: Iterable[Change], placement: Placement) -> Iterator[Change]:
    """A hull that would be rolled is taken at its average if the scenario sets what is left."""
    parts: dict[tuple[Id, type], Any] = {(entity, kind): value for entity, kind, value in built}

    def refuse(key: str, why: str) -> CatalogError:
        return CatalogError(f"the ship at {placement.at}: {key}: {why}")

    for key, kind, field in (
        ("hull", Hull, "points"),
        ("shields", ShieldPool, "points"),
        ("destruction", Destruction, "score"),
    ):
        if (value := getattr(placement, key)) is None:
            continue
        if (whole := parts.get((ship, kind))) is None:
            raise refuse(key, "it has none to set")
        if value > getattr(whole, "maximum", value):
            raise refuse(key, f"must be at most {whole.maximum}, not {value}")
        parts[ship, kind] = replace(whole, **{field: value})
    if placement.hull is not None:
        parts.pop((ship, UnrolledHull), None)
    modules = [entity.removeprefix(f"{ship}/") for entity, kind in parts if kind is Condition]
    for module, points in (placement.damage or {}).items():
        if module not in modules:
            raise refuse(
                "damage", unknown("module", module, modules) if modules else "it has no modules"
            )
        parts[f"{ship}/{module}", Condition] = Condition(points)
    return (Change(*key, value) for key, value in parts.items())
