"""All that a rulebook must give. Nothing has a default, so leaving a part out is an error."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from types import ModuleType
from typing import Any

from game.ai.upkeep.terms import BookUpkeep
from game.catalog.books import BookFiles
from game.lab.book_parts import BookLab
from game.shipyard.forms import Form
from systems.rulebooks.rulebook import Rulebook
from systems.voyage.table import VoyageRules


@dataclass(frozen=True, kw_only=True)
class Book:
    rules: Rulebook
    components: ModuleType  # the module or package of its own, which files may name
    folder: Traversable  # of its data
    files: BookFiles
    upkeep: BookUpkeep  # what the bots make of its ships
    lab: BookLab
    shipyard: Form
    voyage: VoyageRules | None
    ship_panel: Callable[[], Any]  # imports its `BookPanel`, which needs pygame
