"""The Destruction, Durability and crew of a ship that a critical may end."""

from dataclasses import astuple

from components.crew import Crew, Duty, Health
from components.dice import D6
from components.identity import Id
from components.posts import Stalled
from components.solar.ship import Attributes, Destruction, Durability, SolarScores
from game.ui import theme
from game.ui.deck.solar import DECK
from game.ui.panels.ship.section import INNER, MARGIN, BookPanel, ShipSection
from game.ui.widgets.canvas import Box, Tip
from game.ui.widgets.controls import gauge, meter
from game.ui.widgets.shapes import badge
from systems.crew.posts import post_title

_ATTRIBUTES = ("Agi", "Int", "Phy", "Luck")


def destruction_section(sheet: ShipSection, top: float) -> None:
    view, ship, panel = sheet.view, sheet.ship, sheet.panel
    stake = min(D6.sides, view.get(ship, Destruction).score + 1)
    sheet.caption("NEXT CRITICAL", top + 12)
    right = MARGIN + INNER
    panel.text(f"explodes on {stake} in 6", right, top + 12, theme.SMALL, theme.DAMAGE, "right")
    for face, cell in enumerate(Box(MARGIN, top + 26, INNER, 38).columns(D6.sides, 4), 1):
        ink = theme.DAMAGE if face <= stake else theme.DISABLED
        fill = theme.mix(theme.PANEL, ink, 0.3 if face <= stake else 0.08)
        panel.image(badge(4, panel.px(46), 45, fill, ink), cell.centre_x, cell.centre_y)
        if face <= stake:
            panel.icon("skull", cell.centre_x, cell.centre_y, 19, theme.TEXT)
        else:
            panel.text(str(face), cell.centre_x, cell.centre_y, theme.STRONG, ink, "centre")
    about = (
        "Each critical raises Destruction by 1 and rolls for its effect. "
        "The ship then explodes on a d6 of its Destruction or less."
    )
    panel.spot("Destruction", Box(MARGIN, top, INNER, 66), tip=Tip("Destruction Roll", about))
    _durability(sheet, top + 88)
    sheet.caption("CREW", top + 122)
    scale = view.get(ship, SolarScores).scale.label
    panel.text(f"{scale} scale", right, top + 122, theme.SMALL, theme.DISABLED, "right")
    crew = view.get(ship, Crew).members
    for member, box in sheet.rows(crew, top + 136, panel.height - 8, tallest=66, lowest=52):
        _member(sheet, member, box)


def _durability(sheet: ShipSection, y: float) -> None:
    durability = sheet.view.get(sheet.ship, Durability)
    sheet.caption("DURABILITY", y)
    bar = Box(MARGIN + INNER - 22 * durability.maximum, y - 7, 22 * durability.maximum, 14)
    meter(sheet.panel, bar, gauge(durability.points, durability.maximum, theme.POWER))
    about = "A boost or a leak calls for a d6, and a higher roll costs 1. At 0 the ship is out."
    tip = Tip(f"Durability {durability.points}", about)
    sheet.panel.spot("Durability", Box(MARGIN, y - 12, INNER, 24), tip=tip)


def _member(sheet: ShipSection, member: Id, box: Box) -> None:
    view, panel = sheet.view, sheet.panel
    health, scores = view.get(member, Health), view.get(member, Attributes)
    post = view.get(member, Duty).station
    job = post_title(view, sheet.ship, post) if post else "spare"
    state = "down" if not health.points else "holding on" if view.has(member, Stalled) else job
    ink = theme.TEXT if state == job else theme.DAMAGE
    panel.plate(box, theme.RAISED)
    width = panel.text(state, box.right - 10, box.centre_y - 13, theme.SMALL, ink, "right")
    name = view.name(member)
    panel.text(name, box.x + 10, box.centre_y - 13, theme.STRONG, ink, room=box.w - 28 - width)
    figures = " · ".join(
        f"{name} {n}" for name, n in zip(_ATTRIBUTES, astuple(scores), strict=True)
    )
    panel.text(figures, box.x + 10, box.centre_y + 4, theme.TINY, theme.SECONDARY)
    bar = Box(box.x + 10, box.centre_y + 15, box.w - 20, 4)
    meter(panel, bar, gauge(health.points, health.maximum, theme.POWER))
    weapon = f" Works the {view.name(post).lower()}." if post and job == "gunner" else ""
    about = (
        f"Vitality {health.points} of {health.maximum}.{weapon} Agility flies and shoots, "
        "Intellect repairs, Physique resists a breach or radiation, and Luck avoids fire."
    )
    panel.spot(member, box, tip=Tip(name, about))


PANEL = BookPanel(destruction_section, "The ship is out at 0.", DECK)
