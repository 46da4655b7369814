"""Courses and chases, drawn on the Lab's map."""

from collections.abc import Sequence

import pygame

from components.hexes import Hex
from components.identity import Id
from components.map import Position
from game.lab.chase import Chase
from game.lab.course import Leg
from game.lab.setup import LabSetup
from game.ui import theme
from game.ui.map.camera import Camera
from game.ui.map.lines import arrow, line
from game.ui.map.tokens import put, silhouette_of, tag, team_look_of, token
from game.ui.widgets.shapes import polar
from systems.movement.paths import Path

_ARC_BORDERS = (45, 135, 225, 315)


def _track(
    surface: pygame.Surface,
    camera: Camera,
    start: Hex,
    paths: Sequence[Path],
    ink: theme.Colour,
    lift: float,
) -> None:
    """Each round's end is numbered. `lift` keeps two tracks over the same hexes apart."""
    ends: dict[tuple[int, int], list[str]] = {}
    for number, path in enumerate(paths, 1):
        points = [camera.to_screen((it.centre[0], it.centre[1] - lift)) for it in (start, *path)]
        arrow(surface, ink, points, camera.scale, 10 * camera.scale)
        start = (start, *path)[-1]
        if path:
            ends.setdefault(points[-1], []).append(str(number))
    for point, numbers in ends.items():
        put(surface, tag(", ".join(numbers), ink, camera.scale, solid=True), point)


def draw_course(
    surface: pygame.Surface, camera: Camera, setup: LabSetup, legs: Sequence[Leg]
) -> None:
    view, ship = setup.view, setup.attacker
    for leg in (it for it in legs if it.path):
        centre, heading = pygame.Vector2(camera.to_screen(leg.end.hex.centre)), 60 * leg.end.facing
        for border in _ARC_BORDERS:
            reach = centre + polar(
                (2.4 if leg is legs[-1] else 0.9) * camera.radius, heading + border
            )
            line(surface, theme.TEXT, centre, reach, camera.scale)
        ghost = token(
            silhouette_of(view, ship), team_look_of(view, ship), round(camera.radius), heading, True
        )
        put(surface, ghost, camera.to_screen(leg.end.hex.centre))
    _track(surface, camera, setup.place(ship).hex, [it.path for it in legs], theme.OBJECTIVE, -0.6)


def draw_chase(
    surface: pygame.Surface, camera: Camera, setup: LabSetup, chase: Chase, pursuer: Id
) -> None:
    view, target = setup.view, setup.target or setup.attacker
    start = (view.find(pursuer, Position) or setup.place(setup.attacker)).hex
    paths = [it.pursuer for it in chase.stages], [it.quarry for it in chase.stages]
    _track(surface, camera, start, paths[0], team_look_of(view, setup.attacker).colour, 0.3)
    _track(
        surface, camera, setup.place(target).hex, paths[1], team_look_of(view, target).colour, -0.3
    )
