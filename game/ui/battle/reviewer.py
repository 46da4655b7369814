"""A finished battle's review, which the worker makes while the screens that show it wait."""

from collections.abc import Callable, Sequence

from game.battle.record import Record
from game.lab.review import Mistake, Review, review, reviewed_sides
from game.match.worker import in_worker


class Reviewer:
    def __init__(
        self, record: Record, players: Sequence[str], play_from: Callable[[Mistake], None] | None
    ) -> None:
        """`play_from` starts a new battle from just before a mistake in this one."""
        self.record, self.play_from = record, play_from
        self._job = in_worker(review, record, reviewed_sides(players))

    @property
    def working(self) -> bool:
        return not self._job.done()

    @property
    def result(self) -> Review | None:
        return None if self.working else self._job.result()
