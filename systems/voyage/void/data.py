"""The tables of `data/void/voyage.toml`, and the traits that a voyage's rules name."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from components.void.voyage import Score
from systems.voyage.data import Hours, Limits, Prices, VoyageData

QUIRKS_SLOT, SUBSYSTEMS_SLOT = "quirks", "subsystems"


class Quirk(StrEnum):
    """Ids in the catalogue."""

    PAYMENT_ERROR = "payment-error"
    ANTIGRAVITY_PLATING = "antigravity-plating"
    FAULTY_JUMPDRIVE = "faulty-jumpdrive"
    ECCENTRIC_SYSTEMS = "eccentric-systems"


class Subsystem(StrEnum):
    """Ids in the catalogue."""

    CARGO_BAY = "cargo-bay"
    SMUGGLERS_HOLD = "smugglers-hold"
    LABORATORY = "laboratory"
    PROBE_BAY = "probe-bay"
    SENSOR_SUITE = "sensor-suite"
    INTELLIGENT_SHIP = "intelligent-ship"
    VAULT = "vault"
    SHUTTLE_BAY = "shuttle-bay"
    MEDICAL_BAY = "medical-bay"
    REC_ROOM = "rec-room"
    WORKSHOP = "workshop"
    ADVANCED_JUMPDRIVE = "advanced-jumpdrive"
    FUEL_SCOOP = "fuel-scoop"
    HYDROPONICS = "hydroponics"
    CRYOPODS = "cryopods"


@dataclass(frozen=True, kw_only=True)
class VoidPrices(Prices):
    ship: int
    payment_error: int
    instalment: int
    fuel: int
    hull: int
    system: int
    quirk: int
    stat: int
    dearest_stat: int
    probe: int
    shuttle: int
    rescue: int
    barge: int


@dataclass(frozen=True, kw_only=True)
class VoidHours(Hours):
    month: int
    hex: int
    scoop: int
    crawl: int
    room: int
    vault: int
    rescue: int


@dataclass(frozen=True, kw_only=True)
class VoidLimits(Limits):
    arrears: int
    hunted_in: int
    hunter_threat: int
    eccentric_percent: int
    haggle_percent: int
    score: int
    berths_over_sys: int
    hull_from_parts: int
    advance: int
    robot: int
    rationing: int
    hunger: int
    in_vault: int


@dataclass(frozen=True, kw_only=True)
class VoidVoyageData(VoyageData):
    prices: VoidPrices
    hours: VoidHours
    limits: VoidLimits
    loan: str  # the ship that replaces the last
    flaws: Mapping[str, Mapping[Score, int]]  # the quirks that can be removed, with what stays
