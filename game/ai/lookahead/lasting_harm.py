"""Ships that a fire, or any other lasting harm, is about to put out."""

from components.identity import Id
from components.turns import Activated
from components.victory import Lost
from systems.core.chance import Sampler
from systems.core.fleets import on_map
from systems.core.moments import Moment
from systems.core.view import View
from systems.core.what_if import after_moment

_TRIALS = 8


def is_doomed(view: View, ship: Id) -> bool:
    """Whether its crew can do no more, and the round's end puts it out however the dice fall."""
    if not (on_map(view, ship) and view.has(ship, Activated)):
        return False
    dice = Sampler()
    ends = (after_moment(view, Moment.ROUND_END, [ship], dice) for _ in range(_TRIALS))
    return all(it.has(ship, Lost) for it in ends)
