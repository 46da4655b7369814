"""The damage that one ship can expect to do to another, as a table."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from components.drones import DroneFlight
from components.identity import Aboard, Craft, Id
from components.map import Arc
from components.posts import ram_weapon_of
from components.weapons import Warhead
from game.ai.lookahead.board import ASPECTS, RANGES, Ints
from game.ai.lookahead.settings import ONE, POINT, playout_numbers, whole
from game.ai.upkeep.terms import chance_to_fight_on
from systems.attacks.exposure import Contact
from systems.attacks.firing import gun_named, ready_guns
from systems.attacks.forecast import Forecast, bearing_guns, expected_wear, glance, quick_forecast
from systems.attacks.gunnery import Gun, Target, gunnery_of
from systems.core.chance import Sampler
from systems.core.fleets import on_map
from systems.core.table import Table
from systems.core.view import View
from systems.drones.launching import deploy
from systems.movement.geometry import Bearing

_CLOSE = Bearing(1, Arc.FORE)

Row = tuple[int, ...]  # by sighting


class Wear(NamedTuple):
    forecast: Row  # which is what an officer goes by
    likely: Row  # without the torpedoes that will not arrive
    lands: Row  # the chance that it does any damage at all


def drone_guns(view: View, ship: Id) -> tuple[Gun, ...]:
    """Those in the bay count too, as they launch themselves."""
    sketch = view.sketch()
    for drone, bay in view.each(Aboard):
        if bay.ship == ship and view.has(drone, DroneFlight):
            deploy(Table(sketch, Sampler()), ship, drone)
    view = sketch.finished()
    drones = (it for it, craft in view.each(Craft) if craft.owner == ship and on_map(view, it))
    return tuple(gun for it in drones for gun in ready_guns(view, it))


def drone_wear(drones: tuple[Gun, ...], target: Target) -> int:
    """They follow their quarry, so it is the same wherever their ship goes."""
    return whole(POINT * expected_wear(drones, target, _CLOSE))


def wear_by_sighting(view: View, own: Contact, target: Target) -> Wear:
    astray = ONE - playout_numbers(view.rules.id).torpedoes
    guns = _gunfire(tuple(own.guns), own.shots_left, target, astray)
    if not (ram := _finishing_ram(view, own.id, target)) or POINT * ram.wear <= guns.likely[0]:
        return guns
    wear, lands = whole(POINT * ram.wear), whole(ONE * float(ram.hit))
    return Wear((wear, *guns.forecast[1:]), (wear, *guns.likely[1:]), (lands, *guns.lands[1:]))


@lru_cache(maxsize=1024)
def _gunfire(guns: tuple[Gun, ...], shots: int | None, target: Target, astray: int) -> Wear:
    """The attacker finds the weaker side."""
    arc = _weaker_side(guns, shots, target)

    def row(measure: Callable[[Bearing], float]) -> Row:
        return *(whole(measure(it)) for it in _sightings(arc)), *[0] * RANGES

    def forecast(bearing: Bearing) -> float:
        return POINT * expected_wear(guns, target, bearing, shots)

    def likely(bearing: Bearing) -> float:
        flying = expected_wear([it for it in guns if it.flies], target, bearing, shots)
        return max(0, forecast(bearing) - POINT * flying * astray / ONE)

    def lands(bearing: Bearing) -> float:
        misses = Fraction(1)
        for gun in bearing_guns(guns, target, bearing)[:shots]:
            if odds := glance(gun, target, bearing):
                arrives = Fraction(ONE - astray * gun.flies, ONE)
                misses *= 1 - arrives * (1 - odds.total_loss.get(0, 0))
        return float(ONE * (1 - misses))

    return Wear(row(forecast), row(likely), row(lands))


@cache
def _sightings(arc: Arc) -> tuple[Bearing, ...]:
    """All but those that are blocked."""
    return tuple(
        Bearing(away, arc if away else Arc.UP, cover)
        for cover in (False, True)
        for away in range(RANGES)
    )


def _finishing_ram(view: View, ship: Id, target: Target) -> Forecast | None:
    """Any other ram costs about as much as it gains."""
    prows = (it for it in gunnery_of(view).weapons(view, ship) if it.id == ram_weapon_of(ship))
    odds = next((glance(it, target, Bearing(0, Arc.UP)) for it in prows), None)
    return odds if odds and odds.wear >= odds.hit * (target.stamina - 1) else None


def spare_share(own: Contact) -> int:
    """Of the fire that a target turns out not to need, what can go to another."""
    guns = len([it for it in own.guns if not it.flies][: own.shots_left])
    return ONE * max(0, guns - 1) // max(1, guns)


def torpedo_wear(view: View, torpedo: Id, target: Target) -> float:
    """If it strikes. It is 0 if the tube that launched it cannot be seen."""
    owner, tube = view.get(torpedo, Craft).owner, view.get(torpedo, Warhead).weapon
    if not (gun := on_map(view, owner) and gun_named(view, owner, tube)):
        return 0
    odds = quick_forecast((gun.shot(target, _CLOSE),), target.dummy)
    return odds.wear / odds.hit if odds.hit else 0


def _weaker_side(guns: tuple[Gun, ...], shots: int | None, target: Target) -> Arc:
    return max(
        (Arc.FORE, Arc.PORT), key=lambda it: expected_wear(guns, target, Bearing(1, it), shots)
    )


def crossfire_factor(own: Contact, target: Contact) -> int:
    crossed = own.wear_on(target, _CLOSE._replace(crossfire=True))
    return ratio(crossed, own.wear_on(target, _CLOSE))


def present_factors(own: Contact, usual: Target, present: Target) -> Ints:
    """By sighting and aspect: for how a target faces, and an evasion that lasts until it acts."""
    return _present_factors(tuple(own.guns), own.shots_left, own.critical, usual, present)


@lru_cache(maxsize=1024)
def _present_factors(
    guns: tuple[Gun, ...], shots: int | None, critical: float, usual: Target, present: Target
) -> Ints:
    def wear(target: Target, bearing: Bearing, critical: float = 0) -> float:
        return expected_wear(guns, target, bearing, shots, critical)

    arc = _weaker_side(guns, shots, usual)
    by_sighting = [
        ONE if present == usual else ratio(wear(present, it), wear(usual, it))
        for it in _sightings(arc)
    ]
    plain = wear(present, Bearing(1, arc), critical)
    by_aspect = [
        ratio(wear(present, it, critical), plain) if it.distance else ONE for it in ASPECTS
    ]
    found: Ints = np.outer(by_sighting + [ONE] * RANGES, by_aspect) // ONE
    return found


def ratio(changed: float, plain: float) -> int:
    return whole(ONE * changed / plain) if plain else ONE


def stamina_inside(view: View, ship: Contact) -> float:
    """The damage that it can be expected to take once its hull is gone."""
    surface = ship.defender.surface
    most: int = ship.defender.stamina - surface.hull - surface.buffer
    return most * chance_to_fight_on(view, ship.id)


def stamina_of(view: View, ship: Contact) -> float:
    surface = ship.defender.surface
    return float(surface.hull + surface.buffer + stamina_inside(view, ship))
