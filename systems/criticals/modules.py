"""A ship's modules and crew as one small value, so that forecasts can carry it."""

from typing import NamedTuple

from components.crew import Crew, Health
from components.identity import Id
from components.modules.gadgets import InExoPod
from components.modules.hull import Morale
from components.modules.numbers import DamageNumbers
from components.modules.parts import Condition, Fittings, Reactor, Role
from components.power import Power
from components.victory import Fate
from systems.core.fleets import lose
from systems.core.moments import Moment
from systems.core.state import State, derived
from systems.core.table import Table
from systems.crew.modules.stations import gunners, present
from systems.crew.roster import lose_unmanned, wound


class Layout(NamedTuple):
    """What no hit changes. Modules and crew are referred to by their place here."""

    modules: tuple[Id, ...]
    names: tuple[str, ...]
    crew: tuple[Id, ...]
    operators: tuple[tuple[int, ...], ...]  # by module
    engine: int
    suppressors: tuple[int, ...]  # powered fire suppression
    engine_out: int  # the damage that puts the ship out, allowing for any strain
    ship_out: int
    numbers: DamageNumbers

    def __hash__(self) -> int:
        # Forecasts hash this hundreds of times, always with the same contents.
        return hash(self.modules[0])


class Interior(NamedTuple):
    layout: Layout
    damage: tuple[int, ...]
    burning: frozenset[int]
    health: tuple[int, ...]
    morale: Morale | None
    surrendered: bool = False

    def cause_of_loss(self) -> str | None:
        layout = self.layout
        if self.damage[layout.engine] >= layout.engine_out:
            return "its engine is wrecked"
        if sum(self.damage) >= layout.ship_out:
            return "its modules are wrecked"
        return None if any(self.health) else "no crew member stands"

    def ruin(self) -> float:
        """How near the ship is to leaving the fight, from 0 to 1."""
        if self.surrendered or self.cause_of_loss():
            return 1.0
        layout = self.layout
        engine = self.damage[layout.engine] / layout.engine_out
        return max(engine, sum(self.damage) / layout.ship_out)

    def damaged(self, module: int, points: int) -> "Interior":
        damage = list(self.damage)
        damage[module] += points
        return self._replace(damage=tuple(damage))

    def struck(self, module: int, points: int) -> "Interior":
        """A hit falls on the module and on its operator alike, and may start a fire."""
        after, layout = self.damaged(module, points), self.layout
        health = list(self.health)
        for member in layout.operators[module]:
            health[member] = max(0, health[member] - points)
        doused = any(not after.damage[system] for system in layout.suppressors)
        alight = points >= layout.numbers.fire_from and not doused
        burning = self.burning | {module} if alight else self.burning
        return Interior(layout, after.damage, burning, tuple(health), self.morale)


@derived
def modules(state: State, ship: Id) -> tuple[Id, ...]:
    """The parts that a hit can strike."""
    conditions = state.columns[Condition]
    return tuple([part for _, part in state.get(ship, Fittings).parts if part in conditions])


def read_interior(state: State, ship: Id) -> Interior:
    parts, crew = modules(state, ship), state.get(ship, Crew).members
    manned = gunners(state, ship)
    operators = [[manned[p][0]] if p in manned else present(state, ship, p) for p in parts]
    outside = (state.has(part, InExoPod) for part in parts)
    operators = [[] if out else members for members, out in zip(operators, outside, strict=True)]
    suppressors = state.get(ship, Fittings).of(Role.FIRE_SUPPRESSION)
    conditions = [state.get(part, Condition) for part in parts]
    numbers, engine = state.one(DamageNumbers), parts.index(state.get(ship, Reactor).engine)
    layout = Layout(
        modules=parts,
        names=tuple(map(state.name, parts)),
        crew=crew,
        operators=tuple(tuple(map(crew.index, members)) for members in operators),
        engine=engine,
        suppressors=tuple(parts.index(p) for p in suppressors if state.get(p, Power).points),
        engine_out=numbers.engine_out + conditions[engine].strain,
        ship_out=numbers.ship_out + sum(condition.strain for condition in conditions),
        numbers=numbers,
    )
    return Interior(
        layout,
        damage=tuple(condition.damage for condition in conditions),
        burning=frozenset(n for n, condition in enumerate(conditions) if condition.burning),
        health=tuple(state.get(member, Health).points for member in crew),
        morale=state.find(ship, Morale),
    )


def write_modules(table: Table, ship: Id, before: Interior, after: Interior) -> None:
    if after.morale:
        table.put(ship, after.morale)
    if (after.damage, after.burning) != (before.damage, before.burning):
        for n, part in enumerate(after.layout.modules):
            table.update(part, Condition, damage=after.damage[n], burning=n in after.burning)
        table.announce(Moment.CONDITION_CHANGED, ship)


def write_casualties(table: Table, ship: Id, before: Interior, after: Interior) -> None:
    """Reports the crew's wounds, and then the ship's loss if it has come to that."""
    for member, had, has in zip(after.layout.crew, before.health, after.health, strict=True):
        wound(table, ship, member, had - has)
    if not any(after.health):
        lose_unmanned(table, ship, after.cause_of_loss() or "")
    elif cause := after.cause_of_loss():
        lose(table, ship, Fate.OUT, cause)
    elif after.surrendered:
        lose(table, ship, Fate.SURRENDERED, "its morale fails")
