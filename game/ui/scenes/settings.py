"""The settings screen."""

import itertools
from collections.abc import Callable
from functools import partial

import pygame

from game.storage.settings import SCALES, SPEEDS
from game.ui import keys, preferences, sound, theme
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import SELECTED, Item, button, key_cap

_LEFT = 560
_VOLUMES = range(0, 101, 10)
_SWITCHES = {
    "full_screen": ("Full screen", "Otherwise the game is a window of any size."),
    "high_dpi": ("HiDPI", "Draws every pixel of a sharp display. Off is quicker."),
    "reduced_motion": ("Reduced motion", "Nothing glides, flickers or plays behind the menu."),
    "colour_blind": (
        "Colour-blind palette",
        "Teams, power and damage differ in more than red and green.",
    ),
}


class SettingsScene(FormPage):
    def __init__(self, apply: Callable[[], None], back: Action) -> None:
        """`apply` brings the window into line with the settings."""
        super().__init__("Settings", back)
        self._apply = apply
        self._binding: int | None = None

    def _set(self, field: str, value: object) -> None:
        preferences.change(**{field: value})
        sound.adjust()
        if field == "effects":
            sound.play("blaster")
        self._apply()

    def keeps(self, key: int) -> bool:
        return self._binding is not None or super().keeps(key)

    def handle(self, event: pygame.event.Event) -> None:
        if self._binding is not None and event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN):
            if event.type == pygame.KEYDOWN and event.pressed not in keys.FIXED:
                keys.bind(self._binding, event.pressed)
            self._binding = None
            self.refresh()
        else:
            super().handle(event)

    def paint(self, page: Canvas, area: Box) -> None:
        now = preferences.current
        rows = (
            Box(theme.WIDE_PAD, area.y + 28 + 78 * n, _LEFT - 64, 42) for n in itertools.count()
        )

        def row(label: str, about: str) -> Box:
            box = next(rows)
            page.text(label, box.x, box.y + 10, theme.LARGE_STRONG)
            page.paragraph(about, box.x, box.y + 24, box.w - 190, theme.SMALL, most_lines=2)
            return Box(box.right - 170, box.y, 170, box.h)

        for field, (label, about) in _SWITCHES.items():
            on = getattr(now, field)
            button(
                page,
                row(label, about),
                "On" if on else "Off",
                partial(self._set, field, not on),
                selected=on,
                name=label,
            )
        for field, label, about, values in (
            (
                "scale",
                "Interface scale",
                "Smaller leaves more room for the map. Only battles go above 100%.",
                SCALES,
            ),
            ("effects", "Effects", "Weapons, alarms and clicks.", _VOLUMES),
            ("ambience", "Ambience", "The hum of the ship.", _VOLUMES),
        ):
            value = getattr(now, field)
            self.stepper(
                page,
                row(label, about),
                label,
                value,
                values,
                partial(self._set, field),
                reading=f"{value}%",
            )
        speeds = [Item(it.capitalize(), partial(self._set, "speed", it)) for it in SPEEDS]
        self.chooser(
            page,
            row("Animation speed", "A click also skips an animation."),
            "Animation speed",
            now.speed.capitalize(),
            speeds,
        )
        words = (
            preferences.problem or ""
            if pygame.mixer.get_init() or preferences.problem
            else "No audio device was found."
        )
        page.paragraph(
            words, theme.WIDE_PAD, next(rows).y, _LEFT - 64, theme.SMALL, theme.DAMAGE, most_lines=6
        )
        page.block(Box(_LEFT, area.y, 1, area.h), theme.BORDER)
        self._keys(page, Box(_LEFT + 32, area.y + 28, area.w - _LEFT - 64, area.h - 52))

    def _keys(self, page: Canvas, area: Box) -> None:
        page.text("Keys", area.x, area.y + 10, theme.LARGE_STRONG)
        words = "Click an action, and press its new key. Whatever had that key gets the old one."
        page.text(words, area.x, area.y + 34, theme.SMALL, theme.SECONDARY)
        reset = partial(self._set, "keys", {}) if preferences.current.keys else None
        button(
            page, Box(area.right - 170, area.y, 170, theme.TAB), "Usual keys", reset, icon="undo"
        )
        columns, down = area.columns(3, 12), -(-len(keys.ACTIONS) // 3)
        for n, (key, label) in enumerate(keys.ACTIONS.items()):
            box, waiting = (
                columns[n // down]._replace(y=area.y + 60 + 46 * (n % down), h=41),
                key == self._binding,
            )
            page.plate(
                box, SELECTED if waiting else theme.RAISED, theme.ACCENT if waiting else None
            )
            width = 0 if waiting else key_cap(page, key, box.right - 12, box.centre_y, theme.TEXT)
            page.text(
                "Press a key, or Esc" if waiting else label,
                box.x + theme.SMALL_PAD,
                box.centre_y,
                room=box.w - 30 - width,
            )
            page.spot(f"key {label}", box, partial(setattr, self, "_binding", key))
        page.paragraph(
            "On every screen the arrow keys move a pointer, Enter clicks and Shift-Enter "
            "right-clicks. Hold Enter to drag. Page Up and Page Down are the wheel, and "
            "Shift with an arrow pans the map.",
            area.x,
            area.bottom - 56,
            area.w,
        )
