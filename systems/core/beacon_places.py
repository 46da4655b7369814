"""Where the beacons are, and when they score."""

from components.hexes import Hex
from components.identity import BATTLE
from components.numbers import TableNumbers
from components.turns import Turn
from components.victory import Beacon, Beacons
from systems.core.state import State


def beacons(state: State) -> tuple[Beacon, ...]:
    listed = state.find(BATTLE, Beacons)
    return listed.all if listed else ()


def in_reach(state: State, beacon: Hex, where: Hex) -> bool:
    return where.distance(beacon) <= state.one(TableNumbers).beacon_reach


def near_a_beacon(state: State, where: Hex) -> bool:
    return any(in_reach(state, beacon.hex, where) for beacon in beacons(state))


def scores_this_round(state: State) -> bool:
    turn = state.find(BATTLE, Turn)
    return (turn.round if turn else 1) >= state.one(TableNumbers).beacon_first_round
