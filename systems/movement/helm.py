"""The seam between moving on the map and a rulebook's engines."""

from collections.abc import Callable
from typing import NamedTuple

from components.identity import Id
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table


class Thrust(NamedTuple):
    """How far a ship can go: `speeds[n]` AU if it takes n more points of power."""

    speeds: tuple[int, ...]
    refusal: str | None = None

    @staticmethod
    def refused(reason: str) -> "Thrust":
        return Thrust((0,), reason)

    def boost_for(self, cost: int) -> int | None:
        """The fewest extra points that cover the cost, or None if none do."""
        for boost, speed in enumerate(self.speeds):
            if speed >= cost:
                return boost
        return None


class Helm(NamedTuple):
    thrust: Callable[[State, Id], Thrust]
    burn: Callable[[Table, Id, int], None]  # pays for a move of this cost
    working: Callable[[State, Id], str] = lambda state, ship: ""  # behind a speed, in words
    # The order that gives the engine these extra points ahead of the move.
    powering: Callable[[State, Id, int], Order] | None = None


def helm_of(state: State) -> Helm:
    helm: Helm = state.rules.helm
    return helm
