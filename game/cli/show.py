"""`voidhelm show`."""

from typing import Annotated

import typer
from rich.table import Table

from game.catalog.library import load_either
from game.catalog.scenarios import Scenario
from game.cli.options import console
from game.lab.datasheet import datasheet, order_of_battle, scenario_facts, ship_facts


def show(reference: Annotated[str, typer.Argument(help="An id or a file.")]) -> None:
    """Print a ship's sheet, or a scenario's briefing and fleets."""
    it, out = load_either(reference), console()
    if isinstance(it, Scenario):
        heading, sections = (
            [f"{it.plan.name} ({scenario_facts(it)})", it.plan.briefing],
            order_of_battle(it),
        )
    else:
        heading, sections = [f"{it.name} ({ship_facts(it)})", it.about or ""], datasheet(it)
    out.print(*filter(None, heading), sep="\n")
    for section in sections:
        table = Table(*section.columns, box=None, pad_edge=False)
        for row in section.rows:
            table.add_row(*row)
        out.print("", table, sep="")
