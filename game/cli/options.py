"""What the commands share: options, output, and refusing bad input."""

import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console

from game.ai.by_name import BASELINES, RANKS, YARDSTICKS
from game.ai.own_bot import BotFile, load_bot
from game.ai.weights import temperaments
from game.catalog.books import BOOKS
from game.catalog.fields import slug, unknown
from game.catalog.files import read_toml
from game.catalog.house_rules import HouseRules
from game.storage.disk import replace_file

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]
Output = Annotated[Path | None, typer.Option("--output", "-o", help="Write to this file.")]
Force = Annotated[bool, typer.Option("--force", help="Let -o replace a file.")]
House = Annotated[Path | None, typer.Option("--house", help="A file of house rules.")]
PLAYERS_HELP = (
    f"One a side, from {', '.join((*RANKS, *BASELINES, *YARDSTICKS))}. "
    "Your own bot is the path of its .py file. "
    f"A rank may have a temperament, as in officer:{next(iter(temperaments()))}."
)
BAD_INPUT = 2


class UsageError(Exception):
    """Bad input. The message is for the user."""


def complain(problem: object) -> None:
    typer.echo(f"voidhelm: {problem}", err=True)


def console() -> Console:
    """Markup is off, so that a ship's name is only ever text."""
    return Console(markup=False, highlight=False, emoji=False)


def write_out(content: str | bytes, file: Path | None, force: bool) -> None:
    """As UTF-8 whatever the terminal uses, since it is meant to be saved."""
    raw = content.encode() if isinstance(content, str) else content
    if file is None:
        typer.echo(raw, nl=False)
    elif os.path.lexists(file) and not file.is_file():
        raise UsageError(f"{file} is not an ordinary file")
    elif file.exists() and not force:
        raise UsageError(f"{file} already exists. Add --force to replace it")
    else:
        replace_file(file.resolve(), raw)


def house_rules(file: Path | None, rulebook: str) -> HouseRules:
    return HouseRules.of_file(rulebook, file) if file else HouseRules(rulebook)


def rulebook_of(house: Path | None, otherwise: str = "") -> str:
    """The one that a file of house rules names."""
    given = {slug(key): value for key, value in read_toml(house).items()} if house else {}
    return parse_rulebook(str(given.get("rulebook", otherwise or next(iter(BOOKS)))))


def parse_rulebook(text: str) -> str:
    if slug(text) not in BOOKS:
        raise UsageError(unknown("rulebook", slug(text), BOOKS))
    return slug(text)


def print_json(value: Any) -> None:
    typer.echo(json.dumps(value, indent=2))


def parse_player(text: str, allowed: Sequence[str], option: str = "--players") -> str:
    if text.lower().endswith(".py"):
        load_bot(file := BotFile(text))
        return file
    if (player := ":".join(map(slug, text.split(":")))) not in allowed:
        raise UsageError(f"{option}: {unknown('player', player, allowed)}, or a .py file")
    return player


def parse_players(text: str, sides: int, allowed: Sequence[str]) -> tuple[str, ...]:
    players = tuple(parse_player(it.strip(), allowed) for it in text.split(","))
    if len(players) != sides:
        raise UsageError(f"--players: the scenario has {sides} sides, so name {sides} players")
    return players
