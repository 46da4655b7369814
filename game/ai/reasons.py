"""Why a bot moves as it does, in a line. It names nothing that an enemy might not see."""

from collections.abc import Callable, Sequence
from math import fsum

import numpy as np

from components.hexes import Hex
from components.identity import Id
from components.map import Position, on_top
from components.missions import Goal
from components.solar.ship import Stance
from game.ai.lookahead.plans import JudgedPlan, Plan
from game.ai.lookahead.settings import search_budget
from game.ai.lookahead.win_model import Concern
from game.ai.movement import Course, weigh
from game.ai.position_value import PositionValue
from game.ai.targeting import has_fired
from systems.cargo.crates_and_survivors import crates
from systems.core.beacon_places import near_a_beacon, scores_this_round
from systems.core.common_events import BotReason
from systems.core.fleets import on_map
from systems.core.mechanic import round_end_perils
from systems.core.view import View
from systems.movement.moves import thrust_left
from systems.objectives.missions import missions, run_of
from systems.objectives.score import breaks_its_fleet
from systems.ordnance.flight import incoming
from systems.rounds.beacon_runs import BeaconRun
from systems.sensors.sight import in_hiding

_FOR_NEXT_ROUND = "gets ready for the beacons' next round"


def reason_for(now: PositionValue, course: Course, target: Id | None = None) -> BotReason:
    """It is whichever of shots, safety and purpose gains most by the move."""
    ship = now.ship
    place = on_top(course.move.path[-1]) if course.move else now.here
    foe = max(
        (it for it in now.foes if target in (None, it.id)),
        key=lambda it: now.exposure.dealt_from(place, it) * now.priorities[it.id],
        default=None,
    )
    if course.move is None:
        return BotReason(ship, *_for_staying(now))
    if isinstance(course.move, BeaconRun):
        aim = "get alongside a prize" if now.lure(place.hex) > now.at_beacon(place.hex) else "count"
        return BotReason(ship, f"gives up its shots to {aim} at a beacon")
    stay = weigh(now, now, None)
    gains = course.shots - stay.shots, course.safety - stay.safety, course.purpose - stay.purpose
    if foe and gains[0] == max(gains):
        others = [it.defender.stamina for it in now.foes if it is not foe]
        weakest = others and foe.defender.stamina < min(others)
        return BotReason(
            ship, "goes after the weakest ship," if weakest else "wants a better shot at", foe.id
        )
    if gains[1] == max(gains) > 0:
        return BotReason(ship, _for_safety(now, place.hex))
    return BotReason(ship, *_errand(now, place.hex, foe.id if foe else None))


def reason_for_plan(now: PositionValue, judged: Sequence[JudgedPlan]) -> BotReason:
    """It is whatever most set the best plan apart from the ship's others.

    The next best alone is mostly the hex next door, and what separates the two is noise.
    """
    view, best = now.view, judged[0]
    plan, budget = best.plan, search_budget(view.rules.id)
    rivals = [it for it in judged if it.plan.ship == plan.ship and it.plan.where != plan.where]
    if plan.hides and any(now.offence(it)[0] for it in (now.here, Position(plan.where))):
        return BotReason(plan.ship, "holds its fire, to stay hidden")
    if plan.sheltered and has_fired(view, plan.ship) and not in_hiding(view, plan.ship):
        return BotReason(plan.ship, "has had its shots, and makes for a hiding place")
    if not rivals or isinstance(plan.course.move, BeaconRun):
        return reason_for(now, plan.course)
    gains = np.sum([best.concerns - it.concerns for it in rivals], axis=0).tolist()
    own = dict(zip(Concern, gains.pop(view.team), strict=True))
    theirs = dict(zip(Concern, map(sum, zip(*gains, strict=True)), strict=True))
    target = plan.target if plan.target and on_map(view, plan.target) else None
    safety, attack = (_for_safety(now, plan.where), None), _for_attacking(view, target)
    # Its fleet also lasts longer for killing an enemy, so the hex itself must be safer too.
    shelter = fsum(plan.course.safety - it.plan.course.safety for it in rivals)
    no_worse = plan.course.safety >= weigh(now, now, None).safety
    safer = shelter > 0 and no_worse and own[Concern.FLEET] > -theirs[Concern.FLEET]
    for_beacons = own[Concern.BEACONS] - theirs[Concern.BEACONS]
    # A playout that a beacon ends early also ends with other fleets, which is not the cause.
    if target is None and for_beacons > 0 and near_a_beacon(view, plan.where):
        attack = _for_beacons(view, plan), None
    causes: list[tuple[float, Callable[[], tuple[str, Id | None]]]] = [
        (own[Concern.FLEET] - theirs[Concern.FLEET], lambda: safety if safer else attack),
        (for_beacons, lambda: (_for_beacons(view, plan), None)),
        (own[Concern.MISSION] - theirs[Concern.MISSION], lambda: _errand(now, plan.where, target)),
    ]
    gain, words = max(causes, key=lambda it: it[0])
    officers_say = fsum(
        budget.trust * (plan.rating - it.plan.rating) + budget.asides * (plan.aside - it.plan.aside)
        for it in rivals
    )
    return (
        BotReason(plan.ship, *words())
        if gain > max(0, officers_say)
        else reason_for(now, plan.course, target)
    )


def _for_attacking(view: View, target: Id | None) -> tuple[str, Id | None]:
    if target is None:
        return "gets into place for its next activation", None
    vital = breaks_its_fleet(view, target)
    return (
        "goes for the ship that its enemy cannot spare," if vital else "sees its best chance in",
        target,
    )


def _for_beacons(view: View, plan: Plan) -> str:
    if not (near_a_beacon(view, plan.where) and scores_this_round(view)):
        return _FOR_NEXT_ROUND
    return "contests a beacon" if plan.course.move else "stays at a beacon"


def _for_safety(now: PositionValue, where: Hex) -> str:
    view, ship = now.view, now.ship
    if incoming(view, ship):
        return "runs from a torpedo"
    struck = {at for it in round_end_perils(view, ship) if it.wear for at in it.hexes}
    if where in struck:
        return "would rather be struck as the round ends than face the guns"
    if now.here.hex in struck:
        return "gets clear before the round ends"
    return "keeps out of the worst of the fire"


def _for_staying(now: PositionValue) -> tuple[str, Id | None]:
    view = now.view
    if view.has(now.ship, Stance) and view.get(now.ship, Stance).steady:
        return "stays put to steady its aim", None
    if thrust_left(view, now.ship).refusal:
        return "fights on where it is, as it cannot move", None
    holding = near_a_beacon(view, now.here.hex)
    return "stays at a beacon" if holding else "likes the range as it is", None


def _errand(now: PositionValue, where: Hex, foe: Id | None) -> tuple[str, Id | None]:
    view = now.view
    if run_of(view, now.ship):
        return "makes its run", None
    if where in crates(view) or any(
        it.aim is Goal.SALVAGE and it.team == view.team for it in missions(view)
    ):
        return "goes for the salvage", None
    if now.at_beacon(where) > now.at_beacon(now.here.hex):
        too_late = scores_this_round(view) and not near_a_beacon(view, where)
        return _FOR_NEXT_ROUND if too_late else "makes for a beacon", None
    if foe is None:
        return "searches for the enemy", None
    away = view.get(foe, Position).hex.distance
    closes = away(where) < away(now.here.hex)
    return "closes on" if closes else "takes up a new position against", foe
