"""Rounds, initiative and alternating activations."""

from dataclasses import dataclass

from components.identity import BATTLE, Allegiance, Id, Ship
from components.turns import Activated, Deploying, Evacuating, Turn
from components.victory import Outcome
from systems.core.events import Event
from systems.core.fleets import in_play, on_map, team_of
from systems.core.moments import Moment
from systems.core.orders import asked
from systems.core.state import State, derived
from systems.core.table import Table


@dataclass(frozen=True)
class ActivationBegan(Event):
    public = True


def waiting(state: State, team: int) -> list[Id]:
    """The team's ships that have yet to finish an activation this round."""
    ships = state.columns[Ship]
    return [ship for ship in ships if team_of(state, ship) == team and may_act(state, ship)]


def next_team(state: State) -> int | None:
    """After the one whose turn it is. None if no ship is left to act in this round."""
    turn = state.one(Turn)
    after = turn.initiative.index(turn.team) + 1
    order = turn.initiative[after:] + turn.initiative[:after]
    return next((team for team in order if waiting(state, team)), None)


def may_act(state: State, ship: Id) -> bool:
    if deploying := state.columns[Deploying]:
        return ship in deploying
    return (in_play(state, ship) or state.has(ship, Evacuating)) and not state.has(ship, Activated)


def acting_ship(state: State) -> Id | None:
    """The ship that must give the next order, unless a team has yet to pick one."""
    return asked(state) or state.one(Turn).active


@derived
def sides_to_act(state: State) -> tuple[int, ...]:
    """The sides that may give the next order: several, if allies have yet to pick a ship."""
    if state.has(BATTLE, Outcome):
        return ()
    if acting := acting_ship(state):
        return (state.get(acting, Allegiance).side,)
    ships = waiting(state, state.one(Turn).team)
    return tuple(sorted({state.get(ship, Allegiance).side for ship in ships}))


def is_under_way(state: State, ship: Id) -> bool:
    """An activation in which a ship is only placed, or abandoned, sets nothing off."""
    return on_map(state, ship) and not state.has(ship, Deploying)


def open_activation(table: Table, ship: Id) -> None:
    table.update(BATTLE, Turn, active=ship)
    table.emit(ActivationBegan(ship))
    if is_under_way(table, ship):
        table.announce(Moment.ACTIVATION_START, ship)
