"""Arms and tractor beams: taking small things aboard, and pulling ships."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from components.crew import Duty, Skills
from components.drones import DroneFlight
from components.equipment import Equipment
from components.hexes import Hex
from components.identity import Aboard, Id
from components.map import HexMap, Position
from components.modules.gadgets import ShipSpace, TractorHold
from components.modules.parts import Fittings, Role
from components.modules.weapons import Cannon
from components.power import Power
from components.salvage import Castaways
from components.weapons import Fired
from systems.attacks.firing import ship_refusal
from systems.attacks.modules import guns as cannons
from systems.attacks.modules.guns import ModulesGun, weightlessness
from systems.cargo.crates_and_survivors import crates, pick_up, take_crate
from systems.core.chance import Chance
from systems.core.common_events import ShipActed
from systems.core.fleets import distance, enemy_craft, enemy_ships, on_map
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.odds import chance_that
from systems.core.offers import Choice, Group, Offer, Pick, percent
from systems.core.orders import Order, Targeted
from systems.core.small_craft import destroy_craft
from systems.core.state import State
from systems.core.table import Table
from systems.core.view import View
from systems.crew.modules.stations import at_post
from systems.movement.geometry import beam_refusal, bearing_between
from systems.movement.moves import tow
from systems.power.modules.allocation import claim, claim_refusal
from systems.power.modules.supply import fault, rely_on
from systems.sensors.cloaks import blindness
from systems.sensors.sight import reveal, tracks


def _tools(state: State, ship: Id) -> Sequence[Id]:
    fittings = state.get(ship, Fittings)
    return fittings.of(Role.ARM) + fittings.of(Role.TRACTOR)


def _is_beam(state: State, ship: Id, tool: Id) -> bool:
    return tool in state.get(ship, Fittings).of(Role.TRACTOR)


def _power(state: State, ship: Id, where: Hex) -> int:
    return max(1, state.get(ship, Position).hex.distance(where))


def _reach_refusal(state: State, ship: Id, tool: Id, where: Hex) -> str | None:
    reach = state.get(tool, Power).limit if _is_beam(state, ship, tool) else 0
    return blindness(state, ship) or beam_refusal(state, ship, where, reach)


def _tool_refusal(state: State, ship: Id, tool: Id, where: Hex) -> str | None:
    if tool not in _tools(state, ship):
        return "The ship has no such tool"
    if state.has(tool, Fired):
        return "Used in this activation"
    power = _power(state, ship, where)
    return _reach_refusal(state, ship, tool, where) or claim_refusal(state, ship, [tool], power)


def _use(table: Table, ship: Id, tool: Id, where: Hex) -> None:
    claim(table, ship, tool, _power(table, ship, where))
    table.put(tool, Fired())
    reveal(table, ship)
    for one in at_post(table, ship, tool):
        table.update(one, Duty, worked=True)


def _catches(state: State, ship: Id) -> list[Id]:
    drones = [craft for craft in enemy_craft(state, ship) if state.has(craft, DroneFlight)]
    return drones + [boat for boat, _ in state.each(Castaways)]


@dataclass(frozen=True)
class Grab(Targeted):
    tool: Id

    def refusal(self, view: View) -> str | None:
        if self.target not in _catches(view, self.ship):
            return "It takes only an escape pod or an enemy's drone"
        return _tool_refusal(view, self.ship, self.tool, view.get(self.target, Position).hex)

    def resolve(self, table: Table) -> None:
        _use(table, self.ship, self.tool, table.get(self.target, Position).hex)
        if table.has(self.target, Castaways):
            pick_up(table, self.ship, self.target)
            return
        icon = table.get(self.tool, Equipment).icon
        table.emit(ShipActed(self.ship, "seizes", icon, "seized", True, self.target))
        destroy_craft(table, self.target, "is taken aboard")


@dataclass(frozen=True)
class GrabCrate(Order):
    where: Hex
    tool: Id

    def refusal(self, view: View) -> str | None:
        if self.where not in crates(view):
            return "No crate is there"
        return _tool_refusal(view, self.ship, self.tool, self.where)

    def resolve(self, table: Table) -> None:
        _use(table, self.ship, self.tool, self.where)
        take_crate(table, self.ship, self.where)


@dataclass(frozen=True)
class Pull(Targeted):
    """A hit takes hold, and a ship that is held is pulled again with no roll."""

    tool: Id

    def catches(self, state: State, chance: Chance) -> bool:
        if state.find(self.tool, TractorHold) == TractorHold(self.target):
            return True
        skill = sum(state.get(one, Skills).attack for one in at_post(state, self.ship, self.tool))
        beam = ModulesGun(
            self.tool, Cannon(), modifiers=(weightlessness(state, self.ship),), gunner=skill
        )
        defender = cannons.defender(state, self.target)
        shot = beam.shot(defender, bearing_between(state, self.ship, self.target))
        return shot.roll_to_hit(defender.surface, chance).hit

    def refusal(self, view: View) -> str | None:
        if not _is_beam(view, self.ship, self.tool):
            return "Only a tractor beam pulls a ship"
        if reason := ship_refusal(view, self.ship, self.target):
            return reason
        if view.get(self.target, ShipSpace).space > view.get(self.ship, ShipSpace).space:
            return "It is too big"
        if not distance(view, self.ship, self.target):
            return "It can come no closer"
        return _tool_refusal(view, self.ship, self.tool, view.get(self.target, Position).hex)

    def resolve(self, table: Table) -> None:
        _use(table, self.ship, self.tool, table.get(self.target, Position).hex)
        rely_on(table, self.ship, Role.GRAVITY)
        caught = self.catches(table, table.chance)
        words, caption = ("pulls in", "held") if caught else ("cannot get a hold on", "miss")
        table.emit(ShipActed(self.ship, words, "tractor", caption, caught, self.target))
        if caught:
            table.put(self.tool, TractorHold(self.target))
            tow(table, self.target, self.ship)


def _let_slip(table: Table, _: Id) -> None:
    for tool, grip in table.each(TractorHold):
        ship = table.get(tool, Aboard).ship
        if not (
            on_map(table, ship)
            and tracks(table, ship, grip.ship)
            and not _reach_refusal(table, ship, tool, table.get(grip.ship, Position).hex)
            and not fault(table, ship, Role.TRACTOR, tool)
        ):
            table.drop(tool, TractorHold)


def _choices(view: View, ship: Id, tool: Id) -> Iterator[Choice]:
    def cost(thing: Id) -> str:
        return f"{_power(view, ship, view.get(thing, Position).hex)} power"

    for thing in _catches(view, ship):
        yield Choice(Grab(ship, thing, tool), view.name(thing), thing, f"takes it · {cost(thing)}")
    for foe in enemy_ships(view, ship) if _is_beam(view, ship, tool) else ():
        pull = Pull(ship, foe, tool)
        odds = percent(chance_that(partial(pull.catches, view)))
        yield Choice(pull, view.name(foe), foe, f"{odds} to pull it 1 AU · {cost(foe)}")
    for where in sorted({*crates(view)}):
        label = f"Crate at {view.one(HexMap).label(where)}"
        yield Choice(GrabCrate(ship, where, tool), label, where, "takes it")


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    for tool in _tools(view, ship):
        it, choices = view.get(tool, Equipment), partial(_choices, view, ship, tool)
        name, idle = view.name(tool), "Nothing to take"
        yield Offer(view, Group.GRAB, name, it.icon, Pick.ENTITY, choices, it.about, "", tool, idle)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    for tool, grip in state.each(TractorHold):
        if grip.ship == ship:
            about = "The beam pulls it again with no roll. A flak hit on that ship breaks the hold."
            yield Notice("tractor", f"Held by {state.name(state.get(tool, Aboard).ship)}", about)


ARMS_AND_TRACTOR_BEAMS = Mechanic(
    orders=(Grab, GrabCrate, Pull),
    offers={Group.GRAB: _offer},
    hooks={Moment.ORDER_RESOLVED: _let_slip},
    readout=_readout,
)
