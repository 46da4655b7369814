"""Where a Flotilla voyage's rules act."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from components.flotilla.departments import DepartmentMember
from components.flotilla.ship import Fault, Faults
from components.flotilla.voyage import AwayParty
from components.flotilla.weapons import PoolWeapon
from components.identity import BATTLE, Id
from components.shields import ShieldPool
from components.voyage import Site, SiteKind
from systems.core.state import State
from systems.crew.flotilla.dice_pools_and_stress import hands
from systems.voyage.flotilla.data import CARGO_SLOT, FlotillaVoyageData
from systems.voyage.table import VoyageTable


class FlotillaVoyage(VoyageTable):
    data: FlotillaVoyageData
    personal = (DepartmentMember,)
    inherited = ("department",)
    launched = (CARGO_SLOT,)

    def people(self, ship: Id) -> list[Id]:
        return list(hands(self, ship))

    def kill(self, one: Id) -> None:
        self.update(one, DepartmentMember, down=True)

    def hurt(self, one: Id) -> None:
        self.update(one, DepartmentMember, stressed=True)

    def heal(self, one: Id) -> None:
        self.update(one, DepartmentMember, stressed=False)

    def post_of(self, ship: Id, one: Id) -> str:
        posting = self.get(one, DepartmentMember)
        return f"{posting.department.label}{', stressed' * posting.stressed}"

    def worn(self, fresh: Any, old: Any, state: State, entity: Id) -> object:
        """A patch does not last."""
        match fresh:
            case ShieldPool():
                faults = state.get(entity, Faults)
                dead = Fault.EMITTER in (*faults.present, *faults.patched)
                return replace(fresh, points=min(old.points, fresh.maximum)) if dead else fresh
            case PoolWeapon():
                return replace(fresh, ammo=old.ammo, damaged=old.damaged or old.patched)
            case DepartmentMember():
                return replace(fresh, stressed=old.stressed, down=old.down)
            case Faults():
                return Faults(tuple(dict.fromkeys((*old.present, *old.patched))))
        return super().worn(fresh, old, state, entity)

    def needs_repair(self, part: Id) -> bool:
        weapon = self.find(part, PoolWeapon)
        return weapon is not None and weapon.damaged

    def mission_titles(self) -> Mapping[str, str]:
        return {key: it.title for key, it in self.data.missions.items()}

    def is_party_away(self) -> bool:
        party = self.find(BATTLE, AwayParty)
        return party is not None and party.results is not None

    def awaiting_rescue(self) -> Sequence[str]:
        """The disabled of a party may yet be saved."""
        return [*map(self.name, self.one(AwayParty).party)] if self.is_party_away() else ()

    def goods_price(self, site: Site) -> int | None:
        prices = self.data.prices
        price = prices.goods + site.market * prices.market_step - prices.margin
        return price if site.place is SiteKind.PORT else None
