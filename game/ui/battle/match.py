"""A battle with its players: whose turn it is, when the bots think, and saving as it goes."""

from collections.abc import Sequence

from game.ai.roster import HUMAN, RANKS, bot_named, bot_stream
from game.battle.battle import Battle
from game.storage.autosave import Autosave
from game.storage.battle_file import Seat
from game.storage.honours import record_win
from game.ui.battle.chores import Chore
from systems.core.orders import Order

_THINKING_SECONDS = 0.001  # in each frame


class Match:
    def __init__(self, battle: Battle, seats: Sequence[Seat], autosave: Autosave) -> None:
        self.battle, self.autosave = battle, autosave
        self.players = tuple(seat.player for seat in seats)
        self.people = [side for side, player in enumerate(self.players) if player == HUMAN]
        self._streams = [bot_stream(battle.seed, n, seat.drawn) for n, seat in enumerate(seats)]
        self._seats = list(seats)
        self._bots = {
            side: bot_named(player, self._streams[side])
            for side, player in enumerate(self.players)
            if player != HUMAN
        }
        self._thought: Chore[Order] = Chore()
        self.save()

    def team_of(self, side: int) -> int:
        return self.battle.setting.sides[side].team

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
    def acting_side(self) -> int | None:
        """Among allies who could go next, people go before bots."""
        return min(
            self.battle.sides_to_act(), key=lambda side: side not in self.people, default=None
        )

    @property
    def next_person(self) -> int:
        """Who should have the screen now, or who last did while a bot acts."""
        acted = (side for side, _ in reversed(self.battle.orders))
        sides = (self.acting_side, *acted, *self.people)
        return next((side for side in sides if side is not None and side in self.people), 0)

    def needs_curtain(self, arriving: int, leaving: int | None) -> bool:
        """With nobody leaving, as after a load, any of the others may be at the screen."""
        others = self.people if leaving is None else [leaving]
        return not all(self.battle.sees_alike(arriving, other) for other in others)

    def unwatched_from(self, team: int) -> int:
        """How many of the team's reports came before its people's last order."""
        journal, people = self.battle.journal, self.people_of(team)
        last = max((n for n, entry in enumerate(journal) if entry.side in people), default=0)
        return sum(len(entry.told[team]) for entry in journal[:last])

    def save(self) -> None:
        self.autosave.save(self._seats)
        self._honour()

    def _honour(self) -> None:
        """A win counts against the weakest of the bots that were beaten."""
        outcome, scenario, team = (
            self.battle.outcome,
            self.battle.setting.scenario,
            self.people_team,
        )
        if outcome and scenario and team is not None and outcome.winner == team:
            ranks = {
                it.partition(":")[0]
                for side, it in enumerate(self.players)
                if self.team_of(side) != team
            }
            if ranks <= {*RANKS}:
                record_win(scenario, min(ranks, key=list(RANKS).index))

    def close(self) -> None:
        """Tries once more if the last save failed: the disk may have been cleared since."""
        if self.autosave.problem:
            self.save()
        self.autosave.close()

    def save_as(self, name: str) -> None:
        self.autosave.save_as(name, self._seats)

    def let_bots_play(self, may_order: bool) -> None:
        """A bot thinks while the last order is shown and saved, and gives the next after that."""
        side = self.acting_side
        if side is None or side not in self._bots:
            return
        view = self.battle.view(side)
        self._thought.start(view, self._bots[side].think(view, side))
        if self._thought.result is None:
            self._thought.work(_THINKING_SECONDS)
        elif may_order and not self.autosave.busy:
            self.battle.submit(side, self._thought.result, self._bots[side].reason)
            self._seats[side] = Seat(self.players[side], self._streams[side].drawn)
            self._thought.start(None, None)
            self.save()
