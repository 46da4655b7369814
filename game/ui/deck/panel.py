"""The deck plan in a battle: a ship on the left, another facing it, and what is wrong aboard."""

from collections.abc import Hashable, Iterator
from functools import lru_cache, partial

import pygame

from components.hull import Hull
from components.identity import BATTLE, Id
from components.turns import Turn
from game.ui import theme
from game.ui.battle.order_picker import OrderPicker
from game.ui.battle.player_controller import Options
from game.ui.deck.drawing import trouble_colour
from game.ui.deck.layout import ship_length
from game.ui.deck.rooms import Room, with_boarders
from game.ui.deck.ship_plan import Remedy, ShipPlan, aims_at_rooms, ship_troubles
from game.ui.map.tokens import team_look_of
from game.ui.panels.ship.panel import ship_state
from game.ui.panels.ship.section import ShipSection, book_panel
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button, gauge, meter
from systems.core.fleets import distance, fighting, on_map, team_of
from systems.core.offers import Group, Offer
from systems.core.view import View

DECK_HEIGHT = 456
DECK_KEY = pygame.K_u
_HEADING, _STRIP = 38, 56
_WORST_FIRST = ("fire", "board", "breach", "atmosphere", "radiation")


@lru_cache(maxsize=4)
def _rooms(view: View, ship: Id) -> tuple[Room, ...]:
    return tuple(with_boarders(view, ship, it) for it in book_panel(view).deck.rooms(view, ship))


class DeckPanel:
    def __init__(self, picker: OrderPicker, resized: Action) -> None:
        self._picker, self._resized = picker, resized
        self.is_open = False
        self.held: Id | None = None
        self._other: Id | None = None
        self._acting: Id | None = None
        self._before: View | None = None  # as the person's last turn ended

    def toggle(self) -> None:
        self.is_open, self.held = not self.is_open, None
        self._resized()

    def opens_for(self, options: Options, offer: Offer) -> bool:
        """Opens on the target of an offer that picks a room of another ship."""
        target = next((ship for ship, _, _ in aims_at_rooms(options, [offer])), None)
        self._other = target or self._other
        if target and not self.is_open:
            self.toggle()
        return target is not None

    def _others(self, view: View, ship: Id) -> list[Id]:
        """Enemies first, and the nearest of those."""
        shown = [it for it in fighting(view) if it != ship and on_map(view, it)]
        team = team_of(view, ship)
        return sorted(shown, key=lambda it: (team_of(view, it) == team, distance(view, ship, it)))

    def ships(self, view: View, own: Id) -> list[Id]:
        own = own if on_map(view, own) else next(filter(partial(on_map, view), fighting(view)), "")
        if not own:
            return []
        others = self._others(view, own)
        wanted = [it for it in (self._picker.inspected, self._other) if it in others]
        return [own, *filter(None, (wanted or others)[:1])]

    def follow(self, view: View, own: Id) -> None:
        """Every frame, whether or not the plan is open."""
        turn = view.find(BATTLE, Turn)
        if turn and turn.active not in (None, self._acting):
            self._before = view if self._acting == own else self._before
            self._acting, self.held = turn.active, None
        if turn and self._before is None:
            self._before = view

    def shows(self, view: View, own: Id) -> Hashable:
        states = (ship_state(view, it) for it in self.ships(view, own))
        return *states, self._picker.options, self._picker.armed, self.held, self._acting

    def _hold(self, member: Id | None) -> None:
        self.held = member

    def _show_next(self, view: View, own: Id, shown: Id) -> None:
        others = self._others(view, own)
        self._other, self._picker.inspected = others[(others.index(shown) + 1) % len(others)], None

    def struck(self, view: View, ship: Id) -> set[str]:
        """The rooms that have been harmed since the person's last turn."""
        if not (self._before and on_map(self._before, ship)):
            return set()
        before = {it.id: it.trouble for it in _rooms(self._before, ship)}
        return {it.id for it in _rooms(view, ship) if it.trouble and not before.get(it.id)}

    def _plan(self, canvas: Canvas, view: View, ship: Id) -> ShipPlan:
        options = self._picker.options
        own = options if options and options.ship == ship else None
        sheet = ShipSection(canvas, view, ship, self._picker, own, 0, lambda: None)
        rooms, struck = _rooms(view, ship), self.struck(view, ship)
        return ShipPlan(sheet, rooms, options, self.held, self._hold, struck)

    def paint(self, canvas: Canvas, view: View, own: Id) -> Canvas:
        whole = Box(0, 0, canvas.width, canvas.height)
        floor = whole.row(_HEADING, whole.h - _HEADING - _STRIP)
        canvas.block(floor, theme.SPACE)
        for y in (0, floor.y, floor.bottom):
            canvas.rule(y)
        plans, x = [self._plan(canvas, view, it) for it in self.ships(view, own)], 0.0
        lengths = [ship_length(it.rooms) for it in plans]
        for number, (plan, length) in enumerate(zip(plans, lengths, strict=True)):
            half = floor._replace(x=x, w=floor.w * min(0.65, max(0.35, length / sum(lengths))))
            half = half if plans[1:] else floor
            plan.paint(half.inset(12, 2), bow_to_the_left=number == 1)
            self._heading(plan, half.row_at(0, _HEADING).inset(14, 0), plans[0].sheet.ship)
            x = half.right
        self._strip(canvas, plans[:1], whole.foot(_STRIP).inset(12, 7))
        return canvas

    def _heading(self, plan: ShipPlan, row: Box, own: Id) -> None:
        canvas, view, ship = plan.sheet.panel, plan.sheet.view, plan.sheet.ship
        hull, y = view.get(ship, Hull), row.centre_y
        canvas.team_mark(team_of(view, ship), row.x + 6, y)
        x = row.x + 28 + canvas.text(view.name(ship), row.x + 18, y, theme.LARGE_STRONG, room=150)
        right = row.right
        if ship != own:
            x += 8 + canvas.text(
                f"{distance(view, own, ship)} AU", x, y, theme.SMALL, theme.SECONDARY
            )
            turn, tip = partial(self._show_next, view, own, ship), Tip("Next ship")
            button(canvas, Box(x, y - 13, 30, 26), "", turn, icon="step", tip=tip, style=theme.TINY)
        right -= 10 + canvas.text(
            f"{hull.points} / {hull.maximum}", right, y, theme.STRONG, align="right"
        )
        colour = team_look_of(view, ship).colour
        meter(canvas, Box(right - 110, y - 5, 110, 10), gauge(hull.points, hull.maximum, colour))

    def _troubles(self, plan: ShipPlan) -> Iterator[tuple[str, str, str, Remedy | None]]:
        """An icon, a title, what it means, and the remedy if there is one."""
        icons = set()
        for room in plan.rooms:
            if room.trouble:
                icons.add(room.trouble.icon)
                title = f"{room.name}: {room.trouble.words}"
                yield room.trouble.icon, title, room.about, plan.remedy_for(room)
        for notice in ship_troubles(plan.sheet.view, plan.sheet.ship):
            if notice.icon not in icons:
                offer = plan.sheet.offer(Group.REPAIR, plan.sheet.ship)
                choice = offer.default if offer and notice.icon == "breach" else None
                yield *notice, Remedy(offer, choice) if offer and choice else None

    def _strip(self, canvas: Canvas, plans: list[ShipPlan], row: Box) -> None:
        shut = Box(row.right - 104, row.y, 104, row.h)
        button(
            canvas, shut, "Map", self.toggle, key=DECK_KEY, show_key=True, style=theme.SMALL_STRONG
        )
        found = [it for plan in plans for it in self._troubles(plan)]
        found.sort(key=lambda it: (*_WORST_FIRST, it[0]).index(it[0]))
        boxes = row._replace(w=row.w - 116).columns(int((row.w - 116) // 220), theme.GAP)
        for (icon, title, about, remedy), box in zip(found, boxes, strict=False):
            canvas.plate(box, theme.RAISED, theme.ACCENT if remedy else None)
            canvas.icon(icon, box.x + 19, box.centre_y, 20, trouble_colour(icon))
            canvas.text(title, box.x + 38, box.y + 12, theme.SMALL_STRONG, room=box.w - 44)
            words = remedy.words if remedy else "No remedy now"
            ink = theme.ACCENT if remedy else theme.SECONDARY
            canvas.text(words, box.x + 38, box.y + 30, theme.TINY, ink, room=box.w - 44)
            action = partial(self._picker.give, remedy.choice.order) if remedy else None
            canvas.spot(f"trouble {title}", box, action, Tip(title, about))
        if not found:
            words = "Nothing is wrong aboard. Click a room to see what can be done there."
            canvas.text(words, row.x + 4, row.centre_y, theme.SMALL, theme.SECONDARY)
