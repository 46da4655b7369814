"""Many battles, and what they add up to."""

import hashlib
import math
import multiprocessing
import signal
import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from multiprocessing.pool import Pool
from pathlib import Path
from typing import Any

from game.arena.bot_battle import ENDINGS, BattleFigures, fight, tune_garbage_collector
from game.catalog.deployment import deploy
from game.catalog.designs import numbered
from game.catalog.house_rules import HouseRules
from game.catalog.library import generated_rulebook, load_scenario
from game.catalog.scenarios import Scenario
from systems.core.state import Change

_Z_95 = 1.959964
_GAMES_A_BATCH = 2


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Windows does not hand this down
    tune_garbage_collector()


def worker_pool(processes: int) -> Pool:
    """Ctrl-C reaches the workers too. They ignore it from birth, and the pool ends them."""
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return multiprocessing.get_context("spawn").Pool(processes, _prepare_worker)
    finally:
        signal.signal(signal.SIGINT, usual)


@dataclass(frozen=True)
class Series:
    scenario: Scenario
    players: tuple[str, ...]
    games: int
    seed: int
    folder: Path | None = None  # for replays
    house: HouseRules | None = None

    @cached_property
    def _contents(self) -> tuple[Change, ...]:
        return self._deploy(self.scenario)

    def _deploy(self, scenario: Scenario) -> tuple[Change, ...]:
        return deploy(scenario.under(self.house) if self.house else scenario)

    def seating(self, game: int) -> list[int]:
        """The player on each side. Players move round one side each game."""
        return [(side + game) % len(self.players) for side in range(len(self.players))]

    def play(self, game: int) -> BattleFigures:
        """Unlike players meet each seed from every seating, so that luck evens out sooner."""
        players = [self.players[player] for player in self.seating(game)]
        games_a_seed = len(players) if len(set(players)) > 1 else 1
        stem = self.folder / f"game-{game + 1:04}" if self.folder else None
        seed, scenario = self.seed + game // games_a_seed, self.scenario
        fresh = generated_rulebook(scenario.id)
        return fight(
            self._deploy(load_scenario(scenario.id, seed)) if fresh else self._contents,
            players,
            seed,
            stem,
        )

    def battles(self, jobs: int) -> Iterator[BattleFigures]:
        if min(jobs, self.games // _GAMES_A_BATCH) <= 1:
            tune_garbage_collector()
            yield from map(self.play, range(self.games))
            return
        with worker_pool(min(jobs, self.games)) as pool:
            yield from pool.imap(self.play, range(self.games), _GAMES_A_BATCH)

    def summary(self, battles: Sequence[BattleFigures], seconds: float) -> dict[str, Any]:
        players, sides = (
            numbered(self.players, "-"),
            numbered([it.name for it in self.scenario.plan.sides]),
        )
        wins, side_wins = dict.fromkeys(players, 0), dict.fromkeys(sides, 0)
        for game, figures in enumerate(battles):
            for side in figures.winning_sides:
                wins[players[self.seating(game)[side]]] += 1
                side_wins[sides[side]] += 1
        endings = {kind: sum(it.ending == kind for it in battles) for kind in ENDINGS}
        late = sum(it.late_activations for it in battles)
        first_hits = [figures.first_hit_round for figures in battles if figures.first_hit_round]
        return {
            "games": len(battles),
            "wins": wins,
            "side_wins": side_wins,
            "draws": sum(not figures.winning_sides for figures in battles),
            "at_round_limit": endings["round_limit"],
            "endings": endings,
            "shared_hex_share": round(sum(it.shared_hexes for it in battles) / max(1, late), 4),
            "median_rounds": statistics.median(figures.rounds for figures in battles),
            "median_first_hit_round": statistics.median(first_hits) if first_hits else None,
            "orders": sum(figures.orders for figures in battles),
            "seconds": round(seconds, 3),
            "slowest_activation_seconds": round(
                max(b.slowest_activation_seconds for b in battles), 4
            ),
            "digest": hashlib.sha256("".join(b.digest for b in battles).encode()).hexdigest(),
        }


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """The 95% confidence interval of a share."""
    z2 = _Z_95**2
    centre = (successes + z2 / 2) / (trials + z2)
    half = _Z_95 * math.sqrt(successes * (trials - successes) / trials + z2 / 4) / (trials + z2)
    return max(0.0, centre - half), min(1.0, centre + half)
