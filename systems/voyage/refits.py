"""What a ship carries from battle to battle and through a refit."""

from collections.abc import Callable, Iterable, Iterator

from components.crew import Crew
from components.equipment import Equipment
from components.hull import Hull
from components.identity import BATTLE, Aboard, Id, Name, Ship
from components.ship_file import Figure, ShipFile
from components.turns import Turn
from components.victory import RoundLimit
from systems.attacks.gunnery import gunnery_of
from systems.core.chance import Sampler
from systems.core.mechanic import Notice, Stat, readout_of
from systems.core.moments import Moment
from systems.core.state import C, Change, State
from systems.core.table import Table
from systems.core.view import View
from systems.voyage.table import VoyageTable


def carry(
    voyage: VoyageTable, built: Iterable[Change], old: State, earlier: Callable[[Id], Id | None]
) -> Iterator[Change]:
    """`earlier` gives the entity in the old state that each new one follows on from."""
    for entity, kind, fresh in built:
        source = earlier(entity)
        had = old.find(source, kind) if source else None
        yield Change(
            entity,
            kind,
            fresh if source is None or had is None else voyage.worn(fresh, had, old, source),
        )


def _tags(state: State, entities: Iterable[Id], ship: Id) -> dict[Id, tuple[str, int]]:
    """Ids are renumbered by a refit, so parts are known by their kind, and crew by name."""
    tags: dict[Id, tuple[str, int]] = {}
    for entity in entities:
        equipment, inside = state.find(entity, Equipment), state.find(entity, Aboard)
        own = inside is not None and inside.ship == ship
        word = entity if not own else equipment.kind if equipment else state.name(entity)
        tags[entity] = word, sum(word == it for it, _ in tags.values())
    return tags


def rebuild(
    voyage: VoyageTable,
    ship: Id,
    file: ShipFile,
    old: State,
    earlier: Callable[[Id], Id | None] | None = None,
) -> None:
    """Builds the ship afresh to a file, with the wear that it has in the old state."""
    built = list(voyage.builder.build(ship, file))
    if earlier is None:
        new = View(voyage.rules, 0).changed(built)
        olds = (it for it, _ in old.each(Name) if it.startswith(f"{ship}/"))
        known = {tag: entity for entity, tag in _tags(old, olds, ship).items()}
        tags = _tags(new, (it for it, _ in new.each(Name) if it != ship), ship)
        earlier = ({it: known.get(tag) for it, tag in tags.items()} | {ship: ship}).get
    changes = list(carry(voyage, built, old, earlier))
    kept = [it for kind in voyage.lifelong if (it := voyage.find(ship, kind))]
    strike_off(voyage, ship)
    voyage.put(ship, *kept)
    for entity, _, value in changes:
        voyage.put(entity, value)


def strike_off(voyage: VoyageTable, ship: Id) -> None:
    for entity in {
        e for column in voyage.columns.values() for e in column if e.startswith(f"{ship}/")
    } | {ship}:
        voyage.remove(entity)


def refit(voyage: VoyageTable, ship: Id, file: ShipFile) -> None:
    rebuild(voyage, ship, file, View(voyage.rules, 0, voyage.columns))


def alter(voyage: VoyageTable, ship: Id, edit: Callable[[ShipFile], ShipFile]) -> None:
    refit(voyage, ship, edit(voyage.file(ship)))


def as_new(voyage: VoyageTable, ship: Id, kind: type[C]) -> dict[Id, C]:
    """The components of a kind that the ship and all aboard it would have if they were new."""
    built = voyage.builder.build(ship, voyage.file(ship))
    return {entity: value for entity, _, value in built if isinstance(value, kind)}


def place_in_file(member: Id) -> int:
    return int(member.rpartition("-")[2]) - 1


def is_fit(state: State, ship: Id) -> bool:
    return not gunnery_of(state).whole(state, ship).out


def ship_strength(voyage: VoyageTable, ship: Id) -> float:
    """Its points, as far as it is whole and manned."""
    if not is_fit(voyage, ship):
        return 0
    hull, left = voyage.get(ship, Hull), gunnery_of(voyage).defender(voyage, ship).stamina
    damage = sum(map(voyage.damage_to, voyage.parts(ship)))
    manning = (1 + len(voyage.people(ship)) / len(voyage.get(ship, Crew).members)) / 2
    return (
        manning * voyage.get(ship, Ship).cost * left / (left + hull.maximum - hull.points + damage)
    )


def strength(voyage: VoyageTable) -> float:
    return sum(ship_strength(voyage, it) for it in voyage.ships)


def set_figures(voyage: VoyageTable, ship: Id, one: Id, **figures: Figure) -> None:
    """In the ship's file, for one of its crew."""
    file, place = voyage.file(ship), place_in_file(one)
    refit(voyage, ship, file.with_member(file.member(place).setting(**figures), place))


def readout(voyage: VoyageTable, ship: Id) -> list[Stat | Notice]:
    """As it would begin a battle, with its power shared out."""
    table = Table(View(voyage.rules, 0, voyage.columns).sketch(), Sampler())
    table.put(BATTLE, Turn(1, (0,), 0), RoundLimit(voyage.data.limits.rounds))
    table.announce(Moment.FITTED, ship)
    return readout_of(table, ship)


def mend_hull(voyage: VoyageTable, ship: Id, points: int) -> None:
    hull = voyage.get(ship, Hull)
    voyage.update(ship, Hull, points=min(hull.maximum, hull.points + points))
