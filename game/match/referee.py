"""The referee's port: the whole truth out, and amendments in."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import count, cycle
from typing import NamedTuple

from components.hexes import ORIGIN, Hex
from components.identity import BATTLE, Allegiance, BattleInfo, Id, Name, Ship
from components.map import HexMap, Position
from components.missions import Reinforcement
from components.referee import Refereed
from components.turns import AwaitingAnswer, Deploying, Turn
from components.victory import Fate
from game.ai.by_name import player_name
from game.battle.record import Record
from game.catalog.books import crew_names
from game.catalog.deployment import ship_entities
from game.catalog.designs import Design, ShipToBuild
from game.catalog.house_rules import HouseRules
from game.catalog.scenarios import MOST_SHIPS
from game.catalog.writing import free_key
from game.lab.controls import Control, controls, with_control_set
from game.lab.setup import ImpossibleError, LabSetup, Terrain, aimed_weapons
from systems.core.common_events import BotReason
from systems.core.fleets import lose, on_map
from systems.core.state import Change
from systems.core.table import Table
from systems.core.view import View
from systems.movement.paths import passable
from systems.rounds.activations import Activate, EndActivation
from systems.rounds.amendments import Amendment

Amend = Callable[[Amendment, Sequence[Change], Sequence[str]], None]


class _Draft(NamedTuple):
    view: View
    players: tuple[str, ...]
    notes: dict[object, tuple[Id, str]]  # by what was changed, so that only the last change is told


class EarlierOrder(NamedTuple):
    place: int  # in the journal
    round: int
    words: str


def _differences(before: View, after: View) -> Iterator[Change]:
    old, new = ({it[:2]: it.value for it in view.contents()} for view in (before, after))
    for key in sorted({*old, *new}, key=lambda it: (it[0], it[1].__name__)):
        if old.get(key) != new.get(key):
            yield Change(*key, new.get(key))


class Referee:
    """Changes gather in a draft, and `hand_in` makes them one amendment."""

    def __init__(self, record: Record, players: Sequence[str], amend: Amend) -> None:
        self._record, self._amend, self._steps = record, amend, [*record.steps()]
        self._drafts = [_Draft(self._steps[-1][2], tuple(players), {})]

    @property
    def view(self) -> View:
        return self._drafts[-1].view

    @property
    def players(self) -> tuple[str, ...]:
        return self._drafts[-1].players

    @property
    def notes(self) -> list[str]:
        return [words for _, words in self._drafts[-1].notes.values()]

    def view_of(self, team: int) -> View:
        """As the battle stands, without the draft."""
        told = (change for report in self._record.told(team) for change in report.changes)
        return self._record.opening_view(team).changed(told)

    def undo(self) -> None:
        self._drafts.pop()

    def hand_in(self) -> None:
        draft, changes = self._drafts[-1], [*_differences(self._drafts[0].view, self.view)]
        if draft.notes:
            self._amend(Amendment(BATTLE, tuple(draft.notes.values())), changes, draft.players)
        self._drafts = self._drafts[:1]

    def _note(self, view: View, what: object, subject: Id, words: str) -> None:
        notes = {key: it for key, it in self._drafts[-1].notes.items() if key != what}
        self._drafts.append(_Draft(view, self.players, notes | {what: (subject, words)}))

    def _setup(self, ship: Id) -> LabSetup:
        """The Lab's tools work on it."""
        here = on_map(self.view, ship)
        weapon = next((it.id for it in aimed_weapons(self.view, ship)), None) if here else None
        return LabSetup(self.view, ship, None, weapon)

    def _edited(self, change: Callable[[Table], None]) -> View:
        return LabSetup(self.view, BATTLE, None, None).edited(change).view

    def _label(self, where: Hex) -> str:
        return self.view.one(HexMap).label(where)

    def write(self, words: str) -> None:
        if words:
            self._note(self.view, len(self._drafts), BATTLE, words)

    def use_table_dice(self, on: bool) -> None:
        view = self._edited(lambda table: table.put(BATTLE, Refereed(on)))
        self._note(view, Refereed, BATTLE, f"table dice are {'on' if on else 'off'}")

    def seat(self, side: int, player: str) -> None:
        name = self.view.one(BattleInfo).sides[side].name
        self._note(
            self.view, ("seat", side), BATTLE, f"{name} is played by: {player_name(player).lower()}"
        )
        players = *self.players[:side], player, *self.players[side + 1 :]
        self._drafts[-1] = self._drafts[-1]._replace(players=players)

    def give_the_turn(self, team: int) -> None:
        view = self._edited(lambda table: table.update(BATTLE, Turn, team=team))
        self._note(view, Turn, BATTLE, f"{view.one(BattleInfo).team_name(team)} acts next")

    def controls(self, ship: Id) -> list[Control]:
        return controls(self._setup(ship), ship) if on_map(self.view, ship) else []

    def _once_placed(self) -> None:
        if self.view.each(Deploying):
            raise ImpossibleError("Wait until the ships have been placed")

    def set(self, ship: Id, control: Control, value: int) -> None:
        self._once_placed()
        view = with_control_set(self._setup(ship), ship, control, value).view
        words = f"{view.name(ship)}, {control.label}: {control._replace(value=value).reading}"
        self._note(view, (ship, control.label), ship, words)

    def move(self, ship: Id, where: Hex) -> None:
        view = self._setup(ship).moved(ship, where).view
        self._note(
            view, (ship, "move"), ship, f"{view.name(ship)} is moved to {self._label(where)}"
        )

    def turn(self, ship: Id) -> None:
        view = self._setup(ship).turned(ship, 1).view
        self._note(view, (ship, "turn"), ship, f"{view.name(ship)} is turned")

    def paint(self, where: Hex, terrain: Terrain | None) -> None:
        view = LabSetup(self.view, BATTLE, None, None).painted(where, terrain).view
        if view is not self.view:
            self._note(view, Terrain, BATTLE, "the terrain is changed")

    def add(self, side: int, design: Design, where: Hex) -> None:
        """It arrives as a reinforcement does, and its cost counts for its team."""
        self._once_placed()
        view, ships = self.view, [it for it, _ in self.view.each(Ship)]
        if not passable(view.one(HexMap), where):
            raise ImpossibleError("A ship cannot be inside a planet, or off the map")
        if len(ships) >= MOST_SHIPS:
            raise ImpossibleError(f"A battle has at most {MOST_SHIPS} ships")
        names = (design.name if n == 1 else f"{design.name} {n}" for n in count(1))
        name = next(it for it in names if it not in map(view.name, ships))
        # An id from before the referee went back is still in the log.
        ship = free_key(
            name, {BATTLE, *ships, *(it for _, _, past in self._steps for it in past.columns[Ship])}
        )
        allegiance = Allegiance(side, view.one(BattleInfo).sides[side].team)
        arrival = Reinforcement(view.one(Turn).round, Position(where, where.nearest_facing(ORIGIN)))
        house = HouseRules.in_play(view)
        order = ShipToBuild(ship, name, allegiance, cycle(crew_names()[::-1]), house.figures)
        built = *ship_entities(design, order, house), Change(ship, Reinforcement, arrival)
        self._note(view.changed(built), (ship, "add"), ship, f"{name} is added")

    def remove(self, ship: Id) -> None:
        """It counts for nothing, as if it had never been there."""
        self._once_placed()

        def take_away(table: Table) -> None:
            table.update(ship, Ship, cost=0)
            table.drop(ship, Reinforcement, AwaitingAnswer)
            lose(table, ship, Fate.WITHDRAWN, "the referee removed it")

        self._note(
            self._edited(take_away), (ship, "add"), ship, f"{self.view.name(ship)} is removed"
        )

    @cached_property
    def earlier_orders(self) -> list[EarlierOrder]:
        found = []
        for place, (entry, before, after) in enumerate(self._steps[1:], 1):

            def name(entity: Id, views: Sequence[View] = (after, before)) -> str:
                return next((it.name(entity) for it in views if it.has(entity, Name)), "Something")

            told = (
                report.event.tell(name)
                for report in entry.reports
                if not isinstance(report.event, BotReason)
            )
            assert entry.order
            plain = {Activate: "begins its activation", EndActivation: "ends its activation"}.get(
                type(entry.order)
            )
            words = None if plain else next(filter(None, told), None)
            words = words or f"{name(entry.order.ship)} {plain or 'is given an order'}"
            found.append(EarlierOrder(place, before.one(Turn).round, words))
        return found

    def go_back(self, order: EarlierOrder) -> None:
        """To just before it. The dice do not go back, and the log keeps what was undone."""
        seated = Change(BATTLE, Refereed, self.view.one(Refereed))
        view = self._steps[order.place][1].changed([seated])
        notes = self._drafts[-1].notes.items()
        kept = {key: it for key, it in notes if it[0] == BATTLE and key not in (Terrain, Turn)}
        back = {
            "back": (BATTLE, f"the battle goes back to an earlier order of round {order.round}")
        }
        self._drafts.append(_Draft(view, self.players, kept | back))
