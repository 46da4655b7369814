"""Torpedo tubes: the lock is the only attack roll."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from components.equipment import Equipment
from components.identity import Aboard, Id
from components.modules.parts import Fittings, Role
from components.modules.weapons import Cannon
from components.weapons import Fired, Launcher, Warhead
from systems.attacks.firing import Fire, gun_named, shot_refusal
from systems.attacks.modules import guns as cannons
from systems.attacks.modules.attack_roll import ModulesShot
from systems.attacks.modules.damage import strike
from systems.attacks.modules.guns import ModulesGun, ModulesTarget
from systems.core.events import Event, Namer
from systems.core.fleets import enemy_ships
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.movement.geometry import bearing_between
from systems.ordnance.flight import flying_ordnance, launch
from systems.power.modules.supply import rely_on
from systems.sensors.cloaks import blindness
from systems.sensors.sight import tracks


@dataclass(frozen=True)
class LockTried(Event):
    target: Id
    locked: bool
    working: str

    def aside(self) -> str:
        return self.working

    def involves(self) -> tuple[Id, ...]:
        return self.subject, self.target

    def gist(self, name: Namer) -> str:
        return f"{self.tell(name)}: {'locked' if self.locked else 'no lock'}"

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} torpedo → {name(self.target)}"


@dataclass(frozen=True)
class LockLost(Event):
    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} loses its lock"


def try_lock(
    table: Table, ship: Id, tube: Id, shot: ModulesShot, defender: ModulesTarget, working: str
) -> bool:
    """A failure leaves any earlier lock as it was."""
    locked = shot.roll_to_hit(defender.surface, table.chance).hit
    if locked and shot.need is not None:
        table.update(tube, Launcher, lock=defender.id)
    if shot.need is not None:
        table.emit(LockTried(ship, defender.id, locked, working))
    return locked


def launch_torpedo(table: Table, ship: Id, tube: Id, target: Id) -> None:
    launcher = table.get(tube, Launcher)
    # One more than the reload, as the count also falls when this activation ends.
    table.update(tube, Launcher, loading=launcher.reload + 1)
    if launcher.lock == target:
        table.update(tube, Launcher, lock=None)
    else:  # the lock is an ally's
        rely_on(table, ship, Role.COMMUNICATIONS)
    warhead = Warhead(tube, target, launcher.speed, launcher.flights)
    launch(table, ship, warhead, "Torpedo", table.get(tube, Cannon), table.get(tube, Equipment))


def _arrive(table: Table, torpedo: Id, target: Id) -> None:
    barrel = ModulesGun(torpedo, table.get(torpedo, Cannon), flies=True, locks=(target,))
    defender = cannons.defender(table, target)
    strike(
        table,
        torpedo,
        torpedo,
        barrel.shot(defender, bearing_between(table, torpedo, target)),
        defender,
    )


@dataclass(frozen=True)
class Lock(Fire):
    """Makes the lock and keeps it, so that a later launch needs no roll."""

    def refusal(self, view: View) -> str | None:
        tube = gun_named(view, self.ship, self.weapon)
        if reason := shot_refusal(view, self.ship, tube, self.target):
            return reason
        if not view.has(self.weapon, Launcher):
            return "That weapon needs no lock"
        return "Already locked" if self.target in tube.locks else None

    def guns(self, state: State) -> Sequence[ModulesGun]:
        gun = gun_named(state, self.ship, self.weapon)
        return [gun and gun._replace(holds_fire=True)]


def tubes(state: State, ship: Id) -> Sequence[tuple[Id, Launcher]]:
    weapons = state.get(ship, Fittings).of(Role.WEAPON)
    return [(tube, launcher) for tube in weapons if (launcher := state.find(tube, Launcher))]


def _reload(table: Table, ship: Id) -> None:
    for tube, launcher in tubes(table, ship):
        if launcher.loading:
            table.update(tube, Launcher, loading=launcher.loading - 1)


def _drop_broken_locks(table: Table, _: Id) -> None:
    for tube, launcher in table.each(Launcher):
        if launcher.lock:
            ship = table.get(tube, Aboard).ship
            if blindness(table, ship) or not tracks(table, ship, launcher.lock):
                table.update(tube, Launcher, lock=None)
                table.emit(LockLost(ship))


def _locks(view: View, ship: Id, tube: Id) -> Iterator[Choice]:
    for target in enemy_ships(view, ship):
        yield Choice(Lock(ship, target, tube), view.name(target), target)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    about = "Roll for the lock now and keep it. A later launch then needs no roll at any range."
    for tube, launcher in tubes(view, ship):
        label, locks = f"{view.name(tube)}: lock only", partial(_locks, view, ship, tube)
        yield Offer(
            view,
            Group.LOCK,
            label,
            "lock",
            Pick.ENTITY,
            locks,
            about,
            subject=tube,
            blocked="No enemy in sight",
            spent=launcher.loading > 0 or view.has(tube, Fired),
        )


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    for _, launcher in tubes(state, ship):
        if launcher.lock:
            about = (
                "Its next launch at that ship needs no roll. The lock is lost if the ship hides."
            )
            yield Notice("lock", f"Locked on {state.name(launcher.lock)}", about)


TORPEDO_TUBES = Mechanic(
    orders=(Lock,),
    offers={Group.LOCK: _offer},
    hooks={Moment.ACTIVATION_END: _reload, Moment.ORDER_RESOLVED: _drop_broken_locks},
    readout=_readout,
)
TORPEDO_FLIGHT = flying_ordnance(_arrive)
