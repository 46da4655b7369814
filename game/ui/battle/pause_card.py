"""The ways out of a battle, and the card that offers them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from components.identity import BATTLE, Id
from components.referee import Refereed
from game.match.match import Match
from game.match.seating import Seating
from game.network.conversation import Conversation
from game.storage.disk import StorageError
from game.ui.battle.order_picker import OrderPicker
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action
from game.ui.widgets.controls import Dialog, dialog
from game.ui.widgets.text_field import TextField
from systems.core.orders import check
from systems.core.view import View
from systems.rounds.activations import Concede


class Detour(NamedTuple):
    """What the pause card offers in place of a named save."""

    label: str
    action: Action
    about: str = ""


class Exits(NamedTuple):
    onward: tuple[tuple[str, Action], ...]  # what the result offers first, such as a rematch
    menu: Action
    lab: Callable[[View, Id], None]
    settings: Action
    debrief: Action | None = None
    detour: Detour | None = None
    next_battle: Callable[[], tuple[str, Action] | None] = lambda: None  # once this one is over
    referee: Action | None = None
    invite: tuple[str, Action] | None = None  # to other computers
    conversation: Conversation | None = None
    hand_over: Callable[[int], None] = lambda side: None


def show_pause_card(
    scene: Scene, match: Seating, picker: OrderPicker, exits: Exits, saved: Action
) -> None:
    """A battle that is part of something else, such as a voyage, is not restarted or conceded."""
    options, controller = picker.options, picker.controller

    def confirming(title: str, body: str, action: Action) -> Action:
        answers = (title, action, pygame.K_RETURN), ("Go back", scene.dismiss, pygame.K_ESCAPE)
        return partial(scene.show, partial(dialog, Dialog(f"{title}?", body, answers)))

    def pass_with_all() -> None:
        picker.clear()
        controller.pass_this_round()

    def save_as(name: str) -> None:
        assert isinstance(match, Match)
        try:
            match.save_as(name)
        except StorageError as error:
            scene.tell("Not saved", str(error))
        else:
            saved()

    def ask_name() -> None:
        field = TextField(f"{match.info.title}, round {controller.round}"[:40], 40)
        scene.ask_text("Save as", "A named save stays as it is while you play on.", field, save_as)

    detour = exits.detour or Detour("Save as…", ask_name)
    free = options is not None and not check(options.view, Concede(options.ship))
    passing = confirming("Pass with all", "Your ships do nothing more this round.", pass_with_all)
    answers: list[tuple[str, Action | None, int | None]] = [
        ("Resume", scene.dismiss, pygame.K_ESCAPE),
        *[(detour.label, detour.action, None)] * isinstance(match, Match),
        ("Pass with all", passing if free else None, None),
        ("Settings", exits.settings, None),
        ("Main menu", exits.menu, None),
    ]
    if exits.detour is None and exits.onward:
        again = "It starts again with new dice. This battle stays under Saved battles."
        answers.append(("Restart", confirming("Restart", again, exits.onward[0][1]), None))
    if exits.detour is None:
        concede = partial(picker.give, Concede(options.ship if options else ""))
        conceding = confirming("Concede", "All of your side's ships surrender.", concede)
        answers.append(("Concede", conceding if free else None, None))
    if exits.referee:
        warning = "You see everything, and can change it. The battle then earns no medal."
        asking = confirming("Referee", warning, exits.referee)
        answers.append(
            (
                "Referee",
                exits.referee if controller.port.view.has(BATTLE, Refereed) else asking,
                None,
            )
        )
    if exits.invite:
        answers.append((*exits.invite, None))
    body = "The battle is saved after every order. Continue, on the main menu, brings it back."
    if not isinstance(match, Match):
        body = "The host keeps the battle. Your invitation brings you back to it."
    elif problem := match.autosave.problem:
        body = f"The latest orders are not saved, and leaving would lose them: {problem}"
    else:
        body = f"{body} {detour.about}"
    scene.show(partial(dialog, Dialog("Paused", body, answers)))
