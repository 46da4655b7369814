"""What each hex does for the beacons, in a playout: a rough, quick `game.ai.beacons`."""

from functools import lru_cache

import numpy as np

from game.ai.lookahead.board import Flags, Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, POINT

_GOES, _RUNS = 13, 6  # in 16ths: that a ship goes to a beacon in reach, and to one that takes a run


def for_beacons(
    state: Playouts, rows: Ints, ship: Ints, ways: Ints
) -> tuple[Flags, dict[str, Ints]]:
    """Whether each hex is at a beacon that scores, and its measures."""
    forces = state.forces
    in_time, lag = _for_next_round(forces, tuple(state.beacons_next))
    at = ways + ship * len(forces.board.hexes)
    measures = {"beacon_next": in_time.take(at), "beacon_lag": lag.take(at)}
    if not state.scoring:
        return np.zeros(ways.shape, np.bool_), measures
    at_one, stake = _stakes(state, rows, ship, ways)
    goal = max(forces.numbers.beacon_goal, forces.numbers.beacon_lead)
    nearness = np.maximum(0, goal - state.points_short[rows].min(axis=1))
    endgame = stake * (ONE * nearness**2 // goal**2).astype(np.int32) >> 8
    return at_one, measures | {"beacon_stake": stake, "beacon_endgame": endgame}


def _stakes(state: Playouts, rows: Ints, ship: Ints, ways: Ints) -> tuple[Flags, Ints]:
    """By how much the ship's being there changes who is likely to have the greater force."""
    forces, each = state.forces, np.arange(len(rows))
    place, acted = state.place[rows], state.acted[rows]
    seen = state.present[rows] & ~state.hidden[rows]
    seen[each, ship] = False
    side = np.where(forces.team == forces.team[ship, None], forces.cost, -forces.cost) * seen
    holding = seen & acted & state.counts[rows]
    at_one, stake = np.zeros(ways.shape, np.bool_), np.zeros(ways.shape, np.int32)
    comers = _comers(forces, tuple(state.beacons))
    for beacon, points, comes in zip(state.beacons, forces.worth, comers, strict=True):
        near = state.near(beacon)
        will = comes[np.arange(len(forces.ships)), place]
        chance = np.where(acted, 16 * (holding & near[place]), will)
        lead = (side * chance).sum(axis=1)
        doubt = (
            1 + np.sqrt((side**2 * chance * (16 - chance)).sum(axis=1)).astype(np.int32) * 3 // 2
        )
        before, after = (
            np.clip(ONE * it // doubt, -ONE, ONE) for it in (lead, lead + 16 * forces.cost[ship])
        )
        there = near.take(ways)
        at_one |= there
        stake += there * (points * (after - before)).astype(np.int32)
    taken = np.zeros((len(rows), len(forces.board.hexes) + 1), np.bool_)
    taken[each[:, None], np.where(holding, place, -1)] = True
    return at_one, stake * ~taken.take(ways + each * taken.shape[1])


def _to_go(forces: Forces, beacons: tuple[int, ...]) -> Ints:
    """By beacon and hex."""
    board, reach = forces.board, forces.numbers.beacon_reach
    gaps = np.maximum(1, board.flight[:, beacons].T - reach)
    found: Ints = gaps * (board.distance[beacons, :] > reach)
    return found


@lru_cache(maxsize=8)
def _comers(forces: Forces, beacons: tuple[int, ...]) -> Ints:
    """By beacon, ship and hex: the chance in 16ths that it will go there."""
    gaps = _to_go(forces, beacons)[:, None]
    furthest = np.maximum.reduce([forces.speed, forces.sprint, forces.run])[:, None]
    wills = np.where(gaps <= forces.slow[:, None], _GOES, _RUNS * (gaps <= furthest))
    leanings = ONE * wills // (1 + gaps)
    found: Ints = wills.max(axis=0) * leanings // np.maximum(1, leanings.sum(axis=0))
    return found.astype(np.int32)


@lru_cache(maxsize=8)
def _for_next_round(forces: Forces, beacons: tuple[int, ...]) -> tuple[Ints, Ints]:
    """By ship and hex: how well placed it is, and the AU by which it would fall short."""
    gap = _to_go(forces, beacons).min(axis=0)
    lag = np.maximum(0, gap - forces.slow[:, None])
    in_time = np.where(lag == 0, ONE - 20 * gap, 77 // np.maximum(1, lag))
    share = 2 * ONE * forces.cost // (forces.cost + forces.cost.max() + 1)
    return (in_time * share[:, None] // ONE).astype(np.int32), (POINT * lag).astype(np.int32)
