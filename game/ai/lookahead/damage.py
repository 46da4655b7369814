"""The damage that one ship can expect to do to another, as a table."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from components.identity import Craft, Id
from components.map import Arc
from components.posts import ram_weapon_of
from components.weapons import Warhead
from game.ai.lookahead.board import RANGES
from game.ai.lookahead.settings import ONE, POINT, playout_numbers, whole
from systems.attacks.exposure import Contact
from systems.attacks.firing import gun_named, ready_guns
from systems.attacks.forecast import expected_wear, glance, quick_forecast
from systems.attacks.gunnery import Gun, Target, gunnery_of
from systems.core.fleets import on_map
from systems.core.view import View
from systems.movement.geometry import Bearing
from systems.ordnance.flight import incoming

_CLOSE = Bearing(1, Arc.FORE)
_DRONE_REACH = 4  # AU from its ship, within which a drone is taken to join in

Row = tuple[int, ...]  # by sighting


class Wear(NamedTuple):
    forecast: Row  # which is what an officer goes by
    likely: Row  # with its drones' fire, and without the torpedoes that will not arrive


def drone_guns(view: View, ship: Id) -> tuple[Gun, ...]:
    drones = (it for it, craft in view.each(Craft) if craft.owner == ship and on_map(view, it))
    return tuple(gun for it in drones for gun in ready_guns(view, it))


def wear_by_sighting(view: View, own: Contact, target: Target) -> Wear:
    forecast, torpedoes, drones = _tables(
        tuple(own.guns), drone_guns(view, own.id), own.shots_left, target
    )
    astray = ONE - playout_numbers(view.rules.id).torpedoes
    likely = [
        max(0, it - flying * astray // ONE) + more
        for it, flying, more in zip(forecast, torpedoes, drones, strict=True)
    ]
    ram = _finishing_ram(view, own.id, target)
    return Wear((max(ram, forecast[0]), *forecast[1:]), (max(ram, likely[0]), *likely[1:]))


@lru_cache(maxsize=1024)
def _tables(
    guns: tuple[Gun, ...], drones: tuple[Gun, ...], shots: int | None, target: Target
) -> tuple[Row, Row, Row]:
    """The attacker finds the weaker side, and cover costs the same share at every range."""
    arc = _weaker_side(guns, shots, target)

    def row(ready: Sequence[Gun]) -> Row:
        bearings = (Bearing(away, arc if away else Arc.UP) for away in range(RANGES))
        plain = [whole(POINT * expected_wear(ready, target, it, shots)) for it in bearings]
        covered = whole(POINT * expected_wear(ready, target, Bearing(2, arc, cover=True), shots))
        return *plain, *(it * covered // max(1, plain[2]) for it in plain), 0

    more = whole(POINT * expected_wear(drones, target, Bearing(1, arc)))
    near = [more * (it <= _DRONE_REACH) for it in range(RANGES)]
    return row(guns), row([it for it in guns if it.flies]), (*near, *near, 0)


def _finishing_ram(view: View, ship: Id, target: Target) -> int:
    """Any other ram costs about as much as it gains."""
    prows = (it for it in gunnery_of(view).weapons(view, ship) if it.id == ram_weapon_of(ship))
    odds = next((glance(it, target, Bearing(0, Arc.UP)) for it in prows), None)
    return whole(POINT * odds.wear) if odds and odds.wear >= odds.hit * (target.stamina - 1) else 0


def spare_share(view: View, own: Contact) -> int:
    """Of the fire that a target turns out not to need, what can go to another."""
    guns = len([it for it in own.guns if not it.flies][: own.shots_left])
    guns += len(drone_guns(view, own.id))
    return ONE * max(0, guns - 1) // max(1, guns)


def inbound_wear(view: View, target: Contact) -> int:
    """From the torpedoes that are chasing it, if all of them strike."""
    total = 0.0
    for torpedo in incoming(view, target.id):
        owner, tube = view.get(torpedo, Craft).owner, view.get(torpedo, Warhead).weapon
        if gun := on_map(view, owner) and gun_named(view, owner, tube):
            odds = quick_forecast((gun.shot(target.defender, _CLOSE),), target.defender.dummy)
            total += odds.wear / odds.hit if odds.hit else 0
    return whole(POINT * total)


def _weaker_side(guns: tuple[Gun, ...], shots: int | None, target: Target) -> Arc:
    return max(
        (Arc.FORE, Arc.PORT), key=lambda it: expected_wear(guns, target, Bearing(1, it), shots)
    )


def crossfire_factor(own: Contact, target: Contact) -> int:
    crossed = own.wear_on(target, _CLOSE._replace(crossfire=True))
    return _ratio(crossed, own.wear_on(target, _CLOSE))


def defence_factor(own: Contact, usual: Contact, present: Target) -> int:
    """For what lasts only until the target's next activation, such as an evasion."""
    if present == usual.defender:
        return ONE
    now = expected_wear(own.guns, present, _CLOSE, own.shots_left)
    return _ratio(now, own.wear_on(usual, _CLOSE))


def _ratio(changed: float, plain: float) -> int:
    return whole(ONE * changed / plain) if plain else ONE
