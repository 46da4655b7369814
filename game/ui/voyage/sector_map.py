"""The sector: its places, the jobs on offer, and the course that is plotted."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from math import cos, pi, sin

import pygame

from components.hexes import Hex
from components.identity import BATTLE
from components.rival import Rival
from components.voyage import Job, ScoutedHexes, Site, SiteKind, VoyageEnding
from components.voyage_history import Itinerary
from game.ui import theme
from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.planets import planet
from game.ui.art.sprites import ship_sprite
from game.ui.map.hexagons import hexagon
from game.ui.map.lines import arrow
from game.ui.map.tokens import token
from game.ui.scenes.backdrop import starry
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.shapes import badge
from game.voyage.catalog import design_of
from systems.voyage.enemies import terrain_at
from systems.voyage.job_boards import board_of
from systems.voyage.ports import closed_for, port_kind, ports, standing_at, stock
from systems.voyage.rival_fleet import rival_ships
from systems.voyage.sector import RADIUS, site_name
from systems.voyage.service_records import the_dead
from systems.voyage.table import VoyageTable
from systems.voyage.travel import route
from systems.voyage.wording import counted, duration, signed

_SPAN = 14.6, 15.0  # of a sector, in hex radii


def _port_facts(table: VoyageTable, port: Site) -> Iterator[str]:
    kind, standing = port_kind(table, port), standing_at(table, port.hex)
    yield f"{kind.name}: {', '.join(('repairs', *kind.services))}"
    if hours := closed_for(table, port.hex):
        yield f"Closed for {duration(hours)}, to all but fuel and selling"
    yield f"{counted(len(board_of(table, port.hex)), 'job')} on its board"
    if wares := [it.name for ship in table.ships[:1] for it in stock(table, port, ship)]:
        yield f"It sells: {', '.join(wares)}"
    if standing:
        off = signed(-standing * table.data.limits.standing_percent)
        yield f"Standing {signed(standing)}: prices {off}%"


def site_facts(table: VoyageTable, site: Site) -> str:
    soundings, price = table.one(ScoutedHexes), table.goods_price(site)
    rival = table.one(Rival)
    ground = f"{site.place.label.capitalize()}. A battle here is {terrain_at(table, site).words}"
    facts = (
        *(_port_facts(table, site) if site.place is SiteKind.PORT else [ground]),
        site.hex == rival.hex and f"{rival.name} is here",
        site.hex == rival.lair and f"{rival.name}'s lair",
        *table.facts_about(site),
        price is not None and f"It pays {table.data.money(price)} for cargo",
        site.hex in soundings.hostile and "An ambush waits here",
        site.hex in soundings.clear and "Scouted, and clear",
    )
    return " ".join(f"{fact}." for fact in facts if fact)


def site_title(site: Site) -> str:
    name = site_name(site)
    return name[0].upper() + name[1:]


class SectorMap:
    def __init__(self, table: VoyageTable, area: Box) -> None:
        self._table, self._area = table, area
        self.radius = min(area.w / _SPAN[0], area.h / _SPAN[1])

    def centre(self, where: Hex) -> tuple[float, float]:
        x, y = where.centre
        return self._area.centre_x + x * self.radius, self._area.centre_y + y * self.radius

    def ground(self, scale: float) -> Canvas:
        """What never changes, which is slow to draw."""
        area = self._area
        sheet, radius = starry(area.w, area.h, scale), self.radius
        for n, site in enumerate(self._table.sites.values()):
            x, y = self.centre(site.hex)
            x, y, port = x - area.x, y - area.y, site.place is SiteKind.PORT
            self._stamp(sheet, (x, y), theme.GRID, 0.12 if port else 0.03, 0.28)
            if site.place is SiteKind.SPACE:
                sheet.text(
                    site.hex.label(RADIUS),
                    x,
                    y + radius * 0.58,
                    theme.TINY,
                    theme.DISABLED,
                    "centre",
                )
                continue
            _draw_place(sheet, site, n, (x, y - radius * 0.14), radius)
            style, ink = (theme.SMALL_STRONG, theme.TEXT) if port else (theme.TINY, theme.SECONDARY)
            sheet.text(site.name, x, y + radius * 0.58, style, ink, "centre", radius * 1.6)
        return sheet

    def _stamp(
        self,
        page: Canvas,
        at: tuple[float, float],
        colour: theme.Colour,
        fill: float,
        edge: float,
        line: float = 1,
    ) -> None:
        image, (dx, dy) = hexagon(
            page.px(self.radius), colour, fill, edge, line * page.scale, page.px(line - 1)
        )
        page.surface.blit(image, (page.px(at[0]) + dx, page.px(at[1]) + dy))

    def paint(
        self, page: Canvas, goal: Hex | None, jobs: Sequence[Job], plot: Callable[[Hex], None]
    ) -> None:
        table, radius = self._table, self.radius
        soundings, contract = table.one(ScoutedHexes), table.contract
        for hexes, colour in ((soundings.clear, theme.POWER), (soundings.hostile, theme.DAMAGE)):
            for where in hexes:
                x, y = self.centre(where)
                self._stamp(page, (x, y), colour, 0.12, 0.5)
                page.icon(
                    "threat" if colour is theme.DAMAGE else "check",
                    x + radius * 0.62,
                    y,
                    15,
                    colour,
                )
        self._stamp(page, self.centre(table.here.hex), theme.ACCENT, 0.1, 0.8, 2)
        if table.has(BATTLE, VoyageEnding):
            self._history(page)
            return
        for port in ports(table):
            self._port(page, port)
        self._rival(page)
        if goal and goal != table.here.hex:
            self._course(page, (table.here.hex, *route(table, goal)))
        if contract:
            x, y = self.centre(contract.job.goal)
            self._stamp(page, (x, y), theme.OBJECTIVE, 0.06, 0.9, 2)
            page.icon("flag", x + radius * 0.4, y - radius * 0.58, 20, theme.OBJECTIVE)
        corners = [(radius * cos(n * pi / 3), radius * sin(n * pi / 3)) for n in range(6)]
        for site in table.sites.values():
            x, y = self.centre(site.hex)
            numbers = [n for n, job in enumerate(jobs, 1) if job.goal == site.hex]
            for place, number in enumerate(numbers[:3]):
                job_badge(page, number, x + radius * 0.38 - 23 * place, y - radius * 0.58)
            if (price := table.goods_price(site)) is not None:
                page.text(str(price), x + radius * 0.7, y, theme.KEY, theme.POWER, "centre")
            box = Box(x - radius * 0.75, y - radius * 0.85, radius * 1.5, radius * 1.7)
            tip = Tip(site_title(site), f"{site_facts(table, site)} Click to plot a course.")
            page.spot(
                f"hex {site.hex.label(RADIUS)}", box, partial(plot, site.hex), tip, outline=corners
            )

    def _arrow(
        self, page: Canvas, steps: Sequence[Hex], colour: theme.Colour, trim: float = 0.35
    ) -> None:
        points = [pygame.Vector2(self.centre(it)) * page.scale for it in steps]
        points[0], points[-1] = points[0].lerp(points[1], trim), points[-1].lerp(points[-2], trim)
        arrow(page.surface, colour, [(round(x), round(y)) for x, y in points], 1.4 * page.scale, 0)

    def _course(self, page: Canvas, steps: Sequence[Hex]) -> None:
        self._arrow(page, steps, theme.ACCENT)
        self._stamp(page, self.centre(steps[-1]), theme.TEXT, 0.08, 0.9, 2)

    def _port(self, page: Canvas, port: Site) -> None:
        """Its kind, a pip for each job, its standing, and a lock if it is closed."""
        table, radius, (x, y) = self._table, self.radius, self.centre(port.hex)
        page.icon(port_kind(table, port).icon, x - radius * 0.66, y, 16, theme.OBJECTIVE)
        jobs = len(board_of(table, port.hex))
        for n in range(jobs):
            page.image(
                badge(0, page.px(6), 0, theme.OBJECTIVE, None),
                x + 9 * (n - (jobs - 1) / 2),
                y + radius * 0.78,
            )
        if standing := standing_at(table, port.hex):
            ink = theme.POWER if standing > 0 else theme.DAMAGE
            page.text(
                signed(standing), x - radius * 0.58, y + radius * 0.3, theme.KEY, ink, "centre"
            )
        if closed_for(table, port.hex):
            self._stamp(page, (x, y), theme.SPACE, 0.55, 0)
            page.icon("prison", x, y - radius * 0.14, radius * 0.5, theme.TEAMS[1].colour)

    def _rival(self, page: Canvas) -> None:
        table, radius, look = self._table, self.radius, theme.TEAMS[1]
        rival, (x, y) = table.one(Rival), self.centre(table.one(Rival).lair)
        page.icon("skull", x - radius * 0.62, y, 16, look.colour)
        self._stamp(page, self.centre(rival.hex), look.colour, 0.12, 0.8, 2)
        if moving := rival.next != rival.hex:
            self._stamp(page, self.centre(rival.next), look.colour, 0.05, 0.5)
            self._arrow(page, (rival.hex, rival.next), look.colour, 0.3)
        x, y = self.centre(rival.hex)
        heading = round(rival.hex.heading_to(rival.next)) if moving else 240
        silhouette = design_of(rival_ships(table)[0].file).listing().silhouette
        page.image(
            token(silhouette, look, page.px(radius * 0.95), heading, False),
            x + radius * 0.4,
            y - radius * 0.3,
        )

    def _history(self, page: Canvas) -> None:
        """The route, with each battle's number, and a skull where anyone died."""
        itinerary, radius = self._table.so_far(Itinerary), self.radius
        for leg in dict.fromkeys(itertools.pairwise(itinerary.hexes)):
            if leg[0] != leg[1]:
                self._arrow(page, leg, theme.ACCENT, 0.2)
        fought = Counter[Hex]()
        for number, battle in enumerate(itinerary.battles, 1):
            x, y = self.centre(battle.hex)
            colour = theme.POWER if battle.won else theme.DAMAGE
            job_badge(
                page,
                number,
                x + radius * 0.38 - 23 * (fought[battle.hex] % 3),
                y - radius * 0.58 + 23 * (fought[battle.hex] // 3),
                colour,
            )
            fought[battle.hex] += 1
        for grave in {it.grave for it in the_dead(self._table) if it.grave is not None}:
            x, y = self.centre(grave)
            page.icon("skull", x + radius * 0.62, y + radius * 0.1, 20, theme.TEXT)


def job_badge(
    page: Canvas, number: int, x: float, y: float, colour: theme.Colour = theme.OBJECTIVE
) -> None:
    page.image(badge(0, page.px(22), 0, colour, theme.SPACE), x, y)
    page.text(str(number), x, y, theme.KEY, theme.SPACE, "centre")


def _draw_place(
    sheet: Canvas, site: Site, seed: int, at: tuple[float, float], radius: float
) -> None:
    match site.place:
        case SiteKind.PORT:
            sheet.image(ship_sprite("station", theme.OBJECTIVE, sheet.px(radius * 1.15), 0), *at)
        case SiteKind.PLANET:
            sheet.image(planet(sheet.px(radius * 0.55), 2 * (seed % 2)), *at)
        case SiteKind.GIANT:
            sheet.image(planet(sheet.px(radius * 0.92), 1), *at)
        case SiteKind.BELT:
            sheet.image(asteroid_cluster(sheet.px(radius * 1.1), seed % 5), *at)
        case _:
            sheet.icon("comms", *at, radius * 0.55, theme.GRID)
