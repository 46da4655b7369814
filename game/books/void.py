"""The parts of the Void rulebook."""

import components.void
from components.numbers import BeaconRunNumbers, CrossfireNumbers
from components.void.numbers import AttritionNumbers, TaskNumbers
from game.ai.upkeep.posts import posts_upkeep, ramming_pulls
from game.ai.upkeep.terms import BookUpkeep, no_offers
from game.ai.upkeep.void import (
    late_offers,
    prize_lures,
    void_boarding,
    void_pulls,
    void_upkeep,
)
from game.books.book import Book
from game.catalog.books import BookFiles
from game.catalog.files import DATA
from game.catalog.void.equipment import catalogue
from game.catalog.void.rolled_ships import roll_ship
from game.catalog.void.ships import VoidShip
from game.lab.void import VOID_LAB
from game.shipyard.void import FORM
from systems.hacking.void import end_hacks
from systems.rulebooks.void import VOID, VOID_VOYAGE


def _ship_panel() -> object:
    from game.ui.panels.ship.void import PANEL

    return PANEL


BOOK = Book(
    rules=VOID,
    components=components.void,
    folder=DATA / "void",
    files=BookFiles(
        ship_models=(VoidShip,),
        equipment=catalogue,
        numbers={
            "attrition": AttritionNumbers,
            "tasks": TaskNumbers,
            "crossfire": CrossfireNumbers,
            "beacon_runs": BeaconRunNumbers,
        },
        roll_ship=lambda seed: roll_ship(seed).design,
        read_stat_block=None,
    ),
    upkeep=BookUpkeep(
        terms=(posts_upkeep, void_upkeep),
        pulls=(void_pulls,),
        lures=(ramming_pulls, prize_lures),
        early_offers=no_offers,
        late_offers=late_offers,
        craft_has_work=None,
        boarding=void_boarding,
        recovery=(end_hacks,),
    ),
    lab=VOID_LAB,
    shipyard=FORM,
    voyage=VOID_VOYAGE,
    ship_panel=_ship_panel,
)
