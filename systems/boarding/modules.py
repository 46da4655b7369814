"""Teleporting crew to another ship, and what boarders do there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from components.crew import Duty
from components.equipment import Equipment
from components.identity import Id, Ship
from components.modules.gadgets import GravityPull, Sabotage
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Fittings, Reactor, Role
from components.modules.shields import Deflector
from components.weapons import Fired
from systems.attacks.modules.damage import ModuleHit
from systems.boarding.hit_point_fights import (
    BoardingFight,
    FightingStyle,
    fight,
    party_label,
    party_refusal,
    raid_outlook,
    raid_readout,
    upright,
)
from systems.boarding.parties import disband, go_aboard, parties_away, room_held, settle_parties
from systems.core.common_events import ShipActed
from systems.core.fleets import distance, enemy_ships, fleet, on_map, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Targeted
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.changing_station import most_dispensable
from systems.crew.modules.morale import suffer_inside
from systems.crew.modules.stations import doors_locked, gravity_setting
from systems.crew.roster import join, leave, standing, unavailable
from systems.criticals.modules import modules, read_interior, write_casualties, write_modules
from systems.movement.geometry import interference
from systems.power.modules.allocation import claim, claim_refusal, lenders
from systems.power.modules.supply import best_part, power_in
from systems.sensors.cloaks import blindness
from systems.sensors.sight import reveal
from systems.shields.modules import shield_state


def firefight(state: State, prize: Id) -> BoardingFight:
    numbers = state.one(GadgetNumbers)
    doors = numbers.door_penalty * (power_in(state, prize, Role.DOORS) > 0)
    pinned = numbers.heavy_gravity * (gravity_setting(state, prize) is GravityPull.HEAVY)
    damage, need = numbers.boarding_damage, numbers.boarding_need
    boarders = FightingStyle(damage, need - doors - pinned)
    front = 1 if doors_locked(state, prize) else None
    return BoardingFight(boarders, FightingStyle(damage, need), paired=True, front=front)


def _rooms_to_take(state: State, ship: Id, prize: Id) -> list[Id]:
    """Any of an enemy's modules, those that matter most in a fight first."""
    if team_of(state, ship) == team_of(state, prize):
        return []
    fittings = state.get(prize, Fittings)
    first = [part for role in (Role.WEAPON, Role.ENGINE) for part in fittings.of(role)]
    return [*dict.fromkeys((*first, *modules(state, prize)))]


def _party_on(state: State, ship: Id, prize: Id) -> tuple[Id, ...]:
    return next((party.members for at, party in parties_away(state, ship) if at == prize), ())


@dataclass(frozen=True)
class TeleporterOrder(Targeted):
    """It lowers the ship's own shields until its next activation."""

    party: tuple[Id, ...]

    def power(self, state: State) -> int:
        return len(self.party) + distance(state, self.ship, self.target)

    def refusal(self, view: View) -> str | None:
        if not (pad := best_part(view, self.ship, Role.TELEPORTER)):
            return "It has no teleporter"
        if view.has(pad, Fired):
            return "Once an activation"
        if self.target == self.ship or not (
            view.has(self.target, Ship) and on_map(view, self.target)
        ):
            return "No such ship in sight"
        if shield_state(view, self.target).strength:
            return "Its shields are up"
        return (
            blindness(view, self.ship)
            or interference(view, self.ship, self.target)
            or claim_refusal(view, self.ship, [pad], self.power(view))
        )

    def resolve(self, table: Table) -> None:
        pad = best_part(table, self.ship, Role.TELEPORTER) or ""
        claim(table, self.ship, pad, self.power(table))
        table.put(pad, Fired())
        reveal(table, self.ship)
        if table.has(self.ship, Deflector):
            table.update(self.ship, Deflector, lowered=True)


@dataclass(frozen=True)
class Teleport(TeleporterOrder):
    """To an enemy as boarders, or to an ally as crew."""

    room: Id | None = None

    def refusal(self, view: View) -> str | None:
        if reason := super().refusal(view) or party_refusal(view, self.ship, self.party):
            return reason
        if self.room and self.room not in _rooms_to_take(view, self.ship, self.target):
            return "That is no room to take"
        pad = best_part(view, self.ship, Role.TELEPORTER) or ""
        needed = {*lenders(view, self.ship, [pad], self.power(view))} & {*self.party}
        return "The engine operator must stay to find the power" if needed else None

    def resolve(self, table: Table) -> None:
        super().resolve(table)
        leave(table, self.ship, self.party)
        for one in self.party:
            table.put(one, Duty(away=True))
        if team_of(table, self.target) == team_of(table, self.ship):
            reveal(table, self.target)  # or the power would tell how far off it hides
            join(table, self.target, self.party)
        else:
            go_aboard(table, self.ship, self.party, self.target, self.room)
        words = f"teleports {party_label(table, self.party)} to"
        table.emit(
            ShipActed(
                self.ship, words, "teleporter", f"{len(self.party)} aboard", True, self.target
            )
        )


@dataclass(frozen=True)
class TeleportBack(TeleporterOrder):
    def refusal(self, view: View) -> str | None:
        there = _party_on(view, self.ship, self.target)
        if not self.party or self.party != tuple(one for one in there if one in self.party):
            return "They are not there"
        return super().refusal(view)

    def resolve(self, table: Table) -> None:
        super().resolve(table)
        room = room_held(table, self.ship, self.target)
        staying = [one for one in disband(table, self.target, self.ship) if one not in self.party]
        if upright(table, staying):
            go_aboard(table, self.ship, tuple(staying), self.target, room)
        join(table, self.ship, self.party)
        words = f"fetches {party_label(table, self.party)} from"
        table.emit(ShipActed(self.ship, words, "teleporter", "fetched", True, self.target))


@dataclass(frozen=True)
class ChooseSabotage(Targeted):
    """Names the module that unopposed boarders wreck."""

    module: Id

    def refusal(self, view: View) -> str | None:
        if not _party_on(view, self.ship, self.target):
            return "It has no party there"
        if self.module not in modules(view, self.target):
            return "No such module"
        return "Already chosen" if _mark(view, self.ship, self.target) == self.module else None

    def resolve(self, table: Table) -> None:
        table.put(self.ship, Sabotage(self.module))
        words = f"sends its boarders for the {table.name(self.module).lower()} of"
        table.emit(ShipActed(self.ship, words, "board", "sabotage", True, self.target))


def _mark(state: State, ship: Id, prize: Id) -> Id:
    chosen = state.find(ship, Sabotage)
    named = chosen and chosen.module in modules(state, prize)
    usual = room_held(state, ship, prize) or state.get(prize, Reactor).engine
    return chosen.module if chosen and named else usual


def _sabotage(table: Table, ship: Id, prize: Id) -> None:
    before, module = read_interior(table, prize), _mark(table, ship, prize)
    damage = table.chance.total(table.one(GadgetNumbers).boarding_damage, "sabotage")
    table.chance.explain("sabotage", f"= {damage}")
    after = before.damaged(before.layout.modules.index(module), damage)
    write_modules(table, prize, before, after)
    table.emit(ModuleHit(prize, module, damage, caught_fire=False))
    write_casualties(table, prize, before, after)


def _press_on(table: Table, ship: Id) -> None:
    for prize, party in parties_away(table, ship):
        unopposed = len(upright(table, party.members)) - len(standing(table, prize))
        fight(table, firefight(table, prize), prize, party)
        for _ in range(0 if doors_locked(table, prize) else unopposed):
            if on_map(table, prize):
                _sabotage(table, ship, prize)
        if on_map(table, prize):
            suffer_inside(table, prize, read_interior(table, prize))


def _crossings(view: View, ship: Id, other: Id) -> Iterator[Choice]:
    able = [one for one in standing(view, ship) if not unavailable(view, one)]
    able = most_dispensable(view, ship, able)[: len(standing(view, ship)) - 1]
    orders = [Teleport(ship, other, tuple(able[:number])) for number in range(1, len(able) + 1)]
    open_to_them = orders and not TeleporterOrder.refusal(orders[0], view)
    rooms: Sequence[Id | None] = _rooms_to_take(view, ship, other) if open_to_them else []
    for room, order in product(rooms or [None], orders):
        detail = partial(_outlook, view, order)
        value = f"{room}:{len(order.party)}" if room else len(order.party)
        yield Choice(replace(order, room=room), party_label(view, order.party), value, detail)


def _outlook(view: View, order: Teleport) -> str:
    detail, other = f"{order.power(view)} power", order.target
    if team_of(view, other) == view.team or order.refusal(view):
        return detail
    everyone = _party_on(view, order.ship, other) + order.party
    return f"{raid_outlook(view, firefight(view, other), everyone, other)} · {detail}"


def _recalls(view: View, ship: Id, prize: Id) -> Iterator[Choice]:
    party = upright(view, _party_on(view, ship, prize))
    for number in range(len(party), 0, -1):
        order = TeleportBack(ship, prize, party[:number])
        yield Choice(order, party_label(view, order.party), number, f"{order.power(view)} power")


def _modules(view: View, ship: Id, prize: Id) -> Iterator[Choice]:
    for module in modules(view, prize):
        yield Choice(ChooseSabotage(ship, prize, module), view.name(module), module)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    if not (pad := best_part(view, ship, Role.TELEPORTER)):
        return
    offer, about = partial(Offer, view, Group.BOARD), view.get(pad, Equipment).about
    allies = [ally for ally in fleet(view, view.team) if ally != ship]
    for other in (*enemy_ships(view, ship), *allies):
        label, crossings = f"Teleport to {view.name(other)}", partial(_crossings, view, ship, other)
        yield offer(label, "teleporter", Pick.AMOUNT, crossings, about, blocked="Nobody can go")
    for prize, party in parties_away(view, ship):
        odds = raid_outlook(view, firefight(view, prize), party.members, prize)
        label, recalls = f"Fetch from {view.name(prize)}", partial(_recalls, view, ship, prize)
        yield offer(label, "back", Pick.AMOUNT, recalls, about, odds)
        label, marks = f"Sabotage on {view.name(prize)}", partial(_modules, view, ship, prize)
        aim = "Each boarder with no defender to face damages this module instead."
        yield offer(label, "board", Pick.ENTITY, marks, aim, view.name(_mark(view, ship, prize)))


TELEPORTS = Mechanic(
    orders=(Teleport, TeleportBack, ChooseSabotage),
    offers={Group.BOARD: _offer},
    hooks={Moment.ACTIVATION_END: _press_on, Moment.LOST: settle_parties},
    readout=raid_readout,
)
