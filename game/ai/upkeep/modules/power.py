"""Moves of power that no preset makes, for a bot that has the time to weigh them."""

from collections.abc import Iterator

from components.identity import Id
from components.modules.numbers import PowerNumbers
from components.modules.parts import Role
from systems.attacks.firing import ready_guns
from systems.core.orders import Order, check
from systems.core.view import View
from systems.core.what_if import suppose
from systems.power.modules.allocation import SetPower
from systems.power.modules.supply import systems


def power_shifts(view: View, ship: Id) -> Iterator[tuple[Order, ...]]:
    """More for a gun or the shields: as things stand, or after less for something else."""
    yield from ((it,) for it in _rises(view, ship))
    for role, part, power in systems(view, ship):
        cut = SetPower(ship, part, max(power.used, 0 if role is Role.SENSORS else 1))
        if cut.points < power.points and not check(view, cut):
            rises = _rises(suppose(view, cut), ship)
            yield from ((cut, it) for it in rises if it.system != part)


def _rises(view: View, ship: Id) -> Iterator[SetPower]:
    steps = {it.id: 1 for it in ready_guns(view, ship) if not it.flies}
    for role, part, power in systems(view, ship):
        step = view.one(PowerNumbers).per_shield_point if role is Role.SHIELDS else steps.get(part)
        levels = range(power.points + step, power.limit + 1, step) if step else ()
        rises = (SetPower(ship, part, it) for it in levels)
        yield from (it for it in rises if not check(view, it))
