"""Which screen leads to which."""

import secrets
from collections.abc import Sequence
from functools import partial

from game.ai.roster import HUMAN
from game.battle.battle import Battle
from game.catalog.deployment import deploy
from game.catalog.library import DEFAULT_SCENARIO, Scenario, load_scenario, scenario_ids
from game.ui.battle.match import Match
from game.ui.panels.help import help_card
from game.ui.scenes.battle import BattleScene, Exits
from game.ui.scenes.menu import Entry, MenuScene
from game.ui.scenes.skirmish import SkirmishScene
from game.ui.window import Window

_SEEDS = 1_000_000  # short enough to read off the result screen and type


class Flow:
    def __init__(self, window: Window) -> None:
        self._window = window

    def menu(self) -> None:
        def show_help() -> None:
            scene.show(partial(help_card, scene.dismiss))

        scene: MenuScene = MenuScene(
            [
                Entry(
                    "Quick battle",
                    "Two ships a side, in about ten minutes",
                    "play",
                    self.quick_battle,
                ),
                Entry(
                    "Skirmish", "Choose a scenario, a side and an opponent", "attack", self.skirmish
                ),
                Entry("How to play", "", "help", show_help),
                Entry("Quit", "", "close", self._window.close),
            ]
        )
        self._window.show(scene)

    def quick_battle(self) -> None:
        self.battle(load_scenario(DEFAULT_SCENARIO), (HUMAN, "officer"))

    def skirmish(self) -> None:
        scenarios = [load_scenario(identity) for identity in scenario_ids()]
        self._window.show(SkirmishScene(scenarios, self.battle, self.menu))

    def battle(self, scenario: Scenario, players: Sequence[str], seed: int | None = None) -> None:
        battle = Battle.begin(deploy(scenario), secrets.randbelow(_SEEDS) if seed is None else seed)
        exits = Exits(rematch=partial(self.battle, scenario, players), menu=self.menu)
        self._window.show(BattleScene(Match(battle, players), exits))
