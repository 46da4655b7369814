"""When a battle ends, and who has won it."""

from dataclasses import dataclass

from components.identity import BATTLE, BattleInfo
from components.missions import Goal, Reinforcement
from components.turns import Turn
from components.victory import Ending, Fate, Lost, Outcome, RoundLimit
from systems.core.events import Event, Namer
from systems.core.fleets import fighting, lose, team_of
from systems.core.moments import Moment
from systems.core.state import State
from systems.core.table import Table
from systems.objectives.beacons import score_beacons
from systems.objectives.missions import has_failed, is_done, missions
from systems.objectives.score import is_broken, score


@dataclass(frozen=True)
class BattleEnded(Event):
    winner: str | None

    def tell(self, name: Namer) -> str:
        return f"Victory for {self.winner}" if self.winner else "The battle is drawn"


def judge_activation(table: Table) -> bool:
    """Takes out the teams that have broken or failed. True if the battle is over."""
    if done := sorted({it.team for it in missions(table) if is_done(table, it)}):
        return _finish(table, done, Ending.MISSION)
    if not table.each(Lost):
        return False
    standing = _standing(table)
    if len(standing) <= 1:
        failed = any(
            has_failed(table, it) and not is_broken(table, it.team) for it in missions(table)
        )
        return _finish(table, standing, Ending.THWARTED if failed else Ending.BROKEN)
    beaten = [
        ship
        for ship in (*fighting(table), *table.columns[Reinforcement])
        if team_of(table, ship) not in standing
    ]
    for ship in beaten:
        table.drop(ship, Reinforcement)
        lose(table, ship, Fate.WITHDRAWN, "its fleet has broken")
    # Their going may finish another team's mission.
    return bool(beaten) and judge_activation(table)


def judge_round(table: Table) -> bool:
    """Scores the round. True if the battle is over."""
    if judge_activation(table):
        return True
    if (holder := score_beacons(table)) is not None:
        return _finish(table, [holder], Ending.BEACON)
    if table.one(Turn).round < table.one(RoundLimit).rounds:
        return False
    standing, aims = _standing(table), {it.team: it.aim for it in missions(table)}
    if survivors := [team for team in standing if aims.get(team) is Goal.SURVIVE]:
        return _finish(table, _leaders(table, survivors), Ending.MISSION)
    in_time = [team for team in standing if aims.get(team) in (None, Goal.SALVAGE)]
    ending = Ending.THWARTED if len(in_time) == 1 else Ending.ROUND_LIMIT
    return _finish(table, _leaders(table, in_time or standing), ending)


def _leaders(state: State, teams: list[int]) -> list[int]:
    scores = {team: score(state, team) for team in teams}
    return [team for team in teams if scores[team] == max(scores.values())]


def _standing(state: State) -> list[int]:
    failed = {mission.team for mission in missions(state) if has_failed(state, mission)}
    return [
        team
        for team in state.one(BattleInfo).teams
        if not (is_broken(state, team) or team in failed)
    ]


def _finish(table: Table, leaders: list[int], ending: Ending) -> bool:
    winner = leaders[0] if len(leaders) == 1 else None
    exact = (score(table, team) for team in table.one(BattleInfo).teams)
    # Whole scores stay whole, as JSON tools rewrite 10.0 as 10 and that would fail a checksum.
    scores = tuple(int(each) if each.denominator == 1 else round(float(each), 2) for each in exact)
    table.announce(Moment.BATTLE_OVER, BATTLE)
    table.put(BATTLE, Outcome(winner, ending, scores))
    name = None if winner is None else table.one(BattleInfo).team_name(winner)
    table.emit(BattleEnded(BATTLE, name))
    return True
