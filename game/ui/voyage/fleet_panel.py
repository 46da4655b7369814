"""The fleet's ships, and the state, crew and fittings of one of them."""

from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from typing import NamedTuple

from components.crew import Crew, Health, Skills
from components.departments import Posting
from components.frames import Attributes
from components.hull import Hull
from components.identity import Id, Pedigree, Ship
from components.starships import Charisma
from components.voyages import Captain
from components.weapons import Armament, Battery
from game.ui import theme
from game.ui.art.sprites import ship_sprite
from game.ui.scenes.form_page import FormPage
from game.ui.widgets.canvas import Box, Canvas, Tip
from game.ui.widgets.controls import SELECTED, gauge, meter
from systems.core.rulebook import Notice, Stat
from systems.voyage.cruise import Cruise, kind_of
from systems.voyage.dealing import notices
from systems.voyage.wear import readout

_CARD = 70


class _Line(NamedTuple):
    text: str
    icon: str = ""  # with none, it is a caption
    detail: str = ""
    about: str = ""
    ink: theme.Colour = theme.TEXT


def _hand(cruise: Cruise, ship: Id, one: Id) -> _Line:
    name, health, posting = cruise.name(one), cruise.find(one, Health), cruise.find(one, Posting)
    if one not in cruise.people(ship):
        return _Line(name, "skull", "", "Their post is empty. See Crew, in port.", theme.DISABLED)
    if posting:
        marks = (
            posting.educated and "educated",
            posting.speciality and f"specialist in {posting.speciality}",
            posting.veteran and "veteran",
            posting.mission_specialist and "mission specialist",
            posting.cross_trained and f"cross-trained in {posting.cross_trained}",
        )
        trained = [it for it in marks if it]
        about = ", ".join((posting.department.title(), *trained, *["stressed"] * posting.stressed))
        detail = f"{'+' * len(trained)} {posting.department.title()}"
        return _Line(
            name,
            *(
                ("threat", detail, f"{about}.", theme.FLAME)
                if posting.stressed
                else ("crew", detail, f"{about}.")
            ),
        )
    scores = cruise.find(one, Skills) or cruise.find(one, Attributes)
    words = [
        f"{key.capitalize()} {value}" for key, value in (asdict(scores) if scores else {}).items()
    ]
    words += [f"CHA {it.score}" for it in [cruise.find(one, Charisma)] if it]
    assert health
    ink = theme.TEXT if health.points == health.maximum else theme.FLAME
    return _Line(name, "crew", f"{health.points} / {health.maximum}", " · ".join(words), ink)


def _lines(cruise: Cruise, ship: Id) -> Iterator[_Line]:
    warnings = [it for it in readout(cruise, ship) if isinstance(it, Notice)]
    for notice in {it.text: it for it in (*notices(cruise, ship), *warnings)}.values():
        yield _Line(notice.text, notice.icon, about=notice.about, ink=theme.OBJECTIVE)
    yield _Line("Crew")
    yield from (_hand(cruise, ship, one) for one in cruise.get(ship, Crew).members)
    file, wares = cruise.file(ship), cruise.wright.wares(cruise.get(ship, Pedigree).file)
    fitted = {
        ware.name: _Line(ware.name, ware.icon, f"× {number}" * (number > 1), ware.about)
        for ware in wares
        if (number := [*map(kind_of, file.get(ware.key, ()))].count(ware.kind))
    }
    for weapon in (cruise.find(ship, Armament) or Armament(())).weapons:
        if battery := cruise.find(weapon, Battery):
            state = "damaged" if battery.damaged else f"{battery.ammo} / {battery.capacity}"
            fitted.pop(cruise.name(weapon), None)
            fitted[weapon] = _Line(cruise.name(weapon), "attack", state, "Its ammunition.")
    yield from (_Line("Fitted"), *fitted.values()) if fitted else ()


def _card(page: Canvas, box: Box, cruise: Cruise, ship: Id, chosen: bool) -> None:
    listed, hull = cruise.get(ship, Ship), cruise.get(ship, Hull)
    page.plate(box, SELECTED if chosen else theme.RAISED, theme.ACCENT if chosen else None)
    page.image(
        ship_sprite(listed.silhouette, theme.ACCENT, page.px(58), 62), box.x + 34, box.centre_y
    )
    x, right = box.x + 68, box.right - 10
    ink = theme.TEXT if hull.points else theme.DAMAGE
    taken = page.text(
        f"{hull.points} / {hull.maximum}", right, box.y + 35, theme.SMALL_STRONG, ink, "right"
    )
    page.text(cruise.name(ship), x, box.y + 15, theme.STRONG, room=right - x)
    shared = len({cruise.get(it, Captain) for it in cruise.ships}) > 1
    kind = cruise.get(ship, Captain).name if shared else listed.hull_class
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
    cruise: Cruise,
    chosen: Id,
    choose: Callable[[Id], None],
) -> None:
    for n, ship in enumerate(cruise.ships):
        _card(
            page,
            box := Box(area.x, area.y + n * _CARD, area.w, _CARD - 6),
            cruise,
            ship,
            ship == chosen,
        )
        page.spot(cruise.name(ship), box, partial(choose, ship))
    y = area.y + len(cruise.ships) * _CARD
    stats = [it for it in readout(cruise, chosen) if isinstance(it, Stat)]
    for box, stat in zip(Box(area.x, y, area.w, 50).columns(len(stats), 5), stats, strict=True):
        page.plate(box, theme.RAISED)
        page.text(stat.value, box.centre_x, y + 16, theme.STRONG, align="centre", room=box.w - 2)
        page.text(
            stat.label, box.centre_x, y + 36, theme.TINY, theme.SECONDARY, "centre", box.w - 2
        )
        page.spot(stat.label, box, tip=Tip(stat.label, stat.about))
    rest = Box(area.x, y + 60, area.w, area.bottom - y - 60)
    for box, line in form.paged(page, rest, "ship", list(_lines(cruise, chosen)), 27):
        if not line.icon:
            form.caption(page, line.text, box.x + 2, box.centre_y + 2)
            continue
        page.icon(line.icon, box.x + 12, box.centre_y, 16, line.ink)
        taken = page.text(
            line.detail, box.right - 4, box.centre_y, theme.TINY, theme.SECONDARY, "right"
        )
        page.text(
            line.text, box.x + 28, box.centre_y, theme.SMALL, line.ink, room=box.w - 38 - taken
        )
        page.spot(line.text, box, tip=Tip(line.text, line.about))
