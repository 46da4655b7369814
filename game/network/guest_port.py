"""A seat's port at another computer: a copy of what the host has told it."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from components.identity import BattleInfo
from components.map import HexMap
from game.catalog.maps import MOST_RADIUS
from game.catalog.scenarios import MOST_SIDES
from game.match.port import Port
from game.network.messages import News, Request, SeatState, Welcome
from game.registry import RULEBOOKS
from game.storage.codec import decode_change, decode_report, tagged
from systems.core.common_events import BotReason
from systems.core.events import Report
from systems.core.orders import Order
from systems.core.view import View


def _sound(view: View, welcome: Welcome) -> View:
    """Raises ValueError for a battle that no scenario could give."""
    info = view.one(BattleInfo)
    sized = 1 <= view.one(HexMap).radius <= MOST_RADIUS and 2 <= len(info.sides) <= MOST_SIDES
    seated = welcome.side is None or info.sides[welcome.side].team == welcome.team
    if not (
        sized
        and seated
        and {it.team for it in info.sides} <= {*range(MOST_SIDES)} >= {welcome.team}
    ):
        raise ValueError("an impossible battle")
    return view


class GuestPort(Port):
    def __init__(self, welcome: Welcome, send: Callable[[Request], None]) -> None:
        known = [*map(decode_change, welcome.opening)]
        rulebook = next(it.value.rulebook for it in known if isinstance(it.value, BattleInfo))
        self.welcome, self._send = welcome, send
        self.team, self.sides = welcome.team, () if welcome.side is None else (welcome.side,)
        self._opening = self._view = _sound(
            View(RULEBOOKS[rulebook], self.team).changed(known), welcome
        )
        self._reports, self._coming = list[Report](), list[Report]()
        self._kept: int | None = None  # by the run of news that is arriving
        self.seat = SeatState()
        self.request: Request | None = None  # that has not been answered
        self.refusal: str | None = None  # of the last request

    def take(self, news: News) -> None:
        """A run of news takes effect as one. Reports that it has already stay the same objects."""
        self._kept = news.kept if self._kept is None else self._kept
        if self._kept > len(self._reports) or news.kept != self._kept + len(self._coming):
            raise ValueError("news out of order")
        self._coming += map(decode_report, news.reports)
        if news.seat is None:
            return
        kept, coming, self._kept, self._coming = self._kept, self._coming, None, []
        pairs = zip(self._reports[kept:], coming, strict=False)
        same = sum(1 for _ in takewhile(lambda it: it[0] == it[1], pairs))
        kept, coming = kept + same, coming[same:]
        start, fresh = self._view, coming
        if kept < len(self._reports):
            start, fresh = self._opening, [*self._reports[:kept], *coming]
        changes = [change for report in fresh for change in report.changes]
        self._view = _sound(start.changed(changes), self.welcome) if changes else start
        self._reports[kept:], self.seat = coming, news.seat
        if news.answers:
            self.request, self.refusal = None, news.refusal

    def start_again(self) -> None:
        """As the line is opened again."""
        self._kept, self._coming = None, []

    def ask_again(self) -> None:
        """If the host has not had the request, the position is the one that it was made for."""
        request, self.request = self.request, None
        if request and (request.orders, request.reports_seen) == self._place:
            self._ask(request)

    @property
    def _place(self) -> tuple[int, int]:
        return len(self.seat.own_orders), len(self._reports)

    def _ask(self, request: Request) -> None:
        if self.request is None:
            self.request, self.refusal = request, None
            self._send(request)

    @property
    def waiting(self) -> bool:
        return self.request is not None

    @property
    def opening(self) -> View:
        return self._opening

    @property
    def reports(self) -> Sequence[Report]:
        return self._reports

    @property
    def view(self) -> View:
        return self._view

    def own_orders(self) -> list[int]:
        return [*self.seat.own_orders]

    def give(self, order: Order, reason: BotReason | None = None) -> None:
        orders, seen = self._place
        self._ask(Request(order=tagged(order), orders=orders, reports_seen=seen))

    @property
    def can_undo(self) -> bool:
        return self.seat.can_undo and not self.waiting

    def undo(self) -> None:
        orders, seen = self._place
        self._ask(Request(orders=orders, reports_seen=seen))
