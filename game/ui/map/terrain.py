"""The grid and the terrain."""

from collections.abc import Iterator, Sequence

from components.hexes import Hex
from components.identity import BATTLE
from components.jumps import JumpDrive
from components.map import HexMap, Landmarks
from components.missions import Stations
from game.ui import theme
from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.nebulae import nebula_cloud
from game.ui.art.planets import planet
from game.ui.art.sprites import ship_sprite
from game.ui.map.hexagons import Stamp, border, centred, hatching, hexagon
from game.ui.map.tiles import Layer
from game.ui.widgets.typesetting import lettering, shortened
from systems.core.state import State
from systems.movement.jumps import near_planet
from systems.objectives.missions import in_goal, missions

_LEGIBLE = 22  # the smallest hex radius, in pixels, that carries writing
_VARIETIES = 7
_FAINT = theme.mix(theme.SPACE, theme.DISABLED, 0.72)


def writing(text: str, radius: int, style: theme.Style, colour: theme.Colour, y: float) -> Stamp:
    """Text that grows with the hex, `y` radii below its centre."""
    scale = min(max(radius / 50, 0.85), 2.5)
    fitted = shortened(text, style, scale, 3 * radius)
    return centred(lettering(fitted, style, scale, colour), 0, y * radius)


def ground_layers(state: State) -> Sequence[Layer]:
    chart, names = state.one(HexMap), dict(state.one(Landmarks).names)
    wells = bool(state.each(JumpDrive))

    runs = [mission for mission in missions(state) if mission.goal]
    stations = (state.find(BATTLE, Stations) or Stations(())).hexes
    names = {run.goal: "Goal" for run in runs if run.goal} | names
    for hexes, word in ((chart.nebulae, "Nebula"), (chart.asteroids, "Asteroids")):
        lowest = (at for at in hexes if not any(at.step(f) in hexes for f in (2, 3, 4)))
        names |= dict.fromkeys(lowest, word)

    def clouds(where: Hex, radius: int) -> Iterator[Stamp]:
        if where in chart.nebulae:
            yield centred(nebula_cloud(round(3.4 * radius), hash(where) % _VARIETIES))

    def grid(where: Hex, radius: int) -> Iterator[Stamp]:
        if not chart.holds(where):
            return
        rough = where in chart.asteroids or where in chart.nebulae
        yield hexagon(radius, theme.GRID, 0.06 if rough else 0.015, 0.16 if rough else 0.1)
        for facing in range(6):
            beyond = where.step(facing)
            if not chart.holds(beyond):
                yield border(radius, facing, theme.GRID, 0.4, False)
            for run in runs:
                if in_goal(run, where) and not (in_goal(run, beyond) and chart.holds(beyond)):
                    yield border(radius, facing, theme.TEAMS[run.team].colour, 0.9, True)
            if wells and near_planet(state, where) and not near_planet(state, beyond):
                yield border(radius, facing, theme.OVERPOWER, 0.4, True)
        if radius >= _LEGIBLE and where not in chart.planets:
            yield writing(chart.label(where), radius, theme.TINY, _FAINT, -0.68)

    def bodies(where: Hex, radius: int) -> Iterator[Stamp]:
        if where in chart.asteroids:
            yield centred(asteroid_cluster(round(1.55 * radius), hash(where) % _VARIETIES))
        elif where in chart.planets:
            yield centred(planet(round(1.7 * radius), sorted(chart.planets).index(where) % 3))
        if chart.holds(where) and any(in_goal(run, where) for run in runs):
            yield hatching(radius, theme.OBJECTIVE, 0.22)
        if where in stations:
            yield centred(ship_sprite("station", theme.SECONDARY, round(1.5 * radius), 0))

    def captions(where: Hex, radius: int) -> Iterator[Stamp]:
        if radius < _LEGIBLE:
            return
        if where in names:
            yield writing(names[where], radius, theme.SMALL, theme.TEXT, 0.66)

    return clouds, grid, bodies, captions
