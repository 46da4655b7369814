"""Who wins each scenario between officers, and how a side fares that stops moving.

Run `python -m tests.tools.benchmarks.scenarios [GAMES [SEED [ID ...]]]`.
"""

import sys

from game.arena.bot_battle import fight
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, scenario_ids
from tests.tools.benchmarks.tally import on_all_cores, row, share


def team_won(job):
    """The team is played by the bot, and all others by officers."""
    identity, team, bot, seed = job
    scenario = load_scenario(identity)
    teams = scenario.plan.teams()
    players = [bot if it == team else "officer" for it in teams]
    return teams.index(team) in fight(deploy(scenario), players, seed).winning_sides


def measure(identity, games, seed):
    def wins(team, bot, number):
        jobs = [(identity, team, bot, seed + game) for game in range(number)]
        return share(sum(on_all_cores(team_won, jobs)), number)

    plan = load_scenario(identity).plan
    anchored = (wins(team, "anchored", games // 2) for team in (0, 1))
    kind = (plan.grade or "versus") + ", hazards" * bool(plan.map.hazards)
    row(f"`{identity}`", kind, wins(0, "officer", games), *anchored)


def main(games="80", seed="100000", *identities):
    for identity in identities or [it for it in scenario_ids() if not it.endswith("/fleet")]:
        measure(identity, int(games), int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
