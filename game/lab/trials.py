"""Attacks played out with dice that fall: once to be watched, or many times for an estimate."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from components.dice import Roll
from components.hull import Hull
from components.identity import BATTLE, Name
from components.map import Moved
from components.modules.drones import LaserDrone
from components.shields import ShieldPool
from components.turns import Turn
from components.victory import Lost
from game.arena.series import wilson_interval
from game.lab.setup import LabSetup
from systems.attacks.firing import Attack
from systems.core.chance import Chance, Roller, Sampler
from systems.core.events import Event
from systems.core.mechanic import fly_ordnance
from systems.core.moments import Moment
from systems.core.orders import asked
from systems.core.state import Change
from systems.core.table import Table
from systems.core.view import View
from systems.criticals.void.critical_table import Pray
from systems.ordnance.flight import incoming

ROUNDS = 6
TRIALS = 400
_POOLS: dict[str, Any] = {"shields": ShieldPool, "hull": Hull}


class Line(NamedTuple):
    """A die or a handful of them, or else what came of the dice before."""

    roll: Roll | None
    words: str


def _quiet(view: View) -> View:
    """With no drone that would open fire of its own accord."""
    return view.changed(Change(drone, LaserDrone, None) for drone, _ in view.each(LaserDrone))


def _accept_fate(table: Table) -> None:
    while ship := asked(table):
        Pray(ship, again=False).resolve(table)


def roll_once(setup: LabSetup, face: Callable[[int], int]) -> list[Line]:
    """A torpedo is followed until it arrives or is lost, with the target staying where it is."""
    attack, target, before = setup.attack, setup.target, setup.view
    assert attack
    assert target
    sketch, dice, lines = _quiet(before).sketch(), Roller(face), list[Line]()
    names = {entity: name.text for entity, name in before.each(Name)}

    def note(event: Event) -> None:
        names.update((entity, name.text) for entity, name in sketch.each(Name))
        lines.extend(Line(roll, "") for roll in dice.collect())
        if words := event.gist(names.__getitem__) or event.tell(names.__getitem__):
            lines.append(Line(None, words))

    table = Table(sketch, dice, note)
    for torpedo in incoming(table, target):
        table.remove(torpedo)
    attack.resolve(table)
    while incoming(table, target):
        fly_ordnance(table, target)
    _accept_fate(table)
    changes = (
        f"{name} {before.get(target, kind).points} → {sketch.get(target, kind).points}"
        for name, kind in _POOLS.items()
        if before.has(target, kind)
    )
    return [*lines, Line(None, f"{before.name(target)}: {', '.join(changes)}")]


class Attrition(NamedTuple):
    trials: int
    out_by: tuple[int, ...]  # how many of them had ended the target by each round

    def share(self, place: int) -> tuple[float, float, float]:
        """With its 95% interval."""
        count = self.out_by[place]
        return count / self.trials, *wilson_interval(count, self.trials)


def _rounds_survived(setup: LabSetup, attack: Attack, start: View, dice: Chance) -> int:
    sketch = start.sketch()
    table, ships = Table(sketch, dice), (setup.attacker, attack.target)
    for number in range(ROUNDS):
        for ship in ships:
            if number or ship == attack.target:
                table.announce(Moment.ACTIVATION_START, ship)
            if ship == attack.ship and not attack.refusal(sketch):
                attack.resolve(table)
                _accept_fate(table)
            table.announce(Moment.ACTIVATION_END, ship)
            table.drop(ship, Moved)
            if any(table.has(each, Lost) for each in ships):
                return number if table.has(attack.target, Lost) else ROUNDS
        for ship in ships:
            table.announce(Moment.ROUND_END, ship)
        if any(table.has(each, Lost) for each in ships):
            return number if table.has(attack.target, Lost) else ROUNDS
        table.update(BATTLE, Turn, round=table.one(Turn).round + 1)
    return ROUNDS


def endurance(setup: LabSetup, attack: Attack, trials: int = TRIALS) -> Iterator[Attrition]:
    """The tally so far, after each trial of the same attack round after round.

    Neither ship moves, and the target only does what its crew would do unasked.
    """
    start, dice, out_by = _quiet(setup.view), Sampler(), [0] * ROUNDS
    for trial in range(1, trials + 1):
        for later in range(_rounds_survived(setup, attack, start, dice), ROUNDS):
            out_by[later] += 1
        yield Attrition(trial, tuple(out_by))
