"""The ladder: battles in order, each with one new idea and three medals."""

from functools import cache
from itertools import compress
from typing import Literal

from components.identity import BattleInfo
from components.turns import Turn
from components.victory import Beacons, Ending, Fate, Lost, Outcome
from game.catalog.fields import FileModel, Text
from game.catalog.files import DATA, read_toml, validate
from systems.core.fleets import team_of
from systems.core.state import State
from systems.objectives.score import lost_points

MEDALS = ("win", "feat", "admiral")


class Feat(FileModel):
    kind: Literal["no-losses", "by-round", "by-objective", "by-breaking", "shut-out", "take-a-ship"]
    number: int = 0

    @property
    def words(self) -> str:
        return {
            "no-losses": "Win without losing a ship",
            "by-round": f"Win by round {self.number}",
            "by-objective": "Win by the objective",
            "by-breaking": "Win by breaking the enemy",
            "shut-out": f"Win, holding their beacon points to {self.number}",
            "take-a-ship": "Win, with a capture or a surrender",
        }[self.kind]

    def is_done(self, final: State, team: int) -> bool:
        fates = [(team_of(final, ship) == team, it.fate) for ship, it in final.each(Lost)]
        ending = final.one(Outcome).ending
        match self.kind:
            case "no-losses":
                return not lost_points(final, team)
            case "by-round":
                return final.one(Turn).round <= self.number
            case "by-objective":
                return ending in (Ending.BEACON, Ending.MISSION)
            case "by-breaking":
                return ending is Ending.BROKEN
            case "shut-out":
                points = final.one(Beacons).points
                return all(it <= self.number for n, it in enumerate(points) if n != team)
            case "take-a-ship":
                return any(
                    not ours and it in (Fate.CAPTURED, Fate.SURRENDERED) for ours, it in fates
                )


class Rung(FileModel):
    scenario: str
    idea: Text
    opponent: str = "officer"
    feat: Feat

    @property
    def rulebook(self) -> str:
        return self.scenario.partition("/")[0]


@cache
def rungs() -> tuple[Rung, ...]:
    file = DATA / "ladder.toml"
    return validate(tuple[Rung, ...], read_toml(file)["rungs"], file)


def rung_of(scenario: str) -> Rung | None:
    return next((it for it in rungs() if it.scenario == scenario), None)


def medals_for(final: State, weakest_opponent: str) -> list[str]:
    """Those that the first side has earned by a battle that it has won."""
    rung = rung_of(final.one(BattleInfo).scenario)
    earned = True, rung and rung.feat.is_done(final, 0), weakest_opponent == "admiral"
    return [*compress(MEDALS, earned)] if rung else []
