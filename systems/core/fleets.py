"""Who is still in the battle, and how a ship leaves it."""

from dataclasses import dataclass

from components.boarding import Boarded
from components.carried_craft import Docked
from components.identity import Allegiance, Craft, Id, Ship
from components.map import Position
from components.missions import Reinforcement
from components.salvage import Castaways
from components.victory import Fate, Lost
from systems.core.events import Event, Namer
from systems.core.moments import Moment
from systems.core.state import State, derived
from systems.core.table import Table


def team_of(state: State, entity: Id) -> int:
    team: int = state.columns[Allegiance][entity].team
    return team


def in_play(state: State, ship: Id) -> bool:
    columns = state.columns
    return not (ship in columns[Lost] or ship in columns[Docked] or ship in columns[Reinforcement])


@derived
def fighting(state: State) -> tuple[Id, ...]:
    """Ships in play, seen or unseen."""
    return tuple(ship for ship in state.columns[Ship] if in_play(state, ship))


@derived
def fleet(state: State, team: int) -> tuple[Id, ...]:
    return tuple(ship for ship in fighting(state) if team_of(state, ship) == team)


def on_map(state: State, entity: Id) -> bool:
    """Whether the entity is in the fight at a known place."""
    return entity in state.columns[Position] and entity not in state.columns[Lost]


@derived
def enemy_ships(state: State, entity: Id) -> tuple[Id, ...]:
    """The enemy ships whose place is known, nearest first."""
    return tuple(_nearest_enemies(state, entity, Ship))


@derived
def enemy_craft(state: State, entity: Id) -> tuple[Id, ...]:
    """Those that may be fired on, which survivors may not."""
    return tuple(
        it for it in _nearest_enemies(state, entity, Craft) if not state.has(it, Castaways)
    )


def _nearest_enemies(state: State, entity: Id, kind: type[object]) -> list[Id]:
    team, here = team_of(state, entity), state.get(entity, Position).hex
    found = [e for e in state.columns[kind] if on_map(state, e) and team_of(state, e) != team]
    if len(found) < 2:
        return found
    return sorted(found, key=lambda enemy: here.distance(state.get(enemy, Position).hex))


def allies_within(state: State, ship: Id, reach: int) -> list[Id]:
    others = (ally for ally in fleet(state, team_of(state, ship)) if ally != ship)
    return [ally for ally in others if distance(state, ship, ally) <= reach]


def distance(state: State, entity: Id, other: Id) -> int:
    return state.get(entity, Position).hex.distance(state.get(other, Position).hex)


@dataclass(frozen=True)
class ShipLost(Event):
    fate: Fate
    cause: str

    public = True
    alarming = True

    def tell(self, name: Namer) -> str:
        verbs = {Fate.SURRENDERED: "surrenders", Fate.WITHDRAWN: "withdraws", Fate.JUMPED: "jumps"}
        return f"{name(self.subject)} {verbs.get(self.fate, f'is {self.fate.label}')}: {self.cause}"


def lose(table: Table, ship: Id, fate: Fate, cause: str) -> None:
    """Takes a ship out of the fight. One that did not leave stays on the map as a hulk."""
    table.put(ship, Lost(fate, cause))
    if fate.left:
        table.drop(ship, Position)
    table.emit(ShipLost(ship, fate, cause))
    table.announce(Moment.LOST, ship)


def held_by_boarders(state: State, ship: Id, room: str) -> bool:
    boarded = state.columns[Boarded]
    return ship in boarded and boarded[ship].holds(room)
