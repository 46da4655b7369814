import pytest

from components.hexes import Hex
from components.identity import BATTLE
from components.map import Position
from components.turns import Turn
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.battle.battle import Battle
from tests.support import void
from tests.support.battles import ScriptedBattle, label


def place_after(drill, name, ship="a"):
    """Where the bot leaves the ship in round 3. Dice fall as they will."""
    drill.set(BATTLE, Turn, round=3).view(ship)
    battle, bot = Battle(drill.battle.snapshot()), make_bot(name, 1, 0)
    while battle.view(0).one(Turn).active == ship:
        battle.submit(0, decide(bot, battle.view(0), 0))
    return battle.view(0).get(ship, Position).hex


def torn(**options):
    """The beacon is 3 AU south of ship "a", and the enemy 5 AU north."""
    return void.meeting(distance=5, beacon=(0, 8), **options)


def test_each_yardstick_goes_its_own_way():
    assert place_after(torn(), "anchored") == (0, 5)
    assert place_after(torn(), "charger").distance(Hex(0, 0)) <= 3
    assert place_after(torn(), "squatter").distance(Hex(0, 8)) <= 1


@pytest.mark.parametrize("name", ["officer", "admiral", "charger", "squatter"])
def test_it_keeps_out_of_a_storm_when_another_hex_would_do(name):
    usual = place_after(torn(), name)
    storm = {"hazards": [{"kind": "storm", "at": [label(usual), label((0, 5))], "begins": 1}]}
    assert place_after(torn(marks=storm), name) not in (usual, (0, 5))


def test_it_goes_to_the_beacon_that_its_ally_has_not_taken():
    pair = {"beacons": [{"at": label(it)} for it in ((-3, 4), (3, 1))]}
    ours = [("a", void.starship(), (0, 2)), ("c", void.starship(), (3, 1))]
    drill = ScriptedBattle(ours, [("b", void.starship(), (0, -8))], marks=pair).end("c")
    assert place_after(drill, "officer").distance(Hex(-3, 4)) <= 1


def test_it_moves_round_the_enemy_for_crossfire():
    ours = [("a", void.starship(), (1, 1)), ("c", void.starship(), (0, 1))]
    drill = ScriptedBattle(ours, [("b", void.starship(), (0, 0), "north")])
    assert place_after(drill, "officer") in ((1, -1), (2, -2), (1, -2), (0, -1), (-1, 0))
