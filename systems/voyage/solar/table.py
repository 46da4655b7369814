"""Where a Solar voyage's rules act."""

from dataclasses import replace
from typing import Any

from components.identity import Id
from components.solar.ship import Destruction, Durability
from systems.core.state import State
from systems.voyage.solar.data import SolarVoyageData
from systems.voyage.table import VoyageTable


class SolarVoyage(VoyageTable):
    data: SolarVoyageData

    def worn(self, fresh: Any, old: Any, state: State, entity: Id) -> object:
        """Fires and leaks do not last."""
        match fresh:
            case Durability():
                return replace(fresh, points=max(0, fresh.maximum - old.maximum + old.points))
            case Destruction():
                return Destruction(old.score)
        return super().worn(fresh, old, state, entity)
