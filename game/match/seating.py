"""What a screen needs of a match, whether the battle is on this computer or on another."""

from abc import ABC, abstractmethod

from components.identity import BattleInfo
from components.victory import Outcome
from game.battle.record import Record
from game.match.port import Port
from game.match.table_dice import TableDice
from game.storage.autosave import Saving


class Seating(ABC):
    info: BattleInfo
    players: tuple[str, ...]
    people: list[int]  # the sides that are played at this screen
    medals: list[str]  # that the battle has earned
    autosave: Saving
    table_dice: TableDice | None = None
    all_seeing = False

    @abstractmethod
    def port(self, team: int) -> Port:
        """For the team's people, who share a screen. With none, it is a spectator's."""

    @property
    @abstractmethod
    def outcome(self) -> Outcome | None: ...

    @abstractmethod
    def record(self) -> Record:
        """It holds every secret, so it is given out only at the end."""

    @property
    @abstractmethod
    def acting_side(self) -> int | None: ...

    @property
    def last_person(self) -> int | None:
        """The side of the last person here to give an order."""
        return None

    def needs_curtain(self, arriving: int, leaving: int | None) -> bool:
        return False

    def let_bots_play(self, may_order: bool) -> None:
        return

    @abstractmethod
    def close(self) -> None: ...

    def team_of(self, side: int) -> int:
        return self.info.sides[side].team

    def people_of(self, team: int) -> list[int]:
        return [side for side in self.people if self.team_of(side) == team]

    @property
    def people_team(self) -> int | None:
        """The team of all the people, if they share one."""
        teams = {self.team_of(side) for side in self.people}
        return teams.pop() if len(teams) == 1 else None

    @property
    def hot_seat(self) -> bool:
        return len(self.people) > 1

    @property
    def next_person(self) -> int:
        """Who should have the screen now, or who last did while another acts."""
        sides = (self.acting_side, self.last_person, *self.people)
        return next((side for side in sides if side is not None and side in self.people), 0)
