"""The left of the Lab: the ships, the weapon, their controls and the overlays."""

from collections.abc import Hashable
from functools import lru_cache, partial

from components.equipment import Equipment
from components.identity import Id, Ship
from game.lab.book_parts import BOOK_LABS
from game.lab.controls import Control, controls, with_control_set
from game.lab.overlay_list import OVERLAYS
from game.lab.setup import LabSetup, aimed_weapons
from game.ui import theme
from game.ui.battle.order_picker import Anchor
from game.ui.lab.actions import LabActions, describe_gun
from game.ui.map.tokens import team_look_of, token
from game.ui.panels.map_tools import LENS_KEYS
from game.ui.panels.rulebook_tabs import rulebook_tabs
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button

_LEFT, _INNER = 12, theme.SHIP_PANEL - 24
_KNOB = 32
_FOOT = 218  # the overlays and the exports


@lru_cache(maxsize=1)
def setup_state(setup: LabSetup, tuned: Id) -> Hashable:
    """What the panel shows of the set-up, so that dragging a ship does not draw it again."""
    readings = tuple((control.label, control.value) for control in controls(setup, tuned))
    names = tuple(it and setup.view.name(it) for it in (setup.attacker, setup.weapon, setup.target))
    return setup.view.rules.id, setup.view.team, names, _weapon_facts(setup), readings, tuned


def setup_panel(panel: Canvas, lab: LabActions) -> Canvas:
    setup, view = lab.setup, lab.setup.view
    panel.block(Box(panel.width - 1, 0, 1, panel.height), theme.BORDER)
    tabs = Box(_LEFT, 12, _INNER, 36)
    rulebook_tabs(panel, tabs, 3, view.rules.id, lab.use_rulebook, theme.SMALL_STRONG)
    _ship(panel, lab, "Attacker", setup.attacker, 56)
    box = _chooser(
        panel, "Weapon", 126, *_weapon_facts(setup), partial(lab.choose_weapon, _anchor(panel, 126))
    )
    if setup.weapon:
        panel.icon(
            view.get(setup.weapon, Equipment).icon, box.x + 26, box.centre_y, 26, theme.ACCENT
        )
    _ship(panel, lab, "Target", setup.target, 196)
    _controls(panel, lab, Box(_LEFT, 278, _INNER, panel.height - _FOOT - 282))
    _overlays(panel, lab, panel.height - _FOOT)
    exports = (
        ("Export PNG", lab.export_picture, "Saves this screen as a picture."),
        (
            "Export CSV",
            lab.export_table if setup.target else None,
            "Saves every weapon's odds at every range, or the figures of the Speed or Chase tab.",
        ),
    )
    for box, (label, action, about) in zip(
        Box(_LEFT, panel.height - 50, _INNER, theme.FIELD).columns(2, theme.SMALL_GAP),
        exports,
        strict=True,
    ):
        button(
            panel, box, label, action, icon="save", tip=Tip(label, about), style=theme.SMALL_STRONG
        )
    return panel


def _anchor(panel: Canvas, top: float) -> Anchor:
    return panel.rect.right + 4, panel.rect.y + panel.px(top + 240)


def _weapon_facts(setup: LabSetup) -> tuple[str, str]:
    gun = next(
        (it for it in aimed_weapons(setup.view, setup.attacker) if it.id == setup.weapon), None
    )
    return (setup.view.name(gun.id), describe_gun(gun)) if gun else ("No weapon", "")


def _chooser(panel: Canvas, caption: str, top: float, name: str, facts: str, action: Action) -> Box:
    panel.caption(caption.upper(), _LEFT + 4, top + 10)
    box = Box(_LEFT, top + 21, _INNER, 46)
    panel.plate(box, theme.RAISED, theme.BORDER)
    panel.text(name, box.x + 54, box.y + 15, theme.STRONG, room=box.w - 84)
    panel.text(facts, box.x + 54, box.y + 33, theme.SMALL, theme.SECONDARY, room=box.w - 84)
    panel.icon("chevron-down", box.right - 18, box.centre_y, 16, theme.SECONDARY)
    panel.spot(caption, box, action)
    return box


def _ship(panel: Canvas, lab: LabActions, role: str, ship: Id | None, top: float) -> None:
    view, choose = lab.setup.view, partial(lab.choose_ship, role == "Attacker", _anchor(panel, top))
    if ship is None:
        _chooser(panel, role, top, "None in sight", "", choose)
        return
    listed = view.get(ship, Ship)
    box = _chooser(
        panel, role, top, view.name(ship), f"{listed.hull_class} · {listed.cost} points", choose
    )
    panel.image(
        token(listed.silhouette, team_look_of(view, ship), panel.px(38), 0, False),
        box.x + 27,
        box.centre_y,
    )


def _controls(panel: Canvas, lab: LabActions, area: Box) -> None:
    setup = lab.setup
    sides = (("Attacker", setup.attacker), ("Target", setup.target))
    *tabs, swap = [
        *Box(area.x, area.y, area.w - 62, 32).columns(2, 4),
        Box(area.right - 58, area.y, 58, 32),
    ]
    for box, (role, ship) in zip(tabs, sides, strict=True):
        tune = partial(lab.tune, role == "Target") if ship else None
        button(
            panel,
            box,
            f"Edit {role.lower()}",
            tune,
            selected=ship == lab.tuned,
            style=theme.SMALL_STRONG,
        )
    tip = Tip("Swap", "The target attacks instead.")
    button(
        panel, swap, "Swap", lab.swap if setup.target else None, tip=tip, style=theme.SMALL_STRONG
    )
    listed, room = [*enumerate(controls(setup, lab.tuned))], int((area.h - 38) // _KNOB)
    if lab.tab.of_movement:
        listed = [it for it in listed if it[1].label in BOOK_LABS[lab.rulebook].speed_controls]
    pages = 1 if len(listed) <= room else -(-len(listed) // (room - 1))
    first = lab.page % pages * (room - 1)
    for n, (number, control) in enumerate(listed[first : first + room - (pages > 1)], first):
        _control(
            panel,
            lab,
            number,
            control,
            area.row_at(area.y + 38 + (n - first) * _KNOB, _KNOB - 3),
        )
    if pages > 1:
        label, box = (
            f"More: page {lab.page % pages + 1} of {pages}",
            area.row_at(area.y + 38 + (room - 1) * _KNOB, _KNOB - 3),
        )
        button(panel, box, label, partial(lab.turn_page, 1), style=theme.SMALL)
        panel.on_scroll = lab.turn_page


def _control(panel: Canvas, lab: LabActions, number: int, control: Control, box: Box) -> None:
    def set_to(value: int) -> None:
        # The set-up may have changed since this was drawn, in a way that the panel does not show.
        lab.change(
            lambda it: with_control_set(it, lab.tuned, controls(it, lab.tuned)[number], value)
        )

    panel.text(control.label, box.x + 4, box.centre_y, theme.BODY, room=box.w - 108)
    panel.spot(control.label, box._replace(w=box.w - 104), tip=Tip(control.label, control.about))
    panel.text(control.reading, box.right - 50, box.centre_y, theme.STRONG, align="centre")
    for sign, step, x in (("−", -1, box.right - 100), ("+", 1, box.right - 29)):
        action = (
            partial(set_to, control.value + step)
            if control.value + step in control.values
            else None
        )
        button(panel, Box(x, box.y, 29, box.h), sign, action, name=f"{control.label} {sign}")


def _overlays(panel: Canvas, lab: LabActions, top: float) -> None:
    panel.rule(top, _LEFT)
    panel.caption("OVERLAYS", _LEFT + 4, top + 17)
    panel.text("F2 to F12", _LEFT + _INNER - 4, top + 17, theme.SMALL, theme.DISABLED, "right")
    boxes = [
        box for row in range(4) for box in Box(_LEFT, top + 31 + 33 * row, _INNER, 30).columns(3, 3)
    ]
    small = partial(button, panel, style=theme.SMALL_STRONG)
    for box, overlay_kind, key in zip(boxes, OVERLAYS, LENS_KEYS, strict=False):
        tip = Tip(f"Overlay: {overlay_kind.name}", overlay_kind.about)
        small(
            box,
            overlay_kind.name,
            partial(lab.look_through, overlay_kind),
            tip=tip,
            key=key,
            selected=overlay_kind is lab.overlay_kind,
            name=f"overlay {overlay_kind.name}",
        )
    tip = Tip(
        "Overlay: movement rings",
        "How far the attacker gets in 1, 2 and 3 rounds, over any overlay.",
    )
    small(boxes[-1], "Rings", lab.toggle_rings, icon="check" if lab.rings else "close", tip=tip)
