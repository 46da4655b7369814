"""Where a player has got to in a lesson."""

from components.identity import BATTLE
from components.victory import Outcome
from game.catalog.lessons import Lesson, Step
from game.match.port import LocalPort
from game.ui.battle.player_controller import Options


class LessonProgress:
    def __init__(self, lesson: Lesson, port: LocalPort) -> None:
        self.lesson, self._port = lesson, port
        self.place = self._mark = 0

    @property
    def step(self) -> Step | None:
        """None once the lesson is over."""
        over = self._port.view.has(BATTLE, Outcome) or self.place == len(self.lesson.steps)
        return None if over else self.lesson.steps[self.place]

    def go_on(self) -> None:
        self.place, self._mark = self.place + 1, len(self._port.orders_given())

    def notice(self, *doings: str) -> None:
        """Goes on if the step has been done: by an order since it began, or by one of these."""
        orders = self._port.orders_given()
        self._mark = min(self._mark, len(orders))
        given = [type(order).__name__ for _, order in orders[self._mark :]]
        if self.step and {*self.step.until} & {*given, *doings}:
            self.go_on()

    def must_wait(self, options: Options) -> bool:
        """Whether the step asks for an order that cannot be given in this activation."""
        kinds = {kind.__name__ for kind in options.view.rules.orders}
        wanted = kinds & {*(self.step.until if self.step else ())}
        open_to_it = (
            type(choice.order).__name__ for offer in options.offers for choice in offer.legal
        )
        return bool(wanted) and wanted.isdisjoint(open_to_it)
