"""Boarding by airlock or by shuttle, and the fight with STR that follows."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from itertools import product

from components.crew import Duty
from components.identity import Aboard, Allegiance, Craft, Id
from components.map import Position
from components.posts import Posts
from components.shields import ShieldPool
from components.sight import Revealed
from components.void.numbers import AttritionNumbers, TaskNumbers
from components.void.ship import Feature, ShuttleFlight, System
from systems.attacks.firing import ship_refusal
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
from systems.boarding.parties import FellBack, disband, go_aboard, parties_away, settle_parties
from systems.checks.void import is_nimble
from systems.core.common_events import ShipActed
from systems.core.fleets import distance, enemy_ships, on_map, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, only
from systems.core.orders import Order, Targeted
from systems.core.small_craft import destroy_craft
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.posts import busy, come_home
from systems.crew.roster import leave, standing, wound
from systems.criticals.void.disabled_systems import FIGHTING_SYSTEMS, has_feature
from systems.drones.launching import deploy, pursuit
from systems.movement.moves import fly
from systems.sensors.cloaks import blindness
from systems.sensors.sight import in_sight, reveal
from systems.shields.shield_points import raised


def brawl(state: State, prize: Id) -> BoardingFight:
    numbers = state.one(AttritionNumbers)
    hindered = has_feature(state, prize, Feature.BULKHEADS)
    boarders = FightingStyle(numbers.impaired if hindered else numbers.boarding, fells=True)
    return BoardingFight(boarders, FightingStyle(numbers.boarding, fells=True))


def shuttle_of(ship: Id) -> Id:
    return f"{ship}/shuttle"


def has_shuttle(state: State, ship: Id) -> bool:
    """In its bay."""
    return state.has(shuttle_of(ship), Aboard)


def raiding_parties(state: State, ship: Id) -> list[tuple[Id, ...]]:
    """Those with no post, then the gunner with them, and then everyone."""
    posts = state.get(ship, Posts)
    able = [one for one in standing(state, ship) if not busy(state, one)]
    parties = (
        tuple(one for one in able if state.get(one, Duty).station in leaving)
        for leaving in ((None,), (None, *posts.guns), (None, *posts.all))
    )
    return [party for party in dict.fromkeys(parties) if not party_refusal(state, ship, party)]


def _shields_refusal(state: State, prize: Id) -> str | None:
    return "Its Shields are up" if raised(state.get(prize, ShieldPool)) else None


def _storm(
    table: Table, ship: Id, party: tuple[Id, ...], prize: Id, source: Id, room: System | None = None
) -> None:
    reveal(table, source)
    go_aboard(table, ship, party, prize, room and room.value)
    table.emit(ShipActed(source, f"puts {len(party)} aboard", "board", "boarded", True, prize))


@dataclass(frozen=True)
class BoardByAirlock(Targeted):
    party: tuple[Id, ...]
    room: System | None = None

    def refusal(self, view: View) -> str | None:
        return (
            blindness(view, self.ship)
            or ship_refusal(view, self.ship, self.target, reach=0)
            or _shields_refusal(view, self.target)
            or party_refusal(view, self.ship, self.party)
            or (None if self.room in (None, *FIGHTING_SYSTEMS) else "That is no room to take")
        )

    def resolve(self, table: Table) -> None:
        leave(table, self.ship, self.party)
        _storm(table, self.ship, self.party, self.target, self.ship, self.room)


@dataclass(frozen=True)
class RecallBoarders(Targeted):
    def refusal(self, view: View) -> str | None:
        if all(prize != self.target for prize, _ in parties_away(view, self.ship)):
            return "It has no party there"
        return blindness(view, self.ship) or ship_refusal(view, self.ship, self.target, reach=0)

    def resolve(self, table: Table) -> None:
        party = disband(table, self.target, self.ship)
        caught = [one for one in upright(table, party) if not is_nimble(table, one)]
        come_home(table, self.ship, party)
        table.emit(FellBack(self.target, self.ship))
        for one in caught:
            blow = table.chance.total(table.one(AttritionNumbers).boarding, "parting blow")
            wound(table, self.ship, one, blow)


@dataclass(frozen=True)
class LaunchShuttle(Targeted):
    """It flies after the target, and boards it once they share a hex and its Shields are at 0."""

    party: tuple[Id, ...]

    def refusal(self, view: View) -> str | None:
        if not has_shuttle(view, self.ship):
            return "No shuttle is in the bay"
        if len(self.party) > (places := view.one(TaskNumbers).shuttle_places):
            return f"It holds {places}"
        return (
            blindness(view, self.ship)
            or ship_refusal(view, self.ship, self.target)
            or party_refusal(view, self.ship, self.party)
        )

    def resolve(self, table: Table) -> None:
        ship, shuttle = self.ship, shuttle_of(self.ship)
        leave(table, ship, self.party)
        for one in self.party:
            table.put(one, Aboard(shuttle))
        deploy(table, ship, shuttle)
        table.put(shuttle, ShuttleFlight(self.party, self.target))
        table.emit(ShipActed(shuttle, "sets out for", "dock", "shuttle", True, self.target))


@dataclass(frozen=True)
class RecallShuttle(Order):
    def refusal(self, view: View) -> str | None:
        ferry = view.find(shuttle_of(self.ship), ShuttleFlight)
        return blindness(view, self.ship) if ferry and ferry.quarry else "No shuttle is outbound"

    def resolve(self, table: Table) -> None:
        table.update(shuttle_of(self.ship), ShuttleFlight, quarry=None)
        table.emit(ShipActed(shuttle_of(self.ship), "turns for home", "back", "recalled"))


def _fly_shuttle(table: Table, ship: Id) -> None:
    shuttle = shuttle_of(ship)
    if not (ferry := table.find(shuttle, ShuttleFlight)):
        return
    goal = ferry.quarry if ferry.quarry and on_map(table, ferry.quarry) else ship
    if not in_sight(table, team_of(table, ship), goal):
        return
    fly(table, shuttle, pursuit(table, shuttle, table.get(goal, Position).hex))
    if distance(table, shuttle, goal):
        return
    if goal == ship:
        come_home(table, ship, ferry.party)
        table.drop(shuttle, Craft, Position, Allegiance, ShuttleFlight, Revealed)
        table.put(shuttle, Aboard(ship))
        table.emit(ShipActed(ship, "takes its shuttle in", "dock", "docked"))
    elif not _shields_refusal(table, goal):
        table.put(shuttle, ShuttleFlight((), None))
        _storm(table, ship, ferry.party, goal, shuttle)


def _press_on(table: Table, ship: Id) -> None:
    _fly_shuttle(table, ship)
    for prize, party in parties_away(table, ship):
        if on_map(table, prize):
            fight(table, brawl(table, prize), prize, party)


def _stand_down(table: Table, ship: Id) -> None:
    settle_parties(table, ship, come_home)
    if ferry := table.find(shuttle_of(ship), ShuttleFlight):
        aboard = f", with {len(ferry.party)} aboard" * bool(ferry.party)
        destroy_craft(table, shuttle_of(ship), f"breaks off{aboard}")


def _sortie(view: View, order: BoardByAirlock | LaunchShuttle, room: str = "") -> Choice:
    def odds() -> str:
        prize, party = order.target, order.party
        return "" if order.refusal(view) else raid_outlook(view, brawl(view, prize), party, prize)

    return Choice(order, party_label(view, order.party), "+".join((room, *order.party)), odds)


def _by_airlock(view: View, ship: Id, foe: Id) -> Iterator[Choice]:
    for party, room in product(raiding_parties(view, ship), FIGHTING_SYSTEMS):
        yield _sortie(view, BoardByAirlock(ship, foe, party, room), room)


def _by_shuttle(view: View, ship: Id, foe: Id) -> Iterator[Choice]:
    return (_sortie(view, LaunchShuttle(ship, foe, it)) for it in raiding_parties(view, ship))


def _offer_boarding(view: View, ship: Id) -> Iterator[Offer]:
    offer = partial(Offer, view, Group.BOARD)
    about = (
        "In the same hex, with its Shields at 0. As each activation ends, everyone deals "
        f"{view.one(AttritionNumbers).boarding} to an enemy's STR. The victim tests "
        "what is left, or is down."
    )
    for foe in enemy_ships(view, ship):
        if distance(view, ship, foe) == 0:
            sorties, label = (
                partial(_by_airlock, view, ship, foe),
                f"Board {view.name(foe)}",
            )
            yield offer(label, "board", Pick.ENTITY, sorties, about, blocked="Nobody can go")
    for prize, party in parties_away(view, ship):
        odds = raid_outlook(view, brawl(view, prize), party.members, prize)
        about = "The party returns by airlock. Each tests DEX, or takes a parting blow."
        label, order = f"Fall back from {view.name(prize)}", only(RecallBoarders(ship, prize))
        yield offer(label, "back", Pick.NOTHING, order, about, odds)


def _offer_shuttle(view: View, ship: Id) -> Iterator[Offer]:
    offer = partial(Offer, view, Group.CRAFT)
    about = (
        f"The shuttle flies {view.one(TaskNumbers).craft_speed} AU as each activation ends. Its "
        "party boards once it is in the target's hex and the target's Shields are at 0."
    )
    for foe in enemy_ships(view, ship) if has_shuttle(view, ship) else ():
        sorties = partial(_by_shuttle, view, ship, foe)
        label = f"Shuttle to {view.name(foe)}"
        yield offer(label, "dock", Pick.ENTITY, sorties, about, blocked="Nobody can go")
    if view.has(shuttle_of(ship), ShuttleFlight):
        recall = only(RecallShuttle(ship))
        yield offer("Recall the shuttle", "back", Pick.NOTHING, recall, "It flies home and docks.")


VOID_BOARDING = Mechanic(
    orders=(BoardByAirlock, RecallBoarders, LaunchShuttle, RecallShuttle),
    offers={Group.BOARD: _offer_boarding, Group.CRAFT: _offer_shuttle},
    hooks={Moment.ACTIVATION_END: _press_on, Moment.LOST: _stand_down},
    readout=raid_readout,
)
