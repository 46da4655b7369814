"""Presets, which fund only the systems that can act, and keep up as that changes."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.boarding import Boarded
from components.hull import Hull
from components.identity import Id
from components.jumps import JumpPlot
from components.modules.drones import RepairDrone
from components.modules.numbers import PowerNumbers, Preset
from components.modules.parts import Role, StandingPreset
from components.power import Power
from components.weapons import Launcher
from systems.core.fleets import fleet, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.repairs import jobs
from systems.crew.modules.stations import stationed, take_the_switchboard
from systems.power.modules.allocation import PowerMoved, switchboard_refusal
from systems.power.modules.supply import distribute, fault, supply, systems

# These borrow their power at the moment that they are used.
_ON_DEMAND = frozenset(
    (
        Role.CLOAK,
        Role.HACKING,
        Role.TELEPORTER,
        Role.TRACTOR,
        Role.ARM,
        Role.EXOPOD,
        Role.CRYOGENICS,
    )
)


def _can_act(state: State, ship: Id, role: Role, part: Id) -> bool:
    """It asks only about the ship and its allies, or a preset would betray what is hidden."""
    match role:
        case Role.WEAPON:
            launcher = state.find(part, Launcher)
            return not (launcher and launcher.loading)
        case Role.DRONE if state.has(part, RepairDrone):
            return bool(jobs(state, ship))
        case Role.FIRE_SUPPRESSION:
            hull = state.get(ship, Hull)
            return 2 * hull.points <= hull.maximum
        case Role.DOORS:
            return state.has(ship, Boarded) or not state.get(ship, Hull).points
        case Role.SCIENCE:
            return bool(stationed(state, ship, part))
        case Role.COMMUNICATIONS:
            return len(fleet(state, team_of(state, ship))) > 1
        case Role.FTL | Role.NAVIGATION:
            return state.has(ship, JumpPlot)
    return role not in _ON_DEMAND or bool(switchboard_refusal(state, ship))


def _idle(state: State, ship: Id) -> tuple[Id, ...]:
    return tuple(
        part for role, part, _ in systems(state, ship) if not _can_act(state, ship, role, part)
    )


@dataclass(frozen=True)
class UsePreset(Order):
    preset: str

    def refusal(self, view: View) -> str | None:
        if _preset_named(view, self.preset) is None:
            return "There is no such preset"
        return switchboard_refusal(view, self.ship)

    def resolve(self, table: Table) -> None:
        preset = _preset_named(table, self.preset)
        assert preset
        take_the_switchboard(table, self.ship)
        _adopt(table, self.ship, preset)
        table.emit(PowerMoved(self.ship))


def _preset_named(state: State, name: str) -> Preset | None:
    return next((p for p in state.one(PowerNumbers).presets if p.name == name), None)


def _levels(state: State, ship: Id, preset: Preset) -> dict[Id, int]:
    """The power that each working system would have. Used points stay where they are."""
    working = [each for each in systems(state, ship) if not fault(state, ship, each[0], each[1])]
    levels = {part: power.used for _, part, power in working}
    left, idle = supply(state, ship) - sum(levels.values()), _idle(state, ship)

    def give(part: Id, points: int) -> None:
        nonlocal left
        if 0 < points <= left:
            levels[part] += points
            left -= points

    def switch_on(roles: tuple[Role, ...]) -> None:
        for wanted_role in roles:
            for role, part, _ in working:
                if role is wanted_role and part not in idle:
                    give(part, 1 - levels[part])

    def fill(boosted: Role) -> None:
        step = state.one(PowerNumbers).per_shield_point if boosted is Role.SHIELDS else 1
        parts = [
            (part, power.limit)
            for role, part, power in working
            if role is boosted and levels[part] and not power.used
        ]
        for _ in range(left):
            for part, limit in parts:
                if levels[part] + step <= limit:
                    give(part, step)

    switch_on(preset.first)
    fill(preset.boost[0])
    switch_on(state.one(PowerNumbers).priority)
    for role in preset.boost[1:]:
        fill(role)
    return levels


def _adopt(table: Table, ship: Id, preset: Preset) -> None:
    for part, level in _levels(table, ship, preset).items():
        power = table.get(part, Power)
        on_loan = power.used > power.wanted
        if not on_loan:
            table.update(part, Power, wanted=level)
    table.put(ship, StandingPreset(preset.name, _idle(table, ship)))
    distribute(table, ship)


def _offer_presets(view: View, ship: Id) -> Iterator[Offer]:
    for preset in view.one(PowerNumbers).presets:
        order, icon = only(UsePreset(ship, preset.name)), preset.name.lower()
        yield Offer(view, Group.PRESET, preset.name, icon, Pick.NOTHING, order, preset.about)


def _keep_up(table: Table, ship: Id) -> None:
    standing = table.find(ship, StandingPreset)
    if standing and standing.idle != _idle(table, ship) and not switchboard_refusal(table, ship):
        preset = _preset_named(table, standing.name)
        assert preset
        _adopt(table, ship, preset)


PRESETS = Mechanic(
    orders=(UsePreset,),
    offers={Group.PRESET: _offer_presets},
    hooks={
        Moment.BATTLE_START: lambda t, ship: _adopt(t, ship, t.one(PowerNumbers).presets[0]),
        Moment.ACTIVATION_START: _keep_up,
    },
)
