"""One ship's half of the deck plan, and what a click on each of its rooms does."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from components.boarding import Boarded
from components.identity import Id
from game.ui import theme
from game.ui.battle.player_controller import Options
from game.ui.battle.what_changes import differences, what_it_changes
from game.ui.deck.drawing import (
    badge_boxes,
    draw_hull,
    draw_person,
    draw_room,
    hatch,
    pip_area,
    room_tip,
)
from game.ui.deck.layout import lay_out
from game.ui.deck.rooms import BookDeck, Person, Room, in_the_corridor
from game.ui.map.tokens import team_look_of
from game.ui.panels.ship.pips import power_pips
from game.ui.panels.ship.section import ShipSection, book_panel
from game.ui.widgets.canvas import Action, Box, Tip
from game.ui.widgets.controls import Item
from game.ui.widgets.shapes import badge
from systems.attacks.firing import Attack, Fire
from systems.core.mechanic import Notice, readout_of
from systems.core.offers import Choice, Group, Offer, percent
from systems.core.orders import Order, check, target_of
from systems.core.view import View

_AIMED = (Group.AIM, Group.HACK, Group.BOARD, Group.TASK)


def aims_at_rooms(options: Options, offers: Sequence[Offer]) -> Iterator[tuple[Id, str, Choice]]:
    """The legal choices that are for a room of another ship, each with that ship and room."""
    room_of = book_panel(options.view).deck.room_of
    for offer in (it for it in offers if it.group in _AIMED):
        for choice in offer.hopeful:
            order = choice.order
            room = room_of(options.view, order)
            if room and (target := target_of(order)) and not check(options.view, order):
                yield target, room, choice


class Remedy(NamedTuple):
    offer: Offer
    choice: Choice

    @property
    def words(self) -> str:
        if self.offer.group is Group.TASK:
            return f"Click: {self.offer.label}"
        return f"Click to mend: {self.choice.label}".rstrip(": ")


@dataclass(frozen=True)
class ShipPlan:
    sheet: ShipSection  # its options are those of the person's ship, if this is that ship
    rooms: Sequence[Room]
    orders: Options | None  # the person's, whichever ship this is
    held: Id | None  # a crew member who has been picked up
    hold: Callable[[Id | None], None]
    struck: Collection[str]  # rooms that have just been harmed

    @property
    def _deck(self) -> BookDeck:
        return book_panel(self.sheet.view).deck

    @cached_property
    def _aims(self) -> dict[str, list[Choice]]:
        found: dict[str, list[Choice]] = {}
        if options := self.orders:
            armed = self.sheet.picker.armed
            for ship, room, choice in aims_at_rooms(options, [armed] if armed else options.offers):
                if ship == self.sheet.ship:
                    found.setdefault(room, []).append(choice)
        return found

    def offers_in(self, room: Room) -> list[Offer]:
        """All but its power, which has its pips."""
        options = self.sheet.options

        def is_for_it(offer: Offer) -> bool:
            repairs = offer.choices if offer.group is Group.REPAIR else ()
            sites = (self._deck.room_of(offer.view, it.order) for it in repairs)
            return offer.subject == room.id or room.id in sites

        listed = options.offers if options else ()
        return [it for it in listed if it.group is not Group.POWER and is_for_it(it)]

    def remedy_for(self, room: Room) -> Remedy | None:
        offers = (it for it in self.offers_in(room) if it.group in (Group.REPAIR, Group.TASK))
        view, room_of = self.sheet.view, self._deck.room_of
        ways = (Remedy(offer, it) for offer in offers for it in offer.legal)
        return next((it for it in ways if room_of(view, it.choice.order) in (None, room.id)), None)

    def paint(self, area: Box, bow_to_the_left: bool = False) -> None:
        canvas, view, ship = self.sheet.panel, self.sheet.view, self.sheet.ship
        layout = lay_out(self.rooms, area, bow_to_the_left)
        draw_hull(canvas, layout, team_look_of(view, ship).colour)
        for room, box in layout.rooms:
            self._room(room, box)
        self._corridor(layout.corridor)

    def _drop(self, room: str | None) -> Action | None:
        """What putting the held crew member there would do, if they may go."""
        offer = self.sheet.offer(Group.CREW, self.held) if self.held else None
        choice = next((it for it in offer.legal if it.value == room), None) if offer else None
        return partial(self._put_down, choice.order) if choice else None

    def _put_down(self, order: Order) -> None:
        self.hold(None)
        self.sheet.picker.give(order)

    def _room(self, room: Room, box: Box) -> None:
        canvas, picker, tip = self.sheet.panel, self.sheet.picker, room_tip(room)
        aims, action = self._aims.get(room.id, []), self._drop(room.id)
        edge = theme.OBJECTIVE if aims or action else None
        draw_room(canvas, room, box, theme.TEXT if room.id in self.struck else edge)
        if room.id in self.struck:
            canvas.icon("nova", box.right - 4, box.y + 4, 22, theme.FLAME)
        if aims:
            action, tip = self._aim(room, box, aims)
        elif not self.held and (offers := self.offers_in(room)):
            action = partial(picker.open, room.name, offers, self._anchor(box))
        canvas.spot(f"room {self.sheet.ship} {room.id}", box, action, tip)
        if room.power and (pips := pip_area(room, box)):
            still = self.sheet._replace(options=None) if self.held else self.sheet
            power_pips(still, room.id, room.power, pips, tip, "deck ")
        row = box.inset(4, 2).foot(min(26, box.h / 2.4))
        own, strangers = row.columns(2, 2)
        self._people(room.people, own if self._boarders(room.id, strangers) else row)

    def _anchor(self, box: Box) -> tuple[int, int]:
        canvas = self.sheet.panel
        return box.pixels(canvas.scale).move(canvas.rect.topleft).topleft

    def _aim(self, room: Room, box: Box, aims: Sequence[Choice]) -> tuple[Action, Tip]:
        view, picker, first = self.sheet.view, self.sheet.picker, aims[0]
        odds, roomy = _odds(view, first), box.w > 40 and box.h > 40
        figure, x, y = odds.split(" ")[0], box.right - 5, box.bottom - 12
        if roomy and "%" in figure:
            self.sheet.panel.text(figure, x, y, theme.SMALL_STRONG, theme.OBJECTIVE, "right")
        elif roomy:
            self.sheet.panel.icon("board", x - 8, y, 14, theme.OBJECTIVE)
        held = " It is off while boarders hold it." * hasattr(first.order, "party")
        line = f"{_title(view, first)}: {odds}.".replace(": .", ".")
        tip = Tip(
            room.name, f"{line}{held} {room.about}", effect=partial(self._effect, room, first)
        )
        return partial(self._list, room, box, aims) if aims[1:] else partial(
            picker.give, first.order
        ), tip

    def _list(self, room: Room, box: Box, aims: Sequence[Choice]) -> None:
        view, picker = self.sheet.view, self.sheet.picker
        items = [
            Item(_title(view, it), partial(picker.give, it.order), _odds(view, it)) for it in aims
        ]
        picker.show_list(room.name, items, self._anchor(box))

    def _effect(self, room: Room, choice: Choice) -> str:
        view, order, after_a_hit = self.sheet.view, choice.order, self._deck.after_a_hit
        if not (after_a_hit and isinstance(order, Attack)):
            return what_it_changes(view, order) or "No change to the fight as it stands."
        changes = differences(view, [(after_a_hit(view, self.sheet.ship, room.id), 1)], order.ship)
        return f"A hit knocks it out. For {view.name(order.ship)}: {changes or 'no change here.'}"

    def _people(self, people: Sequence[Person], row: Box) -> None:
        canvas, view = self.sheet.panel, self.sheet.view
        for one, box in badge_boxes(people, row):
            name, colour = view.name(one.id), team_look_of(view, self.sheet.ship).colour
            draw_person(canvas, one, name, box, colour, held=one.id == self.held)
            if self.held in (None, one.id) and not self._aims:
                offer = self.sheet.offer(Group.CREW, one.id)
                lift = partial(self.hold, None if self.held else one.id)
                about = "Drag them to a room, or click them and then it." if offer else ""
                title = f"{name}: {one.state}" if one.state else name
                tip = Tip(title, f"{one.about} {about}".strip(), offer.refusal if offer else None)
                canvas.spot(f"deck {one.id}", box, lift if offer and offer.default else None, tip)

    def _corridor(self, box: Box) -> None:
        canvas, view, ship = self.sheet.panel, self.sheet.view, self.sheet.ship
        if {"atmosphere", "breach"} & {it.icon for it in ship_troubles(view, ship)}:
            hatch(canvas, box, theme.mix(theme.PANEL, theme.ACCENT, 0.45))
        if action := self._drop(None):
            canvas.plate(box, None, theme.OBJECTIVE, 2)
            canvas.spot(
                f"room {ship} corridor", box, action, Tip("No station", "They make repairs.")
            )
        own, boarders = box.inset(3, 1).columns(2, 4)
        self._people(in_the_corridor(view, ship, self.rooms), own)
        self._boarders(None, boarders)

    def _boarders(self, room: str | None, row: Box) -> bool:
        """Draws those who hold the room, or who hold none, and says if there are any."""
        canvas, view = self.sheet.panel, self.sheet.view
        parties = (view.find(self.sheet.ship, Boarded) or Boarded(())).parties
        homes = [it.home for it in parties if it.room == room for _ in it.members]
        boxes = badge_boxes([Person(home, 1) for home in homes], row)
        for home, (_, at) in zip(homes, boxes, strict=True):
            colour = team_look_of(view, home).colour
            canvas.image(badge(4, canvas.px(at.w + 4), 0, colour, None), at.centre_x, at.centre_y)
            canvas.icon("board", at.centre_x, at.centre_y, 0.6 * at.w, theme.SPACE)
        return bool(homes)


def ship_troubles(view: View, ship: Id) -> list[Notice]:
    """Those that may be in no one room."""
    notices = (it for it in readout_of(view, ship) if isinstance(it, Notice))
    return [it for it in notices if it.icon in ("breach", "atmosphere", "board", "hack", "skull")]


def _title(view: View, choice: Choice) -> str:
    order = choice.order
    if isinstance(order, Fire):
        return f"Aim the {view.name(order.weapon).lower()}"
    return f"Send {choice.label}" if hasattr(order, "party") else choice.label


def _odds(view: View, choice: Choice) -> str:
    if isinstance(choice.order, Attack):
        return f"{percent(choice.order.first_glance(view).hit)} to hit"
    return choice.words
