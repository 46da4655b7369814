"""Missions: when one is done or has failed, and how it stands."""

from collections.abc import Iterator

from components.hexes import Hex
from components.identity import BATTLE, BattleInfo, Id
from components.map import HexMap, Position
from components.missions import Goal, GotThrough, Mission, Missions
from components.victory import CargoPoints, Fate, Lost
from systems.core.fleets import fleet, lose, on_map
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table


def missions(state: State) -> tuple[Mission, ...]:
    listed = state.find(BATTLE, Missions)
    return listed.all if listed else ()


def run_of(state: State, ship: Id) -> Mission | None:
    """The mission that the ship is to get through on."""
    runs = (it for it in missions(state) if it.aim in (Goal.ESCORT, Goal.BLOCKADE))
    return next((run for run in runs if ship in run.ships), None)


def in_goal(mission: Mission, where: Hex) -> bool:
    return mission.goal is not None and where.distance(mission.goal) <= mission.reach


def progress(state: State, mission: Mission) -> int:
    """On a view, a hidden ship's crates are not counted."""
    stopped = (ship for ship in mission.ships if not state.has(ship, GotThrough))
    fates = [lost.fate for ship in stopped if (lost := state.find(ship, Lost))]
    match mission.aim:
        case Goal.DESTROY:
            return len(fates)
        case Goal.CAPTURE:
            return sum(fate is not Fate.OUT for fate in fates)
        case Goal.ESCORT | Goal.BLOCKADE:
            return sum(state.has(ship, GotThrough) for ship in mission.ships)
        case Goal.SALVAGE:
            hauls = (state.find(ship, CargoPoints) for ship in fleet(state, mission.team))
            return sum(haul.salvaged for haul in hauls if haul)
        case Goal.SURVIVE:
            return 0


def is_done(state: State, mission: Mission) -> bool:
    return mission.aim is not Goal.SURVIVE and progress(state, mission) >= mission.number


def has_failed(state: State, mission: Mission) -> bool:
    left = sum(not state.has(ship, Lost) for ship in mission.ships)
    return bool(mission.ships) and progress(state, mission) + left < mission.number


def brief(state: State, mission: Mission) -> tuple[str, str]:
    """A few words for the top of the screen, and the whole of it."""
    names, number = " and ".join(map(state.name, mission.ships)), mission.number
    goal = state.one(HexMap).label(mission.goal) if mission.goal else ""
    zone = f"within {mission.reach} AU of {goal}" if mission.reach else f"at {goal}"
    late = "It loses if that is not done by the round limit."
    match mission.aim:
        case Goal.DESTROY:
            return f"Destroy {names}", f"It wins once the enemy has lost {names}. {late}"
        case Goal.CAPTURE:
            about = (
                f"It wins if {names} is captured, surrenders or flees, and loses by wrecking it."
            )
            return f"Capture {names}", f"{about} {late}"
        case Goal.ESCORT:
            about = f"It wins when {names} ends an activation {zone}, and loses if it is lost."
            return f"Escort {names}", f"{about} {late}"
        case Goal.BLOCKADE:
            way = f"end an activation {zone}" if goal else "jump away"
            return "Run the blockade", f"It wins when {number} of its ships {way}. {late}"
        case Goal.SALVAGE:
            return (
                "Salvage crates",
                f"It wins once its ships still in the fight hold {number} crates between them.",
            )
        case Goal.SURVIVE:
            return "Survive", "It wins if it has not broken by the round limit."


def arrive(table: Table, ship: Id) -> None:
    """A ship that ends its activation at its goal has got through."""
    run = run_of(table, ship)
    if run and on_map(table, ship) and in_goal(run, table.get(ship, Position).hex):
        table.put(ship, GotThrough())
        lose(table, ship, Fate.THROUGH, "it is safe")


def _jump_clear(table: Table, ship: Id) -> None:
    run = run_of(table, ship)
    if run and run.goal is None and table.get(ship, Lost).fate is Fate.JUMPED:
        table.put(ship, GotThrough())


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    for mission in missions(state):
        if ship in mission.ships and mission.aim is not Goal.BLOCKADE:
            title, about = brief(state, mission)
            team = state.one(BattleInfo).team_name(mission.team)
            yield Notice(
                "flag", f"Objective: {mission.aim.label}", f"{team}: {title.lower()}. {about}"
            )


MISSIONS = Mechanic(hooks={Moment.LOST: _jump_clear}, readout=_readout)
