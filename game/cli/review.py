"""`voidhelm review`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.table import Table

from components.identity import BattleInfo
from game.catalog.designs import numbered
from game.cli.options import AsJson, UsageError, console, print_json
from game.lab import review as reviewing
from game.storage.battle_file import read_battle


def review(
    file: Annotated[Path, typer.Argument(help="A replay.")], as_json: AsJson = False
) -> None:
    """Print each team's chance to win over a finished battle, and the costliest activations."""
    saved = read_battle(file)
    if not saved.record.finished:
        raise UsageError(f"{file}: the battle is not over, and a review would show what is hidden")
    found = reviewing.review(
        saved.record, reviewing.reviewed_sides([it.player for it in saved.seats])
    )
    setting = saved.record.opening.setting
    teams = numbered([setting.team_name(team) for team in setting.teams])
    if as_json:
        print_json(_plain(found, teams))
    else:
        _print(found, teams, setting)


def _plain(found: reviewing.Review, teams: Sequence[str]) -> dict[str, Any]:
    def by_team(figures: Sequence[float]) -> dict[str, float]:
        return {team: round(it, 4) for team, it in zip(teams, figures, strict=True)}

    chances = [
        {"round": it.round, "ship": it.ship}
        | {"chance": by_team(it.chances), "choice": by_team(it.choice), "dice": by_team(it.dice)}
        for it in found.swings
    ]
    mistakes = [
        {"activation": found.swings.index(it.swing), "round": it.swing.round, "ship": it.swing.ship}
        | {"cost": round(it.cost, 4), "played": it.played, "better": it.gist, "why": it.why}
        | {"orders": it.better.steps}
        for it in found.mistakes
    ]
    return {"opening": by_team(found.opening), "chances": chances, "mistakes": mistakes}


def _print(found: reviewing.Review, teams: Sequence[str], setting: BattleInfo) -> None:
    table = Table("Round", "Ship", *teams, "Its choice", "Its dice", box=None, pad_edge=False)
    table.add_row("", "At the start", *(f"{it:.0%}" for it in found.opening))
    for swing in found.swings:
        team = setting.sides[swing.side].team
        parts = (f"{round(100 * it[team]):+}" for it in (swing.choice, swing.dice))
        table.add_row(str(swing.round), swing.ship, *(f"{it:.0%}" for it in swing.chances), *parts)
    out = console()
    out.print(table)
    for it in found.mistakes:
        out.print(
            f"\nRound {it.swing.round}: {it.swing.ship} {it.played}, at a cost of {it.cost:.0%}."
        )
        out.print(f"Better: {it.gist}. {it.why}".strip())
        out.print(f"In full: {it.better.words}.")
    if not found.mistakes:
        out.print("\nThe admiral finds no clear mistake.")
