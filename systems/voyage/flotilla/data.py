"""The tables of `data/flotilla/voyage.toml`, and the cargo that a voyage's rules name."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from components.flotilla.voyage import AwayMission
from systems.voyage.data import Hours, Limits, Prices, VoyageData

CARGO_SLOT, UPGRADES_SLOT = "cargo", "upgrades"


class Goods(StrEnum):
    """Ids in a ship's file of what lies loose in its hold."""

    CARGO = "cargo"
    ORE = "ore"
    MED_BAY = "med-bay"


@dataclass(frozen=True, kw_only=True)
class FlotillaPrices(Prices):
    hull: int
    system: int
    ammunition: int
    laser_charge: int
    fuel: int
    food: int
    fuel_storage: int
    gear: int
    goods: int
    ore: int
    market_step: int
    margin: int


@dataclass(frozen=True, kw_only=True)
class FlotillaHours(Hours):
    slow: int
    medium: int
    fast: int
    floating: int
    rest: int
    mining: int
    away: int


@dataclass(frozen=True, kw_only=True)
class FlotillaLimits(Limits):
    long_distance: int
    very_long_distance: int
    food: int
    party: int
    crew_a_gear: int
    gear_dice: int
    patrol_security: int
    patrol_others: int
    patrol_exchanges: int
    setbacks: int


@dataclass(frozen=True, kw_only=True)
class FlotillaVoyageData(VoyageData):
    prices: FlotillaPrices
    hours: FlotillaHours
    limits: FlotillaLimits
    missions: Mapping[str, AwayMission]
    gear: Mapping[str, str]
