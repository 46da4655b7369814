"""The parts of the Modules rulebook."""

import components.modules
from components.modules.numbers import (
    AirNumbers,
    DamageNumbers,
    GadgetNumbers,
    GunneryNumbers,
    PowerNumbers,
)
from components.numbers import BeaconRunNumbers
from game.ai.upkeep.modules.gadgets import early_offers, gadget_upkeep
from game.ai.upkeep.modules.gunners import better_gunners
from game.ai.upkeep.modules.power import power_shifts
from game.ai.upkeep.modules.ship import fights_on, modules_upkeep
from game.ai.upkeep.terms import BookUpkeep, no_offers
from game.books.book import Book
from game.catalog.books import BookFiles
from game.catalog.files import DATA
from game.catalog.modules.equipment import catalogue
from game.catalog.modules.ships import Blueprint, StatBlock
from game.catalog.modules.stat_blocks import whole_stat_block
from game.lab.modules import MODULES_LAB
from game.shipyard.modules import FORM
from systems.rulebooks.modules import MODULES, MODULES_VOYAGE


def _ship_panel() -> object:
    from game.ui.panels.ship.modules import PANEL

    return PANEL


BOOK = Book(
    rules=MODULES,
    components=components.modules,
    folder=DATA / "modules",
    files=BookFiles(
        ship_models=(Blueprint, StatBlock),
        equipment=catalogue,
        numbers={
            "power": PowerNumbers,
            "gunnery": GunneryNumbers,
            "damage": DamageNumbers,
            "air": AirNumbers,
            "gadgets": GadgetNumbers,
            "beacon_runs": BeaconRunNumbers,
        },
        roll_ship=None,
        read_stat_block=whole_stat_block,
    ),
    upkeep=BookUpkeep(
        terms=(modules_upkeep, gadget_upkeep),
        pulls=(),
        early_offers=early_offers,
        late_offers=no_offers,
        craft_has_work=None,
        fights_on=fights_on,
        refinements=(better_gunners, power_shifts),
    ),
    lab=MODULES_LAB,
    shipyard=FORM,
    voyage=MODULES_VOYAGE,
    ship_panel=_ship_panel,
)
