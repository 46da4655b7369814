"""Gunnery with a d20 against Maneuver."""

from components.identity import Id
from systems.attacks.gunnery import show_working
from systems.attacks.modules import guns as cannons
from systems.attacks.modules.damage import strike, use_weapon
from systems.attacks.modules.guns import ModulesGun
from systems.core.state import State
from systems.core.table import Table
from systems.movement.geometry import bearing_between
from systems.ordnance.modules import launch_torpedo, try_lock


class ModulesGunnery:
    volley_name = "Fire all"
    weapons = guns = staticmethod(cannons.guns)
    defender = staticmethod(cannons.defender)
    whole = staticmethod(cannons.whole)

    def shots_left(self, state: State, shooter: Id) -> None:
        return None

    def fire(self, table: Table, shooter: Id, gun: ModulesGun, target: Id) -> None:
        defender, bearing = self.defender(table, target), bearing_between(table, shooter, target)
        shot, working = gun.shot(defender, bearing), show_working(gun.factors(defender, bearing))
        use_weapon(table, gun)
        if not gun.flies:
            strike(table, shooter, gun.id, shot, defender, working)
        elif try_lock(table, shooter, gun.id, shot, defender, working) and not gun.holds_fire:
            launch_torpedo(table, shooter, gun.id, target)
