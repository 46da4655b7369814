"""The admiral against the other bots, and how true its model's chances were in those battles.

Run `python -m tests.tools.benchmarks.admiral [GAMES [GAMES_AGAINST_EACH_YARDSTICK [ID ...]]]`.
"""

import itertools
import sys
import time

from game.ai.by_name import YARDSTICKS, make_bot
from game.ai.lookahead.win_model import chances_to_win
from game.arena.bot_battle import play_out
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from tests.tools.benchmarks.tally import on_all_cores, row, share
from tests.tools.training.chances import positions

FIRST_SEED = 1_000_000
LEAST_CASES = 200


def play(job):
    """Whether the first player won, the admiral's slowest activation, and the model's forecasts."""
    identity, players, seed, side = job
    battle, seated = (
        Battle.begin(deploy(load_scenario(identity, seed)), seed),
        players[:: 1 - 2 * side],
    )
    bots = [make_bot(name, seed, n) for n, name in enumerate(seated)]
    slowest = play_out(battle, bots, time.process_time)  # as every core is in use
    winner, forecasts = battle.outcome.winner, []
    if players == ("admiral", "officer") and winner is not None:
        forecasts = [(chances_to_win(it)[0], winner == 0) for it in positions(battle.record())]
    return winner == side, slowest, forecasts


def match(identity, players, games):
    """Each seed is played from both sides. A bot that cannot move meets no hazards."""
    seeds = itertools.count(FIRST_SEED)
    if "anchored" in players:
        seeds = (it for it in seeds if not load_scenario(identity, it).plan.map.hazards)
    jobs = [
        (identity, players, it, side)
        for it in itertools.islice(seeds, games // 2)
        for side in (0, 1)
    ]
    wins, times, forecasts = zip(*on_all_cores(play, jobs), strict=True)
    row(identity, " beats ".join(players), share(sum(wins), games), f"slowest {max(times):.2f} s")
    return [*itertools.chain(*forecasts)]


def main(games="200", fewer="200", *identities):
    forecasts = []
    for identity in identities or [f"{it}/{kind}" for kind in ("fleet", "random") for it in BOOKS]:
        forecasts += match(identity, ("admiral", "officer"), int(games))
        for players in (*(("admiral", it) for it in YARDSTICKS), ("officer", "cadet")):
            match(identity, players, int(fewer))
    for tenth in range(10):
        cases = [it for it in forecasts if min(9, int(10 * it[0])) == tenth]
        if len(cases) >= LEAST_CASES:
            said, won = (100 * sum(it) / len(cases) for it in zip(*cases, strict=True))
            row(f"The model said {said:.1f}%", f"{won:.1f}% won", f"{len(cases)} positions")


if __name__ == "__main__":
    main(*sys.argv[1:])
