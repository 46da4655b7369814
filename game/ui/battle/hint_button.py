"""The Hint button: which ship the admiral would activate, and what it would do with it."""

from collections.abc import Generator
from functools import partial
from typing import NamedTuple

import pygame

from components.identity import Allegiance
from components.map import Position
from components.turns import Deploying
from game.ai.advice import PlannedActivation, offered_as, plan_activation
from game.match.bot_seat import ask_about
from game.match.worker import awaiting
from game.ui import theme
from game.ui.battle.background_job import BackgroundJob
from game.ui.battle.order_picker import OrderPicker
from game.ui.battle.player_controller import PlayerController
from game.ui.battle.what_changes import what_it_changes
from game.ui.map.camera import Camera
from game.ui.widgets.canvas import Action, Box, Canvas, Sheets, Tip
from game.ui.widgets.controls import button
from systems.attacks.firing import Attack
from systems.core.offers import Group, percent
from systems.core.orders import Order, check
from systems.core.view import View
from systems.movement.moves import Move
from systems.rounds.activations import EndActivation

_MOST_STEPS = 7


class Advice(NamedTuple):
    plan: PlannedActivation
    why: str


class HintButton:
    """Its advice lasts for as long as the orders on offer stay the same."""

    def __init__(self, controller: PlayerController, picker: OrderPicker) -> None:
        self._controller, self._picker = controller, picker
        self._job: BackgroundJob[Advice] = BackgroundJob()

    @property
    def advice(self) -> Advice | None:
        return self._job.result

    @property
    def thinking(self) -> bool:
        return self._job.running

    def put_away(self) -> None:
        self._job.start(None, None)

    def work(self, seconds: float) -> None:
        if self._job.key is not self._picker.options:
            self.put_away()
        self._job.work(seconds)
        if self.advice and self._job.key is not self._picker.options:
            self._picker.clear()  # the hint has taken up another ship
            self._job.key = self._picker.options

    def card(
        self, sheets: Sheets, corner: tuple[float, float], camera: Camera, scale: float
    ) -> Canvas:
        """It leaves the corner if it would hide less of its own plan further right."""
        options, advice = self._picker.options, self.advice

        def act() -> None:
            if advice:
                self._picker.give(advice.plan.first)
            else:
                self._job.start(options, _advise(self._controller))

        paint = partial(_card, advice, self.thinking, act, corner, scale)
        card = sheets.get("advice", (options, advice, self.thinking, corner), paint)
        if options and advice:
            points = [*map(camera.to_screen, _marked_points(options.view, advice.plan))]
            margin = card.px(12)

            def hidden(left: int) -> int:
                around = card.rect.move_to(left=left).inflate(2 * margin, 2 * margin)
                return sum(map(around.collidepoint, points))

            beside_the_log = camera.viewport.right - 2 * (card.rect.width + margin)
            card.rect.left = min(card.px(corner[0]), beside_the_log, key=hidden)
        return card


def _card(
    advice: Advice | None, thinking: bool, act: Action, corner: tuple[float, float], scale: float
) -> Canvas:
    """`act` asks for advice or, once there is some, follows it."""
    small = partial(button, action=act, key=pygame.K_i, show_key=True, style=theme.SMALL_STRONG)
    if advice is None:
        card = Canvas(Box(*corner, 116, 32), scale)
        tip = Tip(
            "Hint",
            "Shows the ship and the activation that the admiral would play. "
            "Pick a ship first to ask about that one.",
        )
        small(card, Box(0, 0, 116, 32), "…" if thinking else "Hint", icon="help", tip=tip)
        return card
    card = Canvas(Box(*corner, theme.LOG_WIDTH, 520), scale, theme.PANEL)
    card.caption("THE ADMIRAL WOULD", 14, 21)
    y = 36.0
    for number, step in enumerate(advice.plan.steps[:_MOST_STEPS]):
        style, ink = (theme.SMALL, theme.TEXT) if number else (theme.STRONG, theme.OBJECTIVE)
        y = card.paragraph(f"{number + 1}. {step}", 14, y, theme.LOG_WIDTH - 28, style, ink, 2)
    y = card.paragraph(advice.why, 14, y + 4, theme.LOG_WIDTH - 28, theme.SMALL, most_lines=7) + 8
    small(
        card,
        Box(14, y, theme.LOG_WIDTH - 28, 32),
        "Do the first" if advice.plan.steps[1:] else "Do it",
        name="Do it",
    )
    card.frame(y + 44, theme.OBJECTIVE)
    return card


def _advise(controller: PlayerController) -> Generator[None, None, Advice]:
    """It takes up the admiral's ship, as the review would, unless the person has picked one."""
    options = controller.options()
    side = options.view.get(options.ship, Allegiance).side
    keeps_ship = controller.ship_is_settled or options.view.has(options.ship, Deploying)
    known = options.view if keeps_ship else controller.port.view
    plan = yield from awaiting(ask_about(known, plan_activation, side))
    controller.choose(plan.ship)
    view = controller.options().view
    why = [f"{plan.reason.tell(view.name)}."] if plan.reason else []
    if plan.ship != options.ship:
        why.insert(0, f"{view.name(plan.ship)} should act before {view.name(options.ship)}.")
    if not check(view, plan.first):  # activating can lose sight of its target
        why.append(_what_it_does(view, plan.first))
    return Advice(plan, " ".join(why).strip())


def _what_it_does(view: View, order: Order) -> str:
    if isinstance(order, Attack):
        odds = order.first_glance(view)
        return f"First: {odds.sign}{percent(odds.hit)} to hit, for {odds.wear:.1f} damage."
    if order.deploys or isinstance(order, EndActivation | Move):
        return ""
    found = offered_as(view, order)
    if found and found[0].group is Group.BOARD and found[1].words:
        return f"First: {found[1].words}."
    changes = what_it_changes(view, order)
    return changes and f"First: {changes[0].lower()}{changes[1:]}"


def _marked_points(view: View, plan: PlannedActivation) -> list[tuple[float, float]]:
    """The ship, its way and its target."""
    pieces = (view.find(it, Position) for it in (plan.ship, plan.target) if it)
    return [it.centre for it in (*plan.path, *(at.hex for at in pieces if at))]
