"""All that has happened in a battle: enough to play on, to watch, and to play it again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from components.dice import Roll
from components.identity import BATTLE, BattleInfo
from components.victory import Outcome
from game.registry import RULEBOOKS
from systems.core.events import Report
from systems.core.orders import Order
from systems.core.state import Change
from systems.core.view import View


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All that is needed to play on from a decision."""

    contents: tuple[Change, ...]
    seed: int
    drawn: int

    @property
    def setting(self) -> BattleInfo:
        return next(
            change.value for change in self.contents if isinstance(change.value, BattleInfo)
        )


@dataclass(frozen=True, slots=True)
class Entry:
    """An order and what came of it. An amendment has no side, and the beginning no order too."""

    side: int | None
    order: Order | None
    reports: tuple[Report, ...]  # the whole truth: never for a player in mid-battle
    told: tuple[tuple[Report, ...], ...]  # by team

    @property
    def rolls(self) -> list[Roll]:
        return [roll for report in self.reports for roll in report.rolls]


@dataclass(frozen=True, slots=True)
class Record:
    opening: Snapshot
    unknown: tuple[frozenset[int], ...]  # by team, the places in the opening that it may not see
    journal: Sequence[Entry]
    latest: Snapshot

    @property
    def outcome(self) -> Outcome | None:
        found = (change.value for change in self.latest.contents)
        return next((value for value in found if isinstance(value, Outcome)), None)

    @property
    def finished(self) -> bool:
        return self.outcome is not None

    def opening_view(self, team: int) -> View:
        known = (c for n, c in enumerate(self.opening.contents) if n not in self.unknown[team])
        return View(RULEBOOKS[self.opening.setting.rulebook], team).changed(known)

    def told(self, team: int) -> list[Report]:
        return [report for entry in self.journal for report in entry.told[team]]

    def steps(self) -> Iterator[tuple[Entry, View, View]]:
        """Each entry of the journal, with the whole truth before and after it."""
        view = View(RULEBOOKS[self.opening.setting.rulebook], 0).changed(self.opening.contents)
        for entry in self.journal:
            before, view = view, view.changed(c for it in entry.reports for c in it.changes)
            yield entry, before, view

    def position_at(self, place: int) -> tuple[Change, ...]:
        """After this many entries, to play on from. It is no longer the scenario as written."""
        view = next(islice(self.steps(), place - 1, None))[2]
        info = Change(BATTLE, BattleInfo, replace(view.one(BattleInfo), scenario=""))
        return in_order(view.changed([info]))


def in_order(view: View) -> tuple[Change, ...]:
    return tuple(sorted(view.contents(), key=lambda it: (it.entity, it.kind.__name__)))
