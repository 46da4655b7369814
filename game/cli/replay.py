"""`voidhelm replay`."""

from pathlib import Path
from typing import Annotated

import typer

from game.battle.verification import first_difference
from game.cli.play import open_window
from game.storage.battle_file import read_battle

DIFFERS = 1


def replay(
    file: Annotated[Path, typer.Argument(help="A replay or a save.")],
    verify: Annotated[
        bool, typer.Option("--verify", help="Play its orders again without a window, and compare.")
    ] = False,
) -> None:
    """Show a recorded battle."""
    record = read_battle(file).record
    if not verify:
        from game.ui.scenes.navigation import Navigation

        window = open_window()
        Navigation(window).replay(file)
        window.run()
    elif difference := first_difference(record):
        typer.echo(f"voidhelm: {file}: {difference}", err=True)
        raise typer.Exit(DIFFERS)
    else:
        typer.echo(f"Verified: {len(record.journal) - 1} orders give the same battle.")
