"""Random play of every rulebook repeats, can be saved anywhere, and always ends."""

import json
import os
import subprocess
import sys

import pytest

from game.arena.bot_battle import digest
from game.battle.battle import Battle
from game.registry import RULEBOOKS
from game.storage.battle_file import BattleEncoder, read_battle
from game.storage.codec import decode_change, encode, plain_change
from systems.core.chance import Roller, Stream
from systems.core.what_if import resolve_on_view
from systems.rounds.activations import Concede, EndActivation
from tests.support.brawls import BRAWLS, begin, play, played
from tests.support.invariants import assert_invariants
from tests.support.random_play import curious_orders, world_of
from tests.support.seeds import EVERY, SHORT, replayed, seeded


@seeded(SHORT)
def test_the_same_seed_and_orders_give_the_same_battle_even_interleaved(scenario, seed):
    first, twins = played(scenario, seed), [begin(scenario, seed), begin(scenario, seed)]
    for side, order in first.orders:
        for twin in twins:
            twin.submit(side, order)
    assert twins[0].history == twins[1].history == first.history


def test_the_same_battle_in_any_process():
    script = (
        "from tests.support.brawls import played; from game.arena.bot_battle import digest;"
        f"print(*(digest(played(each, 0)) for each in {SHORT}))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.split() == [digest(played(each, 0)) for each in SHORT]


@seeded(SHORT)
def test_saving_and_loading_at_every_decision_changes_nothing(scenario, seed):
    straight, battle = played(scenario, seed), begin(scenario, seed)
    history, told = list(battle.history), list(battle.reports(0))
    for side, order in straight.orders:
        snapshot = battle.snapshot()
        # Whatever the last order changed goes through JSON, and so in time does everything.
        changed = {change for report in battle.history for change in report.changes}
        assert {decode_change(json.loads(encode(plain_change(c)))) for c in changed} == changed
        battle = Battle(snapshot)
        battle.submit(side, order)
        history += battle.history
        told += battle.reports(0)
    assert history == straight.history
    assert told == straight.reports(0)


@pytest.mark.parametrize("scenario", [each for each in EVERY if not each.endswith("armada")])
def test_so_does_going_through_a_file(scenario, tmp_path):
    straight, battle, file = played(scenario, 0), begin(scenario, 0), tmp_path / "battle.json"
    stride = len(straight.orders) // 3
    for number, (side, order) in enumerate(straight.orders):
        if number < 3 or number % stride == 0:
            BattleEncoder(battle).encoded([]).write(file)
            battle = Battle.resume(read_battle(file).record)
        battle.submit(side, order)
    assert battle.record() == straight.record()


@seeded(EVERY)
def test_random_play_always_ends_with_every_invariant_kept(scenario, seed):
    for number, (battle, side, order) in enumerate(replayed(scenario, seed)):
        if not isinstance(order, EndActivation):
            # Previews and bots try orders on a view, where the hidden things are missing.
            resolve_on_view(battle.view(side), order, Roller(Stream("trial").face))
        if number % (2 if scenario in BRAWLS else 7) == 0:
            assert_invariants(world_of(battle))
    assert_invariants(world_of(battle))
    assert battle.outcome


@pytest.mark.parametrize("rulebook", RULEBOOKS)
def test_every_kind_of_order_is_reached_through_an_offer(rulebook):
    missing = {*RULEBOOKS[rulebook].orders} - {Concede}
    scenarios = [each for each in EVERY if each.startswith(rulebook)]
    missing -= {type(order) for each in scenarios for _, order in played(each, 0).orders}
    crowded = next((each for each in scenarios if each in BRAWLS), f"{rulebook}/fleet")
    for seed in range(1, 30):
        for _, _, order in play(crowded, seed, curious_orders):
            missing.discard(type(order))
            if not missing:
                return
    pytest.fail(f"never offered: {missing}")
