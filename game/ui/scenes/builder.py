"""Building a battle: fleets, a map, an objective, players, and where each ship starts."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import pygame

from components.hexes import COMPASS, ORIGIN, Hex, disc
from game.ai.by_name import player_name
from game.catalog.designs import Design
from game.catalog.fields import Content
from game.catalog.files import CatalogError
from game.catalog.library import OWN, every_ship, fresh_seed, load_scenario, own_id, own_ships
from game.catalog.maps import MOST_ROUNDS
from game.catalog.scenarios import MOST_SHIPS, MOST_SIDES, PLAYERS, Scenario
from game.catalog.writing import scenario_content
from game.shipyard.battle_setup import AIMS, Recruit, Setup
from game.storage.disk import StorageError
from game.storage.own_files import save_own
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.map.annotations import outline_hex
from game.ui.map.preview import paint_preview
from game.ui.map.tokens import put, tag
from game.ui.panels.rulebook_tabs import rulebook_tabs
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, Item, button
from game.ui.widgets.text_field import TextField

Start = Callable[[Scenario, Sequence[str]], None]

_FORM = 640
_MOST_UNDOS = 200
_POINTS = range(10, 3001, 10)


class BuilderScene(FormPage):
    def __init__(
        self, scenario: Scenario, start: Start, saved: Callable[[Scenario], None], back: Action
    ) -> None:
        super().__init__("Build a battle", back)
        self._start, self._saved, self._own = start, saved, own_ships()
        self._seed: int | None = None
        self._earlier: list[tuple[Setup, int | None]] = []
        self._by_rulebook: dict[str, tuple[Setup, int | None]] = {}
        self._load(scenario)

    def _load(self, scenario: Scenario) -> None:
        self.setup, self._side = Setup.of(scenario), 0
        self._held: Recruit | None = None
        most = max(self.setup.points(side) for side in range(len(scenario.plan.sides)))
        self._points = -(-most // _POINTS.step) * _POINTS.step

    @property
    def rulebook(self) -> str:
        return str(self.setup.content["rulebook"])

    @property
    def _sides(self) -> list[Content]:
        return list(self.setup.content["sides"])

    def _change(self, change: Callable[..., Setup], *arguments: object, **fields: object) -> None:
        """`change` is a method of `Setup`."""
        self._go_to(change(self.setup, *arguments, **fields), self._seed)

    def _go_to(self, setup: Setup, seed: int | None) -> None:
        self._earlier = [*self._earlier[-_MOST_UNDOS:], (self.setup, self._seed)]
        self._adopt(setup, seed)

    def _undo(self) -> None:
        self._adopt(*self._earlier.pop())

    def _adopt(self, setup: Setup, seed: int | None) -> None:
        self.setup, self._seed = setup, seed
        self._side = min(self._side, len(self._sides) - 1)
        if self._held not in [*self.setup.recruits()]:
            self._held = None

    def _use_rulebook(self, rulebook: str) -> None:
        """Each keeps its own set-up. One with none takes this, with fleets of like points."""
        if rulebook == self.rulebook:
            return
        self._by_rulebook[self.rulebook] = self.setup, self._seed
        if rulebook not in self._by_rulebook:
            setup = self.setup.setting("rulebook", rulebook).aiming(self.setup.aim or "beacon")
            for side in range(len(self._sides)):
                setup = setup.filled(side, self._points, fresh_seed())
            self._by_rulebook[rulebook] = setup, self._seed
        self._go_to(*self._by_rulebook[rulebook])

    def _remap(self, seed: int) -> None:
        self._go_to(self.setup.remapped(seed), seed)

    def _refusal(self) -> str | None:
        for number, side in enumerate(self._sides):
            if (over := self.setup.points(number) - self._points) > 0:
                return f"{side['name']} is {over} over the limit of {self._points} points"
        return self.setup.outcome if isinstance(self.setup.outcome, str) else None

    def _begin(self) -> None:
        self._start(self.setup.picture(), [side["player"] for side in self._sides])

    def _ask_name(self) -> None:
        field = TextField(self.setup.content["name"], 60)
        self.ask_text(
            "Save as a scenario",
            "It is listed under Skirmish and Hot-seat. No other is replaced.",
            field,
            self._save,
        )

    def _save(self, name: str) -> None:
        self._change(Setup.setting, "name", name or self.setup.content["name"])
        try:
            path = save_own("scenario", scenario_content(self.setup.picture())).path
            self._saved(load_scenario(own_id(path)))
        except (CatalogError, StorageError) as error:
            self.tell("Not saved", str(error))
        else:
            self.tell("Saved", f"It is under Skirmish, and in {path}")

    def _hold(self, recruit: Recruit) -> None:
        self._side, self._held = recruit[0], None if recruit == self._held else recruit

    def _click_hex(self, where: Hex) -> None:
        there = [it for it in self.setup.recruits() if self.setup.hex_of(it) == where]
        if there:
            self._hold(there[-1])
        elif self._held:
            self._change(Setup.placing, self._held, at=self.setup.chart.label(where))
            self._held = None

    def _turn(self, recruit: Recruit) -> None:
        facing = self.setup.ship(recruit).get("facing")
        after = COMPASS[(COMPASS.index(facing) + 1) % 6 if facing else 0]
        self._change(Setup.placing, recruit, facing=after)

    def panels(self) -> Iterator[Canvas]:
        yield from super().panels()
        box = Box(_FORM + 1, theme.TOP_BAR, self.width - _FORM - 1, self.height - theme.TOP_BAR)
        yield self.sheets.get(
            "map", (self.setup, self._held), lambda: self._map(Canvas(box, self.scale, theme.SPACE))
        )

    def _map(self, sheet: Canvas) -> Canvas:
        camera, _ = paint_preview(sheet, Box(0, 0, sheet.width, sheet.height), self.setup.picture())
        chart, size = self.setup.chart, camera.radius / sheet.scale
        for where in (it for it in disc(ORIGIN, chart.radius) if it not in chart.planets):
            x, y = (each / sheet.scale for each in camera.to_screen(where.centre))
            box = Box(x - 0.75 * size, y - 0.86 * size, 1.5 * size, 1.72 * size)
            sheet.spot(chart.label(where), box, partial(self._click_hex, where))
        words = "Click a ship, and then the hex where it is to start"
        if self._held:
            outline_hex(sheet.surface, camera, self.setup.hex_of(self._held), strong=True)
            words = "Click the hex where it is to start"
        put(
            sheet.surface,
            tag(words, theme.TEXT, sheet.scale),
            (sheet.px(sheet.width / 2), sheet.px(sheet.height - 22)),
        )
        return sheet

    def paint_bar(self, page: Canvas, strip: Box) -> None:
        refusal = None if self._earlier else "Nothing has been changed"
        tip, box = (
            Tip("Undo", "Takes back the last change.", refusal),
            Box(strip.right - 128, 9, 120, theme.SMALL_BUTTON),
        )
        button(
            page, box, "Undo", None if refusal else self._undo, icon="undo", key=pygame.K_z, tip=tip
        )

    def paint(self, page: Canvas, area: Box) -> None:
        page.block(Box(_FORM, area.y, 1, area.h), theme.BORDER)
        form = Box(22, area.y + 14, _FORM - 44, area.h - 28)
        rulebook_tabs(page, form.top(theme.TAB), theme.SMALL_GAP, self.rulebook, self._use_rulebook)
        self._battle(page, form._replace(y=form.y + 56))
        self._fleets(page, form.row(262, form.h - 262 - 92))
        refusal = self._refusal()
        page.text(refusal or "", form.x, form.bottom - 72, theme.STRONG, theme.DAMAGE, room=form.w)
        save, start = form.foot(54).columns(2, 10)
        button(page, save, "Save as a scenario", None if refusal else self._ask_name, icon="save")
        button(
            page,
            start,
            "Start battle",
            None if refusal else self._begin,
            key=pygame.K_RETURN,
            show_key=True,
            primary=True,
            style=theme.LARGE_STRONG,
        )

    def _battle(self, page: Canvas, area: Box) -> None:
        setup, content = self.setup, self.setup.content
        points, aim, rounds = area.row(22, theme.FIELD).columns(3, 12)
        seed, fresh, fog = area.row(96, theme.FIELD).columns(3, 12)
        for box, words in (
            (points, "Points a side"),
            (aim, "Objective"),
            (rounds, "Rounds"),
            (seed, "Map seed"),
        ):
            self.caption(page, words, box.x, box.y - 13)
        self.stepper(
            page, points, "Points", self._points, _POINTS, partial(setattr, self, "_points")
        )
        items = [
            Item(
                key.capitalize(),
                partial(self._change, Setup.aiming, key),
                tip=Tip("Mission", about),
            )
            for key, about in AIMS.items()
        ]
        self.chooser(page, aim, "Objective", (setup.aim or "as briefed").capitalize(), items)
        limit = partial(self._change, Setup.setting, "round_limit")
        self.stepper(
            page, rounds, "Rounds", content["round_limit"], range(1, MOST_ROUNDS + 1), limit
        )
        reading = "As briefed" * (self._seed is None)
        self.stepper(
            page, seed, "Map seed", self._seed or 0, range(1_000_000), self._remap, reading=reading
        )
        button(page, fresh, "New map", lambda: self._remap(fresh_seed()), icon="dice")
        foggy, tip = setup.chart.fog, Tip("Fog", "Hides whatever lies beyond a team's sensors.")
        toggle = partial(self._change, Setup.fogged, not foggy)
        button(
            page,
            fog,
            f"Fog: {'on' if foggy else 'off'}",
            toggle,
            icon="hidden",
            tip=tip,
            selected=foggy,
        )
        page.paragraph(content["briefing"], area.x, area.y + 146, area.w, theme.SMALL, most_lines=2)

    def _fleets(self, page: Canvas, area: Box) -> None:
        sides, number = self._sides, self._side
        *tabs, more = area.top(theme.FIELD).columns(len(sides) + 1, 4)
        for n, (box, side) in enumerate(zip(tabs, sides, strict=True)):
            button(
                page,
                box,
                side["name"],
                partial(setattr, self, "_side", n),
                selected=n == number,
                name=f"side {n + 1}",
            )
        add = partial(self._change, Setup.with_side) if len(sides) < MOST_SIDES else None
        button(page, more, "Add a side", add, style=theme.SMALL_STRONG)
        side, put = sides[number], partial(self._change, Setup.setting, side=number)
        name, team, player, remove = area.row(50, theme.FIELD).columns(4, theme.SMALL_GAP)
        self.entry(
            page,
            name,
            "Side name",
            side["name"],
            lambda text: put("name", text or side["name"]),
            most_letters=24,
        )
        teams = [
            Item(f"Team {t}", partial(self._change, Setup.with_team, number, t))
            for t in range(1, MOST_SIDES + 1)
        ]
        self.chooser(page, team, "Team", f"Team {side['team']}", teams)
        players = [Item(player_name(it), partial(put, "player", it)) for it in PLAYERS]
        self.chooser(page, player, "Player", player_name(side["player"]), players)
        drop = partial(self._change, Setup.without_side, number) if sides[2:] else None
        button(
            page,
            remove,
            "Remove side",
            drop,
            tip=Tip("Remove side", refusal=None if drop else "A battle needs two"),
        )
        room = area.row(100, area.h - 150)
        for box, place in self.paged(
            page, room, f"ships of {number}", range(len(side["ships"])), 43
        ):
            self._ship(page, box, (number, place))
        self._recruiting(page, area.foot(42))

    def _ship(self, page: Canvas, box: Box, recruit: Recruit) -> None:
        ship, held, number = self.setup.ship(recruit), recruit == self._held, recruit[1] + 1
        design, body = self.setup.designs[ship["ship"]], box._replace(w=box.w - 84)
        page.plate(body, SELECTED if held else theme.RAISED, theme.ACCENT if held else None)
        page.image(
            ship_sprite(design.listing().silhouette, theme.ACCENT, page.px(36), 40),
            box.x + 24,
            box.centre_y,
        )
        facts = f"{design.total_cost} points · {ship['at']}"
        width = page.text(
            facts, body.right - 10, box.centre_y, theme.SMALL, theme.SECONDARY, "right"
        )
        label = f"{ship['name']} ({design.name})" if "name" in ship else design.name
        page.text(label, box.x + 50, box.centre_y, theme.BODY, room=body.w - 70 - width)
        page.spot(f"ship {number}", body, partial(self._hold, recruit))
        turn, remove = Box(body.right + 4, box.y, 80, box.h).columns(2, 4)
        tip = Tip("Turn", "Until it is turned, it faces the nearest enemy.")
        button(
            page,
            turn,
            "",
            partial(self._turn, recruit),
            icon="turn",
            tip=tip,
            name=f"Turn {number}",
        )
        button(
            page,
            remove,
            "",
            partial(self._change, Setup.without_ship, recruit),
            icon="close",
            name=f"Remove {number}",
        )

    def _recruiting(self, page: Canvas, row: Box) -> None:
        add, fill, total = row.columns(3, theme.GAP)
        full = len([*self.setup.recruits()]) >= MOST_SHIPS
        items = [
            Item(
                it.name,
                None if full else partial(self._enlist, key, it),
                f"{'yours · ' * key.startswith(OWN)}{it.total_cost} points",
            )
            for key, it in every_ship(self.rulebook, self._own).items()
        ]
        self.chooser(page, add, "Add a ship", "Add a ship", items)
        tip = Tip("Random fleet", "Replaces this side's ships with shipped ones, up to the points.")
        button(
            page,
            fill,
            "Random fleet",
            lambda: self._change(Setup.filled, self._side, self._points, fresh_seed()),
            icon="dice",
            tip=tip,
        )
        used = self.setup.points(self._side)
        ink = theme.DAMAGE if used > self._points else theme.TEXT
        page.text(
            f"{used} of {self._points} points",
            total.right,
            total.centre_y,
            theme.STRONG,
            ink,
            "right",
        )

    def _enlist(self, reference: str, design: Design) -> None:
        self._change(Setup.with_ship, self._side, reference, design)
        self.turn_to_end(f"ships of {self._side}")
