"""Ways across the map."""

import heapq
from collections import deque
from collections.abc import Sequence
from functools import lru_cache

from components.hexes import Hex
from components.map import HexMap
from systems.movement.geometry import Geometry

Path = tuple[Hex, ...]  # the hexes entered, without the one left


def passable(chart: HexMap, where: Hex) -> bool:
    return chart.holds(where) and where not in chart.planets


@lru_cache(maxsize=2048)
def _exits(chart: HexMap, where: Hex) -> tuple[tuple[int, Hex], ...]:
    around = ((facing, where.step(facing)) for facing in range(6))
    return tuple((facing, there) for facing, there in around if passable(chart, there))


class _Steps(dict[Hex, tuple[tuple[int, Hex, int], ...]]):
    """From each hex: the course, the hex and the cost of each step that a ship can take."""

    def __init__(self, geometry: Geometry) -> None:
        self._geometry = geometry

    def __missing__(self, here: Hex) -> tuple[tuple[int, Hex, int], ...]:
        exits = _exits(self._geometry.chart, here)
        steps = tuple((course, there, entry_cost(self._geometry, there)) for course, there in exits)
        return self.setdefault(here, steps)


_steps_on = lru_cache(maxsize=8)(_Steps)


def entry_cost(geometry: Geometry, where: Hex) -> int:
    return geometry.numbers.asteroid_cost if where in geometry.chart.asteroids else 1


def path_cost(geometry: Geometry, path: Sequence[Hex]) -> int:
    """A ship that can move can always move one hex, so a single step costs 1 wherever it leads."""
    return 1 if len(path) == 1 else sum(entry_cost(geometry, where) for where in path)


@lru_cache(maxsize=1024)
def approaches(
    geometry: Geometry, starts: frozenset[Hex], budget: int, stops: frozenset[Hex]
) -> dict[Hex, list[tuple[int, int, Path]]]:
    """For each hex in reach, the cheapest path by each last step, as (cost, course, path).

    No path goes on from a hex in `stops`.
    """
    found: dict[Hex, list[tuple[int, int, Path]]] = {}
    steps, settled = _steps_on(geometry), set[Hex]()
    frontier: list[tuple[int, Hex, Path]] = [(0, start, ()) for start in sorted(starts)]
    while frontier:
        spent, here, path = heapq.heappop(frontier)
        if here in settled or (path and here in stops):
            continue
        settled.add(here)
        for course, there, entry in steps[here]:
            total = spent + entry
            cost = total if path else 1
            if cost <= budget and there not in starts:
                longer = (*path, there)
                found.setdefault(there, []).append((cost, course, longer))
                if total < budget and there not in settled:
                    heapq.heappush(frontier, (total, there, longer))
    return found


@lru_cache(maxsize=128)
def flight_distances(chart: HexMap, goal: Hex) -> dict[Hex, int]:
    """Steps to the goal from every hex, going round planets."""
    steps = {goal: 0}
    frontier = deque([goal])
    while frontier:
        here = frontier.popleft()
        for _, there in _exits(chart, here):
            if there not in steps:
                steps[there] = steps[here] + 1
                frontier.append(there)
    return steps


def flight_path(chart: HexMap, start: Hex, goal: Hex, speed: int, stop_short: int = 0) -> Path:
    """One flight of a small craft by the shortest, straightest way. Asteroids do not slow it."""
    steps = flight_distances(chart, goal)
    path: list[Hex] = []
    here = start
    while len(path) < speed and steps.get(here, 0) > stop_short:
        nearer = (there for _, there in _exits(chart, here) if steps[there] < steps[here])
        here = min(nearer, key=lambda there: _squared_span(there, goal))
        path.append(here)
    return tuple(path)


def _squared_span(start: Hex, end: Hex) -> int:
    dq, dr = end.q - start.q, end.r - start.r
    return dq * dq + dq * dr + dr * dr
