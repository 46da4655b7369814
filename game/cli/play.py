"""The commands that open a window. They import pygame late, so that the others start quickly."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

from game.ai.by_name import HUMAN, bot_names
from game.catalog.library import DEFAULT_SCENARIO, fresh_seed, load_scenario, load_ship
from game.catalog.two_ship_setup import line_up
from game.cli.options import (
    PLAYERS_HELP,
    House,
    UsageError,
    house_rules,
    parse_players,
    rulebook_of,
)

if TYPE_CHECKING:
    from game.ui.window import Window

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")


def open_window() -> "Window":
    from game.ui.window import NoDisplayError, Window

    try:
        return Window.open()
    except NoDisplayError as error:
        raise UsageError(str(error)) from error


def open_menu() -> None:
    from game.ui.scenes.navigation import Navigation

    window = open_window()
    Navigation(window).launch()
    window.run()


def play(
    scenario: Annotated[str, typer.Argument(help="An id or a file.")] = DEFAULT_SCENARIO,
    players: Annotated[
        str | None,
        typer.Option(help=f"{PLAYERS_HELP} Default: the scenario's, or human,officer"),
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same dice.")] = None,
    house: House = None,
) -> None:
    """Open a battle."""
    from game.ui.scenes.navigation import Navigation

    seed = fresh_seed() if seed is None else seed
    chosen = load_scenario(scenario, seed)
    chosen = chosen.under(house_rules(house, chosen.plan.rulebook))
    default = ",".join(chosen.plan.players())
    seated = parse_players(
        default if players is None else players, len(chosen.plan.sides), [HUMAN, *bot_names()]
    )
    window = open_window()
    Navigation(window).battle(chosen, seated, seed)
    window.run()


def lab(
    attacker: Annotated[str | None, typer.Argument(help="A ship's id or file.")] = None,
    target: Annotated[str | None, typer.Argument(help="Default: the same ship.")] = None,
    house: House = None,
) -> None:
    """Open the Rules Lab."""
    from game.ui.scenes.navigation import Navigation

    pair = None
    if attacker:
        pair = load_ship(attacker), load_ship(target or attacker)
        line_up(*pair)
    rules = house_rules(house, pair[0].rulebook if pair else rulebook_of(house))
    window = open_window()
    Navigation(window).lab(pair, rules)
    window.run()
