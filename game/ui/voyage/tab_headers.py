"""What heads a tab, or takes its place: a waiting battle, an event, an away mission."""

from components.flotilla.voyage import AwayParty, UpgradeEarned
from components.identity import BATTLE
from components.voyage import Encounter
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.widgets.canvas import Action, Box, Canvas, Tip
from game.ui.widgets.controls import button, meter
from game.voyage.catalog import design_of, voyage_catalog
from systems.voyage.enemies import danger
from systems.voyage.events import open_event, worded
from systems.voyage.rival_fleet import enemy_points, rival_ships
from systems.voyage.table import VoyageTable

_ENEMY_LIST = 360  # high, at most


def paint_encounter(
    page: Canvas,
    area: Box,
    table: VoyageTable,
    fight: tuple[str, Action | None],
    delegate: Action | None,
) -> None:
    encounter, designs = table.one(Encounter), voyage_catalog(table.rules.id).foes
    page.text(
        encounter.title, area.x, area.y + 16, theme.FIGURE, theme.TEAMS[1].colour, room=area.w
    )
    page.text(
        danger(table, enemy_points(table, encounter.foes, encounter.rival)).words,
        area.x,
        area.y + 46,
        theme.BODY,
        theme.SECONDARY,
        room=area.w,
    )
    y = area.y + 70
    enemies = [design_of(it.file) for it in rival_ships(table) if encounter.rival]
    enemies += [designs[kind] for kind in encounter.foes if kind in designs]
    pitch = min(78, _ENEMY_LIST / max(1, len(enemies)))
    for design in enemies:
        listed, row = design.listing(), area.row_at(y, pitch - 6)
        page.plate(row, theme.RAISED)
        page.image(
            ship_sprite(listed.silhouette, theme.TEAMS[1].colour, page.px(pitch - 12), 242),
            row.x + 42,
            row.centre_y,
        )
        page.text(design.name, row.x + 88, row.centre_y, theme.STRONG, room=row.w - 200)
        page.text(
            f"{design.total_cost} points",
            row.right - 14,
            row.centre_y,
            theme.BODY,
            theme.SECONDARY,
            "right",
        )
        y += pitch
    y = page.paragraph(
        "Damage and losses carry over. "
        "To retreat, withdraw from the edge of the map. "
        "The ships that get away are kept, and a job's battle that is not won fails the job.",
        area.x,
        y + 4,
        area.w,
    )
    own, officer = area.row_at(y + 14, theme.BUTTON).columns(2, theme.GAP)
    button(page, own, *fight, icon="attack", name="Fight it")
    tip = Tip(
        "Leave it to the officer",
        "The officer plays your ships from where the battle stands, and the result counts.",
    )
    button(page, officer, tip.title, delegate, icon="autopilot", tip=tip)


def paint_tab_header(page: Canvas, area: Box, table: VoyageTable) -> float:
    """Returns the y below it."""
    if event := open_event(table):
        page.text(
            worded(table, event.title),
            area.x,
            area.y + 12,
            theme.LARGE_STRONG,
            theme.OBJECTIVE,
            room=area.w,
        )
        text = worded(table, event.text)
        return (
            page.paragraph(text, area.x, area.y + 30, area.w, colour=theme.TEXT, most_lines=4) + 10
        )
    landing = table.find(BATTLE, AwayParty)
    if landing and landing.results is not None:
        legs, results = landing.mission.legs, landing.results
        page.text(landing.mission.title, area.x, area.y + 12, theme.LARGE_STRONG, room=area.w - 130)
        colours = [theme.POWER if it else theme.DAMAGE for it in results] + [theme.TEXT]
        meter(
            page,
            Box(area.right - 120, area.y + 7, 120, 10),
            colours + [theme.BORDER] * (len(legs) - len(colours)),
        )
        stage = f"Stage {len(results) + 1} of {len(legs)}, with {results.count(False)} failed"
        words = f"{stage}. {legs[len(results)].words}"
        return (
            page.paragraph(words, area.x, area.y + 30, area.w, colour=theme.TEXT, most_lines=3) + 10
        )
    if table.has(BATTLE, UpgradeEarned):
        return (
            page.paragraph(
                "The job has earned one upgrade, for any ship or any one of the crew.",
                area.x,
                area.y,
                area.w,
                theme.SMALL,
            )
            + 8
        )
    return area.y
