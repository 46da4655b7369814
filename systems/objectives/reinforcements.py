"""Ships that join a battle that is under way."""

from components.identity import BattleInfo, Id
from components.map import Position
from components.missions import Reinforcement
from systems.core.common_events import ShipActed
from systems.core.fleets import fleet, team_of
from systems.core.moments import Moment
from systems.core.table import Table
from systems.movement.moves import occupy
from systems.objectives.score import is_broken


def bring_in(table: Table, number: int) -> None:
    """As a round begins. A team with no other ship in play gets its next ones early."""
    for team in table.one(BattleInfo).teams:
        coming = {
            ship: it for ship, it in table.each(Reinforcement) if team_of(table, ship) == team
        }
        if not coming or is_broken(table, team):
            continue
        due = number if fleet(table, team) else max(number, min(it.round for it in coming.values()))
        for ship, inbound in coming.items():
            if inbound.round <= due:
                _enter(table, ship, inbound.position)


def _enter(table: Table, ship: Id, place: Position) -> None:
    table.drop(ship, Reinforcement)
    occupy(table, ship, place.hex, place.facing)
    for moment in (Moment.FITTED, Moment.BATTLE_START):
        table.announce(moment, ship)
    table.emit(ShipActed(ship, "joins the battle", "jump", "arrives"))
