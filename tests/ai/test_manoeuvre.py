import pytest

from components.hexes import Hex
from components.identity import BATTLE
from components.map import Position
from components.turns import Activated, Turn
from components.victory import Beacons
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.position_value import PositionValue
from game.ai.search_memory import SearchMemory
from game.ai.weights import weights_for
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


def far_beacon(holder):
    """Only a run reaches it. An enemy that has acted, of this cost, stands there."""
    ours = [("a", void.starship(), (0, 5))]
    theirs = [("b", void.starship(cost=holder), (0, 0)), ("d", void.starship(), (0, 7))]
    drill = ScriptedBattle(ours, theirs, beacon=(0, 0))
    return drill.edit(lambda table: [table.put(it, Activated(0)) for it in "bd"])


@pytest.mark.parametrize("name", ["officer", "admiral"])
def test_it_gives_up_its_shot_for_a_run_only_if_that_changes_who_scores(name):
    def last_chance(holder):
        drill = far_beacon(holder)
        return drill.set(BATTLE, Beacons, points=(0, 3)) if holder < 20 else drill

    assert place_after(last_chance(15), name).distance(Hex(0, 0)) <= 1
    assert place_after(last_chance(25), name).distance(Hex(0, 0)) > 1


def test_a_ship_fears_only_the_fire_that_it_would_draw_off_its_ally():
    def drawn(own, ally):
        ours = [("a", void.starship(**own), (1, 1)), ("c", void.starship(**ally), (-1, 2))]
        view = ScriptedBattle(ours, [("b", void.starship(), (0, 0))]).view("a")
        value = PositionValue(view, "a", weights_for("officer", None, "void"), SearchMemory())
        return value.drawn_fire(value.here)

    frail = {"hul": 4, "shields": 0}
    assert drawn(frail, {}) > 0
    assert drawn({}, frail) == 0
