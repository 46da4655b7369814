"""Travel by FTL: safe and hasty plots, and being dragged out by a gravity well."""

from collections.abc import Iterator
from functools import partial

from components.dice import D6
from components.identity import BATTLE, Id
from components.jumps import Plot
from components.modules import Fittings, Role
from components.numbers import GadgetNumbers
from components.voyages import Encounter
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.movement.ftl import roll_jump, suffer_jump
from systems.power.supply import is_damaged
from systems.voyage.cruise import Cruise, Custom
from systems.voyage.dockyard import patch_up
from systems.voyage.travel import Route, Way, journeys, usual_ambush


def working(cruise: Cruise, ship: Id, role: Role) -> list[Id]:
    return [it for it in cruise.get(ship, Fittings).of(role) if not is_damaged(cruise, it)]


def _leader(cruise: Cruise) -> Id | None:
    """One ship that can jump takes the rest with it."""
    needed = Role.FTL, Role.NAVIGATION, Role.ENGINE
    return next(
        (it for it in cruise.ships if all(working(cruise, it, role) for role in needed)), None
    )


def _arrive(cruise: Cruise, plot: Plot, hexes: int, ambushed: bool) -> None:
    if not ambushed:
        return
    encounter, rounds = cruise.one(Encounter), cruise.almanac.limits["rounds_before_ambush"]
    cruise.put(BATTLE, Encounter("Dragged out of the jump", ("snare", *encounter.foes[1:])))
    for ship in cruise.ships:
        suffer_jump(cruise, ship, "hazard")
        patch_up(cruise, ship, rounds * len(cruise.people(ship)))
    cruise.note(f"A gravity well tears at every module. The crews have {rounds} rounds to repair")


def _set_out(cruise: Cruise, plot: Plot, leader: Id) -> bool:
    """False if the jump fails."""
    fate = roll_jump(cruise.chance, plot)
    for ship in [leader] if fate == "fails" else cruise.ships:
        suffer_jump(cruise, ship, fate)
        patch_up(cruise, ship)
    if plot.hazard_on:
        words = {
            "fails": f"The jump fails, and wrecks {cruise.name(leader)}'s drives",
            "hazard": "A hazard halves every hull",
        }
        cruise.note(words.get(fate, "The hasty plot holds"))
    return fate != "fails"


def _ways(cruise: Cruise, steps: Route) -> Iterator[Way]:
    """A safe plot keeps to the known lanes, which is where an enemy waits."""
    leader, limits = _leader(cruise), cruise.almanac.limits
    for plot in reversed(cruise.one(GadgetNumbers).plots):
        clear = float(chance_that(lambda chance: roll_jump(chance, plot) == "clear"))  # noqa: B023
        risks = (("hazard", plot.hazard_on - plot.fails_on), ("fails", plot.fails_on))
        far = plot.hazard_on and len(steps) > limits["hasty_hexes"]
        yield Way(
            plot.name,
            "Off the lanes, where no ambush waits. A hazard halves every hull."
            if plot.hazard_on
            else "By the known lanes.",
            " · ".join(f"{risk} {percent(faces / D6.sides)}" for risk, faces in risks if faces),
            lambda hexes: hexes * cruise.almanac.hours["hex"],
            partial(_arrive, cruise, plot),
            0 if plot.hazard_on else usual_ambush(cruise),
            "No ship has a working engine, drive and computer"
            if not leader
            else f"A hasty plot goes at most {limits['hasty_hexes']} hexes"
            if far
            else None,
            safety=clear,
            set_out=partial(_set_out, cruise, plot, leader or ""),
        )


FTL_LANES = Custom(deals=journeys(_ways))
