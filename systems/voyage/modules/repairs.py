"""The three grades of repair to a module, and the hull."""

from collections.abc import Callable, Iterator
from functools import partial

from components.hull import Hull
from components.identity import Id
from components.modules.parts import Condition
from systems.core.mechanic import Notice
from systems.core.table import Table
from systems.crew.modules.repairs import Trouble, jobs
from systems.criticals.modules import modules
from systems.voyage.modules.table import ModulesVoyage
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import is_fit, mend_hull
from systems.voyage.table import BattleResult, VoyageMechanic


def patch_up(table: Table, ship: Id, points: float = float("inf")) -> None:
    """What could be repaired in battle is repaired for nothing, the most urgent first."""
    for job in (it for it in jobs(table, ship) if it.trouble is Trouble.DAMAGE):
        condition = table.get(job.site, Condition)
        mended = int(min(points, condition.damage))
        table.put(job.site, condition.down_to(condition.damage - mended))
        points -= mended


def _after_battle(voyage: ModulesVoyage, after: BattleResult) -> None:
    for ship in voyage.ships:
        patch_up(voyage, ship)


def _damaged(voyage: ModulesVoyage, ship: Id) -> dict[Id, int]:
    return {
        part: it for part in modules(voyage, ship) if (it := voyage.get(part, Condition).damage)
    }


def _options(voyage: ModulesVoyage) -> Iterator[VoyageOption]:
    data = voyage.data
    for ship in voyage.ships:
        option, hull = (
            partial(VoyageOption, PortTab.REPAIR, Purpose.MEND, icon="repair", ship=ship),
            voyage.get(ship, Hull),
        )
        for part, damage in _damaged(voyage, ship).items():
            label, mend = (
                f"Repair the {voyage.name(part).lower()}",
                partial(voyage.put, part, Condition()),
            )
            if damage < data.limits.dock_only:
                hours = damage * data.hours.repair
                yield option(
                    label,
                    about=f"{damage} damage, which takes work outside in suits.",
                    resolve=partial(_work_outside, voyage, hours, mend),
                    hours=hours,
                    timed=True,
                )
            else:
                yield option(
                    label,
                    about=f"{damage} damage, which only a dock can mend.",
                    resolve=mend,
                    price=damage * data.prices.module,
                    hours=data.hours.dock,
                    ashore=True,
                )
        if missing := hull.maximum - hull.points:
            points = max(1, min(missing, voyage.money // data.prices.hull))
            yield option(
                f"Repair {points} hull",
                about="At a dock.",
                resolve=partial(mend_hull, voyage, ship, points),
                price=points * data.prices.hull,
                hours=data.hours.dock,
                ashore=True,
            )


def _work_outside(voyage: ModulesVoyage, hours: int, mend: Callable[[], object]) -> None:
    """The module is off for all of those hours."""
    voyage.pass_time(hours)
    mend()


def _notices(voyage: ModulesVoyage, ship: Id) -> Iterator[Notice]:
    for part, damage in _damaged(voyage, ship).items():
        yield Notice("repair", f"{voyage.name(part)}: {damage}", "It is off until it is repaired.")
    if not is_fit(voyage, ship):
        yield Notice("threat", "Unfit to fight", "It stays out of any battle until it is repaired.")


PORT_REPAIRS = VoyageMechanic(options=_options, after_battle=_after_battle, notices=_notices)
