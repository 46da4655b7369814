"""The countdown that starts at 0 HUL. It runs from the next round, so d6 rounds are d6 steps."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.crew import Crew, Health
from components.hexes import disc
from components.hull import Hull
from components.identity import Aboard, Id, Secret
from components.map import Position
from components.turns import Activated, Evacuating, Turn
from components.void.numbers import AttritionNumbers
from components.void.ship import Countdown, GoingNova, InRoom, System
from systems.attacks.forecast import forecast
from systems.attacks.void.damage import VoidShot
from systems.cargo.crates_and_survivors import count_survivors
from systems.core.common_events import ShipEndangered
from systems.core.events import Event, Namer
from systems.core.fleets import distance, on_map
from systems.core.mechanic import Mechanic, Peril
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.crew.void.abandoning_ship import (
    aboard_still,
    dive_for_it,
    save_the_sheltered,
    take_a_step,
)
from systems.criticals.void.critical_table import batter, mishap, surface
from systems.criticals.void.disabled_systems import outage

_NOBODY = -1  # a team


def core_of(ship: Id) -> Id:
    return f"{ship}/core"


@dataclass(frozen=True)
class CountedDown(Event):
    rounds: int

    alarming = True

    def involves(self) -> tuple[Id, ...]:
        return self.subject, core_of(self.subject)

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} goes nova in {self.rounds} round{'s' * (self.rounds > 1)}"


@dataclass(frozen=True)
class WentNova(Event):
    lives: int

    alarming = True

    def tell(self, name: Namer) -> str:
        return f"{name(self.subject)} goes nova" + f" with {self.lives} aboard" * bool(self.lives)


def _doom(table: Table, ship: Id) -> None:
    if table.get(ship, Hull).points:
        return
    count_survivors(table, ship)
    table.put(ship, GoingNova(table.one(Turn).round))
    if aboard_still(table, ship):
        table.put(ship, Evacuating(), table.find(ship, Activated) or Activated(0))
    if outage(table, ship, System.COMPUTER):
        table.emit(
            ShipEndangered(ship, "its core is failing, and nobody knows when", "nova", "nova: ?")
        )
        table.put(core_of(ship), Secret(_NOBODY))
    rounds = table.chance.total(table.one(AttritionNumbers).countdown, "countdown")
    table.put(core_of(ship), Countdown(rounds), Aboard(ship))
    table.emit(CountedDown(ship, rounds))


def _burn_down(table: Table, ship: Id) -> bool:
    """One round of the countdown. True if it was the last."""
    if not table.has(ship, Evacuating):
        take_a_step(table, ship)
    if rounds := table.get(core_of(ship), Countdown).rounds - 1:
        table.put(core_of(ship), Countdown(rounds))
        return False
    save_the_sheltered(table, ship)
    if not table.has(ship, Evacuating):
        dive_for_it(table, ship)
    dead = [one for one in table.get(ship, Crew).members if not table.get(one, InRoom).escaped]
    for one in dead:
        table.update(one, Health, points=0)
    table.remove(core_of(ship))
    table.drop(ship, GoingNova, Evacuating)
    table.emit(WentNova(ship, len(dead)))
    return True


def _tick(table: Table, _: Id) -> None:
    numbers = table.one(AttritionNumbers)
    for wreck, doomed in table.each(GoingNova):
        if doomed.since == table.one(Turn).round:
            continue
        if not _burn_down(table, wreck):
            table.emit(CountedDown(wreck, table.get(core_of(wreck), Countdown).rounds))
            continue
        for thing, _hull in table.each(Hull):
            if on_map(table, thing) and distance(table, wreck, thing) <= numbers.nova_reach:
                batter(
                    table,
                    thing,
                    VoidShot(numbers.nova),
                    mishap("caught in the nova", thing, "nova"),
                )


def _play_out(table: Table, _: Id) -> None:
    """The fleets have parted by then, so this decides only who lives."""
    for wreck, _doomed in table.each(GoingNova):
        table.drop(wreck, Evacuating)
        while not _burn_down(table, wreck):
            pass


def _guess(table: Table, ship: Id) -> None:
    if table.has(ship, GoingNova) and not table.has(core_of(ship), Countdown):
        rounds = table.chance.total(table.one(AttritionNumbers).countdown, "countdown")
        table.put(core_of(ship), Secret(_NOBODY), Countdown(rounds), Aboard(ship))


def nova_round(state: State, wreck: Id) -> int | None:
    """The one at whose end it explodes, if that is known."""
    countdown = state.find(core_of(wreck), Countdown)
    counted_to = max(state.get(wreck, GoingNova).since, state.one(Turn).round - 1)
    return counted_to + countdown.rounds if countdown else None


def countdown_words(state: State, wreck: Id) -> str:
    if (last := nova_round(state, wreck)) is None:
        return "Nova: nobody knows when"
    return f"Nova as {'this round' if last == state.one(Turn).round else f'round {last}'} ends"


def _perils(state: State, ship: Id) -> Iterator[Peril]:
    """A ship moves once a round, so only a nova that may come in this one threatens it."""
    numbers = state.one(AttritionNumbers)
    for wreck, doomed in state.each(GoingNova):
        countdown = state.find(core_of(wreck), Countdown)
        passed = state.one(Turn).round - doomed.since
        due = (
            countdown.rounds == 1 if countdown else 1 / max(1, numbers.countdown.sides + 1 - passed)
        )
        wear = forecast((VoidShot(numbers.nova),), surface(state, ship)).wear * due * (passed > 0)
        blast = frozenset(disc(state.get(wreck, Position).hex, numbers.nova_reach))
        yield Peril(blast, f"{countdown_words(state, wreck)}: {numbers.nova}", wear, wreck)


NOVA = Mechanic(
    hooks={
        Moment.LOST: _doom,
        Moment.ROUND_OVER: _tick,
        Moment.BATTLE_OVER: _play_out,
        Moment.SECRETS_MISSING: _guess,
    },
    perils=_perils,
)
