"""Broken invariants that random play found, each staged."""

from components.crew import Duty
from components.map import Position
from components.shields import ShieldPool
from components.void.ship import DisabledSystems, System
from systems.boarding.void import BoardByAirlock, RecallBoarders
from systems.crew.posts import TakePost
from systems.movement.moves import Face
from tests.support.battles import duel


def test_a_boarder_does_not_come_home_to_a_post_that_the_ships_mind_has_taken():
    drill = duel("void/ghost", "void/standard", distance=1).move("a", (0, 0))
    drill.set("b", ShieldPool, points=0).give(BoardByAirlock("a", "b", ("a/crew-2",)))
    drill.give(TakePost("a", "a/mind", "a/guns")).give(RecallBoarders("a", "b"), 1)
    assert drill.get("a/crew-2", Duty).station is None


def test_drifting_does_not_let_a_dead_ship_turn_in_its_next_activation():
    drill = duel("void/standard", "void/standard", distance=5)
    drill.set("a", DisabledSystems, disabled=(System.REACTOR,)).finish_round()
    assert drill.get("a", Position).hex == (0, 4)
    assert drill.refusal(Face("a", 1))
