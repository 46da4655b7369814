"""The options at one tab, each with its price, time and odds, or why it is refused."""

from collections.abc import Callable, Sequence
from functools import partial

from components.rival import Rival
from game.ui import theme
from game.ui.scenes.form_page import FormPage
from game.ui.voyage.sector_map import job_badge
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import Item
from game.voyage.voyage import Voyage
from systems.voyage.data import WareGroup
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.sector import site_name
from systems.voyage.wording import duration

_TALL, _SHORT, _SHELF = 108, 58, 50
_GUTTER = 82  # for the names of Outfit's groups
_RISKY = 0.35  # odds below this are shown as a warning is


def price_tag(voyage: Voyage, option: VoyageOption) -> str:
    return f"{'+' * (option.price < 0)}{voyage.table.data.money(abs(option.price))}" * bool(
        option.price
    )


def terms(voyage: Voyage, option: VoyageOption) -> str:
    parts = price_tag(voyage, option), duration(option.hours) * bool(option.hours), option.odds
    return " · ".join(filter(None, parts))


def warning_of(voyage: Voyage, option: VoyageOption) -> str:
    table, where = voyage.table, option.caught
    caught = where and f"{table.one(Rival).name} will catch you at {site_name(table.sites[where])}"
    return ". ".join(it for it in (caught, option.warning) if isinstance(it, str) and it)


def tip_for(voyage: Voyage, option: VoyageOption) -> Tip:
    sentences = (f"{it}." for it in (terms(voyage, option), warning_of(voyage, option)) if it)
    title = f"Event: {option.label}" if option.purpose is Purpose.ANSWER else option.label
    return Tip(title, " ".join((option.about, *sentences)), voyage.refusal(option))


def _grouped(options: Sequence[VoyageOption]) -> list[list[VoyageOption]]:
    groups: dict[object, list[VoyageOption]] = {}
    for option in options:
        groups.setdefault((option.ship, option.heading) if option.heading else option, []).append(
            option
        )
    return list(groups.values())


class OptionList:
    def __init__(
        self, form: FormPage, voyage: Voyage, strike: Callable[[VoyageOption], None]
    ) -> None:
        self._form, self._voyage, self._strike = form, voyage, strike

    def _action(self, option: VoyageOption) -> Action | None:
        return None if self._voyage.refusal(option) else partial(self._strike, option)

    def paint(self, page: Canvas, area: Box, tab: PortTab, options: Sequence[VoyageOption]) -> None:
        groups = _grouped(options)
        if tab is PortTab.OUTFIT:
            self._shelves(page, area, groups)
            return
        if tab is not PortTab.JOBS and not any(it.purpose is Purpose.ANSWER for it in options):
            groups.sort(key=lambda it: all(option.obstacle for option in it))
        jobs = [option for option in options if option.job]
        brief = len(groups) * _TALL > area.h and tab is not PortTab.JOBS
        for box, group in self._form.paged(
            page, area, tab.value, groups, _SHORT if brief else _TALL
        ):
            if group[0].heading:
                self._folder(page, box, group)
                continue
            self._card(page, box, group[0], brief)
            if group[0].job:
                job_badge(page, jobs.index(group[0]) + 1, box.x + 24, box.y + 58)

    def _shelves(self, page: Canvas, area: Box, groups: list[list[VoyageOption]]) -> None:
        """Each group's name stands beside its first row on a page."""
        groups.sort(key=lambda it: (*WareGroup, None).index(it[0].group))
        named = None
        for row, group in self._form.paged(page, area, PortTab.OUTFIT.value, groups, _SHELF):
            box = row._replace(x=row.x + _GUTTER, w=row.w - _GUTTER)
            if named != (named := group[0].group):
                page.block(Box(row.x, row.y, _GUTTER - 8, 1), theme.BORDER)
                page.text(named or "", row.x, row.y + 17, theme.SMALL_STRONG, theme.SECONDARY)
            if group[0].heading:
                self._folder(page, box, group)
            else:
                self._card(page, box, group[0], brief=True)

    def _title(self, option: VoyageOption) -> str:
        """Repairs are listed for the whole fleet at once."""
        table, title = self._voyage.table, option.heading or option.label
        if option.tab is PortTab.REPAIR and option.ship and len(table.ships) > 1:
            return f"{table.name(option.ship)}: {title}"
        return title

    def _head(
        self,
        page: Canvas,
        box: Box,
        option: VoyageOption,
        open_: bool,
        aside: str,
        colour: theme.Colour,
    ) -> None:
        ink = theme.TEXT if open_ else theme.DISABLED
        page.plate(box, theme.RAISED if open_ else theme.PANEL, theme.BORDER)
        page.icon(
            option.icon,
            box.x + 24,
            min(box.y + 26, box.centre_y),
            24,
            theme.ACCENT if open_ else ink,
        )
        taken = page.text(
            aside,
            box.right - theme.SMALL_PAD,
            box.y + 17,
            theme.STRONG,
            colour if open_ else ink,
            "right",
        )
        page.text(
            self._title(option), box.x + 48, box.y + 17, theme.STRONG, ink, room=box.w - 70 - taken
        )

    def _card(self, page: Canvas, box: Box, option: VoyageOption, brief: bool) -> None:
        voyage, x, room = self._voyage, box.x + 48, box.w - 60
        refusal = voyage.refusal(option)
        aside = (
            f"+{voyage.table.data.money(option.job.pay)}"
            if option.job
            else price_tag(voyage, option)
        )
        self._head(
            page,
            box,
            option,
            not refusal,
            aside,
            theme.POWER if option.job or option.price < 0 else theme.TEXT,
        )
        odds = " · ".join(filter(None, (duration(option.hours) * bool(option.hours), option.odds)))
        lines = [
            (refusal, theme.DAMAGE) if refusal else (warning_of(voyage, option), theme.FLAME),
            (odds, theme.ACCENT if option.chance >= _RISKY else theme.FLAME),
        ]
        lines = [line for line in lines if line[0]]
        if brief:
            words, ink = next(iter(lines), (option.about, theme.SECONDARY))
            page.text(words, x, min(box.y + 38, box.bottom - 11), theme.SMALL, ink, room=room)
        else:
            y = page.paragraph(
                option.about,
                x,
                box.y + 28,
                room,
                theme.SMALL,
                most_lines=4 - len(lines),
                leading=1.38,
            )
            for n, (words, ink) in enumerate(reversed(lines)):
                page.text(words, x, y + 9 + 18 * n, theme.SMALL, ink, room=room)
        page.spot(self._title(option), box, self._action(option), tip_for(voyage, option))

    def _folder(self, page: Canvas, box: Box, options: Sequence[VoyageOption]) -> None:
        voyage, first = self._voyage, options[0]
        items = [
            Item(
                it.label,
                self._action(it),
                voyage.refusal(it) or terms(voyage, it),
                it.icon,
                tip_for(voyage, it),
            )
            for it in options
        ]
        self._head(page, box, first, True, "", theme.TEXT)
        page.icon("chevron-down", box.right - 20, box.y + 18, 16, theme.SECONDARY)
        about = (
            first.about
            if len({it.about for it in options}) == 1
            else ", ".join(it.label for it in options)
        )
        page.paragraph(
            about,
            box.x + 48,
            min(box.y + 28, box.bottom - 20),
            box.w - 60,
            theme.SMALL,
            most_lines=max(1, int(box.h - 30) // 18),
            leading=1.38,
        )
        anchor = page.px(box.x), page.px(box.y + 90 + 36 * len(items))
        page.spot(self._title(first), box, partial(self._form.pick, first.heading, items, anchor))
