"""Finding ships and scenarios, by id or by path."""

import os
import secrets
from dataclasses import dataclass
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path

from game.catalog.books import BOOKS
from game.catalog.designs import Design
from game.catalog.fields import slug, unknown
from game.catalog.files import DATA, CatalogError, read_toml, validate
from game.catalog.generator import generate
from game.catalog.scenarios import ScenarioPlan

GENERATED = "random"
DEFAULT_SCENARIO = "modules/first-contact"


@dataclass(frozen=True)
class Scenario:
    id: str
    plan: ScenarioPlan
    designs: dict[str, Design]  # by the reference that the plan uses


@cache
def _installed(kind: str) -> dict[str, Traversable]:
    return {
        f"{rulebook}/{file.name.removesuffix('.toml')}": file
        for rulebook in BOOKS
        for file in sorted((DATA / rulebook / f"{kind}s").iterdir(), key=lambda file: file.name)
    }


def ship_ids() -> list[str]:
    return list(_installed("ship"))


def scenario_ids() -> list[str]:
    return sorted(_installed("scenario"), key=lambda each: each != DEFAULT_SCENARIO)


def _locate(kind: str, reference: str, folder: Path) -> tuple[str, Traversable]:
    installed = _installed(kind)
    identity = "/".join(map(slug, reference.split("/")))
    if identity in installed:
        return identity, installed[identity]
    path = folder / reference.strip()
    if "\0" not in reference and (path.suffix.lower() == ".toml" or os.path.exists(path)):
        return reference, path
    raise CatalogError(f"{unknown(kind, reference, installed)}, or the path of a .toml file")


def load_ship(reference: str, folder: Path = Path()) -> Design:
    _, file = _locate("ship", reference, folder)
    content = read_toml(file)
    folded = {slug(key): value for key, value in content.items()}
    if "sides" in folded:
        raise CatalogError(f"{file}: this is a scenario, not a ship")
    rulebook = slug(str(folded.get("rulebook", "")))
    if rulebook not in BOOKS:
        raise CatalogError(f"{file}: rulebook: {unknown('rulebook', rulebook, BOOKS)}")
    return validate(BOOKS[rulebook].ship_model(folded), content, file)


def load_scenario(reference: str, seed: int = 0) -> Scenario:
    """A ship that the scenario names by path is looked for beside the scenario's file.

    The seed matters only to one that is generated.
    """
    if rulebook := generated_rulebook(reference):
        stock = _designs(rulebook)
        plan = ScenarioPlan.model_validate(generate(rulebook, seed, stock))
        return Scenario(f"{rulebook}/{GENERATED}", plan, stock)
    identity, file = _locate("scenario", reference, Path())
    content = read_toml(file)
    if "class" in map(slug, content):
        raise CatalogError(f"{file}: this is a ship, not a scenario")
    plan = validate(ScenarioPlan, content, file)
    designs = {}
    for ship in dict.fromkeys(placement.ship for side in plan.sides for placement in side.ships):
        try:
            designs[ship] = load_ship(ship, Path(str(file)).parent)
        except CatalogError as error:
            raise CatalogError(f"{file}: {error}") from error
        if designs[ship].rulebook != plan.rulebook:
            raise CatalogError(f"{file}: {ship} is not a ship of the {plan.rulebook} rulebook")
    return Scenario(identity, plan, designs)


def fresh_seed() -> int:
    """It is short enough to read off the screen and type."""
    return secrets.randbelow(1_000_000)


@cache
def _designs(rulebook: str) -> dict[str, Design]:
    return {ship: load_ship(ship) for ship in ship_ids() if ship.startswith(f"{rulebook}/")}


def generated_rulebook(reference: str) -> str | None:
    """The rulebook, if the reference is one such as `void/random`."""
    rulebook, _, name = "/".join(map(slug, reference.split("/"))).partition("/")
    return rulebook if rulebook in BOOKS and name == GENERATED else None
