"""How good a place is for a ship, in points of expected damage."""

from collections import Counter
from collections.abc import Callable, Generator
from copy import copy
from functools import cached_property, lru_cache, partial
from math import fsum, sqrt
from typing import Self

from components.drones import DroneFlight
from components.hexes import ORIGIN, Hex
from components.identity import BattleInfo, Id, Ship
from components.map import Arc, Position
from components.missions import Goal
from components.sight import Cloaked, Revealed
from components.turns import Turn
from game.ai.beacons import BeaconValue
from game.ai.missions import importance, mission_pulls, mission_weights
from game.ai.search_memory import SearchMemory
from game.ai.upkeep.terms import attractions, lures, upkeep, worth_of_leaving
from game.ai.weights import Weights, priority
from systems.attacks.exposure import Contact, Exposure
from systems.attacks.gunnery import gunnery_of
from systems.boarding.parties import parties_away
from systems.core.beacon_places import beacons
from systems.core.fleets import distance, enemy_craft, enemy_ships, fighting, fleet, in_play, on_map
from systems.core.orders import Order, Targeted
from systems.core.view import View
from systems.movement.geometry import Bearing
from systems.movement.helm import helm_of
from systems.movement.paths import flight_distances
from systems.objectives.beacons import may_count
from systems.objectives.missions import missions
from systems.objectives.score import score
from systems.ordnance.flight import incoming, next_flight

_FLANKS = (Arc.FORE, Arc.PORT, Arc.STARBOARD, Arc.AFT)
_STANDOFF = 4  # AU
_MOST_HEEDED = 8
_MOST_ALLIES = 4


@lru_cache(maxsize=4096)
def after_closing(bearing: Bearing, speed: int) -> tuple[Bearing, ...]:
    """Where an attacker could fire from after its move. From near by it can pick its arc."""
    distance = max(1, bearing.distance - speed)
    arcs = _FLANKS if bearing.distance <= speed + 1 else (bearing.arc,)
    cover = bearing.cover and distance > 1
    return tuple(Bearing(distance, arc, cover, crossfire=bearing.crossfire) for arc in arcs)


def _heeded(view: View, ship: Id) -> list[Id]:
    """In a great battle, only the nearest enemies and those that a mission is about."""
    marked = {
        it for mission in missions(view) if mission.aim is not Goal.BLOCKADE for it in mission.ships
    }
    ships = [it for n, it in enumerate(enemy_ships(view, ship)) if n < _MOST_HEEDED or it in marked]
    return [*ships, *enemy_craft(view, ship)[:_MOST_HEEDED]]


def is_losing(view: View) -> bool:
    return score(view, view.team) < max(score(view, team) for team in view.one(BattleInfo).teams)


def _speed(view: View, entity: Id) -> int:
    if not view.has(entity, Ship):
        flier = view.find(entity, DroneFlight)
        return flier.speed if flier else 0
    return helm_of(view).thrust(view, entity).speeds[0]


class PositionValue:
    def __init__(self, view: View, ship: Id, weights: Weights, search: SearchMemory) -> None:
        self.view, self.ship, self._search = view, ship, search
        self.weights = weights = mission_weights(view, ship, weights)
        self.exposure = Exposure(view, ship, _heeded(view, ship), weights.critical)
        enemies = self.exposure.enemies
        self.foes = [enemy for enemy in enemies if view.has(enemy.id, Ship)]
        self.priorities = self._rank_targets()
        self._speeds = {
            each.id: _speed(self.exposure.ahead, each.id) for each in (self.exposure.own, *enemies)
        }
        self._incoming = incoming(view, ship)
        self._patience = max(0.0, 1 - weights.pressing * view.one(Turn).round)
        if weights.behind and is_losing(view):
            self._patience *= 1 - weights.behind
        self.frailty = frailty = priority(weights, self.exposure.own.defender.stamina)
        # Enemies have other ships to shoot at.
        self._caution = (
            weights.caution * self._patience * frailty / sqrt(len(fleet(view, view.team)))
        )
        self._offence: dict[tuple[Hex, int], tuple[float, float]] = {}
        self._fires: dict[tuple[Hex, int, int], dict[Id, float]] = {}
        self._purpose: dict[Hex, float] = {}

    def _rank_targets(self) -> dict[Id, float]:
        """It ignores the state of this ship, or each change of power could justify the next."""
        return {
            foe.id: priority(self.weights, foe.defender.stamina)
            * importance(self.view, foe.id)
            / (1 + self.weights.tunnel * bool(place))
            for place, foe in enumerate(self.foes)
        }

    def emphasis(self, foe: Id) -> float:
        """How much more this ship's plans make of an enemy than its state and the missions do."""
        stamina = gunnery_of(self.view).defender(self.view, foe).stamina
        plain = priority(self.weights, stamina) * importance(self.view, foe)
        return self.priorities[foe] / plain if plain else 1

    @cached_property
    def holds_fire(self) -> bool:
        """Even on drones and torpedoes, as any shot would give it away."""
        return False

    @property
    def here(self) -> Position:
        return self.exposure.own.position

    def refitted(self, view: View, target: Id | None = None) -> Self:
        """After a change to the ship, and to no enemy but the target."""
        other, own = copy(self), self.exposure.own
        other.view, other.exposure = view, self.exposure.refitted(view, target)
        vars(other).pop("_attractions_left", None)
        other.foes = [enemy for enemy in other.exposure.enemies if enemy.id in self.priorities]
        if target in self.priorities and on_map(view, target):
            other._speeds = self._speeds | {target: _speed(other.exposure.ahead, target)}
        now, hiding = other.exposure.own, (Cloaked, Revealed)
        shifted = any(
            view.has(self.ship, kind) != self.view.has(self.ship, kind) for kind in hiding
        )
        if target or (now.guns, now.shots_left) != (own.guns, own.shots_left):
            other._offence = {}
        if target or shifted or now.defender != own.defender:
            other._fires = {}
        if target or shifted:
            other._purpose = {}
        return other

    @cached_property
    def baseline(self) -> float:
        return self._stance()

    def _stance(self) -> float:
        own = upkeep(self.view, self.ship, self.weights)
        return self.offence(self.here)[0] - self.risk(self.here) + own

    def standing(self, after: View, order: Order) -> Generator[None, None, float]:
        """How the ship stands, where it is, after an order."""
        yield
        if not on_map(after, self.ship):
            return self.baseline + worth_of_leaving(self.view, after, self.ship, self.weights)
        target = order.target if isinstance(order, Targeted) else None
        return self.refitted(after, target)._stance() + self._spoils(after, target)

    def _spoils(self, after: View, target: Id | None) -> float:
        if (
            target is None
            or on_map(after, target)
            or all(it.id != target for it in self.exposure.enemies)
        ):
            return 0.0
        listed = self.view.find(target, Ship)
        return self.weights.prize * listed.cost if listed else self.weights.drone

    def offence(self, place: Position) -> tuple[float, float]:
        """What the ready weapons can do to the best target: from the place, and after closing."""
        if known := self._offence.get((place.hex, place.layer)):
            return known
        exposure, now, later = self.exposure, 0.0, 0.0
        for foe in self.foes if exposure.own.guns else ():
            bearing, rank = exposure.bearing_on(place, foe), self.priorities[foe.id]
            closed = after_closing(
                self._by_the_way_round(bearing, place, foe), self._speeds[self.ship]
            )[0]
            now = max(now, exposure.dealt(foe, bearing) * rank)
            later = max(later, exposure.dealt(foe, closed) * rank)
        self._offence[place.hex, place.layer] = now, later
        return now, later

    def _by_the_way_round(self, bearing: Bearing, place: Position, enemy: Contact) -> Bearing:
        """An enemy behind a wall of planets is as far off as the way to it is long."""
        if bearing.clear:
            return bearing
        steps = flight_distances(self.exposure.geometry.chart, enemy.position.hex)
        return bearing._replace(distance=steps.get(place.hex, bearing.distance))

    def risk(self, place: Position) -> float:
        return self._caution * fsum(self._fire_at(place).values()) + self.torpedoes(place)

    def drawn_fire(self, place: Position) -> float:
        """What the enemies gain on the best shots that its allies already give them."""
        others, fires = self._shots_at_allies, self._fire_at(place)
        gains = (self.frailty * fires.get(enemy, 0) - shot for enemy, shot in others.items())
        weight = self.weights.drawing_fire * self.weights.caution * self._patience
        return weight * fsum([gain for gain in gains if gain > 0])

    @cached_property
    def _shots_at_allies(self) -> dict[Id, float]:
        """Each ally is taken to be as hard to hit as this ship, which spares working out odds."""
        view, best = self.view, dict[Id, float]()
        allies = [it for it in fleet(view, view.team) if it != self.ship and may_count(view, it)]
        for ally in sorted(allies, key=partial(distance, view, self.ship))[:_MOST_ALLIES]:
            rank = priority(self.weights, gunnery_of(view).defender(view, ally).stamina)
            for enemy, wear in self._fire_at(view.get(ally, Position)).items():
                best[enemy] = max(best.get(enemy, 0), rank * wear)
        return best

    def _fire_at(self, place: Position) -> dict[Id, float]:
        """From each enemy, once it has moved."""
        key = place.hex, place.facing, place.layer
        if (known := self._fires.get(key)) is None:
            unseen = self.view.has(self.ship, Cloaked) and self.exposure.hides(place.hex)
            armed = (it for it in self.exposure.enemies if it.guns and not unseen)
            known = self._fires[key] = {it.id: self._fire_from(it, place) for it in armed}
        return known

    def _fire_from(self, enemy: Contact, place: Position) -> float:
        exposure = self.exposure
        bearing = exposure.geometry.bearing(enemy.position, place, enemy.allies)
        options = after_closing(
            self._by_the_way_round(bearing, place, enemy), self._speeds[enemy.id]
        )
        worst = max([exposure.taken(enemy, option) for option in options])
        return worst if bearing.clear else worst / 2

    def torpedoes(self, place: Position) -> float:
        """One that is outrun now may still arrive later. One that loses sight of us is gone."""
        if not self._incoming or self.exposure.hides(place.hex):
            return 0.0
        strikes = [next_flight(self.view, torpedo, place)[1] for torpedo in self._incoming]
        return self.weights.torpedo * fsum(1.0 if hit else 0.5 for hit in strikes)

    def worth_of_downing(self, torpedo: Id) -> float:
        """One that is chasing this ship or an ally."""
        return self.weights.torpedo

    def may_shed_a_torpedo(self, foe: Contact) -> bool:
        """An officer does not think of that."""
        return False

    def purpose(self, where: Hex) -> float:
        """The pull of the objective and of the enemy."""
        if where not in self._purpose:
            gap = min([steps.get(where, 0) for steps in self._ways_to_the_enemy], default=0)
            lure = fsum([attraction(where) for attraction in (*self._attractions, *self._lures)])
            crowding = self.weights.standoff * max(0, _STANDOFF - gap) * bool(self.foes)
            hunting = self._hunt and self.weights.searching * self._hunt.get(where, 0)
            self._purpose[where] = (
                self.weights.for_objective * self.objective(where)
                + self.weights.for_shots * (lure - self.weights.closing * gap - crowding)
                - self.weights.for_safety * self.weights.sharing * self._crowds[where]
                - (hunting or 0)
            )
        return self._purpose[where]

    @cached_property
    def _crowds(self) -> Counter[Hex]:
        # It has reason to stay beside a ship that its people have boarded.
        welcome = {self.ship, *(prize for prize, _ in parties_away(self.view, self.ship))}
        others = (it for it in fighting(self.view) if it not in welcome and on_map(self.view, it))
        return Counter(self.view.get(it, Position).hex for it in others)

    def aside(self, where: Hex) -> float:
        """The pull of all that is neither a fight nor a beacon."""
        pulls = fsum([pull(where) for pull in (*self._attractions_left, *self._errands)])
        return pulls - (self.weights.searching * self._hunt.get(where, 0) if self._hunt else 0)

    @cached_property
    def _attractions(self) -> list[Callable[[Hex], float]]:
        return attractions(self.view, self.ship, self.weights)

    @cached_property
    def _attractions_left(self) -> list[Callable[[Hex], float]]:
        """Worked out again after each refit, as a burn rules out lining up."""
        return attractions(self.view, self.ship, self.weights)

    @cached_property
    def _lures(self) -> list[Callable[[Hex], float]]:
        return lures(self.view, self.ship, self.weights)

    def lure(self, where: Hex) -> float:
        """Of a ram or a prize."""
        return fsum([pull(where) for pull in self._lures])

    @cached_property
    def _ways_to_the_enemy(self) -> list[dict[Hex, int]]:
        return [flight_distances(self.exposure.geometry.chart, goal) for goal in self._sought()]

    def _sought(self) -> list[Hex]:
        """Enemies in sight, or else the beacons."""
        return [foe.position.hex for foe in self.foes] or [it.hex for it in beacons(self.view)]

    @cached_property
    def _hunt(self) -> dict[Hex, int] | None:
        """The way to the next place to look, if there is no other call or its quarry is hidden."""
        view = self.view
        ours = (it for it in missions(view) if it.team == view.team)
        hidden = any(
            in_play(view, it) and not on_map(view, it) for each in ours for it in each.ships
        )
        if self._sought() and not hidden:
            return None
        goal = self._search.next_place(view, self.ship) or ORIGIN
        return flight_distances(self.exposure.geometry.chart, goal)

    def objective(self, where: Hex) -> float:
        """The pull of the beacons and the missions."""
        return self.at_beacon(where) + fsum([pull(where) for pull in self._errands])

    @cached_property
    def _errands(self) -> list[Callable[[Hex], float]]:
        return [*mission_pulls(self.view, self.ship, self.weights)]

    @cached_property
    def _beacons(self) -> BeaconValue | None:
        return BeaconValue(self.view, self.ship, self.weights) if beacons(self.view) else None

    def at_beacon(self, where: Hex) -> float:
        return self._beacons.at(where, self.view.has(self.ship, Cloaked)) if self._beacons else 0.0
