"""Each weapon's exact odds by range, and the table that is exported."""

import csv
import io
from typing import NamedTuple

from components.identity import Id
from components.space import Arc
from game.lab.bench import Bench, armoury
from systems.attacks.forecast import Forecast, forecast, surface_odds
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


def bearings(bench: Bench) -> list[Bearing]:
    """Along the arc that the attacker is on, with the target's cover, and no planet between."""
    assert bench.target
    view, geometry = bench.view, Geometry.of(bench.view)
    now = bearing_between(view, bench.attacker, bench.target)
    reaches = [gun.reach for gun in armoury(view, bench.attacker)]
    longest = max((_FARTHEST_CHARTED if it is None else it + 1 for it in reaches), default=0)
    farthest = max(now.distance, min(_FARTHEST_CHARTED, max(4, longest)))
    near, far = (Arc.DOWN, now.arc) if now.distance else (now.arc, Arc.FORE)
    there = bench.place(bench.target).hex
    return [geometry.bearing_at(away, far if away else near, there) for away in range(farthest + 1)]


def curves(bench: Bench) -> tuple[Curve, ...]:
    if bench.target is None:
        return ()
    view, along = bench.view, bearings(bench)
    mark = view.rules.gunnery.mark(view, bench.target)
    return tuple(
        Curve(view.name(gun.id), gun.id, tuple(surface_odds(gun, mark, at) for at in along))
        for gun in armoury(view, bench.attacker)
    )


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts as a formula does, unless it is quoted so."""
    return f"'{cell}" if cell.lstrip().startswith(tuple(_FORMULA_SIGNS)) else cell


def as_csv(bench: Bench) -> bytes:
    """Chances are decimals, as 7/20 would become a date. The byte-order mark says UTF-8."""
    assert bench.target
    view, sheet = bench.view, io.StringIO()
    gunnery, writer = view.rules.gunnery, csv.writer(sheet)
    mark, whole = gunnery.mark(view, bench.target), gunnery.whole(view, bench.target)
    writer.writerow(_COLUMNS)
    for gun in armoury(view, bench.attacker):
        names = [_as_text(view.name(each)) for each in (bench.attacker, bench.target, gun.id)]
        for bearing in bearings(bench):
            figures: list[float | str] = [""] * 5
            if not (reason := gun.unready or gun.refusal(mark, bearing)):
                odds = forecast((gun.shot(mark, bearing),), whole)
                exact = odds.hit, odds.critical, odds.out, odds.wear, odds.mean_hull_loss
                figures = [round(float(figure), 10) for figure in exact]
            writer.writerow([*names, bearing.distance, *figures, _as_text(reason or "")])
    return sheet.getvalue().encode("utf-8-sig")
