"""What a click on the map would do, worked out once for the preview and the click alike."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from components.hexes import Hex
from components.hull import Hull
from components.identity import Id, Ship
from components.space import Position
from components.victory import Lost
from game.ui.battle.bridge import Options
from systems.attacks.firing import Attack, Fire, FireAll, odds_of
from systems.attacks.forecast import Forecast
from systems.attacks.gunnery import Gun, Mark
from systems.core.chance import Roller, Stream
from systems.core.fleets import on_map, team_of
from systems.core.offers import Group, Offer, Pick
from systems.core.orders import Order, check
from systems.core.suppose import play_out, suppose
from systems.core.view import View
from systems.movement.geometry import Bearing
from systems.movement.moves import Move

TRIALS = 200


@dataclass(frozen=True)
class Aim:
    """An attack to preview, and the view that it would be made in."""

    view: View
    attack: Attack
    refusal: str | None
    moved: bool = False

    @cached_property
    def guns(self) -> Sequence[Gun]:
        return () if self.refusal else self.attack.guns(self.view)

    @cached_property
    def mark(self) -> Mark:
        return self.view.rules.gunnery.mark(self.view, self.attack.target)

    @cached_property
    def bearing(self) -> Bearing:
        return self.attack.bearing(self.view)

    @cached_property
    def odds(self) -> Forecast:
        return odds_of(self.view, self.guns, self.attack.target, self.mark, self.bearing)


class Intent(NamedTuple):
    order: Order | None = None
    refusal: str | None = None
    aim: Aim | None = None
    threats: tuple[tuple[Id, float], ...] = ()  # who could fire on the hovered hex, and how hard
    boost: int = 0
    detail: str = ""  # what the choice would cost and do


def intent_at(options: Options, armed: Offer | None, piece: Id | None, where: Hex) -> Intent:
    view = options.view
    hostile = piece is not None and team_of(view, piece) != view.team
    if piece and armed and armed.choice_of(piece):
        return _choice(options, armed, piece)
    if (
        armed
        and armed.group is not Group.MOVE
        and (armed.pick is Pick.HEX or armed.choice_of(where))
    ):
        return _choice(options, armed, where)
    if piece and hostile and armed and armed.group is not Group.MOVE:
        return Intent(refusal=f"{view.name(piece)} is not one of its targets")
    if piece and hostile and not armed and (volley := options.about(Group.VOLLEY)):
        return _choice(options, volley, piece)
    return _move(options, armed, where)


def _choice(options: Options, offer: Offer, value: Hex | Id) -> Intent:
    choice = offer.choice_of(value)
    if choice is None:
        return Intent()
    order, refusal = choice.order, check(options.view, choice.order)
    aim = Aim(options.view, order, refusal) if isinstance(order, Attack) else None
    return Intent(
        None if refusal else order,
        refusal,
        aim,
        detail=": ".join(filter(None, (choice.label, choice.words))),
    )


def _move(options: Options, armed: Offer | None, where: Hex) -> Intent:
    route = options.routes.get(where)
    if route is None:
        return Intent()
    move = Move(options.ship, route.path, route.facing)
    arrived = suppose(options.view, move)
    if not on_map(arrived, options.ship):
        return Intent(move, boost=route.boost)
    place = arrived.get(options.ship, Position)
    exposure = options.exposure.refitted(arrived)
    threats = tuple((enemy.id, wear) for enemy, wear in exposure.threats(place))
    weapon = armed.subject if armed and armed.group is Group.ATTACK else None
    foes = [enemy for enemy in exposure.enemies if arrived.has(enemy.id, Ship)]
    foes.sort(key=lambda foe: -exposure.dealt_from(place, foe))
    attacks = (
        Fire(options.ship, foe.id, weapon) if weapon else FireAll(options.ship, foe.id)
        for foe in foes
    )
    attack = next((attack for attack in attacks if not check(arrived, attack)), None)
    return Intent(
        move, None, Aim(arrived, attack, None, True) if attack else None, threats, route.boost
    )


def needs_estimate(aim: Aim) -> bool:
    """A volley's exact odds stop at the hull. Past it there are too many ways to follow."""
    hull = aim.view.find(aim.attack.target, Hull)
    if aim.refusal or hull is None or len(aim.guns) == 1:
        return False
    odds = aim.odds
    return not odds.out and odds.hull_loss.get(hull.points, 0) > 1 / TRIALS


def estimate_loss(aim: Aim) -> Generator[None, None, float]:
    """The chance that a volley puts its target out or makes it surrender, by trying it."""
    dice, lost = Stream("estimate"), 0
    for _ in range(TRIALS):
        lost += play_out(aim.view, aim.attack, Roller(dice.face)).has(aim.attack.target, Lost)
        yield
    return lost / TRIALS
