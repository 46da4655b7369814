"""A battle in progress."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from components.hexes import Hex
from components.identity import BATTLE, Allegiance, Id, Setting, Ship
from components.victory import Outcome
from game.battle.witness import Witness
from systems.core.chance import Roller, Stream
from systems.core.events import Adjusted, Event, Report
from systems.core.orders import Order, check
from systems.core.state import Change
from systems.core.table import Table
from systems.core.turns import begin_battle, carry_out, sides_to_act
from systems.core.view import View
from systems.core.world import World
from systems.movement.moves import Stepped
from systems.rulebooks import RULEBOOKS
from systems.sensors.sight import hidden_from, in_hiding, searched


class IllegalOrderError(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that is needed to play on from a decision."""

    contents: tuple[Change, ...]
    seed: int
    drawn: int


class _Memory(NamedTuple):
    view: View
    hidden: frozenset[Id]
    reports: int


@dataclass
class _Reversal:
    side: int
    memories: dict[int, _Memory]
    history: int
    searched: frozenset[Hex] | None  # None if the team has nothing to search for
    changes: list[Change] = field(default_factory=list)


class Battle:
    def __init__(self, snapshot: Snapshot, dice: Callable[[int], int] | None = None) -> None:
        """Plays on from a snapshot. `dice` replaces the seeded dice, for scripted rolls."""
        setting = next(c.value for c in snapshot.contents if c.kind is Setting)
        assert isinstance(setting, Setting)
        self.setting = setting
        self.seed = snapshot.seed
        self.history: list[Report] = []  # unfiltered: for digests and records, never for a player
        self.orders: list[tuple[int, Order]] = []
        self._stream = Stream(f"rules:{snapshot.seed}", snapshot.drawn)
        self._roller = Roller(dice or self._stream.face)
        self._world = World(RULEBOOKS[setting.rulebook], snapshot.contents)
        self._table = Table(self._world, self._roller, self._report)
        self._witnesses = {t: Witness(t, self._world, snapshot.contents) for t in setting.teams}
        self._reversals: list[_Reversal] = []

    @classmethod
    def begin(
        cls, contents: Sequence[Change], seed: int, dice: Callable[[int], int] | None = None
    ) -> "Battle":
        battle = cls(Snapshot(tuple(contents), seed, 0), dice)
        begin_battle(battle._table)
        return battle

    def snapshot(self) -> Snapshot:
        return Snapshot(self._world.snapshot(), self.seed, self._stream.drawn)

    @property
    def outcome(self) -> Outcome | None:
        return self._world.find(BATTLE, Outcome)

    def sides_to_act(self) -> list[int]:
        return sides_to_act(self._world)

    def view(self, side: int) -> View:
        return self._witness(side).view

    def reports(self, side: int) -> Sequence[Report]:
        """What the side has been told. Folding these into `opening_view` gives `view`."""
        return self._witness(side).reports

    def opening_view(self, side: int) -> View:
        return self._witness(side).opening

    def _witness(self, side: int) -> Witness:
        return self._witnesses[self.setting.sides[side].team]

    def refusal(self, side: int, order: Order) -> str | None:
        view = self.view(side)
        if not view.has(order.ship, Ship) or view.get(order.ship, Allegiance).side != side:
            return "That is not your ship"
        return check(view, order)

    def submit(self, side: int, order: Order) -> None:
        if reason := self.refusal(side, order):
            raise IllegalOrderError(f"{order}: {reason}")
        self._prepare_reversal(side)
        self.orders.append((side, order))
        carry_out(self._table, order)
        self._report(Adjusted())

    def can_undo(self, side: int) -> bool:
        """Until a die is rolled or something is revealed, even that a hiding place is empty."""
        return bool(self._reversals) and self._reversals[-1].side == side

    def undo(self, side: int) -> Order:
        if not self.can_undo(side):
            raise IllegalOrderError("There is nothing to take back")
        reversal = self._reversals.pop()
        for change in reversed(reversal.changes):
            self._world.write(change)
        del self.history[reversal.history :]
        for team, memory in reversal.memories.items():
            witness = self._witnesses[team]
            witness.view, witness.hidden = memory.view, memory.hidden
            del witness.reports[memory.reports :]
        return self.orders.pop()[1]

    def _prepare_reversal(self, side: int) -> None:
        if not self.can_undo(side):
            self._reversals.clear()
        witness = self._witness(side)
        seeking = any(self._world.has(entity, Ship) for entity in witness.hidden)
        self._reversals.append(
            _Reversal(
                side,
                {t: _Memory(w.view, w.hidden, len(w.reports)) for t, w in self._witnesses.items()},
                len(self.history),
                searched(self._world, witness.team) if seeking else None,
            )
        )

    def _report(self, event: Event) -> None:
        hidden = {team: hidden_from(self._world, team) for team in self._witnesses}
        for team, witness in self._witnesses.items():
            if hidden[team] != witness.hidden:
                witness.update_markers(self._table, hidden[team])
        made, reverse = self._table.collect()
        report = Report(event, self._roller.collect(), tuple(made))
        if isinstance(event, Adjusted) and not (made or report.rolls):
            return
        self.history.append(report)
        sighted = {t: w.observe(self._world, report, hidden[t]) for t, w in self._witnesses.items()}
        if self._reversals:
            reversal = self._reversals[-1]
            reversal.changes += reverse
            team = self.setting.sides[reversal.side].team
            # Slipping into hiding can also tell: an enemy's lock holds if a hidden ship sees it.
            looked_further = reversal.searched is not None and (
                not searched(self._world, team) <= reversal.searched
                or (isinstance(event, Stepped) and in_hiding(self._world, event.subject))
            )
            if report.rolls or sighted[team] or looked_further:
                self._reversals.clear()
