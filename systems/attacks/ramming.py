"""Ramming: an attack from the same hex, with the ship as the weapon."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from components.equipment import Equipment
from components.identity import Id
from components.posts import ram_weapon_of
from components.weapons import Fired
from systems.attacks.firing import Attack, ship_refusal, shoot
from systems.attacks.forecast import Forecast, forecast
from systems.attacks.gunnery import Gun, Shot, gunnery_of
from systems.core.fleets import enemy_ships
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View


class RamWeapon(Gun, Protocol):
    def rebound(self, defender: Any) -> Shot[Any]:
        """What the rammer suffers."""


@dataclass(frozen=True)
class Ram(Attack):
    """It takes the place of the ship's attack."""

    def guns(self, state: State) -> Sequence[RamWeapon]:
        weapons = gunnery_of(state).weapons(state, self.ship)
        return [weapon for weapon in weapons if weapon.id == ram_weapon_of(self.ship)]

    def recoil(self, state: State) -> Forecast:
        gunnery = gunnery_of(state)
        rebound = self.guns(state)[0].rebound(gunnery.defender(state, self.target))
        return forecast((rebound,), gunnery.whole(state, self.ship))

    def refusal(self, view: View) -> str | None:
        return self.guns(view)[0].unready or ship_refusal(view, self.ship, self.target, reach=0)

    def resolve(self, table: Table) -> None:
        prow = self.guns(table)[0]
        for gun in gunnery_of(table).guns(table, self.ship):
            table.put(gun.id, Fired())
        shoot(table, self.ship, prow, self.target)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    def rams() -> Iterator[Choice]:
        return (Choice(Ram(ship, foe), view.name(foe), foe) for foe in enemy_ships(view, ship))

    prow = ram_weapon_of(ship)
    about, blocked = view.get(prow, Equipment).about, "No enemy in sight"
    yield Offer(view, Group.RAM, "Ram", "ram", Pick.ENTITY, rams, about, "", prow, blocked)


RAMMING = Mechanic(orders=(Ram,), offers={Group.RAM: _offer})
