"""A whole rulebook, to show that a new one needs no edit outside itself but its registration."""

from pathlib import Path

from game.ai.upkeep.terms import BookUpkeep, no_offers
from game.books.book import Book
from game.catalog.books import BookFiles
from game.catalog.fields import FileModel
from game.lab.book_parts import BookLab
from game.shipyard.forms import Form, Number, Tab
from tests.toy_book import components
from tests.toy_book.rules import TOY
from tests.toy_book.ships import ToyShip


def _ship_panel():
    from game.ui.deck.rooms import BookDeck, Room
    from game.ui.panels.ship.section import BookPanel

    def section(sheet, top):
        sheet.caption(f"HEAT {sheet.view.get(sheet.ship, components.ToyHeat).points}", top + 12)

    def rooms(state, ship):
        return [Room("gun", "Gun", "laser", "It heats up.")]

    return BookPanel(section, "The ship is out at 0.", BookDeck(rooms, lambda *_: None, None))


BOOK = Book(
    rules=TOY,
    components=components,
    folder=Path(__file__).parent / "data",
    files=BookFiles(
        ship_models=(ToyShip,),
        equipment=FileModel,
        numbers={"toy": components.ToyNumbers},
        roll_ship=None,
        read_stat_block=None,
    ),
    upkeep=BookUpkeep(
        terms=(), pulls=(), early_offers=no_offers, late_offers=no_offers, craft_has_work=None
    ),
    lab=BookLab(
        controls=lambda setup, ship: (),
        scores=lambda state, ship: [],
        fittings=lambda state, ship: [],
        crew_member=lambda state, ship, one: ("", ""),
        unspent={},
        unhurried={},
    ),
    shipyard=Form(
        {"class": "Dart", "hull": 8},
        tabs=lambda content, design: [Tab("Hull", [Number("Hull", ("hull",), range(1, 99))])],
        budgets=lambda design: (),
    ),
    voyage=None,
    ship_panel=_ship_panel,
)
