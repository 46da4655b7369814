"""A pilot who moves the ship and makes one choice: dash, evade, hold steady or ram."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.identity import Id
from components.map import Moved
from components.posts import Posts
from components.solar.numbers import DifficultyNumbers, StuntNumbers
from components.solar.ship import Attributes, Scale, SolarScores, Stance
from systems.checks.solar import Check
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.posts import attack_made, holder, post_refusal, work
from systems.criticals.solar import heat, operate
from systems.movement.helm import Helm, Thrust
from systems.movement.moves import thrust_left


def _thrust(state: State, ship: Id) -> Thrust:
    frame, stance, numbers = (
        state.get(ship, SolarScores),
        state.get(ship, Stance),
        state.one(StuntNumbers),
    )
    if frame.scale is Scale.STATION:
        return Thrust.refused("A station does not move")
    if stance.steady:
        return Thrust.refused("Holding steady")
    if reason := post_refusal(state, ship, state.get(ship, Posts).pilot):
        return Thrust.refused(reason)
    speed = max(1, frame.maneuverability // numbers.maneuverability_an_au)
    return Thrust((speed * (numbers.dash_factor if stance.dashing else 1) + stance.thrust,))


def is_sitting(state: State, ship: Id, stayed: bool) -> bool:
    return stayed and state.get(ship, SolarScores).scale is not Scale.STATION


def _working(state: State, ship: Id) -> str:
    stance, numbers = state.get(ship, Stance), state.one(StuntNumbers)
    score, dash = (
        state.get(ship, SolarScores).maneuverability,
        f", × {numbers.dash_factor} for a dash",
    )
    return (
        f"Maneuverability {score} ÷ {numbers.maneuverability_an_au}, rounded down and at least 1"
        f"{dash * stance.dashing}. A boost has added {stance.thrust}."
    )


PILOTED_HELM = Helm(
    _thrust,
    lambda table, ship, cost: work(table, ship, table.get(ship, Posts).pilot),
    _working,
)


def pilot_check(state: State, ship: Id) -> Check:
    post = state.get(ship, Posts).pilot
    pilot = post and holder(state, ship, post)
    agility = state.get(pilot, Attributes).agility if pilot else 0
    return Check(min(agility, state.get(ship, SolarScores).maneuverability), heat(state, ship))


def choice_refusal(state: State, ship: Id) -> str | None:
    """Each choice bears on the ship's attacks, so it comes before them."""
    if state.get(ship, Stance).chosen:
        return "The pilot has chosen"
    return attack_made(state, ship) or post_refusal(state, ship, state.get(ship, Posts).pilot)


def _choose(table: Table, ship: Id, **stance: bool) -> None:
    work(table, ship, table.get(ship, Posts).pilot)
    table.update(ship, Stance, chosen=True, **stance)


@dataclass(frozen=True)
class Dash(Order):
    def refusal(self, view: View) -> str | None:
        return choice_refusal(view, self.ship) or thrust_left(view, self.ship).refusal

    def resolve(self, table: Table) -> None:
        _choose(table, self.ship, dashing=True)
        table.emit(ShipActed(self.ship, "dashes", "run", "dash"))


@dataclass(frozen=True)
class HoldSteady(Order):
    def refusal(self, view: View) -> str | None:
        if reason := choice_refusal(view, self.ship) or thrust_left(view, self.ship).refusal:
            return reason
        return "It did not move last time" if view.get(self.ship, Stance).sitting else None

    def resolve(self, table: Table) -> None:
        _choose(table, self.ship, steady=True)
        table.emit(ShipActed(self.ship, "holds steady", "steady", "steady"))


@dataclass(frozen=True)
class PilotEvade(Order):
    def refusal(self, view: View) -> str | None:
        return choice_refusal(view, self.ship)

    def resolve(self, table: Table) -> None:
        verdict = pilot_check(table, self.ship).roll(table.chance, "Agility")
        _choose(table, self.ship, evading=verdict.passed)
        words, caption = ("evades", "evading") if verdict.passed else ("fails to evade", "fails")
        table.emit(ShipActed(self.ship, words, "evade", caption, verdict.passed))
        operate(table, self.ship, table.get(self.ship, Posts).pilot, verdict)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    if view.get(ship, Posts).pilot is None:
        return
    numbers, factor = view.one(DifficultyNumbers), view.one(StuntNumbers).dash_factor
    offer = partial(Offer, view, Group.MANOEUVRE, pick=Pick.NOTHING)
    yield offer(
        "Evade",
        "evade",
        candidates=only(PilotEvade(ship)),
        about=f"Test Agility before attacking. Until its next activation the ship is "
        f"{numbers.evaded} more difficult to hit, and its own attacks are "
        f"{numbers.evading} more difficult.",
        detail=f"{pilot_check(view, ship).outlook} to pass",
    )
    yield offer(
        "Steady",
        "steady",
        candidates=only(HoldSteady(ship)),
        about=f"Do not move. Attacks are {-numbers.steady} less difficult, and one more face of "
        "the d20 is a critical. A ship that does not move is easier to hit, and cannot do "
        "this next time.",
        detail="no move",
        before_move=True,
    )
    yield offer(
        "Dash",
        "run",
        candidates=only(Dash(ship)),
        about=f"Move {factor} times as far, and make no attack.",
        detail="no attack",
        before_move=True,
    )


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    stance, numbers = state.get(ship, Stance), state.one(DifficultyNumbers)
    may_sit = is_sitting(state, ship, not thrust_left(state, ship).refusal)
    notices = (
        (stance.evading, "evade", "Evading", f"It is {numbers.evaded} more difficult to hit."),
        (stance.steady, "steady", "Steady", "Its attacks are easier, and its criticals wider."),
        (
            stance.sitting,
            "steady",
            "Sitting target",
            f"It neither moved nor turned, so it is {-numbers.sitting} less difficult to hit.",
        ),
        (
            may_sit and attack_made(state, ship),
            "turn",
            "Yet to move",
            "It will be a sitting target unless it moves or turns. A turn may keep its facing.",
        ),
        (stance.dashing, "run", "Dashing", "It moves further, and makes no attack."),
        (stance.boosted, "boost", "Boosted", "Its weapons roll an extra die in this activation."),
        (stance.jammed, "jam", "Jammed", f"Its next attacks are {numbers.jammed} more difficult."),
    )
    return (Notice(*notice) for shown, *notice in notices if shown)


def _begin_activation(table: Table, ship: Id) -> None:
    table.update(ship, Stance, evading=False)


def relax_stance(table: Table, ship: Id) -> None:
    stance = table.get(ship, Stance)
    table.put(ship, Stance(evading=stance.evading, sitting=stance.sitting))


def _end_activation(table: Table, ship: Id) -> None:
    relax_stance(table, ship)
    table.update(ship, Stance, sitting=is_sitting(table, ship, not table.has(ship, Moved)))


PILOTING = Mechanic(
    orders=(Dash, HoldSteady, PilotEvade),
    offers={Group.MANOEUVRE: _offer},
    hooks={Moment.ACTIVATION_START: _begin_activation, Moment.ACTIVATION_END: _end_activation},
    readout=_readout,
)
