"""Each weapon's exact odds by range, and the table that is exported."""

import csv
import io
from typing import NamedTuple

from components.identity import Id
from components.map import Arc
from game.lab.setup import LabSetup, aimed_weapons
from systems.attacks.forecast import Forecast, forecasting
from systems.attacks.gunnery import gunnery_of
from systems.core.sliced_work import Work, quietly
from systems.movement.geometry import Bearing, Geometry, bearing_between

_FARTHEST_CHARTED = 10
_FORMULA_SIGNS = "=+-@＝＋－＠"  # noqa: RUF001
_COLUMNS = (
    *("Attacker", "Target", "Weapon", "Range (AU)", "Hit", "Critical", "Out"),
    *("Expected damage", "Expected hull loss", "Refused because"),
)


class Curve(NamedTuple):
    name: str
    weapon: Id
    odds: tuple[Forecast | None, ...]  # by AU


def bearings(setup: LabSetup) -> list[Bearing]:
    """Along the arc that the attacker is on, with the target's cover, and no planet between."""
    assert setup.target
    view, geometry = setup.view, Geometry.of(setup.view)
    now = bearing_between(view, setup.attacker, setup.target)
    reaches = [gun.reach for gun in aimed_weapons(view, setup.attacker)]
    longest = max((_FARTHEST_CHARTED if it is None else it + 1 for it in reaches), default=0)
    farthest = max(now.distance, min(_FARTHEST_CHARTED, max(4, longest)))
    near, far = (Arc.DOWN, now.arc) if now.distance else (now.arc, Arc.FORE)
    there = setup.place(setup.target).hex
    return [geometry.bearing_at(away, far if away else near, there) for away in range(farthest + 1)]


def curves(setup: LabSetup) -> Work[tuple[Curve, ...]]:
    if setup.target is None:
        return ()
    view, along, found = setup.view, bearings(setup), []
    defender = gunnery_of(view).defender(view, setup.target)
    for gun in aimed_weapons(view, setup.attacker):
        odds: list[Forecast | None] = []
        for bearing in along:
            refused = gun.unready or gun.refusal(defender, bearing)
            shots = () if refused else (gun.shot(defender, bearing),)
            odds.append(
                (yield from quietly(forecasting(shots, defender.surface))) if shots else None
            )
        found.append(Curve(view.name(gun.id), gun.id, tuple(odds)))
        yield
    return tuple(found)


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts as a formula does, unless it is quoted so."""
    return f"'{cell}" if cell.lstrip().startswith(tuple(_FORMULA_SIGNS)) else cell


def as_csv(setup: LabSetup) -> Work[bytes]:
    """Chances are decimals, as 7/20 would become a date. The byte-order mark says UTF-8."""
    assert setup.target
    view, sheet = setup.view, io.StringIO()
    gunnery, writer = gunnery_of(view), csv.writer(sheet)
    defender, whole = gunnery.defender(view, setup.target), gunnery.whole(view, setup.target)
    writer.writerow(_COLUMNS)
    for gun in aimed_weapons(view, setup.attacker):
        names = [_as_text(view.name(each)) for each in (setup.attacker, setup.target, gun.id)]
        for bearing in bearings(setup):
            figures: list[float | str] = [""] * 5
            if not (reason := gun.unready or gun.refusal(defender, bearing)):
                odds = yield from quietly(forecasting((gun.shot(defender, bearing),), whole))
                exact = odds.hit, odds.critical, odds.out, odds.wear, odds.mean_hull_loss
                figures = [round(float(figure), 10) for figure in exact]
            writer.writerow([*names, bearing.distance, *figures, _as_text(reason or "")])
    return sheet.getvalue().encode("utf-8-sig")
