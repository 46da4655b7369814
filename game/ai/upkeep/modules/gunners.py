"""Changes of station that put a better shot at a weapon."""

from collections.abc import Iterator

from components.crew import Duty, Skills
from components.identity import Id
from components.modules.parts import Fittings, Role
from systems.attacks.firing import ready_guns
from systems.core.orders import Order, check
from systems.core.view import View
from systems.crew.modules.changing_station import Assign
from systems.crew.modules.repairs import jobs
from systems.crew.modules.stations import gunners
from systems.crew.roster import standing


def better_gunners(view: View, ship: Id) -> Iterator[tuple[Order, ...]]:
    """Other gunners, and the best of the spare crew while there is nothing to repair.

    A ship keeps its last spare hand, who will put out its fires and stand in for the fallen.
    """

    def attack(member: Id) -> int:
        return view.get(member, Skills).attack

    crew = {it: view.get(it, Duty).station for it in standing(view, ship)}
    weapons, manned = view.get(ship, Fittings).of(Role.WEAPON), gunners(view, ship)
    spare = [] if jobs(view, ship) else [it for it, post in crew.items() if post is None]
    free = [
        *sorted(spare, key=attack)[1:][-1:],
        *(it for it, post in crew.items() if post in weapons),
    ]
    for weapon in (it.id for it in ready_guns(view, ship) if it.id in manned):
        changes = (Assign(ship, it, weapon) for it in free if attack(it) > manned[weapon][1])
        yield from ((it,) for it in changes if not check(view, it))
