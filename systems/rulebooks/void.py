"""Void: rolled ships with quirks, on which every shot lands."""

from systems.attacks.attrition_gunnery import AttritionGunnery
from systems.attacks.firing import FIRING
from systems.attacks.ramming import RAMMING
from systems.boarding.airlocks import AIRLOCKS
from systems.cargo.flotsam import CARGO, SCOOPING
from systems.cargo.hauling import HAULING
from systems.core.rulebook import Rulebook
from systems.core.turns import ACTIVATIONS
from systems.crew.evacuation import EVACUATION
from systems.crew.posts import POSTS
from systems.crew.tasks import TASKS
from systems.criticals.hull_failures import HULL_FAILURES
from systems.criticals.outages import OUTAGES
from systems.drones.probes import PROBES
from systems.hacking.blackouts import BLACKOUTS
from systems.hazards.nova import NOVA
from systems.movement.gravdrive import GRAVDRIVE, GRAVDRIVE_HELM, HYPERDRIVE
from systems.movement.manoeuvres import MANOEUVRES
from systems.movement.moves import MOVEMENT
from systems.objectives.missions import MISSIONS
from systems.sensors.sight import HIDING
from systems.sensors.sweeps import GOING_DARK, SWEEPS, swept_senses

VOID = Rulebook(
    id="void",
    mechanics=(
        ACTIVATIONS,
        POSTS,
        OUTAGES,
        GRAVDRIVE,
        MOVEMENT,
        MANOEUVRES,
        RAMMING,
        FIRING,
        SWEEPS,
        BLACKOUTS,
        HAULING,
        TASKS,
        GOING_DARK,
        HYPERDRIVE,
        PROBES,
        AIRLOCKS,
        SCOOPING,
        CARGO,
        HULL_FAILURES,
        NOVA,
        EVACUATION,
        MISSIONS,
        HIDING,
    ),
    helm=GRAVDRIVE_HELM,
    gunnery=AttritionGunnery(),
    senses=swept_senses,
)
