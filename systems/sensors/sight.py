"""Who is hidden from whom."""

from collections.abc import Iterator

from components.hexes import Hex
from components.identity import Aboard, Allegiance, Craft, Id, Name, Secret, Ship
from components.numbers import TableNumbers
from components.sight import LostContacts, Marker, Revealed
from components.space import Chart, Position
from components.turns import Activated
from components.victory import Lost
from components.weapons import Warhead
from systems.core.fleets import fighting, fleet, on_map, team_of
from systems.core.rulebook import Mechanic, Moment, Notice
from systems.core.state import State
from systems.core.table import Table

# Fleet lists and who has activated are public, so a hidden ship still shows these.
PUBLIC = frozenset({Name, Ship, Allegiance, Activated, Lost})


def memory_of(team: int) -> Id:
    """The entity that holds what a team remembers."""
    return f"team:{team}"


def markers(state: State) -> list[Marker]:
    """On a view, the team's own markers."""
    return [marker for _, contacts in state.each(LostContacts) for marker in contacts.markers]


def last_seen(state: State, team: int, ship: Id) -> Hex | None:
    known = state.get(memory_of(team), LostContacts).markers
    return next((marker.position.hex for marker in known if marker.ship == ship), None)


def _lookouts(state: State, team: int) -> list[tuple[Hex, int]]:
    """Where the team's ships are, and how far into a nebula each sees."""
    nearby = state.one(TableNumbers).nebula_sight
    return [
        (state.get(ship, Position).hex, max(nearby, state.rules.sensor_reach(state, ship)))
        for ship in fleet(state, team)
    ]


def searched(state: State, team: int) -> frozenset[Hex]:
    """The hexes that could hide a ship and that the team now sees into."""
    lookouts = _lookouts(state, team)
    return frozenset(
        where
        for where in state.one(Chart).nebulae
        if any(where.distance(post) <= reach for post, reach in lookouts)
    )


def in_hiding(state: State, entity: Id) -> bool:
    """Whether an enemy would have to search for the entity."""
    return state.get(entity, Position).hex in state.one(Chart).nebulae


def unseen(state: State, team: int) -> frozenset[Id]:
    """The ships and craft on the map that the team cannot see."""
    nebulae = state.one(Chart).nebulae
    if not nebulae:
        return frozenset()
    lurking = {
        entity: position.hex
        for entity, position in state.each(Position)
        if position.hex in nebulae and _may_hide_from(state, entity, team)
    }
    if not lurking:
        return frozenset()
    lookouts = _lookouts(state, team)
    hidden = {
        entity
        for entity, where in lurking.items()
        if all(where.distance(post) > reach for post, reach in lookouts)
    }
    # A third team's torpedo would point straight at the ship that it is chasing.
    chasing = {
        torpedo
        for torpedo, warhead in state.each(Warhead)
        if warhead.target in hidden and team_of(state, torpedo) != team
    }
    return frozenset(hidden | chasing)


def _may_hide_from(state: State, entity: Id, team: int) -> bool:
    if team_of(state, entity) == team or state.has(entity, Lost) or state.has(entity, Warhead):
        return False
    craft = state.find(entity, Craft)
    shares_exposed_hex = (
        craft is not None
        and state.has(craft.owner, Revealed)
        and on_map(state, craft.owner)
        and state.get(craft.owner, Position).hex == state.get(entity, Position).hex
    )
    return not (state.has(entity, Revealed) or shares_exposed_hex)


def hidden_from(state: State, team: int) -> frozenset[Id]:
    """Every entity that the team's view leaves out."""
    secrets = frozenset(entity for entity, secret in state.each(Secret) if secret.team != team)
    ships = unseen(state, team)
    if not ships:
        return secrets
    return secrets.union(ships, (part for part, at in state.each(Aboard) if at.ship in ships))


def in_sight(state: State, team: int, entity: Id) -> bool:
    return on_map(state, entity) and not (
        in_hiding(state, entity) and entity in unseen(state, team)
    )


def reveal(table: Table, entity: Id) -> None:
    """An attacker cannot hide until every enemy ship has activated once.

    This holds whether or not an enemy could see it anyway, or its owner would learn which.
    """
    if in_hiding(table, entity):
        team = team_of(table, entity)
        table.put(entity, Revealed(tuple(s for s in fighting(table) if team_of(table, s) != team)))


def _stop_waiting_for(table: Table, ship: Id) -> None:
    for entity, revealed in table.each(Revealed):
        waiting = tuple(enemy for enemy in revealed.waiting if enemy != ship)
        if waiting and entity != ship:
            table.put(entity, Revealed(waiting))
        elif not waiting or table.has(entity, Lost):
            table.drop(entity, Revealed)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if not on_map(state, ship) or not in_hiding(state, ship):
        return
    if state.has(ship, Revealed):
        yield Notice("sensors", "Revealed", "It attacked: it is seen until every enemy has acted.")
    else:
        reach = state.one(TableNumbers).nebula_sight
        about = f"Hidden from enemies beyond {reach} AU, unless sensors reach it or it attacks."
        yield Notice("hidden", "In a nebula", about)


HIDING = Mechanic(
    hooks={Moment.ACTIVATION_END: _stop_waiting_for, Moment.LOST: _stop_waiting_for},
    readout=_readout,
)
