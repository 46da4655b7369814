"""What the ships of a playout look up as they choose. It is worked out once for a search."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.ai.lookahead.board import BLOCKED, IN_COVER, RANGES, SIGHTINGS, Flags, Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.settings import ONE, playout_numbers

STATES = 2 * SIGHTINGS  # a sighting, and the same with the ship itself in cover


class MoveTables(NamedTuple):
    moves: Ints  # by ship and hex
    foes: Ints  # by ship
    state: Ints  # by the foe's hex and the ship's
    # These are by ship, foe and state.
    wear: Ints
    closing: Ints  # once the ship has closed
    threat: Ints  # from the foe, once that has closed
    # And these by ship.
    vital: Ints
    errands: Ints  # by ship and hex


@lru_cache(maxsize=2)
def move_tables(forces: Forces) -> MoveTables:
    board, numbers = forces.board, playout_numbers(forces.view.rules.id)
    dashes = (forces.to_goal.max(axis=1) >= 0) | (not forces.beacons_now)  # and not only to beacons
    reach = np.maximum(forces.speed, forces.sprint * dashes)
    width = int((board.flight <= reach.max()).sum(axis=1).max())
    foes = [np.flatnonzero(forces.team != it) for it in forces.team]
    seen, sheltered = np.arange(STATES) % SIGHTINGS, np.arange(STATES) >= SIGHTINGS
    ranges = seen % RANGES

    blocked = seen >= BLOCKED

    def after_closing(ship: int, in_cover: Flags) -> Ints:
        away = np.maximum(1, ranges - forces.slow[ship])
        found: Ints = forces.weapons.forecast[ship][:, away + IN_COVER * (in_cover & (away > 1))]
        return found

    def threat(ship: int) -> Ints:
        wear = after_closing(ship, sheltered)
        found: Ints = np.where(blocked, wear // 2, wear)
        return found

    ships, most = range(len(forces.ships)), max(map(len, foes))
    return MoveTables(
        moves=np.stack([board.moves(int(it))[:, :width] for it in reach]),
        foes=np.stack(
            [np.pad(it, (0, most - len(it)), constant_values=n) for n, it in enumerate(foes)]
        ),
        state=(board.sighting.T + SIGHTINGS * board.rough).astype(np.intp).ravel(),
        wear=forces.weapons.forecast[:, :, seen].ravel(),
        closing=np.stack(
            [after_closing(it, (seen >= IN_COVER) & ~blocked) for it in ships]
        ).ravel(),
        threat=np.stack([threat(it) for it in ships], axis=1).ravel(),
        vital=np.where(forces.loss > forces.cost, numbers.vital, ONE).astype(np.int32),
        errands=_errands(forces, numbers.errand),
    )


def _errands(forces: Forces, each_au: int) -> Ints:
    """The pull of a run's goal, and of the crates."""
    pull = each_au * (4 * (forces.to_goal == 0) - np.maximum(0, forces.to_goal))
    if forces.crates.any():
        nearest = forces.board.flight[:, forces.crates > 0].min(axis=1)
        pull -= each_au // 2 * forces.salvages[:, None] * nearest
    found: Ints = pull.astype(np.int32)
    return found
