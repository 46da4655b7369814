"""A rulebook's voyage as `data/` gives it, and the catalogue as its rules see it."""

import itertools
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from components.hexes import ORIGIN
from components.identity import Allegiance, Id
from components.map import Position
from components.ship_file import BuiltFrom, ShipFile
from game.catalog.books import book_info, crew_names
from game.catalog.deployment import ship_entities
from game.catalog.designs import Design, ShipToBuild, entity
from game.catalog.fields import Content
from game.catalog.files import DATA, read_toml, validate
from game.catalog.generator import ship_names
from game.catalog.house_rules import HouseRules
from game.catalog.library import ship_from, stock_ships, variant
from game.catalog.placeholders import voyage_figures
from game.catalog.ship_files import crew_entry, file_content, ship_file
from game.registry import DATA_FOLDERS, PerBook
from game.shipyard.draft import Draft
from game.shipyard.forms import Budget
from systems.core.state import Change
from systems.voyage.data import VoyageData, Ware
from systems.voyage.table import VoyageRules

VOYAGES = PerBook[VoyageRules]("voyage")


class StartingFleet(NamedTuple):
    name: str
    about: str
    ships: Sequence[Content]  # with none, a ship is rolled


class VoyageCatalog(NamedTuple):
    data: VoyageData
    about: str
    goal: str
    fleets: Sequence[StartingFleet]
    foes: dict[str, Design]
    lair: Content  # the map of the last contract
    wishes: Sequence[str]  # what the bot buys, in order
    worth: Mapping[str, float]  # to the bot, of one of each of an event's effects
    shared: bool  # several people may each have a ship


def spelt_out(design: Design) -> Content:
    """With its crew listed, and no cost, which then follows each refit."""
    return Draft.of(design, costed=False).content


def event_content(content: Content) -> Content:
    """A file lists an outcome's effects beside its words."""

    def outcome(table: Content) -> Content:
        plain = {key: it for key, it in table.items() if key in ("words", "later")}
        return plain | {"effects": {key: it for key, it in table.items() if key not in plain}}

    choices = [
        {key: outcome(it) if isinstance(it, dict) else it for key, it in choice.items()}
        for choice in content["choices"]
    ]
    return content | {"choices": choices}


@cache
def voyage_catalog(rulebook: str) -> VoyageCatalog:
    tables, file = voyage_figures(rulebook), DATA_FOLDERS[rulebook] / "voyage.toml"
    foes = {kind: ship_from(spelt_out(variant(it))) for kind, it in tables.pop("foes").items()}
    ships = {kind: spelt_out(variant(it)) for kind, it in tables["ships"].items()}
    fleets = [
        StartingFleet(
            it["name"],
            it["about"],
            [ships[kind] | {"name": name} for name, kind in it["ships"].items()],
        )
        for it in tables.pop("fleets")
    ]
    own = {key: tables.pop(key) for key in ("about", "goal", "lair", "wishes", "worth", "shared")}
    events = read_toml(DATA / "events.toml").items()
    tables |= {
        "foes": {kind: it.total_cost for kind, it in foes.items()},
        "foe_files": {kind: ship_file(spelt_out(it)) for kind, it in foes.items()},
        "ships": {kind: ship_file(it) for kind, it in ships.items()},
        "crew_names": crew_names(),
        "ship_names": ship_names(),
        "recruits": {label: crew_entry(it) for label, it in tables["recruits"].items()},
        "events": {
            key: event_content(it) for key, it in events if rulebook in it.pop("books", [rulebook])
        },
    }
    return VoyageCatalog(
        validate(VOYAGES[rulebook].data, tables, file), fleets=fleets, foes=foes, **own
    )


def budgets_of(file: ShipFile) -> Sequence[Budget]:
    return _draft(file).budgets


@lru_cache(maxsize=512)
def _draft(file: ShipFile) -> Draft:
    """Its cost is left at 1, as estimating that is the slow part."""
    content = file_content(file)
    return Draft(
        {}, stock_ships(content["rulebook"])[book_info(content["rulebook"]).cost_estimate.ship]
    ).rewritten(content | {"cost": 1})


@lru_cache(maxsize=256)
def design_of(file: ShipFile) -> Design:
    return ship_from(
        {key: value for key, value in _draft(file).content.items() if key != "cost"}, draft=True
    )


class CatalogShipBuilder:
    def __init__(self, house: HouseRules) -> None:
        self._house = house

    @staticmethod
    @lru_cache(maxsize=64)
    def wares(file: ShipFile) -> Sequence[Ware]:
        stock = (it for tab in _draft(file).tabs for it in tab.stock if it.key != "crew")
        return [
            Ware(
                key,
                it.value,
                it.label,
                " ".join(
                    filter(
                        None, (it.detail and f"{it.detail[0].upper()}{it.detail[1:]}.", it.about)
                    )
                ),
                it.icon or "boost",
            )
            for key, it in stock
        ]

    @staticmethod
    def fault(file: ShipFile) -> str | None:
        """Without the name of the key, which a player in port has never seen."""
        problems = (problem.partition(": ")[2] or problem for problem in _draft(file).problems)
        return next((problem[:1].upper() + problem[1:] for problem in problems), None)

    @staticmethod
    def cost(file: ShipFile) -> int:
        return design_of(file).total_cost

    def build(self, ship: Id, file: ShipFile) -> Sequence[Change]:
        return _built(ship, file, self._house)


@lru_cache(maxsize=64)
def _built(ship: Id, file: ShipFile, house: HouseRules) -> Sequence[Change]:
    design, hands = design_of(file), itertools.cycle(crew_names())
    order = ShipToBuild(ship, design.name, Allegiance(0, 0), hands, house.figures)
    built = (it for it in ship_entities(design, order, house) if it[:2] != (ship, BuiltFrom))
    return *built, *entity(ship, BuiltFrom(ship_file(spelt_out(design))), Position(ORIGIN))
