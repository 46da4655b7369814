"""Gunnery with a d20 against Maneuver."""

from collections.abc import Sequence

from components.identity import Id
from systems.attacks import cannons
from systems.attacks.cannons import Barrel
from systems.attacks.hits import strike, use_weapon
from systems.core.state import State
from systems.core.table import Table
from systems.movement.geometry import bearing_between
from systems.ordnance.torpedoes import lock_and_launch


class CannonGunnery:
    guns = staticmethod(cannons.guns)
    mark = staticmethod(cannons.mark)
    whole = staticmethod(cannons.whole)

    def volley(self, state: State, shooter: Id, guns: Sequence[Barrel]) -> Sequence[Barrel]:
        return guns

    def fire(self, table: Table, shooter: Id, gun: Barrel, target: Id) -> None:
        shot = gun.shot(self.mark(table, target), bearing_between(table, shooter, target))
        use_weapon(table, gun.id)
        if gun.flies:
            lock_and_launch(table, shooter, gun.id, shot, target)
        else:
            strike(table, shooter, gun.id, shot, target)
