"""Flotilla: dice pools from a crew that wears out."""

from systems.attacks.dice_pool import PoolGunnery
from systems.attacks.firing import FIRING
from systems.core.rulebook import Rulebook
from systems.core.turns import ACTIVATIONS
from systems.crew.departments import DEPARTMENTS
from systems.movement.drives import FIXED_HELM
from systems.movement.moves import MOVEMENT
from systems.sensors.sight import HIDING
from systems.shields.pool import SHIELD_POOL

FLOTILLA = Rulebook(
    id="flotilla",
    mechanics=(ACTIVATIONS, DEPARTMENTS, SHIELD_POOL, MOVEMENT, FIRING, HIDING),
    helm=FIXED_HELM,
    gunnery=PoolGunnery(),
    sensor_reach=lambda state, ship: 0,
)
