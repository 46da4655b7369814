"""Playing a blow on a ship with HUL, the d12 that may follow it, and the Shrine."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from components.crew import Crew, Health
from components.hull import Hull
from components.identity import Craft, Id
from components.posts import ShipMind
from components.shields import ShieldPool
from components.turns import AwaitingAnswer
from components.victory import Fate, Lost
from components.void.ship import (
    DisabledSystems,
    Feature,
    InRoom,
    ShuttleFlight,
    Stores,
    System,
    VoidScores,
)
from systems.attacks.void.damage import StandingCrew, VoidImpact, VoidShot, roll_system, strain_hull
from systems.cargo.crates_and_survivors import count_survivors, spill_cargo
from systems.core.common_events import ShipAffected, ShipEndangered
from systems.core.events import Event
from systems.core.fleets import lose
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.small_craft import destroy_craft
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.roster import lose_unmanned, standing, wound
from systems.criticals.void.disabled_systems import has_feature, outage
from systems.sensors.cloaks import set_cloak
from systems.sensors.sight import in_hiding

_HIT_AGAIN = (System.BRIDGE, System.CARGO, System.QUARTERS)
_ICONS = {System.BRIDGE: "cockpit", System.CARGO: "cargo", System.QUARTERS: "quarters"}


def _decks(state: State, ship: Id) -> StandingCrew:
    crew, mind = standing(state, ship), state.find(ship, ShipMind)
    people = tuple((state.get(one, InRoom).room, state.get(one, Health).points) for one in crew)
    return StandingCrew(people, mind is not None and mind.awake)


def surface(state: State, target: Id) -> VoidImpact:
    hull = state.get(target, Hull).points
    if state.has(target, Craft):
        return VoidImpact(hull, ShieldPool(0, 0), craft=True)
    shields, armour = state.get(target, ShieldPool), state.get(target, VoidScores).armour
    return VoidImpact(hull, shields, armour, has_feature(state, target, Feature.FLICKERING))


def whole(state: State, target: Id) -> VoidImpact:
    """On a ship with a Shrine the d12 does nothing until its owner has answered."""
    if state.has(target, Craft) or has_feature(state, target, Feature.SHRINE):
        return surface(state, target)
    return surface(state, target)._replace(decks=_decks(state, target))


def batter(table: Table, target: Id, blow: VoidShot, news: Callable[[VoidImpact], Event]) -> None:
    after = blow.land(surface(table, target), table.chance)
    table.update(target, Hull, points=after.hull)
    if not after.craft:
        table.put(target, after.shields)
    table.emit(news(after))
    if after.craft:
        if after.out:
            _down_with_the_craft(table, target)
    elif after.out:
        lose(table, target, Fate.OUT, "its HUL is gone")
    elif strain_hull(after, table.chance).critical:
        _critical(table, target, roll_system(table.chance))
    elif after.through:
        table.emit(ShipAffected(target, "the hull holds", "armour", "holds", harmless=True))


def mishap(words: str, ship: Id, icon: str) -> Callable[[VoidImpact], Event]:
    def news(after: VoidImpact) -> Event:
        caption = f"−{after.wear}" if after.wear else "unharmed"
        return ShipAffected(ship, words, icon, caption, harmless=not after.wear)

    return news


def _down_with_the_craft(table: Table, craft: Id) -> None:
    party = ferry.party if (ferry := table.find(craft, ShuttleFlight)) else ()
    for one in party:
        table.remove(one)
    destroy_craft(table, craft, "is destroyed" + f", with the {len(party)} aboard it" * bool(party))


def _critical(table: Table, ship: Id, system: System) -> None:
    if not has_feature(table, ship, Feature.SHRINE):
        _fail(table, ship, system)
        return
    table.update(ship, DisabledSystems, omens=(*table.get(ship, DisabledSystems).omens, system))
    _ask(table, ship)
    table.emit(
        ShipEndangered(
            ship, f"the d12 falls on the {system.label}, but it has a Shrine", "shrine", "?"
        )
    )


def _ask(table: Table, ship: Id) -> None:
    omens = table.get(ship, DisabledSystems).omens
    if omens and not table.has(ship, Lost):
        # Every team hears the question, even one that cannot see the ship.
        words = (
            "keep the d12?"
            if in_hiding(table, ship)
            else f"the critical falls on the {omens[0].label}"
        )
        table.put(ship, AwaitingAnswer(f"Shrine: {words}"))
    else:
        table.drop(ship, AwaitingAnswer)


def _fail(table: Table, ship: Id, system: System) -> None:
    crew, outages = standing(table, ship), table.get(ship, DisabledSystems)
    after = _decks(table, ship).after(system, table.chance)
    if system in outages.disabled:
        words = f"{system.label} hit again, to no effect"
    elif system is System.CARGO:
        words = (
            "its cargo is blown into space" if spill_cargo(table, ship) else "the empty hold is hit"
        )
    elif system in _HIT_AGAIN:
        words = f"{system.label} hit"
    else:
        words = f"{system.label} disabled"
        _disable(table, ship, system)
    if table.has(ship, ShipMind):
        table.update(ship, ShipMind, awake=after.mind)
    table.emit(ShipEndangered(ship, words, _ICONS.get(system, "breach"), system.label))
    for one, (_, strength) in zip(crew, after.people, strict=True):
        wound(table, ship, one, table.get(one, Health).points - strength)
    if after.deserted:
        lose_unmanned(table, ship)


def _disable(table: Table, ship: Id, system: System) -> None:
    table.update(
        ship, DisabledSystems, disabled=(*table.get(ship, DisabledSystems).disabled, system)
    )
    if system in (System.SHIELDS, System.REACTOR):
        table.update(ship, ShieldPool, points=0)
    if system is System.REACTOR:
        set_cloak(table, ship, on=False)
        table.update(ship, ShieldPool, off=False)
    if system is System.FUEL_PODS:
        stores = table.get(ship, Stores)
        most = stores.most_fuel // 2
        table.update(ship, Stores, fuel=min(stores.fuel, most), most_fuel=most)


@dataclass(frozen=True)
class Pray(Order):
    again: bool

    answers = True
    counts_as_first = False

    def refusal(self, view: View) -> str | None:
        return None

    def resolve(self, table: Table) -> None:
        system, *rest = table.get(self.ship, DisabledSystems).omens
        table.update(self.ship, DisabledSystems, omens=tuple(rest))
        _ask(table, self.ship)
        _fail(table, self.ship, roll_system(table.chance) if self.again else system)


@dataclass(frozen=True)
class Surrender(Order):
    def refusal(self, view: View) -> str | None:
        return None if outage(view, self.ship) else "Only with the reactor off"

    def resolve(self, table: Table) -> None:
        crew = len(table.get(self.ship, Crew).members)
        count_survivors(table, self.ship, crew, crew)
        lose(table, self.ship, Fate.SURRENDERED, "its reactor is dead")


def _offer_answers(view: View, ship: Id) -> Iterator[Offer]:
    if omens := view.get(ship, DisabledSystems).omens:
        about = (
            "A Shrine may have the d12 rolled again. The new result stands, even if it is worse."
        )
        for label, again, detail in (("Keep it", False, omens[0]), ("Roll again", True, "d12")):
            order = only(Pray(ship, again))
            yield Offer(view, Group.ANSWER, label, "shrine", Pick.NOTHING, order, about, detail)


def _offer_surrender(view: View, ship: Id) -> Iterator[Offer]:
    if outage(view, ship):
        about, order = "The ship is lost, but its crew is saved.", only(Surrender(ship))
        yield Offer(view, Group.LEAVE, "Surrender", "flag", Pick.NOTHING, order, about)


HULL_FAILURES = Mechanic(
    orders=(Pray, Surrender),
    offers={Group.ANSWER: _offer_answers, Group.LEAVE: _offer_surrender},
    hooks={Moment.LOST: _ask},
)
