"""What a finished battle comes to: each ship's record, the turning points, and luck."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from components.hull import Hull
from components.identity import BattleInfo, Craft, Id, Name, Ship
from components.missions import GotThrough
from components.shields import ShieldPool
from components.turns import Turn
from components.victory import Beacons, Ending, Lost, Outcome
from game.battle.record import Entry, Record
from systems.attacks.firing import Attack
from systems.attacks.gunnery import Attacked, gunnery_of
from systems.core.chance import Sampler
from systems.core.events import Event, apply
from systems.core.fleets import ShipLost, on_map, team_of
from systems.core.orders import check
from systems.core.view import View
from systems.core.what_if import resolve_on_view
from systems.objectives.missions import brief, missions
from systems.objectives.score import lost_points, starting_points

_TURNING_POINTS = 4
_SAMPLES = 30


@dataclass
class ShipRecord:
    attacks: int = 0
    hits: int = 0
    dealt: int = 0  # to hulls, modules and shield points, as is the next
    taken: int = 0


class TurningPoint(NamedTuple):
    place: int  # in the journal, just before it
    round: int
    fatal: bool  # a ship was lost
    swing: float  # in shares of a team's strength
    words: str


@dataclass
class Luck:
    """Harm done by shots that land at once. Torpedoes, drones and boarders are left out."""

    rolled: int = 0
    expected: float = 0
    variance: float = 0

    @property
    def verdict(self) -> str:
        """By how many standard deviations it is out."""
        surprise = (self.rolled - self.expected) / (self.variance**0.5 or 1)
        words = "Very " * (abs(surprise) > 2) + ("lucky" if surprise > 0 else "unlucky")
        return words.capitalize() if abs(surprise) > 1 else "Ordinary luck"


@dataclass
class Debrief:
    final: View
    service: dict[Id, ShipRecord] = field(default_factory=lambda: defaultdict(ShipRecord))
    turning_points: list[TurningPoint] = field(default_factory=list)


def why_it_ended(view: View) -> str:
    outcome, rounds = view.one(Outcome), view.one(Turn).round
    if outcome.ending is Ending.ROUND_LIMIT:
        scores = " to ".join(f"{it:g}" for it in sorted(outcome.scores, reverse=True))
        return f"Round {rounds} was the last, so the score decided: {scores}."
    if outcome.ending in (Ending.MISSION, Ending.THWARTED):
        done = outcome.ending is Ending.MISSION
        mission = min(missions(view), key=lambda it: (it.team == outcome.winner) != done)
        fate = "accomplished" if done else "failed"
        team = view.one(BattleInfo).team_name(mission.team)
        return f"{team} {fate} the mission in round {rounds}: {brief(view, mission)[0]}."
    if outcome.winner is None:
        return f"The fleets broke together in round {rounds}."
    name = view.one(BattleInfo).team_name(outcome.winner)
    if outcome.ending is Ending.BEACON:
        points = " to ".join(map(str, sorted(view.one(Beacons).points, reverse=True)))
        return f"{name} won on beacon points in round {rounds}, {points}."
    beaten = [it for it in view.one(BattleInfo).teams if it != outcome.winner]
    lost, fielded = (
        sum(it(view, team) for team in beaten) for it in (lost_points, starting_points)
    )
    fleets = "fleets" if beaten[1:] else "fleet"
    return f"{name} broke the other {fleets} in round {rounds}, taking {lost} of {fielded} points."


def _stamina(view: View, ship: Id) -> int:
    return gunnery_of(view).defender(view, ship).stamina if on_map(view, ship) else 0


def _strengths(view: View, fittest: dict[Id, int]) -> list[float]:
    """Each team's points as a share of its first, with each ship counted as far as it is whole."""
    left, first = defaultdict[int, float](float), Counter[int]()
    for ship, listed in view.each(Ship):
        share = float(not view.has(ship, Lost) or view.has(ship, GotThrough))
        if on_map(view, ship):
            fittest[ship] = max(fittest.get(ship, 1), stamina := _stamina(view, ship))
            share = stamina / fittest[ship]
        left[team_of(view, ship)] += share * listed.cost
        first[team_of(view, ship)] += listed.cost
    return [left[team] / (first[team] or 1) for team in view.one(BattleInfo).teams]


def _story(entries: list[Entry], view: View, names: dict[Id, str]) -> str:
    """The gravest thing in an activation."""
    events = [report.event for entry in entries for report in entry.reports]

    def gravity(event: Event) -> tuple[bool, int, bool]:
        harm = event.loss(view) if isinstance(event, Attacked) else 0
        return isinstance(event, ShipLost), harm, event.alarming

    return max(events, key=gravity).gist(lambda entity: names.get(entity, "Something"))


def _harm(entry: Entry, view: View) -> Iterator[tuple[Event, Counter[Id]]]:
    """Each event, with the points of hull, modules and shields that it cost each ship."""
    for report in entry.reports:
        losses, event = Counter[Id](), report.event
        for ship, kind, value in report.changes:
            had = view.find(ship, kind) if view.has(ship, Ship) else None
            if isinstance(had, Hull | ShieldPool) and isinstance(value, Hull | ShieldPool):
                shot = kind is Hull and isinstance(event, Attacked)
                if had.maximum == value.maximum and not shot:
                    losses[ship] += max(0, had.points - value.points)
        if isinstance(event, Attacked) and view.has(event.target, Ship):
            losses[event.target] += event.damage
        yield event, losses
        view = apply(view, report)


def debrief(record: Record) -> Debrief:
    steps = list(record.steps())
    result, fittest = Debrief(steps[-1][2]), dict[Id, int]()
    names, owners = dict[Id, str](), dict[Id, Id]()
    earlier, began, lost = _strengths(steps[0][2], fittest), 1, 0
    for place, (entry, before, after) in enumerate(steps[1:], 1):
        for report in entry.reports:
            names |= {c.entity: c.value.text for c in report.changes if isinstance(c.value, Name)}
            owners |= {
                c.entity: c.value.owner for c in report.changes if isinstance(c.value, Craft)
            }
        names |= {entity: name.text for entity, name in before.each(Name)}
        owners |= {entity: craft.owner for entity, craft in before.each(Craft)}
        for event, losses_by_ship in _harm(entry, before):
            for ship, points in losses_by_ship.items():
                result.service[ship].taken += points
            if isinstance(event, Attacked):
                own = result.service[owners.get(event.subject, event.subject)]
                own.attacks, own.hits = own.attacks + 1, own.hits + event.hit
                own.dealt += losses_by_ship[event.target]
        if after.one(Turn).active and place < len(steps) - 1:
            continue
        now, number = _strengths(after, fittest), before.one(Turn).round
        losses = [was - left for was, left in zip(earlier, now, strict=True)]
        if (swing := max(losses) - min(losses)) and (
            words := _story([it[0] for it in steps[began : place + 1]], before, names)
        ):
            fatal = len(after.each(Lost)) > lost
            result.turning_points.append(TurningPoint(began, number, fatal, swing, words))
        earlier, began, lost = now, place + 1, len(after.each(Lost))
    greatest = sorted(result.turning_points, key=lambda it: (not it.fatal, -it.swing))[
        :_TURNING_POINTS
    ]
    result.turning_points = sorted(greatest)
    return result


def luck(record: Record) -> Generator[None, None, dict[int, Luck]]:
    """By team. What each attack was expected to do is sampled, by resolving it again."""
    found, dice = {team: Luck() for team in record.opening.setting.teams}, Sampler()
    for entry, before, after in record.steps():
        order = entry.order
        if not isinstance(order, Attack) or not before.has(order.target, Ship):
            continue
        view = before.seen_by(team_of(before, order.ship))
        if check(view, order):
            continue
        whole, harms = _stamina(view, order.target), []
        for _ in range(_SAMPLES):
            harms.append(whole - _stamina(resolve_on_view(view, order, dice), order.target))
            yield
        tally = found[view.team]
        tally.rolled += whole - _stamina(after, order.target)
        tally.expected += statistics.fmean(harms)
        tally.variance += statistics.variance(harms)
    return found
