"""The damage that one ship can expect to do to another, as a table."""

from functools import lru_cache

from components.identity import Craft, Id
from components.map import Arc
from game.ai.lookahead.board import RANGES
from game.ai.lookahead.settings import ONE, POINT, playout_numbers
from systems.attacks.exposure import Contact
from systems.attacks.firing import ready_guns
from systems.attacks.forecast import expected_wear
from systems.attacks.gunnery import Gun, Target
from systems.core.fleets import on_map
from systems.core.view import View
from systems.movement.geometry import Bearing

_CLOSE = Bearing(1, Arc.FORE)
_DRONE_REACH = 4  # AU from its ship, within which a drone is taken to join in


def drone_guns(view: View, ship: Id) -> tuple[Gun, ...]:
    drones = (it for it, craft in view.each(Craft) if craft.owner == ship and on_map(view, it))
    return tuple(gun for it in drones for gun in ready_guns(view, it))


def wear_by_sighting(view: View, own: Contact, target: Target) -> tuple[int, ...]:
    arriving = playout_numbers(view.rules.id).torpedoes
    return _table(tuple(own.guns), drone_guns(view, own.id), own.shots_left, target, arriving)


@lru_cache(maxsize=1024)
def _table(
    guns: tuple[Gun, ...], drones: tuple[Gun, ...], shots: int | None, target: Target, arriving: int
) -> tuple[int, ...]:
    """The attacker finds the weaker side, and cover costs the same share at every range."""
    torpedoes = [it for it in guns if it.flies]

    def wear(bearing: Bearing) -> int:
        lost = expected_wear(torpedoes, target, bearing, shots) * (ONE - arriving) / ONE
        return int(POINT * max(0, expected_wear(guns, target, bearing, shots) - lost))

    arc = _weaker_side(guns, shots, target)
    plain = [wear(Bearing(away, arc if away else Arc.UP)) for away in range(RANGES)]
    covered = wear(Bearing(2, arc, cover=True))
    in_cover = [it * covered // max(1, plain[2]) for it in plain]
    help = int(POINT * expected_wear(drones, target, Bearing(1, arc)))
    return *(it + help * (n % RANGES <= _DRONE_REACH) for n, it in enumerate(plain + in_cover)), 0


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
    return int(ONE * changed / plain) if plain else ONE
