"""The battles that the admiral learns from."""

from typing import NamedTuple

from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out
from game.battle.battle import Battle
from game.battle.record import Record
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, scenario_ids
from systems.core.chance import Stream

PLAYERS = ("officer",) * 8 + ("charger", "squatter")
MATCHES = (["admiral", "officer"], ["officer", "admiral"])


class Played(NamedTuple):
    players: list[str]
    record: Record


def scenario_for(rulebook, seed):
    others = [it for it in scenario_ids() if it.startswith(rulebook) and "armada" not in it]
    others = [it for it in others if len(load_scenario(it).plan.sides) == 2]
    kinds = (f"{rulebook}/fleet", *[f"{rulebook}/random"] * 2, others[seed // 4 % len(others)])
    return load_scenario(kinds[seed % 4], seed)


def play(rulebook, seed, players):
    battle = Battle.begin(deploy(scenario_for(rulebook, seed)), seed)
    play_out(battle, [make_bot(name, seed, side) for side, name in enumerate(players)])
    return Played(players, battle.record())


def between_officers(job):
    rulebook, seed = job
    dice = Stream(f"{seed}")
    return play(rulebook, seed, [dice.choice(PLAYERS) for _ in range(2)])


def with_the_admiral(job):
    rulebook, seed = job
    return play(rulebook, 1000 + seed, Stream(f"{seed}").choice(MATCHES))
