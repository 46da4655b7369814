"""A beacon run: a longer move that ends at a beacon, and takes the place of the ship's attacks."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import MappingProxyType

from components.hexes import Hex
from components.identity import BATTLE, Id
from components.numbers import BeaconRunNumbers
from components.weapons import Fired
from systems.attacks.gunnery import gunnery_of
from systems.core.beacon_places import beacon_hexes, beacons, near_a_beacon, scores_this_round
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View
from systems.movement.helm import Thrust
from systems.movement.moves import Move, Route, Routes, routes, thrust_left


def run_bonus(state: State, speed: int) -> int:
    """The AU that a run adds to a move of this length."""
    numbers = state.find(BATTLE, BeaconRunNumbers)
    return numbers.further if numbers and speed >= numbers.least_speed else 0


def _run_thrust(state: State, ship: Id) -> Thrust:
    if not (state.has(BATTLE, BeaconRunNumbers) and beacons(state)):
        return Thrust.refused("This battle has no beacon runs")
    if not scores_this_round(state):
        return Thrust.refused("The beacons do not score in this round")
    if (usual := thrust_left(state, ship)).refusal:
        return usual
    if any(state.has(it.id, Fired) for it in gunnery_of(state).weapons(state, ship)):
        return Thrust.refused("It has attacked")
    if not (bonus := run_bonus(state, max(usual.speeds))):
        return Thrust.refused("It is too slow")
    return Thrust(tuple(speed and speed + bonus for speed in usual.speeds))


@dataclass(frozen=True)
class BeaconRun(Move):
    def thrust(self, state: State) -> Thrust:
        return _run_thrust(state, self.ship)

    def effort(self, state: State) -> int:
        return max(1, super().effort(state) - state.one(BeaconRunNumbers).further)

    def refusal(self, view: View) -> str | None:
        if reason := super().refusal(view):
            return reason
        return None if near_a_beacon(view, self.path[-1]) else "A run ends at a beacon"

    def resolve(self, table: Table) -> None:
        for weapon in gunnery_of(table).weapons(table, self.ship):
            table.put(weapon.id, Fired(on_a_run=True))
        table.emit(ShipActed(self.ship, "runs for a beacon", "beacon", "beacon run"))
        super().resolve(table)


@derived
def runs(state: State, ship: Id) -> Mapping[Hex, Route]:
    """To the hexes at a beacon that an ordinary move cannot reach."""
    if (thrust := _run_thrust(state, ship)).refusal:
        return MappingProxyType({})
    ways, usual = Routes(state, ship, thrust), routes(state, ship)
    goals = (it for it in filter(beacon_hexes(state).__contains__, ways) if it not in usual)
    return MappingProxyType({it: ways[it]._replace(kind=BeaconRun) for it in goals})


@derived
def routes_and_runs(state: State, ship: Id) -> Mapping[Hex, Route]:
    usual, further = routes(state, ship), runs(state, ship)
    return MappingProxyType({**usual, **further}) if further else usual


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    def candidates() -> Iterator[Choice]:
        return (Choice(route.order(ship), value=at) for at, route in runs(view, ship).items())

    def blocked() -> str:
        return _run_thrust(view, ship).refusal or "It would reach no more of the beacons"

    if (numbers := view.find(BATTLE, BeaconRunNumbers)) and beacons(view):
        about = f"Move up to {numbers.further} AU further, to a beacon, instead of attacking."
        label = Group.RUN.value
        yield Offer(view, Group.RUN, label, "beacon", Pick.HEX, candidates, about, blocked=blocked)


BEACON_RUNS = Mechanic(orders=(BeaconRun,), offers={Group.RUN: _offer})
