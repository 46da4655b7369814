"""Many battles between officers, fought by other processes while the window stays alive."""

import multiprocessing
import os
from contextlib import suppress

from game.arena.bot_battle import BattleFigures
from game.arena.series import Series, worker_pool
from game.catalog.designs import Design
from game.catalog.library import load_scenario
from game.catalog.scenarios import Placement, Scenario, SidePlan

GAMES = 200


def duel_between(ours: Design, theirs: Design) -> Scenario:
    plan = load_scenario(f"{ours.rulebook}/duel").plan
    sides = tuple(
        SidePlan(name=side.name, ships=(Placement(ship=role, at=side.ships[0].at),))
        for side, role in zip(plan.sides, ("ours", "theirs"), strict=True)
    )
    words = {
        "name": "Trial flight",
        "briefing": "A duel in open space, to see what your ship can do.",
    }
    return Scenario(
        "", plan.model_copy(update={"sides": sides} | words), {"ours": ours, "theirs": theirs}
    )


class TrialBattles:
    def __init__(self, scenario: Scenario, games: int = GAMES) -> None:
        self.games, self.battles = games, list[BattleFigures]()
        series = Series(scenario, ("officer",) * len(scenario.plan.sides), games, seed=1)
        self._pool = worker_pool(os.cpu_count() or 1)
        self._results = self._pool.imap(series.play, range(games))
        self.running = True

    def collect(self) -> None:
        with suppress(multiprocessing.TimeoutError):
            while self.running and len(self.battles) < self.games:
                self.battles.append(self._results.next(timeout=0))
            self.stop()

    def stop(self) -> None:
        self._pool.terminate()
        self.running = False

    def won_by(self, side: int) -> int:
        return sum(side in it.winning_sides for it in self.battles)

    @property
    def drawn(self) -> int:
        return sum(not it.winning_sides for it in self.battles)
