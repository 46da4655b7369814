"""The fleet's ships, and the state, crew and fittings of one of them."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from components.crew import Crew, Health, Skills
from components.flotilla.departments import DepartmentMember
from components.flotilla.weapons import Armament, PoolWeapon
from components.hull import Hull
from components.identity import Id, Ship
from components.solar.ship import Attributes
from components.void.ship import Charisma
from components.voyage import Captain
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.panels.stat_tiles import stat_tiles
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, gauge, meter
from systems.core.mechanic import Notice, Stat
from systems.voyage.choosing import notices
from systems.voyage.refits import readout
from systems.voyage.service_records import career, next_advance, record_of
from systems.voyage.table import VoyageTable
from systems.voyage.wording import sentence

_CARD = 70


class _Line(NamedTuple):
    text: str
    icon: str = ""  # with none, it is a caption
    detail: str = ""
    about: str = ""
    ink: theme.Colour = theme.TEXT


def _hand(table: VoyageTable, ship: Id, one: Id) -> _Line:
    name, health, posting = (
        table.name(one),
        table.find(one, Health),
        table.find(one, DepartmentMember),
    )
    if one not in table.people(ship):
        return _Line(name, "skull", "", "Their post is empty. See Crew, in port.", theme.DISABLED)
    if posting:
        marks = (
            posting.educated and "educated",
            posting.speciality and f"specialist in {posting.speciality.label}",
            posting.veteran and "veteran",
            posting.mission_specialist and "mission specialist",
            posting.cross_trained and f"cross-trained in {posting.cross_trained.label}",
        )
        trained = [it for it in marks if it]
        about = ", ".join(
            (posting.department.label.title(), *trained, *["stressed"] * posting.stressed)
        )
        detail = f"{'+' * len(trained)} {posting.department.label.title()}"
        return _Line(
            name,
            *(
                ("threat", detail, f"{about}.", theme.FLAME)
                if posting.stressed
                else ("crew", detail, f"{about}.")
            ),
        )
    scores = table.find(one, Skills) or table.find(one, Attributes)
    words = [
        f"{key.capitalize()} {value}" for key, value in (asdict(scores) if scores else {}).items()
    ]
    words += [f"CHA {it.score}" for it in [table.find(one, Charisma)] if it]
    assert health
    ink = theme.TEXT if health.points == health.maximum else theme.FLAME
    return _Line(name, "crew", f"{health.points} / {health.maximum}", " · ".join(words), ink)


def _with_record(table: VoyageTable, ship: Id, one: Id) -> _Line:
    line, record = _hand(table, ship, one), record_of(table, table.name(one))
    if one not in table.people(ship):
        return line
    needed, post = next_advance(table, record), table.crew_rules.talent_of(table, ship, one)
    progress = (
        f" Experience {record.experience}{f' of {needed}' * bool(needed)}, as a {post.label}."
    )
    about = f"{line.about.rstrip('.')}. {sentence(career(record))}{progress}".lstrip(". ")
    return line._replace(text=line.text + " ★" * len(record.advances), about=about)


def _lines(table: VoyageTable, ship: Id) -> Iterator[_Line]:
    warnings = [it for it in readout(table, ship) if isinstance(it, Notice)]
    for notice in {it.text: it for it in (*notices(table, ship), *warnings)}.values():
        yield _Line(notice.text, notice.icon, about=notice.about, ink=theme.OBJECTIVE)
    yield _Line("Crew")
    yield from (_with_record(table, ship, one) for one in table.get(ship, Crew).members)
    file, wares = table.file(ship), table.builder.wares(table.file(ship))
    fitted = {
        ware.name: _Line(ware.name, ware.icon, f"× {number}" * (number > 1), ware.about)
        for ware in wares
        if (number := file.count(ware.kind, ware.slot))
    }
    for weapon in (table.find(ship, Armament) or Armament(())).weapons:
        if battery := table.find(weapon, PoolWeapon):
            state = "damaged" if battery.damaged else f"{battery.ammo} / {battery.capacity}"
            fitted.pop(table.name(weapon), None)
            fitted[weapon] = _Line(table.name(weapon), "attack", state, "Its ammunition.")
    yield from (_Line("Fitted"), *fitted.values()) if fitted else ()


def _card(page: Canvas, box: Box, table: VoyageTable, ship: Id, chosen: bool) -> None:
    listed, hull = table.get(ship, Ship), table.get(ship, Hull)
    page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None)
    page.image(
        ship_sprite(listed.silhouette, theme.ACCENT, page.px(58), 62), box.x + 34, box.centre_y
    )
    x, right = box.x + 68, box.right - 10
    ink = theme.TEXT if hull.points else theme.DAMAGE
    taken = page.text(
        f"{hull.points} / {hull.maximum}", right, box.y + 35, theme.SMALL_STRONG, ink, "right"
    )
    page.text(table.name(ship), x, box.y + 15, theme.STRONG, room=right - x)
    shared = len({table.get(it, Captain) for it in table.ships}) > 1
    kind = table.get(ship, Captain).name if shared else listed.hull_class
    page.text(
        f"{kind} · {listed.cost} pts",
        x,
        box.y + 35,
        theme.TINY,
        theme.SECONDARY,
        room=right - x - taken - 6,
    )
    meter(page, Box(x, box.y + 48, right - x, 7), gauge(hull.points, hull.maximum, theme.ACCENT))


def paint_fleet(
    form: FormPage,
    page: Canvas,
    area: Box,
    table: VoyageTable,
    chosen: Id,
    choose: Callable[[Id], None],
) -> None:
    for n, ship in enumerate(table.ships):
        _card(
            page,
            box := area.row_at(area.y + n * _CARD, _CARD - 6),
            table,
            ship,
            ship == chosen,
        )
        page.spot(table.name(ship), box, partial(choose, ship))
    y = area.y + len(table.ships) * _CARD
    stats = [it for it in readout(table, chosen) if isinstance(it, Stat)]
    stat_tiles(page, area.row_at(y, 50), 5, stats, (theme.STRONG, 16), (theme.TINY, 36))
    rest = area.row_at(y + 60, area.bottom - y - 60)
    for box, line in form.paged(page, rest, "ship", list(_lines(table, chosen)), 27):
        if not line.icon:
            form.caption(page, line.text, box.x + 2, box.centre_y + 2)
            continue
        page.icon(line.icon, box.x + 12, box.centre_y, 16, line.ink)
        taken = page.text(
            line.detail, box.right - 4, box.centre_y, theme.TINY, theme.SECONDARY, "right"
        )
        page.text(
            line.text,
            box.x + theme.PAD,
            box.centre_y,
            theme.SMALL,
            line.ink,
            room=box.w - 38 - taken,
        )
        page.spot(line.text, box, tip=Tip(line.text, line.about))
