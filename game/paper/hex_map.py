"""A position as a hex map. Patterns and shapes tell things apart, as there is no colour."""

import math
from collections import defaultdict
from collections.abc import Iterable

from components.hexes import COMPASS, ORIGIN, Hex, disc
from components.identity import BATTLE, BattleInfo, Id, Ship
from components.map import HexMap, Landmarks, Position
from components.missions import Reinforcement, Stations
from components.turns import Deploying
from game.paper.pages import Pages
from systems.cargo.crates_and_survivors import crates
from systems.core.beacon_places import beacons
from systems.core.fleets import on_map, team_of
from systems.core.view import View
from systems.hazards.announced import hazards
from systems.objectives.missions import missions

Point = tuple[float, float]

_KEY = (
    "Dots: asteroids. Grey: nebula. Ringed disc: planet. Star: beacon. Square: crate. "
    "Triangle: station. Hatched: hazard. Heavy border: a goal. "
    "Dashed border: a deployment zone. A ship's point is its bow."
)
_LARGEST = 13  # a hex's radius, in millimetres
_ROCKS = ((-0.45, 0.1), (0.0, -0.2), (0.45, 0.05), (-0.2, 0.5), (0.25, 0.5), (0.05, 0.15))


def ships_on(view: View) -> dict[Id, Position]:
    """With those that have yet to arrive."""
    here = {it: view.get(it, Position) for it, _ in view.each(Ship) if on_map(view, it)}
    return here | {ship: it.position for ship, it in view.each(Reinforcement)}


class _Map:
    def __init__(self, pages: Pages, view: View, height: float) -> None:
        self.pages, self.view, self.chart = pages, view, view.one(HexMap)
        across, down = 3 * self.chart.radius + 2, math.sqrt(3) * (2 * self.chart.radius + 1)
        self.radius = min(_LARGEST, pages.epw / across, height / down)
        self.bottom = pages.y + self.radius * down
        self._middle = pages.w / 2, pages.y + self.radius * down / 2

    def at(self, where: Hex, x: float = 0, y: float = 0) -> Point:
        """`x` and `y` are in hex radii from its centre."""
        across, down = where.centre
        return self._middle[0] + self.radius * (across + x), self._middle[1] + self.radius * (
            down + y
        )

    def around(
        self, where: Hex, size: float, bearings: Iterable[float], x: float = 0
    ) -> list[Point]:
        angles = map(math.radians, bearings)
        return [self.at(where, x + size * math.sin(it), -size * math.cos(it)) for it in angles]

    def hexagon(self, where: Hex, style: str = "D") -> None:
        self.pages.polygon(self.around(where, 1, range(30, 390, 60)), style=style)

    def label(
        self, text: str, point: Point, size: float, grey: int = 0, bold: bool = False
    ) -> None:
        self.pages.lettered(size * self.radius, bold)
        self.pages.set_text_color(grey)
        self.pages.text(point[0] - self.pages.get_string_width(text) / 2, point[1], text)
        self.pages.set_text_color(0)

    def ground(self) -> None:
        pages, chart = self.pages, self.chart
        struck = {at for it in hazards(self.view) for at in it.marked or it.hexes}
        for where in disc(ORIGIN, chart.radius):
            pages.set_fill_color(215)
            pages.set_draw_color(130)
            self.hexagon(where, "DF" if where in chart.nebulae else "D")
            for step in (-0.3, 0, 0.3) if where in struck else ():
                pages.line(*self.at(where, step - 0.35, 0.6), *self.at(where, step + 0.35, -0.3))
            pages.set_fill_color(0)
            for rock in _ROCKS if where in chart.asteroids else ():
                pages.circle(*self.at(where, *rock), 0.08 * self.radius, "F")
            if where in chart.planets:
                pages.circle(*self.at(where, 0, 0.15), 0.5 * self.radius, "F")
                pages.circle(*self.at(where, 0, 0.15), 0.62 * self.radius)
            self.label(chart.label(where), self.at(where, 0, -0.55), 0.85, 40)
        pages.set_draw_color(0)

    def border(self, hexes: set[Hex], dashed: bool) -> None:
        with self.pages.local_context(
            line_width=0.7, dash_pattern={"dash": 1.2 * dashed, "gap": 1.2 * dashed}
        ):
            for where in sorted(filter(self.chart.holds, hexes)):
                for facing in (it for it in range(6) if where.step(it) not in hexes):
                    start, end = self.around(where, 1, (60 * facing - 30, 60 * facing + 30))
                    self.pages.line(*start, *end)

    def marks(self) -> None:
        view, pages = self.view, self.pages
        for zone in {it.zone for _, it in view.each(Deploying)}:
            self.border({*zone}, dashed=True)
        for mission in (it for it in missions(view) if it.goal):
            self.border({*disc(mission.goal or ORIGIN, mission.reach)}, dashed=False)
        for beacon in beacons(view):
            pages.star(
                *self.at(beacon.hex, 0, 0.1), 0.22 * self.radius, 0.52 * self.radius, 5, style="D"
            )
        for where in crates(view):
            pages.rect(*self.at(where, -0.7, -0.1), 0.35 * self.radius, 0.35 * self.radius)
        for where in (view.find(BATTLE, Stations) or Stations(())).hexes:
            pages.polygon(self.around(where, 0.45, (0, 120, 240)))

    def ships(self) -> None:
        """The first team's are black, and the others' white."""
        stacks = defaultdict(list)
        for number, (ship, place) in enumerate(ships_on(self.view).items(), 1):
            stacks[place.hex].append((number, ship, place))
        for where, stack in stacks.items():
            size = 0.48 / len(stack) ** 0.7
            for n, (number, ship, place) in enumerate(stack):
                x, dark = 2.1 * size * (n - (len(stack) - 1) / 2), team_of(self.view, ship) == 0
                bow = self.around(where, 1.6 * size, [60 * place.facing], x)
                bow += self.around(where, size, (60 * place.facing - 35, 60 * place.facing + 35), x)
                self.pages.set_fill_color(0)
                self.pages.polygon(bow, style="F")
                self.pages.set_fill_color(0 if dark else 255)
                self.pages.circle(*self.at(where, x), size * self.radius, "DF")
                self.label(str(number), self.at(where, x, 0.38 * size), 3 * size, 255 * dark, True)
        self.pages.set_fill_color(255)


def draw_map(pages: Pages, view: View, most_height: float = 205) -> None:
    """Then its key, and a list of what is on it."""
    if pages.eph + pages.t_margin - pages.y < 0.6 * most_height:
        pages.add_page()
    pages.ln(2)
    drawing = _Map(pages, view, min(most_height, pages.eph + pages.t_margin - pages.y - 12))
    drawing.ground()
    drawing.marks()
    drawing.ships()
    pages.set_y(drawing.bottom + 2)
    label = drawing.chart.label
    notes = [f"{name} is at {label(at)}." for at, name in view.one(Landmarks).names]
    notes += (
        f"The beacon at {label(it.hex)} is worth {it.worth}{', and jumps' * it.jumps}."
        for it in beacons(view)
    )
    for it in hazards(view):
        way = "" if it.heading is None else f", heading {COMPASS[it.heading]}"
        notes.append(f"A {it.kind.value} strikes from round {it.begins}{way}.")
    pages.words(" ".join((_KEY, *notes, "There is fog." * drawing.chart.fog)), 7)


def list_ships(pages: Pages, view: View) -> None:
    rows = [("On the map", "Team", "Class", "Points", "Hex", "Facing", "Arrives")]
    for number, (ship, place) in enumerate(ships_on(view).items(), 1):
        listed, inbound = view.get(ship, Ship), view.find(ship, Reinforcement)
        team = view.one(BattleInfo).team_name(team_of(view, ship))
        arrives = f"Round {inbound.round}{', in ambush' * inbound.ambush}" if inbound else ""
        where = view.one(HexMap).label(place.hex), COMPASS[place.facing]
        rows.append(
            (
                f"{number}. {view.name(ship)}",
                team,
                listed.hull_class,
                str(listed.cost),
                *where,
                arrives,
            )
        )
    pages.rows(rows)
