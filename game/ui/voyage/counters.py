"""The deals at one counter, each with its price, time and odds, or why it is refused."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ui import theme
from game.ui.scenes.form_page import FormPage
from game.ui.voyage.sector_map import job_badge
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item
from game.voyage.voyage import Voyage
from systems.voyage.cruise import Counter, Deal, duration

_TALL, _SHORT = 108, 58
_RISKY = 0.35  # odds below this are shown as a warning is


def price_tag(voyage: Voyage, deal: Deal) -> str:
    return f"{'+' * (deal.price < 0)}{voyage.cruise.almanac.money(abs(deal.price))}" * bool(
        deal.price
    )


def terms(voyage: Voyage, deal: Deal) -> str:
    parts = price_tag(voyage, deal), duration(deal.hours) * bool(deal.hours), deal.odds
    return " · ".join(filter(None, parts))


def tip_for(voyage: Voyage, deal: Deal) -> Tip:
    sentences = deal.about, *(f"{it}." for it in (terms(voyage, deal), deal.warning) if it)
    return Tip(deal.label, " ".join(sentences), voyage.refusal(deal))


def _grouped(deals: Sequence[Deal]) -> list[list[Deal]]:
    groups: dict[object, list[Deal]] = {}
    for deal in deals:
        groups.setdefault((deal.ship, deal.heading) if deal.heading else deal, []).append(deal)
    return list(groups.values())


class DealList:
    def __init__(self, form: FormPage, voyage: Voyage, strike: Callable[[Deal], None]) -> None:
        self._form, self._voyage, self._strike = form, voyage, strike

    def _action(self, deal: Deal) -> Action | None:
        return None if self._voyage.refusal(deal) else partial(self._strike, deal)

    def paint(self, page: Canvas, area: Box, counter: Counter, deals: Sequence[Deal]) -> None:
        groups = _grouped(deals)
        if counter is not Counter.JOBS:
            groups.sort(
                key=lambda it: (
                    all(deal.obstacle for deal in it),
                    counter is Counter.OUTFIT and not it[0].heading,
                )
            )
        jobs = [deal for deal in deals if deal.job]
        brief = len(groups) * _TALL > area.h and counter is not Counter.JOBS
        for box, group in self._form.paged(
            page, area, counter.value, groups, _SHORT if brief else _TALL
        ):
            if group[0].heading:
                self._folder(page, box, group)
                continue
            self._card(page, box, group[0], brief)
            if group[0].job:
                job_badge(page, jobs.index(group[0]) + 1, box.x + 24, box.y + 58)

    def _title(self, deal: Deal) -> str:
        """Repairs are listed for the whole fleet at once."""
        cruise, title = self._voyage.cruise, deal.heading or deal.label
        if deal.counter is Counter.REPAIR and deal.ship and len(cruise.ships) > 1:
            return f"{cruise.name(deal.ship)}: {title}"
        return title

    def _head(
        self, page: Canvas, box: Box, deal: Deal, open_: bool, aside: str, colour: theme.Colour
    ) -> None:
        ink = theme.TEXT if open_ else theme.DISABLED
        page.plate(box, theme.RAISED if open_ else theme.PANEL, theme.BORDER)
        page.icon(deal.icon, box.x + 24, box.y + 26, 24, theme.ACCENT if open_ else ink)
        taken = page.text(
            aside, box.right - 12, box.y + 17, theme.STRONG, colour if open_ else ink, "right"
        )
        page.text(
            self._title(deal), box.x + 48, box.y + 17, theme.STRONG, ink, room=box.w - 70 - taken
        )

    def _card(self, page: Canvas, box: Box, deal: Deal, brief: bool) -> None:
        voyage, x, room = self._voyage, box.x + 48, box.w - 60
        refusal = voyage.refusal(deal)
        aside = (
            f"+{voyage.cruise.almanac.money(deal.job.pay)}" if deal.job else price_tag(voyage, deal)
        )
        self._head(
            page,
            box,
            deal,
            not refusal,
            aside,
            theme.POWER if aside.startswith("+") else theme.TEXT,
        )
        odds = " · ".join(filter(None, (duration(deal.hours) * bool(deal.hours), deal.odds)))
        lines = [
            (refusal, theme.DAMAGE) if refusal else (deal.warning, theme.FLAME),
            (odds, theme.ACCENT if deal.chance >= _RISKY else theme.FLAME),
        ]
        lines = [line for line in lines if line[0]]
        if brief:
            words, ink = next(iter(lines), (deal.about, theme.SECONDARY))
            page.text(words, x, box.y + 38, theme.SMALL, ink, room=room)
        else:
            y = page.paragraph(
                deal.about,
                x,
                box.y + 28,
                room,
                theme.SMALL,
                most_lines=4 - len(lines),
                leading=1.38,
            )
            for n, (words, ink) in enumerate(reversed(lines)):
                page.text(words, x, y + 9 + 18 * n, theme.SMALL, ink, room=room)
        page.spot(self._title(deal), box, self._action(deal), tip_for(voyage, deal))

    def _folder(self, page: Canvas, box: Box, deals: Sequence[Deal]) -> None:
        voyage, first = self._voyage, deals[0]
        items = [
            Item(
                it.label,
                self._action(it),
                voyage.refusal(it) or terms(voyage, it),
                it.icon,
                tip_for(voyage, it),
            )
            for it in deals
        ]
        self._head(page, box, first, True, "", theme.TEXT)
        page.icon("chevron-down", box.right - 20, box.y + 18, 16, theme.SECONDARY)
        about = (
            first.about
            if len({it.about for it in deals}) == 1
            else ", ".join(it.label for it in deals)
        )
        page.paragraph(
            about,
            box.x + 48,
            box.y + 28,
            box.w - 60,
            theme.SMALL,
            most_lines=int(box.h - 30) // 18,
            leading=1.38,
        )
        anchor = page.px(box.x), page.px(box.y + 90 + 36 * len(items))
        page.spot(self._title(first), box, partial(self._form.pick, first.heading, items, anchor))
