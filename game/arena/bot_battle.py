"""One battle between bots."""

import gc
import hashlib
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from components.turns import Turn
from components.victory import Ending
from game.ai.bot import Bot, decide
from game.ai.by_name import make_bot
from game.battle.battle import Battle
from game.storage.battle_file import BattleEncoder, Seat
from systems.attacks.gunnery import Attacked
from systems.core.state import Change
from systems.rounds.activations import Activate, RoundBegan

_STALL = 1000  # orders in one activation


@dataclass(frozen=True, slots=True)
class BattleFigures:
    winning_sides: tuple[int, ...]
    rounds: int
    at_round_limit: bool
    first_hit_round: int | None
    orders: int
    slowest_activation_seconds: float
    digest: str


def play_out(battle: Battle, bots: Sequence[Bot]) -> float:
    """Plays to the end, and returns the longest that any activation took to decide."""
    slowest = spent = 0.0
    given = 0
    while sides := battle.sides_to_act():
        started = time.perf_counter()
        order = decide(bots[sides[0]], battle.view(sides[0]), sides[0])
        spent = time.perf_counter() - started + (0 if isinstance(order, Activate) else spent)
        slowest = max(slowest, spent)
        given = 0 if isinstance(order, Activate) else given + 1
        assert given < _STALL, f"a bot has stalled on {order}, with seed {battle.seed}"
        battle.submit(sides[0], order, bots[sides[0]].reason)
    return slowest


def digest(battle: Battle) -> str:
    return hashlib.sha256(repr(battle.history).encode()).hexdigest()


def fight(
    contents: Sequence[Change], players: Sequence[str], seed: int, stem: Path | None = None
) -> BattleFigures:
    """A replay is named from `stem` and the digest, so it replaces no other battle's."""
    battle = Battle.begin(contents, seed)
    slowest = play_out(battle, [make_bot(name, seed, side) for side, name in enumerate(players)])
    outcome = battle.outcome
    assert outcome
    fingerprint = digest(battle)
    if stem:
        replay = stem.with_name(f"{stem.name}-{fingerprint[:12]}.json")
        BattleEncoder(battle).encoded([Seat(player) for player in players]).write(replay)
    sides = enumerate(battle.setting.sides)
    return BattleFigures(
        winning_sides=tuple(n for n, side in sides if side.team == outcome.winner),
        rounds=battle.view(0).one(Turn).round,
        at_round_limit=outcome.ending is Ending.ROUND_LIMIT,
        first_hit_round=_first_hit_round(battle),
        orders=len(battle.orders),
        slowest_activation_seconds=slowest,
        digest=fingerprint,
    )


def _first_hit_round(battle: Battle) -> int | None:
    number = 0
    for report in battle.history:
        if isinstance(report.event, RoundBegan):
            number = report.event.number
        elif isinstance(report.event, Attacked) and report.event.hit:
            return number
    return None


def tune_garbage_collector() -> None:
    """Battles make no cycles. Looking for them at the usual rate takes a tenth of the time."""
    gc.freeze()
    gc.set_threshold(5_000, 1, 100)
