"""`voidhelm roll-ship`."""

from typing import Annotated

import typer

from game.catalog.library import fresh_seed
from game.catalog.void import rolled_ships
from game.catalog.writing import as_toml
from game.cli.options import Force, Output, write_out


def roll_ship(
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same ship.")] = None,
    output: Output = None,
    force: Force = False,
) -> None:
    """Roll a Void ship and print its TOML."""
    rolled = rolled_ships.roll_ship(fresh_seed() if seed is None else seed)
    dice = (f"{stat} {'+'.join(map(str, faces))}" for stat, faces in rolled.dice.items())
    notes = [
        f"Seed {rolled.seed}: {', '.join(dice)}",
        *(f"{trait.name}: {trait.description}" for trait in rolled.design.traits),
    ]
    file = as_toml(rolled.design.content())
    write_out("".join(f"# {note}\n" for note in notes) + file, output, force)
