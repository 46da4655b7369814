"""Aiming at one module of a ship that has no hull left."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from components.crew import Duty
from components.equipment import Equipment
from components.hull import Hull
from components.identity import Id
from components.modules.numbers import GunneryNumbers
from components.modules.parts import Fittings, Role
from components.power import Power
from systems.attacks.firing import Fire, gun_named, shot_refusal
from systems.attacks.gunnery import Factor
from systems.attacks.modules.guns import ModulesGun, guns
from systems.core.fleets import distance, enemy_ships
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.stations import at_post, gunners
from systems.criticals.modules import modules
from systems.power.modules.supply import rely_on
from systems.sensors.senses import senses_of


def _can_aim(gun: ModulesGun) -> bool:
    return gun.cannon.damage is not None and not gun.flies


def _analysts(state: State, ship: Id) -> list[Id]:
    stations = state.get(ship, Fittings).of(Role.SCIENCE)
    return [
        one for at in stations if state.get(at, Power).points for one in at_post(state, ship, at)
    ]


def _penalty(state: State, ship: Id) -> int:
    """A manned science station halves it."""
    return state.one(GunneryNumbers).aimed // (2 if _analysts(state, ship) else 1)


@dataclass(frozen=True)
class FireAimed(Fire):
    module: Id

    def guns(self, state: State) -> Sequence[ModulesGun]:
        gun: ModulesGun = gun_named(state, self.ship, self.weapon)
        penalty = Factor("aimed", _penalty(state, self.ship))
        return [gun._replace(modifiers=(*gun.modifiers, penalty), aimed_at=self.module)]

    def refusal(self, view: View) -> str | None:
        gun = gun_named(view, self.ship, self.weapon)
        if reason := shot_refusal(view, self.ship, gun, self.target):
            return reason
        if not _can_aim(gun):
            return "This weapon cannot be aimed"
        hull = view.find(self.target, Hull)
        if hull is None or hull.points > 0:
            return "The target still has hull"
        manned = {weapon: gunner for weapon, (gunner, _) in gunners(view, self.ship).items()}
        if list(manned.values()).count(manned.get(self.weapon, "")) != 1:
            return "Needs a gunner of its own"
        needed = max(1, distance(view, self.ship, self.target))
        if senses_of(view, self.ship).scan < needed:
            return f"Needs {needed} power in sensors"
        return None if self.module in modules(view, self.target) else "No such module"

    def resolve(self, table: Table) -> None:
        rely_on(table, self.ship, Role.SENSORS, max(1, distance(table, self.ship, self.target)))
        for one in _analysts(table, self.ship)[:1]:
            table.update(one, Duty, worked=True)
            rely_on(table, self.ship, Role.SCIENCE)
        super().resolve(table)


def _modules(view: View, ship: Id, target: Id, weapon: Id) -> Iterator[Choice]:
    for module in modules(view, target):
        yield Choice(FireAimed(ship, target, weapon, module), view.name(module), module)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    penalty = abs(_penalty(view, ship))
    about = (
        f"A gunner on a single weapon may pick the module to hit, at −{penalty}, "
        "if the target is at 0 hull and within sensor reach."
    )
    open_ships = [e for e in enemy_ships(view, ship) if view.get(e, Hull).points == 0]
    weapons = [gun.id for gun in guns(view, ship) if _can_aim(gun)] if open_ships else []
    if not weapons:
        blocked = "No weapon can be aimed" if open_ships else "No enemy is at 0 hull"
        yield Offer(view, Group.AIM, "Aim", "aim", Pick.ENTITY, tuple, about, blocked=blocked)
    for target in open_ships:
        for weapon in weapons:
            label = f"{view.name(weapon)} → {view.name(target)}"
            parts, icon = (
                partial(_modules, view, ship, target, weapon),
                view.get(weapon, Equipment).icon,
            )
            yield Offer(view, Group.AIM, label, icon, Pick.ENTITY, parts, about, subject=weapon)


AIMED_SHOTS = Mechanic(orders=(FireAimed,), offers={Group.AIM: _offer})
