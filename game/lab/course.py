"""A course of several rounds, split into the legs that the rules allow."""

from typing import NamedTuple

from components.hexes import Hex
from components.map import Arc, HexMap, Position
from game.lab.setup import LabSetup
from game.lab.speeds import enemy_hexes, thrust_by_round
from systems.movement.geometry import Geometry, bearing_between
from systems.movement.jumps import well_refusal
from systems.movement.paths import Path, flight_path, passable, path_cost

MOST_LEGS = 6


class Leg(NamedTuple):
    """One round's move. With no path, the ship cannot move in that round."""

    path: Path
    cost: int
    speed: int
    end: Position
    in_a_well: bool
    distance: int | None = None  # this and the rest are about the target, which stays
    its_arc: Arc | None = None  # that the ship is in
    our_arc: Arc | None = None  # that the target is in


def drawn_to(setup: LabSetup, course: Path, where: Hex) -> Path:
    """Going back over a course rubs it out from there."""
    chart, way = setup.view.one(HexMap), (setup.place(setup.attacker).hex, *course)
    if where in way:
        return way[1 : way.index(where) + 1]
    if not passable(chart, where):
        return course
    longer = *course, *flight_path(chart, way[-1], where, 4 * chart.radius)
    return tuple(step for leg in legs(setup, longer) for step in leg.path)


def legs(setup: LabSetup, course: Path) -> list[Leg]:
    """Each goes as far along the course as it can, at the present power."""
    ship, geometry, found = setup.attacker, Geometry.of(setup.view), []
    stops = enemy_hexes(setup.view, ship)
    for thrust in thrust_by_round(setup.view, ship, MOST_LEGS) if course else ():
        if not course or not passable(geometry.chart, course[0]):
            break
        path: Path = ()
        for step in course:
            blocked = not passable(geometry.chart, step) or (path and path[-1] in stops)
            if blocked or path_cost(geometry, (*path, step)) > thrust.speeds[0]:
                break
            path = *path, step
        setup, course = setup.flown(ship, path), course[len(path) :]
        well = bool(well_refusal(setup.view, ship))
        leg = Leg(path, path_cost(geometry, path), thrust.speeds[0], setup.place(ship), well)
        if target := setup.target:
            at_it = bearing_between(setup.view, ship, target)
            ours = bearing_between(setup.view, target, ship).arc
            leg = leg._replace(distance=at_it.distance, its_arc=at_it.arc, our_arc=ours)
        found.append(leg)
    return found
