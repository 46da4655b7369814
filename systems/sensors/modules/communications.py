"""Communications consoles: what allies share through them, and calling on an enemy to yield."""

from collections.abc import Iterator
from dataclasses import dataclass

from components.hull import Hull
from components.identity import Aboard, Id
from components.modules.hull import Morale
from components.modules.numbers import DamageNumbers
from components.modules.parts import Fittings, Role
from components.victory import Fate
from components.weapons import Launcher
from systems.attacks.firing import ship_refusal
from systems.core.chance import Chance
from systems.core.common_events import ShipActed
from systems.core.fleets import enemy_ships, lose, on_map, team_of
from systems.core.mechanic import Mechanic
from systems.core.offers import Choice, Group, Offer, Pick, percent
from systems.core.orders import Targeted
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.morale import chance_to_hold, nerve_holds
from systems.power.modules.allocation import claim, claim_refusal
from systems.power.modules.supply import best_part, power_in
from systems.sensors.cloaks import blindness


def is_linked(state: State, ship: Id) -> bool:
    return power_in(state, ship, Role.COMMUNICATIONS) > 0 and not blindness(state, ship)


def shared_locks(state: State, ship: Id) -> tuple[Id, ...]:
    """The ships that linked allies are locked on to."""
    locks = [
        (state.get(tube, Aboard).ship, it.lock) for tube, it in state.each(Launcher) if it.lock
    ]
    if not (locks and is_linked(state, ship)):
        return ()
    team = team_of(state, ship)
    return tuple(
        lock
        for ally, lock in locks
        if ally != ship and on_map(state, ally) and team_of(state, ally) == team
        if is_linked(state, ally)
    )


@dataclass(frozen=True)
class DemandSurrender(Targeted):
    def refusal(self, view: View) -> str | None:
        if not (console := best_part(view, self.ship, Role.COMMUNICATIONS)):
            return "It has no communications"
        if reason := blindness(view, self.ship) or ship_refusal(view, self.ship, self.target):
            return reason
        if not (morale := view.find(self.target, Morale)):
            return "It never surrenders"
        if morale.hailed:
            return "It has refused once"
        if view.get(self.target, Hull).points:
            return "It still has hull"
        return claim_refusal(view, self.ship, [console])

    def resolve(self, table: Table) -> None:
        claim(table, self.ship, best_part(table, self.ship, Role.COMMUNICATIONS) or "")
        table.update(self.target, Morale, hailed=True)
        holds = _holds(table, self.target, table.chance)
        caption = "refuses" if holds else "yields"
        words = "demands the surrender of"
        table.emit(ShipActed(self.ship, words, "comms", caption, not holds, self.target))
        if not holds:
            lose(table, self.target, Fate.SURRENDERED, "it is called on to yield")


def _holds(state: State, ship: Id, chance: Chance) -> bool:
    return nerve_holds(state.one(DamageNumbers), state.get(ship, Morale), chance)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    def demands() -> Iterator[Choice]:
        for foe in enemy_ships(view, ship):
            detail = f"{percent(1 - chance_to_hold(view, foe))} to surrender"
            yield Choice(DemandSurrender(ship, foe), view.name(foe), foe, detail)

    if view.get(ship, Fittings).of(Role.COMMUNICATIONS):
        about = "An enemy at 0 hull makes a Morale roll. Each can be asked once in a battle."
        label, none = "Demand surrender", "No enemy in sight"
        yield Offer(view, Group.HAIL, label, "comms", Pick.ENTITY, demands, about, blocked=none)


HAILING = Mechanic(orders=(DemandSurrender,), offers={Group.HAIL: _offer})
