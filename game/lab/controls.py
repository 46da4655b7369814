"""The things about a ship that the Lab lets a player change."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from components.crew import Crew, Health
from components.hull import Hull
from components.identity import Id
from components.shields import ShieldPool
from game.lab.book_parts import BOOK_LABS
from game.lab.setup import ImpossibleError, LabSetup, aimed_weapons
from systems.core.moments import Moment
from systems.core.table import Table
from systems.core.view import View

_SWITCH = ("off", "on")


class Control(NamedTuple):
    label: str
    about: str
    value: int
    values: range
    turn: Callable[[Table, int], None]
    names: Sequence[str] = ()  # of the values, if they are not shown as numbers

    @property
    def reading(self) -> str:
        return self.names[self.value] if self.names else str(self.value)


class ControlMaker(NamedTuple):
    """Makes the controls of one entity."""

    view: View
    entity: Id

    def number(
        self, label: str, about: str, kind: type, field: str, low: int, high: int
    ) -> Control:
        value = getattr(self.view.get(self.entity, kind), field)
        values = range(min(low, value), max(high, value) + 1)
        return Control(
            label, about, value, values, lambda t, n: t.update(self.entity, kind, **{field: n})
        )

    def switch(
        self, label: str, about: str, kind: type, field: str, on: object = True, off: object = False
    ) -> Control:
        def turn(table: Table, value: int) -> None:
            table.update(self.entity, kind, **{field: on if value else off})

        value = getattr(self.view.get(self.entity, kind), field) == on
        return Control(label, about, value, range(2), turn, _SWITCH)

    def member(self, label: str, about: str, kind: type, field: str, item: object) -> Control:
        held = getattr(self.view.get(self.entity, kind), field)
        rest = tuple(each for each in held if each != item)
        control = self.switch(label, about, kind, field, (*rest, item), rest)
        return control._replace(value=item in held, names=("no", "yes"))


def _common(setup: LabSetup, ship: Id) -> Iterator[Control]:
    own, most = ControlMaker(setup.view, ship), setup.view.get(ship, Hull).maximum
    yield own.number("Hull", "What is left of its hull.", Hull, "points", 0, most)
    if pool := setup.view.find(ship, ShieldPool):
        yield own.number(
            "Shields", "What is left of its shields.", ShieldPool, "points", 0, pool.maximum
        )


def _wounds(setup: LabSetup, ship: Id) -> Iterator[Control]:
    for one in setup.view.get(ship, Crew).members:
        if health := setup.view.find(one, Health):
            about = "What this crew member has left. At 0 they are down."
            yield ControlMaker(setup.view, one).number(
                setup.view.name(one), about, Health, "points", 0, health.maximum
            )


def controls(setup: LabSetup, ship: Id) -> list[Control]:
    own = BOOK_LABS[setup.view.rules.id].controls
    return [*_common(setup, ship), *own(setup, ship), *_wounds(setup, ship)]


def with_control_set(setup: LabSetup, ship: Id, control: Control, value: int) -> LabSetup:
    def change(table: Table) -> None:
        control.turn(table, value)
        table.announce(Moment.CONDITION_CHANGED, ship)

    return setup.edited(change)


def carried_over(earlier: LabSetup, setup: LabSetup, attacker: bool) -> LabSetup:
    """With the attacker, or else the target, set as it was. Its design is the same in both."""
    old, new = (it.attacker if attacker else it.target for it in (earlier, setup))
    assert old
    assert new
    if attacker and earlier.weapon:
        name = earlier.view.name(earlier.weapon)
        same = (gun.id for gun in aimed_weapons(setup.view, new) if setup.view.name(gun.id) == name)
        setup = replace(setup, weapon=next(same, setup.weapon))
    wanted = {control.label: control.value for control in controls(earlier, old)}
    # Twice, as one system may need the power that a later one gives up.
    for label in [*wanted, *wanted]:
        control = next((it for it in controls(setup, new) if it.label == label), None)
        if control and control.value != wanted[label]:
            with suppress(ImpossibleError):
                setup = with_control_set(setup, new, control, wanted[label])
    return setup
