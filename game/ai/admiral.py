"""An opponent that searches the enemy's reply to each move, on guesses at what it cannot see."""

from collections.abc import Generator
from dataclasses import replace
from functools import cached_property
from itertools import combinations, islice

from components.identity import Id, Ship
from components.map import Position, on_top
from components.weapons import Fired
from game.ai.movement import best_course
from game.ai.officer import Officer
from game.ai.position_value import PositionValue, after_closing
from game.ai.weights import priority
from systems.attacks.exposure import Contact, contact
from systems.attacks.firing import ready_guns
from systems.core.fleets import fleet, team_of
from systems.core.state import Change
from systems.movement.moves import routes
from systems.objectives.score import points_to_break
from systems.sensors.sight import markers

_MOST_STATIONS = 61  # of one enemy's, which bounds the work however fast it is
_MOST_PLANNED = 6


class ValueAfterReplies(PositionValue):
    """Where an officer supposes that each enemy closes on it, this tries every move that each has.

    An enemy replies by firing on whichever ship it can hurt most, so a ship adds to its team's
    losses only by as much as it is a better target than its allies.
    """

    def _rank_targets(self) -> dict[Id, float]:
        ranks, marked = super()._rank_targets(), self._quickest_break()
        return {
            foe: rank * (1 + self.weights.plan * (foe in marked)) for foe, rank in ranks.items()
        }

    def _quickest_break(self) -> tuple[Id, ...]:
        """Of the groups whose loss would break the enemy, the one with the least left to lose."""
        view = self.view
        teams = {team_of(view, foe.id) for foe in self.foes}
        needed = min((points_to_break(view, team) for team in teams), default=0)
        cost = {foe.id: view.get(foe.id, Ship).cost for foe in self.foes}
        stamina = {foe.id: foe.defender.stamina for foe in self.foes}
        softest = sorted(cost, key=lambda foe: stamina[foe] / cost[foe])[:_MOST_PLANNED]
        groups = (it for size in range(len(softest)) for it in combinations(softest, size + 1))
        enough = (it for it in groups if sum(cost[foe] for foe in it) >= needed)
        return min(enough, key=lambda it: sum(stamina[foe] for foe in it), default=())

    @cached_property
    def _stations(self) -> dict[Id, list[Position]]:
        stations = {}
        for foe in self.foes:
            ways = islice(routes(self.exposure.ahead, foe.id), _MOST_STATIONS)
            stations[foe.id] = [foe.position, *map(on_top, ways)]
        return stations

    def _best_reply(self, foe: Contact, victim: Contact, place: Position) -> float:
        bearing = self.exposure.geometry.bearing
        bearings = {bearing(station, place, foe.allies) for station in self._stations[foe.id]}
        worst = max([foe.wear_on(victim, each) for each in bearings])
        return worst * priority(self.weights, victim.defender.stamina)

    @cached_property
    def _other_prey(self) -> dict[Id, float]:
        """The most that each enemy could do to one of this ship's allies."""
        view = self.view
        allies = [contact(view, ally) for ally in fleet(view, view.team) if ally != self.ship]
        return {
            foe.id: max((self._best_reply(foe, ally, ally.position) for ally in allies), default=0)
            for foe in self.foes
            if foe.guns
        }

    @cached_property
    def _phantoms(self) -> list[tuple[Contact, float]]:
        """A lost contact is taken to be at its marker, and armed as this ship is for its cost."""
        view, own = self.view, self.exposure.own
        guns = ready_guns(
            view.changed(Change(it, Fired, None) for it, _ in view.each(Fired)), self.ship
        )
        return [
            (
                replace(own, id=it.ship, position=it.position, guns=guns),
                view.get(it.ship, Ship).cost / view.get(self.ship, Ship).cost,
            )
            for it in markers(view)
        ]

    def _gunfire(self, place: Position) -> float:
        weights, own, added = self.weights, self.exposure.own, 0.0
        for foe in self.foes:
            if foe.id in self._other_prey:
                added += max(0.0, self._best_reply(foe, own, place) - self._other_prey[foe.id])
        for phantom, strength in self._phantoms:
            bearing = after_closing(self.exposure.geometry.bearing(phantom.position, place), 1)[0]
            added += weights.guess * strength * phantom.wear_on(own, bearing)
        return super()._gunfire(place) + weights.reply * self._patience * added


class Admiral(Officer):
    position_value = ValueAfterReplies

    def _urgency(self, now: PositionValue) -> Generator[None, None, float]:
        """It looks at each ship's best move, and keeps back those that gain by waiting."""
        course = yield from best_course(now, now)
        return course.shots + now.weights.haste_to_act * now.risk(now.here)
