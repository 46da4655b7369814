"""What the encounter editor holds, and all that its tabs can do to it."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import pygame

from components.hexes import COMPASS, Hex
from game.catalog.deployment import opening_position
from game.catalog.fields import Content
from game.catalog.files import CatalogError
from game.catalog.house_rules import HouseRules
from game.catalog.library import OWN, fresh_seed, load_scenario, locate, own_id, own_ships
from game.catalog.scenarios import Scenario
from game.catalog.writing import scenario_content
from game.shipyard.battle_setup import EditError, Recruit, Setup
from game.shipyard.forms import Address
from game.shipyard.trial_battles import TrialBattles
from game.storage.disk import StorageError
from game.storage.own_files import Original, delete_own, save_own
from game.ui.scenes.house_rules import HouseRulesScene
from game.ui.scenes.map_page import MapPage
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action
from game.ui.widgets.controls import Dialog, dialog
from game.ui.widgets.text_field import TextField
from systems.core.view import View

Start = Callable[[Scenario, Sequence[str]], None]

POINTS = range(10, 3001, 10)
TEST_GAMES = 100
_MOST_UNDOS = 200


class EditorExits(NamedTuple):
    start: Callable[[Scenario, Sequence[str], bool], None]  # with or without a referee
    listed: Callable[[str, Scenario | None], None]  # an own file has been saved or deleted
    show: Callable[[Scene], None]
    back: Action


class Brush(NamedTuple):
    """What a click on the map does, in place of moving a ship."""

    name: str
    prompt: str
    paint: Callable[[Setup, Hex], Setup]
    drags: bool = False
    outlined: Callable[[Setup], Sequence[str]] = lambda setup: ()


class _Step(NamedTuple):
    setup: Setup
    seed: int | None  # of its map


@lru_cache(maxsize=2)
def _position(setup: Setup) -> View:
    return opening_position(setup.picture())


class EditorActions(MapPage):
    def __init__(self, scenario: Scenario, exits: EditorExits) -> None:
        super().__init__("Build a battle", exits.back)
        self._exits, self.own = exits, own_ships()
        self.setup, self.side, self._dragging = Setup.of(scenario), 0, False
        self.seed: int | None = None
        self.chosen: Recruit | None = None
        self.held = False  # the next hex that is clicked is for the chosen ship
        self.brush: Brush | None = None
        self.trial: TrialBattles | None = None
        most = max(self.setup.points(side) for side in range(len(scenario.plan.sides)))
        self.points = -(-most // POINTS.step) * POINTS.step
        self.earlier, self.later = list[_Step](), list[_Step]()
        self._by_rulebook: dict[str, _Step] = {}
        self._stroke: Setup | None = None  # as it was when the button went down
        self._problem = ""
        self.original: Original | None = None
        self._references = {*scenario.designs}  # which the file may go on naming
        if scenario.id.startswith(f"{OWN}/"):
            with suppress(CatalogError):
                self.original = Original.at(Path(str(locate(scenario.id, "scenario")[1])))

    @property
    def rulebook(self) -> str:
        return str(self.setup.content["rulebook"])

    @property
    def house_rules(self) -> HouseRules:
        return self.setup.house_rules

    @property
    def sides(self) -> list[Content]:
        return list(self.setup.content["sides"])

    def change(self, change: Callable[..., Setup], *arguments: object, **fields: object) -> None:
        """`change` takes the set-up first."""
        try:
            setup, self._problem = change(self.setup, *arguments, **fields), ""
        except EditError as error:
            self._problem = str(error)
        else:
            self._go_to(_Step(setup, self.seed))

    def put(self, address: Address, value: object) -> None:
        self.change(Setup.putting, address, value)

    def _go_to(self, step: _Step) -> None:
        """A whole drag is one step to undo."""
        if step.setup.content == self.setup.content and step.setup.aim == self.setup.aim:
            return
        if self._stroke in (None, self.setup):
            self.earlier = [*self.earlier[-_MOST_UNDOS:], _Step(self.setup, self.seed)]
        self.later = []
        self._adopt(step)

    def undo(self) -> None:
        self.later.append(_Step(self.setup, self.seed))
        self.brush = None
        self._adopt(self.earlier.pop())

    def redo(self) -> None:
        self.earlier.append(_Step(self.setup, self.seed))
        self.brush = None
        self._adopt(self.later.pop())

    def _adopt(self, step: _Step) -> None:
        self.setup, self.seed = step
        self.side = min(self.side, len(self.sides) - 1)
        if self.chosen not in [*self.setup.recruits()]:
            self.chosen, self.held = None, False
        self.drop_trial()

    def use_rulebook(self, rulebook: str) -> None:
        """Each keeps its own set-up. One with none takes this, with fleets of like points."""
        if rulebook == self.rulebook:
            return
        self._by_rulebook[self.rulebook], self.brush = _Step(self.setup, self.seed), None
        if rulebook not in self._by_rulebook:
            setup = self.setup.under(rulebook).aiming(self.setup.aim or "beacon")
            for side in range(len(self.sides)):
                setup = setup.filled(side, self.points, fresh_seed())
            self._by_rulebook[rulebook] = _Step(setup, self.seed)
        self._go_to(self._by_rulebook[rulebook])

    def remap(self, seed: int) -> None:
        self._go_to(_Step(self.setup.remapped(seed), seed))

    def edit_house_rules(self) -> None:
        def done(house: HouseRules) -> None:
            self.put(("rules",), dict(house.changes) or None)
            self.refresh()
            self._exits.show(self)

        self._exits.show(HouseRulesScene(self.house_rules, done))

    @property
    def position(self) -> View:
        return _position(self.setup)

    @property
    def prompt(self) -> str:
        if self._problem or self.brush:
            return self._problem or (self.brush.prompt if self.brush else "")
        if self.held:
            return "Click the hex where it is to start"
        return "Drag a ship, or click it and then a hex. Right-click it to turn it"

    @property
    def outlined(self) -> frozenset[Hex]:
        if not self.brush:
            return frozenset([self.setup.hex_of(self.chosen)] if self.chosen else [])
        hexes = (
            Hex.from_label(it, self.setup.chart.radius) for it in self.brush.outlined(self.setup)
        )
        return frozenset(filter(None, hexes))

    def use(self, brush: Brush | None) -> None:
        """The same one again puts it down."""
        same = brush and self.brush and brush.name == self.brush.name
        self.brush, self.held, self._problem = None if same else brush, False, ""

    def hold(self, recruit: Recruit) -> None:
        self.held = not (self.held and recruit == self.chosen)
        self.side, self.chosen, self.brush = recruit[0], recruit, None

    def _ship_at(self, where: Hex) -> Recruit | None:
        there = [it for it in self.setup.recruits() if self.setup.hex_of(it) == where]
        return self.chosen if self.chosen in there else next(reversed(there), None)

    def press_hex(self, where: Hex) -> None:
        self._stroke = self.setup
        if self.brush:
            self.change(self.brush.paint, where)
        elif recruit := self._ship_at(where):
            self.hold(recruit)
            self._dragging = True
        elif self.held:
            self._place(where)

    def drag_to(self, where: Hex) -> None:
        if self.brush and self.brush.drags:
            self.change(self.brush.paint, where)
        elif self._dragging:
            self._place(where)

    def _place(self, where: Hex) -> None:
        if where not in self.setup.chart.planets:
            self.change(Setup.placing, self.chosen, at=self.setup.chart.label(where))
            self.held = False

    def let_go(self) -> None:
        self._stroke, self._dragging = None, False

    def turn_at(self, where: Hex) -> None:
        if recruit := self._ship_at(where):
            self.turn(recruit)

    def turn(self, recruit: Recruit) -> None:
        facing = self.setup.ship(recruit).get("facing")
        after = COMPASS[(COMPASS.index(facing) + 1) % 6 if facing else 0]
        self.change(Setup.placing, recruit, facing=after)

    @property
    def refusal(self) -> str | None:
        for number, side in enumerate(self.sides):
            if (over := self.setup.points(number) - self.points) > 0:
                return f"{side['name']} is {over} over the limit of {self.points} points"
        return self.setup.outcome if isinstance(self.setup.outcome, str) else None

    def begin(self, refereed: bool) -> None:
        self._exits.start(self.setup.picture(), [side["player"] for side in self.sides], refereed)

    def test(self) -> None:
        self.drop_trial()
        self.trial = TrialBattles(self.setup.picture(), TEST_GAMES)

    def drop_trial(self) -> None:
        if self.trial:
            self.trial.stop()
        self.trial = None

    @property
    def pulse(self) -> float | None:
        return 0.4 if self.trial and self.trial.running else None

    @property
    def shows(self) -> Hashable:
        return super().shows, self.trial and (len(self.trial.battles), self.trial.running)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.trial and self.trial.running:
            self.trial.collect()

    def leave(self) -> None:
        super().leave()
        self.drop_trial()

    def save_as(self) -> None:
        def save(name: str) -> None:
            self.put(("name",), name or self.setup.content["name"])
            self.save(None)

        body = "It is listed under Skirmish and Hot-seat. No other is replaced."
        self.ask_text("Save as a scenario", body, TextField(self.setup.content["name"], 60), save)

    def save(self, over: Original | None) -> None:
        content = scenario_content(self.setup.picture(), self._references if over else ())
        try:
            self.original = save_own("scenario", content, over)
            saved = load_scenario(own_id(self.original.path))
        except (CatalogError, StorageError) as error:
            self.tell("Not saved", str(error))
            return
        self._references = {*saved.designs}
        self._exits.listed(saved.id, saved)
        binned = " What it replaced is in the bin." * bool(over and over.path == self.original.path)
        self.tell(
            "Saved",
            f"It is under Skirmish, and in {self.original.path}{'.' * bool(binned)}{binned}",
        )

    def delete(self) -> None:
        assert self.original
        path = self.original.path

        def go_ahead() -> None:
            try:
                binned = delete_own("scenario", path).binned
            except StorageError as error:
                self.tell("Not deleted", str(error))
                return
            self.original = None
            self._exits.listed(own_id(path), None)
            self.tell("Deleted", f"It is still open here, and the file is now {binned}")

        answers = ("Delete", go_ahead, None), ("Keep it", self.dismiss, pygame.K_ESCAPE)
        self.show(
            partial(dialog, Dialog("Delete the file?", f"{path.name} goes to the bin.", answers))
        )
