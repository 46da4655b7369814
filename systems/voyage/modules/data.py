"""The tables of `data/modules/voyage.toml`, and the fittings that a voyage's rules name."""

from dataclasses import dataclass
from enum import StrEnum

from systems.voyage.data import Hours, Limits, Prices, VoyageData


class Module(StrEnum):
    """Ids in the catalogue."""

    QUARTERS = "quarters"
    PROPER_QUARTERS = "proper-quarters"
    KNOWLEDGE_DATABASE = "knowledge-database"
    PRISON = "prison"
    CRYOGENICS = "cryogenics"
    MAGIC_LABORATORY = "magic-laboratory"
    COMMUNICATIONS = "communications"
    LONG_RANGE_COMMUNICATIONS = "long-range-communications"
    PROBE = "probe"


@dataclass(frozen=True, kw_only=True)
class ModulesPrices(Prices):
    hull: int
    module: int
    relic: int
    relic_a_space: int
    captive: int


@dataclass(frozen=True, kw_only=True)
class ModulesHours(Hours):
    hex: int
    dock: int
    haven: int
    study: int


@dataclass(frozen=True, kw_only=True)
class ModulesLimits(Limits):
    dock_only: int
    hasty_hexes: int
    rounds_before_ambush: int
    bunks_a_space: int
    exhaustion: int
    skill: int
    laboratory: int
    frozen_a_space: int
    captives_a_space: int


@dataclass(frozen=True, kw_only=True)
class ModulesVoyageData(VoyageData):
    prices: ModulesPrices
    hours: ModulesHours
    limits: ModulesLimits
