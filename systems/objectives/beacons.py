"""Beacons: who takes each as a round ends, and where they jump."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from types import MappingProxyType

from components.hexes import ORIGIN, Hex, disc
from components.identity import BATTLE, BattleInfo, Id, Ship
from components.map import HexMap, Position
from components.numbers import TableNumbers
from components.sight import Cloaked
from components.turns import Activated
from components.victory import Beacon, Beacons
from systems.core.beacon_places import beacons, in_reach, scores_this_round
from systems.core.events import Event, Namer
from systems.core.fleets import fighting, fleet, on_map, team_of
from systems.core.state import State, derived
from systems.core.table import Table
from systems.movement.geometry import Geometry
from systems.movement.paths import passable


@dataclass(frozen=True)
class BeaconHeld(Event):
    team: int
    holder: str
    points: int
    beacon: int = 0  # its place in the list

    notable = True

    def tell(self, name: Namer) -> str:
        return f"{self.holder} takes a beacon, and has {self.points}"


@dataclass(frozen=True)
class BeaconsJumped(Event):
    labels: tuple[str, ...]

    notable = True

    def tell(self, name: Namer) -> str:
        who = "The beacons jump" if self.labels[1:] else "The beacon jumps"
        return f"{who} to {' and '.join(self.labels)}"


def may_count(state: State, ship: Id) -> bool:
    return on_map(state, ship) and not state.has(ship, Cloaked)


@derived
def counting_ships(state: State) -> Mapping[Hex, Id]:
    """A hex counts once: for the team that was there first, with its dearest ship there."""
    stacks: dict[Hex, list[Id]] = {}
    for ship in fighting(state):
        if may_count(state, ship):
            stacks.setdefault(state.get(ship, Position).hex, []).append(ship)
    found = {}
    for where, ships in stacks.items():
        first = team_of(state, min(ships, key=lambda it: state.get(it, Position).layer))
        own = (it for it in ships if team_of(state, it) == first)
        found[where] = max(own, key=lambda it: state.get(it, Ship).cost)
    return MappingProxyType(found)


def forces(state: State, beacon: Hex) -> Counter[int]:
    """The ship points that each team has at a beacon."""
    found = Counter[int]()
    for where, ship in counting_ships(state).items():
        if in_reach(state, beacon, where):
            found[team_of(state, ship)] += state.get(ship, Ship).cost
    return found


def taker(state: State, beacon: Hex) -> int | None:
    """The team that would take a beacon as things stand."""
    if state.one(TableNumbers).beacon_by_force:
        return _sole_leader(forces(state, beacon))
    present = {
        team_of(state, ship)
        for ship in fighting(state)
        if may_count(state, ship) and in_reach(state, beacon, state.get(ship, Position).hex)
    }
    return present.pop() if len(present) == 1 else None


def _sole_leader(figures: Mapping[int, int]) -> int | None:
    most = max(figures.values(), default=0)
    leaders = [team for team, figure in figures.items() if figure == most]
    return leaders[0] if len(leaders) == 1 else None


def winning_total(state: State, team: int) -> int:
    """The beacon points that would win for the team, if no other scored again."""
    numbers, points = state.one(TableNumbers), state.one(Beacons).points
    return max(numbers.beacon_goal, max(points[:team] + points[team + 1 :]) + numbers.beacon_lead)


def nearness_to_winning(state: State, team: int) -> float:
    """From 0, when it is no nearer than at the start, to 1."""
    numbers = state.one(TableNumbers)
    short = winning_total(state, team) - state.one(Beacons).points[team]
    return min(1, max(0, 1 - short / max(numbers.beacon_goal, numbers.beacon_lead)))


def may_win_this_round(state: State, team: int) -> bool:
    """By taking every beacon or, once all its ships have acted, every one that they are at."""
    if not (beacons(state) and scores_this_round(state)):
        return False
    ships = fleet(state, team)
    has_more_to_come = not all(state.has(it, Activated) for it in ships)
    places = [state.get(it, Position).hex for it in ships if on_map(state, it)]
    at_stake = sum(
        beacon.worth
        for beacon in beacons(state)
        if has_more_to_come or any(in_reach(state, beacon.hex, it) for it in places)
    )
    return state.one(Beacons).points[team] + at_stake >= winning_total(state, team)


def score_beacons(table: Table) -> int | None:
    """Returns the team that has won by them, if one has."""
    if not (beacons(table) and scores_this_round(table)):
        return None
    points = list(table.one(Beacons).points)
    for number, beacon in enumerate(beacons(table)):
        if (team := taker(table, beacon.hex)) is not None:
            points[team] += beacon.worth
            table.update(BATTLE, Beacons, points=tuple(points))
            holder = table.one(BattleInfo).team_name(team)
            table.emit(BeaconHeld(BATTLE, team, holder, points[team], number))
    return next((team for team, it in enumerate(points) if it >= winning_total(table, team)), None)


def jump_beacons(table: Table) -> None:
    """After they have scored."""
    before = beacons(table)
    if not (scores_this_round(table) and any(it.next for it in before)):
        return
    after = [replace(it, hex=it.next or it.hex, next=None) for it in before]
    table.update(BATTLE, Beacons, all=_with_next_places(table, after, [it.hex for it in before]))
    labels = (table.one(HexMap).label(it.next) for it in before if it.next)
    table.emit(BeaconsJumped(BATTLE, tuple(labels)))


def announce_jumps(table: Table) -> None:
    """As a battle begins."""
    if any(it.jumps and not it.next for it in beacons(table)):
        table.update(BATTLE, Beacons, all=_with_next_places(table, beacons(table), ()))


def _with_next_places(
    table: Table, listed: Sequence[Beacon], left: Sequence[Hex]
) -> tuple[Beacon, ...]:
    """Beacons that lie evenly round the centre stay so, which is what keeps a battle fair."""
    jumping = [it.hex for it in listed if it.jumps]
    taken = [it.hex for it in listed if not it.jumps]
    places: dict[Hex, Hex] = {}
    for start in jumping:
        if start not in places:
            twins = {start.turned(n): n for n in range(5, -1, -1) if start.turned(n) in jumping}
            turns = [n for twin, n in twins.items() if twin not in places]
            others = *taken, *places.values()
            choices = _landings(Geometry.of(table), start, tuple(turns), others)
            fresh = [it for it in choices if not any(in_reach(table, old, it) for old in left)]
            landing = table.chance.choice(fresh or choices, "beacon")
            places |= {start.turned(n): landing.turned(n) for n in turns}
    return tuple(replace(it, next=places[it.hex]) if it.jumps else it for it in listed)


@lru_cache(maxsize=1024)
def _landings(
    geometry: Geometry, start: Hex, turns: tuple[int, ...], taken: tuple[Hex, ...]
) -> tuple[Hex, ...]:
    """Those that best keep the rule, as a small or crowded map may have none that keeps it all."""
    chart, numbers = geometry
    least, most = numbers.beacon_ring

    def faults(where: Hex) -> tuple[int, ...]:
        twins, out = {where.turned(n) for n in turns}, where.distance(ORIGIN)
        return (
            len(turns) - len(twins.difference(taken)),
            abs(start.distance(where) - numbers.beacon_jump),
            max(0, least - out, out - most),
        )

    open_space = (
        where
        for where in disc(start, numbers.beacon_jump)
        if all(passable(chart, where.turned(n)) for n in turns)
    )
    graded = {where: faults(where) for where in open_space}
    fewest = min(graded.values())
    return tuple(where for where, found in graded.items() if found == fewest)
