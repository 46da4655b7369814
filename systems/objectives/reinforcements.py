"""Ships that join a battle that is under way."""

from components.hexes import Hex
from components.identity import Id, Setting
from components.missions import Inbound
from components.space import Position
from systems.core.fleets import fighting, fleet, on_map, team_of
from systems.core.news import Deed
from systems.core.rulebook import Moment
from systems.core.table import Table
from systems.objectives.score import is_broken


def bring_in(table: Table, number: int) -> None:
    """As a round begins. A team with no other ship in play gets its next ones early."""
    for team in table.one(Setting).teams:
        coming = {ship: it for ship, it in table.each(Inbound) if team_of(table, ship) == team}
        if not coming or is_broken(table, team):
            continue
        due = number if fleet(table, team) else max(number, min(it.round for it in coming.values()))
        for ship, inbound in coming.items():
            if inbound.round <= due:
                _enter(table, ship, inbound.position)


def _enter(table: Table, ship: Id, place: Position) -> None:
    table.drop(ship, Inbound)
    table.put(ship, Position(place.hex, place.facing, top_layer_at(table, place.hex)))
    for moment in (Moment.FITTED, Moment.BATTLE_START):
        table.announce(moment, ship)
    table.emit(Deed(ship, "joins the battle", "jump", "arrives"))


def top_layer_at(table: Table, where: Hex) -> int:
    """Above every ship that is there. Anything smaller may be hidden, and must not count."""
    ships = (table.get(ship, Position) for ship in fighting(table) if on_map(table, ship))
    return 1 + max((at.layer for at in ships if at.hex == where), default=-1)
