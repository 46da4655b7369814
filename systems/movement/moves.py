"""A ship's move: where it may go, which way it then faces, and leaving the map."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import pairwise
from types import MappingProxyType
from typing import NamedTuple

from components.hexes import COMPASS, ORIGIN, Hex, turns_between
from components.identity import Id, Ship
from components.map import HexMap, Moved, Position
from components.sight import Cloaked, Probe, Undiscovered
from components.victory import Fate
from systems.core.events import Event, Namer
from systems.core.fleets import enemy_ships, fighting, lose, on_map, team_of
from systems.core.mechanic import Mechanic, Peril, Stat, perils_of
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, OnDemand, Pick, only
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View
from systems.movement.geometry import Geometry, off_course
from systems.movement.helm import Thrust, helm_of
from systems.movement.paths import Path, approaches, flight_path, passable, path_cost
from systems.sensors.sight import in_sight, reveal


@dataclass(frozen=True)
class Stepped(Event):
    """One hex of a move or a flight. A team sees only the steps that end in its sight."""


@dataclass(frozen=True)
class Halted(Event):
    """The end of a ship's move."""

    label: str

    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} moves to {self.label}"


@dataclass(frozen=True)
class Turned(Event):
    pass


def thrust_left(state: State, ship: Id) -> Thrust:
    if state.has(ship, Moved):
        return Thrust.refused("Already moved")
    return helm_of(state).thrust(state, ship)


def _enemies_on_map(state: State, ship: Id) -> list[Id]:
    team = team_of(state, ship)
    return [s for s in fighting(state) if team_of(state, s) != team and on_map(state, s)]


def top_layer(state: State, entity: Id, where: Hex) -> int:
    """The layer that a newcomer to a hex takes: above the enemies there that it can see.

    Layers are public, so counting anything else could give a hidden thing away.
    """
    team, is_ship = team_of(state, entity), state.has(entity, Ship)
    layers = (
        at.layer
        for other, at in state.each(Position)
        if at.hex == where and team_of(state, other) != team and not state.has(other, Undiscovered)
        if (is_ship and not state.has(other, Probe)) or in_sight(state, team, other)
    )
    return 1 + max(layers, default=-1)


def occupy(table: Table, ship: Id, there: Hex, facing: int) -> bool:
    """Puts a ship in a hex, and finds any enemy that was cloaked there. True if it meets one."""
    met = [
        other for other in _enemies_on_map(table, ship) if table.get(other, Position).hex == there
    ]
    table.put(ship, Position(there, facing, top_layer(table, ship, there)))
    for enemy in met:
        if table.has(enemy, Cloaked):
            reveal(table, enemy)
    return bool(met)


def enter(table: Table, ship: Id, there: Hex, facing: int) -> bool:
    """One step of a ship. False if it meets an enemy there."""
    course = table.get(ship, Position).hex.facing_to(there)
    met = occupy(table, ship, there, facing)
    table.put(ship, Moved(course))
    table.announce(Moment.STEPPED, ship)
    table.emit(Stepped(ship))
    table.announce(Moment.ARRIVED, ship)
    return not met


def _can_go_on(state: State, ship: Id) -> bool:
    return on_map(state, ship) and not helm_of(state).thrust(state, ship).refusal


def drift(table: Table, ship: Id) -> None:
    """A ship without engines goes 1 AU ahead, if it has not moved and there is room."""
    here = table.get(ship, Position)
    ahead = here.hex.step(here.facing)
    if not table.has(ship, Moved) and passable(table.one(HexMap), ahead):
        enter(table, ship, ahead, here.facing)


def tow(table: Table, thing: Id, towards: Id) -> None:
    """Drags a ship or a craft 1 AU, without turning it."""
    here, goal = table.get(thing, Position), table.get(towards, Position).hex
    for there in flight_path(table.one(HexMap), here.hex, goal, 1):
        table.put(thing, Position(there, here.facing, top_layer(table, thing, there)))
        table.emit(Stepped(thing))


def fly(table: Table, craft: Id, path: Path) -> None:
    for there in path:
        course = table.get(craft, Position).hex.facing_to(there)
        table.put(craft, Position(there, course, top_layer(table, craft, there)))
        table.emit(Stepped(craft))


@dataclass(frozen=True)
class Move(Order):
    path: Path
    facing: int

    def thrust(self, state: State) -> Thrust:
        return thrust_left(state, self.ship)

    def effort(self, state: State) -> int:
        """The AU that its own engines pay for."""
        return path_cost(Geometry.of(state), self.path)

    def refusal(self, view: View) -> str | None:
        thrust = self.thrust(view)
        if thrust.refusal:
            return thrust.refusal
        geometry = Geometry.of(view)
        steps = list(pairwise((view.get(self.ship, Position).hex, *self.path)))
        if not steps or any(here.distance(there) != 1 for here, there in steps):
            return "A path goes from hex to hex"
        if not all(passable(geometry.chart, there) for there in self.path):
            return "The path leaves open space"
        if any(
            view.get(e, Position).hex in self.path[:-1] for e in _enemies_on_map(view, self.ship)
        ):
            return "Entering an enemy's hex ends the move"
        if thrust.boost_for(path_cost(geometry, self.path)) is None:
            return "Too far"
        return _facing_refusal(self.facing, Hex.facing_to(*steps[-1]))

    def resolve(self, table: Table) -> None:
        helm_of(table).burn(table, self.ship, self.effort(table))
        for number, there in enumerate(self.path, 1):
            course = table.get(self.ship, Position).hex.facing_to(there)
            last = number == len(self.path)
            clear = enter(table, self.ship, there, self.facing if last else course)
            if last or not (clear and _can_go_on(table, self.ship)):
                break
        table.emit(Halted(self.ship, table.one(HexMap).label(table.get(self.ship, Position).hex)))


@dataclass(frozen=True)
class Face(Order):
    """Trims the facing after a move, or turns on the spot instead of moving."""

    facing: int

    def refusal(self, view: View) -> str | None:
        if moved := view.find(self.ship, Moved):
            return _facing_refusal(self.facing, moved.course)
        course = view.get(self.ship, Position).facing
        return thrust_left(view, self.ship).refusal or _facing_refusal(self.facing, course)

    def resolve(self, table: Table) -> None:
        if not table.has(self.ship, Moved):
            helm_of(table).burn(table, self.ship, 0)
            table.put(self.ship, Moved(table.get(self.ship, Position).facing))
        table.update(self.ship, Position, facing=self.facing)
        table.emit(Turned(self.ship))


def _facing_refusal(facing: int, course: int) -> str | None:
    if facing in range(6) and turns_between(facing, course) <= 1:
        return None
    return "A ship faces within 60° of its course"


@dataclass(frozen=True)
class Withdraw(Order):
    def refusal(self, view: View) -> str | None:
        if not view.one(HexMap).on_edge(view.get(self.ship, Position).hex):
            return "Only from the edge of the map"
        return helm_of(view).thrust(view, self.ship).refusal

    def resolve(self, table: Table) -> None:
        lose(table, self.ship, Fate.WITHDRAWN, "it left the map")


class Route(NamedTuple):
    path: Path
    facing: int
    boost: int  # points of power that the move would take
    kind: type[Move] = Move

    def order(self, ship: Id) -> Move:
        return self.kind(ship, self.path, self.facing)


class Routes(Mapping[Hex, Route]):
    """The default way to each hex in reach: least power, least harm, then the best facing."""

    def __init__(self, view: State, ship: Id, thrust: Thrust) -> None:
        start, furthest = view.get(ship, Position).hex, max(thrust.speeds)
        self._foes = [view.get(enemy, Position).hex for enemy in enemy_ships(view, ship)]
        # Leaving out those that cannot bar a way lets more positions share one answer.
        stops = frozenset([it for it in self._foes if start.distance(it) < furthest])
        ways = partial(approaches, Geometry.of(view), frozenset([start]), furthest)
        self._reach = ways(stops)
        self._harmful = _harmful_terrain(view, ship).intersection(self._reach)
        self._detours = ways(stops | self._harmful) if self._harmful else {}
        self._boosts = [thrust.boost_for(cost) or 0 for cost in range(furthest + 1)]
        self._found: dict[Hex, Route] = {}

    def __getitem__(self, goal: Hex) -> Route:
        if goal not in self._found:
            self._found[goal] = self._best_way(goal)
        return self._found[goal]

    def _best_way(self, goal: Hex) -> Route:
        boosts, best = self._boosts, _best_facings(_nearest_offset(goal, self._foes))
        harm = self._harmful.intersection
        boost, _, _, _, (_, _, facing), path = min(
            (boosts[cost], len(harm(path)), best[course][0], cost, best[course], path)
            for cost, course, path in (*self._reach[goal], *self._detours.get(goal, ()))
        )
        return Route(path, facing, boost)

    def __contains__(self, goal: object) -> bool:
        return goal in self._reach

    def __iter__(self) -> Iterator[Hex]:
        return iter(self._reach)

    def __len__(self) -> int:
        return len(self._reach)


def _harmful_terrain(state: State, ship: Id) -> frozenset[Hex]:
    perils = perils_of(state, ship)
    return frozenset().union(*(it.hexes for it in perils if it.wear and not it.source))


@derived
def routes(view: State, ship: Id) -> Mapping[Hex, Route]:
    thrust = thrust_left(view, ship)
    return MappingProxyType({}) if thrust.refusal else Routes(view, ship, thrust)


def perils_on(perils: Iterable[Peril], path: Path) -> list[Peril]:
    """Those that a ship would meet on the way, and those that it would end its move in."""
    met = []
    for peril in perils:
        entries = sum(it in peril.hexes for it in (path[-1:] if peril.source else path))
        met += [peril] * (min(1, entries) if peril.once else entries)
    return met


def _allowed_facings(course: int) -> tuple[int, ...]:
    return course, (course - 1) % 6, (course + 1) % 6


def _nearest_offset(where: Hex, foes: list[Hex]) -> tuple[int, int]:
    nearest = foes[0] if len(foes) == 1 else min(foes, key=where.distance, default=where)
    return nearest.q - where.q, nearest.r - where.r


@lru_cache(maxsize=4096)
def _errors_towards(offset: tuple[int, int]) -> list[float]:
    return [off_course(ORIGIN, facing, Hex(*offset)) for facing in range(6)]


@lru_cache(maxsize=4096)
def _best_facings(offset: tuple[int, int]) -> list[tuple[float, bool, int]]:
    """For each course: how far off the best facing is, whether it is a turn, and which it is."""
    errors = _errors_towards(offset)
    return [
        min((errors[facing], facing != course, facing) for facing in _allowed_facings(course))
        for course in range(6)
    ]


def _offer_move(view: View, ship: Id) -> Iterator[Offer]:
    def move_to(goal: Hex) -> Choice:
        return Choice(routes(view, ship)[goal].order(ship), value=goal)

    def candidates() -> Iterable[Choice]:
        return OnDemand(move_to, [*routes(view, ship)])

    def blocked() -> str | None:
        return thrust_left(view, ship).refusal

    about = "A ship moves once in its activation, before, between or after its shots."
    yield Offer(view, Group.MOVE, "Move", "move", Pick.HEX, candidates, about, blocked=blocked)


def _offer_facing(view: View, ship: Id) -> Iterator[Offer]:
    def candidates() -> Iterator[Choice]:
        here, moved = view.get(ship, Position), view.find(ship, Moved)
        foes = [view.get(enemy, Position).hex for enemy in enemy_ships(view, ship)]
        allowed = _allowed_facings(moved.course if moved else here.facing)
        errors = _errors_towards(_nearest_offset(here.hex, foes))
        for facing in sorted(allowed, key=errors.__getitem__):
            verb = "Face" if moved or facing != here.facing else "Turn, and keep facing"
            yield Choice(Face(ship, facing), f"{verb} {COMPASS[facing]}", facing)

    about = "Face within 60° of the last step. Turning before moving gives up the move."
    yield Offer(view, Group.FACE, "Turn", "turn", Pick.DIRECTION, candidates, about)


def _offer_withdrawal(view: View, ship: Id) -> Iterator[Offer]:
    about = (
        "The ship leaves this battle as it is, and takes no more harm. It counts towards breaking "
        "its fleet as if it were lost, and concedes half its cost."
    )
    leave = only(Withdraw(ship))
    yield Offer(view, Group.LEAVE, "Withdraw", "withdraw", Pick.NOTHING, leave, about)


def _readout(state: State, ship: Id) -> Iterator[Stat]:
    thrust = helm_of(state).thrust(state, ship)
    cost = Geometry.of(state).numbers.asteroid_cost
    about = f"Hexes it can cross in an activation. Asteroids cost {cost} to enter."
    yield Stat("Move", f"{thrust.speeds[0]} AU", thrust.refusal or about)


MOVEMENT = Mechanic(
    orders=(Move, Face, Withdraw),
    offers={Group.MOVE: _offer_move, Group.FACE: _offer_facing, Group.LEAVE: _offer_withdrawal},
    readout=_readout,
)
