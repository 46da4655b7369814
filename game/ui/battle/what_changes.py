"""What an order or a hit would change for a ship in the present position, in words."""

from collections.abc import Sequence

from components.identity import Id, Ship
from game.ai.officer import prospects
from systems.attacks.exposure import Exposure
from systems.core.fleets import on_map
from systems.core.orders import Order
from systems.core.view import View
from systems.movement.helm import helm_of

_NAMES = ("Damage it can deal", "Damage it can take", "Its move in AU")


def _figures(view: View, ship: Id) -> tuple[float, float, float]:
    """Against its best target, and from where the enemies stand."""
    if not on_map(view, ship):
        return 0, 0, 0
    exposure = Exposure(view, ship)
    here = exposure.own.position
    foes = [it for it in exposure.enemies if view.has(it.id, Ship)]
    dealt = max((exposure.dealt_from(here, foe) for foe in foes), default=0)
    taken = sum(wear for _, wear in exposure.threats(here))
    return dealt, taken, helm_of(view).thrust(view, ship).speeds[0]


def differences(view: View, futures: Sequence[tuple[View, float]], ship: Id) -> str:
    """Each future comes with its chance."""
    outcomes = [(_figures(after, ship), chance) for after, chance in futures]
    changes = []
    for place, (name, now) in enumerate(zip(_NAMES, _figures(view, ship), strict=True)):
        then = sum(chance * figures[place] for figures, chance in outcomes)
        if f"{now:.1f}" != f"{then:.1f}":
            figures = f"{now:g} → {round(then, 1):g}" if place == 2 else f"{now:.1f} → {then:.1f}"
            varies = len({it[place] for it, _ in outcomes}) > 1
            changes.append(f"{name}: {figures}{' on average' * varies}.")
    return " ".join(changes)


def what_it_changes(view: View, order: Order) -> str:
    return differences(view, prospects(view, order), order.ship)
