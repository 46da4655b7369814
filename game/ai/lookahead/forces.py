"""One team's view as arrays: each ship is a place, a speed, a stamina and its weapons."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from itertools import combinations

import numpy as np

from components.hazards import Hazards
from components.hexes import ORIGIN, Hex
from components.hull import Hull
from components.identity import BATTLE, BattleInfo, Id, Ship
from components.map import HexMap, Position
from components.missions import Goal, Reinforcement
from components.numbers import TableNumbers
from components.sight import CarriesCloak, Cloaked
from components.turns import Activated, Turn
from components.victory import Beacons, CargoPoints, Lost, RoundLimit
from components.weapons import Fired
from game.ai.beacons import usual_speed
from game.ai.lookahead.board import FASTEST, WIDEST, Ints, board_round
from game.ai.lookahead.damage import ratio, stamina_inside, stamina_of
from game.ai.lookahead.guesses import guess_at
from game.ai.lookahead.lasting_harm import is_doomed
from game.ai.lookahead.openings import pace_of
from game.ai.lookahead.settings import ONE, POINT, whole
from game.ai.lookahead.stances import fire_from
from game.ai.lookahead.weapons import Weapons
from game.ai.missions import can_take_crates
from game.ai.search_memory import SearchMemory
from game.ai.upkeep.terms import recovered
from game.ai.weights import weights_for
from systems.attacks.exposure import Contact, contact
from systems.attacks.firing import ready_guns
from systems.cargo.crates_and_survivors import crates
from systems.core.beacon_places import beacons, places_next_round
from systems.core.fleets import fighting, on_map, team_of
from systems.core.mechanic import Peril, round_end_perils
from systems.core.state import Change
from systems.core.view import View
from systems.core.what_if import next_activation
from systems.hazards.announced import marked_next_round
from systems.movement.geometry import Geometry
from systems.objectives.beacons import counting_ships
from systems.objectives.missions import missions, progress, run_of
from systems.objectives.score import points_to_break, score, starting_points
from systems.sensors.senses import senses_of

_MOST_SHIPS = 6  # of a team; any further off are left out
_GREAT = 10_000


class Forces:
    def __init__(
        self,
        view: View,
        search: SearchMemory,
        near: Id | None = None,
        styles: Sequence[Sequence[int]] = (),
    ) -> None:
        """`styles` has the odds of each style, by team. Without it, enemies fly as officers."""
        self.view = view
        seen = [it for it in fighting(view) if on_map(view, it)]
        focus = view.get(near or seen[0], Position).hex
        self.board = board = board_round(Geometry.of(view), focus)
        self.teams = len(view.one(BattleInfo).teams)
        self.styles = np.array(styles or [[1]] * self.teams, np.int32)
        self.ships = ships = self._heeded(focus)
        shown = [it for it in ships if it in seen]
        reloaded = [Change(it, Fired, None) for it in view.columns[Fired]]
        soon = next_activation(view, shown)
        readied = recovered(soon, shown)
        soon, ahead = soon.changed(reloaded), readied.changed(reloaded)
        critical = weights_for("admiral", None, view.rules.id).critical
        self._contacts = {it: contact(ahead, it, critical=critical) for it in shown}
        self._guesses = {
            it: guess_at(
                view, it, self._contacts.values(), search.where_it_may_be(view, it) or board.hexes
            )
            for it in ships
            if it not in seen
        }
        self.unseen = {ship: it.like for ship, it in self._guesses.items()}
        self.team = self._each(partial(team_of, view))
        self.cost = self._each(lambda it: view.get(it, Ship).cost)
        self.stamina = self._each(self._stamina)
        self.inside = self._each(lambda it: POINT * stamina_inside(view, self._like(it)))
        paces = {it: pace_of(ahead, it) for it in self._contacts}
        pace = {it: paces[self._like(it).id] for it in ships}
        self.slow = self._each(lambda it: min(FASTEST, pace[it].usual))
        self.speed = self._each(lambda it: min(FASTEST, pace[it].hurried))
        self.hurries = self._each(lambda it: ONE * pace[it].chance)
        self.sprint = self._each(lambda it: min(FASTEST, pace[it].sprint))
        self.run = self._each(lambda it: pace[it].run)
        self.next_fire = self._each(partial(self._next_fire, soon))
        self.pinned = self._each(lambda it: it in shown and not usual_speed(soon, it)) > 0
        self.acted = self._each(lambda it: view.has(it, Activated)) > 0
        self.doomed = self._each(partial(is_doomed, view)) > 0
        self.hidden = self._each(lambda it: it not in seen or view.has(it, Cloaked)) > 0
        self.counts = self._each(lambda it: it in counting_ships(view).values()) > 0
        self.arrives = self._each(lambda it: (view.find(it, Reinforcement) or _HERE).round)
        self.places = [[*map(board.nearest, self._places(it))] for it in ships]
        self.member = (self.team[:, None] == np.arange(self.teams)).astype(np.int32)
        self.allied = (self.team[:, None] == self.team) & ~np.eye(len(ships), dtype=np.bool_)
        self.seniority = self._each([*fighting(view), *view.columns[Reinforcement]].index)
        self.hostile = self.team[:, None] != self.team
        self._read_sight()
        likes = {it: self._like(it) for it in ships}
        strengths = {ship: it.strength for ship, it in self._guesses.items()}
        self.weapons = Weapons(view, readied, board, likes, strengths)
        self._read_objectives()

    def _each(self, measure: Callable[[Id], float]) -> Ints:
        return np.array([whole(measure(it)) for it in self.ships], np.int32)

    def _heeded(self, focus: Hex) -> list[Id]:
        view = self.view
        marked = {it for mission in missions(view) for it in mission.ships}

        def remoteness(ship: Id) -> tuple[bool, int]:
            place = view.find(ship, Position)
            return ship not in marked, focus.distance(place.hex) if place else WIDEST

        left = [*fighting(view), *view.columns[Reinforcement]]
        return [
            ship
            for team in view.one(BattleInfo).teams
            for ship in sorted((it for it in left if team_of(view, it) == team), key=remoteness)[
                :_MOST_SHIPS
            ]
        ]

    def _like(self, ship: Id) -> Contact:
        return self._contacts.get(ship) or self.unseen[ship]

    def _next_fire(self, soon: View, ship: Id) -> int:
        """What multiplies its damage in its next activation alone."""
        if not (usual := self._contacts.get(ship)) or ready_guns(soon, ship) == usual.guns:
            return ONE
        foes = [self._like(it) for it in self.ships if team_of(soon, it) != team_of(soon, ship)]
        return ratio(
            fire_from(contact(soon, ship, critical=usual.critical), foes), fire_from(usual, foes)
        )

    def _stamina(self, ship: Id) -> float:
        guess = self._guesses.get(ship)
        return POINT * max(
            1, guess.stamina if guess else stamina_of(self.view, self._contacts[ship])
        )

    def _places(self, ship: Id) -> list[Hex]:
        guess = self._guesses.get(ship)
        return guess.places if guess else [self._contacts[ship].position.hex]

    def _read_sight(self) -> None:
        view = self.view
        self.fog, nearby = view.one(HexMap).fog, view.one(TableNumbers).nebula_sight
        senses = [senses_of(view, self._like(it).id) for it in self.ships]
        # Each ship's, through fog and into a nebula.
        self.sight = np.maximum(nearby, [[it.sight for it in senses], [it.scan for it in senses]])
        if not self.fog:
            self.sight[0] = _GREAT
        cloaks = self._each(lambda it: view.has(it, CarriesCloak) or view.has(it, Cloaked)) > 0
        self.cloaked = cloaks & self.hidden
        self.may_hide = bool(self.fog or self.board.murky.any() or self.hidden.any())

    def _read_objectives(self) -> None:
        view, board, teams = self.view, self.board, range(self.teams)
        turn, self.numbers = view.one(Turn), view.one(TableNumbers)
        self.round, self.last_round = turn.round, view.one(RoundLimit).rounds
        self.rank = np.array([(*turn.initiative, *teams).index(it) for it in teams], np.int32)
        listed = beacons(view)
        self.worth = np.array([it.worth for it in listed], np.int32)
        self.beacons_now = [board.nearest(it.hex) for it in listed]
        self.beacons_next = [*map(board.nearest, places_next_round(view))]
        self.points = np.array(view.one(Beacons).points if listed else [0] * self.teams, np.int32)
        self.score = np.array([int(score(view, it)) for it in teams], np.int32)
        self.total = np.array([max(1, starting_points(view, it)) for it in teams], np.int32)
        self.to_break = np.array([math.ceil(points_to_break(view, it)) for it in teams], np.int32)
        self.loss = self._each(self._loss)
        self.half_hull = self._each(self._at_half_hull)
        aims = {it.team: it for it in missions(view)}
        self.aims = [aims[it].aim if it in aims else None for it in teams]
        counted = {t: it for t, it in aims.items() if it.goal or it.aim is Goal.SALVAGE}
        self.needed = np.array(
            [counted[t].number if t in counted else _GREAT for t in teams], np.int32
        )
        self.got_through = np.array(
            [progress(view, counted[t]) if t in counted and counted[t].goal else 0 for t in teams],
            np.int32,
        )
        self.haul = self._each(lambda it: (view.find(it, CargoPoints) or CargoPoints(0)).salvaged)
        self.salvages = self._each(self._salvages) > 0
        self.crates = np.bincount(
            np.array([*map(board.nearest, crates(view))], np.int32), minlength=len(board.hexes)
        )
        self.to_goal = np.array([self._to_goal(it) for it in self.ships], np.int32)
        self.has_missions = bool(self.salvages.any() or self.to_goal.max() >= 0)
        this_round = [round_end_perils(view, self._like(it).id) for it in self.ships]
        later = view.changed([Change(BATTLE, Hazards, marked_next_round(view))])
        next_round = [
            [it for it in round_end_perils(later, self._like(ship).id) if it.source == BATTLE]
            for ship in self.ships
        ]
        self.perils = np.array([[*map(self._harm_from, it)] for it in (this_round, next_round)])

    def _loss(self, ship: Id) -> int:
        """What its going counts towards its team's defeat."""
        cost, needed = self.view.get(ship, Ship).cost, self.to_break[team_of(self.view, ship)]
        for mission in (it for it in missions(self.view) if ship in it.ships):
            left = sum(not self.view.has(it, Lost) for it in mission.ships)
            to_do = mission.number - progress(self.view, mission)
            decisive = left - to_do + 1 if mission.team == team_of(self.view, ship) else to_do
            cost = max(cost, -(-int(needed) // max(1, decisive)))
        return cost

    def _at_half_hull(self, ship: Id) -> float:
        """Its stamina by then."""
        like = self._like(ship)
        return POINT * (stamina_inside(self.view, like) + self.view.get(like.id, Hull).maximum / 2)

    def _salvages(self, ship: Id) -> bool:
        return self.aims[team_of(self.view, ship)] is Goal.SALVAGE and can_take_crates(
            self.view, ship
        )

    def _to_goal(self, ship: Id) -> Ints:
        """From each hex, or −1 for a ship that is on no run."""
        run = run_of(self.view, ship)
        if not (run and run.goal):
            return np.full(len(self.board.hexes), -1, np.int32)
        return np.maximum(0, self.board.flight[:, self.board.nearest(run.goal)] - run.reach)

    def _harm_from(self, perils: Iterable[Peril]) -> Ints:
        found = np.zeros(len(self.board.hexes), np.int32)
        for peril in perils:
            found += whole(POINT * peril.wear) * self.board.mask(peril.hexes).astype(np.int32)
        return found

    @cached_property
    def breaking_groups(self) -> list[Ints]:
        """For each team, the least sets of its ships whose loss defeats it, as rows of 0 and 1."""
        found = []
        for team, needed in enumerate(self.to_break.tolist()):
            own, loss = np.flatnonzero(self.team == team).tolist(), self.loss.tolist()
            groups = [
                group
                for size in range(1, len(own) + 1)
                for group in combinations(own, size)
                if 0 <= sum(loss[it] for it in group) - needed < min(loss[it] for it in group)
            ]
            rows = [[ship in it for ship in range(len(loss))] for it in groups or [tuple(own)]]
            found.append(np.array(rows, np.int32))
        return found


_HERE = Reinforcement(0, Position(ORIGIN))
