"""`voidhelm export`, `check` and `schema`."""

from typing import Annotated

import typer

from game.catalog.files import CatalogError, read_text
from game.catalog.library import is_shipped, load_either, locate
from game.catalog.scenarios import Scenario
from game.catalog.writing import as_toml, json_schema, scenario_content
from game.cli.options import BAD_INPUT, complain, console, print_file, print_json
from game.lab.datasheet import scenario_facts, ship_facts


def export(
    reference: Annotated[str, typer.Argument(help="An id, a file or a stat block.")],
    seed: Annotated[int, typer.Option(help="For a generated scenario.")] = 0,
) -> None:
    """Print a ship or a scenario as TOML, to start your own from."""
    kind = next((kind for kind in ("ship", "scenario") if is_shipped(kind, reference)), None)
    if kind:
        print_file(read_text(locate(reference, kind)[1]))
        return
    it = load_either(reference, seed)
    print_file(as_toml(scenario_content(it) if isinstance(it, Scenario) else it.content()))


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
        if isinstance(it, Scenario):
            words = f"the scenario {it.plan.name} ({scenario_facts(it)})"
        else:
            words = f"the ship {it.name} ({ship_facts(it)})"
        console().print(f"{typer.format_filename(file)}: OK, {words}", soft_wrap=True)
    if not sound:
        raise typer.Exit(BAD_INPUT)


def schema() -> None:
    """Print the JSON Schema of ship and scenario files, for an editor."""
    print_json(json_schema())
