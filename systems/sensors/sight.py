"""Who is hidden from whom."""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import partial

from components.boarding import Boarded
from components.carried_craft import Docked
from components.equipment import Equipment
from components.hexes import ORIGIN, Hex, disc
from components.identity import BATTLE, Aboard, Allegiance, Craft, Id, Name, Secret, Ship
from components.map import HexMap, Position
from components.missions import GotThrough, Reinforcement
from components.numbers import TableNumbers
from components.power import Power
from components.sight import (
    CannotHide,
    CarriesCloak,
    Cloaked,
    Discoveries,
    LastCloaked,
    LostContacts,
    Marker,
    Probe,
    Revealed,
    SensorsOut,
    Stealthy,
    Undiscovered,
)
from components.turns import Activated, AwaitingAnswer, Deploying, Turn
from components.victory import Lost
from components.weapons import Warhead
from systems.core.beacon_places import near_a_beacon
from systems.core.fleets import distance, fighting, fleet, on_map, team_of
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.small_craft import is_flying
from systems.core.state import Change, State, derived
from systems.core.table import Table
from systems.sensors.senses import Senses, senses_of

# Fleet lists and who has activated are public, so a hidden ship still shows these.
_LISTED = frozenset(
    {Name, Ship, Allegiance, Activated, Docked, Lost, CarriesCloak, AwaitingAnswer, GotThrough}
) | {Deploying}
# A drone is a system of its ship too, so a ship in sight shows these of a hidden one.
_PLUGGED_IN = frozenset({Name, Equipment, Power})


def _public_kinds(state: State, entity: Id, hidden: frozenset[Id]) -> frozenset[type]:
    """What a hidden entity still shows."""
    if state.has(entity, Ship):
        return _LISTED
    craft = state.find(entity, Craft)
    plugged_in = craft and craft.owner not in hidden and state.has(entity, Power)
    return _PLUGGED_IN if plugged_in else frozenset()


def may_know(state: State, fact: Change, hidden: frozenset[Id]) -> bool:
    """For a team from which these entities are hidden."""
    return fact.entity not in hidden or fact.kind in _public_kinds(state, fact.entity, hidden)


def memory_of(team: int) -> Id:
    """The entity that holds what a team remembers."""
    return f"team:{team}"


def markers(state: State) -> list[Marker]:
    """On a view, the team's own markers."""
    return [marker for _, contacts in state.each(LostContacts) for marker in contacts.markers]


def last_seen(state: State, team: int, ship: Id) -> Hex | None:
    known = state.get(memory_of(team), LostContacts).markers
    return next((marker.position.hex for marker in known if marker.ship == ship), None)


def is_blind(state: State, ship: Id) -> bool:
    shroud = state.find(ship, CarriesCloak)
    return shroud is not None and shroud.blind and state.has(ship, Cloaked)


def _lookouts(state: State, team: int, viewer: Id | None = None) -> list[tuple[Hex, Senses]]:
    """A ship that cannot share its sight sees for its team only while it acts, and then alone."""
    senses = {ship: senses_of(state, ship) for ship in fleet(state, team) if on_map(state, ship)}
    posted = [ship for ship in senses if senses[ship].shared] or list(senses)
    turn = state.find(BATTLE, Turn)
    viewer = viewer or (turn.active if turn else None)
    if viewer in senses and not senses[viewer].shared:
        posted = [viewer]
    probes = [
        (state.get(probe, Position).hex, Senses(it.sight, it.sight, pierce=-1, open_space=False))
        for probe, it in state.each(Probe)
        if is_flying(state, probe) and (owner := state.get(probe, Craft).owner) in posted
        if not is_blind(state, owner)
    ]
    return [(state.get(ship, Position).hex, senses[ship]) for ship in posted] + probes


def _watched(state: State, lookouts: list[tuple[Hex, Senses]], where: Hex) -> bool:
    murky, nearby = where in state.one(HexMap).nebulae, state.one(TableNumbers).nebula_sight
    return lit_by_a_beacon(state, where) or any(
        where.distance(post) <= max(nearby, senses.scan if murky else senses.sight)
        for post, senses in lookouts
    )


def _all_unsighted(lookouts: list[tuple[Hex, Senses]]) -> bool:
    return bool(lookouts) and not any(senses.open_space for _, senses in lookouts)


def in_the_dark(state: State, team: int) -> bool:
    """Whether even open space can hide a ship from the team."""
    if state.one(HexMap).fog:
        return True
    return bool(state.columns[SensorsOut]) and _all_unsighted(_lookouts(state, team))


def _exposed(state: State, entity: Id) -> bool:
    has = state.has
    return has(entity, Revealed) or has(entity, Boarded) or has(entity, CannotHide)


def lit_by_a_beacon(state: State, where: Hex) -> bool:
    """Every ship that counts at a beacon is seen by all, so its score gives nothing away."""
    return state.one(TableNumbers).beacon_by_force and near_a_beacon(state, where)


def would_hide(state: State, ship: Id, where: Hex, lookouts: list[tuple[Hex, Senses]]) -> bool:
    chart = state.one(HexMap)
    if _exposed(state, ship):
        return False
    if state.has(ship, Cloaked):
        proof = (state.find(ship, CarriesCloak) or CarriesCloak(False)).scanproof
        return all(
            where.distance(post) > (min(0, senses.pierce) if proof else senses.pierce)
            for post, senses in lookouts
        )
    if state.has(ship, Probe):
        return not any(max(1, where.distance(post)) <= senses.scan for post, senses in lookouts)
    murky = chart.fog or where in chart.nebulae or _all_unsighted(lookouts)
    return murky and not _watched(state, lookouts, where)


def hiding_from(state: State, team: int, ship: Id | None) -> Callable[[Hex], bool]:
    """Whether the team would lose sight of the ship, or of any plain one, in a hex."""
    return partial(would_hide, state, ship or "", lookouts=_lookouts(state, team))


def hiding_places(state: State, team: int) -> Collection[Hex]:
    chart = state.one(HexMap)
    return disc(ORIGIN, chart.radius) if in_the_dark(state, team) else chart.nebulae


def searched(state: State, team: int) -> frozenset[Hex]:
    """The hexes that could hide a ship and that the team now sees into."""
    lookouts = _lookouts(state, team)
    return frozenset(at for at in hiding_places(state, team) if _watched(state, lookouts, at))


def in_hiding(state: State, entity: Id) -> bool:
    """Whether an enemy would have to search for the entity."""
    chart = state.one(HexMap)
    return (
        chart.fog
        or state.get(entity, Position).hex in chart.nebulae
        or any(state.has(entity, kind) for kind in (Cloaked, Undiscovered, Probe))
        or _under_cloak(state, entity)
    )


def _under_cloak(state: State, entity: Id) -> bool:
    """A craft in its own ship's hex hides with it."""
    craft = state.find(entity, Craft)
    return (
        craft is not None
        and state.has(craft.owner, Cloaked)
        and on_map(state, craft.owner)
        and on_map(state, entity)
        and distance(state, entity, craft.owner) == 0
    )


@derived
def unseen(state: State, team: int, viewer: Id | None = None) -> frozenset[Id]:
    """The ships and craft on the map that the team cannot see."""
    chart, dark = state.one(HexMap), in_the_dark(state, team)
    cloaked = state.columns[Cloaked]
    veiled = {*cloaked, *state.columns[Undiscovered], *state.columns[Probe]}
    if not (dark or chart.nebulae or veiled):
        return frozenset()
    if cloaked:
        veiled |= {craft for craft, _ in state.each(Craft) if _under_cloak(state, craft)}
    lurking = {
        entity: at.hex
        for entity, at in state.each(Position)
        if (dark or at.hex in chart.nebulae or entity in veiled)
        and _may_hide_from(state, entity, team)
    }
    if not lurking:
        return frozenset()
    only_mines = all(state.has(entity, Undiscovered) for entity in lurking)
    lookouts = [] if only_mines else _lookouts(state, team, viewer)
    found = (state.find(memory_of(team), Discoveries) or Discoveries()).found

    def is_seen(entity: Id, where: Hex) -> bool:
        if state.has(entity, Undiscovered):
            return entity in found
        if _under_cloak(state, entity) and not state.has(entity, Probe):
            entity = state.get(entity, Craft).owner
        return not would_hide(state, entity, where, lookouts)

    hidden = {entity for entity, where in lurking.items() if not is_seen(entity, where)}
    # A third team's torpedo would point straight at the ship that it is chasing.
    chasing = {
        torpedo
        for torpedo, warhead in state.each(Warhead)
        if warhead.target in hidden and team_of(state, torpedo) != team
    }
    return frozenset(hidden | chasing)


def _may_hide_from(state: State, entity: Id, team: int) -> bool:
    if team_of(state, entity) == team or state.has(entity, Lost) or _exposed(state, entity):
        return False
    if warhead := state.find(entity, Warhead):
        return team_of(state, warhead.target) != team
    craft = state.find(entity, Craft)
    shares_exposed_hex = (
        craft is not None
        and not (state.has(entity, Undiscovered) or state.has(entity, Probe))
        and _exposed(state, craft.owner)
        and on_map(state, craft.owner)
        and state.get(craft.owner, Position).hex == state.get(entity, Position).hex
    )
    return not shares_exposed_hex


@derived
def hidden_from(state: State, team: int) -> frozenset[Id]:
    """Every entity that the team's view leaves out."""
    secrets = frozenset([entity for entity, secret in state.each(Secret) if secret.team != team])
    ships = unseen(state, team)
    if inbound := state.each(Reinforcement):
        ships |= {ship for ship, it in inbound if it.ambush and team_of(state, ship) != team}
    if not ships:
        return secrets
    ships |= {craft for craft, docked in state.each(Docked) if docked.mother in ships}
    return secrets.union(ships, (part for part, at in state.each(Aboard) if at.ship in ships))


def in_sight(state: State, team: int, entity: Id) -> bool:
    return on_map(state, entity) and not (
        (in_hiding(state, entity) or state.columns[SensorsOut]) and entity in unseen(state, team)
    )


def tracks(state: State, ship: Id, entity: Id) -> bool:
    """Whether the ship would see the entity if it were acting, whichever ship is."""
    return on_map(state, entity) and not (
        in_hiding(state, entity) and entity in unseen(state, team_of(state, ship), ship)
    )


def must_be_sought(state: State, entity: Id) -> bool:
    """Whether it takes sensors to see the entity from afar. They never find a cloak."""
    return in_hiding(state, entity) and not (_exposed(state, entity) or state.has(entity, Cloaked))


def in_plain_view(state: State, ship: Id) -> bool:
    """Whether any enemy with working sensors sees the ship, wherever that enemy is."""
    if not on_map(state, ship) or state.has(ship, Cloaked):
        return False
    return not must_be_sought(state, ship) or lit_by_a_beacon(state, state.get(ship, Position).hex)


def discover(table: Table, team: int, things: Iterable[Id]) -> None:
    found = {*table.get(memory_of(team), Discoveries).found, *things}
    table.put(memory_of(team), Discoveries(tuple(sorted(found))))


def reveal(table: Table, entity: Id, target: Id | None = None) -> None:
    """An attacker cannot hide until every enemy ship has activated once.

    This holds whether or not an enemy could see it anyway, or its owner would learn which.
    It holds for a ship that could cloak too, or it would uncloak for the shot and vanish again.
    """
    unseeing = target in table.columns[SensorsOut]
    if in_hiding(table, entity) or table.has(entity, Stealthy) or unseeing:
        team = team_of(table, entity)
        table.put(entity, Revealed(tuple(s for s in fighting(table) if team_of(table, s) != team)))


def stop_waiting_for(table: Table, ship: Id) -> None:
    for entity, revealed in table.each(Revealed):
        waiting = tuple(enemy for enemy in revealed.waiting if enemy != ship)
        if waiting and entity != ship:
            table.put(entity, Revealed(waiting))
        elif not waiting or table.has(entity, Lost):
            table.drop(entity, Revealed)


def _note_skulking(table: Table, ship: Id) -> None:
    if table.has(ship, Cloaked):
        table.put(ship, LastCloaked(table.one(Turn).round))


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    if not on_map(state, ship) or not in_hiding(state, ship):
        return
    if state.has(ship, CannotHide):
        return
    if state.has(ship, Revealed):
        yield Notice("sensors", "Revealed", "It attacked: it is seen until every enemy has acted.")
    elif state.has(ship, Cloaked):
        about = "Hidden from all but ships in its hex, until it attacks. It holds no objective."
        yield Notice("cloak", "Cloaked" if state.has(ship, CarriesCloak) else "Stealthed", about)
    elif lit_by_a_beacon(state, state.get(ship, Position).hex):
        yield Notice("beacon", "Lit by a beacon", "No nebula or fog hides a ship so near one.")
    elif state.get(ship, Position).hex in state.one(HexMap).nebulae:
        reach = state.one(TableNumbers).nebula_sight
        about = f"Hidden from enemies beyond {reach} AU, unless sensors reach it or it attacks."
        yield Notice("hidden", "In a nebula", about)


HIDING = Mechanic(
    hooks={
        Moment.ACTIVATION_END: stop_waiting_for,
        Moment.LOST: stop_waiting_for,
        Moment.STOWED: stop_waiting_for,
        Moment.ROUND_END: _note_skulking,
    },
    readout=_readout,
)
