"""The pilot's one manoeuvre an activation, each a test of ENG."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.identity import Id
from components.posts import Posts
from components.turns import Turn
from components.void.numbers import AttritionNumbers, TaskNumbers
from components.void.ship import System, VoidScores, VoidStance
from systems.attacks.firing import ready_guns, ship_refusal
from systems.checks.roll_under import pass_chance, passes
from systems.core.common_events import ShipActed
from systems.core.fleets import enemy_ships
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, only, percent
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.posts import attack_made, post_refusal, work
from systems.criticals.void.disabled_systems import inertness
from systems.movement.geometry import bearing_between
from systems.movement.moves import thrust_left


def manoeuvre_refusal(state: State, ship: Id, before_attack: bool) -> str | None:
    if state.get(ship, VoidStance).manoeuvred:
        return "One manoeuvre an activation"
    if before_attack and (made := attack_made(state, ship)):
        return made
    pilot = state.get(ship, Posts).pilot
    return inertness(state, ship, System.GRAVDRIVE) or post_refusal(state, ship, pilot)


def spend_manoeuvre(table: Table, ship: Id) -> None:
    work(table, ship, table.get(ship, Posts).pilot)
    table.update(ship, VoidStance, manoeuvred=True)


def _attempt(table: Table, ship: Id) -> bool:
    spend_manoeuvre(table, ship)
    return passes(table.chance, table.get(ship, VoidScores).engines, "ENG")


@dataclass(frozen=True)
class LineUp(Order):
    """The attack on that ship is Enhanced, for as long as this one stays astern of it."""

    quarry: Id

    def refusal(self, view: View) -> str | None:
        if reason := manoeuvre_refusal(view, self.ship, before_attack=True):
            return reason
        if not ready_guns(view, self.ship):
            return "No weapon is ready"
        if reason := ship_refusal(view, self.ship, self.quarry):
            return reason
        return None if bearing_between(view, self.ship, self.quarry).astern else "Only from astern"

    def resolve(self, table: Table) -> None:
        if passed := _attempt(table, self.ship):
            table.update(self.ship, VoidStance, lined_up=self.quarry)
        words, caption = ("lines up on", "Enhanced") if passed else ("fails to line up on", "fails")
        table.emit(ShipActed(self.ship, words, "aim", caption, passed, self.quarry))


@dataclass(frozen=True)
class EvadeManoeuvre(Order):
    def refusal(self, view: View) -> str | None:
        if reason := manoeuvre_refusal(view, self.ship, before_attack=True):
            return reason
        again = view.get(self.ship, VoidStance).evaded_in == view.one(Turn).round - 1
        return "Not twice running" if again else None

    def resolve(self, table: Table) -> None:
        passed, now = _attempt(table, self.ship), table.one(Turn).round
        table.update(self.ship, VoidStance, evading=passed, rattled=not passed, evaded_in=now)
        words, caption = ("evades", "evading") if passed else ("botches an evasion", "Impaired")
        table.emit(ShipActed(self.ship, words, "evade", caption, passed))


@dataclass(frozen=True)
class BurnHard(Order):
    def refusal(self, view: View) -> str | None:
        reason = manoeuvre_refusal(view, self.ship, before_attack=False)
        return reason or thrust_left(view, self.ship).refusal

    def resolve(self, table: Table) -> None:
        gain = table.one(TaskNumbers).burn * _attempt(table, self.ship)
        table.update(self.ship, VoidStance, thrust=gain)
        words, caption = ("burns hard", f"+{gain} AU") if gain else ("fails to burn", "fails")
        table.emit(ShipActed(self.ship, words, "run", caption, bool(gain)))


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    odds = percent(pass_chance(view.get(ship, VoidScores).engines))
    numbers, gain = view.one(AttritionNumbers), view.one(TaskNumbers).burn

    def quarries() -> Iterator[Choice]:
        for foe in enemy_ships(view, ship):
            yield Choice(LineUp(ship, foe), view.name(foe), foe, f"{odds} to be Enhanced")

    offer = partial(Offer, view, Group.MANOEUVRE)
    about = (
        f"Test ENG before attacking. Pass, and attacks on the ship roll a {numbers.impaired} until "
        "its next activation. Fail, and its own does. Not in two activations running."
    )
    yield offer(
        "Evade", "evade", Pick.NOTHING, only(EvadeManoeuvre(ship)), about, f"{odds} to pass"
    )
    about = f"From astern, test ENG. Pass, and the attack rolls a {numbers.enhanced}."
    detail = f"{odds} · {numbers.enhanced}"
    yield offer("Line up", "aim", Pick.ENTITY, quarries, about, detail, blocked="No enemy in sight")
    about, detail = (
        f"Test ENG before moving. Pass, and go {gain} AU further.",
        f"{odds} · +{gain} AU",
    )
    yield offer("Burn", "run", Pick.NOTHING, only(BurnHard(ship)), about, detail, before_move=True)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    handling = state.get(ship, VoidStance)
    if handling.evading:
        yield Notice("evade", "Evading", "Attacks on it are Impaired until its next activation.")
    if handling.rattled:
        yield Notice("evade", "Botched evasion", "Its attack is Impaired in this activation.")
    if handling.lined_up:
        about = "Its attack on that ship is Enhanced, from astern."
        yield Notice("aim", f"Lined up on {state.name(handling.lined_up)}", about)


def _settle(table: Table, ship: Id) -> None:
    table.update(ship, VoidStance, manoeuvred=False, thrust=0, lined_up=None, rattled=False)


MANOEUVRES = Mechanic(
    orders=(LineUp, EvadeManoeuvre, BurnHard),
    offers={Group.MANOEUVRE: _offer},
    hooks={
        Moment.ACTIVATION_START: lambda table, ship: table.update(ship, VoidStance, evading=False),
        Moment.ACTIVATION_END: _settle,
    },
    readout=_readout,
)
