"""`voidhelm show`."""

from typing import Annotated

import typer
from rich.table import Table

from game.catalog.books import BOOKS
from game.catalog.library import load_ship
from game.cli.options import console
from game.lab.datasheet import datasheet


def show(ship: Annotated[str, typer.Argument(help="A ship's id or file.")]) -> None:
    """Print a ship's sheet."""
    design, out = load_ship(ship), console()
    facts = design.hull_class, BOOKS[design.rulebook].title, f"{design.total_cost} points"
    out.print(f"{design.name} ({', '.join(facts)})", *filter(None, [design.about]), sep="\n")
    for section in datasheet(design):
        table = Table(*section.columns, box=None, pad_edge=False)
        for row in section.rows:
            table.add_row(*row)
        out.print("", table, sep="")
