"""Ships that a fire, or any other lasting harm, is about to put out."""

from components.identity import Id
from components.turns import Activated
from components.victory import Lost
from systems.core.chance import Sampler
from systems.core.fleets import on_map
from systems.core.moments import Moment
from systems.core.table import Table
from systems.core.view import View

_TRIALS = 8


def is_doomed(view: View, ship: Id) -> bool:
    """Whether its crew can do no more, and the round's end puts it out however the dice fall."""
    if not (on_map(view, ship) and view.has(ship, Activated)):
        return False
    dice = Sampler()

    def is_lost() -> bool:
        table = Table(view.sketch(), dice)
        table.announce(Moment.ROUND_END, ship)
        return table.has(ship, Lost)

    return all(is_lost() for _ in range(_TRIALS))
