"""Many rough continuations of one position, side by side, and the rough rules that they go by."""

from typing import Any, NamedTuple

import numpy as np

from components.missions import Goal
from components.turns import Turn
from game.ai.lookahead.board import SIGHTINGS, Flags, Ints
from game.ai.lookahead.forces import Forces
from game.ai.lookahead.settings import ONE, PLAYOUT_MODEL, POINT, learned, playout_numbers
from game.ai.search_memory import SearchMemory
from systems.core.beacon_places import beacons
from systems.core.view import View

_AT_THE_LIMIT = {Goal.SURVIVE: 2, None: 1, Goal.SALVAGE: 1}  # any other mission has failed
_FINEST = 1 << 24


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


class Playouts:
    """Each array has a row for each playout. Rows with the same `luck` meet the same dice."""

    def __init__(self, forces: Forces, luck: Ints, seed: int) -> None:
        self.forces, self._weapons, self._luck = forces, forces.weapons, luck
        self._spread = np.array(learned(PLAYOUT_MODEL, forces.view.rules.id)["damage"], np.int32)
        self._dice, rows = np.random.PCG64(seed), len(luck)

        def copies(values: Any) -> Any:
            return np.repeat(np.asarray(values)[None], rows, axis=0)

        self.stamina: Ints = copies(forces.stamina)
        self.acted: Flags = copies(forces.acted)
        self.hidden: Flags = copies(forces.hidden)
        self.counts: Flags = copies(forces.counts)
        self.points: Ints = copies(forces.points)
        self.haul: Ints = copies(forces.haul)
        self.got_through: Ints = copies(forces.got_through)
        self.rank: Ints = copies(forces.rank)
        self.crates: Ints = copies(forces.crates if forces.salvages.any() else [])
        self.gone: Flags = np.zeros_like(self.acted)  # by getting through
        self.has_moved: Flags = np.zeros_like(self.acted)  # at any time in the playout
        self._exposure = np.full_like(self.stamina, ONE)  # to damage, once it has moved
        self._has_moved_again: Flags = np.zeros_like(self.acted)
        # By attacker and target, until the target's second activation.
        self.attacks = np.zeros((*self.acted.shape, len(forces.ships)), np.int32)
        self._being_taken = np.full_like(self.stamina, -1)  # by each ship's boarders
        self.winner = np.full(rows, -1, np.int32)
        self.fortune = np.zeros(rows, np.int64)  # the damage by which the dice have helped its team
        self.last = np.full(rows, forces.rank[forces.view.one(Turn).team] - 1, np.int32)
        guesses = self.roll(len(forces.ships))
        self.place: Ints = np.stack(
            [np.array(it, np.int32)[guesses[:, n] % len(it)] for n, it in enumerate(forces.places)],
            1,
        )
        self.style = self._drawn_styles()  # by team
        self.round = forces.round
        self.beacons, self.beacons_next = forces.beacons_now, forces.beacons_next
        self._roll_for_the_round()

    @classmethod
    def of(cls, view: View, rows: int = 1, seed: int = 0) -> "Playouts":
        return cls(Forces(view, SearchMemory()), np.arange(rows, dtype=np.int32), seed)

    def roll(self, columns: int, sides: int = _FINEST) -> Ints:
        """From 0. Each column covers its range evenly, so that fewer playouts tell as much."""
        count = int(self._luck.max()) + 1
        raw = (self._dice.random_raw((2, count, columns)) % np.uint64(_FINEST)).astype(np.int64)
        even = (raw[0].argsort(axis=0, kind="stable") * _FINEST + raw[1]) // count
        rolls: Ints = (even * sides // _FINEST).astype(np.int32)[self._luck]
        return rolls

    def _drawn_styles(self) -> Ints:
        bounds = self.forces.styles.cumsum(axis=1)
        draws = self.roll(self.forces.teams, ONE) * bounds[:, -1] // ONE
        found: Ints = (draws[:, :, None] >= bounds).sum(axis=2)
        return found

    def _roll_for_the_round(self) -> None:
        forces, ships = self.forces, len(self.forces.ships)
        self._attack_roll, self._boarding_roll = self.roll(ships, ONE), self.roll(ships, ONE)
        self.engine_roll = self.roll(ships, ONE)
        self.speed = np.where(self.engine_roll < forces.hurries, forces.speed, forces.slow)

    @property
    def present(self) -> Flags:
        return (self.stamina > 0) & (self.forces.arrives <= self.round) & ~self.gone

    @property
    def scoring(self) -> bool:
        return bool(self.beacons) and self.round >= self.forces.numbers.beacon_first_round

    @property
    def peril(self) -> Ints:
        """The harm to each ship in each hex, as this round ends."""
        found: Ints = self.forces.perils[min(1, self.round - self.forces.round)]
        return found

    @property
    def progress(self) -> Ints:
        """Towards each team's mission, if it is one that is counted."""
        held: Ints = (self.haul * (self.stamina > 0) * self.forces.salvages) @ self.forces.member
        return self.got_through + held

    @property
    def points_short(self) -> Ints:
        """Of a win on beacons, for each team."""
        numbers, ranked = self.forces.numbers, np.sort(self.points, axis=1)
        best_other = np.where(self.points == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:])
        total = np.maximum(numbers.beacon_goal, best_other + numbers.beacon_lead)
        short: Ints = np.maximum(0, total - self.points)
        return short

    @property
    def score(self) -> Ints:
        forces = self.forces

        def conceded(stamina: Ints) -> Ints:
            halves = np.where(stamina == 0, 2, stamina <= forces.half_hull)
            found: Ints = forces.cost * halves @ forces.member // 2
            return found

        lost = conceded(self.stamina) - conceded(forces.stamina)
        points = (self.points - forces.points) * forces.total * forces.numbers.beacon_percent // 100
        total: Ints = forces.score + points + lost.sum(axis=1, keepdims=True) - lost
        return total

    def near(self, beacon: int) -> Flags:
        found: Flags = self.forces.board.distance[beacon] <= self.forces.numbers.beacon_reach
        return found

    def open_sides(self, rows: Ints, ship: Ints, foes: Ints) -> Ints:
        """Bits for the sides of each foe from which the ship's attack would be crossfire."""
        forces = self.forces
        assert self._weapons.flanks
        allies = (self.present & ~self.hidden)[rows] & forces.allied[ship]
        at = self.place.take(foes + rows * len(forces.ships)) * len(forces.board.hexes)
        found = np.zeros_like(at, np.int32)
        for place, helps in zip(self.place[rows].T, allies.T, strict=True):
            if helps.any():
                found |= self._weapons.flanks.facing.take(at + place) * helps
        return found

    def attack_odds(self, these: Activations) -> tuple[Ints, Ints]:
        """The damage to expect, and the chance of any."""
        forces, (rows, ship, to, target, shoots_first, *_) = self.forces, these
        start = self.place[rows, ship]
        origin = np.where(shoots_first, start, to)
        seen = forces.board.sighting[origin, self.place[rows, target]]
        entry = (ship * len(forces.ships) + target) * SIGHTINGS + seen
        present = self._weapons.present[ship, target, origin]
        defence = np.where(self.has_moved[rows, target], self._exposure[rows, target], present)
        factor = defence * these.dealt // ONE * self._working(rows, ship) // ONE
        wear = self._weapons.wear.take(entry) * self._weapons.boost[ship] // ONE * factor // ONE
        lands = np.clip(self._weapons.lands.take(entry) * factor // ONE, 1, ONE)
        if self._weapons.flanks:
            side = self._weapons.flanks.side[self.place[rows, target], origin]
            crossed = side & self.open_sides(rows, ship, target)
            wear = np.where(crossed, wear * self._weapons.crossfire[ship, target] // ONE, wear)
        hurry = np.maximum(0, forces.board.flight[start, to] - forces.slow[ship])
        cost = playout_numbers(forces.view.rules.id).haste * hurry
        return np.maximum(wear // 2, wear - cost), lands

    def _working(self, rows: Ints, ship: Ints) -> Ints | int:
        """The share of its guns that harm inside the hull has left it."""
        if not (crippling := playout_numbers(self.forces.view.rules.id).crippling):
            return ONE
        harm = np.maximum(0, self.forces.inside[ship] - self.stamina[rows, ship])
        found: Ints = np.maximum(0, ONE - crippling * harm // POINT)
        return found

    def activate(self, these: Activations) -> None:
        forces, (rows, ship, to, target, *_) = self.forces, these
        (wear, lands), chased = self.attack_odds(these), ~self.has_moved[rows, ship]
        sharing = (self.place[rows] == to[:, None]) & self.counts[rows] & self.present[rows]
        sharing[np.arange(len(rows)), ship] = False
        self.place[rows, ship], self.counts[rows, ship] = to, ~sharing.any(axis=1)
        self.acted[rows, ship] = self.has_moved[rows, ship] = True
        self._has_moved_again[rows, ship] = ~chased
        usual = np.where(these.armed, self._weapons.evasion[ship], ONE)
        self._exposure[rows, ship] = np.where(these.taken, these.taken, usual)
        self.attacks[rows, ship, target] += (wear > 0) & ~self._has_moved_again[rows, target]
        self.last[rows] = self.rank[rows, forces.team[ship]]
        dealt = self._roll_damage(these, wear, lands)
        spare = (dealt - self.stamina[rows, target]) * self._weapons.spare[ship] // ONE
        self._harm(rows, target, dealt)
        if (left := spare > 0).any():
            self._fire_on_another(rows[left], ship[left], ONE * spare[left] // wear[left])
        if forces.may_hide:
            self._look_around(these, wear > 0)
        if self._weapons.drones.any():
            drones = self._weapons.drones[ship] * ~self.hidden[rows, ship, None]
            self._harm_the_weakest(rows, drones)
        if self._weapons.inbound.any():
            strikes = chased * (self.engine_roll[rows, ship] % 2)  # half are outrun or shot down
            self._harm(rows, ship, self._weapons.inbound[ship] * strikes)
        if self._weapons.boards:
            self._board(rows, ship, to)
        if forces.salvages.any():
            takes = forces.salvages[ship] & (self.crates[rows, to] > 0)
            self.crates[rows, to] -= takes
            self.haul[rows, ship] += takes
        if forces.has_missions:
            self.gone[rows, ship] = arrived = forces.to_goal[ship, to] == 0
            self.got_through[rows, forces.team[ship]] += arrived
        self._judge()

    def _roll_damage(self, these: Activations, wear: Ints, lands: Ints) -> Ints:
        rows, ship, _, target, *_ = these
        kill = playout_numbers(self.forces.view.rules.id).kill
        margin = lands - 1 - self._attack_roll[rows, ship]
        falls = wear * self._spread[:, None] // lands
        fall = np.maximum(0, margin) * len(falls) // lands, np.arange(len(rows))
        stamina = np.maximum(1, self.stamina[rows, target])
        worths = np.where(falls < stamina, falls, stamina + kill)
        usual = worths.sum(axis=0) * lands // (ONE * len(falls))
        self._note_fortune(rows, ship, target, worths[fall] * (margin >= 0) - usual)
        dealt: Ints = falls[fall] * (margin >= 0)
        return dealt

    def _note_fortune(self, rows: Ints, ship: Ints, target: Ints, surplus: Ints) -> None:
        own = self.forces.member[:, self.forces.view.team]
        self.fortune[rows] += (own[ship] - own[target]) * surplus

    def _harm(self, rows: Ints, ship: Ints, damage: Ints) -> None:
        self.stamina[rows, ship] = np.maximum(0, self.stamina[rows, ship] - damage)

    def _fire_on_another(self, rows: Ints, ship: Ints, share: Ints) -> None:
        forces, place, each = self.forces, self.place[rows], np.arange(len(rows))
        seen = forces.board.sighting[place[each, ship, None], place]
        wear = self._weapons.wear[ship[:, None], np.arange(len(forces.ships)), seen]
        self._harm_the_weakest(rows, wear * share[:, None] // ONE)

    def _harm_the_weakest(self, rows: Ints, wear: Ints) -> None:
        """`wear` is by playout and foe."""
        wear = wear * (self.present[rows] & ~self.hidden[rows])
        foe = (ONE * wear // (self.stamina[rows] + 1)).argmax(axis=1)
        self._harm(rows, foe, wear[np.arange(len(rows)), foe])

    def _look_around(self, these: Activations, has_fired: Flags) -> None:
        """It fires on what it finds, if it still can. Otherwise it may slip out of sight itself."""
        forces, rows, ship, to = self.forces, these.rows, these.ship, these.to
        place, murky = self.place[rows], forces.board.murky
        away, hostile = forces.board.distance[to[:, None], place], forces.hostile[ship]
        hostile = hostile & self.present[rows]
        sees = away <= forces.sight[murky[place].astype(np.intp), ship[:, None]] * ~forces.cloaked
        found = self.hidden[rows] & hostile & sees
        self.hidden[rows] &= ~found
        if (fires := found.any(axis=1) & ~has_fired & these.armed).any():
            self._fire_on_another(rows[fires], ship[fires], np.full(fires.sum(), ONE))
        watched = (hostile & (away <= forces.sight[murky[to].astype(np.intp)])).any(axis=1)
        shelters = forces.cloaked[ship] | ((forces.fog | murky[to]) & ~watched)
        for beacon in self.beacons:
            shelters &= ~self.near(beacon)[to] | (forces.cloaked[ship] & these.stays_cloaked)
        self.hidden[rows, ship] = shelters & ~has_fired & ~fires

    def prizes(self, rows: Ints, ship: Ints) -> Ints:
        """Its chance of taking each other ship, if it were near enough."""
        stamina = self.stamina[rows]
        open_to_it = (
            (stamina > 0) & (stamina <= self._weapons.boarding.stamina[ship]) & ~self.hidden[rows]
        )
        found: Ints = self._weapons.boarding.chance[ship] * open_to_it
        return found

    def _board(self, rows: Ints, ship: Ints, to: Ints) -> None:
        """A fight that it will win, but not at once, ends with its next activation."""
        forces, being_taken = self.forces, self._being_taken[rows, ship]
        near = (
            forces.board.distance[to[:, None], self.place[rows]]
            <= self._weapons.boarding.reach[ship]
        )
        chances = self.prizes(rows, ship) * near
        prize, roll = (chances * forces.cost).argmax(axis=1), self._boarding_roll[rows, ship]
        chance = chances[np.arange(len(rows)), prize] * (being_taken < 0)
        wins, kill = roll < chance, playout_numbers(forces.view.rules.id).kill
        self._note_fortune(rows, ship, prize, (ONE * wins - chance) * kill // ONE)
        at_once = wins & (roll < self._weapons.boarding.at_once[ship, prize])
        self._being_taken[rows, ship] = np.where(wins & ~at_once, prize, -1)
        taken = np.where(at_once, prize, being_taken)
        self.stamina[rows[taken >= 0], taken[taken >= 0]] = 0

    def _judge(self) -> None:
        forces = self.forces
        broken = ((self.stamina == 0) * forces.loss) @ forces.member >= forces.to_break
        if forces.teams > 2:
            self.stamina *= ~broken[:, forces.team]
        self._declare(~broken & (broken.sum(axis=1, keepdims=True) == forces.teams - 1))
        if forces.has_missions:
            self._declare(self.progress >= forces.needed)

    def _declare(self, wins: Flags) -> None:
        self.winner = np.where(
            (self.winner < 0) & wins.any(axis=1), wins.argmax(axis=1), self.winner
        ).astype(np.int32)

    def end_round(self) -> None:
        forces = self.forces
        if self.peril.any():
            harm = self.peril[np.arange(len(forces.ships)), self.place] * self.present
            self.stamina -= np.minimum(self.stamina, harm)
            self._judge()
        if self.scoring:
            self._score_beacons()
        if self.round == forces.last_round:
            precedence = np.array([_AT_THE_LIMIT.get(it, 0) for it in forces.aims]) << 20
            standing = self.present @ forces.member > 0
            self._declare(_sole_leader(standing * (precedence + self.score)))
        self.round += 1
        self.beacons = self.beacons_next
        self.beacons_next = self._jumped() if self.scoring else self.beacons
        self.acted[:], self.last[:] = False, -1
        self.rank = self.roll(forces.teams).argsort(axis=1, kind="stable").astype(np.int32)
        self._roll_for_the_round()

    def _jumped(self) -> list[int]:
        """Past the places that are shown, a jump is taken to be a sixth of a turn round the map."""
        board, turn = self.forces.board, (1, 5)[int(self._dice.random_raw()) % 2]
        listed = zip(self.beacons, beacons(self.forces.view), strict=True)
        return [
            board.nearest(board.hexes[at].turned(turn)) if it.jumps else at for at, it in listed
        ]

    def _score_beacons(self) -> None:
        forces = self.forces
        counting = forces.cost * (self.counts & self.present & ~self.hidden)
        for beacon, worth in zip(self.beacons, forces.worth, strict=True):
            there = counting * self.near(beacon)[self.place]
            self.points += worth * _sole_leader(there @ forces.member)
        self._declare(self.points_short == 0)


def _sole_leader(figures: Ints) -> Flags:
    leads = figures == figures.max(axis=1, keepdims=True)
    found: Flags = leads & (leads.sum(axis=1, keepdims=True) == 1)
    return found
