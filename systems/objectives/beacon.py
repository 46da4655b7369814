"""Holding a beacon."""

from dataclasses import dataclass

from components.hexes import Hex
from components.identity import BATTLE, BattleInfo
from components.map import Position
from components.numbers import TableNumbers
from components.sight import Cloaked
from components.victory import Beacon
from systems.core.events import Event, Namer
from systems.core.fleets import fighting, on_map, team_of
from systems.core.state import State
from systems.core.table import Table


@dataclass(frozen=True)
class BeaconHeld(Event):
    team: int
    holder: str
    points: int

    notable = True

    def tell(self, name: Namer) -> str:
        return f"Beacon held by {self.holder}: {self.points}"


def holds_beacon(state: State, where: Hex) -> bool:
    beacon = state.find(BATTLE, Beacon)
    return beacon is not None and where.distance(beacon.hex) <= state.one(TableNumbers).beacon_reach


def teams_at_beacon(state: State) -> set[int]:
    return {
        team_of(state, ship)
        for ship in fighting(state)
        if on_map(state, ship)
        and not state.has(ship, Cloaked)
        and holds_beacon(state, state.get(ship, Position).hex)
    }


def score_beacon(table: Table) -> int | None:
    """Gives a point to a team that is alone at the beacon. Returns that team if it has won."""
    present = teams_at_beacon(table)
    if len(present) != 1:
        return None
    team = present.pop()
    points = list(table.one(Beacon).points)
    points[team] += 1
    table.update(BATTLE, Beacon, points=tuple(points))
    table.emit(BeaconHeld(BATTLE, team, table.one(BattleInfo).team_name(team), points[team]))
    return team if points[team] >= table.one(TableNumbers).beacon_goal else None
