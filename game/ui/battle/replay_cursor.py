"""A recorded battle as one viewer saw it, with a place in it."""

from bisect import bisect_right
from dataclasses import replace
from itertools import accumulate

from components.identity import Secret
from game.battle.record import Record
from game.registry import RULEBOOKS
from game.ui.battle.playback import Playback
from systems.core.events import Report
from systems.core.view import View
from systems.rounds.activations import RoundBegan


def _whole_truth(record: Record) -> tuple[View, list[tuple[Report, ...]]]:
    """Everything but the teams' memories, whose markers would stand beside the real ships."""
    contents = record.opening.contents
    memories = {change.entity for change in contents if change.kind is Secret}
    opening = View(RULEBOOKS[record.opening.setting.rulebook], 0).changed(
        c for c in contents if c.entity not in memories
    )
    return opening, [
        tuple(
            replace(r, changes=tuple(c for c in r.changes if c.entity not in memories))
            for r in entry.reports
        )
        for entry in record.journal
    ]


class ReplayCursor:
    """A place is a number of journal entries, so it means the same moment to every viewer."""

    def __init__(self, record: Record, team: int | None) -> None:
        self.team, self.length = team, len(record.journal)
        if team is None:
            self._opening, entries = _whole_truth(record)
        else:
            self._opening = record.opening_view(team)
            entries = [entry.told[team] for entry in record.journal]
        self._reports = [report for entry in entries for report in entry]
        self._ends = [0, *accumulate(map(len, entries))]
        self.rounds = [
            n + 1
            for n, entry in enumerate(entries)
            if any(isinstance(r.event, RoundBegan) for r in entry)
        ]
        self.playback = Playback(self._opening, self._reports)
        self.seek(1)

    @property
    def place(self) -> int:
        return bisect_right(self._ends, self.playback.played) - 1

    @property
    def playing(self) -> bool:
        return self.playback.stop_at is None and self.place < self.length

    def seek(self, place: int) -> None:
        """Goes there at once, and pauses."""
        goal = self._ends[min(max(1, place), self.length)]
        if goal < self.playback.played:
            self.playback = Playback(self._opening, self._reports)
        self.playback.stop_at = goal
        self.playback.skip()

    def play_or_pause(self) -> None:
        if self.playing:
            self.playback.stop_at = self.playback.played
            return
        if self.place == self.length:
            self.seek(1)
        self.playback.stop_at = None

    def step(self) -> None:
        """Plays the next order that the viewer saw anything of."""
        if not self.playing:
            self.playback.skip()
        self.playback.stop_at = self._ends[min(self.place + 1, self.length)]

    def step_back(self) -> None:
        played = self.playback.played
        self.seek(max((place for place, end in enumerate(self._ends) if end < played), default=1))
