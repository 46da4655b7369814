"""The ships that the Shipyard can start from."""

from functools import partial
from pathlib import Path

from game.catalog.books import BOOKS
from game.catalog.designs import Design
from game.catalog.library import stock_ships
from game.shipyard.draft import Draft
from game.shipyard.ship_editor import ShipEditor
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.panels.rulebook_tabs import rulebook_tabs
from game.ui.shipyard.actions import ShipyardActions
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, button


def paint_library(shipyard: ShipyardActions, page: Canvas, area: Box) -> None:
    small, current = partial(button, page, style=theme.SMALL_STRONG), shipyard.rulebook

    def turn_to(rulebook: str) -> None:
        shipyard.refresh() if rulebook == current else shipyard.start_blank(rulebook)

    rulebook_tabs(page, area.top(theme.TAB), 3, current, turn_to, theme.SMALL_STRONG)
    new, other = area.row(50, 36).columns(2, 4)
    small(new, "New ship", partial(shipyard.start_blank, current), icon="repair")
    if BOOKS[current].roll_ship:
        small(
            other,
            "Roll a ship",
            shipyard.roll,
            icon="dice",
            tip=Tip("Roll a ship", "3d6 for each score."),
        )
    if BOOKS[current].read_stat_block:
        tip = Tip(
            "Paste a stat block",
            "Copy an enemy as a referee writes it, then click here or press Ctrl-V.",
        )
        small(other, "Paste stats", shipyard.paste, icon="database", tip=tip)
    own = [it for it in shipyard.own.sound.items() if it[1].rulebook == current]
    rows: list[tuple[Path | str, Design | str]] = [
        *own,
        *shipyard.own.broken.items(),
        *stock_ships(current).items(),
    ]
    room = area.row(100, area.h - 100 - 48 * bool(shipyard.deletion))
    for box, (source, it) in shipyard.paged(page, room, f"{current} ships", rows, 50):
        if isinstance(it, str):
            shipyard.broken_file(page, box, Path(source), it)
        else:
            _ship_row(shipyard, page, box, source, it)
    if deletion := shipyard.deletion:
        box = area.foot(42)
        small(
            box,
            f"Bring back {deletion.path.stem}",
            partial(shipyard.undelete, deletion),
            icon="undo",
            name="Undo delete",
        )


def _ship_row(
    shipyard: ShipyardActions, page: Canvas, box: Box, source: Path | str, design: Design
) -> None:
    original, own = shipyard.editor.original, isinstance(source, Path)
    chosen = bool(original and original.path == source)
    page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None)
    trim = theme.ACCENT if own else theme.DISABLED
    page.image(
        ship_sprite(design.listing().silhouette, trim, page.px(42), 40),
        box.x + 26,
        box.centre_y,
    )
    page.text(design.name, box.x + 54, box.centre_y - 9, theme.STRONG, room=box.w - 62)
    facts = f"{'Yours' if own else 'Shipped'} · {design.total_cost} points"
    page.text(
        facts,
        box.x + 54,
        box.centre_y + 10,
        theme.SMALL,
        theme.ACCENT if own else theme.SECONDARY,
    )
    if isinstance(source, Path):
        page.spot(shipyard.own.references[source], box, partial(shipyard.open, source))
    else:
        tip = Tip(design.name, f"{design.about or ''} Opens a copy of it.")
        page.spot(source, box, lambda: shipyard.take(ShipEditor(Draft.based_on(design))), tip)
