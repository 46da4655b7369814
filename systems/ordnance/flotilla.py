"""Mines, which wait unseen for a ship to come near."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import fsum

from components.dice import Dice
from components.equipment import Equipment
from components.flotilla.departments import Skill, SupportBonuses
from components.flotilla.numbers import PoolNumbers, RangeNumbers
from components.flotilla.weapons import Armament, Payload, PoolWeapon
from components.hexes import Hex, disc
from components.identity import Aboard, Allegiance, Craft, Id, Name
from components.map import HexMap, Position
from components.sight import Discoveries, Undiscovered
from components.turns import Turn
from components.weapons import Fired
from systems.attacks.flotilla.attack_roll import land
from systems.attacks.flotilla.damage_and_explosions import detonate
from systems.attacks.flotilla.guns import FlotillaGun, defender, weapons
from systems.core.chance import Chance, Tally
from systems.core.events import Event, Namer
from systems.core.fleets import distance, fighting, on_map, team_of
from systems.core.mechanic import Mechanic, Peril
from systems.core.moments import Moment
from systems.core.odds import branches
from systems.core.offers import Choice, Group, Offer, OnDemand, Pick
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View
from systems.crew.flotilla.dice_pools_and_stress import count_roll, outlook, pool_of
from systems.movement.paths import passable
from systems.sensors.sight import discover, memory_of


@dataclass(frozen=True)
class MineLaid(Event):
    """Its ammunition is public, so a ship in sight cannot hide that it laid one: only where."""

    notable = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} lays a mine"


@dataclass(frozen=True)
class MineTripped(Event):
    alarming = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} runs onto a mine"


@derived
def _racks(state: State, ship: Id) -> tuple[FlotillaGun, ...]:
    armament = state.find(ship, Armament)
    if not (armament and any(state.get(it, PoolWeapon).mine for it in armament.weapons)):
        return ()
    return tuple(mount for mount in weapons(state, ship) if mount.battery.mine)


@dataclass(frozen=True)
class LayMine(Order):
    """Takes one of Security's rolls, though nothing is rolled until the mine goes off."""

    rack: Id
    where: Hex

    def refusal(self, view: View) -> str | None:
        rack = next((each for each in _racks(view, self.ship) if each.id == self.rack), None)
        if rack is None or rack.unready:
            return rack.unready if rack else "The ship has no such mine"
        if view.get(self.ship, Position).hex.distance(self.where) > rack.reach:
            return "Out of range"
        return None if passable(view.one(HexMap), self.where) else "That is not open space"

    def resolve(self, table: Table) -> None:
        battery, dice = (
            table.get(self.rack, PoolWeapon),
            pool_of(table, self.ship, Skill.WEAPONS).dice(),
        )
        count_roll(table, self.ship, Skill.WEAPONS)
        table.put(self.rack, replace(battery, ammo=battery.ammo - 1), Fired())
        table.put(
            f"{self.rack}@{table.one(Turn).round}",
            Name("Mine"),
            Craft("mine", self.ship),
            Undiscovered(),
            Position(self.where),
            Payload(battery.damage, battery.piercing, dice.number),
            table.get(self.ship, Allegiance),
            table.get(self.rack, Equipment),
        )
        table.emit(MineLaid(self.ship))


def _rolled(state: State, mine: Id, ship: Id, chance: Chance) -> Payload:
    payload = state.get(mine, Payload)
    dice = Dice(max(1, payload.dice - state.get(ship, SupportBonuses).evasion), 6)
    tally = chance.pool(dice, state.one(PoolNumbers).success_on, "mine", Tally(dice.number, 0))
    return replace(payload, dice=tally.successes)


def _wear_from(state: State, mine: Id, ship: Id) -> float:
    surface, numbers = defender(state, ship).surface, state.one(PoolNumbers)
    blasts = branches(lambda _, chance: _rolled(state, mine, ship, chance), None)
    return fsum(land(surface, it, numbers).wear * ways / out_of for it, ways, out_of in blasts)


def _perils(state: State, ship: Id) -> Iterator[Peril]:
    """A view holds only the enemy's mines that its team has found."""
    for mine, _ in state.each(Undiscovered):
        if team_of(state, mine) != team_of(state, ship):
            near = disc(state.get(mine, Position).hex, state.one(RangeNumbers).alongside)
            wear = _wear_from(state, mine, ship)
            words = f"sets off a mine: {wear:.1f} damage expected"
            yield Peril(frozenset(near), words, wear, once=True)


def _trip(table: Table, ship: Id) -> None:
    team, reach = team_of(table, ship), table.one(RangeNumbers).alongside
    for mine, _ in table.each(Undiscovered):
        if (
            on_map(table, ship)
            and team_of(table, mine) != team
            and distance(table, ship, mine) <= reach
        ):
            discover(table, team, [mine])
            table.emit(MineTripped(ship))
            detonate(table, mine, ship, _rolled(table, mine, ship, table.chance))
            table.remove(mine)


def _places(view: View, ship: Id, rack: FlotillaGun) -> Iterable[Choice]:
    chart = view.one(HexMap)
    near = [at for at in disc(view.get(ship, Position).hex, rack.reach) if passable(chart, at)]
    return OnDemand(lambda at: Choice(LayMine(ship, rack.id, at), chart.label(at), at), near)


def _odds(rack: FlotillaGun) -> str:
    return outlook(rack.plain.pool._replace(losses=()))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    for rack in _racks(view, ship):
        about, places = view.get(rack.id, Equipment).about, partial(_places, view, ship, rack)
        yield Offer(
            view,
            Group.MINE,
            view.name(rack.id),
            "mine",
            Pick.HEX,
            places,
            about,
            detail=partial(_odds, rack),
            subject=rack.id,
            spent=bool(rack.unready),
        )


def _suspects(view: View) -> bool:
    """An enemy is out of sight, or more mines have left enemy racks than have been found."""
    if any(not on_map(view, ship) for ship in fighting(view)):
        return True
    racks = (
        (view.get(rack, Aboard).ship, battery)
        for rack, battery in view.each(PoolWeapon)
        if battery.mine
    )
    laid = sum(it.capacity - it.ammo for ship, it in racks if team_of(view, ship) != view.team)
    return laid > len(view.get(memory_of(view.team), Discoveries).found)


MINES = Mechanic(
    suspects=_suspects,
    perils=_perils,
    orders=(LayMine,),
    offers={Group.MINE: _offer},
    hooks={Moment.ARRIVED: _trip},
)
