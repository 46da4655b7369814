"""Cargo slots, and mining ore to fill them."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.flotilla.departments import Skill
from components.flotilla.numbers import EncounterNumbers
from components.flotilla.ship import CargoHold, Load, Stowed
from components.flotilla.weapons import Armament, PoolWeapon
from components.hexes import Hex
from components.identity import Id
from components.map import HexMap, Position
from components.victory import CargoPoints
from components.weapons import Fired
from systems.core.mechanic import Mechanic, Stat
from systems.core.offers import Group
from systems.core.state import State
from systems.core.table import Table
from systems.crew.flotilla.dice_pools_and_stress import DepartmentRoll, RollOffer
from systems.movement.geometry import line_is_clear


def free_slots(hold: CargoHold) -> int:
    return hold.slots - sum(stowed.slots for stowed in hold.contents)


def _restow(table: Table, ship: Id, contents: list[Stowed]) -> None:
    had, has = (
        sum(stowed.load is Load.ORE for stowed in loads)
        for loads in (table.get(ship, CargoHold).contents, contents)
    )
    table.update(ship, CargoHold, contents=tuple(contents))
    booty, worth = (
        table.find(ship, CargoPoints) or CargoPoints(0),
        table.one(EncounterNumbers).ore_points,
    )
    table.put(ship, CargoPoints(booty.points + (has - had) * worth, booty.salvaged))


def unload(table: Table, ship: Id, stowed: Stowed) -> None:
    contents = list(table.get(ship, CargoHold).contents)
    contents.remove(stowed)
    _restow(table, ship, contents)
    if stowed.load is Load.WEAPON and stowed.entity:
        weapons = table.get(ship, Armament).weapons
        table.put(ship, Armament(tuple(weapon for weapon in weapons if weapon != stowed.entity)))
        table.remove(stowed.entity)


def _mining_laser(state: State, ship: Id) -> Id | None:
    for weapon in state.get(ship, Armament).weapons:
        battery = state.get(weapon, PoolWeapon)
        if battery.mining and not battery.damaged and not state.has(weapon, Fired):
            return weapon
    return None


def _seam_within(chart: HexMap, here: Hex, reach: int) -> bool:
    near = (rock for rock in chart.asteroids if here.distance(rock) <= reach)
    return any(line_is_clear(chart.planets, here, rock) for rock in near)


@dataclass(frozen=True)
class MineOre(DepartmentRoll):
    skill = Skill.MINING

    def obstacle(self, state: State) -> str | None:
        if not (laser := _mining_laser(state, self.ship)):
            return "No mining laser is ready"
        if free_slots(state.get(self.ship, CargoHold)) < 1:
            return "The hold is full"
        here, reach = state.get(self.ship, Position).hex, state.get(laser, PoolWeapon).reach
        return None if _seam_within(state.one(HexMap), here, reach) else "No asteroids in range"

    def resolve(self, table: Table) -> None:
        laser = _mining_laser(table, self.ship)
        assert laser
        table.put(laser, Fired())
        super().resolve(table)

    def succeed(self, table: Table, successes: int) -> str:
        _restow(table, self.ship, [*table.get(self.ship, CargoHold).contents, Stowed(Load.ORE)])
        return "1 ore"


def _readout(state: State, ship: Id) -> Iterator[Stat]:
    hold = state.get(ship, CargoHold)
    names = [state.name(it.entity) if it.entity else it.load.label for it in hold.contents]
    worth = state.one(EncounterNumbers).ore_points
    about = f"{', '.join(names) or 'Empty'}. Each ore is worth {worth} points at the round limit."
    yield Stat("Hold", f"{hold.slots - free_slots(hold)}/{hold.slots}", about)


_MINING = RollOffer(
    MineOre,
    Group.SUPPORT,
    "Mining",
    "laser",
    "A mining laser takes 1 ore from asteroids in its range.",
)
HOLD = Mechanic(orders=(MineOre,), offers={Group.SUPPORT: _MINING}, readout=_readout)
