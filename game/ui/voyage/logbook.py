"""The end of a voyage: its score and its battles, and those who did and did not come home."""

from components.voyage import VoyageEnding, VoyageTerms
from components.voyage_history import Itinerary, ServiceRecord, ServiceRecords
from game.ui import theme
from game.ui.scenes.form_page import FormPage
from game.ui.voyage.log_panel import day_of
from game.ui.voyage.sector_map import job_badge
from game.ui.widgets.canvas import Box, Canvas, Tip
from systems.voyage.score import score_lines, voyage_score
from systems.voyage.sector import site_name
from systems.voyage.service_records import career, the_dead
from systems.voyage.table import VoyageTable
from systems.voyage.wording import sentence, signed

_ROW = 26


def paint_result(form: FormPage, page: Canvas, area: Box, table: VoyageTable) -> None:
    ending, difficulty = table.one(VoyageEnding), table.so_far(VoyageTerms).difficulty
    word, ink = ("VOYAGE WON", theme.ACCENT) if ending.won else ("VOYAGE LOST", theme.DAMAGE)
    page.text(
        word, area.centre_x, area.y + 22, theme.BANNER._replace(size=36, tracking=5), ink, "centre"
    )
    y = page.paragraph(ending.words, area.x, area.y + 54, area.w, theme.BODY, theme.TEXT, 2) + 20
    rows = [(f"{it.label}: {it.number}", signed(it.points)) for it in score_lines(table)]
    for label, points in (
        *rows,
        (f"Difficulty: {difficulty.label}", f"× {table.difficulty.score / 100:g}"),
    ):
        page.text(label, area.x, y, theme.SMALL, theme.SECONDARY)
        page.text(points, area.right, y, theme.SMALL_STRONG, align="right")
        y += 21
    page.block(area.row_at(y - 6, 1), theme.BORDER)
    form.caption(page, "Score", area.x, y + 24)
    page.text(
        f"{voyage_score(table):,}",
        area.right,
        y + 24,
        theme.HEADLINE._replace(size=36),
        theme.OBJECTIVE,
        "right",
    )
    form.caption(page, "Battles", area.x, y + 66)
    battles = [*enumerate(table.so_far(Itinerary).battles, 1)]
    for box, (number, it) in form.paged(
        page, area.row_at(y + 82, area.bottom - y - 82), "battles", battles, _ROW
    ):
        job_badge(page, number, box.x + 11, box.centre_y, theme.POWER if it.won else theme.DAMAGE)
        when = f"{'Won' if it.won else 'Not won'} · day {day_of(it.hour)}"
        taken = page.text(when, box.right, box.centre_y, theme.TINY, theme.SECONDARY, "right")
        page.text(it.title, box.x + 30, box.centre_y, theme.SMALL, room=box.w - 40 - taken)


def _epitaph(table: VoyageTable, record: ServiceRecord) -> str:
    if record.died is None or record.grave is None:
        return sentence(career(record))
    grave = site_name(table.sites[record.grave])
    return f"{sentence(career(record))} Day {day_of(record.died)}, {grave}."


def paint_roll(form: FormPage, page: Canvas, area: Box, table: VoyageTable) -> None:
    dead, rows = the_dead(table), list[ServiceRecord | str]()
    living = [it for it in table.so_far(ServiceRecords).all if it.died is None]
    for title, records in (("The dead", dead), ("Came home", living)):
        rows += [title, *records] * bool(records)
    for box, row in form.paged(page, area, "roll", rows, 42):
        if isinstance(row, str):
            form.caption(page, row, box.x + 2, box.centre_y + 6)
            continue
        page.icon(
            "crew" if row.died is None else "skull", box.x + 12, box.centre_y, 18, theme.SECONDARY
        )
        page.text(row.name, box.x + 30, box.y + 9, theme.SMALL_STRONG, room=box.w - 32)
        page.text(
            words := _epitaph(table, row),
            box.x + 30,
            box.y + 27,
            theme.TINY,
            theme.SECONDARY,
            room=box.w - 32,
        )
        page.spot(row.name, box, tip=Tip(row.name, words))
