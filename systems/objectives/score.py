"""Points: what a team has lost, and what decides a battle at the round limit."""

from fractions import Fraction

from components.carried_craft import Docked
from components.hull import Hull
from components.identity import BATTLE, Id, Ship
from components.missions import GotThrough
from components.numbers import TableNumbers
from components.salvage import Survivors
from components.sight import LastCloaked
from components.victory import Beacons, CargoPoints, Lost, RoundLimit
from systems.core.fleets import team_of
from systems.core.state import State
from systems.sensors.sight import markers


def starting_points(state: State, team: int) -> int:
    return sum(listed.cost for ship, listed in state.each(Ship) if team_of(state, ship) == team)


def lost_points(state: State, team: int) -> int:
    return sum(
        state.get(ship, Ship).cost
        for ship, _ in state.each(Lost)
        if team_of(state, ship) == team and not _got_through(state, ship)
    )


def _got_through(state: State, ship: Id) -> bool:
    docked = state.find(ship, Docked)
    return state.has(docked.mother if docked else ship, GotThrough)


def points_to_break(state: State, team: int) -> float:
    """How many more the team must lose."""
    limit = state.one(TableNumbers).break_percent * starting_points(state, team) / 100
    return limit - lost_points(state, team)


def breaks_its_fleet(state: State, ship: Id) -> bool:
    """Whether its loss would."""
    return state.get(ship, Ship).cost >= points_to_break(state, team_of(state, ship))


def is_broken(state: State, team: int) -> bool:
    return points_to_break(state, team) <= 0


def score(state: State, team: int) -> Fraction:
    """On a view, a hidden ship counts as it was last seen."""
    total = sum(
        (_conceded(state, ship) for ship, _ in state.each(Ship) if team_of(state, ship) != team),
        Fraction(0),
    )
    if beacons := state.find(BATTLE, Beacons):
        share = Fraction(state.one(TableNumbers).beacon_percent, 100)
        total += beacons.points[team] * share * starting_points(state, team)
    return total + sum(
        booty.points
        for ship, booty in state.each(CargoPoints)
        if team_of(state, ship) == team and not state.has(ship, Lost)
    )


def _conceded(state: State, ship: Id) -> Fraction:
    cost = Fraction(state.get(ship, Ship).cost)
    if _got_through(state, ship):
        return Fraction(0)
    if lost := state.find(ship, Lost):
        return cost / 2 if lost.fate.left else cost * (1 - _relief(state, ship))
    skulked = state.find(ship, LastCloaked)
    if skulked and skulked.round >= state.one(RoundLimit).rounds - 1:
        return cost / 2
    hull = state.find(ship, Hull) or next((m.hull for m in markers(state) if m.ship == ship), None)
    return cost / 2 if hull and 2 * hull.points <= hull.maximum else Fraction(0)


def _relief(state: State, ship: Id) -> Fraction:
    survivors = state.find(ship, Survivors)
    if not (survivors and survivors.saved):
        return Fraction(0)
    most = Fraction(state.one(TableNumbers).saved_crew_percent, 100)
    return most * survivors.saved / survivors.crew
