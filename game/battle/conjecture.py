"""A whole position, made from what one team can see of it."""

from components.flotsam import Castaways
from components.hull import Hull
from components.identity import Aboard, Craft, Id, Secret, Setting, Ship
from components.modules import Fittings
from components.power import Power
from components.sight import Buried, Discoveries, LostContacts
from components.space import Position
from components.victory import Fate, Lost
from components.weapons import Warhead
from systems.boarding.away import disband, parties_away
from systems.core.chance import Sampler
from systems.core.rulebook import Moment
from systems.core.table import Table
from systems.core.view import View
from systems.ordnance.flight import incoming
from systems.sensors.sight import memory_of, stop_waiting_for

_UNSEEN = Lost(Fate.WITHDRAWN, "it was out of sight")


def flesh_out(view: View) -> View:
    """What was hidden is left out, and each mechanic supplies any secret that it cannot lack."""
    sketch = view.sketch()
    table = Table(sketch, Sampler())
    for ship, _ in view.each(Ship):
        if not view.has(ship, Hull):
            # It stays on the list at no cost, as others may still refer to it by name.
            table.put(ship, view.find(ship, Lost) or _UNSEEN)
            table.update(ship, Ship, cost=view.get(ship, Ship).cost * view.has(ship, Lost))
            _forget(table, ship)
    for team in view.one(Setting).teams:
        found = view.find(memory_of(team), Discoveries) or Discoveries()
        table.put(memory_of(team), Secret(team), LostContacts(), found)
    for ship, fittings in view.each(Fittings):
        seen = (it for it in fittings.parts if view.has(it[1], Aboard) or view.has(it[1], Position))
        table.put(ship, Fittings(tuple(seen)))
    for part, _ in view.each(Power):
        if not (view.has(part, Aboard) or view.has(part, Position)):
            table.remove(part)
    for ship, _ in view.each(Hull):
        if view.has(ship, Ship):
            table.announce(Moment.CONJECTURED, ship)
    return sketch.finished()


def _forget(table: Table, ship: Id) -> None:
    for craft, launched in table.each(Craft):
        lasting = any(table.has(craft, kind) for kind in (Warhead, Buried, Castaways))
        if launched.owner == ship and not lasting:
            table.remove(craft)
    for torpedo in incoming(table, ship):
        table.remove(torpedo)
    for prize, _ in parties_away(table, ship):
        disband(table, prize, ship)
    stop_waiting_for(table, ship)
