"""Modules: power, crew stations, drones and torpedoes."""

from systems.attacks.firing import FIRING
from systems.attacks.modules.aimed_shots import AIMED_SHOTS
from systems.attacks.modules.damage import HIT_DICE
from systems.attacks.modules.exopods import EXOPODS
from systems.attacks.modules.gunnery import ModulesGunnery
from systems.boarding.modules import TELEPORTS
from systems.cargo.crates_and_survivors import CARGO
from systems.cargo.modules.arms_and_tractor_beams import ARMS_AND_TRACTOR_BEAMS
from systems.cargo.modules.docking_bays import DOCKING_BAYS
from systems.crew.modules.changing_station import STATIONS
from systems.crew.modules.doors_and_gravity import DOORS_AND_GRAVITY
from systems.crew.modules.escape_pods import ESCAPE_PODS
from systems.crew.modules.morale import MORALE
from systems.crew.modules.repairs import REPAIRS
from systems.drones.modules.anti_missile_drones import ANTI_MISSILE_DRONES
from systems.drones.modules.drone_bay import DRONE_BAY
from systems.drones.modules.laser_drones import LASER_DRONES
from systems.drones.modules.probe_drones import PROBE_DRONES
from systems.drones.probes import PROBES
from systems.hacking.modules import MODULES_HACKING
from systems.hazards.modules.air_and_breaches import AIR
from systems.hazards.modules.announced import MODULES_HAZARDS
from systems.hazards.modules.fire import FIRE
from systems.movement.modules.engines import POWERED_HELM, THRUSTERS
from systems.movement.modules.ftl_jumps import FTL, FTL_POWER, GRAVITY_WELLS
from systems.movement.moves import MOVEMENT
from systems.objectives.missions import MISSIONS
from systems.ordnance.modules import TORPEDO_FLIGHT, TORPEDO_TUBES
from systems.power.modules.allocation import POWER
from systems.power.modules.presets import PRESETS
from systems.rounds.activations import ACTIVATIONS
from systems.rounds.beacon_runs import BEACON_RUNS
from systems.rounds.deployment import DEPLOYMENT
from systems.rulebooks.rulebook import Rulebook
from systems.sensors.modules.cloaks import POWERED_CLOAKS
from systems.sensors.modules.communications import HAILING
from systems.sensors.modules.sensors import POWERED_SENSORS, powered_senses
from systems.sensors.sight import HIDING
from systems.shields.modules import DEFLECTORS
from systems.voyage.common import COMMON
from systems.voyage.hiring import SHORE_LEAVE
from systems.voyage.modules.crew import CREW
from systems.voyage.modules.data import ModulesVoyageData
from systems.voyage.modules.ftl_travel import FTL_TRAVEL
from systems.voyage.modules.prison_cryogenics_and_labs import PRISON_CRYOGENICS_AND_LABS
from systems.voyage.modules.quarters_and_training import QUARTERS_AND_TRAINING
from systems.voyage.modules.repairs import PORT_REPAIRS
from systems.voyage.modules.table import ModulesVoyage
from systems.voyage.survivors import SAVED_CREW
from systems.voyage.table import VoyageRules

MODULES = Rulebook(
    id="modules",
    mechanics=(
        ACTIVATIONS,
        DEPLOYMENT,
        HIT_DICE,
        POWER,
        POWERED_CLOAKS,
        FTL_POWER,
        GRAVITY_WELLS,
        STATIONS,
        PRESETS,
        DEFLECTORS,
        MOVEMENT,
        BEACON_RUNS,
        MORALE,
        REPAIRS,
        DOORS_AND_GRAVITY,
        THRUSTERS,
        AIMED_SHOTS,
        DRONE_BAY,
        ANTI_MISSILE_DRONES,
        LASER_DRONES,
        PROBE_DRONES,
        PROBES,
        FIRING,
        EXOPODS,
        ARMS_AND_TRACTOR_BEAMS,
        DOCKING_BAYS,
        TELEPORTS,
        HAILING,
        FTL,
        ESCAPE_PODS,
        CARGO,
        TORPEDO_TUBES,
        TORPEDO_FLIGHT,
        MODULES_HACKING,  # a cut outlasts the torpedoes' flight
        POWERED_SENSORS,
        MODULES_HAZARDS,
        MISSIONS,
        HIDING,
        FIRE,
        AIR,
    ),
    helm=POWERED_HELM,
    gunnery=ModulesGunnery(),
    senses=powered_senses,
)


MODULES_VOYAGE = VoyageRules(
    table=ModulesVoyage,
    data=ModulesVoyageData,
    crew=CREW,
    mechanics=(
        FTL_TRAVEL,
        PORT_REPAIRS,
        QUARTERS_AND_TRAINING,
        SHORE_LEAVE,
        PRISON_CRYOGENICS_AND_LABS,
        SAVED_CREW,
        *COMMON,
    ),
)
