"""Which screen leads to which."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from components.identity import BattleInfo, Id
from game.ai.by_name import HUMAN
from game.ai.own_bot import BotFileError
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.designs import Design
from game.catalog.files import CatalogError, read_text
from game.catalog.house_rules import HouseRules
from game.catalog.ladder import Rung
from game.catalog.lessons import lessons
from game.catalog.library import (
    DEFAULT_SCENARIO,
    GENERATED,
    STAT_BLOCK,
    fresh_seed,
    load_either,
    load_scenario,
    own_scenarios,
    scenario_ids,
)
from game.catalog.scenarios import Scenario
from game.lab.setup import ImpossibleError, LabSetup
from game.match.match import Match
from game.shipyard.ship_editor import ShipEditor
from game.shipyard.unfinished import UnfinishedShip
from game.storage.battle_file import read_battle
from game.storage.disk import StorageError
from game.storage.folders import Folder, InUseError, newest_first
from game.storage.voyage_file import is_voyage
from game.storage.wins import next_rung
from game.ui import preferences
from game.ui.battle.pause_card import Detour, Exits
from game.ui.lab.actions import usual_pair
from game.ui.panels.briefing import briefing_note
from game.ui.panels.help import help_card
from game.ui.panels.notes import Note
from game.ui.recovery import save_after_error
from game.ui.scenes.hot_seat import HotSeatScene
from game.ui.scenes.house_rules import HouseRulesScene
from game.ui.scenes.lab import LabScene
from game.ui.scenes.ladder import LadderScene
from game.ui.scenes.lesson import LessonScene
from game.ui.scenes.match_navigation import MatchNavigation
from game.ui.scenes.menu import Entry, MenuScene
from game.ui.scenes.replay import ReplayScene
from game.ui.scenes.saved_battles import SavedBattlesScene
from game.ui.scenes.settings import SettingsScene
from game.ui.scenes.shipyard import ShipyardScene
from game.ui.scenes.skirmish import SkirmishScene
from game.ui.scenes.tutorial import TutorialScene
from game.ui.widgets.canvas import Action
from game.ui.widgets.controls import Dialog, dialog
from game.ui.window import Window
from systems.core.chance import Stream
from systems.core.view import View


def _shipped_scenarios() -> list[Scenario]:
    return [load_scenario(identity) for identity in scenario_ids()]


def _briefing(scenario: Scenario, *more: str) -> Note:
    return briefing_note(
        scenario.plan.name, scenario.plan.house_rules, scenario.plan.briefing, *more
    )


class Navigation(MatchNavigation):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._unfinished = UnfinishedShip()
        self._built: list[Scenario] = []
        window.on_close, window.on_drop = self._shut, self.open_dropped
        window.on_error, self._failed = self.recover, False

    def _shut(self) -> None:
        self.put_away()
        self.voyages.close()
        self._unfinished.close()

    def launch(self) -> None:
        self.menu()
        if preferences.problem:
            self._scene.tell("A fault in the settings", preferences.problem)

    def recover(self, error: Exception) -> None:
        """Another error before the player has read of this one ends the game."""
        if isinstance(error, BotFileError):
            raise error
        self._window.on_error, self._failed = None, True
        with suppress(Exception):
            self._scene.leave()
        voyage_save = self.voyages.voyage_save
        with suppress(Exception):
            self._hang_up()
        news = save_after_error(
            self.match if isinstance(self.match, Match) else None,
            voyage_save.path if voyage_save else None,
            error,
        )
        self._window.scene = self.match = None
        self.menu()

        def go_on() -> None:
            self._window.on_error = self.recover
            self._scene.dismiss()

        card = Dialog("Something went wrong", news, [("OK", go_on, pygame.K_RETURN)])
        self._scene.show(partial(dialog, card), closes=False)

    def menu(self) -> None:
        self.put_away()
        self.voyages.close()
        unfinished, resume = (
            newest_first(Folder.AUTOSAVES),
            partial(self._open, self._resume_latest),
        )
        latest = next(iter(newest_first(Folder.AUTOSAVES, Folder.VOYAGES)), None)
        kind = "voyage" if latest and latest.parent == Folder.VOYAGES.path else "battle"
        entries = [
            latest and Entry("Continue", f"Your latest unfinished {kind}", "play", resume),
            Entry("Quick battle", "A fresh battle, in about ten minutes", "run", self.quick_battle),
            Entry("Ladder", "Twenty battles, each with a new idea", "flag", self.ladder),
            Entry("Skirmish", "Choose a scenario, or build your own", "attack", self.skirmish),
            Entry("Voyage", "A campaign of jobs and repairs", "jump", self.voyages.voyage_list),
            Entry("Hot-seat", "Two to six people at one computer", "crew", self.hot_seat),
            Entry("Shipyard", "Build your own ships, and try them out", "repair", self.shipyard),
            Entry("Rules Lab", "See range, movement and the exact odds", "laboratory", self.lab),
            Entry("Host or join", "", "comms", lambda: self.network.host_or_join()),
            Entry("Tutorial", "", "flag", self.tutorial),
            (unfinished or newest_first(Folder.SAVES))
            and Entry("Saved battles", "", "save", self.saves),
            newest_first(Folder.REPLAYS) and Entry("Replays", "", "step", self.replays),
            Entry("Settings", "", "weapons-control", partial(self.settings, self.menu)),
            Entry("How to play", "", "help", self._show_help),
            Entry("Quit", "", "close", self._window.close),
        ]
        offer = None if preferences.current.tutorial_offered else partial(self.lesson, 0)
        self._window.show(
            MenuScene([it for it in entries if isinstance(it, Entry)], offer, still=self._failed)
        )
        self._unfinished.close()

    def settings(self, back: Action | None = None) -> None:
        back = back or partial(self._window.show, self._scene)
        self._window.show(SettingsScene(self._window.apply_settings, back))

    def tutorial(self) -> None:
        self.put_away()
        self._window.show(TutorialScene(self.lesson, self.menu))

    def lesson(self, number: int) -> None:
        self.put_away()
        again = ("Start again", partial(self.lesson, number))
        onward = partial(self.lesson, number + 1) if number + 1 < len(lessons()) else None
        scene = LessonScene(
            lessons()[number],
            Exits((again,), self.tutorial, self._lab_on_position, self.settings),
            onward,
        )
        self.match = scene.match
        self._window.show(scene)

    def _show_help(self) -> None:
        scene = self._scene
        scene.show(partial(help_card, scene.rulebook, scene.dismiss, scene.consult))

    def quick_battle(self) -> None:
        """The first is a gentle one. Later ones are generated, under rules already met."""
        if not newest_first(Folder.REPLAYS):
            self.battle(load_scenario(DEFAULT_SCENARIO), (HUMAN, "officer"))
            return
        seed = fresh_seed()
        met = [it for it in BOOKS if it in preferences.current.rulebooks_met]
        rulebook = Stream(f"quick:{seed}").choice(met or [next(iter(BOOKS))])
        self.battle(load_scenario(f"{rulebook}/{GENERATED}", seed), (HUMAN, "officer"), seed)

    def ladder(self) -> None:
        self.put_away()
        self._window.show(LadderScene(self.climb, self.menu))

    def climb(self, rung: Rung, opponent: str) -> None:
        scenario = load_scenario(rung.scenario)
        players = [HUMAN, *(opponent if it else "officer" for it in scenario.plan.teams()[1:])]
        briefing = _briefing(scenario, rung.idea, f"For a medal: {rung.feat.words.lower()}.")
        self._begin(deploy(scenario), players, briefing)

    def _next_battle(self, match: Match) -> tuple[str, Action] | None:
        """For one person: the ladder's next, or a fresh battle once that has been climbed."""
        if len(match.people) != 1:
            return None
        if (rung := next_rung()) is None:
            return "Next battle", self.quick_battle
        again = rung.scenario == match.info.scenario
        return "Try again" if again else "Next battle", partial(self.climb, rung, rung.opponent)

    def skirmish(self, first: Sequence[Scenario] = ()) -> None:
        own, window = own_scenarios(), self._window
        scenarios = [*first, *self._built, *_shipped_scenarios(), *own.sound.values()]
        window.show(
            SkirmishScene(
                scenarios, self.battle, self._start_built, self.menu, window.show, own.broken
            )
        )

    def hot_seat(self, others: str = HUMAN) -> None:
        scenarios = [*_shipped_scenarios(), *own_scenarios().sound.values()]
        self._window.show(HotSeatScene(scenarios, self.battle, self.menu, others))

    def shipyard(self) -> ShipyardScene:
        self._window.show(shipyard := ShipyardScene(self._unfinished, self._fly, self.menu))
        return shipyard

    def _fly(self, scenario: Scenario, players: Sequence[str]) -> None:
        shipyard = self._scene

        def back() -> None:
            self.put_away()
            self._window.show(shipyard)

        match = Match.begin(deploy(scenario), players, fresh_seed())
        self.seat(match, _briefing(scenario), (("Shipyard", back),), Detour("Shipyard", back))

    def open_dropped(self, path: Path) -> None:
        """Nothing is lost by it, as a battle is saved already and so is a ship in hand."""
        scene = self._scene
        try:
            if path.suffix.lower() == ".json" and is_voyage(path):
                self.voyages.resume(path)
            elif path.suffix.lower() == ".json":
                self.open_battle(path, self.menu)
            elif isinstance(scene, HouseRulesScene):
                scene.adopt(HouseRules.of_file(scene.rulebook, path))
            elif path.suffix.lower() == STAT_BLOCK:
                text = read_text(path)
                self._in_shipyard().offer_stat_block(text, path.stem)
            elif isinstance(dropped := load_either(str(path)), Scenario):
                self.put_away()
                self.skirmish([dropped])
            else:
                editor = ShipEditor.of_file(path)
                self._in_shipyard().take(editor)
        except (CatalogError, StorageError) as error:
            scene.tell("Cannot open it", str(error))

    def _in_shipyard(self) -> ShipyardScene:
        self.put_away()
        return self._scene if isinstance(self._scene, ShipyardScene) else self.shipyard()

    def lab(
        self, pair: tuple[Design, Design] | None = None, house: HouseRules | None = None
    ) -> None:
        start = pair or usual_pair(house.rulebook if house else next(iter(BOOKS)))
        self._window.show(LabScene(start, self._play_position, self.menu, self._window.show, house))

    def _lab_on_position(self, view: View, ship: Id) -> None:
        """The battle waits, and Back returns to it."""
        scene = self._scene
        try:
            setup = LabSetup.of_view(view, ship)
        except ImpossibleError as error:
            scene.tell("Nothing to study", f"{error}.")
        else:
            self._window.show(
                LabScene(
                    setup, self._play_position, partial(self._window.show, scene), self._window.show
                )
            )

    def _play_position(self, setup: LabSetup) -> None:
        sides = setup.view.one(BattleInfo).sides
        players = [HUMAN if side.team == setup.view.team else "officer" for side in sides]
        briefing = Note(
            "From the Rules Lab", ((None, "The attacker is acting. The dice are new."),)
        )
        self._begin(setup.opening(), players, briefing)

    def saves(self) -> None:
        choose = partial(self._open, self.resume)
        self._window.show(
            SavedBattlesScene("Saved battles", (Folder.AUTOSAVES, Folder.SAVES), choose, self.menu)
        )

    def replays(self) -> None:
        choose = partial(self._open, partial(self.open_battle, back=self.replays))
        self._window.show(SavedBattlesScene("Replays", (Folder.REPLAYS,), choose, self.menu))

    def _open(self, opener: Callable[..., None], *arguments: Path) -> None:
        try:
            opener(*arguments)
        except StorageError as error:
            self._scene.tell("Cannot open it", f"{error}. Nothing has been changed.")

    def open_battle(self, path: Path, back: Action) -> None:
        """One that is not over is played on, as a replay would show what is still hidden."""
        saved = read_battle(path)
        if saved.record.finished:
            self._show_replay(self._reviewer(saved.record, [it.player for it in saved.seats]), back)
        else:
            self.resume(path)

    def replay(self, path: Path) -> None:
        """A battle that is not over is shown as its people saw it, if they are all of one team."""
        saved = read_battle(path)
        sides = zip(saved.record.opening.setting.sides, saved.seats, strict=False)
        teams = {side.team for side, seat in sides if seat.player == HUMAN}
        if len(teams) == 1 and not saved.record.finished:
            self._window.show(
                ReplayScene(saved.record, self.menu, self._lab_on_position, only=min(teams))
            )
        else:
            self.open_battle(path, self.menu)

    def _resume_latest(self) -> None:
        for path in newest_first(Folder.AUTOSAVES, Folder.VOYAGES):
            with suppress(InUseError):
                (self.voyages.resume if path.parent == Folder.VOYAGES.path else self.resume)(path)
                return
        raise InUseError("Nothing unfinished is free: another window has it")

    def battle(self, scenario: Scenario, players: Sequence[str], seed: int | None = None) -> None:
        self._begin(deploy(scenario), players, _briefing(scenario), seed)

    def _start_built(self, scenario: Scenario, players: Sequence[str], refereed: bool) -> None:
        """Saved or not, it stays under Skirmish until the game is closed."""
        self._built = [scenario]
        self.battle(scenario, players)
        if refereed:
            self._take_the_referees_seat(_briefing(scenario))
