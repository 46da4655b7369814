"""A scenario's opening position, as a picture."""

from components.hexes import ORIGIN, disc
from components.map import HexMap
from game.catalog.deployment import deploy
from game.catalog.scenarios import Scenario
from game.registry import RULEBOOKS
from game.ui.map.camera import Camera
from game.ui.map.crates_and_markers import draw_arrivals, draw_crates
from game.ui.map.map_view import SKY_SEED, marking_layers
from game.ui.map.piece_positions import places
from game.ui.map.terrain import ground_layers
from game.ui.map.tiles import Tiles
from game.ui.map.tokens import put, silhouette_of, team_look_of, token
from game.ui.widgets.canvas import Box, Canvas
from systems.core.view import View


def paint_preview(page: Canvas, box: Box, scenario: Scenario) -> tuple[Camera, View]:
    view = View(RULEBOOKS[scenario.plan.rulebook], 0).changed(deploy(scenario))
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
    return camera, view
