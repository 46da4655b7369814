"""Where a Void voyage's rules act."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from components.crew import Health
from components.identity import BATTLE, Id
from components.posts import ShipMind
from components.shields import ShieldPool
from components.void.ship import Charisma, DisabledSystems, Stores, System
from components.void.voyage import (
    Debt,
    Improvements,
    Rations,
    ShortRations,
    ShuttleLost,
    VaultAdrift,
)
from components.voyage import Site, SiteKind
from systems.core.state import State
from systems.voyage.data import VoyageEvent
from systems.voyage.table import Ambush, VoyageTable
from systems.voyage.void.data import Quirk, VoidVoyageData

_GRAVITIES = "Low", "Standard", "High"


def has_refinery(site: Site) -> bool:
    return site.place is SiteKind.GIANT and site.market > 0


class VoidVoyage(VoyageTable):
    data: VoidVoyageData
    lifelong = (*VoyageTable.lifelong, Improvements, ShuttleLost, Rations, ShortRations)
    personal = (Health, Charisma)

    def worn(self, fresh: Any, old: Any, state: State, entity: Id) -> object:
        disabled = {*(state.find(entity, DisabledSystems) or DisabledSystems()).disabled}
        match fresh:
            case ShieldPool() if disabled & {System.SHIELDS, System.REACTOR}:
                return replace(fresh, points=min(old.points, fresh.maximum))
            case Stores():
                most = fresh.most_fuel // (2 if System.FUEL_PODS in disabled else 1)
                return Stores(min(old.fuel, most), most, min(old.probes, fresh.probes))
            case DisabledSystems():
                return DisabledSystems(old.disabled)
            case ShipMind():
                return replace(fresh, awake=not disabled & {System.COMPUTER, System.REACTOR})
            case Charisma():
                return old
        return super().worn(fresh, old, state, entity)

    def upgrade_cost(self, ship: Id, price: int) -> int:
        dearer = self.fitted(ship, Quirk.ECCENTRIC_SYSTEMS) * self.data.limits.eccentric_percent
        return -(-price * (100 + dearer) // 100)

    def ambush(self) -> Ambush:
        if self.one(Debt).withheld:
            limits = self.data.limits
            return Ambush("Bounty hunters", limits.hunted_in, limits.hunter_threat)
        return super().ambush()

    def is_finale_open(self) -> bool:
        return not self.one(Debt).owed

    def can_meet(self, event: VoyageEvent) -> bool:
        """One that offers to dodge the debt needs a debt that could still double."""
        debt = self.one(Debt)
        return bool(debt.owed and not debt.doubled) or not any(
            "dodge" in it.cost.effects for it in event.choices
        )

    def awaiting_rescue(self) -> Sequence[str]:
        vault = self.find(BATTLE, VaultAdrift)
        return [it.name or "" for it in vault.people] if vault else ()

    def facts_about(self, site: Site) -> Sequence[str]:
        vault = self.find(BATTLE, VaultAdrift)
        facts = {
            f"{_GRAVITIES[site.gravity]} gravity": site.place in (SiteKind.PORT, SiteKind.PLANET),
            "Its refinery sells Fuel": has_refinery(site),
            "Your Vault is adrift here": vault and vault.hex == site.hex,
        }
        return [fact for fact, holds in facts.items() if holds]
