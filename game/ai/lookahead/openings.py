"""Orders that take a ship further than it could otherwise go, such as a dash."""

from collections.abc import Iterator
from dataclasses import replace
from math import fsum
from typing import NamedTuple

from components.identity import BATTLE, Id
from components.map import Moved
from components.turns import Turn
from game.ai.beacons import usual_speed
from systems.attacks.firing import ready_guns
from systems.core.fleets import on_map, team_of
from systems.core.offers import Group, Offer, offers
from systems.core.orders import Order, check
from systems.core.state import Change
from systems.core.view import View
from systems.core.what_if import outcomes
from systems.movement.moves import thrust_left
from systems.rounds.beacon_runs import run_bonus

_PACE = (Group.THRUST, Group.MANOEUVRE, Group.TASK)


class Opening(NamedTuple):
    order: Order
    after: View  # if it works
    chance: float
    futures: list[tuple[View, float]]
    failed: View | None  # after every try


def top_speed(view: View, ship: Id) -> int:
    return max(thrust_left(view, ship).speeds) if on_map(view, ship) else 0


def as_an_opening(view: View, order: Order, tries: int = 2) -> Opening | None:
    """None if it cannot make the ship faster. If it fails, someone else may try again."""
    usual, futures = top_speed(view, order.ship), [*outcomes(view, order)]
    if not (faster := [it for it in futures if top_speed(it[0], order.ship) > usual]):
        return None
    chance = fsum(chance for _, chance in faster)
    slower = [it for it in futures if it not in faster]
    failed = max(slower, key=lambda it: it[1])[0] if slower else None
    retry = failed if tries > 1 and failed and not check(failed, order) else None
    if again := retry and as_an_opening(retry, order, tries - 1):
        chance, failed = chance + (1 - chance) * again.chance, again.failed
    return Opening(order, max(faster, key=lambda it: it[1])[0], chance, futures, failed)


def _offered_opening(offer: Offer) -> Opening | None:
    if (offer.before_move or offer.group is Group.THRUST) and offer.default:
        return as_an_opening(offer.view, offer.default.order)
    return None


def hastens(offer: Offer) -> bool:
    return _offered_opening(offer) is not None


def openings(view: View, ship: Id) -> Iterator[Opening]:
    """For the active ship. The playouts would not see that one may cost the ship."""
    found = filter(None, map(_offered_opening, offers(view, ship, _PACE)))
    return (it for it in found if all(on_map(after, ship) for after, _ in it.futures))


def openings_and_pairs(view: View, ship: Id) -> Iterator[Opening]:
    """A pair is named by its first order. That is the one that may fail, so as to know in time."""
    for first in openings(view, ship):
        yield first
        for second in openings(first.after, ship) if first.chance < 1 else ():
            yield first._replace(after=second.after, chance=first.chance * second.chance)


class Pace(NamedTuple):
    usual: int
    hurried: int  # at which it can still fire
    chance: float  # of that
    sprint: int  # with no shot
    run: int  # the AU that a beacon run adds


def as_if_active(view: View, ship: Id) -> View:
    team = team_of(view, ship)
    turn = replace(view.one(Turn), team=team, active=ship)
    return view.changed([Change(BATTLE, Turn, turn), Change(ship, Moved, None)]).seen_by(team)


def pace_of(view: View, ship: Id) -> Pace:
    """Any ship's, if it were to activate now. The view has it ready to."""
    active = as_if_active(view, ship)
    usual, top = usual_speed(active, ship), top_speed(active, ship)
    pace = Pace(usual, max(usual, top), 1, 0, run_bonus(active, top))
    for opening in openings(active, ship):
        speed = top_speed(opening.after, ship)
        if len(ready_guns(opening.after, ship)) < len(ready_guns(active, ship)):
            pace = pace._replace(sprint=max(pace.sprint, speed))
        elif speed > pace.hurried:
            pace = pace._replace(hurried=speed, chance=opening.chance)
    return pace
