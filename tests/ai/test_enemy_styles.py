"""What the admiral makes of how an enemy flies, and what it then expects."""

import numpy as np
import pytest

from components.hexes import Hex
from components.turns import Turn
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.lookahead.enemy_styles import EnemyStyles
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.playout_moves import play_on
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.replies import Replies
from game.ai.search_memory import SearchMemory
from game.ai.weights import bot_table
from tests.support.battles import design, duel
from tests.support.plans import FAST, staying
from tests.support.random_play import begin
from tests.support.solar import clash

STYLES = [*bot_table(dict, "modules", "styles")]
BEACON = Hex(0, -3)


def only(style):
    return [int(it == style) for it in STYLES]


def between_a_beacon_and_a_target():
    """Ship "b" can go north to the beacon, or south for a shot at "a", but not both."""
    hunter = design(engine={"kind": "speedy", "space": 12}, weapons=["halberd"])
    drill = duel(design(weapons=[]), hunter, distance=4, beacon=BEACON)
    return drill.set("battle", Turn, round=2)


def seen_to_move(drill, to):
    """The odds of each style, before and after."""
    seen = EnemyStyles()
    seen.note(view := drill.view("a"))
    drill.end("a").move("b", to).end("b")
    seen.note(drill.battle.view(0))
    return [dict(zip(STYLES, it.odds(view)[1], strict=True)) for it in (EnemyStyles(), seen)]


@pytest.mark.parametrize(
    ("to", "likelier", "less_likely"),
    [((0, -4), "single_minded", "reckless"), ((0, 2), "reckless", "single_minded")],
)
def test_a_move_counts_for_the_styles_that_would_have_made_it(to, likelier, less_likely):
    before, after = seen_to_move(between_a_beacon_and_a_target(), to)
    assert after[likelier] > before[likelier]
    assert after[less_likely] < before[less_likely]


def test_a_move_that_ends_out_of_sight_tells_it_nothing():
    before, after = seen_to_move(clash(distance=4, nebulae=[(0, -4)]), (0, -4))
    assert after == before


def odds_after_a_battle(enemy, seed):
    battle, seen = begin("solar/fleet", seed), EnemyStyles()
    bots = make_bot("officer", seed, 0), make_bot(enemy, seed, 1)
    while sides := battle.sides_to_act():
        view = battle.view(side := sides[0])
        if side == 0:
            seen.note(view)
        battle.submit(side, decide(bots[side], view, side))
    return seen.odds(view)[1]


@pytest.mark.parametrize(
    ("enemy", "style"),
    [("officer", "balanced"), ("charger", "reckless"), ("squatter", "single_minded")],
)
def test_it_tells_the_bots_apart(enemy, style):
    odds = np.sum([odds_after_a_battle(enemy, seed) for seed in range(4)], axis=0)
    assert STYLES[odds.argmax()] == style


@pytest.mark.parametrize(("style", "goes"), [("single_minded", True), ("reckless", False)])
def test_the_style_decides_whether_it_expects_the_enemy_at_a_beacon(style, goes):
    drill = between_a_beacon_and_a_target()
    reply = Replies(drill.view("a"), (0, STYLES.index(style))).to(staying(drill))
    assert (reply.where.distance(BEACON) <= 1) is goes
    forces = Forces(drill.view("a"), SearchMemory(), styles=[only("balanced"), only(style)])
    play_on(state := Playouts(forces, np.arange(100, dtype=np.int32), 0), 0)
    assert (state.points[:, 1] > 0).mean() == pytest.approx(int(goes), abs=0.15)


def test_it_expects_no_set_reply_from_an_enemy_that_follows_no_formula():
    drill = duel(design(), FAST)
    assert Replies(drill.view("a"), (0, STYLES.index("shrewd"))).to(staying(drill)) is None


def test_each_style_gets_its_share_of_the_playouts():
    forces = Forces(duel().view("a"), SearchMemory(), styles=[[1, 0, 0], [3, 0, 1]])
    state = Playouts(forces, np.arange(64, dtype=np.int32), 0)
    assert np.bincount(state.style[:, 1]).tolist() == [48, 0, 16]
