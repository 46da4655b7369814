"""What a click on the map would do, worked out once for the preview and the click alike."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from components.hexes import Hex
from components.hull import Hull
from components.identity import Id, Ship
from components.map import Position
from components.victory import Lost
from game.ui.battle.player_controller import Options
from systems.attacks.firing import Attack, Fire, FireAll
from systems.attacks.forecast import Forecast
from systems.attacks.gunnery import Gun, Target, gunnery_of
from systems.core.chance import Roller, Stream
from systems.core.fleets import on_map, team_of
from systems.core.offers import Group, Offer, Pick
from systems.core.orders import Order, check
from systems.core.sliced_work import Work
from systems.core.table import Table
from systems.core.view import View
from systems.core.what_if import suppose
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
    def defender(self) -> Target:
        return gunnery_of(self.view).defender(self.view, self.attack.target)

    @cached_property
    def bearing(self) -> Bearing:
        return self.attack.bearing(self.view)


class ClickPreview(NamedTuple):
    order: Order | None = None
    refusal: str | None = None
    aim: Aim | None = None
    threats: tuple[tuple[Id, float], ...] = ()  # who could fire on the hovered hex, and how hard
    arrived: View | None = None  # after its move
    boost: int = 0
    detail: str = ""  # what the choice would cost and do
    odds: Forecast | None = None  # of its aim
    finish: float | None = None  # the sampled chance that a volley ends its target


def preview_at(options: Options, armed: Offer | None, piece: Id | None, where: Hex) -> ClickPreview:
    view = options.view
    if placing := options.about(Group.DEPLOY):
        return _choice(options, placing, where)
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
        return ClickPreview(refusal=f"{view.name(piece)} is not one of its targets")
    if piece and hostile and not armed and (volley := options.about(Group.VOLLEY)):
        return _choice(options, volley, piece)
    return _move(options, where)


def _choice(options: Options, offer: Offer, value: Hex | Id) -> ClickPreview:
    choice = offer.choice_of(value)
    if choice is None:
        return ClickPreview()
    order, refusal = choice.order, check(options.view, choice.order)
    aim = Aim(options.view, order, refusal) if isinstance(order, Attack) else None
    return ClickPreview(
        None if refusal else order,
        refusal,
        aim,
        detail=": ".join(filter(None, (choice.label, choice.words))),
    )


def _move(options: Options, where: Hex) -> ClickPreview:
    route = options.routes.get(where)
    if route is None:
        return ClickPreview()
    return ClickPreview(route.order(options.ship), boost=route.boost)


def previewing(
    options: Options, armed: Offer | None, preview: ClickPreview
) -> Generator[ClickPreview | None, None, ClickPreview]:
    """Fills in what the click would lead to, and yields the intent each time that it has more."""
    if isinstance(preview.order, Move):
        preview = yield from _look_ahead(options, armed, preview, preview.order)
        yield preview
    if (aim := preview.aim) is None or aim.refusal:
        return preview
    for early in aim.attack.forecasting(aim.view):
        yield early and preview._replace(odds=early)
    preview = preview._replace(odds=aim.attack.forecast(aim.view))
    if needs_estimate(preview):
        yield preview
        preview = preview._replace(finish=(yield from _estimate_loss(aim)))
    return preview


def _look_ahead(
    options: Options, armed: Offer | None, preview: ClickPreview, move: Move
) -> Work[ClickPreview]:
    """The best shot from where the move ends, and what could shoot back."""
    arrived, ship = suppose(options.view, move), options.ship
    if not on_map(arrived, ship):
        return preview
    yield
    place, exposure = arrived.get(ship, Position), options.exposure.refitted(arrived)
    threats = tuple((enemy.id, wear) for enemy, wear in (yield from exposure.weighing(place)))
    dealt = {}
    for foe in (it for it in exposure.enemies if arrived.has(it.id, Ship)):
        bearing = exposure.bearing_on(place, foe)
        dealt[foe.id] = yield from exposure.own.working_out(foe, bearing)
    weapon = armed.subject if armed and armed.group is Group.ATTACK else None
    foes = sorted(dealt, key=lambda foe: -dealt[foe])
    attacks = (Fire(ship, foe, weapon) if weapon else FireAll(ship, foe) for foe in foes)
    attack = next((attack for attack in attacks if not check(arrived, attack)), None)
    return preview._replace(
        aim=Aim(arrived, attack, None, True) if attack else None, threats=threats, arrived=arrived
    )


def needs_estimate(preview: ClickPreview) -> bool:
    """A volley's odds stop at the hull. Past it there are too many ways to follow."""
    aim, odds = preview.aim, preview.odds
    hull = aim and aim.view.find(aim.attack.target, Hull)
    if not (aim and odds and hull) or len(aim.guns) == 1:
        return False
    return not odds.out and odds.hull_loss.get(hull.points, 0) > 1 / TRIALS


def _estimate_loss(aim: Aim) -> Work[float]:
    """The chance that a volley puts its target out or makes it surrender, by trying it."""
    dice, lost = Roller(Stream("estimate").face), 0
    for _ in range(TRIALS):
        sketch = aim.view.sketch()
        yield from aim.attack.resolving(Table(sketch, dice))
        lost += sketch.has(aim.attack.target, Lost)
        dice.collect()
    return lost / TRIALS
