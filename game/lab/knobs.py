"""The things about a ship that the Lab lets a player change. They follow from its components."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from components.crew import Crew, Duty, Health, Skills
from components.departments import Department, Departments, Edge, Posting, Skill, StandingOrders
from components.frames import Attributes, Destruction, Frame, Harm, Stance
from components.hull import Hull, Maneuver
from components.identity import Id
from components.modules import Condition, Equipment, Fittings, Role
from components.numbers import DamageNumbers, TaskNumbers
from components.power import Reactor
from components.shields import Deflector, ShieldPool
from components.space import Arc
from components.starships import Handling, Outages, Ratings, System
from components.vessels import Fault, Faults
from game.lab.bench import Bench, ImpossibleError, armoury
from systems.core.rulebook import Moment
from systems.core.table import Table
from systems.core.view import View
from systems.crew.departments import members, stress_rank
from systems.crew.posts import holder
from systems.crew.stations import gunners, pilots
from systems.criticals.interior import modules
from systems.power.allocation import SetPower
from systems.power.supply import release, systems

_SWITCH = ("off", "on")


class Knob(NamedTuple):
    label: str
    about: str
    value: int
    values: range
    turn: Callable[[Table, int], None]
    names: Sequence[str] = ()  # of the values, if they are not shown as numbers

    @property
    def reading(self) -> str:
        return self.names[self.value] if self.names else str(self.value)


class Dials(NamedTuple):
    """Makes the knobs of one entity."""

    view: View
    entity: Id

    def number(self, label: str, about: str, kind: type, field: str, low: int, high: int) -> Knob:
        value = getattr(self.view.get(self.entity, kind), field)
        values = range(min(low, value), max(high, value) + 1)
        return Knob(
            label, about, value, values, lambda t, n: t.update(self.entity, kind, **{field: n})
        )

    def switch(
        self, label: str, about: str, kind: type, field: str, on: object = True, off: object = False
    ) -> Knob:
        def turn(table: Table, value: int) -> None:
            table.update(self.entity, kind, **{field: on if value else off})

        value = getattr(self.view.get(self.entity, kind), field) == on
        return Knob(label, about, value, range(2), turn, _SWITCH)

    def member(self, label: str, about: str, kind: type, field: str, item: object) -> Knob:
        held = getattr(self.view.get(self.entity, kind), field)
        rest = tuple(each for each in held if each != item)
        knob = self.switch(label, about, kind, field, (*rest, item), rest)
        return knob._replace(value=item in held, names=("no", "yes"))


def _common(bench: Bench, ship: Id) -> Iterator[Knob]:
    own, most = Dials(bench.view, ship), bench.view.get(ship, Hull).maximum
    yield own.number("Hull", "What is left of its hull.", Hull, "points", 0, most)
    if pool := bench.view.find(ship, ShieldPool):
        yield own.number(
            "Shields", "What is left of its shields.", ShieldPool, "points", 0, pool.maximum
        )


def _set_power(ship: Id, part: Id, table: Table, points: int) -> None:
    release(table, ship)
    order = SetPower(ship, part, points)
    if reason := order.refusal(table):
        raise ImpossibleError(reason)
    duties = [(one, table.get(one, Duty)) for one in table.get(ship, Crew).members]
    order.resolve(table)
    release(table, ship)
    for one, duty in duties:
        table.put(one, duty)


def _modular(bench: Bench, ship: Id) -> Iterator[Knob]:
    view, own = bench.view, Dials(bench.view, ship)
    if ship == bench.attacker and (manned := gunners(view, ship).get(bench.weapon or "")):
        about = "The gunner's attack modifier. At gun control it is divided among the weapons."
        yield Dials(view, manned[0]).number("Gunner bonus", about, Skills, "attack", 0, 12)
    for pilot in pilots(view, ship)[:1]:
        yield Dials(view, pilot).number(
            "Pilot skill", "It adds to Maneuver.", Skills, "pilot", 0, 6
        )
    if shield := view.find(ship, Deflector):
        arcs = (None, *Arc)
        yield Knob(
            "Shield arc",
            "Directed shields are doubled on one arc and absent on the rest.",
            arcs.index(shield.arc),
            range(len(arcs)),
            lambda table, n: table.update(ship, Deflector, arc=arcs[n]),
            ("all", "fore", "stbd", "aft", "port", "up", "down"),
        )
    first = (
        bench.weapon,
        *view.get(ship, Fittings).of(Role.SHIELDS),
        view.get(ship, Reactor).engine,
    )
    for _, part, power in sorted(systems(view, ship), key=lambda it: it[1] not in first):
        label, about = f"{view.name(part)} power", view.get(part, Equipment).about
        yield Knob(
            label, about, power.points, range(power.limit + 1), partial(_set_power, ship, part)
        )
    for part in modules(view, ship):
        about, most = "A module with any damage is off.", view.one(DamageNumbers).ship_out
        yield Dials(view, part).number(
            f"{view.name(part)} damage", about, Condition, "damage", 0, most
        )
    yield own.number("Maneuver", "Without its pilots.", Maneuver, "rating", 0, 30)


def _stress(people: Sequence[Id], table: Table, number: int) -> None:
    for place, one in enumerate(people):
        table.update(one, Posting, stressed=place < number)


def _departmental(bench: Bench, ship: Id) -> Iterator[Knob]:
    view, own = bench.view, Dials(bench.view, ship)
    for skill, label in ((Skill.TARGETING, "Aim first"), (Skill.POWER, "Overcharge first")):
        about = f"A standing order: the crew rolls {skill} before the first attack."
        yield own.member(label, about, StandingOrders, "skills", skill)
    yield own.number("Evasion", "Dice that Steering takes from attacks.", Edge, "evasion", 0, 4)
    yield own.number("Braced", "Damage that a Shields roll will stop.", ShieldPool, "braced", 0, 6)
    for department in reversed(Department):
        people = members(view, ship, department)
        people.sort(
            key=lambda one: (
                not view.get(one, Posting).stressed,
                stress_rank(view.get(one, Posting)),
            )
        )
        stressed = sum(view.get(one, Posting).stressed for one in people)
        label, about = f"{department.title()} stress", "Stressed crew add no dice."
        yield Knob(label, about, stressed, range(len(people) + 1), partial(_stress, people))
    yield own.number("Engines roll", "AU that an Engines roll has added.", Edge, "thrust", 0, 4)
    yield own.switch("Scanning", "A Sensors roll has passed.", Edge, "scanning")
    for fault in Fault:
        yield own.member(
            f"Damaged {fault}", "A result of the d8 for system damage.", Faults, "present", fault
        )


def _quirky(bench: Bench, ship: Id) -> Iterator[Knob]:
    own, most = Dials(bench.view, ship), bench.view.one(TaskNumbers).burn
    if ship == bench.attacker and bench.target:
        about = "The pilot has lined up, so an attack from astern is Enhanced."
        yield own.switch("Lined up", about, Handling, "lined_up", bench.target, None)
    yield own.switch("Evading", "Attacks on it are Impaired.", Handling, "evading")
    yield own.number("Armour", "It comes off every hit.", Ratings, "armour", 0, 2)
    yield own.number(
        "ENG", "It sets the speed, and is tested in manoeuvres.", Ratings, "engines", 1, 18
    )
    yield own.number("Burn", "AU that a burn has added.", Handling, "thrust", 0, most)
    yield own.switch("Scanning", "A scan has passed.", Handling, "scanning")
    for system in (System.TARGETING, System.SENSORS, System.GRAVDRIVE):
        about = "A critical has disabled the system."
        yield own.member(f"{system.capitalize()} off", about, Outages, "disabled", system)


def _scarred(bench: Bench, ship: Id) -> Iterator[Knob]:
    view, own = bench.view, Dials(bench.view, ship)
    about = "The next critical destroys it on a d6 of 1 more than this, or less."
    yield own.number("Destruction", about, Destruction, "score", 0, 5)
    if ship == bench.attacker and (gunner := holder(view, ship, bench.weapon or "")):
        about = "The gunner's score, up to the ship's Targeting."
        yield Dials(view, gunner).number("Gunner's Agility", about, Attributes, "agility", 1, 19)
        yield own.number("Targeting", "It caps the gunner's Agility.", Frame, "targeting", 1, 19)
        yield own.switch("Steady", "The pilot holds steady.", Stance, "steady")
        yield own.switch("Boosted", "The technician has boosted the weapons.", Stance, "boosted")
        yield own.switch("Jammed", "An enemy's technician has jammed it.", Stance, "jammed")
    yield own.switch("Evading", "The pilot has passed a test to evade.", Stance, "evading")
    yield own.switch("Sitting target", "It did not move in its last activation.", Stance, "sitting")
    yield own.number(
        "Maneuverability", "It sets speed and Difficulty.", Frame, "maneuverability", 1, 19
    )
    yield own.number("Armour", "It comes off every hit.", Frame, "armour", 0, 6)
    yield own.switch("Dashing", "The pilot dashes, and it makes no attack.", Stance, "dashing")
    yield own.member(
        "On fire", "Fire adds Destruction to each Difficulty.", Destruction, "harms", Harm.FIRE
    )


def _wounds(bench: Bench, ship: Id) -> Iterator[Knob]:
    for one in bench.view.get(ship, Crew).members:
        if health := bench.view.find(one, Health):
            about = "What this crew member has left. At 0 they are down."
            yield Dials(bench.view, one).number(
                bench.view.name(one), about, Health, "points", 0, health.maximum
            )


_SOURCES = (
    (Hull, _common),
    (Fittings, _modular),
    (Departments, _departmental),
    (Ratings, _quirky),
    (Frame, _scarred),
    (Crew, _wounds),
)


def knobs(bench: Bench, ship: Id) -> list[Knob]:
    return [
        knob
        for kind, source in _SOURCES
        if bench.view.has(ship, kind)
        for knob in source(bench, ship)
    ]


def turned(bench: Bench, ship: Id, knob: Knob, value: int) -> Bench:
    def change(table: Table) -> None:
        knob.turn(table, value)
        table.announce(Moment.CONDITION_CHANGED, ship)

    return bench.edited(change)


def carried_over(earlier: Bench, bench: Bench, attacker: bool) -> Bench:
    """With the attacker, or else the target, set as it was. Its design is the same in both."""
    old, new = (it.attacker if attacker else it.target for it in (earlier, bench))
    assert old
    assert new
    if attacker and earlier.weapon:
        name = earlier.view.name(earlier.weapon)
        same = (gun.id for gun in armoury(bench.view, new) if bench.view.name(gun.id) == name)
        bench = replace(bench, weapon=next(same, bench.weapon))
    wanted = {knob.label: knob.value for knob in knobs(earlier, old)}
    # Twice, as one system may need the power that a later one gives up.
    for label in [*wanted, *wanted]:
        knob = next((it for it in knobs(bench, new) if it.label == label), None)
        if knob and knob.value != wanted[label]:
            with suppress(ImpossibleError):
                bench = turned(bench, new, knob, wanted[label])
    return bench
