"""`voidhelm voyage`."""

import os
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track

from components.voyage import Difficulty
from game.arena.series import wilson_interval, worker_pool
from game.catalog.fields import slug, unknown
from game.catalog.library import fresh_seed
from game.cli.options import (
    AsJson,
    House,
    UsageError,
    console,
    house_rules,
    print_json,
    rulebook_of,
)
from game.cli.play import open_window
from game.voyage.captain_bot import CaptainKind, VoyageResult, play_voyage, summary
from game.voyage.catalog import VOYAGES
from game.voyage.voyage import Voyage


def voyage(
    rules: Annotated[str | None, typer.Option(help=f"One of {', '.join(VOYAGES)}.")] = None,
    seed: Annotated[int | None, typer.Option(help="The same seed gives the same sector.")] = None,
    auto: Annotated[bool, typer.Option("--auto", help="Have a bot play, with no window.")] = False,
    games: Annotated[int, typer.Option(min=1, max=100_000, help="How many the bot plays.")] = 1,
    captain: Annotated[
        CaptainKind | None, typer.Option(case_sensitive=False, help="Which bot plays.")
    ] = None,
    difficulty: Annotated[
        Difficulty | None, typer.Option(case_sensitive=False, help="Normal, unless it is given.")
    ] = None,
    house: House = None,
    as_json: AsJson = False,
) -> None:
    """Open a voyage, or have a bot play some."""
    rulebook = rulebook_of(house, "void") if rules is None else slug(rules)
    if rulebook not in VOYAGES:
        raise UsageError(f"--rules: {unknown('rulebook', rulebook, VOYAGES)}")
    changed = house_rules(house, rulebook)
    level = difficulty or Difficulty.NORMAL
    if auto:
        first = 1 if seed is None else seed
        play = partial(
            play_voyage,
            rulebook,
            house=changed,
            captain=captain or CaptainKind.SENSIBLE,
            difficulty=level,
        )
        _report(play, range(first, first + games), as_json)
        return
    if as_json or captain or games > 1:
        raise UsageError("--games, --captain and --json need --auto")
    from game.ui.scenes.navigation import Navigation

    window = open_window()
    voyages = Navigation(window).voyages
    if rules is None and seed is None and house is None and difficulty is None:
        voyages.voyage_list()
    else:
        voyages.begin(
            Voyage.begin(
                rulebook, fresh_seed() if seed is None else seed, house=changed, difficulty=level
            )
        )
    window.run()


def _report(play: Callable[[int], VoyageResult], seeds: range, as_json: bool) -> None:
    errors = Console(stderr=True)
    with worker_pool(min(len(seeds), os.cpu_count() or 1)) as pool:
        sailing = pool.imap(play, seeds)
        result = summary(
            list(
                track(
                    sailing,
                    "Sailing",
                    len(seeds),
                    console=errors,
                    transient=True,
                    disable=not errors.is_terminal,
                )
            )
        )
    if as_json:
        print_json(result)
        return
    low, high = wilson_interval(result["won"], result["games"])
    console().print(
        f"{result['won']} of {result['games']} won ({low:.0%} to {high:.0%}, with 95% confidence). "
        f"Median {result['median_jobs']:g} jobs.",
        *(f"{number:5}  {words}" for words, number in result["endings"].items()),
        sep="\n",
    )
