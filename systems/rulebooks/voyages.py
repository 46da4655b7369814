"""What each rulebook's voyage is made of. Travel comes first, as it is asked about most."""

from systems.voyage.amenities import AMENITIES
from systems.voyage.away_missions import AWAY_MISSIONS
from systems.voyage.chandlery import OUTFITTING, SPOILS
from systems.voyage.compartments import COMPARTMENTS
from systems.voyage.debt import DEBT
from systems.voyage.dockyard import DOCKYARD
from systems.voyage.downtime import DOWNTIME
from systems.voyage.floating import FUEL_DISTANCE, PROVISIONS
from systems.voyage.ftl_lanes import FTL_LANES
from systems.voyage.haggling import HAGGLING
from systems.voyage.havens import HAVENS
from systems.voyage.hiring import HIRING, SHORE_LEAVE
from systems.voyage.hyperspace import FUEL, HYPERSPACE
from systems.voyage.jobs import JOBS
from systems.voyage.life_support import LIFE_SUPPORT
from systems.voyage.rewards import REWARDS
from systems.voyage.starbase import IMPROVEMENTS, STARBASE
from systems.voyage.trade import TRADE
from systems.voyage.workshops import FLYING, WORKSHOPS

CUSTOMS = {
    "modules": (
        FTL_LANES,
        JOBS,
        DOCKYARD,
        HAVENS,
        SHORE_LEAVE,
        COMPARTMENTS,
        HIRING,
        SPOILS,
        OUTFITTING,
    ),
    "flotilla": (
        FUEL_DISTANCE,
        JOBS,
        REWARDS,
        AWAY_MISSIONS,
        PROVISIONS,
        HIRING,
        DOWNTIME,
        TRADE,
        SPOILS,
        OUTFITTING,
    ),
    "void": (
        HYPERSPACE,
        DEBT,
        HAGGLING,
        JOBS,
        FUEL,
        STARBASE,
        LIFE_SUPPORT,
        AMENITIES,
        SHORE_LEAVE,
        HIRING,
        SPOILS,
        IMPROVEMENTS,
        OUTFITTING,
    ),
    "solar": (FLYING, JOBS, WORKSHOPS, SHORE_LEAVE, HIRING, SPOILS, OUTFITTING),
}
