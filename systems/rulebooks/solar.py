"""Solar: any critical hit may be the last."""

from systems.attacks.firing import FIRING
from systems.attacks.ramming import RAMMING
from systems.attacks.salvo_gunnery import SalvoGunnery
from systems.cargo.flotsam import CARGO, SCOOPING
from systems.core.rulebook import Rulebook
from systems.core.turns import ACTIVATIONS
from systems.crew.posts import POSTS
from systems.crew.technicians import TECHNICIANS
from systems.criticals.destruction import DESTRUCTION
from systems.hazards.lasting_harms import LASTING_HARMS
from systems.movement.moves import MOVEMENT
from systems.movement.piloting import PILOTED_HELM, PILOTING
from systems.objectives.missions import MISSIONS
from systems.sensors.eyesight import plain_senses
from systems.sensors.sight import HIDING

SOLAR = Rulebook(
    id="solar",
    mechanics=(
        ACTIVATIONS,
        MOVEMENT,
        DESTRUCTION,
        TECHNICIANS,
        LASTING_HARMS,
        POSTS,
        PILOTING,
        RAMMING,
        FIRING,
        SCOOPING,
        CARGO,
        MISSIONS,
        HIDING,
    ),
    helm=PILOTED_HELM,
    gunnery=SalvoGunnery(),
    senses=plain_senses,
)
