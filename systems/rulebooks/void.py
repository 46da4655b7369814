"""Void: rolled ships with quirks, on which every shot lands."""

from systems.attacks.firing import FIRING
from systems.attacks.ramming import RAMMING
from systems.attacks.void.guns import VoidGunnery
from systems.boarding.void import VOID_BOARDING
from systems.cargo.crates_and_survivors import CARGO, PICKING_UP
from systems.cargo.void import HAULING
from systems.crew.posts import POSTS
from systems.crew.void.abandoning_ship import EVACUATION
from systems.crew.void.programs import PROGRAMS
from systems.crew.void.tasks import TASKS
from systems.criticals.void.critical_table import HULL_FAILURES
from systems.criticals.void.disabled_systems import OUTAGES
from systems.drones.probes import PROBES
from systems.hacking.void import VOID_HACKING
from systems.hazards.void.announced import VOID_HAZARDS
from systems.hazards.void.nova import NOVA
from systems.movement.moves import MOVEMENT
from systems.movement.void.gravdrive import GRAVDRIVE, GRAVDRIVE_HELM, HYPERDRIVE
from systems.movement.void.manoeuvres import MANOEUVRES
from systems.objectives.missions import MISSIONS
from systems.rounds.activations import ACTIVATIONS
from systems.rounds.beacon_runs import BEACON_RUNS
from systems.rounds.deployment import DEPLOYMENT
from systems.rulebooks.rulebook import Rulebook
from systems.sensors.sight import HIDING
from systems.sensors.void.cloaks import VOID_CLOAKS
from systems.sensors.void.scans_and_probes import VOID_SENSORS, void_senses
from systems.voyage.common import COMMON
from systems.voyage.hiring import SHORE_LEAVE
from systems.voyage.table import VoyageRules
from systems.voyage.void.crew import CREW, ROBOT_BODY
from systems.voyage.void.data import VoidVoyageData
from systems.voyage.void.debt import DEBT
from systems.voyage.void.haggling import HAGGLING
from systems.voyage.void.improvements import IMPROVEMENTS
from systems.voyage.void.life_support import LIFE_SUPPORT
from systems.voyage.void.repairs import PORT_REPAIRS
from systems.voyage.void.rooms_and_probes import ROOMS_AND_PROBES
from systems.voyage.void.survivors import SURVIVORS
from systems.voyage.void.table import VoidVoyage
from systems.voyage.void.travel_and_fuel import FUEL, HYPERSPACE

VOID = Rulebook(
    id="void",
    mechanics=(
        ACTIVATIONS,
        DEPLOYMENT,
        POSTS,
        OUTAGES,
        GRAVDRIVE,
        MOVEMENT,
        BEACON_RUNS,
        MANOEUVRES,
        RAMMING,
        FIRING,
        VOID_SENSORS,
        VOID_HACKING,
        HAULING,
        TASKS,
        PROGRAMS,
        VOID_CLOAKS,
        HYPERDRIVE,
        PROBES,
        VOID_BOARDING,
        PICKING_UP,
        CARGO,
        HULL_FAILURES,
        NOVA,
        EVACUATION,
        VOID_HAZARDS,
        MISSIONS,
        HIDING,
    ),
    helm=GRAVDRIVE_HELM,
    gunnery=VoidGunnery(),
    senses=void_senses,
)


VOID_VOYAGE = VoyageRules(
    table=VoidVoyage,
    data=VoidVoyageData,
    crew=CREW,
    mechanics=(
        HYPERSPACE,
        DEBT,
        HAGGLING,
        FUEL,
        PORT_REPAIRS,
        ROOMS_AND_PROBES,
        LIFE_SUPPORT,
        SURVIVORS,
        ROBOT_BODY,
        SHORE_LEAVE,
        IMPROVEMENTS,
        *COMMON,
    ),
)
