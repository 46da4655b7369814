"""What each hex does for the beacons, in a playout: a rough, quick `game.ai.beacons`."""

from functools import cache, lru_cache

import numpy as np

from components.identity import Id
from game.ai.beacons import GOES, RUNS, BeaconValue, in_time
from game.ai.lookahead.board import Flags, Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, POINT, whole
from game.ai.weights import weights_for
from systems.core.beacon_places import places_next_round
from systems.core.fleets import on_map, team_of

_CASES = 16  # of who else comes
_GOES, _RUNS = round(_CASES * GOES), round(_CASES * GOES * RUNS)
_MOST_GAP = 100


def for_beacons(
    state: Playouts, rows: Ints, ship: Ints, ways: Ints
) -> tuple[Flags, dict[str, Ints]]:
    """Whether each hex is at a beacon that scores, and its measures."""
    forces = state.forces
    placed, lag = _for_next_round(forces, tuple(state.beacons_next), state.round == forces.round)
    at = ways + ship * len(forces.board.hexes)
    measures = {"beacon_next": placed.take(at), "beacon_lag": lag.take(at)}
    if not state.scoring:
        return np.zeros(ways.shape, np.bool_), measures
    at_one, stake = _stakes(state, rows, ship, ways)
    goal = max(forces.numbers.beacon_goal, forces.numbers.beacon_lead)
    nearness = np.maximum(0, goal - state.points_short[rows].min(axis=1))
    urgency = (ONE * nearness**2 // goal**2).astype(np.int32)
    endgame = (stake + (measures["beacon_next"] >> 1)) * urgency >> 8
    return at_one, measures | {"beacon_stake": stake, "beacon_endgame": endgame}


def _stakes(state: Playouts, rows: Ints, ship: Ints, ways: Ints) -> tuple[Flags, Ints]:
    """By how much the ship's being there changes who is likely to have the greater force."""
    forces, each = state.forces, np.arange(len(rows))
    place, acted = np.ascontiguousarray(state.place[rows].T), state.acted[rows].T
    seen = (state.present[rows] & ~state.hidden[rows]).T
    seen[ship, each] = False
    side = np.where(forces.team[:, None] == forces.team[ship], 1, -1) * forces.cost[:, None] * seen
    holding = seen & acted & state.counts[rows].T
    at_one, stake = np.zeros(ways.shape, np.bool_), np.zeros(ways.shape, np.int32)
    comers = _comers(forces, tuple(state.beacons))
    for beacon, points, comes in zip(state.beacons, forces.worth, comers, strict=True):
        near = state.near(beacon)
        will = np.take_along_axis(comes, place, axis=1)
        chances = np.where(acted, _CASES * (holding & near.take(place)), will)
        lead = np.zeros((_CASES, len(rows)), np.int32)
        for number, (force, chance) in enumerate(zip(side.astype(np.int32), chances, strict=True)):
            lead += (_cases(number) < chance) * force
        gain = (np.sign(lead + forces.cost[ship]) - np.sign(lead)).sum(axis=0, dtype=np.int32)
        there = near.take(ways)
        at_one |= there
        stake += there * (points * gain * (ONE // _CASES))
    taken = np.zeros((len(rows), len(forces.board.hexes) + 1), np.bool_)
    taken[each, np.where(holding, place, -1)] = True
    return at_one, stake * ~taken.take(ways + each * taken.shape[1])


@cache
def _cases(ship: int) -> Ints:
    """Each ship ranks the cases in its own order, so that they come independently."""
    draws = np.random.PCG64(ship).random_raw((_CASES, 1))
    return np.argsort(draws, axis=0).astype(np.int32)


def _to_go(forces: Forces, beacons: tuple[int, ...]) -> Ints:
    """By beacon and hex."""
    board, reach = forces.board, forces.numbers.beacon_reach
    gaps = np.maximum(1, board.flight[:, beacons].T - reach)
    found: Ints = gaps * (board.distance[beacons, :] > reach)
    return found


@lru_cache(maxsize=8)
def _comers(forces: Forces, beacons: tuple[int, ...]) -> Ints:
    """By beacon, ship and hex: in how many cases it goes there."""
    gaps = _to_go(forces, beacons)[:, None]
    furthest = (forces.slow + forces.run)[:, None]
    wills = np.where(gaps <= forces.slow[:, None], _GOES, _RUNS * (gaps <= furthest))
    leanings = ONE * wills // (1 + gaps)
    found: Ints = (2 * wills.max(axis=0) * leanings // np.maximum(1, leanings.sum(axis=0)) + 1) // 2
    return found.astype(np.int32)


@cache
def _in_time(speed: int) -> Ints:
    return np.array([whole(ONE * in_time(gap, speed)) for gap in range(_MOST_GAP)], np.int32)


def _next_stakes(forces: Forces, ship: Id) -> list[int]:
    """As an officer sees them now."""
    view = forces.view.seen_by(team_of(forces.view, ship))
    value = BeaconValue(view, ship, weights_for("officer", None, view.rules.id))
    return [whole(ONE * value.next_stakes[it]) for it in places_next_round(view)]


@lru_cache(maxsize=8)
def _for_next_round(forces: Forces, beacons: tuple[int, ...], soon: bool) -> tuple[Ints, Ints]:
    """By ship and hex: how well placed it is, and the AU by which it would fall short."""
    gaps = _to_go(forces, beacons)
    shares = 2 * ONE * forces.cost // (forces.cost + forces.cost.max() + 1)
    placed = []
    for ship, speed, share in zip(forces.ships, forces.slow.tolist(), shares, strict=True):
        known = soon and on_map(forces.view, ship)
        stakes = np.array(_next_stakes(forces, ship)) if known else share * forces.worth
        placed.append((stakes[:, None] * _in_time(speed)[gaps] // ONE).max(axis=0))
    lag = np.maximum(0, gaps.min(axis=0) - forces.slow[:, None])
    return np.array(placed, np.int32), (POINT * lag).astype(np.int32)
