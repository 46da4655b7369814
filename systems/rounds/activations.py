"""Initiative, rounds and alternating activations."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from components.dice import D6
from components.identity import BATTLE, Allegiance, BattleInfo, Id, Ship
from components.map import Moved
from components.missions import Reinforcement
from components.turns import Activated, Deploying, OrdersGiven, Turn
from components.victory import Fate, Lost
from systems.core.chance import Chance
from systems.core.events import Event, Namer
from systems.core.fleets import fighting, in_play, lose, team_of
from systems.core.mechanic import Mechanic
from systems.core.moments import Moment
from systems.core.offers import Group, Offer, Pick, only
from systems.core.orders import Order
from systems.core.state import State
from systems.core.table import Table
from systems.core.turn_order import is_under_way, may_act, next_team, open_activation, waiting
from systems.core.view import View
from systems.objectives.beacons import announce_jumps, jump_beacons
from systems.objectives.missions import arrive
from systems.objectives.reinforcements import bring_in
from systems.objectives.victory import judge_activation, judge_round


@dataclass(frozen=True)
class RoundBegan(Event):
    number: int
    first: str

    notable = True

    def tell(self, name: Namer) -> str:
        return f"Round {self.number}: {self.first} first"


@dataclass(frozen=True)
class DeploymentBegan(Event):
    first: str

    notable = True

    def tell(self, name: Namer) -> str:
        return f"Deployment: {self.first} first"


@dataclass(frozen=True)
class ActivationEnded(Event):
    public = True


@dataclass(frozen=True)
class Activate(Order):
    opens_activation = True
    counts_as_first = False
    outlasts_ship = True

    def refusal(self, view: View) -> str | None:
        if view.one(Turn).active:
            return "It is already acting"
        if not view.has(self.ship, Ship) or team_of(view, self.ship) != view.team:
            return "That is not your ship"
        if view.has(self.ship, Activated):
            return "It has acted this round"
        if may_act(view, self.ship):
            return None
        return "It is in place" if in_play(view, self.ship) else "It is not in play"

    def resolve(self, table: Table) -> None:
        open_activation(table, self.ship)
        if is_under_way(table, self.ship):
            table.announce(Moment.COMMITTED, self.ship)


@dataclass(frozen=True)
class EndActivation(Order):
    outlasts_ship = True

    def refusal(self, view: View) -> str | None:
        return None

    def resolve(self, table: Table) -> None:
        table.announce(Moment.ACTIVATION_END, self.ship)
        arrive(table, self.ship)
        table.drop(self.ship, OrdersGiven, Moved)
        table.put(self.ship, Activated(len(table.each(Activated))))
        table.update(BATTLE, Turn, active=None)
        table.emit(ActivationEnded(self.ship))
        if not judge_activation(table):
            pass_turn(table)


@dataclass(frozen=True)
class Concede(Order):
    """Every ship of its side surrenders. It has no offer, as it is for people and not for bots."""

    outlasts_ship = True

    def refusal(self, view: View) -> str | None:
        return None

    def resolve(self, table: Table) -> None:
        side = table.get(self.ship, Allegiance).side
        for ship, _ in table.each(Ship):
            if table.get(ship, Allegiance).side == side and not table.has(ship, Lost):
                table.drop(ship, Reinforcement)
                lose(table, ship, Fate.SURRENDERED, "its side concedes")
        EndActivation(self.ship).resolve(table)


def carry_out(table: Table, order: Order) -> None:
    """Resolves an order that has passed its check."""
    if order.counts_as_first:
        so_far = table.find(order.ship, OrdersGiven)
        table.put(order.ship, OrdersGiven(so_far.orders + 1 if so_far else 1))
    order.resolve(table)
    table.announce(Moment.ORDER_RESOLVED, order.ship)
    active = table.one(Turn).active
    if active and not (may_act(table, active) and _enemy_remains(table, active)):
        EndActivation(active).resolve(table)
    elif order.answers and not active:
        # Between activations, an answer can still put a ship out.
        stranded = not judge_activation(table) and not waiting(table, table.one(Turn).team)
        if stranded:
            pass_turn(table)


def _enemy_remains(state: State, ship: Id) -> bool:
    team = team_of(state, ship)
    for other in state.columns[Ship]:
        if team_of(state, other) != team and (
            in_play(state, other) or state.has(other, Reinforcement)
        ):
            return True
    return False


def prepare_ships(table: Table) -> None:
    for moment in (Moment.FITTED, Moment.BATTLE_START):
        for ship, _ in table.each(Ship):
            if not table.has(ship, Reinforcement):
                table.announce(moment, ship)


def begin_battle(table: Table) -> None:
    """A position that already has a turn is played on from as it stands."""
    if turn := table.find(BATTLE, Turn):
        table.emit(RoundBegan(BATTLE, turn.round, table.one(BattleInfo).team_name(turn.team)))
        return
    prepare_ships(table)
    announce_jumps(table)
    if placing := sorted({team_of(table, ship) for ship in table.columns[Deploying]}):
        order = _roll_initiative(table.chance, placing, table.one(BattleInfo))
        table.put(BATTLE, Turn(1, order, order[0]))
        table.emit(DeploymentBegan(BATTLE, table.one(BattleInfo).team_name(order[0])))
    else:
        _begin_round(table, 1)


def pass_deployment(table: Table) -> None:
    """Once the active ship has been placed."""
    table.update(BATTLE, Turn, active=None)
    if not table.columns[Deploying]:
        _begin_round(table, 1)
    else:
        _give_the_next_team_its_turn(table)


def _give_the_next_team_its_turn(table: Table) -> bool:
    """False if none has a ship left to act."""
    if (team := next_team(table)) is not None:
        table.update(BATTLE, Turn, team=team)
    return team is not None


def pass_turn(table: Table) -> None:
    if _give_the_next_team_its_turn(table):
        return
    for ship in fighting(table):
        if not table.has(ship, Lost):
            table.announce(Moment.ROUND_END, ship)
    table.announce(Moment.ROUND_OVER, BATTLE)
    if not judge_round(table):
        jump_beacons(table)
        _begin_round(table, table.one(Turn).round + 1)


def _begin_round(table: Table, number: int) -> None:
    for ship, _ in table.each(Activated):
        table.drop(ship, Activated)
    bring_in(table, number)
    setting = table.one(BattleInfo)
    teams = [team for team in setting.teams if waiting(table, team)]
    initiative = _roll_initiative(table.chance, teams, setting)
    table.put(BATTLE, Turn(number, initiative, initiative[0]))
    table.emit(RoundBegan(BATTLE, number, setting.team_name(initiative[0])))
    table.announce(Moment.ROUND_BEGINS, BATTLE)


def _roll_initiative(chance: Chance, teams: Sequence[int], setting: BattleInfo) -> tuple[int, ...]:
    """Highest first. Teams that tie roll again among themselves."""
    if len(teams) == 1:
        return tuple(teams)
    rolled = {team: chance.total(D6, setting.team_name(team)) for team in teams}
    return tuple(
        team
        for face in sorted(set(rolled.values()), reverse=True)
        for team in _roll_initiative(chance, [t for t in teams if rolled[t] == face], setting)
    )


def _offer_activation(view: View, ship: Id) -> Iterator[Offer]:
    about = "Teams take turns to activate one ship, until every ship has acted."
    yield Offer(view, Group.ACTIVATE, "Activate", "play", Pick.NOTHING, only(Activate(ship)), about)


def _offer_end(view: View, ship: Id) -> Iterator[Offer]:
    about = (
        "Finish this ship's turn. Its craft and boarders then act, and torpedoes aimed at it fly."
    )
    end = only(EndActivation(ship))
    yield Offer(view, Group.END, "End activation", "check", Pick.NOTHING, end, about)


ACTIVATIONS = Mechanic(
    orders=(Activate, EndActivation, Concede),
    offers={Group.ACTIVATE: _offer_activation, Group.END: _offer_end},
)
