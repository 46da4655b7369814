"""Sending a boarding party, its fight at the end of each activation, and falling back."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from math import fsum

from components.boarding import Boarded, Party
from components.flotilla.departments import DepartmentMember, Skill
from components.flotilla.numbers import EncounterNumbers, PoolNumbers, RangeNumbers
from components.flotilla.ship import Fault, Shuttle
from components.hexes import Hex
from components.identity import Id, Ship
from components.map import Position
from components.shields import ShieldPool
from components.victory import Fate
from systems.attacks.firing import target_refusal
from systems.boarding.flotilla.crew_fight import Fighter, Melee, MeleeRules, capture_chance
from systems.boarding.flotilla.party_choices import describe, is_party, parties
from systems.boarding.parties import (
    CrewsFought,
    FellBack,
    Repelled,
    disband,
    go_aboard,
    parties_away,
    settle_parties,
)
from systems.core.fleets import distance, enemy_ships, lose, on_map
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.core.what_if import outcomes
from systems.crew.flotilla.dice_pools_and_stress import DepartmentRoll, RollOffer, hands, has_fault
from systems.crew.roster import CrewHurt, join, leave
from systems.sensors.sight import reveal
from systems.shields.shield_points import raised


def melee_rules(state: State) -> MeleeRules:
    pools = state.one(PoolNumbers)
    return MeleeRules(pools.base_dice, pools.success_on, state.one(EncounterNumbers).helpers_a_die)


def _melee(state: State, boarders: Sequence[Id], defenders: Sequence[Id]) -> Melee:
    ours, theirs = (
        tuple(Fighter.of(state.get(one, DepartmentMember)) for one in side)
        for side in (boarders, defenders)
    )
    return Melee(ours, theirs)


def chance_to_capture(state: State, boarders: Sequence[Id], prize: Id, activations: int) -> float:
    fight = _melee(state, boarders, hands(state, prize)).essence()
    return capture_chance(
        melee_rules(state), fight, activations * state.one(EncounterNumbers).exchanges
    )


def _prospects(futures: Iterable[tuple[View, float]], home: Id, prize: Id) -> str:
    """For whatever party the ship has on the prize in each future."""
    fights = [
        (view, party.members, chance)
        for view, chance in futures
        for there, party in parties_away(view, home)
        if there == prize
    ]
    now, soon = (
        fsum(chance * chance_to_capture(view, party, prize, n) for view, party, chance in fights)
        for n in (1, 2)
    )
    return f"captures {now:.0%} now, {soon:.0%} by next"


def approach_refusal(state: State, ship: Id, where: Hex, target: Id) -> str | None:
    away = where.distance(state.get(target, Position).hex)
    if away > state.one(RangeNumbers).alongside:
        return "Not alongside"
    through = away == 0 and state.has(ship, Shuttle)
    return "Its shields are up" if raised(state.get(target, ShieldPool)) and not through else None


@dataclass(frozen=True)
class Board(DepartmentRoll):
    target: Id
    party: tuple[Id, ...]
    room: Fault | None = None

    skill = Skill.BOARDING

    def obstacle(self, state: State) -> str | None:
        if reason := target_refusal(state, self.ship, self.target):
            return reason
        if not state.has(self.target, Ship) or not is_party(state, self.ship, self.party):
            return "That party cannot go there"
        return approach_refusal(state, self.ship, state.get(self.ship, Position).hex, self.target)

    def resolve(self, table: Table) -> None:
        reveal(table, self.ship)
        super().resolve(table)

    def succeed(self, table: Table, successes: int) -> str:
        leave(table, self.ship, self.party)
        go_aboard(table, self.ship, self.party, self.target, self.room and self.room.value)
        return "aboard"


def earshot(state: State, party: Party) -> int:
    """A party that is large enough for extra gear has a medium-range communicator."""
    ranges, enough = state.one(RangeNumbers), state.one(EncounterNumbers).crew_for_gear
    return ranges.medium if len(party.members) >= enough else ranges.short


def is_cut_off(state: State, party: Party, prize: Id) -> bool:
    placed = on_map(state, prize) and on_map(state, party.home)
    return placed and distance(state, party.home, prize) > earshot(state, party)


@dataclass(frozen=True)
class FallBack(Order):
    prize: Id

    def refusal(self, view: View) -> str | None:
        party = dict(parties_away(view, self.ship)).get(self.prize)
        if party is None:
            return "It has no party there"
        return "The party is out of earshot" if is_cut_off(view, party, self.prize) else None

    def resolve(self, table: Table) -> None:
        join(table, self.ship, disband(table, self.prize, self.ship))
        table.emit(FellBack(self.prize, self.ship))


def _fight(table: Table, prize: Id, party: Party) -> None:
    rules, defenders = melee_rules(table), hands(table, prize)
    fight = _melee(table, party.members, defenders)
    for _ in range(table.one(EncounterNumbers).exchanges):
        fight = rules.exchange(fight, table.chance)
        people = zip((*party.members, *defenders), fight.boarders + fight.defenders, strict=True)
        fallen = []
        for one, fighter in people:
            fallen += [one] * (fighter.down and not table.get(one, DepartmentMember).down)
            stressed = fighter.stressed or table.get(one, DepartmentMember).stressed
            table.update(one, DepartmentMember, stressed=stressed, down=fighter.down)
        upright = (
            sum(not one.down for one in squad) for squad in (fight.boarders, fight.defenders)
        )
        table.emit(CrewsFought(prize, *upright))
        for one in fallen:
            table.emit(CrewHurt(prize, one, 1, down=True))
        if fight.captured:
            lose(table, prize, Fate.CAPTURED, f"boarders from {table.name(party.home)} hold it")
        elif fight.over:
            disband(table, prize, party.home)
            table.emit(Repelled(prize))
        if fight.over:
            return


def _press_on(table: Table, ship: Id) -> None:
    for prize, party in parties_away(table, ship):
        if on_map(table, prize):
            _fight(table, prize, party)


def _odds_of(view: View, order: Board) -> str:
    if order.refusal(view):
        return ""
    left = len(hands(view, order.ship)) - len(order.party)
    return f"{_prospects(outcomes(view, order), order.ship, order.target)}; {left} stay"


def _assaults(target: Id, view: View, ship: Id) -> Iterator[Choice]:
    near = not approach_refusal(view, ship, view.get(ship, Position).hex, target)
    rooms: list[Fault | None] = [it for it in Fault if near and not has_fault(view, target, it)]
    for party in parties(view, ship, most=len(hands(view, ship))):
        label, value, _ = describe(view, party)
        odds = partial(_odds_of, view, Board(ship, target, party))
        for room in rooms or [None]:
            yield Choice(Board(ship, target, party, room), label, f"{room}:{value}", odds)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    about = (
        "Sends a party to a ship within 1 AU whose shields are at 0; a shuttle in its hex gets "
        "through them. The party fights as each activation ends, and cannot roll for this ship."
    )
    for target in enemy_ships(view, ship):
        label, choices = f"Board {view.name(target)}", partial(_assaults, target)
        yield from RollOffer(Board, Group.BOARD, label, "crew", about, choices, "No crew to send")(
            view, ship
        )
    for prize, _ in parties_away(view, ship):
        odds = _prospects([(view, 1)], ship, prize)
        label, order = f"Fall back from {view.name(prize)}", only(FallBack(ship, prize))
        yield Offer(
            view, Group.BOARD, label, "back", Pick.NOTHING, order, "The party returns.", odds
        )


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    def strength(party: Party) -> int:
        return sum(not state.get(one, DepartmentMember).down for one in party.members)

    for party in (state.find(ship, Boarded) or Boarded(())).parties:
        about = "Once Security has fallen, their next success takes the ship."
        yield Notice("board", f"Boarders: {strength(party)}", about)
    for prize, party in parties_away(state, ship):
        about = f"They fight aboard {state.name(prize)} as this ship's activation ends."
        about += f" They can be recalled from within {earshot(state, party)} AU."
        title = "Party cut off" if is_cut_off(state, party, prize) else "Party away"
        yield Notice("crew", f"{title}: {strength(party)}", about)


BOARDING = Mechanic(
    orders=(Board, FallBack),
    offers={Group.BOARD: _offer},
    hooks={Moment.ACTIVATION_END: _press_on, Moment.LOST: settle_parties},
    readout=_readout,
)
