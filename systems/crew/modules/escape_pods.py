"""Escape pods, which launch when their ship is put out."""

from components.identity import Id
from components.map import Position
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Fittings, Role
from components.salvage import Castaways
from components.victory import Fate, Lost
from systems.cargo.crates_and_survivors import cast_adrift
from systems.core.common_events import ShipAffected
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.table import Table
from systems.crew.roster import standing
from systems.power.modules.supply import is_damaged


def _launch(table: Table, ship: Id) -> None:
    fitted = table.get(ship, Fittings).of(Role.ESCAPE_POD)
    pods = [pod for pod in fitted if not is_damaged(table, pod)]
    if not (pods and table.get(ship, Lost).fate is Fate.OUT and table.has(ship, Position)):
        return
    if people := tuple(standing(table, ship)[: len(pods) * table.one(GadgetNumbers).pod_places]):
        cast_adrift(table, ship, f"{ship}/survivors", "pod", Castaways(people, safe=True))
        words = f"{', '.join(map(table.name, people))} away in escape pods"
        table.emit(ShipAffected(ship, words, "pod", f"{len(people)} escape", harmless=True))


ESCAPE_PODS = Mechanic(hooks={Moment.LOST: _launch})
