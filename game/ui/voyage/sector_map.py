"""The sector: its places, the jobs on offer, and the course that is plotted."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from components.hexes import Hex
from components.voyage import Job, ScoutedHexes, Site, SiteKind
from game.ui import theme
from game.ui.art.asteroids import asteroid_cluster
from game.ui.art.planets import planet
from game.ui.art.sprites import ship_sprite
from game.ui.map.hexagons import hexagon
from game.ui.map.lines import arrow
from game.ui.scenes.backdrop import starry
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.shapes import badge
from systems.voyage.sector import RADIUS, site_name
from systems.voyage.table import VoyageTable
from systems.voyage.travel import route

_SPAN = 14.6, 15.0  # of a sector, in hex radii


def site_facts(table: VoyageTable, site: Site) -> str:
    soundings, price = table.one(ScoutedHexes), table.goods_price(site)
    facts = (
        site.place.label.capitalize(),
        site.place is SiteKind.PORT and "Jobs, repairs and stores. No ambush waits here",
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
        if goal and goal != table.here.hex:
            self._course(page, (table.here.hex, *route(table, goal)))
        if contract:
            x, y = self.centre(contract.job.goal)
            self._stamp(page, (x, y), theme.OBJECTIVE, 0.06, 0.9, 2)
            page.icon("flag", x + radius * 0.4, y - radius * 0.58, 20, theme.OBJECTIVE)
        for site in table.sites.values():
            x, y = self.centre(site.hex)
            numbers = [n for n, job in enumerate(jobs, 1) if job.goal == site.hex]
            for place, number in enumerate(numbers[:3]):
                job_badge(page, number, x + radius * 0.38 - 23 * place, y - radius * 0.58)
            if (price := table.goods_price(site)) is not None:
                page.text(str(price), x + radius * 0.7, y, theme.KEY, theme.POWER, "centre")
            box = Box(x - radius * 0.75, y - radius * 0.85, radius * 1.5, radius * 1.7)
            tip = Tip(site_title(site), f"{site_facts(table, site)} Click to plot a course.")
            page.spot(f"hex {site.hex.label(RADIUS)}", box, partial(plot, site.hex), tip)

    def _course(self, page: Canvas, steps: Sequence[Hex]) -> None:
        points = [pygame.Vector2(self.centre(it)) * page.scale for it in steps]
        points[0], points[-1] = points[0].lerp(points[1], 0.35), points[-1].lerp(points[-2], 0.35)
        arrow(
            page.surface,
            theme.ACCENT,
            [(round(x), round(y)) for x, y in points],
            1.4 * page.scale,
            0,
        )
        self._stamp(page, self.centre(steps[-1]), theme.TEXT, 0.08, 0.9, 2)


def job_badge(page: Canvas, number: int, x: float, y: float) -> None:
    page.image(badge(0, page.px(22), 0, theme.OBJECTIVE, theme.SPACE), x, y)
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
