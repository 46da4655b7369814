import pytest

from components.map import Arc
from game.battle.battle import IllegalOrderError
from systems.power.modules.allocation import SetPower
from systems.shields.modules import DirectShields
from tests.support.battles import design, duel


def test_undo_takes_back_each_order_whole():
    drill = duel(design(drones=["anti-missile"]), distance=6, nebulae=[(0, 4)])
    battle = drill.battle
    start, views = battle.snapshot(), [battle.view(side).contents() for side in (0, 1)]
    drill.give(SetPower("a", "a/blaster", 3)).move("a", (0, 4)).give(DirectShields("a", Arc.AFT))
    while battle.can_undo(0):
        battle.undo(0)
    assert battle.snapshot() == start
    assert [battle.view(side).contents() for side in (0, 1)] == views
    assert not any((battle.orders, battle.history, battle.reports(1)))


def test_a_roll_cannot_be_taken_back_nor_what_came_before_it():
    drill = duel(distance=5).move("a", (0, 4)).fire("a", "blaster", "b", 1)
    with pytest.raises(IllegalOrderError):
        drill.battle.undo(0)
    drill.give(DirectShields("a", Arc.AFT)).battle.undo(0)
    assert not drill.battle.can_undo(0)


def test_one_side_cannot_undo_for_another():
    assert not duel(distance=5).move("a", (0, 4)).battle.can_undo(1)


def test_a_sighting_cannot_be_taken_back():
    assert not duel(distance=2, nebulae=[(0, 0)]).move("a", (0, 1)).battle.can_undo(0)


def test_nor_can_finding_a_hiding_place_empty():
    drill = duel(distance=6, nebulae=[(0, 0), (0, 4)])
    assert not drill.move("a", (0, 5)).battle.can_undo(0)
    drill = duel(distance=6, nebulae=[(0, 0), (0, 4)])
    assert drill.move("a", (0, 7)).battle.can_undo(0)


def test_nor_can_slipping_into_hiding_while_an_enemy_is_unseen():
    drill = duel(distance=6, nebulae=[(0, 0), (0, 5)])
    assert not drill.move("a", (0, 5)).battle.can_undo(0)
