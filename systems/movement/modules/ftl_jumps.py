"""FTL drives, the hazards of a hasty plot, and the generator that stops them all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from components.crew import Duty
from components.dice import D6
from components.hull import Hull
from components.identity import Id
from components.jumps import GravityWell, JumpPlot
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Condition, Reactor, Role
from components.sight import CannotHide
from components.victory import Fate
from systems.core.chance import Chance
from systems.core.common_events import ShipActed, ShipEndangered
from systems.core.fleets import lose
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only, percent
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.changing_station import most_dispensable
from systems.crew.roster import standing, unavailable
from systems.criticals.modules import modules, read_interior, write_casualties
from systems.movement.jumps import begin_plot, jumping, plot_refusal
from systems.power.modules.allocation import claim, claim_refusal, lenders
from systems.power.modules.supply import best_part, power_in, spend

_NEEDED = (Role.FTL, Role.NAVIGATION)


def _parts(state: State, ship: Id) -> list[Id]:
    return [part for role in _NEEDED if (part := best_part(state, ship, role))]


def _navigator(state: State, ship: Id) -> Id | None:
    crew = most_dispensable(state, ship, standing(state, ship))
    busy = lenders(state, ship, _parts(state, ship))
    return next((one for one in crew if one not in busy and not unavailable(state, one)), None)


def _obstacle(state: State, ship: Id) -> str | None:
    working = all(power_in(state, ship, role) for role in _NEEDED)
    return None if working else "The drive or its computer is off"


@dataclass(frozen=True)
class PlotJump(Order):
    """It takes one crew member's activation, and a point of power each in drive and computer."""

    plot: JumpPlot

    def refusal(self, view: View) -> str | None:
        if len(parts := _parts(view, self.ship)) < len(_NEEDED):
            return "It needs an FTL drive and a navigation computer"
        if self.plot not in view.one(GadgetNumbers).plots:
            return "There is no such plot"
        return (
            plot_refusal(view, self.ship, self.plot)
            or claim_refusal(view, self.ship, parts)
            or (None if _navigator(view, self.ship) else "Nobody is free to plot it")
        )

    def resolve(self, table: Table) -> None:
        table.update(_navigator(table, self.ship) or "", Duty, away=True)
        for part in _parts(table, self.ship):
            claim(table, self.ship, part)
        begin_plot(table, self.ship, self.plot)


def _sustain(table: Table, ship: Id) -> None:
    for part in _parts(table, ship) if table.has(ship, JumpPlot) else ():
        spend(table, ship, part, 1)


def _damage(table: Table, ship: Id, parts: Iterable[Id], points: int, strain: int = 0) -> None:
    for part in parts:
        had = table.get(part, Condition)
        table.update(part, Condition, damage=had.damage + points, strain=had.strain + strain)
    table.announce(Moment.CONDITION_CHANGED, ship)


class JumpResult(StrEnum):
    """In the order of the d6."""

    FAILS = "fails"
    HAZARD = "hazard"
    CLEAR = "clear"


def roll_jump(chance: Chance, plot: JumpPlot) -> JumpResult:
    if not plot.hazard_on:
        return JumpResult.CLEAR
    starts = plot.fails_on + 1, plot.hazard_on + 1
    fate = list(JumpResult)[chance.band(D6, starts, "jump")]
    chance.explain(f"clear on {plot.hazard_on + 1}+", fate.value)
    return fate


def suffer_jump(table: Table, ship: Id, fate: JumpResult) -> None:
    numbers, hull = table.one(GadgetNumbers), table.get(ship, Hull).points
    if fate is JumpResult.FAILS:
        wrecked = table.get(ship, Reactor).engine, _parts(table, ship)[0]
        _damage(table, ship, wrecked, numbers.failure_damage)
    elif fate is JumpResult.HAZARD:
        table.update(ship, Hull, points=hull - hull // 2)
        _damage(table, ship, modules(table, ship), numbers.hazard_damage, numbers.hazard_damage)


def _depart(table: Table, ship: Id) -> None:
    fate = roll_jump(table.chance, table.get(ship, JumpPlot))
    suffer_jump(table, ship, fate)
    if fate is JumpResult.FAILS:
        table.emit(
            ShipEndangered(ship, "the jump fails, and all power is lost", "jump", "jump fails")
        )
        inside = read_interior(table, ship)
        write_casualties(table, ship, inside, inside)
    else:
        lose(
            table,
            ship,
            Fate.JUMPED,
            "into a hazard" if fate is JumpResult.HAZARD else "it is away clean",
        )


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    numbers = view.one(GadgetNumbers)
    about = (
        "The ship leaves when the plot is done, unless it is in a gravity well, and concedes half "
        f"its cost. A hazard halves its hull and deals {numbers.hazard_damage} to every module. "
        "A failure wrecks its engine, which puts it out."
    )
    for plot in numbers.plots:
        risks = (("fails", plot.fails_on), ("hazard", plot.hazard_on - plot.fails_on))
        odds = [f"{risk} {percent(Fraction(faces, D6.sides))}" for risk, faces in risks if faces]
        detail = " · ".join([f"{plot.rounds} round{'s' * (plot.rounds > 1)}", *odds])
        order = only(PlotJump(ship, plot))
        yield Offer(view, Group.JUMP, plot.name, "jump", Pick.NOTHING, order, about, detail)


FTL = jumping(PlotJump, _offer, _obstacle, _depart)
FTL_POWER = Mechanic(hooks={Moment.ACTIVATION_START: _sustain})


def _generate(table: Table, ship: Id) -> None:
    on = power_in(table, ship, Role.GRAVITY_WELL) > 0
    if on == table.has(ship, GravityWell):
        return
    if on:
        table.put(ship, GravityWell(table.one(GadgetNumbers).well_reach), CannotHide())
    else:
        table.drop(ship, GravityWell, CannotHide)
    words = "raises a gravity well" if on else "turns off its gravity well"
    table.emit(ShipActed(ship, words, "gravity-well", "no jumps" if on else "well down", on))


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if well := state.find(ship, GravityWell):
        about = f"No ship can jump within {well.reach} AU, and this one cannot hide."
        yield Notice("gravity-well", "Gravity well", about)


GRAVITY_WELLS = Mechanic(
    hooks=dict.fromkeys(
        (Moment.BATTLE_START, Moment.CONDITION_CHANGED, Moment.ORDER_RESOLVED), _generate
    ),
    readout=_readout,
)
