"""What the admiral's tests share."""

from game.ai.advice import adviser
from game.ai.lookahead.plans import proposals
from tests.support.battles import design

FAST = design(engine={"kind": "speedy", "space": 12})


def staying(drill, **fields):
    plans = proposals(adviser().value(drill.view("a"), "a"))
    return next(it for it in plans if not it.course.move)._replace(**fields)
