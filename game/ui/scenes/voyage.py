"""A voyage between its battles: the fleet, the sector, and the counters of a port."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pygame

from components.hexes import Hex
from components.identity import Id, Ship
from components.voyages import Logbook, LogLine, Place
from game.battle.battle import Battle
from game.ui import preferences, sound, theme
from game.ui.battle.chores import Chore
from game.ui.map.tokens import token
from game.ui.scenes.form_page import FormPage
from game.ui.voyage.counters import DealList, terms, tip_for
from game.ui.voyage.course_bar import Step, paint_course_bar, paint_figures
from game.ui.voyage.fleet_panel import paint_fleet
from game.ui.voyage.log_panel import log_sheet
from game.ui.voyage.sector_map import SectorMap, site_facts, site_title
from game.ui.voyage.situations import paint_encounter, paint_landfall, paint_occasion
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Dialog, button, dialog
from game.ui.widgets.shapes import badge
from game.voyage.charter import charter
from game.voyage.keeping import Keeping
from game.voyage.voyage import leave_to_officers
from systems.voyage.cruise import Counter, Deal, Purpose
from systems.voyage.sector import bearing_name

_COUNTERS = 500  # wide
_NEWS = 150  # high
_LEAF = 6  # lines of the log
_GLIDE_SECONDS = 0.6
_OFFICER_SECONDS = 0.03  # in each frame
_NOTHING = {
    Counter.NOW: "Nothing waits here.",
    Counter.COURSE: "Click a hex to plot a course to it.",
    Counter.JOBS: "Jobs are posted in port.",
    Counter.REPAIR: "All is in good order.",
    Counter.OUTFIT: "Fittings are sold in port.",
    Counter.CREW: "There is nothing to do for the crew here.",
    Counter.TRADE: "There is nothing to trade here.",
}


class Ways(NamedTuple):
    fight: Action
    delegate: Action
    settle: Action  # for a battle that is over
    harbour: Action
    menu: Action


class VoyageScene(FormPage):
    def __init__(self, keeping: Keeping, ways: Ways, told: int | None = None) -> None:
        """`told` is how many lines of the log the player has seen."""
        super().__init__("Voyage", ways.menu)
        self.keeping, self.voyage, self._ways = keeping, keeping.voyage, ways
        self.cruise = self.voyage.cruise
        self._told = len(self._lines) if told is None else told
        self._ship: Id | None = None
        self._counter: Counter | None = None  # None for the log
        self._goal: Hex | None = None
        self._scrolled = 0
        self._left, self._glide = self.cruise.here.hex, 1.0
        self._officer: Chore[Battle] = Chore()
        self._take_stock()

    @property
    def rulebook(self) -> str:
        return self.voyage.rulebook

    @property
    def _lines(self) -> tuple[LogLine, ...]:
        return self.cruise.one(Logbook).lines

    @property
    def _chosen(self) -> Id | None:
        return (
            self._ship if self._ship in self.cruise.ships else next(iter(self.cruise.ships), None)
        )

    @property
    def restless(self) -> bool:
        return super().restless or self._glide < 1 or self._officer.running

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self._glide = min(1, self._glide + seconds / _GLIDE_SECONDS)
        if self._officer.running:
            self._officer.work(_OFFICER_SECONDS)
            if self._officer.result:
                self._ways.settle()

    def hand_over(self, battle: Battle) -> None:
        self._officer.start(battle, leave_to_officers(battle))

    def _at(self, counter: Counter) -> list[Deal]:
        deals = (it for it in self.voyage.deals if it.counter is counter)
        return [it for it in deals if it.purpose is not Purpose.TRAVEL or it.where == self._goal]

    def _take_stock(self) -> None:
        """Turns to whatever most wants attention, and plots the likeliest course."""
        cruise, here = self.cruise, self.cruise.here.hex
        ports = (it.hex for it in cruise.sites.values() if it.place is Place.PORT)
        goal = cruise.contract.job.goal if cruise.contract else min(ports, key=here.distance)
        self._goal = None if goal == here else goal
        if self.voyage.ending or self.voyage.encounter or self._at(Counter.NOW):
            self._counter = Counter.NOW
        elif cruise.in_port and any(
            it.purpose in (Purpose.MEND, Purpose.SUPPLY) for it in self._open(Counter.REPAIR)
        ):
            self._counter = Counter.REPAIR
        else:
            self._counter = Counter.COURSE if self._goal else Counter.JOBS

    def _open(self, counter: Counter) -> list[Deal]:
        return [it for it in self._at(counter) if not self.voyage.refusal(it)]

    def _offer(self, deal: Deal) -> None:
        peril = self.voyage.peril(deal)
        routine = deal.counter is Counter.NOW and deal.purpose is Purpose.ADVANCE
        if not peril and (routine or not (deal.warning or deal.purpose is Purpose.SACRIFICE)):
            self._strike(deal)
            return
        answers = (
            ("Not now", self.dismiss, pygame.K_ESCAPE),
            ("Do it", partial(self._strike, deal), None),
        )
        title = f"{deal.heading}: {deal.label}" if deal.heading else deal.label
        self.show(
            partial(dialog, Dialog(title, f"{peril} {tip_for(self.voyage, deal).body}", answers))
        )

    def _strike(self, deal: Deal) -> None:
        self.dismiss()
        here, contract, self._told = self.cruise.here.hex, self.cruise.contract, len(self._lines)
        self.keeping.strike(deal)
        self._scrolled = 0
        if self.cruise.here.hex != here and not preferences.current.reduced_motion:
            self._left, self._glide = here, 0
        if self.voyage.encounter:
            sound.play("alarm")
        moved_on = self.cruise.here.hex != here or bool(contract) != bool(self.cruise.contract)
        if (
            moved_on
            or self.voyage.ending
            or deal.counter is Counter.NOW
            or not self._at(deal.counter)
        ):
            self._take_stock()
        if deal.job and any(it.purpose is Purpose.GAIN for it in self._at(Counter.JOBS)):
            self._counter = Counter.JOBS

    def _plot(self, where: Hex) -> None:
        self._goal, self._counter = where, Counter.COURSE

    @property
    def _fight(self) -> tuple[str, Action | None]:
        if self._officer.running:
            return "The officer is fighting", None
        return "Go on fighting" if self.keeping.mid_battle else "Fight", self._ways.fight

    def _step(self) -> Step:
        """The one plain thing to do next. Where there is a choice, it leads to the counter."""
        voyage, now = self.voyage, self._at(Counter.NOW)
        if voyage.ending:
            return Step("New voyage", self._ways.harbour)
        if voyage.encounter:
            return Step(*self._fight)
        onward = [it for it in now if it.purpose is Purpose.ADVANCE]
        ways = [it for it in self._at(Counter.COURSE) if it.purpose is Purpose.TRAVEL]
        if len(onward) > 1 or (
            self._open(Counter.NOW) and not onward and self._counter is not Counter.COURSE
        ):
            return self._turn_to("Make your choice", Counter.NOW)
        if ways and (not onward or self._counter is Counter.COURSE):
            deal = ways[0]
            assert deal.where
            label = f"{deal.label} to {bearing_name(self.cruise.sites[deal.where])}"
        elif onward:
            deal, label = onward[0], onward[0].label
        else:
            return self._turn_to("Choose a job", Counter.JOBS)
        action = None if voyage.refusal(deal) else partial(self._offer, deal)
        return Step(label, action, terms(voyage, deal), tip_for(voyage, deal))

    def _turn_to(self, label: str, counter: Counter) -> Step:
        return Step(
            label, None if self._counter is counter else partial(setattr, self, "_counter", counter)
        )

    @property
    def _space(self) -> Box:
        left, top = theme.SHIP_PANEL, theme.TOP_BAR
        return Box(left, top, self.width - left - _COUNTERS, self.height - top - theme.ACTION_BAR)

    def paint(self, page: Canvas, area: Box) -> None:
        space, cruise, chosen = self._space, self.cruise, self._chosen
        sector = SectorMap(cruise, space)
        ground = self.sheets.get("ground", None, partial(sector.ground, self.scale))
        page.surface.blit(ground.surface, space.pixels(self.scale))
        board = [
            it.job for it in self._at(Counter.JOBS) if it.job and self._counter is Counter.JOBS
        ]
        sector.paint(page, self._goal, board, self._plot)
        for x in (space.x - 1, space.right):
            page.block(Box(x, area.y, 1, area.h), theme.BORDER)
        paint_course_bar(
            page,
            Box(space.x, space.bottom, space.w, theme.ACTION_BAR),
            cruise,
            charter(self.rulebook).about.partition(". ")[2],
            self._step(),
        )
        if chosen:
            fleet = Box(12, area.y + 12, space.x - 24, area.h - 20)
            paint_fleet(self, page, fleet, cruise, chosen, partial(setattr, self, "_ship"))
        if problem := self.keeping.problem:
            page.plate(
                warning := Box(space.x + 12, space.y + 8, space.w - 24, 30),
                theme.PANEL,
                theme.DAMAGE,
            )
            page.text(
                f"Not saved: {problem}",
                warning.x + 10,
                warning.centre_y,
                theme.SMALL,
                theme.DAMAGE,
                room=warning.w - 20,
            )
        self._tabs(page, Box(space.right + 14, area.y + 12, _COUNTERS - 28, 38))
        self._paint_counter(
            page, Box(space.right + 14, area.y + 106, _COUNTERS - 28, area.h - 112 - _NEWS)
        )
        if self._counter:
            page.block(Box(space.right, area.bottom - _NEWS, _COUNTERS, 1), theme.BORDER)
        else:
            newer, older = Box(space.right + 14, area.bottom - 44, _COUNTERS - 28, 34).columns(2, 5)
            button(page, newer, "Newer", partial(self._scroll, -_LEAF) if self._scrolled else None)
            button(page, older, "Older", partial(self._scroll, _LEAF))

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        paint_figures(page, strip, self.cruise)

    def _tabs(self, page: Canvas, row: Box) -> None:
        for n, counter in enumerate((*Counter, None)):
            box, name = row._replace(y=row.y + 43 * (n // 4)).columns(4, 5)[n % 4], counter or "Log"
            turn = partial(setattr, self, "_counter", counter)
            button(
                page,
                box,
                name,
                turn,
                selected=counter is self._counter,
                key=pygame.K_1 + n,
                name=f"tab {name}",
            )
            urgent = (Purpose.MEND, Purpose.SUPPLY, Purpose.GAIN, Purpose.ADVANCE)
            if counter and any(
                it.purpose in urgent or counter is Counter.NOW for it in self._open(counter)
            ):
                page.image(
                    badge(0, page.px(9), 0, theme.OBJECTIVE, None), box.right - 11, box.y + 11
                )

    def _paint_counter(self, page: Canvas, area: Box) -> None:
        counter, cruise, voyage, y = self._counter, self.cruise, self.voyage, area.y
        if counter and voyage.ending:
            paint_landfall(
                page,
                area,
                cruise,
                (
                    ("Read the log", partial(setattr, self, "_counter", None)),
                    ("Main menu", self._ways.menu),
                ),
            )
        elif counter and voyage.encounter:
            paint_encounter(
                page,
                area,
                cruise,
                self._fight,
                None if self._officer.running else self._ways.delegate,
            )
        elif counter:
            deals = self._at(counter)
            if counter is Counter.NOW:
                y = paint_occasion(page, area, cruise)
            elif counter is Counter.COURSE and self._goal:
                site = cruise.sites[self._goal]
                page.text(site_title(site), area.x, y + 12, theme.LARGE_STRONG, room=area.w)
                y = (
                    page.paragraph(site_facts(cruise, site), area.x, y + 28, area.w, theme.SMALL)
                    + 10
                )
            if counter is not Counter.REPAIR and len({it.ship for it in deals} - {None}) > 1:
                self._ship_chips(page, Box(area.x, y, area.w, 30))
                deals, y = [it for it in deals if it.ship in (None, self._chosen)], y + 38
            if not deals:
                page.text(
                    _NOTHING[counter], area.centre_x, y + 50, theme.BODY, theme.SECONDARY, "centre"
                )
            DealList(self, voyage, self._offer).paint(
                page, Box(area.x, y, area.w, area.bottom - y), counter, deals
            )

    def _ship_chips(self, page: Canvas, row: Box) -> None:
        for box, ship in zip(
            row.columns(len(self.cruise.ships), 5), self.cruise.ships, strict=True
        ):
            name, choose = self.cruise.name(ship), partial(setattr, self, "_ship", ship)
            button(
                page,
                box,
                name,
                choose,
                selected=ship == self._chosen,
                style=theme.SMALL_STRONG,
                name=f"for {name}",
            )

    def panels(self) -> Iterator[Canvas]:
        yield from super().panels()
        yield self.sheets.get("log", self.shows, self._log)
        if self.cruise.ships:
            yield self.sheets.get("fleet", (self.shows, self._glide), self._token)

    def _log(self) -> Canvas:
        top = self.height - _NEWS + 10 if self._counter else theme.TOP_BAR + 110
        back, box = (
            self._scrolled * (not self._counter),
            Box(self._space.right + 1, top, _COUNTERS - 1, self.height - top),
        )
        lines = self._lines[: len(self._lines) - back]
        log = log_sheet(
            box if self._counter else box._replace(h=box.h - 48),
            self.scale,
            self.cruise.almanac,
            lines,
            len(lines) - self._told,
        )
        log.on_scroll = self._scroll
        return log

    def _scroll(self, steps: int) -> None:
        self._scrolled = max(0, min(self._scrolled + steps, len(self._lines) - 1))

    def _token(self) -> Canvas:
        sector, here = SectorMap(self.cruise, self._space), self.cruise.here.hex
        start, end = (pygame.Vector2(sector.centre(it)) for it in (self._left, here))
        size, eased = sector.radius * 0.95, self._glide**2 * (3 - 2 * self._glide)
        x, y = start.lerp(end, eased) - (sector.radius * 0.45, sector.radius * 0.3)
        sheet = Canvas(Box(x - size, y - size, 2 * size, 2 * size), self.scale)
        silhouette, heading = (
            self.cruise.get(self.cruise.ships[0], Ship).silhouette,
            self._left.heading_to(here) if self._left != here else 60,
        )
        sheet.image(
            token(silhouette, theme.LIVERIES[0], sheet.px(size), round(heading), False), size, size
        )
        sheet.solid = False
        return sheet
