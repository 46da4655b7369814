"""A cloak that is a module. It keeps its point of power for as long as it is on."""

from dataclasses import dataclass

from components.equipment import Equipment
from components.identity import Id
from components.modules.parts import Fittings, Role
from components.sight import Cloaked
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.power.modules.allocation import claim, claim_refusal
from systems.power.modules.supply import let_go, power_in, spend
from systems.sensors.cloaks import CloakSwitch, cloaking, set_cloak


def _module(state: State, ship: Id) -> Id:
    return state.get(ship, Fittings).of(Role.CLOAK)[0]


@dataclass(frozen=True)
class SwitchCloak(CloakSwitch):
    def obstacle(self, state: State) -> str | None:
        return claim_refusal(state, self.ship, [_module(state, self.ship)])

    def resolve(self, table: Table) -> None:
        switch = let_go if table.has(self.ship, Cloaked) else claim
        switch(table, self.ship, _module(table, self.ship))
        super().resolve(table)


def _sustain(table: Table, ship: Id) -> None:
    if table.has(ship, Cloaked):
        spend(table, ship, _module(table, ship), 1)


def _fail(table: Table, ship: Id) -> None:
    if table.has(ship, Cloaked) and not power_in(table, ship, Role.CLOAK):
        set_cloak(table, ship, on=False)


def _about(state: State, ship: Id) -> str:
    return state.get(_module(state, ship), Equipment).about


POWERED_CLOAKS = cloaking(
    SwitchCloak, _about, {Moment.ACTIVATION_START: _sustain, Moment.CONDITION_CHANGED: _fail}
)
