"""What the admiral's tests share."""

from game.ai.advice import adviser
from game.ai.lookahead.plans import proposals
from tests.support.battles import ScriptedBattle, design

FAST = design(engine={"kind": "speedy", "space": 12})


def staying(drill, **fields):
    plans = proposals(adviser().value(drill.view("a"), "a"))
    return next(it for it in plans if not it.course.move)._replace(**fields)


def shot_and_beacon(hull, beacon):
    """In the last round, beside a frail enemy that hits hard."""
    foe = design(weapons=["halberd"] * 2, maneuver=8, hull=2)
    return ScriptedBattle(
        [("a", design(weapons=["halberd"], hull=hull), (0, 2), "north")],
        [("b", foe, (0, 1), "south"), ("c", design(weapons=[], cost=30), (0, -7))],
        beacon=beacon,
        round_limit=1,
        rules={"beacon_first_round": 1},
    )
