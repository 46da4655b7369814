"""Whether moving matters: the yardsticks against the officer, and how officers' battles go.

Run `python -m tests.tools.benchmarks.manoeuvre [GAMES [SEED [ID ...]]]`.
"""

import itertools
import math
import statistics
import sys

from components.map import Position, on_top
from components.turns import Deploying, Turn
from game.ai.by_name import make_bot
from game.ai.position_value import PositionValue
from game.ai.search_memory import SearchMemory
from game.ai.weights import weights_for
from game.arena.bot_battle import figures_of, play_out
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario
from systems.core.events import apply
from systems.core.fleets import on_map, team_of
from systems.core.turn_order import ActivationBegan
from systems.movement.moves import routes
from tests.tools.benchmarks.tally import on_all_cores, row, share

YARDSTICKS = {"anchored": 20, "charger": 25, "squatter": 40}


def is_a_choice(view, ship):
    """Whether every hex that does most for the objective costs a tenth of the best shot."""
    value = PositionValue(view, ship, weights_for("officer", None, view.rules.id), SearchMemory())

    def shot(place):
        return max((value.exposure.dealt_from(place, foe) for foe in value.foes), default=0)

    places = [value.here, *map(on_top, routes(view, ship))]
    gains = [value.objective(it.hex) for it in places]
    best = [it for it, gain in zip(places, gains, strict=True) if gain >= max(gains) - 0.01]
    # A ship may fire before it moves.
    return max(map(shot, [value.here, *best])) < 0.9 * max(map(shot, places))


def activations(battle):
    """Each from round 2, with its side's view as it began."""
    for side in (0, 1):
        view = battle.opening_view(side)
        for report in battle.reports(side):
            view, ship = apply(view, report), report.event.subject
            if isinstance(report.event, ActivationBegan) and on_map(view, ship):
                own = team_of(view, ship) == view.team
                if own and view.one(Turn).round > 1 and not view.has(ship, Deploying):
                    yield view, ship


def play(job):
    """One mirror in four is gone through activation by activation."""
    identity, players, seed = job
    battle = Battle.begin(deploy(load_scenario(identity, seed)), seed)
    play_out(battle, [make_bot(name, seed, side) for side, name in enumerate(players)])
    choices, tracks = [], {}
    for view, ship in activations(battle) if players[0] == players[1] and seed % 4 == 0 else ():
        choices.append(is_a_choice(view, ship))
        tracks.setdefault(ship, []).append(view.get(ship, Position).hex)
    returns = [
        a == c != b for it in tracks.values() for a, b, c in zip(it, it[1:], it[2:], strict=False)
    ]
    return figures_of(battle, 0), choices, returns


def yardstick_wins(identity, bot, games, first_seed):
    """Each seed is played from both sides. A bot that cannot move meets no hazards."""
    seeds = itertools.count(first_seed)
    if bot == "anchored":
        seeds = (it for it in seeds if not load_scenario(identity, it).plan.map.hazards)
    seatings = (bot, "officer"), ("officer", bot)
    jobs = [(identity, it, seed) for seed in itertools.islice(seeds, games // 2) for it in seatings]
    played = zip(jobs, on_all_cores(play, jobs), strict=True)
    return sum(seating.index(bot) in it.winning_sides for (_, seating, _), (it, _, _) in played)


def percent(by_battle):
    """The interval goes by battles, as the activations of one are not independent."""
    counts = [(sum(it), len(it)) for it in by_battle if it]
    total = sum(number for _, number in counts)
    mean = sum(hits for hits, _ in counts) / total
    error = 1.96 * math.hypot(*(hits - mean * number for hits, number in counts)) / total
    return f"{mean:.1%} ({100 * (mean - error):.0f} to {100 * (mean + error):.0f})"


def measure(identity, games, seed):
    for bot, most in YARDSTICKS.items():
        wins = yardstick_wins(identity, bot, games, seed)
        row(identity, f"{bot} beats the officer (at most {most}%)", share(wins, games))
    jobs = [(identity, ("officer", "officer"), seed + game) for game in range(games)]
    battles, choices, returns = zip(*on_all_cores(play, jobs), strict=True)
    shared = sum(it.shared_hexes for it in battles) / sum(it.late_activations for it in battles)
    won = [it.winning_sides for it in battles if it.winning_sides]
    by_objective = sum(it.ending == "objective" for it in battles)
    for label, figure in (
        ("ends in a shared hex (at most 15%)", f"{shared:.0%}"),
        ("decided by the objective (30 to 60%)", share(by_objective, games)),
        ("shot and objective differ (at least 20%)", percent(choices)),
        ("moves back to the hex just left", percent(returns)),
        ("the first side wins (45 to 55%)", share(won.count((0,)), len(won))),
        ("median rounds (5 to 8)", statistics.median(it.rounds for it in battles)),
        ("draws (at most 5%)", share(games - len(won), games)),
    ):
        row(identity, label, figure)


def main(games="400", seed="300000", *identities):
    usual = [f"{book}/{kind}" for kind in ("fleet", "random") for book in BOOKS]
    for identity in identities or usual:
        measure(identity, int(games), int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
