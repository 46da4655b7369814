"""A rulebook's voyage as `data/` gives it, and the catalogue as its rules see it."""

import itertools
import json
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from components.hexes import ORIGIN
from components.identity import Allegiance, Id, Name, Pedigree
from components.space import Position
from game.catalog.books import crew_names
from game.catalog.designs import Commission, Design, entity
from game.catalog.fields import Content
from game.catalog.figures import voyage_figures
from game.catalog.files import DATA, validate
from game.catalog.library import ship_from, stock_ships, variant
from game.catalog.valuation import yardsticks
from game.yard.draft import Draft
from systems.core.state import Change
from systems.voyage.almanac import Almanac, Ware


class Charter(NamedTuple):
    almanac: Almanac
    about: str
    fleet: Sequence[Content]  # with none, a ship is rolled
    foes: dict[str, Design]
    wishes: Sequence[str]  # what the bot buys, in order
    shared: bool  # several people may each have a ship


def spelt_out(design: Design) -> Content:
    """With its crew listed, and no cost, which then follows each refit."""
    return Draft.of(design, costed=False).content


@cache
def charter(rulebook: str) -> Charter:
    tables, file = voyage_figures(rulebook), DATA / rulebook / "voyage.toml"
    foes = {kind: ship_from(spelt_out(variant(it))) for kind, it in tables.pop("foes").items()}
    about, wishes, shared = tables.pop("about"), tables.pop("wishes"), tables.pop("shared", False)
    fleet = [spelt_out(variant(it)) for it in tables.pop("fleet", ())]
    tables |= {
        "foes": {kind: it.total_cost for kind, it in foes.items()},
        "crew_names": crew_names(),
    }
    return Charter(validate(Almanac, tables, file), about, fleet, foes, wishes, shared)


@lru_cache(maxsize=512)
def _draft(file: str) -> Draft:
    """Its cost is left at 1, as estimating that is the slow part."""
    content = json.loads(file)
    return Draft(
        {}, stock_ships(content["rulebook"])[yardsticks()[content["rulebook"]].ship]
    ).rewritten(content | {"cost": 1})


@lru_cache(maxsize=64)
def design_of(file: str) -> Design:
    return ship_from(
        {key: value for key, value in _draft(file).content.items() if key != "cost"}, draft=True
    )


class Shipwright:
    @staticmethod
    @lru_cache(maxsize=64)
    def wares(file: str) -> Sequence[Ware]:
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
    def fault(file: str) -> str | None:
        """Without the name of the key, which a player in port has never seen."""
        problems = (problem.partition(": ")[2] or problem for problem in _draft(file).problems)
        return next((problem[:1].upper() + problem[1:] for problem in problems), None)

    @staticmethod
    @lru_cache(maxsize=64)
    def build(ship: Id, file: str) -> Sequence[Change]:
        design, side = design_of(file), Allegiance(0, 0)
        own = entity(
            ship,
            Name(design.name),
            design.listing(),
            side,
            Pedigree(json.dumps(spelt_out(design))),
            Position(ORIGIN),
        )
        return *own, *design.build(
            Commission(ship, design.name, side, itertools.cycle(crew_names()))
        )
