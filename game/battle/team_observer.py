"""One team's knowledge of a battle. This is the only way from the world to a player."""

from collections.abc import Collection, Iterator, Sequence
from itertools import compress
from typing import NamedTuple

from components.hull import Hull
from components.identity import Craft, Id, Ship
from components.map import Position
from components.sight import LostContacts, Marker
from systems.core.events import Adjusted, Report
from systems.core.fleets import on_map
from systems.core.state import Change, State, Store
from systems.core.table import Table
from systems.core.view import View
from systems.sensors.contacts import ContactLost, ContactMade
from systems.sensors.sight import hidden_from, may_know, memory_of


class Bookmark(NamedTuple):
    latest: tuple[View, int]
    hidden: frozenset[Id]
    reports: int


class TeamObserver:
    def __init__(self, team: int, world: State, contents: Sequence[Change]) -> None:
        self.team = team
        self.hidden = hidden_from(world, team)
        self.reports: list[Report] = []
        known = [may_know(world, change, self.hidden) for change in contents]
        self.unknown = frozenset(place for place, may in enumerate(known) if not may)
        self.opening = View(world.rules, team).changed(compress(contents, known))
        self._latest = self.opening, 0  # a view, and how many reports it has taken in

    @property
    def view(self) -> View:
        view, folded = self._latest
        if folded < len(self.reports):
            changes = [change for report in self.reports[folded:] for change in report.changes]
            view = view.changed(changes) if changes else view
            self._latest = view, len(self.reports)
        return view

    def recall(self, opening: View, reports: list[Report]) -> None:
        """Takes on the past that led to its present view."""
        self._latest = self.view, len(reports)
        self.opening, self.reports = opening, reports

    def bookmark(self) -> Bookmark:
        return Bookmark(self._latest, self.hidden, len(self.reports))

    def turn_back(self, mark: Bookmark) -> None:
        self._latest, self.hidden = mark.latest, mark.hidden
        del self.reports[mark.reports :]

    def update_markers(self, table: Table, hidden: frozenset[Id]) -> None:
        """Leaves a marker where each newly hidden ship was last seen."""
        memory = memory_of(self.team)
        kept = [m for m in table.get(memory, LostContacts).markers if m.ship in hidden]
        added = [
            Marker(ship, self.view.get(ship, Position), self.view.get(ship, Hull))
            for ship in sorted(hidden - self.hidden)
            if self.view.has(ship, Ship) and self.view.has(ship, Position)
        ]
        table.put(memory, LostContacts((*kept, *added)))

    def observe(
        self, world: Store, report: Report, touched: Collection[Id], hidden: frozenset[Id]
    ) -> bool:
        """Takes in the team's share of a report. True if something came into sight."""
        was_hidden, self.hidden = self.hidden, hidden
        if hidden == was_hidden and hidden.isdisjoint(touched):
            self.reports.append(report)
            return False
        concealed, sighted = hidden - was_hidden, was_hidden - hidden
        # What is destroyed while hidden stops being hidden without ever being seen.
        unknown = hidden | {entity for entity in sighted if not world.components(entity)}
        sighted -= unknown
        changes = [
            change
            for change in report.changes
            if change.entity not in sighted
            if may_know(world, change, unknown)
            or (change.value is None and self.view.has(change.entity, change.kind))
        ]
        if shifted := concealed | sighted:
            drones = {craft for craft, launched in world.each(Craft) if launched.owner in shifted}
            changes += self._differences(world, shifted | (drones & hidden))
        event, rolls = report.event, report.rolls
        if not event.public and not unknown.isdisjoint(event.involves()):
            event, rolls = Adjusted(), ()
        if changes or rolls or not isinstance(event, Adjusted):
            share = Report(event, rolls, tuple(changes))
            self.reports.append(report if share == report else share)
        for ships, news in ((sighted, ContactMade), (concealed, ContactLost)):
            for ship in sorted(ships):
                if world.has(ship, Ship) and on_map(world, ship):
                    self.reports.append(Report(news(ship), (), ()))
        return bool(sighted)

    def _differences(self, world: Store, entities: frozenset[Id]) -> Iterator[Change]:
        for entity in sorted(entities):
            known = {type(value): value for value in self.view.components(entity)}
            for value in world.components(entity):
                change = Change(entity, type(value), value)
                if may_know(world, change, self.hidden) and known.pop(change.kind, None) != value:
                    yield change
            yield from (Change(entity, kind, None) for kind in known)
