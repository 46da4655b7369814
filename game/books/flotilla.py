"""The parts of the Flotilla rulebook."""

import components.flotilla
from components.flotilla.numbers import EncounterNumbers, PoolNumbers, RangeNumbers
from components.numbers import BeaconRunNumbers
from game.ai.upkeep.flotilla.places import flotilla_boarding, flotilla_pulls, has_work, prize_pulls
from game.ai.upkeep.flotilla.ship import flotilla_upkeep
from game.ai.upkeep.terms import BookUpkeep, no_offers
from game.books.book import Book
from game.catalog.books import BookFiles
from game.catalog.files import DATA
from game.catalog.flotilla.equipment import catalogue
from game.catalog.flotilla.ships import FlotillaShip
from game.lab.flotilla import FLOTILLA_LAB
from game.shipyard.flotilla import FORM
from systems.rulebooks.flotilla import FLOTILLA, FLOTILLA_VOYAGE


def _ship_panel() -> object:
    from game.ui.panels.ship.flotilla import PANEL

    return PANEL


BOOK = Book(
    rules=FLOTILLA,
    components=components.flotilla,
    folder=DATA / "flotilla",
    files=BookFiles(
        ship_models=(FlotillaShip,),
        equipment=catalogue,
        numbers={
            "pools": PoolNumbers,
            "ranges": RangeNumbers,
            "encounter": EncounterNumbers,
            "beacon_runs": BeaconRunNumbers,
        },
        roll_ship=None,
        read_stat_block=None,
    ),
    upkeep=BookUpkeep(
        terms=(flotilla_upkeep,),
        pulls=(flotilla_pulls,),
        lures=(prize_pulls,),
        early_offers=no_offers,
        late_offers=no_offers,
        craft_has_work=has_work,
        boarding=flotilla_boarding,
    ),
    lab=FLOTILLA_LAB,
    shipyard=FORM,
    voyage=FLOTILLA_VOYAGE,
    ship_panel=_ship_panel,
)
