"""Choosing a new voyage's rulebook, fleet, difficulty and seed. Each has a default."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from components.voyage import Difficulty
from game.catalog.books import book_info
from game.catalog.fields import Content
from game.catalog.library import fresh_seed
from game.catalog.ship_files import ship_file
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, Item, button
from game.voyage.catalog import VOYAGES, design_of, voyage_catalog
from game.voyage.starting_fleets import listed_fleet, pick_refusal, points_in, ships_to_pick
from game.voyage.voyage import SOLO, Voyage

_OWN = "Your own"


def _choice(page: Canvas, box: Box, title: str, about: str, chosen: bool, choose: Action) -> None:
    page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None, 8)
    page.text(title, box.x + 14, box.y + 22, theme.LARGE_STRONG, room=box.w - 28)
    page.paragraph(about, box.x + 14, box.y + 38, box.w - 28, theme.SMALL, most_lines=3)
    page.spot(title, box, choose)


class NewVoyageForm:
    def __init__(self, form: FormPage, begin: Callable[[Voyage], None]) -> None:
        self._form, self._begin = form, begin
        self._seed, self._difficulty = fresh_seed(), Difficulty.NORMAL
        self._captains = ["", "", ""]
        self._choose_rulebook("void")

    def _choose_rulebook(self, rulebook: str) -> None:
        self.rulebook = rulebook
        self._listed: int | None = 0  # None for the player's own choice of ships
        self._picked: list[Content] = []

    def _fleet(self, listed: int | None) -> Sequence[Content]:
        return self._picked if listed is None else listed_fleet(self.rulebook, listed, self._seed)

    def _set_out(self) -> None:
        named = [name for name in self._captains if name and voyage_catalog(self.rulebook).shared]
        captains, fleet = list(dict.fromkeys(named)) or [SOLO], self._fleet(self._listed)
        voyage = Voyage.begin(
            self.rulebook, self._seed, captains, fleet, difficulty=self._difficulty
        )
        if why := voyage.why_it_cannot_leave():
            self._form.tell("This fleet cannot travel", f"{why}.")
        else:
            self._begin(voyage)

    def paint(self, page: Canvas, area: Box) -> None:
        form, catalog = self._form, voyage_catalog(self.rulebook)
        form.caption(page, "A new voyage", area.x, area.y)
        for box, rulebook in zip(area.row(20, 104).columns(len(VOYAGES), 10), VOYAGES, strict=True):
            choose, chosen = partial(self._choose_rulebook, rulebook), rulebook == self.rulebook
            _choice(
                page, box, book_info(rulebook).title, voyage_catalog(rulebook).about, chosen, choose
            )
        page.text(catalog.goal, area.x, area.y + 144, theme.BODY, theme.OBJECTIVE, room=area.w)
        form.caption(
            page,
            f"Fleet: up to {catalog.data.limits.budget} points, and any left over are money",
            area.x,
            area.y + 184,
            area.w,
        )
        self._fleets(page, area.row(204, 212))
        if self._listed is None:
            self._own_ships(page, area.row(424, theme.FIELD))
        form.caption(page, "Difficulty", area.x, area.y + 488)
        levels = catalog.data.difficulties
        for box, (level, terms) in zip(
            area.row(508, 84).columns(len(levels), 10), levels.items(), strict=True
        ):
            choose = partial(setattr, self, "_difficulty", level)
            _choice(
                page, box, level.label.capitalize(), terms.about, level is self._difficulty, choose
            )
        if catalog.shared:
            self._captain_names(page, area.row(638, theme.TAB))
        self._start(page, area.foot(52))

    def _fleets(self, page: Canvas, row: Box) -> None:
        fleets = [
            (n, it.name, it.about) for n, it in enumerate(voyage_catalog(self.rulebook).fleets)
        ]
        cards = [*fleets, (None, _OWN, "Pick them, from your Shipyard or the yards' lists.")]
        for box, (listed, name, about) in zip(row.columns(len(cards), 10), cards, strict=True):
            _choice(
                page,
                box,
                name,
                about,
                listed == self._listed,
                partial(setattr, self, "_listed", listed),
            )
            fleet = self._fleet(listed)
            for berth, file in zip(box.inset(8, 0).columns(len(fleet), 0), fleet, strict=True):
                silhouette = design_of(ship_file(file)).listing().silhouette
                size = page.px(min(92, berth.w + 8))
                page.image(
                    ship_sprite(silhouette, theme.ACCENT, size, 62), berth.centre_x, box.y + 136
                )
            page.text(
                f"{points_in(fleet)} points",
                box.centre_x,
                box.bottom - 18,
                theme.SMALL,
                theme.SECONDARY,
                "centre",
            )

    def _own_ships(self, page: Canvas, row: Box) -> None:
        add, *slots = row.columns(1 + voyage_catalog(self.rulebook).data.limits.ships, 6)
        button(
            page,
            add,
            "Add a ship",
            partial(self._list_ships, (page.px(add.x), page.px(add.y))),
            icon="chevron-down",
        )
        for n, (box, ship) in enumerate(zip(slots, self._picked, strict=False)):
            tip = Tip(ship["name"], "Click to take it out of the fleet.")
            button(
                page,
                box,
                ship["name"],
                partial(self._picked.pop, n),
                icon="close",
                tip=tip,
                name=f"picked {n + 1}",
            )

    def _list_ships(self, anchor: tuple[int, int]) -> None:
        items = []
        for ship in ships_to_pick(self.rulebook):
            refusal = pick_refusal(self.rulebook, self._picked, ship)
            add = None if refusal else partial(self._picked.append, ship)
            items.append(Item(ship["name"], add, refusal or f"{points_in([ship])} points"))
        self._form.pick("Add a ship", items, anchor)

    def _captain_names(self, page: Canvas, row: Box) -> None:
        self._form.caption(page, "Captains: name two or three to share it", row.x, row.y - 18)
        for n, box in enumerate(row.columns(len(self._captains), 12)):
            commit = partial(self._captains.__setitem__, n)
            self._form.entry(
                page,
                box,
                f"Captain {n + 1}",
                self._captains[n],
                commit,
                blank="A name",
                most_letters=24,
            )

    def _start(self, page: Canvas, row: Box) -> None:
        seed, fresh, start = row.columns(3, 12)
        self._form.caption(page, "Seed", row.x, row.y - 18)
        tip = Tip("Seed", "The same seed gives the same sector, jobs and dice.")
        self._form.stepper(
            page, seed, "Seed", self._seed, range(1_000_000), partial(setattr, self, "_seed"), tip
        )
        button(
            page, fresh, "Another seed", lambda: setattr(self, "_seed", fresh_seed()), icon="dice"
        )
        empty = None if self._fleet(self._listed) else "Add a ship first"
        action = None if empty else self._set_out
        tip = Tip("Set out", "The voyage saves itself from now on.", empty)
        button(
            page,
            start,
            "Set out",
            action,
            icon="jump",
            key=pygame.K_RETURN,
            show_key=True,
            primary=True,
            tip=tip,
        )
