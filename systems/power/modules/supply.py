"""How much power there is, and which systems get it."""

from components.identity import BATTLE, Id
from components.modules.gadgets import PowerCut
from components.modules.numbers import DamageNumbers, PowerNumbers
from components.modules.parts import Condition, Fittings, Reactor, Role
from components.power import Power
from components.turns import Turn
from components.weapons import Fired
from systems.core.fleets import held_by_boarders
from systems.core.state import State, derived
from systems.core.table import Table

_CONTROLS = {Role.WEAPON: Role.WEAPONS_CONTROL, Role.DRONE: Role.DRONE_CONTROL}


def is_damaged(state: State, part: Id) -> bool:
    condition = state.find(part, Condition)
    return condition is not None and condition.damage > 0


def cut_parts(state: State, ship: Id) -> tuple[Id, ...]:
    cut = state.find(ship, PowerCut)
    return cut.parts if cut else ()


def fault(state: State, ship: Id, role: Role, part: Id) -> str | None:
    """Why a part is off whatever its power."""
    if is_damaged(state, part):
        return "Damaged"
    if part in cut_parts(state, ship):
        return "Hacked"
    if held_by_boarders(state, ship, part):
        return "Held by boarders"
    if role in _CONTROLS:
        for control in state.get(ship, Fittings).of(_CONTROLS[role]):
            if is_damaged(state, control):
                return f"{state.name(control)} is damaged"
    return None


def supply(state: State, ship: Id) -> int:
    """An engine that is wrecked, as by a failed jump, gives none however large it is."""
    reactor = state.get(ship, Reactor)
    engine = state.get(reactor.engine, Condition)
    wrecked = engine.damage and engine.harm >= state.one(DamageNumbers).engine_out
    cut = state.find(ship, PowerCut)
    return 0 if wrecked else max(0, reactor.output - engine.damage - (cut.drained if cut else 0))


@derived
def systems(state: State, ship: Id) -> tuple[tuple[Role, Id, Power], ...]:
    """The parts that draw power. The first is the last to lose it."""
    fittings, powers = state.get(ship, Fittings), state.columns[Power]
    return tuple(
        (role, part, power)
        for role in state.one(PowerNumbers).priority
        for part in fittings.of(role)
        if (power := powers.get(part))
    )


def power_in(state: State, ship: Id, role: Role) -> int:
    """The power in the ship's best system of a role."""
    best = 0
    for part in state.get(ship, Fittings).of(role):
        best = max(best, state.get(part, Power).points)
    return best


def free_power(state: State, ship: Id) -> int:
    return supply(state, ship) - sum(power.points for _, _, power in systems(state, ship))


def movable_power(state: State, ship: Id, to: Id) -> int:
    """What one system could gain from free power and other systems' unused overpower."""
    held = sum(
        power.points if part == to else min(power.points, max(power.used, 1))
        for _, part, power in systems(state, ship)
    )
    return supply(state, ship) - held


def distribute(table: Table, ship: Id) -> None:
    """Shares out the supply. Overpower comes last, unless this activation has already used it."""
    every = systems(table, ship)
    working = [(part, power) for role, part, power in every if not fault(table, ship, role, part)]
    points = {part: 0 for _, part, _ in every}
    left = supply(table, ship)
    used = [(part, power.used) for part, power in working]
    running = [(part, min(max(power.wanted, power.used), 1)) for part, power in working]
    overpower = [(part, power.wanted) for part, power in working]
    turn = table.find(BATTLE, Turn)
    for claim in (
        (used, running, overpower) if turn and turn.active == ship else (running, used, overpower)
    ):
        for part, level in claim:
            grant = min(left, level - points[part])
            if grant > 0:
                points[part] += grant
                left -= grant
    for _, part, power in every:
        if power.points != points[part]:
            table.update(part, Power, points=points[part])


def spend(table: Table, ship: Id, part: Id, points: int | None = None) -> None:
    """Ties power to a system until the ship's next activation: all that it has, by default.

    Points beyond what it has are a loan, which goes back when they are released.
    """
    held = table.get(part, Power).points
    table.update(part, Power, used=held if points is None else points)
    if points is not None and points > held:
        distribute(table, ship)


def rely_on(table: Table, ship: Id, role: Role, points: int = 1) -> None:
    """Ties up the power that a supporting system has just been needed for."""
    for part in table.get(ship, Fittings).of(role):
        power = table.get(part, Power)
        if power.points >= points:
            table.update(part, Power, used=max(power.used, points))
            return


def release(table: Table, ship: Id) -> None:
    spent = [(part, power) for _, part, power in systems(table, ship) if power.used]
    for part, _ in spent:
        table.update(part, Power, used=0)
    if any(power.used > power.wanted for _, power in spent):
        distribute(table, ship)


def best_part(state: State, ship: Id, role: Role) -> Id | None:
    """Of the ship's parts in a role, one that is unused, working and powered if there is one."""

    def drawbacks(part: Id) -> tuple[bool, bool, int]:
        power = state.find(part, Power)
        broken = bool(fault(state, ship, role, part))
        return broken, state.has(part, Fired), -power.points if power else 0

    return min(state.get(ship, Fittings).of(role), key=drawbacks, default=None)


def let_go(table: Table, ship: Id, part: Id) -> None:
    """Frees the power that a part was being kept running with."""
    table.update(part, Power, used=0)
    distribute(table, ship)
