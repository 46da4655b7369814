"""A technician's one job an activation: repair, boost or jam."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from components.crew import Duty
from components.identity import Id
from components.posts import Posts
from components.solar.numbers import DifficultyNumbers, StuntNumbers
from components.solar.ship import Attributes, Destruction, Durability, Harm, Shorted, Stance
from systems.attacks.firing import ready_guns, ship_refusal
from systems.checks.solar import Check, chance_to_hold_out
from systems.core.common_events import ShipActed
from systems.core.fleets import enemy_ships, on_map
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick, only, percent
from systems.core.orders import Order, Targeted
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.posts import busy, holder, post_refusal
from systems.criticals.solar import harms_equipment, heat, operate, suffers
from systems.hazards.solar.lasting_harms import describe_harm, roll_durability
from systems.movement.moves import thrust_left
from systems.sensors.sight import reveal

_URGENCY = (
    *(Harm.LIFE_SUPPORT, Harm.FIRE, Harm.BREACH),
    *(Harm.RADIATION, Harm.DISCHARGE, Harm.COMMUNICATIONS),
)


def free_technicians(state: State, ship: Id) -> list[Id]:
    """Those who have yet to work, the cleverest first."""
    posts = (
        post for post in state.get(ship, Posts).technicians if not post_refusal(state, ship, post)
    )
    holders = filter(None, (holder(state, ship, post) for post in posts))
    free = (one for one in holders if not busy(state, one))
    return sorted(free, key=lambda one: -state.get(one, Attributes).intellect)


def free_technician(state: State, ship: Id) -> Id | None:
    return next(iter(free_technicians(state, ship)), None)


@dataclass(frozen=True)
class TechnicianJob(Order):
    """An order that is one Intellect test."""

    @abstractmethod
    def obstacle(self, view: View) -> str | None: ...

    @abstractmethod
    def conclude(self, table: Table, passed: bool) -> None: ...

    def difficulty(self, state: State) -> int:
        return heat(state, self.ship)

    def check(self, state: State) -> Check:
        one = free_technician(state, self.ship)
        return Check(state.get(one, Attributes).intellect if one else 0, self.difficulty(state))

    def refusal(self, view: View) -> str | None:
        return self.obstacle(view) if free_technician(view, self.ship) else "No technician is free"

    def resolve(self, table: Table) -> None:
        one = free_technician(table, self.ship)
        assert one
        verdict = self.check(table).roll(table.chance, "Intellect")
        self.conclude(table, verdict.passed)
        operate(table, self.ship, table.get(one, Duty).station, verdict)


@dataclass(frozen=True)
class RepairHarm(TechnicianJob):
    harm: Harm

    def difficulty(self, state: State) -> int:
        return state.get(self.ship, Destruction).score

    def obstacle(self, view: View) -> str | None:
        return None if suffers(view, self.ship, self.harm) else "Nothing is wrong there"

    def conclude(self, table: Table, passed: bool) -> None:
        now = table.get(self.ship, Destruction)
        if passed:
            harms = tuple(harm for harm in now.harms if harm != self.harm)
            radiation = now.radiation * (Harm.RADIATION in harms)
            air = now.air * (Harm.LIFE_SUPPORT in harms)
            table.put(self.ship, Destruction(now.score, harms, radiation, air))
            for gun in (
                () if harms_equipment(table, self.ship) else table.get(self.ship, Posts).guns
            ):
                table.drop(gun, Shorted)
        words = f"{'deals' if passed else 'fails to deal'} with the {self.harm.label}"
        table.emit(ShipActed(self.ship, words, "repair", "repaired" if passed else "fails", passed))


@dataclass(frozen=True)
class BoostWeapons(TechnicianJob):
    def obstacle(self, view: View) -> str | None:
        if view.get(self.ship, Stance).boosted:
            return "Already boosted"
        return None if ready_guns(view, self.ship) else "No weapon is ready"

    def conclude(self, table: Table, passed: bool) -> None:
        table.update(self.ship, Stance, boosted=passed)
        _strain(table, self.ship, "weapons", f"+{table.one(StuntNumbers).boost_damage}", passed)


@dataclass(frozen=True)
class BoostEngines(TechnicianJob):
    def obstacle(self, view: View) -> str | None:
        if view.get(self.ship, Stance).thrust:
            return "Already boosted"
        return thrust_left(view, self.ship).refusal

    def conclude(self, table: Table, passed: bool) -> None:
        gain = table.one(StuntNumbers).boost_thrust
        table.update(self.ship, Stance, thrust=gain * passed)
        _strain(table, self.ship, "engines", f"+{gain} AU", passed)


def _strain(table: Table, ship: Id, system: str, gain: str, passed: bool) -> None:
    words = f"{'boosts' if passed else 'fails to boost'} its {system}"
    table.emit(ShipActed(ship, words, "boost", gain if passed else "fails", passed))
    if passed:
        roll_durability(table, ship)


@dataclass(frozen=True)
class Jam(TechnicianJob, Targeted):
    def obstacle(self, view: View) -> str | None:
        if suffers(view, self.ship, Harm.COMMUNICATIONS):
            return "No communications"
        if reason := ship_refusal(view, self.ship, self.target, view.one(StuntNumbers).jam_reach):
            return reason
        return "Already jammed" if view.get(self.target, Stance).jammed else None

    def conclude(self, table: Table, passed: bool) -> None:
        reveal(table, self.ship)
        table.update(self.target, Stance, jammed=passed)
        words, caption = ("jams", "jammed") if passed else ("fails to jam", "fails")
        table.emit(ShipActed(self.ship, words, "jam", caption, passed, self.target))


def repair_list(state: State, ship: Id) -> list[Harm]:
    """The most urgent first."""
    return [harm for harm in _URGENCY if suffers(state, ship, harm)]


def _mend_unasked(table: Table, ship: Id) -> None:
    while (
        on_map(table, ship) and free_technician(table, ship) and (harms := repair_list(table, ship))
    ):
        RepairHarm(ship, harms[0]).resolve(table)


def _offer_repairs(view: View, ship: Id) -> Iterator[Offer]:
    for harm in repair_list(view, ship):
        order, (icon, label, effect) = RepairHarm(ship, harm), describe_harm(view, ship, harm)
        about = f"{effect} A technician with nothing else to do tries as the activation ends."
        odds = f"{order.check(view).outlook} to repair"
        yield Offer(
            view,
            Group.REPAIR,
            f"Repair: {label.lower()}",
            icon,
            Pick.NOTHING,
            only(order),
            about,
            odds,
        )


def _offer_tricks(view: View, ship: Id) -> Iterator[Offer]:
    if not view.get(ship, Posts).technicians:
        return
    numbers, odds = view.one(StuntNumbers), BoostWeapons(ship).check(view).outlook
    points = view.get(ship, Durability).points
    wear = percent(1 - chance_to_hold_out(points))
    stake = "the last Durability, which puts the ship out" if points == 1 else "1 Durability"
    strain = f"Test Intellect. A pass then has a {wear} chance to cost {stake}."
    offer = partial(Offer, view, Group.TASK)

    def victims() -> Iterator[Choice]:
        for foe in enemy_ships(view, ship):
            yield Choice(Jam(ship, foe), view.name(foe), foe, f"{odds} to jam")

    gain = f"{odds} · +{numbers.boost_damage} damage"
    yield offer("Boost weapons", "boost", Pick.NOTHING, only(BoostWeapons(ship)), strain, gain)
    order, gain = only(BoostEngines(ship)), f"{odds} · +{numbers.boost_thrust} AU"
    yield offer("Boost engines", "engine", Pick.NOTHING, order, strain, gain, before_move=True)
    about = (
        f"Test Intellect. A ship within {numbers.jam_reach} AU finds its next activation's attacks "
        f"{view.one(DifficultyNumbers).jammed} more difficult."
    )
    yield offer("Jam", "jam", Pick.ENTITY, victims, about, odds, blocked="No enemy in sight")


TECHNICIANS = Mechanic(
    orders=(RepairHarm, BoostWeapons, BoostEngines, Jam),
    offers={Group.REPAIR: _offer_repairs, Group.TASK: _offer_tricks},
    hooks={Moment.ACTIVATION_END: _mend_unasked},
)
