"""Why a bot moves as it does, in a line. It names nothing that an enemy might not see."""

from components.hexes import Hex
from components.identity import Id
from components.map import on_top
from components.missions import Goal
from components.solar.ship import Stance
from game.ai.movement import Course, weigh
from game.ai.position_value import PositionValue
from systems.cargo.crates_and_survivors import crates
from systems.core.common_events import BotReason
from systems.core.mechanic import round_end_perils
from systems.movement.moves import thrust_left
from systems.objectives.beacons import near_a_beacon
from systems.objectives.missions import missions, run_of
from systems.ordnance.flight import incoming


def reason_for(now: PositionValue, course: Course) -> BotReason:
    """It is whichever of shots, safety and purpose gains most by the move."""
    view, ship = now.view, now.ship
    place = on_top(course.move.path[-1]) if course.move else now.here
    foe = max(
        now.foes,
        key=lambda it: now.exposure.dealt_from(place, it) * now.priorities[it.id],
        default=None,
    )
    if course.move is None:
        return BotReason(ship, *_for_staying(now))
    stay = weigh(now, now, None)
    gains = course.shots - stay.shots, course.safety - stay.safety, course.purpose - stay.purpose
    if foe and gains[0] == max(gains):
        weakest = len(now.foes) > 1 and foe.defender.stamina == min(
            it.defender.stamina for it in now.foes
        )
        return BotReason(
            ship, "goes after the weakest ship," if weakest else "wants a better shot at", foe.id
        )
    if gains[1] == max(gains):
        words = "gets out of the worst of the fire"
        if incoming(view, ship):
            words = "runs from a torpedo"
        elif any(it.wear and now.here.hex in it.hexes for it in round_end_perils(view, ship)):
            words = "gets clear before the round ends"
        return BotReason(ship, words)
    return BotReason(ship, *_errand(now, place.hex, foe.id if foe else None))


def _for_staying(now: PositionValue) -> tuple[str, Id | None]:
    view = now.view
    if view.has(now.ship, Stance) and view.get(now.ship, Stance).steady:
        return "stays put to steady its aim", None
    if thrust_left(view, now.ship).refusal:
        return "fights on where it is, as it cannot move", None
    holding = near_a_beacon(view, now.here.hex)
    return "stays to hold a beacon" if holding else "likes the range as it is", None


def _errand(now: PositionValue, where: Hex, foe: Id | None) -> tuple[str, Id | None]:
    view = now.view
    if run_of(view, now.ship):
        return "makes its run", None
    if where in crates(view) or any(
        it.aim is Goal.SALVAGE and it.team == view.team for it in missions(view)
    ):
        return "goes for the salvage", None
    if now.at_beacon(where) > now.at_beacon(now.here.hex):
        return "makes for a beacon", None
    return ("closes on", foe) if foe else ("searches for the enemy", None)
