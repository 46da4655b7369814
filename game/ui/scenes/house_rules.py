"""The form for house rules."""

from collections.abc import Callable
from functools import partial

from game.catalog.books import book_info
from game.catalog.house_rules import HouseRules, Value, in_words, rules_of, usual_values
from game.storage.disk import StorageError
from game.storage.exports import export
from game.ui import theme
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, button

_ACROSS, _PITCH, _CONTROL = 3, 66, 128


class HouseRulesScene(FormPage):
    def __init__(self, house: HouseRules, done: Callable[[HouseRules], None]) -> None:
        title = f"House rules: {book_info(house.rulebook).title}"
        super().__init__(title, lambda: done(self._house))
        self._house, self._query, self._only_changed = house, "", False

    @property
    def rulebook(self) -> str:
        return self._house.rulebook

    @property
    def house_rules(self) -> HouseRules:
        return self._house

    def _set(self, key: str, value: Value) -> None:
        self._house = self._house.changing({key: value})

    def _type_dice(self, key: str, text: str) -> None:
        rule, usual = rules_of(self.rulebook)[key], usual_values(self.rulebook)[key]
        if (dice := rule.read(text, usual)) is None:
            self.tell(rule.name, f"It must be {rule.allowed(usual)}.")
        else:
            self._set(key, dice)

    def _export(self) -> None:
        try:
            path = export(f"{self.rulebook} house rules", ".toml", self._house.as_toml().encode())
        except StorageError as error:
            self.tell("Not saved", str(error))
        else:
            self.tell("Saved", f"Give it to a command with --house, or drop it here: {path}")

    def adopt(self, house: HouseRules) -> None:
        self._house = house
        self.refresh()

    def paint(self, page: Canvas, area: Box) -> None:
        area, house = area.inset(22, 14), self._house
        search, *boxes = area.top(theme.FIELD).columns(5, theme.GAP)
        found = partial(setattr, self, "_query")
        self.entry(page, search, "Search", self._query, found, blank="Search, and press Enter")
        only = partial(setattr, self, "_only_changed", not self._only_changed)
        button(
            page,
            boxes[0],
            f"Only the {len(house.changes)} changed",
            only,
            selected=self._only_changed,
            name="Only changed",
        )
        for box, label, rules, about in (
            (boxes[1], "Usual", HouseRules(self.rulebook), "Takes back every change."),
            (
                boxes[2],
                "As written",
                house.as_written(),
                "Turns off each ruling that changes the source's combat.",
            ),
        ):
            button(
                page,
                box,
                label,
                partial(self.adopt, rules),
                tip=Tip(label, about),
                selected=rules == house,
            )
        button(page, boxes[3], "Save as a file", self._export, icon="save")
        keys = [
            key
            for key, it in rules_of(self.rulebook).items()
            if all(
                word in f"{key} {it.name} {it.about}".casefold()
                for word in self._query.casefold().split()
            )
            and (key in dict(house.changes) or not self._only_changed)
        ]
        rows = [keys[n : n + _ACROSS] for n in range(0, len(keys), _ACROSS)]
        for row, some in self.paged(page, area.row(54, area.h - 54), "rules", rows, _PITCH):
            for box, key in zip(row.columns(_ACROSS, theme.GAP), some, strict=False):
                self._rule(page, box, key)

    def _rule(self, page: Canvas, box: Box, key: str) -> None:
        rule, usual = rules_of(self.rulebook)[key], usual_values(self.rulebook)[key]
        value, room = self._house.values[key], box.w - _CONTROL - 28
        page.plate(
            box,
            theme.RAISED if value == usual else SELECTED,
            None if value == usual else theme.ACCENT,
        )
        mark = (
            f"usually {in_words(usual)}"
            if value != usual
            else "source"
            if rule.source
            else "ruling"
        )
        ink = theme.ACCENT if value != usual else theme.OBJECTIVE if rule.source else theme.DISABLED
        width = page.text(mark, box.x + 10 + room, box.y + 14, theme.TINY, ink, "right")
        page.text(rule.name, box.x + 10, box.y + 14, theme.STRONG, room=room - width - 6)
        page.paragraph(
            rule.about, box.x + 10, box.y + 25, room, theme.TINY, most_lines=2, leading=1.3
        )
        tip = Tip(rule.name, f"{rule.about} {rule.origin} It may be {rule.allowed(usual)}.")
        page.spot(f"about {rule.name}", box._replace(w=room + 10), tip=tip)
        control = Box(box.right - _CONTROL - 8, box.centre_y - 18, _CONTROL, 36)
        if isinstance(value, bool):
            flip = partial(self._set, key, not value)
            button(
                page, control, in_words(value).capitalize(), flip, selected=value, name=rule.name
            )
        elif isinstance(value, int):
            values = range(rule.limits[0], rule.limits[1] + 1)
            self.stepper(page, control, rule.name, value, values, partial(self._set, key))
        else:
            self.entry(
                page, control, rule.name, value, partial(self._type_dice, key), most_letters=8
            )
