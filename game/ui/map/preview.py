"""A position as a picture of the whole map."""

from components.hexes import ORIGIN, disc
from components.map import HexMap
from components.missions import Reinforcement
from game.catalog.deployment import opening_position
from game.catalog.scenarios import Scenario
from game.ui.map.camera import Camera
from game.ui.map.crates_and_markers import draw_arrivals, draw_crates
from game.ui.map.map_view import SKY_SEED, marking_layers
from game.ui.map.piece_positions import places
from game.ui.map.terrain import ground_layers
from game.ui.map.tiles import Tiles
from game.ui.map.tokens import put, silhouette_of, team_look_of, token
from game.ui.widgets.canvas import Box, Canvas
from systems.core.state import Change
from systems.core.view import View


def paint_preview(page: Canvas, box: Box, scenario: Scenario) -> tuple[Camera, View]:
    """It gives no ambush away."""
    view = opening_position(scenario)
    ambushes = (ship for ship, it in view.each(Reinforcement) if it.ambush)
    view = view.changed(Change(it, Reinforcement, None) for it in ambushes)
    return paint_position(page, box, view), view


def paint_position(page: Canvas, box: Box, view: View) -> Camera:
    radius, area = view.one(HexMap).radius, box.pixels(page.scale)
    camera = Camera(area, page.scale, radius)
    camera.frame(disc(ORIGIN, radius), area, margin=1.1)
    page.surface.set_clip(area)
    Tiles([*ground_layers(view), *marking_layers(view)], SKY_SEED).draw(page.surface, camera)
    draw_crates(page.surface, camera, view)
    draw_arrivals(page.surface, camera, view)
    for ship, place in places(view).items():
        size, heading = round(1.1 * place.size * camera.radius), round(place.heading)
        image = token(silhouette_of(view, ship), team_look_of(view, ship), size, heading, True)
        put(page.surface, image, camera.to_screen(place.point))
    page.surface.set_clip(None)
    return camera
