"""What a ship's place is worth for the beacons: how much it changes who is likely to take each."""

from collections.abc import Iterable
from math import fsum
from typing import NamedTuple

from components.hexes import Hex
from components.identity import BattleInfo, Id, Ship
from components.map import HexMap, Position
from components.numbers import TableNumbers
from components.turns import Activated
from game.ai.weights import Weights
from systems.core.beacon_places import beacons, places_next_round, scores_this_round
from systems.core.fleets import fighting, team_of
from systems.core.view import View
from systems.movement.helm import helm_of
from systems.movement.paths import flight_distances
from systems.objectives.beacons import counting_ships, may_count, nearness_to_winning
from systems.rounds.beacon_runs import run_bonus

Force = dict[int, float]  # the chance of each total of ship points

GOES = 0.8  # the chance that a ship which can reach a beacon goes to one
RUNS = 0.5  # the share of that which is left if it must give up its attacks
_MOST_COUNTED = 6  # of a team's ships that may or may not come


class _Other(NamedTuple):
    id: Id
    team: int
    cost: int
    hex: Hex
    speed: int
    moves: int  # that it has left this round


def usual_speed(view: View, ship: Id) -> int:
    """With one point of power, where that buys speed."""
    return helm_of(view).thrust(view, ship).speeds[:2][-1]


def in_time(gap: int, speed: int) -> float:
    """Nearer is better even within one move, which leaves more of a choice next round."""
    return 1 - 0.08 * gap if gap <= speed else 0.3 / (gap - speed)


def _force(comers: Iterable[tuple[int, float]]) -> Force:
    listed = sorted(comers, key=lambda it: -it[1])
    force = {sum(cost for cost, chance in listed if chance == 1): 1.0}
    for cost, chance in [it for it in listed if 0 < it[1] < 1][:_MOST_COUNTED]:
        before, force = force, {}
        for total, weight in before.items():
            force[total] = force.get(total, 0) + weight * (1 - chance)
            force[total + cost] = force.get(total + cost, 0) + weight * chance
    return force


def _edge(ours: Force, added: int, rivals: list[Force]) -> float:
    """The chance of having the most, less the chance of having less than a rival."""
    edge = 0.0
    for total, weight in ours.items():
        beats = matches = 1.0
        for rival in rivals:
            beats *= fsum([chance for theirs, chance in rival.items() if theirs < total + added])
            matches *= fsum([chance for theirs, chance in rival.items() if theirs <= total + added])
        edge += weight * (beats - (1 - matches))
    return edge


class BeaconValue:
    def __init__(self, view: View, ship: Id, weights: Weights) -> None:
        self._view, self._ship, self._weights = view, ship, weights
        self._chart, numbers = view.one(HexMap), view.one(TableNumbers)
        self._reach, self._speed = numbers.beacon_reach, usual_speed(view, ship)
        self._cost = view.get(ship, Ship).cost
        self._others = [
            self._other(it) for it in fighting(view) if it != ship and may_count(view, it)
        ]
        listed, scoring = beacons(view), scores_this_round(view)
        self._now = self._stakes({it.hex: it.worth for it in listed if scoring}, 0)
        later = zip(places_next_round(view), listed, strict=True)
        self.next_stakes = self._stakes({place: it.worth for place, it in later}, 1)
        nearness = max(nearness_to_winning(view, it) for it in view.one(BattleInfo).teams)
        self._urgency = 1 + weights.beacon_endgame * nearness**2

    def _other(self, ship: Id) -> _Other:
        view = self._view
        place, cost = view.get(ship, Position).hex, view.get(ship, Ship).cost
        moves = not view.has(ship, Activated)
        return _Other(ship, team_of(view, ship), cost, place, usual_speed(view, ship), moves)

    def _to_go(self, where: Hex, beacon: Hex) -> int:
        steps = flight_distances(self._chart, beacon).get(where)
        return 0 if where.distance(beacon) <= self._reach else (steps or 99) - self._reach

    def _chances(self, other: _Other, places: Iterable[Hex], rounds: int) -> dict[Hex, float]:
        """Of its counting at each beacon, this many rounds on."""
        moves = other.moves + rounds
        gaps = {it: self._to_go(other.hex, it) for it in places}
        if not moves:
            counting = counting_ships(self._view)[other.hex]
            return {it: float(counting == other.id and not gap) for it, gap in gaps.items()}
        reach, further = moves * other.speed, run_bonus(self._view, other.speed)
        wills = {
            it: 1 if gap <= reach else RUNS for it, gap in gaps.items() if gap <= reach + further
        }
        leanings = {it: will / (1 + gaps[it]) for it, will in wills.items()}
        goes = GOES * max(wills.values(), default=0)
        return {it: goes * leaning / fsum(leanings.values()) for it, leaning in leanings.items()}

    def _stakes(self, worths: dict[Hex, int], rounds: int) -> dict[Hex, float]:
        """For each beacon, the points that the team gains on the others if this ship is there."""
        chances = [(it, self._chances(it, worths, rounds)) for it in self._others]
        teams, stakes = self._view.one(BattleInfo).teams, {}
        for place, worth in worths.items():
            rivals = [
                _force((it.cost, at.get(place, 0)) for it, at in chances if it.team == team)
                for team in teams
            ]
            ours = rivals.pop(teams.index(self._view.team))
            stakes[place] = worth * (_edge(ours, self._cost, rivals) - _edge(ours, 0, rivals))
        return stakes

    def _room_in(self, where: Hex) -> float:
        """How far the ship could hope to count in a hex."""
        sharers = [it for it in self._others if it.hex == where]
        if not sharers or counting_ships(self._view).get(where) == self._ship:
            return 1.0
        return (1 - GOES) * all(it.moves for it in sharers)

    def at(self, where: Hex, cloaked: bool) -> float:
        weights = self._weights
        now = fsum([stake for it, stake in self._now.items() if not self._to_go(where, it)])
        now *= self._room_in(where) if now and not cloaked else 0
        gaps = {it: self._to_go(where, it) for it in self.next_stakes}
        later = max(
            [stake * in_time(gaps[it], self._speed) for it, stake in self.next_stakes.items()]
        )
        lag = max(0, min(gaps.values()) - self._speed)
        worth = weights.beacon * (now + weights.beacon_next * later) - weights.beacon_pull * lag
        return worth * self._urgency
