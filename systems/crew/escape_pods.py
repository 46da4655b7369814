"""Escape pods, which launch when their ship is put out."""

from components.flotsam import Castaways
from components.identity import Id
from components.modules import Fittings, Role
from components.numbers import GadgetNumbers
from components.space import Position
from components.victory import Fate, Lost
from systems.cargo.flotsam import cast_adrift
from systems.core.news import Incident
from systems.core.rulebook import Mechanic, Moment
from systems.core.table import Table
from systems.crew.roster import standing
from systems.power.supply import is_damaged


def _launch(table: Table, ship: Id) -> None:
    fitted = table.get(ship, Fittings).of(Role.ESCAPE_POD)
    pods = [pod for pod in fitted if not is_damaged(table, pod)]
    if not (pods and table.get(ship, Lost).fate is Fate.OUT and table.has(ship, Position)):
        return
    if people := tuple(standing(table, ship)[: len(pods) * table.one(GadgetNumbers).pod_places]):
        cast_adrift(table, ship, f"{ship}/survivors", "pod", Castaways(people, safe=True))
        words = f"{', '.join(map(table.name, people))} away in escape pods"
        table.emit(Incident(ship, words, "pod", f"{len(people)} escape", harmless=True))


ESCAPE_PODS = Mechanic(hooks={Moment.LOST: _launch})
