"""Where the beacons are, and when they score."""

from components.hexes import Hex, disc
from components.identity import BATTLE
from components.numbers import TableNumbers
from components.turns import Turn
from components.victory import Beacon, Beacons
from systems.core.state import State, derived


def beacons(state: State) -> tuple[Beacon, ...]:
    listed = state.find(BATTLE, Beacons)
    return listed.all if listed else ()


def in_reach(state: State, beacon: Hex, where: Hex) -> bool:
    return where.distance(beacon) <= state.one(TableNumbers).beacon_reach


@derived
def beacon_hexes(state: State) -> frozenset[Hex]:
    """Those within reach of any."""
    reach = state.one(TableNumbers).beacon_reach
    return frozenset().union(*[disc(it.hex, reach) for it in beacons(state)])


def near_a_beacon(state: State, where: Hex) -> bool:
    return where in beacon_hexes(state)


def scores_this_round(state: State) -> bool:
    turn = state.find(BATTLE, Turn)
    return (turn.round if turn else 1) >= state.one(TableNumbers).beacon_first_round


def places_next_round(state: State) -> list[Hex]:
    """Each beacon's. They jump only after they have scored."""
    jumps = scores_this_round(state)
    return [(jumps and it.next) or it.hex for it in beacons(state)]
