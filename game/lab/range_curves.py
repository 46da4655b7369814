"""Each weapon's exact odds by range, and the table that is exported."""

from typing import NamedTuple

from components.identity import Id
from components.map import Arc
from game.lab.setup import LabSetup, aimed_weapons
from game.lab.spreadsheets import Row, spreadsheet
from systems.attacks.forecast import Forecast, forecasting
from systems.attacks.gunnery import gunnery_of
from systems.core.sliced_work import Work, quietly
from systems.movement.geometry import Bearing, Geometry, bearing_between

_FARTHEST_CHARTED = 10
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


def as_csv(setup: LabSetup) -> Work[bytes]:
    """Chances are decimals, as 7/20 would become a date."""
    assert setup.target
    view, gunnery, rows = setup.view, gunnery_of(setup.view), list[Row]([_COLUMNS])
    defender, whole = gunnery.defender(view, setup.target), gunnery.whole(view, setup.target)
    for gun in aimed_weapons(view, setup.attacker):
        names = [view.name(each) for each in (setup.attacker, setup.target, gun.id)]
        for bearing in bearings(setup):
            figures: list[float | str] = [""] * 5
            if not (reason := gun.unready or gun.refusal(defender, bearing)):
                odds = yield from quietly(forecasting((gun.shot(defender, bearing),), whole))
                exact = odds.hit, odds.critical, odds.out, odds.wear, odds.mean_hull_loss
                figures = [round(float(figure), 10) for figure in exact]
            rows.append([*names, bearing.distance, *figures, reason or ""])
    return spreadsheet(rows)
