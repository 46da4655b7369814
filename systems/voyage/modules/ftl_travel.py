"""Travel by FTL: safe and hasty plots, and dragging a fleet out by a gravity well."""

from collections.abc import Iterator
from functools import partial

from components.dice import D6
from components.identity import BATTLE, Id
from components.jumps import JumpPlot
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Fittings, Role
from components.voyage import Encounter, Job, JobKind
from systems.core.fleets import fleet
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.core.table import Table
from systems.crew.roster import standing
from systems.movement.modules.ftl_jumps import JumpResult, roll_jump, suffer_jump
from systems.power.modules.supply import is_damaged
from systems.voyage.data import Foe
from systems.voyage.modules.repairs import patch_up
from systems.voyage.modules.table import ModulesVoyage
from systems.voyage.refits import is_fit
from systems.voyage.table import VoyageMechanic
from systems.voyage.travel import Route, TravelMode, journeys


def working(voyage: ModulesVoyage, ship: Id, role: Role) -> list[Id]:
    return [it for it in voyage.get(ship, Fittings).of(role) if not is_damaged(voyage, it)]


def _leader(voyage: ModulesVoyage) -> Id | None:
    """One ship that can jump takes the rest with it."""
    needed = Role.FTL, Role.NAVIGATION, Role.ENGINE
    return next(
        (it for it in voyage.ships if all(working(voyage, it, role) for role in needed)), None
    )


def _drag_out(table: Table, ship: Id, rounds: int) -> None:
    suffer_jump(table, ship, JumpResult.HAZARD)
    patch_up(table, ship, rounds * len(standing(table, ship)))


def _snares(voyage: ModulesVoyage, kind: JobKind | None) -> bool:
    """A bounty's course is known, so your own gravity well can lie in wait for it."""
    wells = (working(voyage, it, Role.GRAVITY_WELL) for it in voyage.ships if is_fit(voyage, it))
    return kind is JobKind.BOUNTY and any(wells)


def _remark(voyage: ModulesVoyage, job: Job) -> str | None:
    return "Your gravity well will halve their hulls." if _snares(voyage, job.kind) else None


def _opening(voyage: ModulesVoyage, field: Table) -> None:
    for ship in fleet(field, 1) if _snares(voyage, voyage.one(Encounter).kind) else ():
        _drag_out(field, ship, voyage.data.limits.rounds_before_ambush)


def _arrive(voyage: ModulesVoyage, plot: JumpPlot, hexes: int, ambushed: bool) -> None:
    if not ambushed:
        return
    encounter, rounds = voyage.one(Encounter), voyage.data.limits.rounds_before_ambush
    voyage.put(BATTLE, Encounter("Dragged out of the jump", (Foe.SNARE.value, *encounter.foes[1:])))
    for ship in voyage.ships:
        _drag_out(voyage, ship, rounds)
    voyage.note(f"A gravity well tears at every module. The crews have {rounds} rounds to repair")


def _set_out(voyage: ModulesVoyage, plot: JumpPlot, leader: Id) -> bool:
    """False if the jump fails."""
    fate = roll_jump(voyage.chance, plot)
    for ship in [leader] if fate is JumpResult.FAILS else voyage.ships:
        suffer_jump(voyage, ship, fate)
        patch_up(voyage, ship)
    if plot.hazard_on:
        words = {
            JumpResult.FAILS: f"The jump fails, and wrecks {voyage.name(leader)}'s drives",
            JumpResult.HAZARD: "A hazard halves every hull",
        }
        voyage.note(words.get(fate, "The hasty plot holds"))
    return fate is not JumpResult.FAILS


def _ways(voyage: ModulesVoyage, steps: Route) -> Iterator[TravelMode]:
    """A safe plot keeps to the known lanes, which is where an enemy waits.

    The hastiest plot is left to battle, as here it would save no time.
    """
    leader, limits = _leader(voyage), voyage.data.limits
    for plot in reversed(voyage.one(GadgetNumbers).plots[-2:]):
        clear = float(chance_that(lambda chance: roll_jump(chance, plot) is JumpResult.CLEAR))  # noqa: B023
        risks = (("hazard", plot.hazard_on - plot.fails_on), ("fails", plot.fails_on))
        far = plot.hazard_on and len(steps) > limits.hasty_hexes
        yield TravelMode(
            plot.name,
            "Off the lanes, past any ambush and past the rival. A hazard halves every hull."
            if plot.hazard_on
            else "By the known lanes.",
            " · ".join(f"{risk} {percent(faces / D6.sides)}" for risk, faces in risks if faces),
            lambda hexes: hexes * voyage.data.hours.hex,
            partial(_arrive, voyage, plot),
            0 if plot.hazard_on else voyage.ambush().one_in,
            "No ship has a working engine, drive and computer"
            if not leader
            else f"A hasty plot goes at most {limits.hasty_hexes} hexes"
            if far
            else None,
            safety=clear,
            set_out=partial(_set_out, voyage, plot, leader or ""),
        )


FTL_TRAVEL = VoyageMechanic(options=journeys(_ways), remark=_remark, opening=_opening)
