"""The commands, and what bad input to any of them leads to."""

import sys

import typer

from game.ai.own_bot import BotFileError
from game.catalog.files import CatalogError
from game.cli.arena import arena
from game.cli.files import check, export, rules, schema
from game.cli.listing import list_installed
from game.cli.network import host, join
from game.cli.odds import odds
from game.cli.options import BAD_INPUT, UsageError, complain
from game.cli.play import lab, open_menu, play
from game.cli.printing import print_pdf
from game.cli.replay import replay
from game.cli.review import review
from game.cli.roll_ship import roll_ship
from game.cli.show import show
from game.cli.voyage import voyage
from game.network.invitations import NetworkError
from game.storage.disk import StorageError

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.command()(play)
app.command()(host)
app.command()(join)
app.command()(lab)
app.command()(odds)
app.command()(show)
app.command()(export)
app.command()(check)
app.command()(schema)
app.command()(rules)
app.command()(arena)
app.command()(replay)
app.command()(review)
app.command("print")(print_pdf)
app.command()(voyage)
app.command()(roll_ship)
app.command("list")(list_installed)


@app.callback(invoke_without_command=True)
def voidhelm(context: typer.Context) -> None:
    """Turn-based tactical space combat. With no command, opens the menu."""
    if context.invoked_subcommand is None:
        open_menu()


def run() -> None:
    try:
        app()
    except (BotFileError, CatalogError, NetworkError, StorageError, UsageError) as error:
        complain(error)
        sys.exit(BAD_INPUT)
