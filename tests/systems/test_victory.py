from components.hull import Hull
from components.turns import Turn
from components.victory import Ending, Fate, Lost
from systems.core.fleets import lose
from systems.core.turn_order import ActivationBegan
from systems.movement.moves import Withdraw
from systems.rounds.activations import Activate
from tests.support.battles import ScriptedBattle, design, duel


def fleet(prefix, r, costs):
    return [(f"{prefix}{n}", design(cost=cost), (n, r)) for n, cost in enumerate(costs)]


def put_out(drill, *ships):
    return drill.edit(lambda table: [lose(table, ship, Fate.OUT, "test") for ship in ships])


def test_the_higher_roll_goes_first_and_ties_roll_again():
    assert duel(opening_rolls=[3, 3, 2, 5]).get("battle", Turn).initiative == (1, 0)


def test_only_the_tied_teams_roll_again():
    three = fleet("a", 3, [1]), fleet("b", 0, [1]), fleet("c", -3, [1])
    assert ScriptedBattle(*three, opening_rolls=[2, 2, 4, 1, 6]).get("battle", Turn).initiative == (
        2,
        1,
        0,
    )


def test_teams_alternate_and_the_larger_finishes_alone():
    drill = ScriptedBattle(fleet("a", 3, [1, 1, 1]), fleet("b", -3, [1])).finish_round()
    assert [event.subject for event in drill.events(ActivationBegan)] == ["a0", "b0", "a1", "a2"]


def test_a_ship_acts_once_a_round_and_on_its_own_turn():
    drill = ScriptedBattle(fleet("a", 3, [1, 1]), fleet("b", -3, [1]))
    assert drill.battle.refusal(1, Activate("b0")) == "It is not your turn"
    assert drill.battle.refusal(0, Activate("b0")) == "That is not your ship"
    assert drill.end("a0").end("b0").battle.refusal(0, Activate("a0")) == "It has acted this round"


def test_a_team_breaks_at_sixty_percent():
    holds = put_out(ScriptedBattle(fleet("a", 3, [10]), fleet("b", -3, [59, 41])), "b0").end("a0")
    assert holds.battle.outcome is None
    breaks = put_out(ScriptedBattle(fleet("a", 3, [10]), fleet("b", -3, [60, 40])), "b0").end("a0")
    assert (breaks.battle.outcome.winner, breaks.battle.outcome.ending) == (0, Ending.BROKEN)


def test_teams_that_break_together_draw():
    drill = put_out(ScriptedBattle(fleet("a", 3, [7, 3]), fleet("b", -3, [7, 3])), "a0", "b0")
    assert drill.end("a1").battle.outcome.winner is None


def test_a_broken_third_team_leaves_and_the_others_fight_on():
    drill = ScriptedBattle(fleet("a", 3, [1]), fleet("b", 0, [1]), fleet("c", -3, [7, 3]))
    put_out(drill, "c0").end("a0")
    assert drill.get("c1", Lost).fate is Fate.WITHDRAWN
    assert drill.battle.outcome is None


def test_the_score_at_the_round_limit():
    drill = ScriptedBattle(
        [("a0", design(cost=30), (0, 4)), ("a1", design(cost=10), (0, 8))],
        fleet("b", -3, [8, 12, 50]),
        round_limit=2,
        beacon=(0, 4),
    )
    put_out(drill, "b0").set("b1", Hull, points=10).set("b2", Hull, points=11)
    outcome = drill.give(Withdraw("a1")).finish_round().finish_round().battle.outcome
    # 8 for the ship that is out, 6 for the one at half hull, and a tenth of 40 for the beacon.
    assert outcome.scores == (18, 5)
    assert (outcome.winner, outcome.ending) == (0, Ending.ROUND_LIMIT)


def test_equal_scores_draw():
    assert duel(round_limit=1).finish_round().battle.outcome.winner is None
