"""A whole position, made from what one team can see of it."""

from components.hull import Hull
from components.identity import Aboard, BattleInfo, Craft, Id, Secret, Ship
from components.map import Position
from components.power import Power
from components.salvage import Castaways
from components.sight import Discoveries, LostContacts, Undiscovered
from components.turns import Deploying
from components.victory import Fate, Lost
from components.weapons import Warhead
from systems.boarding.parties import disband, parties_away
from systems.core.chance import Sampler
from systems.core.moments import Moment
from systems.core.table import Table
from systems.core.view import View
from systems.ordnance.flight import incoming
from systems.sensors.sight import memory_of, stop_waiting_for

_UNSEEN = Lost(Fate.WITHDRAWN, "it was out of sight")


def position_from_view(view: View) -> View:
    """What was hidden is left out, and each mechanic supplies any secret that it cannot lack."""
    sketch = view.sketch()
    table = Table(sketch, Sampler())
    for ship, _ in view.each(Ship):
        table.drop(ship, Deploying)
        if not view.has(ship, Hull):
            # It stays on the list at no cost, as others may still refer to it by name.
            table.put(ship, view.find(ship, Lost) or _UNSEEN)
            table.update(ship, Ship, cost=view.get(ship, Ship).cost * view.has(ship, Lost))
            _forget(table, ship)
    for team in view.one(BattleInfo).teams:
        found = view.find(memory_of(team), Discoveries) or Discoveries()
        table.put(memory_of(team), Secret(team), LostContacts(), found)
    for part, _ in view.each(Power):
        if not (view.has(part, Aboard) or view.has(part, Position)):
            table.remove(part)
    for ship, _ in view.each(Hull):
        if view.has(ship, Ship):
            table.announce(Moment.SECRETS_MISSING, ship)
    return sketch.finished()


def _forget(table: Table, ship: Id) -> None:
    for craft, launched in table.each(Craft):
        lasting = any(table.has(craft, kind) for kind in (Warhead, Undiscovered, Castaways))
        if launched.owner == ship and not lasting:
            table.remove(craft)
    for torpedo in incoming(table, ship):
        table.remove(torpedo)
    for prize, _ in parties_away(table, ship):
        disband(table, prize, ship)
    stop_waiting_for(table, ship)
