"""Solar: any critical hit may be the last."""

from systems.attacks.firing import FIRING
from systems.attacks.ramming import RAMMING
from systems.attacks.solar.guns import SolarGunnery
from systems.cargo.crates_and_survivors import CARGO, PICKING_UP
from systems.crew.posts import POSTS
from systems.crew.solar import TECHNICIANS
from systems.criticals.solar import DESTRUCTION
from systems.hazards.solar.announced import SOLAR_HAZARDS
from systems.hazards.solar.lasting_harms import LASTING_HARMS
from systems.movement.moves import MOVEMENT
from systems.movement.solar import PILOTED_HELM, PILOTING
from systems.objectives.missions import MISSIONS
from systems.rounds.activations import ACTIVATIONS
from systems.rounds.deployment import DEPLOYMENT
from systems.rulebooks.rulebook import Rulebook
from systems.sensors.sight import HIDING
from systems.sensors.solar import plain_senses
from systems.voyage.common import COMMON
from systems.voyage.hiring import SHORE_LEAVE
from systems.voyage.solar.crew import CREW, GUN_CREWS
from systems.voyage.solar.data import SolarVoyageData
from systems.voyage.solar.repairs import PORT_REPAIRS
from systems.voyage.solar.table import SolarVoyage
from systems.voyage.solar.travel import FLYING
from systems.voyage.survivors import SAVED_CREW
from systems.voyage.table import VoyageRules

SOLAR = Rulebook(
    id="solar",
    mechanics=(
        ACTIVATIONS,
        DEPLOYMENT,
        MOVEMENT,
        DESTRUCTION,
        TECHNICIANS,
        LASTING_HARMS,
        POSTS,
        PILOTING,
        RAMMING,
        FIRING,
        PICKING_UP,
        CARGO,
        SOLAR_HAZARDS,
        MISSIONS,
        HIDING,
    ),
    helm=PILOTED_HELM,
    gunnery=SolarGunnery(),
    senses=plain_senses,
)


SOLAR_VOYAGE = VoyageRules(
    table=SolarVoyage,
    data=SolarVoyageData,
    crew=CREW,
    mechanics=(FLYING, PORT_REPAIRS, SHORE_LEAVE, GUN_CREWS, SAVED_CREW, *COMMON),
)
