"""One ship's sheet. What it shows follows from the ship's components."""

from collections.abc import Hashable
from functools import lru_cache

import pygame

from components.carried_craft import Docked
from components.hull import Hull
from components.identity import Aboard, Allegiance, BattleInfo, Craft, Id, Ship
from components.salvage import Survivors
from components.victory import Lost
from components.void.ship import GoingNova
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.map.tokens import team_look_of
from game.ui.panels.ship.section import INNER, MARGIN, ShipSection, book_panel
from game.ui.panels.ship.void import crew_by_room
from game.ui.panels.stat_tiles import stat_tiles
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button, gauge, key_cap, meter
from systems.core.fleets import on_map
from systems.core.mechanic import Notice, Stat, readout_of
from systems.core.view import View
from systems.hazards.void.nova import countdown_words

_ALARMS = ("board", "breach", "fire", "hack", "radiation", "skull")


@lru_cache(maxsize=4)
def ship_state(view: View, ship: Id) -> Hashable:
    """All that the panel shows, so that it is drawn again only when that changes."""
    parts = [part for part, aboard in view.each(Aboard) if aboard.ship == ship]
    parts += [craft for craft, launched in view.each(Craft) if launched.owner == ship]
    readout = readout_of(view, ship) if on_map(view, ship) else ()
    return ship, *readout, *(tuple(view.components(entity)) for entity in (ship, *parts))


def ship_panel(sheet: ShipSection, open_deck: Action) -> Canvas:
    panel, view, ship = sheet.panel, sheet.view, sheet.ship
    panel.block(Box(panel.width - 1, 0, 1, panel.height), theme.BORDER)
    tip = Tip("Deck plan", "Shows the ship as rooms, facing its target.")
    panel.spot("Deck plan", Box(180, 6, 102, 76), open_deck, tip, pygame.K_u)
    _heading(sheet)
    cap = key_cap(panel, pygame.K_u, 280, 76, theme.ACCENT)
    panel.text("Deck plan", 275 - cap, 76, theme.TINY, theme.ACCENT, "right")
    lost = view.find(ship, Lost)
    if not on_map(view, ship):
        absent = "In the hold." if view.has(ship, Docked) else "Out of sight."
        words = f"{lost.fate.label.capitalize()}: {lost.cause}." if lost else absent
        _aftermath(sheet, panel.paragraph(words, MARGIN, 100, INNER) + 12)
        return panel
    _hull(sheet, ship)
    readout = readout_of(view, ship)
    _stats(panel, [line for line in readout if isinstance(line, Stat)])
    y = _notices(panel, [line for line in readout if isinstance(line, Notice)], 188)
    book_panel(view).section(sheet, y)
    return panel


def _aftermath(sheet: ShipSection, y: float) -> None:
    view, ship, panel = sheet.view, sheet.ship, sheet.panel
    if people := view.find(ship, Survivors):
        words = (
            f"Of its crew of {people.crew}, {people.escaped} got out and {people.saved} are safe."
        )
        y = panel.paragraph(words, MARGIN, y, INNER) + 12
    if view.has(ship, GoingNova):
        y = panel.paragraph(
            countdown_words(view, ship), MARGIN, y, INNER, theme.STRONG, theme.DAMAGE
        )
        crew_by_room(sheet, y + 12)


def _heading(sheet: ShipSection) -> None:
    panel, view, ship = sheet.panel, sheet.view, sheet.ship
    listed, allegiance = view.get(ship, Ship), view.get(ship, Allegiance)
    sprite = ship_sprite(listed.silhouette, team_look_of(view, ship).colour, panel.px(84), 68)
    panel.image(sprite, 226, 38)
    name = view.name(ship)
    style = theme.TITLE if panel.measure(name, theme.TITLE) < 160 else theme.TITLE._replace(size=20)
    panel.text(name, MARGIN, 31, style, room=162)
    panel.team_mark(allegiance.team, MARGIN + 6, 62)
    side = view.one(BattleInfo).sides[allegiance.side].name
    panel.text(
        f"{side} · {listed.hull_class.lower()}",
        MARGIN + 18,
        62,
        theme.SMALL,
        theme.SECONDARY,
        room=150,
    )
    if sheet.picker.inspected:
        tip = Tip("Back to your ship")
        button(
            panel,
            Box(254, 6, 26, 26),
            "",
            sheet.picker.clear,
            icon="close",
            tip=tip,
            style=theme.TINY,
        )


def _hull(sheet: ShipSection, ship: Id) -> None:
    panel, hull = sheet.panel, sheet.view.get(ship, Hull)
    sheet.caption("HULL", 96)
    x = MARGIN + INNER
    x -= panel.text(f" / {hull.maximum}", x, 96, theme.BODY, theme.SECONDARY, "right")
    panel.text(
        str(hull.points),
        x,
        95,
        theme.LARGE_STRONG,
        theme.TEXT if hull.points else theme.DAMAGE,
        "right",
    )
    meter(
        panel,
        Box(MARGIN, 109, INNER, 11),
        gauge(hull.points, hull.maximum, team_look_of(sheet.view, ship).colour),
    )
    about = book_panel(sheet.view).about_hull
    panel.spot("Hull", Box(MARGIN, 86, INNER, 36), tip=Tip("Hull", about))


def _stats(panel: Canvas, stats: list[Stat]) -> None:
    style = theme.SMALL if len(stats) < 4 else theme.TINY
    figures = theme.LARGE_STRONG if len(stats) < 5 else theme.STRONG
    stat_tiles(
        panel, Box(MARGIN, 131, INNER, 49), theme.SMALL_GAP, stats, (figures, 17), (style, 37)
    )


def _notices(panel: Canvas, notices: list[Notice], y: float) -> float:
    x = MARGIN
    for notice in notices:
        width = min(INNER, panel.measure(notice.text, theme.SMALL) + 32)
        if x + width > MARGIN + INNER:
            x, y = MARGIN, y + 25
        box = Box(x, y, width, 22)
        ink = theme.DAMAGE if notice.icon in _ALARMS else theme.OBJECTIVE
        panel.plate(box, theme.mix(theme.PANEL, ink, 0.12), radius=4)
        panel.icon(notice.icon, x + 13, box.centre_y, 15, ink)
        panel.text(notice.text, x + 25, box.centre_y, theme.SMALL, ink, room=width - 28)
        panel.spot(notice.text, box, tip=Tip(notice.text, notice.about))
        x += width + 4
    return y + 27 if notices else y
