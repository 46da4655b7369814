import pytest

from components.map import Position
from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out
from game.battle.battle import Battle, IllegalOrderError
from game.catalog.deployment import deploy
from game.match import worker
from game.match.match import Match
from systems.core.turn_order import waiting
from systems.rounds.activations import Activate
from tests.support.battles import design, scenario
from tests.support.random_play import opening

HUNT = deploy(
    scenario(
        [("a", "modules/corvette", (0, 0))],
        [("b", design(weapons=[]), (8, 0))],
        round_limit=12,
        fog=True,
    )
)


def without_a_match(contents, players):
    battle = Battle.begin(contents, 3)
    play_out(battle, [make_bot(name, 3, side) for side, name in enumerate(players)])
    return battle.record()


def play(match, orders=10_000):
    for _ in range(orders):
        if not match.outcome:
            match.wait()
            match.let_bots_play(may_order=True)
    return match


@pytest.mark.parametrize("players", [("officer", "random"), ("admiral", "cadet")])
def test_bots_in_the_worker_play_the_battle_that_they_would_anywhere(players):
    contents = opening("flotilla/duel")
    assert play(Match.begin(contents, players, 3)).record() == without_a_match(contents, players)


@pytest.mark.parametrize("players", [("officer", "turret"), ("random", "officer")])
def test_a_resumed_bot_remembers_where_it_has_searched_and_where_its_dice_stand(players):
    (first := play(Match.begin(HUNT, players, 3), orders=25)).close()
    resumed = play(Match.resume(first.autosave.path))
    assert resumed.record().journal == without_a_match(HUNT, players).journal


def test_a_battle_outlives_the_bots_process():
    match = play(Match.begin(HUNT, ("officer", "turret"), 3), orders=20)
    worker._current().process.kill()
    assert play(match).record() == without_a_match(HUNT, ("officer", "turret"))


def test_an_error_in_the_worker_is_raised_with_its_place():
    with pytest.raises(RuntimeError, match=r"(?s)ValueError.*In the bots' process"):
        worker.in_worker(int, "x").result()


def test_a_port_shows_and_orders_only_its_own():
    match = Match.begin(HUNT, ("human", "human"), 3)
    team = match.team_of(match.acting_side)
    ours, theirs = match.port(team), match.port(1 - team)
    order = Activate(waiting(ours.view, team)[0])
    assert theirs.refusal(order) == "That is not your ship"
    with pytest.raises(IllegalOrderError):
        theirs.give(order)
    ours.give(order)
    assert not theirs.view.has(order.ship, Position)
    assert (ours.can_undo, theirs.can_undo, theirs.own_orders()) == (True, False, [])


def test_the_record_is_kept_back_until_the_end():
    with pytest.raises(AssertionError):
        Match.begin(HUNT, ("human", "officer"), 3).record()
