"""What an order would lead to, tried on a view so that nothing hidden can show."""

from collections.abc import Iterable, Iterator

from components.identity import Id
from systems.core.chance import Chance, Sampler
from systems.core.moments import Moment
from systems.core.odds import branches
from systems.core.orders import Order
from systems.core.table import Table
from systems.core.turn_order import open_activation
from systems.core.view import View


def resolve_on_view(view: View, order: Order, chance: Chance) -> View:
    """The view after a legal order, with these dice."""
    sketch = view.sketch()
    order.resolve(Table(sketch, chance))
    return sketch.finished()


def outcomes(view: View, order: Order) -> Iterator[tuple[View, float]]:
    """Each view that a legal order may lead to, with its chance."""
    for after, ways, out_of in branches(lambda v, chance: resolve_on_view(v, order, chance), view):
        yield after, ways / out_of


def suppose(view: View, order: Order) -> View:
    """The view after a legal order that rolls no dice, or else one of those that may follow."""
    return next(outcomes(view, order))[0]


def on_activating(view: View, ship: Id) -> View:
    """The ship ready for its first order."""
    sketch = view.sketch()
    open_activation(Table(sketch, Sampler()), ship)
    return sketch.finished()


def after_moment(
    view: View, moment: Moment, ships: Iterable[Id], dice: Chance | None = None
) -> View:
    sketch = view.sketch()
    table = Table(sketch, dice or Sampler())
    for ship in ships:
        table.announce(moment, ship)
    return sketch.finished()


def next_activation(view: View, ships: Iterable[Id]) -> View:
    """The ships as they would be on activating: with loans of power returned, for one."""
    return after_moment(view, Moment.ACTIVATION_START, ships)
