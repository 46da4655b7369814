"""Turns clicks into orders, with one picker for each kind of pick."""

from collections.abc import Callable, Sequence
from functools import partial

import pygame

from components.hexes import Hex
from components.identity import Id
from components.map import Position
from game.ui.battle.player_controller import Options, PlayerController
from game.ui.scenes.scene import Scene
from game.ui.widgets.canvas import Action, Tip
from game.ui.widgets.controls import Dialog, Item, Menu, dialog, popup
from systems.attacks.firing import Attack
from systems.core.offers import Choice, Group, Offer, Pick, percent
from systems.core.orders import Order, check

Anchor = tuple[int, int]


def tip_for(offer: Offer) -> Tip:
    return Tip(
        f"{offer.label}: {offer.words}" if offer.words else offer.label,
        offer.about,
        offer.refusal,
    )


class OrderPicker:
    def __init__(self, scene: Scene, controller: PlayerController | None) -> None:
        """With no controller, as in a replay, ships can only be inspected."""
        self._scene, self._controller = scene, controller
        self.armed: Offer | None = None  # waiting for a click on the map
        self.inspected: Id | None = None
        # Opens the deck plan if the offer picks a room, and says whether it has.
        self.picks_room: Callable[[Options, Offer], bool] = lambda options, offer: False

    @property
    def controller(self) -> PlayerController:
        assert self._controller
        return self._controller

    @property
    def options(self) -> Options | None:
        return (
            self._controller.options()
            if self._controller and self._controller.awaits_orders
            else None
        )

    def give(self, order: Order) -> None:
        self.clear()
        self.controller.give(order)

    def clear(self) -> None:
        self._scene.dismiss()
        self.armed = self.inspected = None

    def undo(self) -> None:
        self.clear()
        self.controller.undo()

    def pick_ship(self, ship: Id) -> None:
        """Takes command of the ship if it may be activated, and otherwise inspects it."""
        options = self.options
        self.clear()
        if options and ship in self.controller.choosable():
            self.controller.choose(ship)
        elif not options or ship != options.ship:
            self.inspected = ship

    def next_ship(self) -> None:
        self.clear()
        self.controller.choose_next()

    def action_for(self, offer: Offer, anchor: Anchor) -> Action | None:
        return None if offer.refusal else partial(self.take, offer, anchor)

    def take(self, offer: Offer, anchor: Anchor) -> None:
        assert offer.default
        if offer.group is Group.LEAVE:
            self._confirm(offer.label, offer.about, offer.default.order, "Stay")
        elif offer.pick is Pick.NOTHING:
            self.give(offer.default.order)
        elif self._picked_on_map(offer) or self.picks_room(self.controller.options(), offer):
            again = self.armed is offer
            self.clear()
            self.armed = None if again else offer
        else:
            self.show_list(
                offer.label, [self._item(offer, choice) for choice in offer.choices], anchor
            )

    @staticmethod
    def _picked_on_map(offer: Offer) -> bool:
        return offer.pick is Pick.HEX or (
            offer.pick is Pick.ENTITY
            and all(
                isinstance(c.value, Hex)
                or (isinstance(c.value, str) and offer.view.has(c.value, Position))
                for c in offer.choices
            )
        )

    def _item(self, offer: Offer, choice: Choice) -> Item:
        order, refusal = choice.order, check(offer.view, choice.order)
        if refusal:
            return Item(choice.label, None, refusal, tip=Tip(choice.label, refusal=refusal))
        detail = choice.words
        if isinstance(order, Attack):
            odds = order.first_glance(offer.view)
            detail = f"{odds.sign}{percent(odds.hit)} to hit · {odds.wear:.1f} damage"
        return Item(choice.label, partial(self.give, order), detail)

    def open(self, title: str, offers: Sequence[Offer], anchor: Anchor) -> None:
        items = [
            Item(o.label, self.action_for(o, anchor), o.refusal or o.words, o.icon, tip_for(o))
            for o in offers
        ]
        self.show_list(title, items, anchor)

    def show_list(self, title: str, items: Sequence[Item], anchor: Anchor) -> None:
        self._scene.show(partial(popup, Menu(title, items, anchor)))

    def end_activation(self) -> None:
        assert self.options
        end = self.options.group(Group.END, Group.READY)[0].choices[0].order
        abandoning = "The crew is still aboard, and the core is counting down."
        abandoning *= bool(self.options.group(Group.ABANDON))
        if name := self.controller.newly_up:
            # Not by Space, which may be the last player's, pressed once too often.
            ship = self.options.view.name(end.ship)
            question = f"It is {name}'s turn, and {ship} has done nothing yet. {abandoning}"
            self._confirm("Pass", question, end, "Go back", pygame.K_RETURN)
        elif abandoning:
            self._confirm("End activation", abandoning, end, "Go back")
        elif self.options.good_shot_unused():
            question = "A weapon still has a good shot. Click an enemy to fire it."
            self._confirm("End activation", question, end, "Go back")
        else:
            self.give(end)

    def _confirm(
        self, title: str, body: str, order: Order, refuse: str, key: int = pygame.K_SPACE
    ) -> None:
        answers = (
            (title, partial(self.give, order), key),
            (refuse, self._scene.dismiss, pygame.K_ESCAPE),
        )
        self._scene.show(partial(dialog, Dialog(f"{title}?", body, answers)))
