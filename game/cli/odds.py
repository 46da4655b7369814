"""`voidhelm odds`."""

from fractions import Fraction
from typing import Annotated

import typer
from rich.table import Table

from game.battle.firing_range import try_attack
from game.catalog.library import load_ship
from game.catalog.scenarios import MOST_RADIUS
from game.cli.options import AsJson, console, print_json


def odds(
    attacker: Annotated[str, typer.Argument(help="A ship's id or file.")],
    target: Annotated[str, typer.Argument(help="A ship's id or file.")],
    weapon: Annotated[str, typer.Option(help="A weapon's id, such as blaster.")],
    distance: Annotated[int, typer.Option("--range", min=0, max=2 * MOST_RADIUS, help="In AU.")],
    hull: Annotated[int | None, typer.Option(min=0, help="The target's present hull.")] = None,
    shields: Annotated[int | None, typer.Option(min=0, help="Its present shields.")] = None,
    as_json: AsJson = False,
) -> None:
    """Print the exact odds of one attack in open space."""
    ships = load_ship(attacker), load_ship(target)
    trial = try_attack(*ships, weapon, distance, hull, shields)
    chances = {"hit": trial.odds.hit, "critical": trial.odds.critical, "out": trial.odds.out}
    if as_json:
        losses = {str(points): str(chance) for points, chance in trial.odds.hull_loss.items()}
        print_json({key: str(chance) for key, chance in chances.items()} | {"hull_loss": losses})
        return
    out = console()
    out.print(f"{ships[0].name} {trial.weapon.lower()} at {ships[1].name}, {distance} AU")
    out.print(
        ", ".join(f"{factor.name} {factor.value:{'+' * factor.signed}}" for factor in trial.factors)
    )
    table = Table("Outcome", "Chance", "Exactly", box=None, pad_edge=False)
    for name, chance in chances.items():
        table.add_row(name, *_figures(chance))
    for points, chance in trial.odds.hull_loss.items():
        table.add_row(f"lose {points} hull", *_figures(chance))
    out.print(table)
    out.print(f"Expected hull loss: {trial.odds.mean_hull_loss:.2f}")


def _figures(chance: Fraction) -> tuple[str, str]:
    return f"{float(chance):7.2%}", str(chance)
