"""The rooms, crew, quirks and subsystems of a ship that has them."""

from collections import Counter

from components.crew import Crew, Duty, Health
from components.identity import Id
from components.posts import ShipMind
from components.void.ship import Charisma, InRoom, Rooms, Stores, System, Traits
from game.ui import theme
from game.ui.deck.void import DECK
from game.ui.panels.ship.crew_badges import crew_badge
from game.ui.panels.ship.section import INNER, MARGIN, BookPanel, ShipSection
from game.ui.widgets.canvas import Box, Tip
from systems.crew.posts import free_hands, post_title

_CELL = 50


def rooms_section(sheet: ShipSection, top: float) -> None:
    view, ship = sheet.view, sheet.ship
    traits, stores = view.get(ship, Traits), view.get(ship, Stores)
    sheet.caption("CREW", top + 12)
    mind = view.find(ship, ShipMind)
    note = f"{len(free_hands(view, ship))} free for tasks" if sheet.options else ""
    sheet.panel.text(note, MARGIN + INNER, top + 12, theme.SMALL, theme.DISABLED, "right")
    y = crew_by_room(sheet, top + 26)
    if mind:
        post = view.get(mind.entity, Duty).station
        state = "asleep" if not mind.awake else post_title(view, ship, post) if post else "on call"
        sheet.panel.icon("computer", MARGIN + 9, y + 13, 17, theme.SECONDARY)
        sheet.panel.text(
            f"The ship's mind: {state}", MARGIN + 24, y + 13, theme.SMALL, theme.SECONDARY
        )
        y += 24
    sheet.caption("TRAITS", y + 16)
    fuel = f"Fuel {stores.fuel}/{stores.most_fuel}"
    sheet.panel.text(fuel, MARGIN + INNER, y + 16, theme.SMALL, theme.SECONDARY, "right")
    listed = list(Counter((*traits.quirks, *traits.subsystems)).items())
    if not listed:
        sheet.panel.text("None", MARGIN, y + 44, theme.BODY, theme.DISABLED)
    for (trait, number), box in sheet.rows(listed, y + 30, sheet.panel.height - 8, tallest=34):
        quirk = trait in traits.quirks
        sheet.panel.plate(box, theme.RAISED)
        ink = theme.OBJECTIVE if quirk else theme.ACCENT
        sheet.panel.icon("dice" if quirk else "repair", box.x + 17, box.centre_y, 16, ink)
        name = trait.name + f" ×{number}" * (number > 1)
        sheet.panel.text(name, box.x + 34, box.centre_y, theme.BODY, room=box.w - 40)
        sheet.panel.spot(trait.name, box, tip=Tip(name, trait.about))


def crew_by_room(sheet: ShipSection, top: float) -> float:
    """Those that are occupied or can be hit, and the ways out."""
    view, panel, rooms = sheet.view, sheet.panel, sheet.view.get(sheet.ship, Rooms)
    people: dict[str, list[Id]] = {System.BRIDGE.value: [], System.QUARTERS.value: []}
    for one in view.get(sheet.ship, Crew).members:
        if not view.get(one, InRoom).escaped:
            people.setdefault(view.get(one, InRoom).room, []).append(one)
    shown = list(dict.fromkeys((*people, *(way.room for way in rooms.exits))))[:8]
    for n, room in enumerate(shown):
        row = Box(MARGIN - 4, top + (_CELL + 4) * (n // 2), INNER + 8, _CELL)
        box, ways = row.columns(2, 4)[n % 2], [way for way in rooms.exits if way.room == room]
        panel.plate(box, theme.RAISED)
        panel.text(room.capitalize(), box.x + 8, box.y + 11, theme.TINY, theme.SECONDARY, room=98)
        notes = [f"A way out: {way.name}." for way in ways]
        if room in (System.BRIDGE, System.QUARTERS):
            notes.append("If a critical strikes it, everyone here tests STR or is down.")
        if ways:
            panel.icon("pod", box.right - 12, box.y + 12, 14, theme.POWER)
        panel.spot(room, box, tip=Tip(room.capitalize(), " ".join(notes)))
        for one, at in sheet.badges(
            people.get(room, []), Box(box.x + 5, box.y + 21, box.w - 10, 26), 29
        ):
            crew_badge(sheet, one, (at.centre_x, at.centre_y), 26, "in room", _describe(sheet, one))
    return top + (_CELL + 4) * -(-len(shown) // 2)


def _describe(sheet: ShipSection, member: Id) -> str:
    view = sheet.view
    health, post = view.get(member, Health), view.get(member, Duty).station
    job = post_title(view, sheet.ship, post).capitalize() if post else "Free for one task"
    charisma = view.get(member, Charisma).score
    job = job if health.points else "Down"
    return f"{job}. STR {health.points} of {health.maximum}, CHA {charisma}."


PANEL = BookPanel(
    rooms_section,
    "HUL. Each loss calls for a d20 at or under what is left, or a system is struck. "
    "At 0 the core counts down to a nova.",
    DECK,
)
