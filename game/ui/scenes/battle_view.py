"""A battle on screen: the panels round its map that only look at it."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import partial

from components.identity import Id
from game.ui import theme
from game.ui.battle.status_line import describe_hex
from game.ui.panels.help import help_card
from game.ui.panels.legend import legend_card
from game.ui.panels.map_tools import TOOLS_SIZE, banner, hint
from game.ui.panels.ship.panel import ship_panel, ship_state
from game.ui.panels.ship.section import ShipSection
from game.ui.panels.standings import standings_card, standings_state
from game.ui.panels.top_bar import bar_state, top_bar
from game.ui.scenes.battle_map import INSET, BattleMapScene
from game.ui.widgets.canvas import Box, Canvas
from systems.core.view import View

_LEAST_LOG = 90
_TAKING_TURNS = ("top", "ship", "standings", "deck")


class BattleViewScene(BattleMapScene):
    def __init__(self, opening: View, lab: Callable[[View, Id], None]) -> None:
        super().__init__(opening)
        self._lab, self._page = lab, 0
        self._frames_watched = 0  # since the person last had anything to do

    @abstractmethod
    def bottom_bar(self, box: Box) -> Canvas: ...

    @property
    def only_watching(self) -> bool:
        """Whether others are playing, so that more frames are sure to follow."""
        return False

    def show_help(self) -> None:
        self.show(partial(help_card, self.rulebook, self.dismiss, self.consult))

    def open_lab(self) -> None:
        self.map.let_go()
        self._lab(self.view, self.shown_ship)

    def watch(self, seconds: float) -> None:
        self._frames_watched = self._frames_watched + 1 if self.only_watching else 0
        super().watch(seconds)

    def blank(self, box: Box) -> Canvas:
        return Canvas(box, self.scale, theme.PANEL)

    def sign(self, corner: tuple[float, float]) -> Canvas | None:
        """A card for the top left of the map."""
        return None

    def notice(self, corner: tuple[float, float]) -> Canvas | None:
        """A card for above the log."""
        return None

    def hint(self) -> str:
        return describe_hex(self.view, self.pointer.hex) if self.pointer.hex else ""

    def panels(self) -> Iterator[Canvas]:
        area = self._map_box
        yield self._lagging("top") or self._top_bar(Box(0, 0, self.width, theme.TOP_BAR))
        yield self._lagging("ship") or self._ship_panel(
            Box(0, area.y, area.x, self.height - area.y)
        )
        yield self.bottom_bar(area.row_at(area.bottom, theme.ACTION_BAR))
        yield from self._map_panels(self._open_map)
        if self.deck.is_open:
            yield self._lagging("deck") or self._deck_panel(area.foot(self._deck_height))

    def _lagging(self, name: str) -> Canvas | None:
        """While others play, the panels take turns to be drawn again, one to a frame."""
        turn = _TAKING_TURNS[self._frames_watched % len(_TAKING_TURNS)]
        waits = self._frames_watched > 1 and turn != name and self.only_watching
        return self.sheets.last(name) if waits else None

    def _deck_panel(self, box: Box) -> Canvas:
        view, ship = self.view, self._own_ship
        shows = self.deck.shows(view, ship)
        return self.sheets.get("deck", shows, lambda: self.deck.paint(self.blank(box), view, ship))

    def _top_bar(self, box: Box) -> Canvas:
        view, acting = self.view, self.acting

        def paint() -> Canvas:
            doors = self.open_lab, self.show_help, self.show_menu
            return top_bar(self.blank(box), view, acting, self.picker, doors)

        return self.sheets.get("top", (bar_state(view), acting), paint)

    def _ship_panel(self, box: Box) -> Canvas:
        view, ship, picker, options = self.view, self.shown_ship, self.picker, self.picker.options
        own = options if options and options.ship == ship else None

        def paint() -> Canvas:
            sheet = ShipSection(
                self.blank(box), view, ship, picker, own, self._page, self._turn_page
            )
            return ship_panel(sheet, self.deck.toggle)

        shows = ship_state(view, ship), own, picker.armed, picker.inspected, self._page
        return self.sheets.get("ship", shows, paint)

    def _turn_page(self) -> None:
        self._page += 1

    def _map_panels(self, area: Box) -> Iterator[Canvas]:
        scale, entries, get = self.scale, self.playback.log, self.sheets.get
        right, bottom = area.right - INSET, area.bottom - INSET
        left, top = right - theme.LOG_WIDTH, area.y + INSET
        view, acting = self.view, self.acting
        paint = partial(standings_card, view, acting, (left, top), scale)
        standings = self._lagging("standings") or get(
            "standings", (standings_state(view), acting), paint
        )
        yield standings
        below = top + standings.height + 8
        notice, floor = self.notice((left, below)), bottom - TOOLS_SIZE[1]
        if notice and not (self.deck.is_open and top + notice.height > floor):
            if below + notice.height > floor:
                notice = self.notice((left - theme.LOG_WIDTH - 8, top)) or notice
            else:
                below += notice.height + 8
            yield notice
        log = Box(left, below, theme.LOG_WIDTH, floor - 8 - below)
        if log.h > _LEAST_LOG:
            shows = log, self.log.shows(entries)
            yield get("log", shows, lambda: self.log.paint(self.blank(log), entries))
        tools = Box(right - TOOLS_SIZE[0], bottom - TOOLS_SIZE[1], *TOOLS_SIZE)
        yield get("tools", self.tools.shows, lambda: self.tools.paint(Canvas(tools, scale)))
        line = Box(area.x + INSET, tools.y, tools.x - area.x - 2 * INSET, tools.h)
        if words := self.hint():
            yield get("hint", words, lambda: hint(words, theme.TEXT, line, scale))
        if heat := self.map.heat:
            key = heat.title, heat.note, tuple(heat.legend)
            yield get("legend", key, partial(legend_card, heat, (line.x, line.y - 22), scale))
        if sign := self.sign((line.x, top)):
            yield sign
        if news := self.playback.banner:
            colour, at = theme.DAMAGE if news.alarming else theme.ACCENT, (area.x + log.x) / 2
            yield get("banner", news, lambda: banner(news.text, colour, (at, top + 50), scale))
