"""The standings, the log, and the ways to start, pass and give up."""

from functools import partial

import pygame
import pytest

from components.hexes import Hex
from components.hull import Hull
from components.identity import BATTLE
from components.map import Position
from components.modules.parts import Condition
from components.modules.shields import Deflector
from components.turns import Turn
from components.victory import Beacons, Fate
from game.catalog.library import load_scenario
from game.ui.panels.standings import _beacon_words, _leads, _objective, _round_end, standings_card
from systems.core.fleets import lose
from systems.objectives.beacons import may_win_this_round
from systems.power.modules.allocation import SetPower
from tests.support.battles import ScriptedBattle, design, duel, label, scenario
from tests.support.random_play import begin
from tests.support.window import Player

ALONE = ("human", "turret")
THEIRS = ("b", 30), ("c", 10), ("d", 10)


def one_against_three(**options):
    ours = [("a", design(cost=30), (0, 2))]
    theirs = [(name, design(cost=cost), (n, 0)) for n, (name, cost) in enumerate(THEIRS)]
    return Player.going_first(scenario(ours, theirs, **options), ALONE)


def test_each_teams_breaking_point_and_objective_are_on_screen():
    text = one_against_three(beacon=(0, 3)).text()
    assert "one more loss breaks it" in text
    assert "breaks if b is lost" in text
    assert "Side 0 | score 0 | 0/4" in text


@pytest.mark.parametrize(("others", "words"), [("c", "b or c"), ("cd", "b or 2 others")])
def test_the_standings_name_every_ship_whose_loss_would_break_a_fleet(others, words):
    costs = {"b": 10, **dict.fromkeys(others, 10), "e": 1, "f": 15 * len(others)}
    theirs = [(name, design(cost=cost), (n, 0)) for n, (name, cost) in enumerate(costs.items())]
    drill = ScriptedBattle([("a", design(), (0, 2))], theirs)
    drill.edit(lambda table: lose(table, "f", Fate.WITHDRAWN, ""))
    Player()
    card = standings_card(drill.battle.view(0), None, (0, 0), 1)
    assert f"cannot lose {words}" in dict(card.texts)


def test_the_attack_card_says_when_a_kill_would_break_a_fleet():
    player = one_against_three()
    assert "Its loss breaks Side 1" in player.hover("b").text()
    assert "Its loss breaks" not in player.hover("c").text()


def test_enemy_activations_in_a_row_and_the_end_of_the_round_are_announced():
    storm = {"hazards": [{"kind": "storm", "at": [label((0, 2))], "begins": 1}]}
    text = one_against_three(marks=storm, arrivals={"d": 2}).text()
    assert "Next, Side 1 acts 2 times running" in text
    assert "As this round ends | a will be struck | d arrives" in text


def test_a_past_activation_is_one_line_that_opens_and_marks_its_ships():
    player = one_against_three().click(Hex(0, 3)).wait().click("b").wait()
    player.end_activation()
    assert "a moves to I12" not in player.wait().text()
    line = min((it for it in player.spots() if it.startswith("log ")), key=lambda it: int(it[4:]))
    assert player.scene.log.ships_at(player.pixel(line)) == {"a", "b"}
    assert "a moves to I12" in player.click(line).text()


def test_a_scrolled_log_stays_put_and_counts_what_is_new():
    player = one_against_three()
    player.end_activation()
    player.wait().move("Roll log").wheel(-2)
    assert "to the newest" in player.text()
    assert "1 new above" in player.click(Hex(0, 3)).wait().text()
    assert "a moves to I12" not in player.text()
    assert "a moves to I12" in player.click("Roll log").text()


def test_the_enemy_waits_for_begin():
    player = Player()
    seed = next(n for n in range(99) if begin("modules/duel", n).sides_to_act() == [1])
    player.navigation.battle(load_scenario("modules/duel"), ("human", "officer"), seed)
    player.navigation.match.wait()
    for _ in range(30):
        player.frame(seconds=0.2)
    assert not player.battle.orders
    assert player.key(pygame.K_SPACE).wait().battle.orders


def test_only_the_first_battle_under_a_rulebook_says_how_it_differs():
    def briefing():
        return Player.going_first(load_scenario("void/duel"), ALONE).text()

    assert "Every shot lands. Position" in briefing()
    assert "Every shot lands. Position" not in briefing()


def test_pass_with_all_ends_the_round_and_no_more():
    player = Player.going_first(load_scenario("modules/fleet"), ALONE)
    player.key(pygame.K_ESCAPE).click("Pass with all").key(pygame.K_RETURN)
    while player.wait().battle.view(0).one(Turn).round == 1:
        pass
    given = [type(order).__name__ for side, order in player.wait().battle.orders if side == 0]
    assert given == ["Activate", "EndActivation"] * 3


def test_conceding_loses_and_restarting_begins_again():
    player = one_against_three().click(Hex(0, 3)).wait()
    player.key(pygame.K_ESCAPE).click("Restart").key(pygame.K_RETURN).wait()
    assert player.battle.view(0).get("a", Position).hex == (0, 2)
    player.key(pygame.K_ESCAPE).click("Concede").key(pygame.K_RETURN).wait()
    assert player.battle.outcome.winner == 1
    assert "taking 30 of 30 points" in player.text()


def test_escape_puts_a_hint_away():
    player = one_against_three().key(pygame.K_i).wait().key(pygame.K_ESCAPE)
    assert "Do it" not in player.text()
    assert not player.scene.modal


@pytest.mark.parametrize(("own_loss", "lead"), [(10, "on reserves"), (9, "on kills")])
def test_a_lead_is_on_kills_only_for_a_team_that_has_destroyed_more(own_loss, lead):
    ours = [("a", design(cost=60), (0, 2)), ("e", design(cost=own_loss), (1, 2))]
    theirs = [("b", design(cost=30), (0, 0)), ("c", design(cost=10), (1, 0))]
    drill = ScriptedBattle(ours, theirs)
    for ship in "ec":
        drill.edit(partial(lose, ship=ship, fate=Fate.OUT, cause=""))
    assert [it[1] for it in _leads(drill.battle.view(0))] == [f"Side 0 in front, {lead}"]


def test_a_lead_on_kills_does_not_hide_the_other_teams_lead_on_beacons():
    ours = [("a", design(cost=30), (0, 2))]
    theirs = [("b", design(cost=30), (0, 0)), ("c", design(cost=30), (1, 0))]
    drill = ScriptedBattle(ours, theirs, beacon=(0, 3)).set(BATTLE, Beacons, points=(0, 1))
    drill.edit(partial(lose, ship="c", fate=Fate.OUT, cause=""))
    lines = [it[1] for it in _leads(drill.battle.view(0))]
    assert lines == ["Side 0 in front, on kills", "Side 1 ahead on beacons"]


@pytest.mark.parametrize(
    ("points", "count", "words"),
    [((5, 4), "5/7", "has 5, and needs 2 more"), ((6, 2), "6/6", None)],
)
def test_the_beacon_count_says_what_is_needed_and_never_passes_its_goal(points, count, words):
    drill = duel(beacon=(0, 3), rules={"beacon_goal": 3, "beacon_lead": 3})
    view = drill.set(BATTLE, Beacons, points=points).battle.view(0)
    assert _objective(view, 0) == ("beacon", count)
    assert _beacon_words(view, 0) == (
        f" On beacons it {words} if no other scores." if words else ""
    )


def test_a_lead_towards_breaking_the_enemy_does_not_hide_its_better_score():
    """It has lost 20 of the 120 that would break it, and they 10 of 24."""
    ours = [("a", design(cost=90), (0, 2)), ("d", design(cost=90), (2, 2))]
    theirs = [("b", design(cost=30), (0, 0)), ("c", design(cost=10), (1, 0))]
    drill = ScriptedBattle([*ours, ("e", design(cost=20), (1, 2))], theirs)
    for ship in "ec":
        drill.edit(partial(lose, ship=ship, fate=Fate.OUT, cause=""))
    lines = [it[1] for it in _leads(drill.battle.view(0))]
    assert lines == ["Side 0 in front, on reserves", "Side 1 ahead on score"]


def test_a_fire_is_announced_however_much_else_is_wrong():
    drill = duel().set("b", Hull, points=0).set("b/sensors", Condition, burning=True)
    drill.end("a").give(SetPower("b", "b/gravity", 0)).set("b", Deflector, down_for=2)
    assert ("fire", "b burns") in [it[:2] for it in _round_end(drill.view("b"))]


@pytest.mark.parametrize(("goal", "warned"), [(1, True), (2, False)])
def test_a_round_that_could_be_won_on_beacons_is_announced(goal, warned):
    rules = {"beacon_goal": goal, "beacon_first_round": 1}
    text = one_against_three(beacon=(0, 3), rules=rules).text()
    assert ("2 teams can win this round" in text) is warned


@pytest.mark.parametrize(("beacon", "may"), [((0, 3), True), ((0, -2), False)])
def test_a_team_that_has_acted_may_win_only_by_a_beacon_that_it_is_at(beacon, may):
    drill = duel(beacon=beacon, rules={"beacon_goal": 1, "beacon_first_round": 1})
    assert may_win_this_round(drill.view("a"), 0)
    assert may_win_this_round(drill.end("a").battle.view(0), 0) is may
