"""Finding ships and scenarios: shipped, in the user's folder, or by path."""

import os
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Generic, NamedTuple, TypeVar

from components.missions import Reinforcement
from game.catalog.books import BOOKS, book_info
from game.catalog.cost_estimate import estimate_cost
from game.catalog.designs import Design
from game.catalog.fields import Content, slug, unknown
from game.catalog.files import CatalogError, home, read_text, read_toml, validate
from game.catalog.generator import generate
from game.catalog.scenarios import Scenario, ScenarioPlan
from game.catalog.two_ship_setup import fitted_out
from game.registry import DATA_FOLDERS
from systems.attacks.gunnery import gunnery_of
from systems.core.fleets import fighting

T = TypeVar("T")

GENERATED = "random"
OWN = "own"
DEFAULT_SCENARIO = "modules/first-contact"
STAT_BLOCK = ".txt"


@cache
def _shipped(rulebook: str, kind: str) -> dict[str, Traversable]:
    files = sorted((DATA_FOLDERS[rulebook] / f"{kind}s").iterdir(), key=lambda file: file.name)
    return {f"{rulebook}/{file.name.removesuffix('.toml')}": file for file in files}


def _installed(kind: str) -> dict[str, Traversable]:
    return {key: file for rulebook in BOOKS for key, file in _shipped(rulebook, kind).items()}


def ship_ids() -> list[str]:
    return list(_installed("ship"))


def scenario_ids() -> list[str]:
    return sorted(_installed("scenario"), key=lambda each: each != DEFAULT_SCENARIO)


def own_folder(kind: str) -> Path:
    return home() / f"{kind}s"


def own_id(path: Path) -> str:
    return f"{OWN}/{slug(path.stem)}"


def _references(paths: Sequence[Path]) -> dict[Path, str]:
    """Each file's id. Files whose names fold to one id go by their paths instead."""
    sharing = Counter(map(own_id, paths))
    return {path: own_id(path) if sharing[own_id(path)] == 1 else str(path) for path in paths}


def _own_paths(kind: str) -> list[Path]:
    with suppress(OSError):
        files = own_folder(kind).iterdir()
        return sorted(it for it in files if it.suffix.lower() == ".toml" and it.name[0] != ".")
    return []


def _folded(reference: str) -> str:
    return "/".join(map(slug, reference.split("/")))


def is_shipped(kind: str, reference: str) -> bool:
    return _folded(reference) in _installed(kind)


def locate(reference: str, *kinds: str, folder: Path = Path()) -> tuple[str, Traversable]:
    """Its id, if it has one, and its file."""
    identity = _folded(reference)
    installed = {key: file for kind in kinds for key, file in _installed(kind).items()}
    if identity in installed:
        return identity, installed[identity]
    own = [path for kind in kinds for path in _own_paths(kind)]
    if matches := [path for path in own if own_id(path) == identity]:
        if matches[1:]:
            raise CatalogError(f"{identity} is both {matches[0]} and {matches[1]}. Give its path")
        return identity, matches[0]
    path = folder / reference.strip()
    if "\0" not in reference and (path.suffix.lower() == ".toml" or os.path.exists(path)):
        return "", path
    problem = unknown(" or ".join(kinds), reference, (*installed, *map(own_id, own)))
    raise CatalogError(f"{problem}, or the path of a .toml file")


def read_file(file: Traversable) -> Content:
    """TOML, or a stat block in which everything is understood."""
    path = Path(str(file))
    if path.suffix.lower() != STAT_BLOCK:
        return read_toml(file)
    text = read_text(file)
    read = next(book.read_stat_block for book in BOOKS.values() if book.read_stat_block)
    try:
        return read(text, path.stem)
    except CatalogError as error:
        raise CatalogError(f"{file}: {error}") from error


def kind_of(content: Content) -> str:
    return "scenario" if {"sides", "map"} & {*map(slug, content)} else "ship"


def ship_from(content: Content, source: object = "", draft: bool = False) -> Design:
    folded = {slug(key): value for key, value in content.items()}
    where = f"{source}: " * bool(source)
    if kind_of(content) != "ship":
        raise CatalogError(f"{where}this is a scenario, not a ship")
    rulebook = slug(str(folded.get("rulebook", "")))
    if "rulebook" not in folded:
        raise CatalogError(f"{where}rulebook: this key is needed. Allowed: {', '.join(BOOKS)}")
    if rulebook not in BOOKS:
        raise CatalogError(f"{where}rulebook: {unknown('rulebook', rulebook, BOOKS)}")
    design = validate(BOOKS[rulebook].ship_model(folded), content, source, draft)
    if "cost" in folded:
        return design
    known = stock_ships(rulebook)[book_info(rulebook).cost_estimate.ship]
    return design.model_copy(update={"cost": estimate_cost(design, known)})


def load_ship(reference: str, folder: Path = Path()) -> Design:
    _, file = locate(reference, "ship", folder=folder)
    return ship_from(read_file(file), file)


def scenario_from(content: Content, source: object = "", identity: str = "") -> Scenario:
    """A ship that it names by path is looked for beside the source."""
    where = f"{source}: " * bool(source)
    if "class" in map(slug, content):
        raise CatalogError(f"{where}this is a ship, not a scenario")
    plan = validate(ScenarioPlan, content, source)
    try:
        scenario = Scenario(identity, plan, _designs_of(plan, Path(str(source)).parent))
        for team, objective in scenario.objectives():
            scenario.marked(team, objective)
        check_fit_to_fight(scenario)
    except CatalogError as error:
        raise CatalogError(f"{where}{error}") from error
    return scenario


def _designs_of(plan: ScenarioPlan, folder: Path) -> dict[str, Design]:
    def with_rulebook(file: Content) -> Content:
        return file if "rulebook" in map(slug, file) else {"rulebook": plan.rulebook} | file

    inside = {key: ship_from(with_rulebook(it), f"ships, {key}") for key, it in plan.ships.items()}
    designs = {}
    for ship in dict.fromkeys(placement.ship for side in plan.sides for placement in side.ships):
        designs[ship] = inside.get(slug(ship)) or load_ship(ship, folder)
        if designs[ship].rulebook != plan.rulebook:
            raise CatalogError(f"{ship} is not a ship of the {plan.rulebook} rulebook")
    return designs


def check_fit_to_fight(scenario: Scenario) -> None:
    if not any(it.harmed for side in scenario.plan.sides for it in side.ships):
        return
    table = fitted_out(scenario)
    for ship in (*fighting(table), *dict(table.each(Reinforcement))):
        if gunnery_of(table).whole(table, ship).out:
            raise CatalogError(f"{table.name(ship)} is so badly harmed that it is already out")


def load_scenario(reference: str, seed: int = 0) -> Scenario:
    """The seed matters only to one that is generated."""
    if rulebook := generated_rulebook(reference):
        stock = stock_ships(rulebook)
        plan = ScenarioPlan.model_validate(generate(rulebook, seed, stock))
        return Scenario(f"{rulebook}/{GENERATED}", plan, stock)
    identity, file = locate(reference, "scenario")
    return scenario_from(read_toml(file), file, identity)


class OwnFiles(NamedTuple, Generic[T]):
    """What is in one of the user's folders."""

    sound: dict[Path, T]
    broken: dict[Path, str]  # with the reason
    references: dict[Path, str]


def _holdings(kind: str, load: Callable[[Path, str], T]) -> OwnFiles[T]:
    found = OwnFiles[T]({}, {}, _references(_own_paths(kind)))
    for path, reference in found.references.items():
        try:
            found.sound[path] = load(path, reference)
        except CatalogError as error:
            found.broken[path] = str(error)
    return found


def own_ships() -> OwnFiles[Design]:
    return _holdings("ship", lambda path, _: ship_from(read_toml(path), path))


def own_scenarios() -> OwnFiles[Scenario]:
    return _holdings(
        "scenario", lambda path, identity: scenario_from(read_toml(path), path, identity)
    )


def every_ship(rulebook: str, shipyard: OwnFiles[Design]) -> dict[str, Design]:
    """The user's own, and then the shipped ones."""
    own = {
        shipyard.references[path]: it
        for path, it in shipyard.sound.items()
        if it.rulebook == rulebook
    }
    return own | stock_ships(rulebook)


def fresh_seed() -> int:
    """It is short enough to read off the screen and type."""
    return secrets.randbelow(1_000_000)


def secret_seed() -> int:
    """It cannot be found from the rolls that it gives."""
    return secrets.randbits(128)


@cache
def stock_ships(rulebook: str) -> dict[str, Design]:
    return {ship: load_ship(ship) for ship in ship_ids() if ship.startswith(f"{rulebook}/")}


def generated_rulebook(reference: str) -> str | None:
    """The rulebook, if the reference is one such as `void/random`."""
    rulebook, _, name = _folded(reference).partition("/")
    return rulebook if rulebook in BOOKS and name == GENERATED else None


def load_either(reference: str, seed: int = 0) -> Design | Scenario:
    if generated_rulebook(reference):
        return load_scenario(reference, seed)
    identity, file = locate(reference, "ship", "scenario")
    content = read_file(file)
    if kind_of(content) == "ship":
        return ship_from(content, file)
    return scenario_from(content, file, identity)


def variant(changes: Content) -> Design:
    """The shipped ship that `like` names, with the other keys changed and its cost estimated."""
    content = load_ship(changes["like"]).content() | changes
    return ship_from({key: value for key, value in content.items() if key not in ("like", "cost")})
