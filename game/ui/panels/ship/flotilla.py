"""The departments, weapons and standing orders of a ship that rolls dice pools."""

from functools import partial

from components.crew import Crew
from components.equipment import Equipment
from components.flotilla.departments import BATTLE_SKILLS, Department, DepartmentMember
from components.flotilla.numbers import PoolNumbers
from components.flotilla.ship import Upgrades
from components.flotilla.weapons import Armament, PoolWeapon
from components.identity import Id
from game.ui import theme
from game.ui.battle.order_picker import tip_for
from game.ui.deck.flotilla import DECK
from game.ui.panels.ship.section import INNER, MARGIN, BookPanel, ShipSection
from game.ui.widgets.canvas import Box, Tip
from game.ui.widgets.controls import button, gauge, meter
from game.ui.widgets.shapes import badge
from systems.core.offers import Group
from systems.crew.flotilla.dice_pools_and_stress import department_dice, rolls_left

_FOOT = 72
_NAMES_A_LINE = 3


def departments_section(sheet: ShipSection, top: float) -> None:
    view, ship = sheet.view, sheet.ship
    sheet.caption("DEPARTMENTS", top + 12)
    if sheet.options:
        sheet.panel.text(
            "click to roll", MARGIN + INNER, top + 12, theme.SMALL, theme.DISABLED, "right"
        )
    y = top + 26
    for department in Department:
        y = _department(sheet, department, y) + 4
    sheet.caption("WEAPONS", y + 12)
    if fitted := view.get(ship, Upgrades).fitted:
        words = fitted[0].name if len(fitted) == 1 else f"{len(fitted)} upgrades"
        width = sheet.panel.text(
            words, MARGIN + INNER, y + 12, theme.SMALL, theme.ACCENT, "right", 150
        )
        about = " ".join(f"{upgrade.name}: {upgrade.about}" for upgrade in fitted)
        sheet.panel.spot(
            "Upgrades", Box(MARGIN + INNER - width, y + 2, width, 20), tip=Tip("Upgrades", about)
        )
    bottom = sheet.panel.height - _FOOT
    for weapon, box in sheet.rows(view.get(ship, Armament).weapons, y + 26, bottom, tallest=38):
        _weapon(sheet, weapon, box)
    if sheet.options:
        _standing_orders(sheet, bottom)


def _department(sheet: ShipSection, department: Department, top: float) -> float:
    panel, view, ship = sheet.panel, sheet.view, sheet.ship
    crew = [
        one
        for one in view.get(ship, Crew).members
        if view.get(one, DepartmentMember).department is department
    ]
    crew = sorted(crew, key=lambda one: view.get(one, DepartmentMember).down)[: 2 * _NAMES_A_LINE]
    box = Box(MARGIN - 4, top, INNER + 8, 32 + 21 * -(-len(crew) // _NAMES_A_LINE))
    left, dice = rolls_left(view, ship, department), max(1, department_dice(view, ship, department))
    panel.plate(box, theme.RAISED)
    x = box.x + 10 + panel.text(department.label.title(), box.x + 10, top + 16, theme.STRONG)
    if sheet.options:
        note = "rolled" if not left else f"{left} roll{'s' * (left > 1)}"
        panel.text(note, x + 8, top + 17, theme.TINY, theme.SECONDARY if left else theme.DISABLED)
    die, pitch = (
        badge(4, panel.px(20), 45, theme.POWER if left else theme.BORDER, None),
        min(17, 70 / dice),
    )
    for n in range(dice):
        panel.image(die, box.right - 46 - n * pitch, top + 16)
    panel.text(f"{dice}d6", box.right - 7, top + 16, theme.DIE, align="right")
    about = (
        f"Rolls {', '.join(BATTLE_SKILLS[department])}: "
        "one die, and one for each unstressed member. "
        f"A {view.one(PoolNumbers).success_on} or more succeeds, and any 1 stresses a member."
    )
    rolls = (
        [offer for offer in sheet.options.offers if offer.subject == department]
        if sheet.options
        else []
    )
    action = (
        partial(sheet.picker.open, department.label.title(), rolls, sheet.anchor(box))
        if rolls
        else None
    )
    panel.spot(department.label.title(), box, action, Tip(department.label.title(), about))
    for n, member in enumerate(crew):
        line = Box(box.x + 7, top + 30 + 21 * (n // _NAMES_A_LINE), box.w - 14, 18)
        cell = line.columns(_NAMES_A_LINE, 3)[n % _NAMES_A_LINE]
        panel.spot(member, cell, action, _member(sheet, member, cell))
    return box.bottom


def _training(posting: DepartmentMember) -> list[tuple[str, str]]:
    kinds = (
        (posting.educated, "Ed", "Educated: adds a second die."),
        (
            posting.speciality,
            "Sp",
            f"Specialist: one more die for {posting.speciality and posting.speciality.label}.",
        ),
        (posting.veteran, "Vt", "Veteran: still adds dice when stressed."),
        (
            posting.mission_specialist,
            "Mi",
            "Mission specialist: a party keeps its basic die without Security.",
        ),
        (
            second := posting.cross_trained,
            "Cr",
            f"Cross-trained: may start a battle in {second and second.label}.",
        ),
    )
    return [(mark, about) for has, mark, about in kinds if has]


def _member(sheet: ShipSection, member: Id, cell: Box) -> Tip:
    panel, posting, name = (
        sheet.panel,
        sheet.view.get(member, DepartmentMember),
        sheet.view.name(member),
    )
    training, x = _training(posting), cell.x + 5
    ink = theme.DISABLED if posting.down else theme.DAMAGE if posting.stressed else theme.TEXT
    panel.plate(cell, theme.PANEL, radius=4)
    if posting.down or posting.stressed:
        panel.icon("skull" if posting.down else "threat", x + 5, cell.centre_y, 12, ink)
        x += 14
    right = cell.right - 4
    if training:
        mark = training[0][0] + "+" * (len(training) > 1)
        right -= panel.text(mark, right, cell.centre_y, theme.TINY, theme.OBJECTIVE, "right") + 2
    panel.text(name.split()[0], x, cell.centre_y, theme.TINY, ink, room=right - x)
    state = (
        "Out of the battle." if posting.down else "Stressed." if posting.stressed else "Adds a die."
    )
    return Tip(name, " ".join([state, *(about for _, about in training)]))


def _weapon(sheet: ShipSection, weapon: Id, box: Box) -> None:
    panel, view = sheet.panel, sheet.view
    battery, equipment = view.get(weapon, PoolWeapon), view.get(weapon, Equipment)
    ink = theme.DAMAGE if battery.damaged else theme.TEXT if battery.ammo else theme.DISABLED
    panel.plate(box, theme.RAISED, theme.DAMAGE if battery.damaged else None)
    panel.icon(equipment.icon, box.x + 19, box.centre_y, 20, ink)
    panel.text(view.name(weapon), box.x + 38, box.centre_y, theme.BODY, ink, room=108)
    panel.text(
        f"{battery.reach} AU", box.x + 182, box.centre_y, theme.TINY, theme.SECONDARY, "right"
    )
    if battery.damaged:
        panel.text("damaged", box.right - 10, box.centre_y, theme.SMALL_STRONG, ink, "right")
    else:
        width = min(66, 11 * battery.capacity)
        cells = Box(box.right - 8 - width, box.centre_y - 7, width, 14)
        meter(panel, cells, gauge(battery.ammo, battery.capacity, theme.OBJECTIVE))
    about = f"{equipment.about} {battery.ammo} of {battery.capacity} ammo."
    panel.spot(f"module {weapon}", box, tip=Tip(view.name(weapon), about))


def _standing_orders(sheet: ShipSection, top: float) -> None:
    assert sheet.options
    if not (orders := sheet.options.group(Group.STANDING)):
        return
    sheet.caption("STANDING ORDERS", top + 12)
    for offer, box in zip(
        orders, Box(MARGIN - 4, top + 26, INNER + 8, 38).columns(len(orders), 4), strict=True
    ):
        on = offer.words == "on"
        action = sheet.picker.action_for(offer, sheet.anchor(box))
        button(sheet.panel, box, "", action, tip=tip_for(offer), selected=on)
        ink = theme.ACCENT if on else theme.DISABLED
        sheet.panel.icon("check" if on else "close", box.centre_x, box.y + 12, 14, ink)
        label = theme.TINY._replace(size=11)
        sheet.panel.text(
            offer.label, box.centre_x, box.y + 28, label, theme.TEXT, "centre", box.w + 2
        )


PANEL = BookPanel(departments_section, "The ship is out at 0.", DECK)
