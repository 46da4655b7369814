"""A draft's form: its figures, what is fitted, and the stock to add from."""

from collections.abc import Callable
from functools import partial

from game.catalog.designs import silhouettes
from game.catalog.new_weapons import LOOKS, MOST_NEW_WEAPONS
from game.shipyard.forms import (
    Address,
    Control,
    Number,
    Option,
    Row,
    Select,
    Stock,
    Switch,
    Tab,
    Words,
    choices,
)
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.shipyard.actions import ShipyardActions
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, Item, button

_PITCH = 43
_NOT_SHIPS = {
    "exopod",
    "guard-drone",
    "laser-drone",
    "mine",
    "pod",
    "probe",
    "spacer",
    "torpedo",
    "vault",
}
_WIDTHS = {Words: 1.45, Select: 1.4, Number: 1.0, Switch: 0.85}


class FormPanel:
    def __init__(self, shipyard: ShipyardActions, page: Canvas) -> None:
        self._yard, self._page, self._draft = shipyard, page, shipyard.draft

    def paint(self, tab: Tab, area: Box) -> None:
        if tab.controls:
            self._silhouettes(area, self._figures(tab, area))
        elif len(tab.stock) == 1:
            self._table(tab, area)
        else:
            self._fitted(tab, area._replace(w=330))
            self._stock(tab, Box(area.x + 350, area.y, area.w - 350, area.h))

    def own_weapons(self, chosen: int, choose: Callable[[int], None], area: Box) -> None:
        draft, page, form = self._draft, self._page, self._draft.form.own_weapon
        assert form
        places = draft.own_weapons()
        which, new, remove = area.top(theme.FIELD).columns(3, 16)

        def add() -> None:
            self._yard.change(draft.with_own_weapon())
            choose(len(places))

        room = len(places) < (1 if form.single else MOST_NEW_WEAPONS)
        button(page, new, "New weapon", add if room else None, icon="attack")
        words = (
            "It replaces the standard guns."
            if form.single
            else "Then fit it like any other, from the tab that lists weapons."
        )
        page.text(
            f"A weapon of your own design. {words}",
            area.x,
            area.y + 58,
            theme.SMALL,
            theme.SECONDARY,
        )
        if not places:
            return
        at = places[min(chosen, len(places) - 1)]
        items = [
            Item(draft.value((*it, "name")), partial(choose, n)) for n, it in enumerate(places)
        ]
        self._yard.chooser(page, which, "Which weapon", draft.value((*at, "name")), items)
        button(
            page,
            remove,
            "Remove it",
            lambda: self._yard.change(draft.without_own_weapon(at)),
            icon="close",
        )
        controls = (
            Words("Weapon name", (*at, "name")),
            Words("About it", (*at, "about"), "A line about it"),
            Select("Look", (*at, "look"), choices(LOOKS, "Usual")),
            *form.controls(at, draft.value(at)),
        )
        self._figures(Tab("", controls), area.row(78, area.h - 78))

    def _set(self, address: Address, value: object) -> None:
        self._yard.change(self._yard.draft.setting(address, value))

    def _control(self, control: Control, box: Box, name: str) -> None:
        shipyard, page, value = self._yard, self._page, self._draft.value(control.address)
        put = partial(self._set, control.address)
        if isinstance(control, Words):
            kept = None if control.blank else value
            shipyard.entry(
                page,
                box,
                name,
                value or "",
                lambda text: put(text or kept),
                blank=control.blank,
                most_letters=300,
            )
            return
        tip = Tip(control.label, control.about) if control.about else None
        if isinstance(control, Switch):
            flip = partial(put, None if value else True)
            button(
                page, box, "Yes" if value else "No", flip, selected=bool(value), tip=tip, name=name
            )
        elif isinstance(control, Select):
            options = control.options
            label = next(
                (it.label for it in options if it.value == value), value or options[0].label
            )
            items = [
                Item(
                    it.label,
                    partial(put, it.value),
                    it.detail,
                    it.icon,
                    Tip(it.label, it.about) if it.about else None,
                )
                for it in options
            ]
            shipyard.chooser(page, box, name, label, items, control.label, tip)
        else:
            self._number(control, box, name, tip)

    def _number(self, control: Number, box: Box, name: str, tip: Tip | None) -> None:
        value, put = self._draft.value(control.address), partial(self._set, control.address)
        if control.blank and value is not None:
            box = box._replace(w=box.w - 42)
            clear = Box(box.right + 4, box.y, 38, box.h)
            button(
                self._page,
                clear,
                "",
                partial(put, None),
                icon="close",
                tip=Tip(control.blank),
                name=f"Clear {name}",
            )
        usual = control.usual
        if usual is None:
            usual = getattr(self._draft.design, str(control.address[-1]), None) or 8
        reading = control.blank * (value is None)
        self._yard.stepper(
            self._page,
            box,
            name,
            usual if value is None else value,
            control.values,
            put,
            tip,
            reading,
        )

    def _figures(self, tab: Tab, area: Box) -> float:
        """Returns the y at which they end."""
        y = area.y
        for first in range(0, len(tab.controls), 3):
            boxes = area.row_at(y + 22, 40).columns(3, 16)
            for box, control in zip(boxes, tab.controls[first:], strict=False):
                self._yard.caption(self._page, control.label, box.x, y + 9, box.w)
                self._control(control, box, control.label)
            y += 78
        return y

    def _silhouettes(self, area: Box, top: float) -> None:
        page, chosen = self._page, self._draft.design.listing().silhouette
        self._yard.caption(page, "Silhouette", area.x, top + 9)
        names = [it for it in silhouettes() if it not in _NOT_SHIPS]
        for first in range(0, len(names), 10):
            boxes = area.row_at(top + 24 + 8.6 * first, 80).columns(10, theme.SMALL_GAP)
            for box, name in zip(boxes, names[first:], strict=False):
                page.plate(
                    box,
                    SELECTED if name == chosen else theme.RAISED,
                    theme.ACCENT if name == chosen else None,
                )
                page.image(
                    ship_sprite(name, theme.ACCENT, page.px(74), 40), box.centre_x, box.centre_y
                )
                page.spot(f"silhouette {name}", box, partial(self._set, ("silhouette",), name))

    def _remover(self, row: Row, box: Box, name: str) -> Box:
        """Returns what is left of the box."""
        cross = Box(box.right - 36, box.y, 36, box.h)
        button(
            self._page,
            cross,
            "",
            partial(self._set, row.address, None),
            icon="close",
            name=f"Remove {name}",
        )
        return box._replace(w=box.w - 40)

    def _tile(self, box: Box, option: Option, detail: bool = True) -> None:
        page = self._page
        page.plate(box, theme.RAISED)
        page.icon(option.icon or "boost", box.x + 19, box.centre_y, 20, theme.ACCENT)
        aside = page.text(
            option.detail * detail,
            box.right - 9,
            box.centre_y,
            theme.SMALL,
            theme.SECONDARY,
            "right",
        )
        room = box.w - 48 - aside
        style = theme.BODY if page.measure(option.label, theme.BODY) < room else theme.TINY
        page.text(option.label, box.x + 37, box.centre_y, style, room=room)

    def _fitted(self, tab: Tab, area: Box) -> None:
        shipyard, page = self._yard, self._page
        shipyard.caption(page, "Fitted", area.x, area.y + 9)
        if not tab.rows:
            page.text(
                "Nothing yet. Click something to fit it.",
                area.x,
                area.y + 44,
                theme.BODY,
                theme.DISABLED,
            )
        room = area.row(24, area.h - 24)
        for box, row in shipyard.paged(page, room, tab.title, tab.rows, _PITCH):
            assert row.title
            body = self._remover(row, box, row.title.label)
            for control in row.controls:
                body = body._replace(w=body.w - 116)
                self._control(
                    control,
                    Box(body.right + 4, body.y, 112, body.h),
                    f"{row.title.label} {row.address[1]} {control.label}",
                )
            self._tile(body, row.title, detail=not row.controls)
            page.spot(f"fitted {row.title.label}", body, tip=Tip(row.title.label, row.title.about))

    def _add(self, tab: Tab, stock: Stock) -> None:
        self._yard.change(self._yard.draft.adding(stock))
        self._yard.turn_to_end(tab.title)

    def _stock(self, tab: Tab, area: Box) -> None:
        self._yard.caption(self._page, "Click to fit", area.x, area.y + 9)
        down = max(4, -(-len(tab.stock) // 2))
        pitch, columns = min(_PITCH, (area.h - 24) / down), area.columns(2, theme.SMALL_GAP)
        for n, stock in enumerate(tab.stock):
            box = columns[n // down]._replace(y=area.y + 24 + pitch * (n % down), h=pitch - 5)
            self._tile(box, it := stock.option)
            self._page.spot(it.label, box, partial(self._add, tab, stock), Tip(it.label, it.about))

    def _table(self, tab: Tab, area: Box) -> None:
        shipyard, page, (stock,) = self._yard, self._page, tab.stock
        room = area.row(24, area.h - 24 - 50)
        for n, (box, row) in enumerate(shipyard.paged(page, room, tab.title, tab.rows, _PITCH)):
            number = int(row.address[1]) + 1
            body, x = self._remover(row, box, f"crew {number}"), box.x
            unit = (body.w + 6) / sum(_WIDTHS[type(it)] for it in row.controls)
            for control in row.controls:
                cell = Box(x, box.y, unit * _WIDTHS[type(control)] - 6, box.h)
                if n == 0:
                    page.text(
                        control.label,
                        x + 2,
                        area.y + 9,
                        theme.SMALL_STRONG,
                        theme.SECONDARY,
                        room=cell.w,
                    )
                self._control(control, cell, f"{control.label} {number}")
                x = cell.right + 6
        add = Box(area.x, area.bottom - 42, 180, theme.TAB)
        button(
            page, add, stock.option.label, partial(self._add, tab, stock), icon=stock.option.icon
        )
