"""`voidhelm export`, `check`, `schema` and `rules`."""

import json
from typing import Annotated

import typer

from game.catalog.feasibility import impossible_missions
from game.catalog.files import CatalogError, read_text
from game.catalog.house_rules import HouseRules
from game.catalog.library import is_shipped, load_either, locate
from game.catalog.scenarios import Scenario
from game.catalog.writing import as_toml, json_schema, scenario_content
from game.cli.options import BAD_INPUT, Force, Output, complain, console, parse_rulebook, write_out
from game.lab.datasheet import scenario_facts, ship_facts


def export(
    reference: Annotated[str, typer.Argument(help="An id, a file or a stat block.")],
    seed: Annotated[int, typer.Option(help="For a generated scenario.")] = 0,
    output: Output = None,
    force: Force = False,
) -> None:
    """Print a ship or a scenario as TOML, to start your own from."""
    kind = next((kind for kind in ("ship", "scenario") if is_shipped(kind, reference)), None)
    if kind:
        text = read_text(locate(reference, kind)[1])
    else:
        it = load_either(reference, seed)
        text = as_toml(scenario_content(it) if isinstance(it, Scenario) else it.content())
    write_out(text, output, force)


def check(files: Annotated[list[str], typer.Argument(help="Files or ids.")]) -> None:
    """Say what is wrong with ships and scenarios."""
    sound = True
    for file in files:
        try:
            it = load_either(file)
        except CatalogError as error:
            complain(error)
            sound = False
            continue
        if isinstance(it, Scenario) and (faults := [*impossible_missions(it)]):
            complain("\n".join(f"{typer.format_filename(file)}: {fault}" for fault in faults))
            sound = False
            continue
        if isinstance(it, Scenario):
            words = f"the scenario {it.plan.name} ({scenario_facts(it)})"
        else:
            words = f"the ship {it.name} ({ship_facts(it)})"
        console().print(f"{typer.format_filename(file)}: OK, {words}", soft_wrap=True)
    if not sound:
        raise typer.Exit(BAD_INPUT)


def schema(output: Output = None, force: Force = False) -> None:
    """Print the JSON Schema of ship and scenario files, for an editor."""
    write_out(json.dumps(json_schema(), indent=2) + "\n", output, force)


def rules(
    rulebook: Annotated[str, typer.Argument(help="Such as modules.")],
    as_written: Annotated[
        bool, typer.Option("--as-written", help="Turn off the rulings that change its combat.")
    ] = False,
    output: Output = None,
    force: Force = False,
) -> None:
    """Print a file of house rules, with every number and switch, for --house."""
    usual = HouseRules(parse_rulebook(rulebook))
    write_out((usual.as_written() if as_written else usual).as_toml(), output, force)
