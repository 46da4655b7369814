"""Gunnery with a d20 against Maneuver."""

from components.identity import Id
from systems.attacks import cannons
from systems.attacks.cannons import Barrel
from systems.attacks.gunnery import show_working
from systems.attacks.hits import strike, use_weapon
from systems.core.state import State
from systems.core.table import Table
from systems.movement.geometry import bearing_between
from systems.ordnance.torpedoes import launch_torpedo, try_lock


class CannonGunnery:
    volley_name = "Fire all"
    weapons = guns = staticmethod(cannons.guns)
    mark = staticmethod(cannons.mark)
    whole = staticmethod(cannons.whole)

    def shots_left(self, state: State, shooter: Id) -> None:
        return None

    def fire(self, table: Table, shooter: Id, gun: Barrel, target: Id) -> None:
        mark, bearing = self.mark(table, target), bearing_between(table, shooter, target)
        shot, working = gun.shot(mark, bearing), show_working(gun.factors(mark, bearing))
        use_weapon(table, gun)
        if not gun.flies:
            strike(table, shooter, gun.id, shot, mark, working)
        elif try_lock(table, shooter, gun.id, shot, mark, working) and not gun.holds_fire:
            launch_torpedo(table, shooter, gun.id, target)
