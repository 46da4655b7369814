"""What the admiral says of its choices, in the log and in a hint."""

import numpy as np
import pytest

from components.hexes import Hex
from components.turns import Turn
from game.ai.advice import adviser, plan_activation
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.lookahead.plans import JudgedPlan, plans_along
from game.ai.lookahead.settings import ONE
from game.ai.movement import weigh
from game.ai.reasons import _for_safety, reason_for_plan
from systems.attacks.firing import Fire
from systems.crew.flotilla.support_rolls import Burn
from systems.movement.moves import Move
from tests.ai.test_officer_flotilla import POSITIONS
from tests.ai.test_officer_modules import doomed_at_the_edge
from tests.support.battles import ScriptedBattle, design, duel, label
from tests.support.plans import FAST, staying
from tests.support.solar import starship


def test_it_says_so_when_it_moves_for_a_beacon():
    drill = duel(FAST, design(weapons=[]), distance=8, beacon=(0, 4)).set("battle", Turn, round=2)
    admiral = make_bot("admiral", 0, 0)
    while not isinstance(order := decide(admiral, drill.view("a"), 0), Move):
        drill.give(order, *[1] * isinstance(order, Fire))
    assert order.path[-1].distance(Hex(0, 4)) <= 1
    assert "beacon" in admiral.reason.tell(str)


def test_a_hint_goes_on_as_if_the_burn_that_it_needs_had_worked():
    hint = plan_activation(POSITIONS[Burn]().view("a"), 0)
    assert (type(hint.first), hint.target) == (Burn, "b")
    assert len(hint.path) == 3  # its move is 2 AU, and its laser reaches 2 more


def test_a_hint_saves_a_doomed_ship():
    assert "Withdraw" in plan_activation(doomed_at_the_edge().view("a"), 0).words


@pytest.mark.parametrize(("distance", "first"), [(2, True), (3, False)])
def test_a_hint_says_whether_the_shot_comes_before_the_move(distance, first):
    """Its halberd reaches 2 AU, and the beacon lies out of that reach or within it."""
    beacon = (0, 4) if first else (0, 1)
    drill = duel(design(weapons=["halberd"]), design(weapons=[]), distance, beacon=beacon)
    hint = plan_activation(drill.set("battle", Turn, round=2).view("a"), 0)
    assert (len(hint.path) > 0, hint.target, hint.shoots_first) == (True, "b", first)


@pytest.mark.parametrize(("distance", "holds_fire"), [(3, True), (14, False)])
def test_it_says_that_it_holds_its_fire_only_if_it_has_a_shot(distance, holds_fire):
    start = (0, distance // 2 + 1)
    ours, theirs = [("a", starship(), start)], [("b", starship(), (0, start[1] - distance))]
    drill = ScriptedBattle(ours, theirs, nebulae=[start])
    judged = [JudgedPlan(staying(drill, hides=True, target=None), 0, 0, None, {})]
    reason = reason_for_plan(adviser().value(drill.view("a"), "a"), judged)
    assert ("holds its fire" in reason.tell(str)) == holds_fire


def test_it_does_not_call_it_safety_to_fly_into_more_fire():
    drill = duel(FAST, design(weapons=["halberd"] * 3), distance=5)
    now = adviser().value(drill.view("a"), "a")
    route = drill.reach("a")[Hex(0, 2)]
    near = next(plans_along(now, weigh(now, now, route.order("a"))))
    nearer = near._replace(where=Hex(0, 1), course=near.course._replace(safety=-99))
    lasts_longer = np.array([[ONE, 0, 0], [0, 0, 0]])
    judged = [
        JudgedPlan(near, 0, 0, lasts_longer, {}),
        JudgedPlan(nearer, 0, 0, 0 * lasts_longer, {}),
    ]
    assert "keeps out" not in reason_for_plan(now, judged).tell(str)


@pytest.mark.parametrize(
    ("to", "words"), [((0, 3), "would rather be struck"), ((1, 2), "gets clear")]
)
def test_it_says_that_it_gets_clear_only_of_a_hex_that_will_be_struck(to, words):
    storm = {"hazards": [{"kind": "storm", "at": [label((0, 2)), label((0, 3))], "begins": 1}]}
    now = adviser().value(duel(marks=storm).view("a"), "a")
    assert _for_safety(now, Hex(*to)).startswith(words)


@pytest.mark.parametrize(("gain", "words"), [(1, "stays at a beacon"), (0, "gets into place")])
def test_with_no_target_it_names_a_beacon_only_if_that_gained_it_something(gain, words):
    drill = duel(beacon=(0, 2), distance=2).set("battle", Turn, round=2)
    plan, lasts_longer = staying(drill, target=None), np.array([[ONE, gain, 0], [0, 0, 0]])
    judged = [
        JudgedPlan(plan, 0, 0, lasts_longer, {}),
        JudgedPlan(plan._replace(where=Hex(0, 5)), 0, 0, 0 * lasts_longer, {}),
    ]
    reason = reason_for_plan(adviser().value(drill.view("a"), "a"), judged)
    assert words in reason.tell(str)
