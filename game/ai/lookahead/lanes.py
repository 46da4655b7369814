"""Which hexes a move cannot avoid, since a move stops at the first enemy ship that it meets."""

from functools import lru_cache

import numpy as np

from game.ai.lookahead.board import Board, Flags, Ints

_NEAR = 3  # AU. The hexes this near a move's start have a bit each, and the rest never bar it.
_LONGEST = 8
_TOO_FAR = 1 << 62


class Lanes:
    def __init__(self, board: Board) -> None:
        self._hexes = len(board.hexes)
        near = (board.distance <= _NEAR) & (board.distance > 0)
        self._bits: Ints = np.left_shift(near, near.cumsum(axis=1), dtype=np.int64)
        # By speed, start and end: the bits of the hexes that every such way passes through.
        needs = [np.where(board.distance == 0, 0, -1).astype(np.int64)]
        for speed in range(1, _LONGEST + 1):
            found = needs[-1].copy()
            for cost in np.unique(board.entry[board.entry <= speed]):
                onward = (needs[speed - cost] | self._bits)[:, board.around]
                ends = board.entry == cost
                found[:, ends] &= np.bitwise_and.reduce(onward, axis=1)[:, ends]
            needs.append(found)
        self._needs = np.stack(needs)
        self._needs[1:, board.distance == 1] = 0

    def barriers(self, start: Ints, places: Ints, hostile: Flags) -> Ints:
        """For one ship in each playout. The last two are by playout and ship."""
        bits = self._bits.take(places + start[:, None] * self._hexes) * hostile
        found: Ints = np.bitwise_or.reduce(bits, axis=1) | _TOO_FAR
        return found

    def reaches(self, speed: Ints, start: Ints, ends: Ints, barriers: Ints) -> Flags:
        """Two enemies that only bar a way together are taken not to."""
        row = (np.clip(speed, 0, _LONGEST) * self._hexes + start) * self._hexes
        found: Flags = (self._needs.take(ends + row) & barriers) == 0
        return found


lanes_on = lru_cache(maxsize=4)(Lanes)
