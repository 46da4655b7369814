"""What the sections of the ship panel share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeVar

from components.identity import Id
from game.registry import PerBook
from game.ui import theme
from game.ui.battle.order_picker import Anchor, OrderPicker
from game.ui.battle.player_controller import Options
from game.ui.deck.rooms import BookDeck
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import button
from systems.core.offers import Group, Offer
from systems.core.state import State
from systems.core.view import View

T = TypeVar("T")

MARGIN = 16.0
INNER = theme.SHIP_PANEL - 2 * MARGIN
_LOWEST_ROW, _TALLEST_ROW = 29, 48
_NARROWEST_BADGE = 25


def initials(name: str) -> str:
    words = name.split()
    return (words[0][:2] if len(words) == 1 else words[0][0] + words[-1][0]).upper()[:2]


class ShipSection(NamedTuple):
    panel: Canvas
    view: View
    ship: Id
    picker: OrderPicker
    options: Options | None  # None if the ship is only being looked at
    page: int
    turn_page: Callable[[], None]

    def offer(self, group: Group, subject: Id | None) -> Offer | None:
        return self.options.about(group, subject) if self.options else None

    def anchor(self, box: Box) -> Anchor:
        return self.panel.rect.right + 4, self.panel.rect.y + self.panel.px(box.bottom + 60)

    def caption(self, text: str, y: float) -> None:
        self.panel.caption(text, MARGIN, y)

    def badges(self, people: Sequence[Id], row: Box, widest: float) -> list[tuple[Id, Box]]:
        """A box for each along a row, or for a page of them if there are too many."""
        room = int(row.w // _NARROWEST_BADGE)
        pitch = min(widest, row.w / max(1, min(room, len(people))))
        boxes = [Box(row.x + n * pitch, row.y, pitch, row.h) for n in range(room)]
        if len(people) > room:
            tip = Tip("Crew", f"There are {len(people)}. Click for the next of them.")
            button(self.panel, boxes.pop(), "→", self.turn_page, tip=tip, name=f"after {people[0]}")
            people = people[self.page % -(-len(people) // (room - 1)) * (room - 1) :]
        return list(zip(people, boxes, strict=False))

    def rows(
        self,
        items: Sequence[T],
        top: float,
        bottom: float,
        tallest: float = _TALLEST_ROW,
        lowest: float = _LOWEST_ROW,
    ) -> list[tuple[T, Box]]:
        """A box for each item, or for a page of them if there are too many."""
        room = max(2, int((bottom - top) // lowest))
        height = min(tallest, (bottom - top) / max(1, min(room, len(items))))
        boxes = [Box(MARGIN - 4, top + n * height, INNER + 8, height - 3) for n in range(room)]
        if len(items) > room:
            pages = -(-len(items) // (room - 1))
            page = self.page % pages
            label = f"Page {page + 1} of {pages}"
            button(
                self.panel,
                boxes.pop(),
                label,
                self.turn_page,
                icon="chevron-down",
                style=theme.SMALL,
            )
            items = items[page * (room - 1) :]
        return list(zip(items, boxes, strict=False))


class BookPanel(NamedTuple):
    section: Callable[[ShipSection, float], None]  # draws all that is below this y
    about_hull: str
    deck: BookDeck


_PANELS = PerBook[Callable[[], BookPanel]]("ship_panel")


def book_panel(view: State) -> BookPanel:
    return _PANELS[view.rules.id]()
