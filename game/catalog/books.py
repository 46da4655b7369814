"""What differs by rulebook in files: its ship model, its numbers and its `book.toml`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from game.catalog.designs import Design
from game.catalog.fields import Content, FileModel, Slug, Text
from game.catalog.files import DATA, read_toml, validate
from game.registry import DATA_FOLDERS, PerBook


@dataclass(frozen=True, kw_only=True)
class BookFiles:
    ship_models: tuple[type[Design], ...]
    equipment: Callable[[], FileModel]
    numbers: Mapping[str, type]  # the component for each table of its rules.toml
    roll_ship: Callable[[int], Design] | None  # from a seed
    read_stat_block: Callable[[str, str], Content] | None  # from its text and a name

    def ship_model(self, content: Content) -> type[Design]:
        """The first, unless the file has more keys of another, as a stat block's `movement` is."""
        keys = {key.replace("-", "_") for key in content}
        return max(self.ship_models, key=lambda model: len(keys & {*model.model_fields}))


BOOKS = PerBook[BookFiles]("files")


class GeneratedBattles(FileModel):
    round_limit: int
    beacon_goal: int
    beacon_lead: int = 1
    fleet_size: tuple[int, int]  # the least and the most
    objectives: dict[Slug, int]
    unpicked: tuple[str, ...]  # ships that cannot fight their way across a map


class CostFormula(FileModel):
    """Points × (unarmed + fire)^firepower × (rounds that it lasts)^toughness × (1 + AU)^speed.

    Each figure is measured against `ship`, and is a share of that ship's own.
    """

    ship: str
    points: float
    unarmed: float
    firepower: float
    toughness: float
    speed: float


class BookInfo(FileModel):
    title: Text
    flavour: Text
    lab_ships: tuple[str, str]
    in_short: tuple[Text, ...]  # how it differs, for a player's first battle under it
    how_to_play: dict[str, Text]
    generator: GeneratedBattles
    cost_estimate: CostFormula
    bots: dict[str, dict[str, Any]]  # by rank, the weights that differ under these rules


@cache
def book_info(rulebook: str) -> BookInfo:
    file = DATA_FOLDERS[rulebook] / "book.toml"
    return validate(BookInfo, read_toml(file), file)


@cache
def crew_names() -> tuple[str, ...]:
    return tuple(read_toml(DATA / "names.toml")["crew"])
