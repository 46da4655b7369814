"""What a critical effect does to the ship and its crew, round after round."""

from collections.abc import Iterator

from components.crew import Health
from components.dice import Dice
from components.identity import Id
from components.posts import Posts, Stalled
from components.solar.numbers import HarmNumbers
from components.solar.ship import Attributes, Destruction, Durability, Harm, Shorted
from components.victory import Fate, Lost
from systems.cargo.crates_and_survivors import count_survivors, spill_cargo
from systems.checks.solar import Check, Verdict, holds_out
from systems.core.common_events import ShipAffected, ShipEndangered
from systems.core.fleets import lose
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.crew.roster import lose_unmanned, standing, wound
from systems.criticals.solar import HARM_ICONS, harms_equipment, suffers


def roll_durability(table: Table, ship: Id) -> None:
    points = table.get(ship, Durability).points
    if holds_out(table.chance, points, "Durability"):
        table.emit(ShipAffected(ship, "its reserves hold", "power", "", harmless=True))
        return
    table.update(ship, Durability, points=points - 1)
    table.emit(ShipAffected(ship, f"Durability falls to {points - 1}", "power", "−1 Durability"))
    if points == 1:
        alive = len(standing(table, ship))
        count_survivors(table, ship, alive, alive)
        lose(table, ship, Fate.OUT, "it has no power")


def _strike_the_unlucky(table: Table, ship: Id, harm: Harm) -> None:
    for one in standing(table, ship):
        safe = holds_out(table.chance, table.get(one, Attributes).luck, "Luck")
        _report(
            table, ship, harm, one, f"{'avoids' if safe else 'is caught by'} the {harm.label}", safe
        )
        wound(table, ship, one, 0 if safe else table.get(ship, Destruction).score)


def _irradiate(table: Table, ship: Id, harm: Harm) -> None:
    level, dose = _radiation(table, ship)
    for one in standing(table, ship):
        safe = Check(table.get(one, Attributes).physique).roll(table.chance, "Physique").passed
        damage = 0 if safe else dose if isinstance(dose, int) else table.chance.total(dose, "dose")
        _report(table, ship, harm, one, f"{'resists' if safe else 'takes'} {level} radiation", safe)
        wound(table, ship, one, damage)
    if standing(table, ship):
        roll_durability(table, ship)


def _radiation(state: State, ship: Id) -> tuple[str, Dice | int]:
    return state.one(HarmNumbers).radiation[state.get(ship, Destruction).radiation - 1]


def _decompress(table: Table, ship: Id, harm: Harm) -> None:
    if spill_cargo(table, ship):
        table.emit(ShipEndangered(ship, "its cargo spills through the breach", "cargo", "spilled"))
    for one in standing(table, ship):
        check = Check(table.get(one, Attributes).physique, table.get(ship, Destruction).score)
        verdict = check.roll(table.chance, "Physique")
        if verdict is Verdict.FUMBLE:
            _report(table, ship, harm, one, "is swept out through the breach", safe=False)
            wound(table, ship, one, table.get(one, Health).points)
        elif verdict is Verdict.FAIL:
            table.put(one, Stalled())
            _report(table, ship, harm, one, "can only cling on for the next activation", safe=False)
        else:
            _report(table, ship, harm, one, "stands firm against the breach", safe=True)


def _harm_a_weapon(table: Table, ship: Id) -> None:
    if not (working := [it for it in table.get(ship, Posts).guns if not table.has(it, Shorted)]):
        return
    gun = table.chance.choice(working, "weapon")
    if sound := holds_out(table.chance, table.one(HarmNumbers).weapon_durability, "Durability"):
        words, caption = f"its {table.name(gun).lower()} holds out", ""
    else:
        table.put(gun, Shorted())
        words, caption = f"its {table.name(gun).lower()} shorts out", "shorted"
    table.emit(ShipAffected(ship, words, "discharge", caption, harmless=sound))


def _report(table: Table, ship: Id, harm: Harm, one: Id, fate: str, safe: bool) -> None:
    caption = "" if safe else table.name(one)
    table.emit(ShipAffected(ship, f"{table.name(one)} {fate}", HARM_ICONS[harm], caption, safe))


_BITES = {
    Harm.DISCHARGE: _strike_the_unlucky,
    Harm.FIRE: _strike_the_unlucky,
    Harm.RADIATION: _irradiate,
    Harm.BREACH: _decompress,
}


def _bite(table: Table, ship: Id) -> None:
    for harm, bite in _BITES.items():
        if suffers(table, ship, harm) and not table.has(ship, Lost):
            bite(table, ship, harm)
            if not standing(table, ship):
                lose_unmanned(table, ship)
    if harms_equipment(table, ship) and not table.has(ship, Lost):
        _harm_a_weapon(table, ship)


def _breathe(table: Table, ship: Id) -> None:
    if table.has(ship, Lost) or not suffers(table, ship, Harm.LIFE_SUPPORT):
        return
    air = table.get(ship, Destruction).air - 1
    table.update(ship, Destruction, air=air)
    if air:
        words = f"air for {air} more activation{'s' * (air > 1)}"
        table.emit(ShipEndangered(ship, words, "atmosphere", f"air: {air}"))
        return
    for one in standing(table, ship):
        wound(table, ship, one, table.get(one, Health).points)
    lose_unmanned(table, ship, "its crew has no air")


def describe_harm(state: State, ship: Id, harm: Harm) -> Notice:
    now, name = state.get(ship, Destruction), harm.label.capitalize()
    unlucky = f"Each round, everyone makes a Luck Roll or takes {now.score}."
    match harm:
        case Harm.COMMUNICATIONS:
            name, about = "No comms", "It shares no sight with its team, and cannot jam."
        case Harm.DISCHARGE:
            about = f"{unlucky} A weapon may short out."
        case Harm.FIRE:
            about = f"{unlucky} Working any system is {now.score} more difficult."
        case Harm.RADIATION:
            level, dose = _radiation(state, ship)
            name = f"{level.capitalize()} radiation"
            about = f"Each round: a Durability Roll, and everyone tests Physique or takes {dose}."
            about += " A weapon may short out."
        case Harm.BREACH:
            about = "Each round, everyone tests Physique or loses an activation. A 20 is swept out."
            about += " Any cargo spills."
        case Harm.LIFE_SUPPORT:
            name = f"Air for {now.air}"
            about = "Unless life support is repaired in this many activations, the crew is down."
    return Notice(HARM_ICONS[harm], name, about)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    return (describe_harm(state, ship, harm) for harm in state.get(ship, Destruction).harms)


LASTING_HARMS = Mechanic(
    hooks={Moment.ROUND_END: _bite, Moment.ACTIVATION_END: _breathe}, readout=_readout
)
