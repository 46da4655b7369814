"""Where a Modules voyage's rules act."""

from typing import Any

from components.identity import Id
from components.modules.parts import Condition
from components.modules.voyage import Trained
from systems.core.state import State
from systems.voyage.modules.data import ModulesVoyageData
from systems.voyage.table import VoyageTable


class ModulesVoyage(VoyageTable):
    data: ModulesVoyageData
    lifelong = (*VoyageTable.lifelong, Trained)
    launched = ("drones", "craft", "modules")

    def worn(self, fresh: Any, old: Any, state: State, entity: Id) -> object:
        if isinstance(fresh, Condition):
            return Condition(old.damage, strain=old.strain)
        return super().worn(fresh, old, state, entity)

    def damage_to(self, part: Id) -> int:
        return (self.find(part, Condition) or Condition()).damage

    def can_tow(self, field: State, wreck: Id) -> bool:
        return True
