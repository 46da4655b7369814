import pytest

from components.hexes import Hex
from components.identity import BATTLE
from components.map import Position
from components.missions import Reinforcement
from components.turns import Turn
from components.victory import Ending, Fate, Lost
from game.catalog.deployment import deploy
from game.catalog.feasibility import impossible_missions
from game.catalog.files import CatalogError
from game.catalog.library import load_scenario, scenario_ids
from game.catalog.writing import as_toml, scenario_content
from systems.core.fleets import lose
from systems.core.turn_order import waiting
from systems.sensors.modules.cloaks import SwitchCloak
from tests.support.battles import ScriptedBattle, design, label, scenario
from tests.support.modules import fitted, sees

GOAL = (0, 3)


def sides(kind=None):
    return [
        [(f"{team}{n}", kind or design(), (n, r)) for n in range(3)]
        for team, r in (("a", 4), ("b", -4))
    ]


def mission(objective, kind=None, **options):
    return ScriptedBattle(*sides(kind), objectives=[objective], **options)


def ended_by(drill, ship, fate):
    return drill.edit(lambda table: lose(table, ship, fate, "test")).end("a2").battle.outcome


def verdict(outcome):
    return outcome and (outcome.winner, outcome.ending)


@pytest.mark.parametrize("fate", [Fate.OUT, Fate.WITHDRAWN, Fate.CAPTURED])
def test_a_marked_ship_that_is_lost_in_any_way_is_destroyed(fate):
    drill = mission({"kind": "destroy", "ships": ["b0"]})
    assert verdict(ended_by(drill, "b0", fate)) == (0, Ending.MISSION)


def test_another_ship_is_not_the_marked_one():
    assert ended_by(mission({"kind": "destroy", "ships": ["b0"]}), "b1", Fate.OUT) is None


@pytest.mark.parametrize(
    ("fate", "expected"),
    [
        (Fate.CAPTURED, (0, Ending.MISSION)),
        (Fate.SURRENDERED, (0, Ending.MISSION)),
        (Fate.OUT, (1, Ending.THWARTED)),
    ],
)
def test_a_prize_must_be_taken_whole(fate, expected):
    assert verdict(ended_by(mission({"kind": "capture", "ships": ["b0"]}), "b0", fate)) == expected


ESCORT = {"kind": "escort", "ships": ["a0"], "to": label(GOAL), "within": 0}


def test_an_escorted_ship_is_safe_once_it_ends_its_activation_in_the_goal():
    drill = mission(ESCORT).move("a0", GOAL)
    assert drill.battle.outcome is None
    assert verdict(drill.end("a0").battle.outcome) == (0, Ending.MISSION)


def test_its_escort_gains_nothing_by_reaching_the_goal():
    drill = mission(ESCORT | {"to": label((1, 3))}).move("a1", (1, 3)).end("a1")
    assert drill.battle.outcome is None
    assert not drill.find("a1", Lost)


def test_an_escort_fails_with_the_loss_of_its_charge():
    assert verdict(ended_by(mission(ESCORT), "a0", Fate.OUT)) == (1, Ending.THWARTED)


def test_ships_that_get_through_a_blockade_do_not_break_their_team():
    drill = mission({"kind": "blockade", "number": 3, "to": label((1, 4))}).end("a0").end("a1")
    assert [drill.get(ship, Lost).fate for ship in ("a0", "a1")] == [Fate.THROUGH] * 2
    assert drill.battle.outcome is None
    outcome = drill.end("a2").battle.outcome
    assert verdict(outcome) == (0, Ending.MISSION)
    assert outcome.scores[1] == 0


def test_a_blockade_holds_once_too_few_runners_are_left():
    drill = mission({"kind": "blockade", "number": 3, "to": label((0, -8))})
    assert verdict(ended_by(drill, "a0", Fate.OUT)) == (1, Ending.THWARTED)


@pytest.mark.parametrize(
    ("fate", "expected"), [(Fate.JUMPED, (0, Ending.MISSION)), (Fate.WITHDRAWN, None)]
)
def test_a_blockade_with_no_goal_is_run_by_jumping(fate, expected):
    assert verdict(ended_by(mission({"kind": "blockade", "number": 1}), "a0", fate)) == expected


def test_salvage_counts_crates_picked_up_and_not_cargo():
    drill = mission({"kind": "salvage", "number": 2}, "void/hauler", salvage=[(0, 4), (1, 4)])
    assert drill.end("a0").battle.outcome is None
    assert verdict(drill.end("a1").battle.outcome) == (0, Ending.MISSION)


@pytest.mark.parametrize(
    ("objective", "expected"),
    [
        ({"kind": "survive"}, (0, Ending.MISSION)),
        ({"kind": "destroy", "ships": ["b0"]}, (1, Ending.THWARTED)),
        (ESCORT, (1, Ending.THWARTED)),
    ],
)
def test_the_round_limit_settles_a_mission_whatever_the_score(objective, expected):
    loser = "a1" if expected[0] == 0 else "b1"
    drill = mission(objective, round_limit=1).edit(lambda t: lose(t, loser, Fate.OUT, "test"))
    assert verdict(drill.finish_round().battle.outcome) == expected


def test_a_reinforcement_takes_no_part_until_its_round():
    drill = ScriptedBattle(*sides(), arrivals={"a0": 3}).finish_round()
    assert not drill.find("a0", Position)
    assert "a0" not in waiting(drill.world, 0)
    assert drill.battle.view(1).get("a0", Reinforcement).round == 3
    assert drill.finish_round().get("a0", Position).hex == Hex(0, 4)
    assert "a0" in waiting(drill.world, 0)


def test_a_team_with_nothing_in_play_gets_its_reinforcements_early():
    ours = [("scout", design(cost=1), (0, 4)), ("relief", design(), (1, 4))]
    drill = ScriptedBattle(ours, sides()[1], arrivals={"relief": 9}).end("scout")
    drill.edit(lambda table: lose(table, "scout", Fate.OUT, "test")).finish_round()
    assert drill.get(BATTLE, Turn).round == 2
    assert drill.find("relief", Position)


@pytest.mark.parametrize(
    ("objective", "words"),
    [
        ({"kind": "destroy"}, "destroy needs ships"),
        ({"kind": "survive", "number": 2}, "survive takes no number"),
        ({"kind": "destroy", "ships": ["a0"]}, "b0"),
        ({"kind": "blockade", "number": 4}, "only 3 ships"),
        (ESCORT | {"to": "Z99"}, "not a hex of this map"),
    ],
)
def test_an_impossible_objective_says_why(objective, words):
    with pytest.raises(CatalogError, match=words):
        deploy(scenario(*sides(), objectives=[objective]))


def test_a_reinforcement_finds_a_cloaked_enemy_in_the_hex_where_it_arrives():
    ours = [("scout", design(), (0, 7)), ("relief", design(), (0, 0))]
    drill = ScriptedBattle(ours, [("lurker", fitted("cloak"), (0, 0))], arrivals={"relief": 2})
    assert not sees(drill.give(SwitchCloak("lurker")), "lurker")
    assert sees(drill.finish_round().move("relief", (0, 1)), "lurker")


@pytest.mark.parametrize("aim", ["destroy", "capture"])
def test_a_ship_that_gets_through_is_neither_destroyed_nor_captured(aim):
    drill = ScriptedBattle(*sides(), objectives=[ESCORT, {"kind": aim, "ships": ["a0"]}])
    assert verdict(drill.move("a0", GOAL).end("a0").battle.outcome) == (0, Ending.MISSION)


def test_a_marked_reinforcement_is_lost_when_its_team_breaks():
    scouts = [("scout", design(cost=50), (0, 0)), ("late", design(), (1, 0))]
    drill = ScriptedBattle(
        [("a", design(), (0, 4))],
        scouts,
        [("neutral", design(), (0, -6))],
        objectives=[{"kind": "destroy", "ships": ["late"]}],
        arrivals={"late": 9},
    )
    drill.edit(lambda table: lose(table, "scout", Fate.OUT, "test")).end("a")
    assert drill.get("late", Lost).fate is Fate.WITHDRAWN
    assert verdict(drill.battle.outcome) == (0, Ending.MISSION)


@pytest.mark.parametrize(
    ("kind", "objective", "options", "words"),
    [
        ("solar/corsair", {"kind": "capture", "ships": ["b0"]}, {}, "b0 never surrenders"),
        ("solar/corsair", {"kind": "blockade", "number": 1}, {}, "0 of its ships can jump"),
        ("solar/corsair", {"kind": "salvage", "number": 2}, {"salvage": [GOAL]}, "there are 1"),
        ("modules/raider", {"kind": "salvage", "number": 1}, {"salvage": [GOAL]}, "pick up"),
        ("modules/freighter", ESCORT | {"to": label((0, -8))}, {"round_limit": 2}, "round limit"),
    ],
)
def test_check_names_a_mission_that_cannot_be_done(
    kind, objective, options, words, voidhelm, tmp_path
):
    content = scenario_content(scenario(*sides(kind), objectives=[objective], **options))
    (file := tmp_path / "mission.toml").write_text(as_toml(content), encoding="utf-8")
    assert words in " ".join(voidhelm("check", file).complaint.split())


@pytest.mark.parametrize("identity", scenario_ids())
def test_every_shipped_mission_can_be_done(identity):
    assert not [*impossible_missions(load_scenario(identity))]
