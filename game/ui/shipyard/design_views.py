"""A ship that is not in a battle: how much of each budget it uses, and its deck plan."""

from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from game.catalog.designs import Design
from game.catalog.two_ship_setup import fitted
from game.shipyard.forms import Budget
from game.ui import theme
from game.ui.deck.drawing import badge_boxes, draw_hull, draw_person, draw_room, room_tip
from game.ui.deck.layout import lay_out
from game.ui.deck.rooms import Room
from game.ui.panels.ship.section import book_panel
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import gauge, meter
from systems.core.table import Table


def paint_budget(page: Canvas, box: Box, budget: Budget) -> None:
    over = budget.used > budget.limit
    ink = theme.POWER if not over else theme.DAMAGE if budget.binding else theme.OBJECTIVE
    figure = f"{budget.used} of {budget.limit}"
    taken = page.text(
        figure, box.right, box.y + 9, theme.STRONG, ink if over else theme.TEXT, "right"
    )
    page.text(budget.label, box.x, box.y + 9, theme.BODY, theme.SECONDARY, room=box.w - taken - 6)
    within = gauge(min(budget.used, budget.limit), budget.limit, ink)
    meter(page, box.row(22, 7), within)
    page.spot(f"budget {budget.label}", box, tip=Tip(budget.label, budget.about))


def _rooms(design: Design) -> tuple[Table, Sequence[Room]]:
    table, ship, _ = fitted(design, design)
    return table, book_panel(table).deck.rooms(table, ship)


def paint_deck_plan(page: Canvas, area: Box, design: Design, earlier: Design | None = None) -> None:
    """Rooms that the earlier design did not have, or had otherwise, are marked."""
    table, rooms = _rooms(design)
    look = attrgetter("icon", "space", "status")
    had = Counter(map(look, _rooms(earlier)[1] if earlier else rooms))
    new = set()
    for room in rooms:
        had[look(room)] -= 1
        new |= {room.id} if had[look(room)] < 0 else set()
    layout = lay_out(rooms, area)
    draw_hull(page, layout, theme.ACCENT)
    for room, box in layout.rooms:
        draw_room(page, room._replace(power=None), box, theme.POWER if room.id in new else None)
        page.spot(f"room {room.id}", box, tip=room_tip(room))
        for one, at in badge_boxes(room.people, box.inset(2, 1).foot(min(20, box.h / 2))):
            draw_person(page, one, table.name(one.id), at, theme.ACCENT)
