"""Rolling a Void ship, with the dice shown."""

from collections.abc import Callable, Hashable
from functools import partial

import pygame

from game.catalog.designs import Design
from game.catalog.library import fresh_seed
from game.catalog.void.rolled_ships import roll_ship
from game.catalog.void.ships import VoidShip
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.scenes.page import Page
from game.ui.widgets.canvas import Action, Box, Canvas
from game.ui.widgets.controls import button
from game.ui.widgets.shapes import badge

_SCORES = {
    "hul": ("HUL", "What it can take"),
    "eng": ("ENG", "Speed and manoeuvres"),
    "sys": ("SYS", "Scans, and resisting hacks"),
    "shields": ("Shields", "Each die also gives a quirk"),
}
_TABLES = ("hull", "drives", "systems")
_WIDTH = 1240


class ShipRollScene(Page):
    def __init__(
        self, fly: Callable[[Design], None], back: Action, seed: int | None = None
    ) -> None:
        super().__init__("Roll a ship", back)
        self._fly = fly
        self.rolled = roll_ship(fresh_seed() if seed is None else seed)

    @property
    def shows(self) -> Hashable:
        return self.rolled.seed

    def _again(self) -> None:
        self.rolled = roll_ship(fresh_seed())

    def paint(self, page: Canvas, area: Box) -> None:
        design, left, top = self.rolled.design, (area.w - _WIDTH) / 2, area.centre_y - 370
        for n, stat in enumerate(_SCORES):
            self._score(page, stat, Box(left, top + 100 * n, 700, 90))
        quirks = Box(left, top + 410, 700, 190).columns(3, 10)
        faces = self.rolled.dice["shields"]
        for box, trait, face, table in zip(quirks, design.traits, faces, _TABLES, strict=True):
            page.plate(box, theme.RAISED)
            _die(page, face, box.x + 34, box.y + 34, 50, theme.OBJECTIVE)
            page.caption(f"{table.upper()}", box.x + 66, box.y + 34)
            page.text(trait.name, box.x + 14, box.y + 80, theme.LARGE_STRONG, room=box.w - 24)
            page.paragraph(
                trait.description, box.x + 14, box.y + 98, box.w - 24, theme.SMALL, most_lines=4
            )
        middle = left + 990
        page.image(
            ship_sprite(design.silhouette, theme.ACCENT, page.px(400), 40), middle, top + 230
        )
        page.text(design.name, middle, top + 480, theme.TITLE, align="centre")
        arms = f"{design.weapon} guns" if design.weapon else "no guns"
        facts = f"{design.hull_class} · {arms} · Armour {design.armour} · {design.cost} points"
        page.text(facts, middle, top + 516, theme.BODY, theme.SECONDARY, "centre")
        page.text(
            f"Seed {self.rolled.seed}", middle, top + 546, theme.SMALL, theme.DISABLED, "centre"
        )
        self._answers(page, design, Box(left, top + 660, 700, 56))

    def _score(self, page: Canvas, stat: str, box: Box) -> None:
        (title, about), design = _SCORES[stat], self.rolled.design
        faces, ink = self.rolled.dice[stat], theme.OBJECTIVE if stat == "shields" else theme.ACCENT
        page.plate(box, theme.RAISED)
        page.text(title, box.x + 20, box.centre_y - 12, theme.TITLE)
        page.text(about, box.x + 20, box.centre_y + 20, theme.SMALL, theme.SECONDARY)
        for n, face in enumerate(faces):
            _die(page, face, box.x + 290 + 70 * n, box.centre_y, 76, ink)
        final = design.shields if stat == "shields" else design.score(stat)
        page.text(str(final), box.right - 24, box.centre_y, theme.HEADLINE, align="right")
        if shift := final - sum(faces):
            words = f"{shift:+} from quirks".replace("-", "−")
            page.text(words, box.x + 480, box.centre_y, theme.SMALL, theme.OBJECTIVE)

    def _answers(self, page: Canvas, design: VoidShip, row: Box) -> None:
        answers: list[tuple[str, Action]] = [
            ("Fly it" if design.weapon else "Fly it unarmed", partial(self._fly, design)),
            ("Roll again", self._again),
        ]
        if not design.weapon:
            answers.reverse()
            warning = "This ship has no weapons. It can only ram, hack and board."
            page.text(warning, row.x, row.y - 28, theme.STRONG, theme.DAMAGE)
        for n, (box, (label, action)) in enumerate(zip(row.columns(2, 12), answers, strict=True)):
            key, style = None if n else pygame.K_RETURN, theme.LARGE_STRONG
            button(page, box, label, action, key=key, show_key=True, primary=not n, style=style)


def _die(page: Canvas, face: int, x: float, y: float, size: float, ink: theme.Colour) -> None:
    page.image(badge(4, page.px(size), 45, theme.mix(theme.PANEL, ink, 0.16), ink), x, y)
    page.text(str(face), x, y, theme.FIGURE._replace(size=size * 0.38), align="centre")
