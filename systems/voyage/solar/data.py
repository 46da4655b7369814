"""The tables of `data/solar/voyage.toml`."""

from dataclasses import dataclass

from systems.voyage.data import Hours, Prices, VoyageData


@dataclass(frozen=True, kw_only=True)
class SolarPrices(Prices):
    vehicle: int
    starship: int
    space_station: int


@dataclass(frozen=True, kw_only=True)
class SolarHours(Hours):
    hex: int


@dataclass(frozen=True, kw_only=True)
class SolarVoyageData(VoyageData):
    prices: SolarPrices
    hours: SolarHours
