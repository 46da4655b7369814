"""Flotilla: dice pools from a crew that wears out, and boarding."""

from systems.attacks.firing import FIRING
from systems.attacks.flotilla.damage_and_explosions import EXPLOSIONS
from systems.attacks.flotilla.gunnery import POOL_ORDNANCE, FlotillaGunnery
from systems.boarding.flotilla.boarding import BOARDING
from systems.cargo.crates_and_survivors import CARGO, PICKING_UP
from systems.cargo.flotilla.hold_and_mining import HOLD
from systems.cargo.flotilla.launching_and_docking import CARRIED_CRAFT
from systems.crew.flotilla.dice_pools_and_stress import DEPARTMENTS
from systems.crew.flotilla.standing_orders import STANDING_ORDERS
from systems.crew.flotilla.support_rolls import SUPPORT_ROLLS
from systems.crew.flotilla.transfers import TRANSFERS
from systems.criticals.flotilla import SYSTEM_DAMAGE
from systems.hazards.flotilla import FLOTILLA_HAZARDS
from systems.movement.flotilla import FIXED_HELM, FLOATING
from systems.movement.moves import MOVEMENT
from systems.objectives.missions import MISSIONS
from systems.ordnance.flotilla import MINES
from systems.rounds.activations import ACTIVATIONS
from systems.rounds.beacon_runs import BEACON_RUNS
from systems.rounds.deployment import DEPLOYMENT
from systems.rulebooks.rulebook import Rulebook
from systems.sensors.flotilla import SCANNING, STEALTH, scanning_senses
from systems.sensors.sight import HIDING
from systems.shields.flotilla import SHIELD_POOL
from systems.voyage.common import COMMON
from systems.voyage.flotilla.away_missions import AWAY_MISSIONS
from systems.voyage.flotilla.crew import CREW
from systems.voyage.flotilla.data import FlotillaVoyageData
from systems.voyage.flotilla.repairs_and_rest import REPAIRS_AND_REST
from systems.voyage.flotilla.table import FlotillaVoyage
from systems.voyage.flotilla.trade import TRADE
from systems.voyage.flotilla.travel_and_fuel import FUEL_DISTANCE, PROVISIONS
from systems.voyage.flotilla.upgrades import UPGRADES
from systems.voyage.table import VoyageRules

FLOTILLA = Rulebook(
    id="flotilla",
    mechanics=(
        ACTIVATIONS,
        DEPLOYMENT,
        STANDING_ORDERS,
        SHIELD_POOL,
        FLOATING,
        MOVEMENT,
        BEACON_RUNS,
        HOLD,
        SUPPORT_ROLLS,
        SCANNING,
        STEALTH,
        TRANSFERS,
        CARRIED_CRAFT,
        BOARDING,
        MINES,
        FIRING,
        POOL_ORDNANCE,
        SYSTEM_DAMAGE,
        EXPLOSIONS,
        DEPARTMENTS,
        PICKING_UP,
        CARGO,
        FLOTILLA_HAZARDS,
        MISSIONS,
        HIDING,
    ),
    helm=FIXED_HELM,
    gunnery=FlotillaGunnery(),
    senses=scanning_senses,
)


FLOTILLA_VOYAGE = VoyageRules(
    table=FlotillaVoyage,
    data=FlotillaVoyageData,
    crew=CREW,
    mechanics=(
        FUEL_DISTANCE,
        UPGRADES,
        AWAY_MISSIONS,
        PROVISIONS,
        REPAIRS_AND_REST,
        TRADE,
        *COMMON,
    ),
)
