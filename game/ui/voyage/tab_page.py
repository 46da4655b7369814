"""What stands under the tabs: a heading, whose ship it is about, and the choices."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from components.hexes import Hex
from components.identity import Id
from game.ui import theme
from game.ui.shipyard.design_views import paint_budget
from game.ui.voyage.option_list import OptionList
from game.ui.voyage.sector_map import site_facts, site_title
from game.ui.voyage.tab_headers import paint_tab_header
from game.ui.widgets.canvas import Box, Canvas
from game.ui.widgets.controls import button
from game.voyage.catalog import budgets_of
from systems.voyage.events import open_event
from systems.voyage.options import PortTab, VoyageOption
from systems.voyage.table import VoyageTable

_NOTHING = {
    PortTab.NOW: "Nothing waits here.",
    PortTab.COURSE: "Click a hex to plot a course to it.",
    PortTab.JOBS: "Jobs are posted in port.",
    PortTab.REPAIR: "All is in good order.",
    PortTab.OUTFIT: "Fittings are sold in port.",
    PortTab.CREW: "There is nothing to do for the crew here.",
    PortTab.TRADE: "There is nothing to trade here.",
}


def for_ship(options: list[VoyageOption], ship: Id | None) -> list[VoyageOption]:
    return [it for it in options if it.ship in (None, ship)]


@dataclass(frozen=True)
class TabPage:
    table: VoyageTable
    tab: PortTab
    goal: Hex | None
    ship: Id | None
    choose_ship: Callable[[Id], None]

    def paint(
        self, page: Canvas, area: Box, listing: OptionList, options: list[VoyageOption]
    ) -> None:
        tab, y = self.tab, self._heading(page, area)
        if tab is not PortTab.REPAIR and len({it.ship for it in options} - {None}) > 1:
            self._ship_buttons(page, area.row_at(y, 30))
            options, y = for_ship(options, self.ship), y + 38
        if tab is PortTab.OUTFIT and options and self.ship:
            self._budgets(page, area.row_at(y, 32), self.ship)
            y += 42
        if not options:
            why = "Make your choice under Now first." if open_event(self.table) else _NOTHING[tab]
            page.text(why, area.centre_x, y + 50, theme.BODY, theme.SECONDARY, "centre")
        listing.paint(page, area.row_at(y, area.bottom - y), tab, options)

    def _heading(self, page: Canvas, area: Box) -> float:
        """Where it ends."""
        if self.tab is PortTab.NOW:
            return paint_tab_header(page, area, self.table)
        if self.tab is PortTab.COURSE and self.goal:
            site = self.table.sites[self.goal]
            page.text(site_title(site), area.x, area.y + 12, theme.LARGE_STRONG, room=area.w)
            facts = site_facts(self.table, site)
            return page.paragraph(facts, area.x, area.y + 28, area.w, theme.SMALL) + 10
        return area.y

    def _ship_buttons(self, page: Canvas, row: Box) -> None:
        ships = self.table.ships
        for box, ship in zip(row.columns(len(ships), 5), ships, strict=True):
            name = self.table.name(ship)
            button(
                page,
                box,
                name,
                partial(self.choose_ship, ship),
                selected=ship == self.ship,
                style=theme.SMALL_STRONG,
                name=f"for {name}",
            )

    def _budgets(self, page: Canvas, row: Box, ship: Id) -> None:
        budgets = budgets_of(self.table.file(ship))
        for box, budget in zip(row.columns(len(budgets), 16), budgets, strict=True):
            free = f": {budget.limit - budget.used} free" * budget.binding
            paint_budget(page, box, budget._replace(label=budget.label + free))
