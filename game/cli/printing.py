"""`voidhelm print`. The PDF library and pygame are slow to load, so they are imported late."""

from pathlib import Path
from typing import Annotated

import typer

from game.battle.record import Record
from game.catalog.library import load_either
from game.cli.options import Force, UsageError, write_out
from game.storage.battle_file import read_battle


def _finished_battle(file: Path) -> Record:
    if not (record := read_battle(file).record).finished:
        raise UsageError(f"{file}: the battle is not over, and a report would show what is hidden")
    return record


def print_pdf(
    reference: Annotated[
        str, typer.Argument(help="A ship's or a scenario's id or file, or a replay.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The PDF file to write.")],
    seed: Annotated[int, typer.Option(help="For a generated scenario.")] = 0,
    force: Force = False,
) -> None:
    """Write a scenario's map and ship sheets, a ship's sheet, or a battle's report."""
    replay = reference.lower().endswith(".json")
    subject = _finished_battle(Path(reference)) if replay else load_either(reference, seed)
    from game.paper.documents import document
    from game.ui.widgets.fonts import system_font_for

    write_out(document(subject, system_font_for), output, force)
