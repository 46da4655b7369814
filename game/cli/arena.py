"""`voidhelm arena`."""

import os
import time
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.progress import track
from rich.table import Table

from game.ai.by_name import bot_names
from game.arena.series import Series, wilson_interval
from game.catalog.library import load_scenario
from game.cli.options import (
    PLAYERS_HELP,
    AsJson,
    House,
    console,
    house_rules,
    parse_players,
    print_json,
)


def arena(
    scenario: Annotated[str, typer.Argument(help="An id or a file.")],
    players: Annotated[str, typer.Option(help=PLAYERS_HELP)],
    games: Annotated[int, typer.Option(min=1, max=1_000_000)] = 100,
    seed: Annotated[int, typer.Option(help="The seed of the first game.")] = 1,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=256, help="Processes. Default: one a core.")
    ] = None,
    record: Annotated[Path | None, typer.Option(help="A folder for a replay of each game.")] = None,
    house: House = None,
    as_json: AsJson = False,
) -> None:
    """Have bots play each other without a window, swapping sides each game."""
    chosen = load_scenario(scenario)
    seated, rules = (
        parse_players(players, len(chosen.plan.sides), bot_names()),
        house_rules(house, chosen.plan.rulebook),
    )
    series = Series(chosen, seated, games, seed, record, rules)
    started, errors = time.perf_counter(), Console(stderr=True)
    quiet = not errors.is_terminal
    battles = track(
        series.battles(jobs or os.cpu_count() or 1),
        "Playing",
        games,
        console=errors,
        transient=True,
        disable=quiet,
    )
    summary = series.summary(list(battles), time.perf_counter() - started)
    if as_json:
        print_json(summary)
    else:
        _print(summary)


def _print(summary: dict[str, Any]) -> None:
    games = summary["games"]
    table = Table("", "Games", "Share", "95% interval", box=None, pad_edge=False)
    rows = [
        *((f"{player} wins", wins) for player, wins in summary["wins"].items()),
        *((f"side {side} wins", wins) for side, wins in summary["side_wins"].items()),
        ("drawn", summary["draws"]),
        ("decided by the objective", summary["endings"]["objective"]),
        ("decided by losses", summary["endings"]["losses"]),
        ("at the round limit", summary["at_round_limit"]),
    ]
    for label, count in rows:
        low, high = wilson_interval(count, games)
        table.add_row(label, str(count), f"{count / games:.1%}", f"{low:.1%} to {high:.1%}")
    first_hit = summary["median_first_hit_round"]
    console().print(
        table,
        f"Median length {summary['median_rounds']:g} rounds"
        + (f", first hit in round {first_hit:g}" if first_hit else ""),
        f"From round 3, {summary['shared_hex_share']:.0%} of activations ended in a shared hex",
        f"{games} games and {summary['orders']} orders in {summary['seconds']:.1f} s; "
        f"slowest activation {1000 * summary['slowest_activation_seconds']:.0f} ms",
        sep="\n",
    )
