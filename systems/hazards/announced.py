"""Flares, drifting asteroids and storms: marked as a round begins, and striking as it ends."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple

from components.hazards import Hazard, HazardKind, Hazards
from components.hexes import Hex, disc
from components.identity import BATTLE, Id
from components.map import HexMap, Position
from components.numbers import TableNumbers
from components.turns import Turn
from systems.attacks.forecast import quick_forecast
from systems.attacks.gunnery import Shot, gunnery_of
from systems.core.common_events import ShipAffected
from systems.core.events import Event, Namer
from systems.core.fleets import fighting, on_map
from systems.core.mechanic import Mechanic, Peril
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.movement.paths import passable

HAZARD_NAMES = {
    HazardKind.FLARE: "flare",
    HazardKind.DRIFT: "drifting asteroids",
    HazardKind.STORM: "storm",
}
HAZARD_ICONS = {HazardKind.FLARE: "fire", HazardKind.DRIFT: "threat", HazardKind.STORM: "discharge"}


class HazardHarm(NamedTuple):
    """What a hazard does to a ship under one rulebook."""

    words: Callable[[State, HazardKind], str]
    shot: Callable[[State, Id, HazardKind], Shot[Any]]
    inflict: Callable[[Table, Id, HazardKind], None]


@dataclass(frozen=True)
class HazardStruck(Event):
    kind: HazardKind
    hexes: frozenset[Hex]


@dataclass(frozen=True)
class HazardsMarked(Event):
    kinds: tuple[HazardKind, ...]

    notable = True

    def tell(self, name: Namer) -> str:
        return f"Marked to strike: {' and '.join(HAZARD_NAMES[it] for it in self.kinds)}"


def hazards(state: State) -> tuple[Hazard, ...]:
    listed = state.find(BATTLE, Hazards)
    return listed.all if listed else ()


def caught_in(ship: Id, kind: HazardKind, wear: int) -> Event:
    words = f"caught in the {HAZARD_NAMES[kind]}, " + (f"for {wear}" if wear else "unharmed")
    caption = f"−{wear}" if wear else "unharmed"
    return ShipAffected(ship, words, HAZARD_ICONS[kind], caption, harmless=not wear)


def _line_through(chart: HexMap, where: Hex, heading: int) -> list[Hex]:
    """From edge to edge."""
    while chart.holds(behind := where.step((heading + 3) % 6)):
        where = behind
    line = [where]
    while chart.holds(ahead := line[-1].step(heading)):
        line.append(ahead)
    return line


def _lane(table: Table, near: Hex, heading: int | None) -> Iterator[Hex]:
    """A planet shades all that is behind it."""
    chart, scatter = table.one(HexMap), table.one(TableNumbers).flare_scatter
    heading = table.chance.choice(range(6), "flare") if heading is None else heading
    aside = [near]
    for _ in range(scatter):
        aside = [aside[0].step((heading + 4) % 6), *aside, aside[-1].step((heading + 1) % 6)]
    through = table.chance.choice([*filter(chart.holds, aside)], "flare")
    return takewhile(lambda it: it not in chart.planets, _line_through(chart, through, heading))


def _drift(state: State, rock: Hex, heading: int | None) -> list[Hex]:
    """The hexes that it enters. At the edge it comes round again, and it swings past planets."""
    assert heading is not None
    chart = state.one(HexMap)
    line = [
        it for it in _line_through(chart, rock, heading) if it == rock or it not in chart.planets
    ]
    steps = range(1, state.one(TableNumbers).drift_speed + 1)
    return [line[(line.index(rock) + step) % len(line)] for step in steps]


def _marked(table: Table, hazard: Hazard) -> frozenset[Hex]:
    if hazard.kind is HazardKind.FLARE:
        return frozenset(at for it in hazard.hexes for at in _lane(table, it, hazard.heading))
    return _swept(table, hazard)


def _swept(state: State, hazard: Hazard) -> frozenset[Hex]:
    """By a storm or a drift, neither of which rolls for where it goes."""
    if hazard.kind is HazardKind.DRIFT:
        return frozenset(at for it in hazard.hexes for at in _drift(state, it, hazard.heading))
    return frozenset(hazard.hexes)


def _moved_on(state: State, hazard: Hazard) -> Hazard:
    if hazard.kind is HazardKind.DRIFT:
        landed = (_drift(state, it, hazard.heading)[-1] for it in hazard.hexes)
        hazard = replace(hazard, hexes=tuple(landed))
    elif hazard.spreads:
        around = {at for it in hazard.hexes for at in disc(it, 1)}
        reached = sorted(filter(partial(passable, state.one(HexMap)), around))
        hazard = replace(hazard, hexes=tuple(reached), spreads=hazard.spreads - 1)
    return replace(hazard, marked=frozenset())


def marked_next_round(state: State) -> Hazards:
    """As far as anyone can tell, which leaves out flares."""
    now = state.one(Turn).round
    due = (it for it in hazards(state) if it.kind is not HazardKind.FLARE and it.begins <= now + 1)
    moved = (_moved_on(state, it) if it.begins <= now else it for it in due)
    return Hazards(tuple(replace(it, marked=_swept(state, it)) for it in moved))


def _mark(table: Table, _: Id) -> None:
    listed, now = hazards(table), table.one(Turn).round
    if due := [it for it in listed if it.begins <= now]:
        marked = (replace(it, marked=_marked(table, it)) if it in due else it for it in listed)
        table.put(BATTLE, Hazards(tuple(marked)))
        table.emit(HazardsMarked(BATTLE, tuple(dict.fromkeys(it.kind for it in due))))


def _strike(harm: HazardHarm, table: Table, _: Id) -> None:
    for number, hazard in enumerate(hazards(table)):
        if hazard.begins > table.one(Turn).round:
            continue
        table.emit(HazardStruck(BATTLE, hazard.kind, hazard.marked))
        for ship in fighting(table):
            if on_map(table, ship) and table.get(ship, Position).hex in hazard.marked:
                harm.inflict(table, ship, hazard.kind)
        listed = list(hazards(table))
        listed[number] = _moved_on(table, hazard)
        table.put(BATTLE, Hazards(tuple(listed)))


def _perils(harm: HazardHarm, state: State, ship: Id) -> Iterator[Peril]:
    for hazard in hazards(state):
        if hazard.marked:
            name = HAZARD_NAMES[hazard.kind].capitalize()
            words = f"{name} as this round ends: {harm.words(state, hazard.kind)}"
            target = gunnery_of(state).defender(state, ship).dummy
            odds = quick_forecast((harm.shot(state, ship, hazard.kind),), target)
            yield Peril(hazard.marked, words, odds.wear, BATTLE)


def announced_hazards(harm: HazardHarm) -> Mechanic:
    return Mechanic(
        hooks={Moment.ROUND_BEGINS: _mark, Moment.ROUND_OVER: partial(_strike, harm)},
        perils=partial(_perils, harm),
    )
