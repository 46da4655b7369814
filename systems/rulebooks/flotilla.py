"""Flotilla: dice pools from a crew that wears out, and boarding."""

from systems.attacks.firing import FIRING
from systems.attacks.pool_gunnery import POOL_ORDNANCE, PoolGunnery
from systems.attacks.pool_hits import EXPLOSIONS
from systems.boarding.assault import BOARDING
from systems.cargo.flotsam import CARGO, SCOOPING
from systems.cargo.hold import HOLD
from systems.cargo.tenders import TENDERS
from systems.core.rulebook import Rulebook
from systems.core.turns import ACTIVATIONS
from systems.crew.departments import DEPARTMENTS
from systems.crew.standing_orders import STANDING_ORDERS
from systems.crew.support import SUPPORT_ROLLS
from systems.crew.transfers import TRANSFERS
from systems.criticals.system_damage import SYSTEM_DAMAGE
from systems.movement.drives import FIXED_HELM, FLOATING
from systems.movement.moves import MOVEMENT
from systems.objectives.missions import MISSIONS
from systems.ordnance.mines import MINES
from systems.sensors.scanning import SCANNING, STEALTH, scanning_senses
from systems.sensors.sight import HIDING
from systems.shields.pool import SHIELD_POOL

FLOTILLA = Rulebook(
    id="flotilla",
    mechanics=(
        ACTIVATIONS,
        STANDING_ORDERS,
        SHIELD_POOL,
        FLOATING,
        MOVEMENT,
        HOLD,
        SUPPORT_ROLLS,
        SCANNING,
        STEALTH,
        TRANSFERS,
        TENDERS,
        BOARDING,
        MINES,
        FIRING,
        POOL_ORDNANCE,
        SYSTEM_DAMAGE,
        EXPLOSIONS,
        DEPARTMENTS,
        SCOOPING,
        CARGO,
        MISSIONS,
        HIDING,
    ),
    helm=FIXED_HELM,
    gunnery=PoolGunnery(),
    senses=scanning_senses,
)
