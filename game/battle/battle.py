"""A battle in progress."""

import weakref
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import cast

from components.hexes import Hex
from components.identity import BATTLE, Allegiance, Id, Ship
from components.referee import Refereed
from components.sight import LostContacts
from components.victory import Outcome
from game.battle.record import Entry, Record, Snapshot
from game.battle.team_observer import Bookmark, TeamObserver
from game.registry import RULEBOOKS
from systems.core.chance import Roller, Stream
from systems.core.common_events import BotReason
from systems.core.events import Adjusted, Event, Report
from systems.core.mechanic import may_find_by_moving
from systems.core.orders import Order, check
from systems.core.state import Change, Watch
from systems.core.table import Earlier, Table
from systems.core.turn_order import sides_to_act
from systems.core.view import View
from systems.core.world import World
from systems.movement.moves import Stepped
from systems.rounds.activations import begin_battle, carry_out
from systems.rounds.amendments import Amendment
from systems.sensors.sight import hidden_from, in_hiding, markers, memory_of, searched

_ENTITY = attrgetter("entity")


class IllegalOrderError(Exception):
    pass


@dataclass
class _Reversal:
    side: int
    bookmarks: dict[int, Bookmark]
    view: View
    searched: frozenset[Hex] | None  # None if the team has nothing to search for
    overwritten: list[Earlier] = field(default_factory=list)


class Battle:
    def __init__(self, snapshot: Snapshot, dice: Callable[[int], int] | None = None) -> None:
        """Plays on from a snapshot. `dice` replaces the seeded dice, for scripted rolls."""
        self.setting, self.seed, self.opening = snapshot.setting, snapshot.seed, snapshot
        self.journal: list[Entry] = []
        self._stream = Stream(f"rules:{snapshot.seed}", snapshot.drawn)
        self._roller = Roller(dice or self._stream.face)
        self._world = World(RULEBOOKS[self.setting.rulebook], snapshot.contents)
        # Held weakly, so that a finished battle is freed at once and not in a later one's frame.
        itself = weakref.ref(self)
        self._table = Table(
            self._world, self._roller, lambda it: cast(Battle, itself())._report(it)
        )
        self._observers = {
            t: TeamObserver(t, self._world, snapshot.contents) for t in self.setting.teams
        }
        teams = self.setting.teams
        self._hidden = Watch(self._world, lambda state: [hidden_from(state, it) for it in teams])
        self._observer_of = [self._observers[side.team] for side in self.setting.sides]
        self.unknown = tuple(observer.unknown for observer in self._observers.values())
        self._reversals: list[_Reversal] = []
        self._reports: list[Report] = []

    @classmethod
    def begin(
        cls, contents: Sequence[Change], seed: int, dice: Callable[[int], int] | None = None
    ) -> "Battle":
        battle = cls(Snapshot(tuple(contents), seed, 0), dice)
        battle._play(None, None)
        return battle

    @classmethod
    def resume(cls, record: Record) -> "Battle":
        """Reads the latest snapshot, so the orders before it need not still be legal."""
        battle = cls(record.latest)
        battle.opening, battle.unknown = record.opening, record.unknown
        battle.journal = list(record.journal)
        for team, observer in battle._observers.items():
            observer.recall(record.opening_view(team), record.told(team))
        return battle

    def record(self) -> Record:
        return Record(self.opening, self.unknown, tuple(self.journal), self.snapshot())

    @property
    def history(self) -> list[Report]:
        """Unfiltered: for digests, measurements and a voyage's records, never for a player."""
        return [report for entry in self.journal for report in entry.reports]

    @property
    def orders(self) -> list[tuple[int, Order]]:
        return [(e.side, e.order) for e in self.journal if e.order and e.side is not None]

    @property
    def drawn(self) -> int:
        return self._stream.drawn

    def snapshot(self) -> Snapshot:
        return Snapshot(self._world.snapshot(), self.seed, self._stream.drawn)

    def present(self, entity: Id, kind: type) -> Change:
        """One line of a snapshot."""
        return Change(entity, kind, self._world.find(entity, kind))

    @property
    def outcome(self) -> Outcome | None:
        return self._world.find(BATTLE, Outcome)

    def sides_to_act(self) -> list[int]:
        return [*sides_to_act(self._world)]

    def view(self, side: int) -> View:
        return self._observer_of[side].view

    def reports(self, side: int) -> Sequence[Report]:
        """What the side has been told. Folding these into `opening_view` gives `view`."""
        return self._observer_of[side].reports

    def opening_view(self, side: int) -> View:
        return self._observer_of[side].opening

    def refusal(self, side: int, order: Order) -> str | None:
        view = self.view(side)
        if not view.has(order.ship, Ship) or view.get(order.ship, Allegiance).side != side:
            return "That is not your ship"
        return check(view, order)

    def submit(self, side: int, order: Order, reason: BotReason | None = None) -> None:
        if refusal := self.refusal(side, order):
            raise IllegalOrderError(f"{order}: {refusal}")
        self._prepare_reversal(side)
        self._play(side, order, reason)

    def submit_as_rolled(
        self, side: int, order: Order, faces: Iterable[int], reason: BotReason | None = None
    ) -> None:
        """With dice that fell on a real table."""
        with self._roller.fed(faces):
            self.submit(side, order, reason)

    @property
    def referee(self) -> Refereed | None:
        return self._world.find(BATTLE, Refereed)

    def amend(self, amendment: Amendment, changes: Iterable[Change]) -> None:
        """What each team has marked follows from what it then sees, so that is not amended."""
        self._reversals.clear()
        for entity, kind, value in (it for it in changes if it.kind is not LostContacts):
            if value is None:
                self._table.drop(entity, kind)
            else:
                self._table.put(entity, value)
        self._play(None, amendment)

    def _play(self, side: int | None, order: Order | None, reason: BotReason | None = None) -> None:
        self._reports, observers = [], self._observers.values()
        heard = [len(observer.reports) for observer in observers]
        if reason:
            self._report(reason)
        if isinstance(order, Amendment):
            self._report(Adjusted())
            order.resolve(self._table)
        elif order:
            carry_out(self._table, order)
        else:
            begin_battle(self._table)
        if self._table.has_changes or self._roller.has_rolls:
            self._report(Adjusted())
        told = tuple([tuple(w.reports[n:]) for w, n in zip(observers, heard, strict=True)])
        self.journal.append(Entry(side, order, tuple(self._reports), told))

    def sees_alike(self, side: int, other: int) -> bool:
        """Whether neither side sees, or has marked, anything that the other does not."""
        memories = {memory_of(team) for team in self.setting.teams}
        ours, theirs = self._observer_of[side], self._observer_of[other]
        same_markers = {*markers(ours.view)} == {*markers(theirs.view)}
        return same_markers and ours.hidden - memories == theirs.hidden - memories

    def can_undo(self, side: int) -> bool:
        """Until a die is rolled or something is revealed, even that a hiding place is empty."""
        return bool(self._reversals) and self._reversals[-1].side == side

    def undo(self, side: int) -> Order:
        if not self.can_undo(side):
            raise IllegalOrderError("There is nothing to take back")
        reversal = self._reversals.pop()
        for earlier in reversed(reversal.overwritten):
            for (entity, kind), value in earlier.items():
                self._world.write(entity, kind, value)
        for team, bookmark in reversal.bookmarks.items():
            self._observers[team].turn_back(bookmark)
        order = self.journal.pop().order
        assert order
        return order

    def _prepare_reversal(self, side: int) -> None:
        if not self.can_undo(side):
            self._reversals.clear()
        observer = self._observer_of[side]
        seeking = not observer.hidden.isdisjoint(self._world.columns[Ship])
        self._reversals.append(
            _Reversal(
                side,
                {team: each.bookmark() for team, each in self._observers.items()},
                observer.view,
                searched(self._world, observer.team) if seeking else None,
            )
        )

    def _report(self, event: Event) -> None:
        observers = self._observers.values()
        sights = [*zip(observers, self._hidden(), strict=True)]
        for observer, hidden in sights:
            if hidden != observer.hidden:
                observer.update_markers(self._table, hidden)
        made, earlier = self._table.collect()
        report = Report(event, self._roller.collect(), made)
        if isinstance(event, Adjusted) and not (made or report.rolls):
            return
        self._reports.append(report)
        touched = [*event.involves(), *map(_ENTITY, made)]
        sighted = [it for it, hidden in sights if it.observe(self._world, report, touched, hidden)]
        if self._reversals:
            reversal = self._reversals[-1]
            reversal.overwritten.append(earlier)
            own = self._observer_of[reversal.side]
            if report.rolls or own in sighted or self._has_probed(reversal, own.team, event):
                self._reversals.clear()

    def _has_probed(self, reversal: _Reversal, team: int, event: Event) -> bool:
        """Whether the order has tested a place where, for all the team knew, something was."""
        stepped = isinstance(event, Stepped) and self._world.has(event.subject, Ship)
        if stepped and may_find_by_moving(reversal.view):
            return True
        if reversal.searched is None:
            return False
        # Slipping into hiding can also tell: an enemy's lock holds if a hidden ship sees it.
        slipped_away = stepped and in_hiding(self._world, event.subject)
        return slipped_away or not searched(self._world, team) <= reversal.searched
