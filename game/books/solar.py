"""The parts of the Solar rulebook."""

import components.solar
from components.numbers import CrossfireNumbers
from components.solar.numbers import DifficultyNumbers, HarmNumbers, StuntNumbers
from game.ai.upkeep.posts import posts_upkeep, ramming_pulls
from game.ai.upkeep.solar import solar_upkeep
from game.ai.upkeep.terms import BookUpkeep, no_offers
from game.books.book import Book
from game.catalog.books import BookFiles
from game.catalog.files import DATA
from game.catalog.solar.ships import SolarShip, catalogue
from game.lab.solar import SOLAR_LAB
from game.shipyard.solar import FORM
from systems.crew.posts import recover_from_stalls
from systems.movement.solar import relax_stance
from systems.rulebooks.solar import SOLAR, SOLAR_VOYAGE


def _ship_panel() -> object:
    from game.ui.panels.ship.solar import PANEL

    return PANEL


BOOK = Book(
    rules=SOLAR,
    components=components.solar,
    folder=DATA / "solar",
    files=BookFiles(
        ship_models=(SolarShip,),
        equipment=catalogue,
        numbers={
            "difficulty": DifficultyNumbers,
            "stunts": StuntNumbers,
            "harms": HarmNumbers,
            "crossfire": CrossfireNumbers,
        },
        roll_ship=None,
        read_stat_block=None,
    ),
    upkeep=BookUpkeep(
        terms=(posts_upkeep, solar_upkeep),
        pulls=(),
        lures=(ramming_pulls,),
        early_offers=no_offers,
        late_offers=no_offers,
        craft_has_work=None,
        recovery=(relax_stance, recover_from_stalls),
    ),
    lab=SOLAR_LAB,
    shipyard=FORM,
    voyage=SOLAR_VOYAGE,
    ship_panel=_ship_panel,
)
