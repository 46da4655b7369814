"""A referee's amendment, and the settling that follows it as it would an order."""

from dataclasses import dataclass

from components.identity import BATTLE, Id, Ship
from components.turns import Deploying, Turn
from components.victory import Fate
from systems.attacks.gunnery import gunnery_of
from systems.core.events import Event, Namer
from systems.core.fleets import lose, on_map, team_of
from systems.core.moments import Moment
from systems.core.orders import Order
from systems.core.table import Table
from systems.core.turn_order import acting_ship, may_act, waiting
from systems.core.view import View
from systems.objectives.reinforcements import bring_in
from systems.objectives.victory import judge_activation
from systems.rounds.activations import EndActivation, pass_turn


@dataclass(frozen=True)
class Amended(Event):
    words: str

    notable = True

    def tell(self, name: Namer) -> str:
        return f"Referee: {self.words}"


@dataclass(frozen=True)
class Amendment(Order):
    """The changes themselves are its first report. No rulebook lists it, so no side can give it."""

    notes: tuple[tuple[Id, str], ...]  # a team is told one only if it can see what it is about

    def refusal(self, view: View) -> str | None:
        return "Only a referee can amend"

    def resolve(self, table: Table) -> None:
        for subject, words in self.notes:
            table.emit(Amended(subject, words))
        ships = [it for it in dict(self.notes) if table.has(it, Ship)]
        if ships:
            bring_in(table, table.one(Turn).round)
        for ship in (it for it in ships if on_map(table, it)):
            table.announce(Moment.CONDITION_CHANGED, ship)
            if gunnery_of(table).whole(table, ship).out:
                lose(table, ship, Fate.OUT, "the referee rules so")
        if ships and not table.columns[Deploying]:
            _settle_the_turn(table)


def _settle_the_turn(table: Table) -> None:
    turn = table.one(Turn)
    late = {team_of(table, it) for it in table.columns[Ship] if may_act(table, it)}
    table.update(BATTLE, Turn, initiative=(*turn.initiative, *sorted(late - {*turn.initiative})))
    if turn.active and not may_act(table, turn.active):
        EndActivation(turn.active).resolve(table)
    elif not (judge_activation(table) or acting_ship(table) or waiting(table, turn.team)):
        pass_turn(table)
