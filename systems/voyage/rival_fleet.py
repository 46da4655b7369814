"""The rival's ships: how they grow, what a battle does to them, and how they are refitted."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from components.hull import Hull
from components.identity import BATTLE
from components.rival import Rival, RivalShip
from components.ship_file import ShipFile
from components.victory import Fate, Lost
from components.voyage import Encounter, Fleet, JobKind
from systems.attacks.gunnery import Attacked
from systems.voyage.data import Foe
from systems.voyage.enemies import ordinary_foes, points_of
from systems.voyage.table import BattleResult, VoyageTable
from systems.voyage.wording import counted


class EnemyShip(NamedTuple):
    name: str
    file: ShipFile
    hull: int | None  # None if it is whole
    points: float  # as far as it is whole


def _file(voyage: VoyageTable, rival: Rival, ship: RivalShip) -> ShipFile:
    data = voyage.data
    file = data.foe_files.get(ship.kind) or data.foe_files[ordinary_foes(voyage)[0]]
    for refit in rival.refits if ship.kind == Foe.FLAGSHIP else ():
        file = data.rival.refits[refit].of(file) if refit in data.rival.refits else file
    return file


def _most_hull(voyage: VoyageTable, file: ShipFile) -> int:
    return next(
        it.maximum for _, _, it in voyage.builder.build("rival", file) if isinstance(it, Hull)
    )


def rival_ships(voyage: VoyageTable) -> list[EnemyShip]:
    rival, found = voyage.one(Rival), []
    for ship, name in zip(rival.ships, voyage.data.rival.ship_names, strict=False):
        file = _file(voyage, rival, ship)
        most, cost = _most_hull(voyage, file), voyage.builder.cost(file)
        left = max(1, most - ship.damage)
        found.append(
            EnemyShip(name, file, left if ship.damage else None, cost * (1 + left / most) / 2)
        )
    return found


def rival_points(voyage: VoyageTable) -> float:
    return sum(it.points for it in rival_ships(voyage))


def enemy_points(voyage: VoyageTable, foes: Iterable[str], rival: bool) -> float:
    return points_of(voyage, foes) + (rival_points(voyage) if rival else 0)


def enriched(voyage: VoyageTable, rival: Rival, percent: int) -> Rival:
    """By a share of a fleet's points. It buys consorts, and sells them to cover a loss."""
    costs, most = voyage.data.foes, voyage.data.rival.ships
    takings, ships = rival.takings + voyage.one(Fleet).standard * percent // 100, [*rival.ships]
    while takings < 0 and ships[1:]:
        takings += costs.get(ships.pop().kind, 0)
    kinds = sorted(ordinary_foes(voyage), key=costs.__getitem__)
    wanted = voyage.dice_for("consort", len(ships)).choice(kinds[1:])
    if len(ships) < most and takings >= costs[wanted]:
        takings -= costs[wanted]
        ships.append(RivalShip(wanted))
    return replace(rival, takings=max(0, takings), ships=tuple(ships))


def change_rival(voyage: VoyageTable, rival: Rival, hour: int = 0) -> None:
    """Says what has become of its consorts."""
    more = len(rival.ships) - len(voyage.one(Rival).ships)
    voyage.put(BATTLE, rival)
    if more:
        verb = "buys" if more > 0 else "has to sell"
        voyage.note(
            f"{rival.name} {verb} {counted(abs(more), 'ship')}, and has {len(rival.ships)}", hour
        )


def harm_flagship(voyage: VoyageTable, percent: int) -> None:
    rival = voyage.one(Rival)
    first, *rest = rival.ships
    most = _most_hull(voyage, _file(voyage, rival, first))
    damage = min(most - 1, first.damage + max(1, most * percent // 100))
    voyage.update(BATTLE, Rival, ships=(replace(first, damage=damage), *rest))


def _worst_weapon(after: BattleResult) -> str:
    """The look of whatever did its ships most harm. Losing one to boarders outweighs any."""
    if any(
        (it := after.field.find(ship, Lost)) and it.fate is Fate.CAPTURED for ship in after.rivals
    ):
        return "board"
    harm = Counter[str]()
    for event in after.events:
        if isinstance(event, Attacked) and event.target in after.rivals:
            harm[event.style] += event.damage + event.absorbed
    return max(harm, key=harm.__getitem__, default="")


def _refit(voyage: VoyageTable, weapon: str) -> None:
    rival = voyage.one(Rival)
    unfitted = {key: it for key, it in voyage.data.rival.refits.items() if key not in rival.refits}
    answers = [key for key, it in unfitted.items() if weapon in it.against]
    if key := next(iter(answers or (key for key, it in unfitted.items() if not it.against)), None):
        voyage.update(BATTLE, Rival, refits=(*rival.refits, key))
        voyage.note(f"{rival.name} remembers, and refits with {unfitted[key].name}")


def _survivors(rival: Rival, after: BattleResult) -> Iterator[RivalShip]:
    for ship, there in zip(rival.ships, after.rivals, strict=False):
        lost, hull = after.field.find(there, Lost), after.field.get(there, Hull)
        if lost is None or lost.fate.left:
            yield replace(ship, damage=hull.maximum - hull.points)


def after_rival_battle(voyage: VoyageTable, after: BattleResult) -> None:
    """Its losses last. A new flagship costs it its takings and its first consort."""
    rival, terms = voyage.one(Rival), voyage.data.rival
    if not (after.rivals and voyage.ships) or (
        after.won and voyage.one(Encounter).kind is JobKind.FINALE
    ):
        return
    ships = tuple(_survivors(rival, after))
    if not ships or ships[0].kind != Foe.FLAGSHIP:
        rival, ships = replace(rival, takings=0), (RivalShip(Foe.FLAGSHIP.value), *ships[1:])
        voyage.note(f"{rival.name} escapes, and spends everything on a new flagship")
    voyage.put(BATTLE, replace(rival, ships=ships))
    if after.won:
        voyage.earn(bounty := voyage.data.prices.last_contract * terms.bounty_percent // 100)
        voyage.update(BATTLE, Rival, hex=rival.lair, next=rival.lair)
        voyage.update(BATTLE, Rival, closed=(), grudge=rival.grudge + 1, resting=2 * terms.rests)
        voyage.note(f"The ports open again, and pay you {voyage.data.money(bounty)}")
        _refit(voyage, _worst_weapon(after))
    else:
        voyage.earn(-(plunder := voyage.money * terms.plunder_percent // 100))
        voyage.note(f"{rival.name} takes {voyage.data.money(plunder)} from you")
