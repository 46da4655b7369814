"""A system's power, as pips that set it."""

from functools import partial

from components.identity import Id
from components.power import Power
from game.ui import theme
from game.ui.battle.what_changes import what_it_changes
from game.ui.panels.ship.section import ShipSection
from game.ui.widgets.canvas import Box, Tip
from systems.core.offers import Group
from systems.core.orders import Order, check
from systems.core.view import View

_MOST_PIPS = 5


def power_pips(
    sheet: ShipSection, part: Id, power: Power, area: Box, about: Tip, prefix: str = ""
) -> None:
    shown = min(power.limit, max(_MOST_PIPS, power.points + 1))
    pitch, height = min(18, area.w / shown), min(20, area.h - 8)
    for level in range(1, shown + 1):
        cell = Box(area.x + (level - 1) * pitch, area.y, pitch, area.h)
        pip = Box(cell.x + pitch / 9, area.centre_y - height / 2, pitch * 7 / 9, height)
        colour = theme.POWER if level == 1 else theme.OVERPOWER
        if level > power.points:
            sheet.panel.plate(pip, None, theme.mix(theme.RAISED, colour, 0.5), radius=3)
        else:
            sheet.panel.plate(pip, colour, radius=3)
            if level <= power.used:
                sheet.panel.icon("check", pip.centre_x, pip.centre_y, 12, theme.SPACE)
        power_spot(
            sheet, part, level - (level == power.points), cell, about, f"{prefix}pip {part} {level}"
        )


def power_spot(sheet: ShipSection, part: Id, points: int, box: Box, about: Tip, name: str) -> None:
    offer = sheet.offer(Group.POWER, part)
    if choice := offer and offer.choice_of(points):
        refusal = check(sheet.view, choice.order)
        title = f"{about.title}: {f'{points} power' if points else 'switch off'}"
        effect = None if refusal else partial(_effect, sheet.view, choice.order)
        tip = Tip(title, about.body, refusal, effect)
        sheet.panel.spot(
            name, box, None if refusal else partial(sheet.picker.give, choice.order), tip
        )


def _effect(view: View, order: Order) -> str:
    return what_it_changes(view, order) or "Here it changes neither the damage nor the move."
