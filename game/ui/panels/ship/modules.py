"""The power, modules and presets of a ship with a reactor."""

from components.equipment import Equipment
from components.identity import Id
from components.modules.numbers import DamageNumbers, PowerNumbers
from components.modules.parts import Condition, Fittings, Role
from components.power import Power
from game.ui import theme
from game.ui.deck.modules import DECK
from game.ui.panels.ship.crew_badges import CREW_HEIGHT, crew_badge, crew_section
from game.ui.panels.ship.pips import power_pips, power_spot
from game.ui.panels.ship.section import INNER, MARGIN, BookPanel, ShipSection
from game.ui.widgets.canvas import Box, Tip
from game.ui.widgets.controls import button
from systems.core.offers import Group
from systems.crew.modules.stations import gunners, stationed
from systems.criticals.modules import modules
from systems.power.modules.supply import fault, free_power, supply, systems

_MAJOR = (
    Role.ENGINE,
    Role.SHIELDS,
    Role.WEAPON,
    Role.DRONE,
    Role.SENSORS,
    Role.COCKPIT,
    Role.HACKING,
    Role.TRACTOR,
    Role.TELEPORTER,
    Role.SCIENCE,
)
_TILES_A_ROW = 7


def reactor_section(sheet: ShipSection, top: float) -> None:
    parts = sheet.view.get(sheet.ship, Fittings).parts
    minor = [each for each in parts if each[0] not in _MAJOR]
    bottom = sheet.panel.height - (8 if sheet.picker.inspected else 54)
    crew_top = bottom - CREW_HEIGHT
    tiles_top = crew_top - 42 * -(-len(minor) // _TILES_A_ROW) - 2
    _supply(sheet, top + 12)
    _modules_caption(sheet, top + 83)
    rows = sheet.rows([each for each in parts if each[0] in _MAJOR], top + 96, tiles_top)
    for (role, part), box in rows:
        _row(sheet, role, part, box)
    if len(rows) + len(minor) == len(parts):
        tiles_top = rows[-1][1].bottom + 3
    for n in range(0, len(minor), _TILES_A_ROW):
        line = minor[n : n + _TILES_A_ROW]
        area = Box(MARGIN - 4, tiles_top + 42 * n / _TILES_A_ROW, INNER + 8, 39)
        for (role, part), box in zip(line, area.columns(max(4, len(line)), 3), strict=False):
            _tile(sheet, role, part, box)
    crew_section(sheet, crew_top)
    if not sheet.picker.inspected:
        _presets(sheet, Box(MARGIN - 4, bottom + 2, INNER + 8, 42))


def _supply(sheet: ShipSection, y: float) -> None:
    panel, view, ship = sheet.panel, sheet.view, sheet.ship
    total, free = supply(view, ship), free_power(view, ship)
    running = sum(power.points > 0 for _, _, power in systems(view, ship))
    sheet.caption("REACTOR", y)
    x = MARGIN + INNER
    x -= panel.text(
        f"{free} free", x, y, theme.SMALL_STRONG, theme.POWER if free else theme.SECONDARY, "right"
    )
    panel.text(f"{total} power · ", x, y, theme.SMALL, theme.SECONDARY, "right")
    cells = Box(MARGIN, y + 13, INNER, 16).columns(total, 3 if total < 30 else 0)
    for n, cell in enumerate(cells):
        fill = theme.POWER if n < running else theme.OVERPOWER if n < total - free else None
        panel.plate(cell, fill, fill or theme.POWER, radius=3)
    x = MARGIN
    for label, fill in (("Power", theme.POWER), ("Overpower", theme.OVERPOWER), ("Free", None)):
        panel.plate(Box(x, y + 39, 10, 10), fill, fill or theme.POWER, radius=2)
        x += 28 + round(panel.text(label, x + 15, y + 44, theme.SMALL, theme.SECONDARY))
    fitted = dict.fromkeys(role for role, _, _ in reversed(systems(view, ship)))
    order = ", ".join(role.label for role in fitted)
    about = (
        "Click a system's pips to move power. Points used in this activation stay put. "
        f"When power falls, overpower goes first, and then: {order}."
    )
    panel.spot("Reactor", Box(MARGIN, y - 10, INNER, 62), tip=Tip("Reactor", about))


def _modules_caption(sheet: ShipSection, y: float) -> None:
    view, numbers = sheet.view, sheet.view.one(DamageNumbers)
    damage = sum(view.get(part, Condition).harm for part in modules(view, sheet.ship))
    sheet.caption("MODULES", y)
    words, ink = f"{damage} / {numbers.ship_out} damage", theme.DAMAGE if damage else theme.DISABLED
    sheet.panel.text(words, MARGIN + INNER, y, theme.SMALL, ink, "right")
    about = (
        f"A module with any damage is off until repaired, and {numbers.beyond_repair} or more "
        f"cannot be repaired in battle. The ship is out at {numbers.ship_out} in all, at "
        f"{numbers.engine_out} on its engine, or with no crew standing. "
        "A jump hazard's damage does not count."
    )
    sheet.panel.spot("Modules", Box(MARGIN, y - 10, INNER, 20), tip=Tip("Module damage", about))


def _trouble(sheet: ShipSection, role: Role, part: Id) -> str | None:
    condition = sheet.view.find(part, Condition)
    if condition is None or not (condition.damage or condition.burning):
        return fault(sheet.view, sheet.ship, role, part)
    lasting = condition.damage >= sheet.view.one(DamageNumbers).beyond_repair
    return (
        f"{condition.damage} damage" + ", on fire" * condition.burning + ", beyond repair" * lasting
    )


def _frame(sheet: ShipSection, role: Role, part: Id, box: Box) -> tuple[Tip, theme.Colour]:
    view, trouble = sheet.view, _trouble(sheet, role, part)
    power, armed = view.find(part, Power), sheet.picker.armed
    edge = theme.SECONDARY if armed and armed.subject == part else None
    hurt = theme.mix(theme.PANEL, theme.DAMAGE, 0.14)
    sheet.panel.plate(box, hurt if trouble else theme.RAISED, theme.DAMAGE if trouble else edge)
    ink = theme.DAMAGE if trouble else theme.DISABLED if power and not power.points else theme.TEXT
    return Tip(view.name(part), view.get(part, Equipment).about, trouble), ink


def _row(sheet: ShipSection, role: Role, part: Id, box: Box) -> None:
    panel, view = sheet.panel, sheet.view
    tip, ink = _frame(sheet, role, part, box)
    condition = view.find(part, Condition) or Condition()
    panel.spot(f"module {part}", box, tip=tip)
    icon = "fire" if condition.burning else view.get(part, Equipment).icon
    panel.icon(icon, box.x + 19, box.centre_y, min(21, box.h - 6), ink)
    panel.text(view.name(part), box.x + 38, box.centre_y, theme.BODY, ink, room=100)
    if condition.damage:
        panel.text(f"{condition.damage} damage", box.x + 142, box.centre_y, theme.SMALL_STRONG, ink)
    elif power := view.find(part, Power):
        power_pips(sheet, part, power, Box(box.x + 140, box.y, 90, box.h), tip)
    manned = gunners(view, sheet.ship).get(part)
    crew = [manned[0]] if manned else stationed(view, sheet.ship, part)
    size = min(29, box.h - 3)
    for n, member in enumerate(reversed(crew)):
        crew_badge(
            sheet, member, (box.right - 19 - n * (size + 2), box.centre_y), size, f"at {part}"
        )


def _tile(sheet: ShipSection, role: Role, part: Id, box: Box) -> None:
    panel, view = sheet.panel, sheet.view
    tip, ink = _frame(sheet, role, part, box)
    condition, power = view.find(part, Condition) or Condition(), view.find(part, Power)
    icon = "fire" if condition.burning else view.get(part, Equipment).icon
    beside = bool(condition.damage or power)
    panel.icon(icon, box.centre_x - 7 * beside, box.centre_y, 19, ink)
    panel.spot(f"module {part}", box, tip=tip)
    if condition.damage:
        panel.text(
            str(condition.damage),
            box.centre_x + 11,
            box.centre_y,
            theme.SMALL_STRONG,
            ink,
            "centre",
        )
    elif power:
        pip = Box(box.centre_x + 6, box.centre_y - 8, 9, 16)
        panel.plate(pip, theme.POWER if power.points else None, theme.POWER, radius=3)
        power_spot(sheet, part, 0 if power.points else 1, box, tip, f"pip {part} 1")


def _presets(sheet: ShipSection, area: Box) -> None:
    presets = sheet.view.one(PowerNumbers).presets
    offers = sheet.options.group(Group.PRESET) if sheet.options else []
    for n, box in enumerate(area.columns(len(presets), 5)):
        name, offer = presets[n].name, offers[n] if offers else None
        action = sheet.picker.action_for(offer, sheet.anchor(box)) if offer else None
        tip = Tip(f"Power preset: {name}", presets[n].about, offer.refusal if offer else None)
        button(sheet.panel, box, name, action, icon=name.lower(), tip=tip, style=theme.SMALL_STRONG)


PANEL = BookPanel(
    reactor_section,
    "At 0 the ship fights on, but each further hit strikes a module and its operator.",
    DECK,
)
