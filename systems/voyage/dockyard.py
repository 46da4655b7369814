"""The three grades of repair to a module, and the hull."""

from collections.abc import Callable, Iterator
from functools import partial

from components.hull import Hull
from components.identity import Id
from components.modules import Condition
from systems.core.rulebook import Notice
from systems.crew.repairs import Trouble, jobs
from systems.criticals.interior import modules
from systems.voyage.cruise import Aftermath, Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.starbase import mend_hull
from systems.voyage.wear import is_fit


def patch_up(cruise: Cruise, ship: Id, points: float = float("inf")) -> None:
    """What could be repaired in battle is repaired for nothing, the most urgent first."""
    for job in (it for it in jobs(cruise, ship) if it.trouble is Trouble.DAMAGE):
        condition = cruise.get(job.site, Condition)
        mended = int(min(points, condition.damage))
        cruise.put(job.site, condition.down_to(condition.damage - mended))
        points -= mended


def _after_battle(cruise: Cruise, after: Aftermath) -> None:
    for ship in cruise.ships:
        patch_up(cruise, ship)


def _damaged(cruise: Cruise, ship: Id) -> dict[Id, int]:
    return {
        part: it for part in modules(cruise, ship) if (it := cruise.get(part, Condition).damage)
    }


def _deals(cruise: Cruise) -> Iterator[Deal]:
    almanac = cruise.almanac
    for ship in cruise.ships:
        deal, hull = (
            partial(Deal, Counter.REPAIR, Purpose.MEND, icon="repair", ship=ship),
            cruise.get(ship, Hull),
        )
        for part, damage in _damaged(cruise, ship).items():
            label, mend = (
                f"Repair the {cruise.name(part).lower()}",
                partial(cruise.put, part, Condition()),
            )
            if damage < almanac.limits["dock_only"]:
                hours = damage * almanac.hours["repair"]
                yield deal(
                    label,
                    about=f"{damage} damage, which takes work outside in suits.",
                    resolve=partial(_work_outside, cruise, hours, mend),
                    hours=hours,
                    timed=True,
                )
            else:
                yield deal(
                    label,
                    about=f"{damage} damage, which only a dock can mend.",
                    resolve=mend,
                    price=damage * almanac.prices["module"],
                    hours=almanac.hours["dock"],
                    ashore=True,
                )
        if missing := hull.maximum - hull.points:
            points = max(1, min(missing, cruise.money // almanac.prices["hull"]))
            yield deal(
                f"Repair {points} hull",
                about="At a dock.",
                resolve=partial(mend_hull, cruise, ship, points),
                price=points * almanac.prices["hull"],
                hours=almanac.hours["dock"],
                ashore=True,
            )


def _work_outside(cruise: Cruise, hours: int, mend: Callable[[], object]) -> None:
    """The module is off for all of those hours."""
    cruise.pass_time(hours)
    mend()


def _notices(cruise: Cruise, ship: Id) -> Iterator[Notice]:
    for part, damage in _damaged(cruise, ship).items():
        yield Notice("repair", f"{cruise.name(part)}: {damage}", "It is off until it is repaired.")
    if not is_fit(cruise, ship):
        yield Notice("threat", "Unfit to fight", "It stays out of any battle until it is repaired.")


DOCKYARD = Custom(deals=_deals, after_battle=_after_battle, notices=_notices)
