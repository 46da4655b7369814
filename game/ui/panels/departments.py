"""The departments and weapons of a ship that rolls dice pools."""

from components.departments import Department, Posting
from components.modules import Equipment
from components.weapons import Armament, Battery
from game.ui import theme
from game.ui.panels.sheet import INNER, MARGIN, Sheet, initials
from game.ui.widgets.canvas import Box, Tip
from game.ui.widgets.controls import gauge, meter
from game.ui.widgets.shapes import badge
from systems.crew.departments import members, pool_of


def departments_section(sheet: Sheet, top: float) -> None:
    sheet.caption("DEPARTMENTS", top + 12)
    for n, department in enumerate(Department):
        _department(sheet, department, Box(MARGIN - 4, top + 26 + 54 * n, INNER + 8, 50))
    top += 26 + 54 * len(Department)
    sheet.caption("WEAPONS", top + 12)
    weapons = sheet.view.get(sheet.ship, Armament).weapons
    for weapon, box in sheet.rows(weapons, top + 26, sheet.panel.height - 8):
        _weapon(sheet, weapon, box)


def _department(sheet: Sheet, department: Department, box: Box) -> None:
    panel, view = sheet.panel, sheet.view
    pool = pool_of(view, sheet.ship, department)
    panel.plate(box, theme.RAISED)
    panel.text(department.title(), box.x + 10, box.y + 16)
    panel.text(pool.outlook(), box.x + 10, box.y + 36, theme.TINY, theme.SECONDARY)
    about = f"One die, and one for each unstressed member. {pool.success_on} or more succeeds."
    panel.spot(department.title(), box, tip=Tip(department.title(), about))
    crew = members(view, sheet.ship, department)
    pitch = min(30, 120 / max(1, len(crew)))
    for n, member in enumerate(reversed(crew)):
        stressed = view.get(member, Posting).stressed
        x, y, ink = (
            box.right - 19 - n * pitch,
            box.centre_y,
            theme.DAMAGE if stressed else theme.TEXT,
        )
        panel.image(
            badge(4 * stressed, panel.px(29), 0, theme.PANEL, ink if stressed else theme.BORDER),
            x,
            y,
        )
        panel.text(initials(view.name(member)), x, y, theme.TINY, ink, "centre")
        state = "Stressed: adds no die for the rest of the battle." if stressed else "Adds a die."
        panel.spot(member, Box(x - 14, y - 14, 28, 28), tip=Tip(view.name(member), state))


def _weapon(sheet: Sheet, weapon: str, box: Box) -> None:
    panel, view = sheet.panel, sheet.view
    battery, equipment = view.get(weapon, Battery), view.get(weapon, Equipment)
    ink = theme.DAMAGE if battery.damaged else theme.TEXT if battery.ammo else theme.DISABLED
    panel.plate(box, theme.RAISED, theme.DAMAGE if battery.damaged else None)
    panel.icon(equipment.icon, box.x + 19, box.centre_y, 21, ink)
    panel.text(view.name(weapon), box.x + 38, box.centre_y, theme.BODY, ink, room=125)
    if battery.damaged:
        panel.text("broken", box.right - 10, box.centre_y, theme.SMALL_STRONG, ink, "right")
    else:
        width = min(90, 15 * battery.capacity)
        cells = Box(box.right - 10 - width, box.centre_y - 8, width, 16)
        meter(panel, cells, gauge(battery.ammo, battery.capacity, theme.OBJECTIVE))
    about = f"{equipment.about} {battery.ammo} of {battery.capacity} ammo, {battery.reach} AU."
    panel.spot(f"module {weapon}", box, tip=Tip(view.name(weapon), about))
