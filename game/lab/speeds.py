"""How fast a ship is: now, in the rounds to come, and with other engines."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from components.hexes import Hex
from components.identity import BATTLE, Id
from components.jumps import JumpDrive, JumpPlot
from components.map import Moved, Position
from components.turns import Activated, Turn
from game.lab.book_parts import BOOK_LABS, Sweep
from systems.core.chance import Sampler
from systems.core.fleets import enemy_ships
from systems.core.moments import Moment
from systems.core.table import Table
from systems.core.view import View
from systems.movement.helm import Thrust, helm_of
from systems.movement.jumps import well_refusal


def activations_ahead(view: View, ship: Id) -> Iterator[View]:
    """The start of each of its next moves, if it makes every one that it can. It stays in place."""

    def begin(view: View, rounds_on: int) -> View:
        sketch = view.sketch()
        table = Table(sketch, Sampler())
        if rounds_on and any(helm_of(table).thrust(table, ship).speeds) and not spent:
            helm_of(table).burn(table, ship, 1)
        for kind, fields in BOOK_LABS[view.rules.id].unhurried.items():
            if rounds_on and table.has(ship, kind):
                table.update(ship, kind, **fields)
        table.update(BATTLE, Turn, round=view.one(Turn).round + rounds_on)
        table.announce(Moment.ACTIVATION_START, ship)
        return sketch.finished()

    spent = view.has(ship, Moved) or view.has(ship, Activated)
    if spent or view.one(Turn).active != ship:
        view, spent = begin(view, spent), False
    while True:
        yield view
        view = begin(view, 1)


def thrust_by_round(view: View, ship: Id, rounds: int) -> list[Thrust]:
    return [helm_of(it).thrust(it, ship) for it in islice(activations_ahead(view, ship), rounds)]


def enemy_hexes(view: View, ship: Id) -> frozenset[Hex]:
    """Entering one ends a move."""
    return frozenset(view.get(enemy, Position).hex for enemy in enemy_ships(view, ship))


def speed_in_words(view: View, ship: Id) -> tuple[str, str]:
    """The figure, and its working."""
    thrust = helm_of(view).thrust(view, ship)
    more = [f"+{n} power would make it {it}." for n, it in enumerate(thrust.speeds) if n]
    working = f"{thrust.refusal}." if thrust.refusal else helm_of(view).working(view, ship)
    return f"{thrust.speeds[0]} AU", " ".join((working, *more))


def _risk(plot: JumpPlot) -> str:
    faces = ("a hazard", plot.hazard_on - plot.fails_on), ("failure", plot.fails_on)
    return "".join(f", {what} {n} in 6" for what, n in faces if n > 0)


def jumps_in_words(view: View, ship: Id) -> str:
    if not view.has(ship, JumpDrive):
        return "It has no jump drive."
    plots = BOOK_LABS[view.rules.id].jump_plots(view)
    lines = [f"{it.name}: gone in round {it.rounds + 1}{_risk(it)}." for it in plots]
    well = well_refusal(view, ship)
    return " ".join([*lines, f"{well}, a jump stalls."] if well else lines)


class SpeedChart(NamedTuple):
    axis: str
    ticks: list[str]
    lines: dict[str, list[int]]  # in AU


def speed_chart(view: View, ship: Id) -> SpeedChart | None:
    """The ship as it is set, but for the two figures that the chart varies."""
    if not (sweeps := BOOK_LABS[view.rules.id].speed_chart):
        return None
    axis, lines = sweeps(view, ship)

    def speed(*settings: tuple[Sweep, object]) -> int:
        table = Table(view.sketch(), Sampler())
        for sweep, value in settings:
            table.update(sweep.part(view, ship), sweep.kind, **{sweep.field: value})
        return helm_of(table).thrust(table, ship).speeds[0]

    speeds = {
        name: [speed((lines, line), (axis, it)) for it in axis.values.values()]
        for name, line in lines.values.items()
    }
    return SpeedChart(axis.title, [*axis.values], speeds)
