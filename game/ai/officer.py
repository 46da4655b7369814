"""A sound opponent. It weighs what each offer leads to, one order at a time."""

import math
from collections.abc import Generator

from components.identity import Id, Ship
from components.space import Moved, Position
from components.turns import Turn
from components.weapons import Warhead
from game.ai.appraisal import Appraisal
from game.ai.bot import Thought, ready_ships
from game.ai.temperament import Temperament, priority
from game.ai.upkeep import spent, upkeep
from systems.attacks.firing import Attack
from systems.attacks.forecast import glance
from systems.core.fleets import on_map, team_of
from systems.core.offers import Group, offers
from systems.core.orders import Order
from systems.core.suppose import outcomes
from systems.core.turns import Activate, EndActivation
from systems.core.view import View
from systems.movement.geometry import bearing_between
from systems.movement.moves import Move, routes

Weighing = Generator[None, None, Order | None]

# Orders that come before the move, those that come before the shots, and those that come last.
_OPENINGS = (Group.SWITCH, Group.THRUST)
_PREPARATIONS = (Group.PRESET, Group.DRONES, Group.REPAIR, Group.BOARD)
_PRECAUTIONS = (
    *(Group.SHIELDS, Group.FACE, Group.EVADE, Group.SUPPORT),
    *(Group.MINE, Group.CRAFT, Group.TRANSFER),
)


class Officer:
    def __init__(self, weights: Temperament, moves: bool = True) -> None:
        self._weights = weights
        self._moves = moves
        self._shunned = () if moves else (Group.FACE, Group.THRUST, Group.SWITCH)

    def think(self, view: View, side: int) -> Thought:
        ship = view.one(Turn).active
        if ship is None:
            return Activate((yield from self._pick_ship(view, side)))
        now = Appraisal(view, ship, self._weights)
        yield
        if not view.has(ship, Moved) and (
            order := (yield from self._best_support(now, *_OPENINGS))
        ):
            return order
        move, shoot_first = (yield from self._best_move(now)) if self._moves else (None, True)
        if move and not shoot_first:
            return move
        return (
            (yield from self._best_support(now, *_PREPARATIONS))
            or (yield from self._best_shot(now))
            or move
            or (yield from self._best_support(now, *_PRECAUTIONS))
            or EndActivation(ship)
        )

    def _pick_ship(self, view: View, side: int) -> Generator[None, None, Id]:
        """The ship with the most to shoot at goes first, and the rest wait for the enemy."""
        ready = ready_ships(view, side)
        offence = {}
        for ship in ready if len(ready) > 1 else ():
            appraisal = Appraisal(view, ship, self._weights)
            offence[ship] = appraisal.offence(appraisal.here)[0]
            yield
        return max(ready, key=lambda ship: offence.get(ship, 0))

    def _best_move(self, now: Appraisal) -> Generator[None, None, tuple[Order | None, bool]]:
        """Where to go, if anywhere, and whether the shots are better from here."""
        ways = routes(now.view, now.ship)
        if not ways:
            return None, True
        weights, from_here = self._weights, now.offence(now.here)[0]

        def worth(place: Position) -> tuple[float, bool]:
            from_there, later = now.offence(place)
            shots = max(from_here, from_there) + weights.foresight * later
            return shots - now.risk(place) + now.purpose(place.hex), from_here > from_there

        best, move, shoot_first = worth(now.here)[0], None, True
        for goal, route in ways.items():
            value, better_here = worth(Position(goal, route.facing, now.here.layer + 1))
            value -= weights.boost_cost * route.boost
            if value > best + weights.least_gain:
                best, move, shoot_first = (
                    value,
                    Move(now.ship, route.path, route.facing),
                    better_here,
                )
            yield
        return move, shoot_first

    def _standing(self, view: View, now: Appraisal) -> float:
        if not on_map(view, now.ship):
            # Leaving the map is worth it only to a ship that has nothing left to do there.
            return math.inf if spent(now.view, now.ship) else -math.inf
        then = now.refitted(view)
        return (
            then.offence(then.here)[0]
            - then.risk(then.here)
            + upkeep(view, now.ship, self._weights)
        )

    def _best_support(self, now: Appraisal, *groups: Group) -> Weighing:
        offered = offers(now.view, now.ship, [g for g in groups if g not in self._shunned])
        orders = [choice.order for offer in offered for choice in offer.legal]
        if not orders:
            return None
        best, chosen = self._standing(now.view, now) + self._weights.least_gain, None
        for order in orders:
            value = 0.0
            for after, chance in outcomes(now.view, order):
                value += chance * self._standing(after, now)
                yield
            if value > best:
                best, chosen = value, order
        return chosen

    def _best_shot(self, now: Appraisal) -> Weighing:
        """Fires the first weapon that has a use, so that the rest see what it did."""
        offered = offers(now.view, now.ship, (Group.ATTACK, Group.AIM))
        for gun in now.exposure.own.guns:
            best, chosen = 0.0, None
            for offer in offered:
                for choice in offer.legal if offer.subject == gun.id else ():
                    assert isinstance(choice.order, Attack)
                    if (value := self._shot_worth(now, choice.order)) > best:
                        best, chosen = value, choice.order
                    yield
            if chosen:
                return chosen
        return None

    def _shot_worth(self, now: Appraisal, attack: Attack) -> float:
        view, weights = now.view, self._weights
        gun = attack.guns(view)[0]
        target = next(enemy for enemy in now.exposure.enemies if enemy.id == attack.target)
        odds = glance(gun, target.mark, bearing_between(view, now.ship, target.id))
        if odds is None or (gun.rationed and odds.hit < weights.least_chance):
            return 0.0
        if warhead := view.find(target.id, Warhead):
            return float(odds.hit) * weights.torpedo * (team_of(view, warhead.target) == view.team)
        if not view.has(target.id, Ship):
            return float(odds.hit) * weights.drone
        wear = odds.wear
        if not wear:
            # A weapon that does no damage opens the way for those that do.
            wear = (
                float(odds.hit) * now.exposure.dealt_from(now.here, target) / weights.focus + 0.01
            )
        elif target.mark.surface.hull == 0 and not gun.flies:
            whole = view.rules.gunnery.whole(view, target.id)
            gained = (attack.forecast(view).ruin - whole.ruin) / (1 - whole.ruin)
            wear = max(wear, gained * target.mark.stamina)
        return wear * priority(weights, target.mark.stamina)
