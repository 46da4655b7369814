"""Things that happen, and the reports that carry them to a team."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from components.dice import Roll
from components.identity import BATTLE, Id
from systems.core.state import Change
from systems.core.view import View

Namer = Callable[[Id], str]


@dataclass(frozen=True)
class Event:
    subject: Id

    public: ClassVar[bool] = False  # told even to a team that cannot see the subject
    alarming: ClassVar[bool] = False  # worth a banner
    notable: ClassVar[bool] = False  # worth a line in a recap

    def involves(self) -> tuple[Id, ...]:
        """A team is told of the event only if it can see all of these."""
        return (self.subject,)

    def tell(self, name: Namer) -> str:
        """The line in the log, if the event deserves one."""
        return ""

    def gist(self, name: Namer) -> str:
        """The line in a recap, which shows no dice. Most events are too small for one."""
        return self.tell(name) if self.alarming or self.notable else ""

    def aside(self) -> str:
        """Small print under that line."""
        return ""


@dataclass(frozen=True)
class Adjusted(Event):
    """Changes with no story of their own, or whose story the team may not know."""

    subject: Id = BATTLE


@dataclass(frozen=True, slots=True)
class Report:
    event: Event
    rolls: tuple[Roll, ...]
    changes: tuple[Change, ...]


def shared_start(earlier: Sequence[Report], reports: Sequence[Report]) -> int:
    """How many of the earlier reports still stand, after any undo."""
    kept = min(len(earlier), len(reports))
    while kept and earlier[kept - 1] is not reports[kept - 1]:
        kept -= 1
    return kept


def apply(view: View, report: Report) -> View:
    """The view after the event. It needs no rules, so it also serves animation and replays."""
    return view.changed(report.changes) if report.changes else view
