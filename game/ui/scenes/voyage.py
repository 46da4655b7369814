"""A voyage between its battles: the fleet, the sector, and the tabs of a port."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import pygame

from components.hexes import Hex
from components.identity import Id, Ship
from components.voyage import Logbook, LogLine, SiteKind
from game.catalog.house_rules import HouseRules
from game.ui import preferences, sound, theme
from game.ui.battle.background_job import BackgroundJob
from game.ui.map.tokens import token
from game.ui.scenes.form_page import FormPage
from game.ui.voyage.course_bar import Step, paint_course_bar, paint_figures
from game.ui.voyage.fleet_panel import paint_fleet
from game.ui.voyage.log_panel import log_sheet
from game.ui.voyage.logbook import paint_result, paint_roll
from game.ui.voyage.option_list import OptionList, terms, tip_for
from game.ui.voyage.purchase_card import purchase_card
from game.ui.voyage.rival_card import paint_rival
from game.ui.voyage.sector_map import SectorMap
from game.ui.voyage.tab_headers import paint_encounter
from game.ui.voyage.tab_page import TabPage, for_ship
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import Dialog, button, dialog
from game.ui.widgets.shapes import badge
from game.voyage.catalog import voyage_catalog
from game.voyage.saving import VoyageSave
from systems.voyage.events import open_event, worded
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.sector import site_name

_COUNTERS = 500  # wide
_NEWS = 150  # high
_RIVAL_CARD = 262, 70
_LEAF = 6  # lines of the log
_GLIDE_SECONDS = 0.6
_OFFICER_SECONDS = 0.03  # in each frame


class VoyageExits(NamedTuple):
    fight: Action
    delegate: Action
    settle: Action  # for a battle that is over
    voyage_list: Action
    menu: Action


class VoyageScene(FormPage):
    def __init__(self, voyage_save: VoyageSave, ways: VoyageExits, told: int | None = None) -> None:
        """`told` is how many lines of the log the player has seen."""
        super().__init__("Voyage", ways.menu)
        self.voyage_save, self.voyage, self._ways = voyage_save, voyage_save.voyage, ways
        self.table = self.voyage.table
        self._told = len(self._lines) if told is None else told
        self._ship: Id | None = None
        self._tab: PortTab | None = None  # None for the log
        self._goal: Hex | None = None
        self._scrolled = 0
        self._left, self._glide = self.table.here.hex, 1.0
        self._officer: BackgroundJob[bool] = BackgroundJob()
        self._take_stock()

    @property
    def rulebook(self) -> str:
        return self.voyage.rulebook

    @property
    def house_rules(self) -> HouseRules:
        return HouseRules.in_play(self.voyage.table)

    @property
    def _lines(self) -> tuple[LogLine, ...]:
        return self.table.one(Logbook).lines

    @property
    def _chosen(self) -> Id | None:
        return self._ship if self._ship in self.table.ships else next(iter(self.table.ships), None)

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

    def hand_over(self) -> None:
        self._officer.start(self.voyage.encounter, self.voyage_save.leave_to_officers())

    def _at(self, tab: PortTab) -> list[VoyageOption]:
        options = (it for it in self.voyage.options if it.tab is tab)
        return [it for it in options if it.purpose is not Purpose.TRAVEL or it.where == self._goal]

    def _take_stock(self) -> None:
        """Turns to whatever most wants attention, and plots the likeliest course."""
        table, here = self.table, self.table.here.hex
        ports = (it.hex for it in table.sites.values() if it.place is SiteKind.PORT)
        goal = table.contract.job.goal if table.contract else min(ports, key=here.distance)
        self._goal = None if goal == here else goal
        if self.voyage.ending or self.voyage.encounter or self._at(PortTab.NOW):
            self._tab = PortTab.NOW
        elif table.in_port and any(
            it.purpose in (Purpose.MEND, Purpose.SUPPLY) for it in self._open(PortTab.REPAIR)
        ):
            self._tab = PortTab.REPAIR
        else:
            self._tab = PortTab.COURSE if self._goal else PortTab.JOBS

    def _open(self, tab: PortTab) -> list[VoyageOption]:
        return [it for it in self._at(tab) if not self.voyage.refusal(it)]

    def _offer(self, option: VoyageOption) -> None:
        peril = self.voyage.peril(option)
        routine = option.tab is PortTab.NOW and option.purpose is Purpose.ADVANCE
        if not peril and (
            routine or not (option.warning or option.caught or option.purpose is Purpose.SACRIFICE)
        ):
            self._strike(option)
            return
        answers = (
            ("Not now", self.dismiss, pygame.K_ESCAPE),
            ("Do it", partial(self._strike, option), None),
        )
        title = f"{option.heading}: {option.label}" if option.heading else option.label
        self.show(
            partial(dialog, Dialog(title, f"{peril} {tip_for(self.voyage, option).body}", answers))
        )

    def _strike(self, option: VoyageOption) -> None:
        self.dismiss()
        here, contract, self._told = self.table.here.hex, self.table.contract, len(self._lines)
        event = open_event(self.table)
        heading = f"{worded(self.table, event.title)}: {option.label}. " if event else ""
        self.voyage_save.take(option)
        self._scrolled = 0
        if self.table.here.hex != here and not preferences.current.reduced_motion:
            self._left, self._glide = here, 0
        if self.voyage.encounter or open_event(self.table):
            sound.play("alarm")
        moved_on = self.table.here.hex != here or bool(contract) != bool(self.table.contract)
        interrupted = self.voyage.ending or open_event(self.table)
        if moved_on or interrupted or option.tab is PortTab.NOW or not self._at(option.tab):
            self._take_stock()
        if option.purpose is Purpose.ANSWER and (news := self._lines[self._told :]):
            self.tell(
                option.label,
                " ".join(it.text.removeprefix(heading).rstrip(".") + "." for it in news),
            )
        if option.job and any(it.purpose is Purpose.GAIN for it in self._at(PortTab.JOBS)):
            self._tab = PortTab.JOBS

    def _plot(self, where: Hex) -> None:
        self._goal, self._tab = where, PortTab.COURSE

    @property
    def _fight(self) -> tuple[str, Action | None]:
        if self._officer.running:
            return "The officer is fighting", None
        return "Go on fighting" if self.voyage_save.mid_battle else "Fight", self._ways.fight

    def _step(self) -> Step:
        """The one plain thing to do next. Where there is a choice, it leads to the tab."""
        voyage, now = self.voyage, self._at(PortTab.NOW)
        if voyage.ending:
            return Step("New voyage", self._ways.voyage_list)
        if voyage.encounter:
            return Step(*self._fight)
        onward = [it for it in now if it.purpose is Purpose.ADVANCE]
        ways = [it for it in self._at(PortTab.COURSE) if it.purpose is Purpose.TRAVEL]
        if (
            open_event(self.table)
            or len(onward) > 1
            or (self._open(PortTab.NOW) and not onward and self._tab is not PortTab.COURSE)
        ):
            return self._turn_to("Make your choice", PortTab.NOW)
        if ways and (not onward or self._tab is PortTab.COURSE):
            option = ways[0]
            assert option.where
            label = f"{option.label} to {site_name(self.table.sites[option.where])}"
        elif onward:
            option, label = onward[0], onward[0].label
        else:
            return self._turn_to("Choose a job", PortTab.JOBS)
        action = None if voyage.refusal(option) else partial(self._offer, option)
        return Step(
            label,
            action,
            terms(voyage, option) + " · caught by the rival" * bool(option.caught),
            tip_for(voyage, option),
        )

    def _turn_to(self, label: str, tab: PortTab) -> Step:
        return Step(label, None if self._tab is tab else partial(setattr, self, "_tab", tab))

    @property
    def _space(self) -> Box:
        left, top = theme.SHIP_PANEL, theme.TOP_BAR
        return Box(left, top, self.width - left - _COUNTERS, self.height - top - theme.ACTION_BAR)

    def paint(self, page: Canvas, area: Box) -> None:
        space, table, chosen = self._space, self.table, self._chosen
        sector = SectorMap(table, space)
        ground = self.sheets.get("ground", None, partial(sector.ground, self.scale))
        page.surface.blit(ground.surface, space.pixels(self.scale))
        board = [it.job for it in self._at(PortTab.JOBS) if it.job and self._tab is PortTab.JOBS]
        sector.paint(page, self._goal, board, self._plot)
        for x in (space.x - 1, space.right):
            page.block(Box(x, area.y, 1, area.h), theme.BORDER)
        paint_course_bar(
            page,
            space.row_at(space.bottom, theme.ACTION_BAR),
            table,
            voyage_catalog(self.rulebook).goal,
            self._step(),
        )
        fleet = Box(theme.SMALL_PAD, area.y + 12, space.x - 24, area.h - 20)
        if self.voyage.ending or not chosen:
            paint_roll(self, page, fleet, table)
        else:
            paint_fleet(self, page, fleet, table, chosen, partial(setattr, self, "_ship"))
            paint_rival(page, Box(space.x + 8, space.y + 8, *_RIVAL_CARD), table)
        if problem := self.voyage_save.problem:
            page.plate(
                warning := Box(space.x + theme.SMALL_PAD, space.bottom - 38, space.w - 24, 30),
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
        counters = Box(space.right + 14, area.y + 106, _COUNTERS - 28, area.h - 112 - _NEWS)
        if self._tab and self.voyage.ending:
            paint_result(self, page, counters._replace(y=area.y + 64, h=area.h - 76), table)
            return
        self._paint_tab(page, counters)
        if self._tab:
            page.block(Box(space.right, area.bottom - _NEWS, _COUNTERS, 1), theme.BORDER)
        else:
            newer, older = Box(
                space.right + 14, area.bottom - 44, _COUNTERS - 28, theme.SMALL_BUTTON
            ).columns(2, 5)
            button(page, newer, "Newer", partial(self._scroll, -_LEAF) if self._scrolled else None)
            button(page, older, "Older", partial(self._scroll, _LEAF))

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        paint_figures(page, strip, self.table)

    def _tabs(self, page: Canvas, row: Box) -> None:
        names: dict[PortTab | None, str] = {it: it for it in PortTab}
        names = ({PortTab.NOW: "Logbook"} if self.voyage.ending else names) | {None: "Log"}
        for n, (tab, name) in enumerate(names.items()):
            box = row._replace(y=row.y + 43 * (n // 4)).columns(min(4, len(names)), 5)[n % 4]
            turn = partial(setattr, self, "_tab", tab)
            button(
                page,
                box,
                name,
                turn,
                selected=tab is self._tab,
                key=pygame.K_1 + n,
                name=f"tab {name}",
            )
            urgent = (Purpose.MEND, Purpose.SUPPLY, Purpose.GAIN, Purpose.ADVANCE)
            if tab and any(it.purpose in urgent or tab is PortTab.NOW for it in self._open(tab)):
                page.image(
                    badge(0, page.px(9), 0, theme.OBJECTIVE, None), box.right - 11, box.y + 11
                )

    def _paint_tab(self, page: Canvas, area: Box) -> None:
        tab, table, voyage = self._tab, self.table, self.voyage
        if tab and voyage.encounter:
            paint_encounter(
                page,
                area,
                table,
                self._fight,
                None if self._officer.running else self._ways.delegate,
            )
        elif tab:
            TabPage(table, tab, self._goal, self._chosen, partial(setattr, self, "_ship")).paint(
                page, area, OptionList(self, voyage, self._offer), self._at(tab)
            )

    def panels(self) -> Iterator[Canvas]:
        (page,) = super().panels()
        yield page
        if not (self._tab and self.voyage.ending):
            yield self.sheets.get("log", self.shows, self._log)
        if self.table.ships:
            yield self.sheets.get("fleet", (self.shows, self._glide), self._token)
        if option := self._hovered_purchase(page):
            corner = self._space.x + 8, self._space.y + 8
            yield self.sheets.get(
                "purchase", option, partial(purchase_card, corner, self.scale, self.table, option)
            )

    def _hovered_purchase(self, page: Canvas) -> VoyageOption | None:
        if self._tab is not PortTab.OUTFIT or self.modal or not (spot := page.spot_at(self.mouse)):
            return None
        shown = for_ship(self._at(PortTab.OUTFIT), self._chosen)
        return next(
            (it for it in shown if it.label == spot.name and it.outcome and not it.obstacle), None
        )

    def _log(self) -> Canvas:
        top = self.height - _NEWS + 10 if self._tab else theme.TOP_BAR + 110
        back, box = (
            self._scrolled * (not self._tab),
            Box(self._space.right + 1, top, _COUNTERS - 1, self.height - top),
        )
        lines = self._lines[: len(self._lines) - back]
        log = log_sheet(
            box if self._tab else box.top(box.h - 48),
            self.scale,
            self.table.data,
            lines,
            len(lines) - self._told,
        )
        log.on_scroll = self._scroll
        return log

    def _scroll(self, steps: int) -> None:
        self._scrolled = max(0, min(self._scrolled + steps, len(self._lines) - 1))

    def _token(self) -> Canvas:
        sector, here = SectorMap(self.table, self._space), self.table.here.hex
        start, end = (pygame.Vector2(sector.centre(it)) for it in (self._left, here))
        size, eased = sector.radius * 0.95, self._glide**2 * (3 - 2 * self._glide)
        x, y = start.lerp(end, eased) - (sector.radius * 0.45, sector.radius * 0.3)
        sheet = Canvas(Box(x - size, y - size, 2 * size, 2 * size), self.scale)
        silhouette, heading = (
            self.table.get(self.table.ships[0], Ship).silhouette,
            self._left.heading_to(here) if self._left != here else 60,
        )
        sheet.image(
            token(silhouette, theme.TEAMS[0], sheet.px(size), round(heading), False), size, size
        )
        sheet.solid = False
        return sheet
