"""The rough rules by which a ship moves, attacks, hides and boards in a playout."""

from typing import NamedTuple

import numpy as np

from game.ai.lookahead.board import SIGHTINGS, Flags, Ints
from game.ai.lookahead.playouts import Playouts
from game.ai.lookahead.settings import ONE, POINT, playout_numbers


class Activations(NamedTuple):
    """One in each of some playouts."""

    rows: Ints
    ship: Ints
    to: Ints
    target: Ints  # itself, for none
    shoots_first: Flags
    armed: Flags  # or else it has given up its shots, to run or to stay hidden
    stays_cloaked: Flags | bool = False  # even at a beacon, where it would drop its cloak to count
    dealt: Ints | int = ONE  # what multiplies its damage
    taken: Ints | int = 0  # and the damage to it, if that is not as usual
    may_hide: Flags | bool = True  # false if the real rules have shown that it cannot
    scrapes: Ints | None = None  # the harm to expect from the terrain on its way


def open_sides(state: Playouts, rows: Ints, ship: Ints, foes: Ints) -> Ints:
    """Bits for the sides of each foe from which the ship's attack would be crossfire."""
    forces, weapons = state.forces, state.forces.weapons
    assert weapons.flanks
    allies = (state.present & ~state.hidden)[rows] & forces.allied[ship]
    at = state.place.take(foes + rows * len(forces.ships)) * len(forces.board.hexes)
    found = np.zeros_like(at, np.int32)
    for place, helps in zip(state.place[rows].T, allies.T, strict=True):
        if helps.any():
            found |= weapons.flanks.facing.take(at + place) * helps
    return found


def attack_odds(state: Playouts, these: Activations) -> tuple[Ints, Ints]:
    """The damage to expect, and the chance of any."""
    weapons = state.forces.weapons
    forces, (rows, ship, to, target, shoots_first, *_) = state.forces, these
    start = state.place[rows, ship]
    origin = np.where(shoots_first, start, to)
    seen = forces.board.sighting[origin, state.place[rows, target]]
    entry = (ship * len(forces.ships) + target) * SIGHTINGS + seen
    present = weapons.present[ship, target, origin]
    defence = np.where(state.has_moved[rows, target], state.exposure[rows, target], present)
    factor = defence * these.dealt // ONE * _working(state, rows, ship) // ONE
    factor = factor * state.readiness[rows, ship] // ONE
    wear = weapons.wear.take(entry) * weapons.boost[ship] // ONE * factor // ONE
    lands = np.clip(weapons.lands.take(entry) * factor // ONE, 1, ONE)
    if weapons.flanks:
        side = weapons.flanks.side[state.place[rows, target], origin]
        crossed = side & open_sides(state, rows, ship, target)
        wear = np.where(crossed, wear * weapons.crossfire[ship, target] // ONE, wear)
    hurry = np.maximum(0, forces.board.flight[start, to] - forces.slow[ship])
    cost = playout_numbers(forces.view.rules.id).haste * hurry
    return np.maximum(wear // 2, wear - cost), lands


def _working(state: Playouts, rows: Ints, ship: Ints) -> Ints | int:
    """The share of its guns that harm inside the hull has left it."""
    if not (crippling := playout_numbers(state.forces.view.rules.id).crippling):
        return ONE
    harm = np.maximum(0, state.forces.inside[ship] - state.stamina[rows, ship])
    found: Ints = np.maximum(0, ONE - crippling * harm // POINT)
    return found


def activate(state: Playouts, these: Activations) -> None:
    weapons = state.forces.weapons
    forces, (rows, ship, to, target, *_) = state.forces, these
    (wear, lands), chased = attack_odds(state, these), ~state.has_moved[rows, ship]
    origin = np.where(these.shoots_first, state.place[rows, ship], to)
    sharing = (state.place[rows] == to[:, None]) & state.counts[rows] & state.present[rows]
    sharing[np.arange(len(rows)), ship] = False
    state.place[rows, ship], state.counts[rows, ship] = to, ~sharing.any(axis=1)
    state.acted[rows, ship] = state.has_moved[rows, ship] = True
    state.has_moved_again[rows, ship] = ~chased
    usual = np.where(these.armed, weapons.evasion[ship], ONE)
    state.exposure[rows, ship] = np.where(these.taken, these.taken, usual)
    state.attacks[rows, ship, target] += (wear > 0) & ~state.has_moved_again[rows, target]
    state.last[rows] = state.rank[rows, forces.team[ship]]
    dealt = _roll_damage(state, these, wear, lands)
    spare = (dealt - state.stamina[rows, target]) * weapons.spare[ship] // ONE
    _harm(state, rows, target, dealt)
    if (left := spare > 0).any():
        _fire_on_another(state, rows[left], ship[left], ONE * spare[left] // wear[left])
    if forces.may_hide:
        _look_around(state, these, wear > 0, origin)
    if these.scrapes is not None and these.scrapes.any():
        _harm(
            state, rows, ship, these.scrapes * _luck(state, state.terrain_roll[rows, ship]) // ONE
        )
    if weapons.drones.any():
        _fire_drones(state, rows, ship)
    for torpedo in weapons.inbound:
        in_its_sights = chased & (ship == torpedo.target) & ~state.hidden[rows, ship]
        strikes = state.boarding_roll[rows, ship] < torpedo.chances[to]
        _harm(state, rows, ship, torpedo.wear * (in_its_sights & strikes))
    if weapons.boards:
        _board(state, rows, ship, to)
    if forces.salvages.any():
        takes = forces.salvages[ship] & (state.crates[rows, to] > 0)
        state.crates[rows, to] -= takes
        state.haul[rows, ship] += takes
    if forces.has_missions:
        state.gone[rows, ship] = arrived = forces.to_goal[ship, to] == 0
        state.got_through[rows, forces.team[ship]] += arrived
    state.judge()


def _roll_damage(state: Playouts, these: Activations, wear: Ints, lands: Ints) -> Ints:
    rows, ship, _, target, *_ = these
    kill = playout_numbers(state.forces.view.rules.id).kill
    margin = lands - 1 - state.attack_roll[rows, ship]
    falls = wear * state.damage_spread[:, None] // lands
    fall = np.maximum(0, margin) * len(falls) // lands, np.arange(len(rows))
    stamina = np.maximum(1, state.stamina[rows, target])
    worths = np.where(falls < stamina, falls, stamina + kill)
    usual = worths.sum(axis=0) * lands // (ONE * len(falls))
    _note_fortune(state, rows, ship, target, worths[fall] * (margin >= 0) - usual)
    dealt: Ints = falls[fall] * (margin >= 0)
    return dealt


def _note_fortune(state: Playouts, rows: Ints, ship: Ints, target: Ints, surplus: Ints) -> None:
    own = state.forces.member[:, state.forces.view.team]
    state.fortune[rows] += (own[ship] - own[target]) * surplus


def _harm(state: Playouts, rows: Ints, ship: Ints, damage: Ints) -> None:
    state.stamina[rows, ship] = np.maximum(0, state.stamina[rows, ship] - damage)


def _fire_on_another(state: Playouts, rows: Ints, ship: Ints, share: Ints) -> None:
    forces, place, each = state.forces, state.place[rows], np.arange(len(rows))
    seen = forces.board.sighting[place[each, ship, None], place]
    wear = state.forces.weapons.wear[ship[:, None], np.arange(len(forces.ships)), seen]
    _harm(state, rows, *_weakest(state, rows, wear * share[:, None] // ONE))


def _luck(state: Playouts, rolls: Ints) -> Ints:
    spread = np.array(playout_numbers(state.forces.view.rules.id).spread, np.int32)
    return spread[rolls * len(spread) // ONE]


def _fire_drones(state: Playouts, rows: Ints, ship: Ints) -> None:
    forces = state.forces
    luck = _luck(state, state.drone_roll[rows, ship])
    foe, usual = _weakest(
        state, rows, forces.weapons.drones[ship] * ~state.hidden[rows, ship, None]
    )
    _note_fortune(state, rows, ship, foe, usual * (luck - ONE) // ONE)
    _harm(state, rows, foe, usual * luck // ONE)


def _weakest(state: Playouts, rows: Ints, wear: Ints) -> tuple[Ints, Ints]:
    """The foe that would lose the greatest share, and its wear. `wear` is by playout and foe."""
    wear = wear * (state.present[rows] & ~state.hidden[rows])
    foe = (ONE * wear // (state.stamina[rows] + 1)).argmax(axis=1)
    return foe, wear[np.arange(len(rows)), foe]


def _look_around(state: Playouts, these: Activations, has_fired: Flags, origin: Ints) -> None:
    """It fires on what it finds, if it still can. It may then slip out of sight itself.

    A shot gives it away only if it is fired from a hiding place.
    """
    forces, rows, ship, to = state.forces, these.rows, these.ship, these.to
    place, murky = state.place[rows], forces.board.murky
    away, hostile = forces.board.distance[to[:, None], place], forces.hostile[ship]
    hostile = hostile & state.present[rows]
    sees = away <= forces.sight[murky[place].astype(np.intp), ship[:, None]] * ~forces.cloaked
    found = state.hidden[rows] & hostile & sees
    state.hidden[rows] &= ~found
    if (fires := found.any(axis=1) & ~has_fired & these.armed).any():
        _fire_on_another(state, rows[fires], ship[fires], np.full(fires.sum(), ONE))
    watched = (hostile & (away <= forces.sight[murky[to].astype(np.intp)])).any(axis=1)
    shelters = forces.cloaked[ship] | ((forces.fog | murky[to]) & ~watched)
    for beacon in state.beacons:
        shelters &= ~state.near(beacon)[to] | (forces.cloaked[ship] & these.stays_cloaked)
    revealed = fires | (has_fired & (forces.fog | murky[origin] | forces.cloaked[ship]))
    state.hidden[rows, ship] = shelters & ~revealed & these.may_hide


def prizes(state: Playouts, rows: Ints, ship: Ints) -> Ints:
    """Its chance of taking each other ship, if it were near enough."""
    weapons = state.forces.weapons
    stamina = state.stamina[rows]
    open_to_it = (stamina > 0) & (stamina <= weapons.boarding.stamina[ship]) & ~state.hidden[rows]
    found: Ints = weapons.boarding.chance[ship] * open_to_it
    return found


def _board(state: Playouts, rows: Ints, ship: Ints, to: Ints) -> None:
    """A fight that it will win, but not at once, ends with its next activation."""
    weapons = state.forces.weapons
    forces, being_taken = state.forces, state.being_taken[rows, ship]
    near = forces.board.distance[to[:, None], state.place[rows]] <= weapons.boarding.reach[ship]
    chances = prizes(state, rows, ship) * near
    prize, roll = (chances * forces.cost).argmax(axis=1), state.boarding_roll[rows, ship]
    chance = chances[np.arange(len(rows)), prize] * (being_taken < 0)
    wins, kill = roll < chance, playout_numbers(forces.view.rules.id).kill
    _note_fortune(state, rows, ship, prize, (ONE * wins - chance) * kill // ONE)
    at_once = wins & (roll < weapons.boarding.at_once[ship, prize])
    state.being_taken[rows, ship] = np.where(wins & ~at_once, prize, -1)
    taken = np.where(at_once, prize, being_taken)
    state.stamina[rows[taken >= 0], taken[taken >= 0]] = 0
