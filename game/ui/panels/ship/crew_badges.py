"""Crew who work stations."""

from components.crew import Crew, Duty, Health, Skills
from components.identity import Id
from game.ui import theme
from game.ui.panels.ship.section import INNER, MARGIN, ShipSection, initials
from game.ui.widgets.canvas import Box, Tip
from game.ui.widgets.controls import gauge, meter
from game.ui.widgets.shapes import badge
from systems.core.offers import Group
from systems.crew.roster import standing

CREW_HEIGHT = 70


def _describe(sheet: ShipSection, member: Id) -> str:
    view = sheet.view
    health, skills, duty = (
        view.get(member, Health),
        view.get(member, Skills),
        view.get(member, Duty),
    )
    post = (
        f"Station: {view.name(duty.station).lower()}." if duty.station else "No station: repairs."
    )
    return (
        f"{post} {health.points} of {health.maximum} hit points. "
        f"Pilot {skills.pilot}, Tech {skills.tech}, attack {skills.attack:+}."
    )


def crew_badge(
    sheet: ShipSection,
    member: Id,
    at: tuple[float, float],
    size: float,
    place: str,
    about: str = "",
) -> None:
    panel, view, (x, y) = sheet.panel, sheet.view, at
    health, duty = view.get(member, Health), view.get(member, Duty)
    hurt = health.points < health.maximum
    panel.image(
        badge(0, panel.px(size), 0, theme.PANEL, theme.DAMAGE if hurt else theme.BORDER), x, y
    )
    if not health.points:
        panel.icon("skull", x, y, size * 0.6, theme.DAMAGE)
    elif duty.away:
        panel.icon("repair", x, y, size * 0.55, theme.SECONDARY)
    else:
        panel.text(initials(view.name(member)), x, y, theme.TINY, theme.TEXT, "centre")
    box, offer = Box(x - size / 2, y - size / 2, size, size), sheet.offer(Group.CREW, member)
    about = (about or _describe(sheet, member)) + (f" {offer.about}" if offer else "")
    action = sheet.picker.action_for(offer, sheet.anchor(box)) if offer else None
    panel.spot(
        f"{member} {place}",
        box,
        action,
        Tip(view.name(member), about, offer.refusal if offer else None),
    )


def crew_section(sheet: ShipSection, top: float) -> None:
    members = sheet.view.get(sheet.ship, Crew).members
    sheet.caption("CREW", top + 12)
    fit = len(standing(sheet.view, sheet.ship))
    note = "click to change station" if sheet.options else f"{fit} of {len(members)} standing"
    sheet.panel.text(note, MARGIN + INNER, top + 12, theme.SMALL, theme.DISABLED, "right")
    for member, box in sheet.badges(members, Box(MARGIN - 3, top + 25, INNER + 3, 30), 38):
        x, health = box.centre_x, sheet.view.get(member, Health)
        crew_badge(sheet, member, (x, box.centre_y), min(31, box.w), "in crew")
        bar = Box(x - box.w * 0.4, top + 59, box.w * 0.8, 3)
        meter(sheet.panel, bar, gauge(health.points, health.maximum, theme.POWER))
