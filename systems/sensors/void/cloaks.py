"""The Cloaking Device and the Cloak."""

from dataclasses import dataclass

from components.identity import Id
from components.shields import ShieldPool
from components.sight import Cloaked
from components.void.ship import Feature
from systems.core.state import State
from systems.core.table import Table
from systems.criticals.void.disabled_systems import has_feature, outage
from systems.sensors.cloaks import CloakSwitch, cloaking


@dataclass(frozen=True)
class SwitchVoidCloak(CloakSwitch):
    def obstacle(self, state: State) -> str | None:
        return outage(state, self.ship)

    def resolve(self, table: Table) -> None:
        super().resolve(table)
        shut_down = table.has(self.ship, Cloaked) and not has_feature(
            table, self.ship, Feature.FULL_CLOAK
        )
        table.update(self.ship, ShieldPool, off=shut_down)


def _about_cloak(state: State, ship: Id) -> str:
    if has_feature(state, ship, Feature.FULL_CLOAK):
        return "A cloaked ship is hidden from every scan, and does nothing at all."
    return "A cloaked ship is hidden, and every system is off: its Shields stop nothing."


VOID_CLOAKS = cloaking(SwitchVoidCloak, _about_cloak, {})
