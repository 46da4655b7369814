"""Modules: power, crew stations, drones and torpedoes."""

from systems.attacks.aimed import AIMED_SHOTS
from systems.attacks.cannon_gunnery import CannonGunnery
from systems.attacks.exopods import EXOPODS
from systems.attacks.firing import FIRING
from systems.attacks.hits import HIT_DICE
from systems.boarding.teleports import TELEPORTS
from systems.cargo.flotsam import CARGO
from systems.cargo.grapples import GRAPPLES
from systems.cargo.hangars import HANGARS
from systems.core.rulebook import Rulebook
from systems.core.turns import ACTIVATIONS
from systems.crew.assignments import STATIONS
from systems.crew.escape_pods import ESCAPE_PODS
from systems.crew.morale import MORALE
from systems.crew.repairs import REPAIRS
from systems.drones.bay import DRONE_BAY
from systems.drones.escorts import ESCORTS
from systems.drones.hunters import HUNTERS
from systems.drones.probes import PROBES
from systems.drones.scouts import SCOUTS
from systems.hacking.intrusions import INTRUSIONS
from systems.hazards.air import AIR
from systems.hazards.fire import FIRE
from systems.movement.engines import POWERED_HELM
from systems.movement.ftl import FTL, FTL_POWER, GRAVITY_WELLS
from systems.movement.moves import MOVEMENT
from systems.objectives.missions import MISSIONS
from systems.ordnance.torpedoes import TORPEDO_FLIGHT, TORPEDO_TUBES
from systems.power.allocation import POWER
from systems.sensors.links import HAILING
from systems.sensors.powered import POWERED_SENSORS, powered_senses
from systems.sensors.powered_cloaks import POWERED_CLOAKS
from systems.sensors.sight import HIDING
from systems.shields.deflector import DEFLECTORS

MODULES = Rulebook(
    id="modules",
    mechanics=(
        ACTIVATIONS,
        HIT_DICE,
        POWER,
        POWERED_CLOAKS,
        FTL_POWER,
        GRAVITY_WELLS,
        STATIONS,
        DEFLECTORS,
        MOVEMENT,
        MORALE,
        REPAIRS,
        AIMED_SHOTS,
        DRONE_BAY,
        ESCORTS,
        HUNTERS,
        SCOUTS,
        PROBES,
        FIRING,
        EXOPODS,
        GRAPPLES,
        HANGARS,
        TELEPORTS,
        HAILING,
        FTL,
        ESCAPE_PODS,
        CARGO,
        TORPEDO_TUBES,
        TORPEDO_FLIGHT,
        INTRUSIONS,  # a cut outlasts the torpedoes' flight
        POWERED_SENSORS,
        MISSIONS,
        HIDING,
        FIRE,
        AIR,
    ),
    helm=POWERED_HELM,
    gunnery=CannonGunnery(),
    senses=powered_senses,
)
