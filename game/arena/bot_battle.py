"""One battle between bots."""

import gc
import hashlib
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from components.identity import Ship
from components.map import Position
from components.turns import Turn
from components.victory import Ending, Lost, Outcome
from game.ai.bot import Bot, decide
from game.ai.by_name import make_bot
from game.ai.own_bot import saved_name
from game.battle.battle import Battle
from game.registry import RULEBOOKS
from game.storage.battle_file import BattleEncoder, Seat
from systems.attacks.gunnery import Attacked
from systems.core.fleets import distance, on_map
from systems.core.state import Change
from systems.core.view import View
from systems.rounds.activations import Activate, ActivationEnded, RoundBegan

ENDINGS = ("objective", "losses", "round_limit")
_SETTLED = 3  # the round by which the fleets have met
_STALL = 1000  # orders in one activation


@dataclass(frozen=True, slots=True)
class BattleFigures:
    winning_sides: tuple[int, ...]
    rounds: int
    ending: str  # one of ENDINGS
    late_activations: int  # from round 3
    shared_hexes: int  # how many of those ended in another ship's hex
    first_hit_round: int | None
    orders: int
    slowest_activation_seconds: float
    digest: str


def play_out(
    battle: Battle, bots: Sequence[Bot], clock: Callable[[], float] = time.perf_counter
) -> float:
    """Plays to the end, and returns the longest that any activation took to decide."""
    slowest = spent = 0.0
    given = 0
    while sides := battle.sides_to_act():
        started = clock()
        order = decide(bots[sides[0]], battle.view(sides[0]), sides[0])
        spent = clock() - started + (0 if isinstance(order, Activate) else spent)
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
    figures = figures_of(battle, slowest)
    if stem:
        replay = stem.with_name(f"{stem.name}-{figures.digest[:12]}.json")
        BattleEncoder(battle).encoded([Seat(saved_name(player)) for player in players]).write(
            replay
        )
    return figures


def figures_of(battle: Battle, slowest: float) -> BattleFigures:
    outcome = battle.outcome
    assert outcome
    sides = enumerate(battle.setting.sides)
    return BattleFigures(
        winning_sides=tuple(n for n, side in sides if side.team == outcome.winner),
        rounds=battle.view(0).one(Turn).round,
        ending=_ending(outcome),
        late_activations=len(late := [*_shared_hexes(battle)]),
        shared_hexes=sum(late),
        first_hit_round=_first_hit_round(battle),
        orders=len(battle.orders),
        slowest_activation_seconds=slowest,
        digest=digest(battle),
    )


def _ending(outcome: Outcome) -> str:
    """A mission that is won or lost counts as the objective, even at the round limit."""
    others = {Ending.BROKEN: "losses", Ending.ROUND_LIMIT: "round_limit"}
    return others.get(outcome.ending, "objective")


def _shared_hexes(battle: Battle) -> Iterator[bool]:
    """For each activation once the fleets have met, whether it ended in another ship's hex."""
    truth = View(RULEBOOKS[battle.setting.rulebook], 0).changed(battle.opening.contents)
    changes: list[Change] = []
    for report in battle.history:
        changes += (it for it in report.changes if it.kind in (Position, Lost, Turn))
        if isinstance(report.event, ActivationEnded):
            truth, changes, ship = truth.changed(changes), [], report.event.subject
            if truth.one(Turn).round >= _SETTLED and on_map(truth, ship):
                others = (it for it in truth.columns[Ship] if it != ship and on_map(truth, it))
                yield any(not distance(truth, ship, it) for it in others)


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
