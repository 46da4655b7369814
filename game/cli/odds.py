"""`voidhelm odds`."""

from fractions import Fraction
from typing import Annotated

import typer
from rich.table import Column, Table

from game.catalog.library import load_ship
from game.catalog.maps import MOST_RADIUS
from game.cli.options import AsJson, House, console, house_rules, print_json
from game.lab.single_attack import Trial, try_attacks


def odds(
    attacker: Annotated[str, typer.Argument(help="A ship's id or file.")],
    target: Annotated[str, typer.Argument(help="A ship's id or file.")],
    weapon: Annotated[str, typer.Option(help="A weapon's id, such as blaster.")],
    distance: Annotated[
        int | None, typer.Option("--range", min=0, max=2 * MOST_RADIUS, help="In AU. Default: all.")
    ] = None,
    hull: Annotated[int | None, typer.Option(min=0, help="The target's present hull.")] = None,
    shields: Annotated[int | None, typer.Option(min=0, help="Its present shields.")] = None,
    house: House = None,
    as_json: AsJson = False,
) -> None:
    """Print the exact odds of one attack in open space."""
    ships = load_ship(attacker), load_ship(target)
    trials = try_attacks(
        *ships, weapon, distance, hull, shields, house_rules(house, ships[0].rulebook)
    )
    heading = f"{ships[0].name} {trials[0].weapon.lower()} at {ships[1].name}"
    if as_json:
        rows = [{"range": trial.distance} | _exactly(trial) for trial in trials]
        print_json({"ranges": rows} if distance is None else _exactly(trials[0]))
    elif distance is None:
        _print_ranges(heading, trials)
    else:
        _print_one(heading, trials[0])


def _chances(trial: Trial) -> dict[str, Fraction]:
    return {"hit": trial.odds.hit, "critical": trial.odds.critical, "out": trial.odds.out}


def _exactly(trial: Trial) -> dict[str, object]:
    losses = {str(points): str(chance) for points, chance in trial.odds.hull_loss.items()}
    return {**{key: str(chance) for key, chance in _chances(trial).items()}, "hull_loss": losses}


def _print_ranges(heading: str, trials: list[Trial]) -> None:
    columns = "AU", "Hit", "Critical", "Out", "Expected damage", "Expected hull loss"
    table = Table(*(Column(name, justify="right") for name in columns), box=None, pad_edge=False)
    for trial in trials:
        table.add_row(
            f"{trial.distance}{'+' * (trial.boundless and trial is trials[-1])}",
            *(f"{float(chance):.2%}" for chance in _chances(trial).values()),
            *(f"{mean:.2f}" for mean in (trial.odds.wear, trial.odds.mean_hull_loss)),
        )
    console().print(heading, table, sep="\n")


def _print_one(heading: str, trial: Trial) -> None:
    out = console()
    out.print(f"{heading}, {trial.distance} AU")
    out.print(", ".join(f"{it.name} {it.figure}".replace("−", "-") for it in trial.factors))
    table = Table("Outcome", "Chance", "Exactly", box=None, pad_edge=False)
    for name, chance in _chances(trial).items():
        table.add_row(name, *_figures(chance))
    for points, chance in trial.odds.hull_loss.items():
        table.add_row(f"lose {points} hull", *_figures(chance))
    out.print(table)
    out.print(f"Expected hull loss: {trial.odds.mean_hull_loss:.2f}")


def _figures(chance: Fraction) -> tuple[str, str]:
    return f"{float(chance):7.2%}", str(chance)
