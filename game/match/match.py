"""A battle with its players: whose turn it is, when the bots think, and saving as it goes."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from components.identity import BATTLE
from components.referee import Refereed
from components.victory import Outcome
from game.ai.by_name import HUMAN, RANKS, REMOTE, bot_names
from game.ai.own_bot import OWN_BOT, saved_name
from game.battle.battle import Battle
from game.battle.record import Record
from game.catalog.ladder import medals_for
from game.catalog.library import secret_seed
from game.match.bot_seat import BotSeat
from game.match.port import AllSeeingPort, LocalPort
from game.match.referee import Referee
from game.match.seating import Seating
from game.match.table_dice import TableDice
from game.storage.autosave import Autosave, NoAutosave
from game.storage.battle_file import Seat
from game.storage.disk import StorageError
from game.storage.wins import record_medal, record_win
from systems.core.state import Change
from systems.rounds.amendments import Amendment


class Match(Seating):
    autosave: Autosave
    table_dice: TableDice

    def __init__(self, battle: Battle, seats: Sequence[Seat], autosave: Autosave) -> None:
        self._battle, self.autosave = battle, autosave
        self.info, self.seed = battle.setting, battle.seed
        self.medals = []
        self.table_dice = TableDice(battle, self.save)
        self._seat(seats)
        self.save()

    def _seat(self, seats: Sequence[Seat]) -> None:
        self.players = tuple(seat.player for seat in seats)
        self.people = [side for side, player in enumerate(self.players) if player == HUMAN]
        self._bots = {
            side: BotSeat(self.side_port(side), seat, self.seed)
            for side, seat in enumerate(seats)
            if seat.player not in (HUMAN, REMOTE)
        }

    @classmethod
    def begin(
        cls, contents: Sequence[Change], players: Sequence[str], seed: int, saved: bool = True
    ) -> "Match":
        battle, seats = Battle.begin(contents, seed), [Seat(player) for player in players]
        return cls(battle, seats, Autosave(battle) if saved else NoAutosave(battle))

    @classmethod
    def resume(cls, path: Path) -> "Match":
        saved, battle, autosave = Autosave.reopen(path)
        if strangers := {seat.player for seat in saved.seats} - {
            HUMAN,
            REMOTE,
            OWN_BOT,
            *bot_names(),
        }:
            autosave.close()
            raise StorageError(f"{path}: this Voidhelm has no player called {min(strangers)}")
        return cls(battle, saved.seats, autosave)

    def rematch(self, players: Sequence[str], seed: int) -> "Match":
        return Match.begin(self._battle.opening.contents, players, seed)

    def port(self, team: int) -> LocalPort:
        return LocalPort(self._battle, team, self.people_of(team), self.save, self.table_dice)

    @property
    def guests(self) -> list[int]:
        return [side for side, player in enumerate(self.players) if player == REMOTE]

    def side_port(self, side: int) -> LocalPort:
        """For a bot or a guest."""
        return LocalPort(self._battle, self.team_of(side), [side], self.save)

    def spectator_port(self, team: int | None) -> LocalPort:
        """With no team, it sees everything."""
        return (
            AllSeeingPort(self._battle)
            if team is None
            else LocalPort(self._battle, team, (), self.save)
        )

    def may_act(self, side: int) -> bool:
        return side in self._battle.sides_to_act()

    @property
    def bot_to_act(self) -> bool:
        return self._acting_bot is not None

    def with_secret_dice(self, players: Sequence[str], seed: int | None = None) -> "Match":
        """A new battle from this position, as a small seed could be worked out from its rolls."""
        record, seed = self._battle.record(), secret_seed() if seed is None else seed
        begun = record.journal[1:]
        return Match.begin(
            record.position_at(len(record.journal)) if begun else record.opening.contents,
            players,
            seed,
        )

    def replay_for(self, side: int | None) -> bytes:
        """As a file in which that side is the reader's own."""
        assert self.outcome
        people = (HUMAN, REMOTE)
        seats = (
            Seat(HUMAN if n == side else REMOTE) if it.player in people else it
            for n, it in enumerate(self._seats)
        )
        return self.autosave.as_file([*seats])

    def referee(self) -> Referee:
        """Taking the seat is itself an amendment, as the referee sees everything."""
        if not self._battle.referee:
            seated = Amendment(BATTLE, ((BATTLE, "takes a seat"),))
            self._amend(seated, [Change(BATTLE, Refereed, Refereed())], self.players)
        return Referee(self._battle.record(), self.players, self._amend)

    def _amend(
        self, amendment: Amendment, changes: Sequence[Change], players: Sequence[str]
    ) -> None:
        """The bots sit down again, as their plans may no longer fit."""
        self.autosave.wait()
        self._battle.amend(amendment, changes)
        self.reseat(players)

    def reseat(self, players: Sequence[str]) -> None:
        drawn = [seat.drawn for seat in self._seats]
        for bot in self._bots.values():
            bot.close()
        self._seat([*map(Seat, players, drawn)])
        self.save()

    @property
    def outcome(self) -> Outcome | None:
        return self._battle.outcome

    def record(self) -> Record:
        assert self.outcome
        return self._battle.record()

    @property
    def acting_side(self) -> int | None:
        """Among allies who could go next, people go before bots."""
        return min(
            self._battle.sides_to_act(),
            key=lambda side: (side in self._bots, side not in self.people),
            default=None,
        )

    def needs_curtain(self, arriving: int, leaving: int | None) -> bool:
        """With nobody leaving, as after a load, any of the others may be at the screen."""
        others = self.people if leaving is None else [leaving]
        return not all(self._battle.sees_alike(arriving, other) for other in others)

    @property
    def last_person(self) -> int | None:
        given = (entry.side for entry in reversed(self._battle.journal))
        return next((side for side in given if side in self.people), None)

    @property
    def _seats(self) -> list[Seat]:
        sides = range(len(self.players))
        seats = (
            self._bots[it].seat if it in self._bots else Seat(self.players[it]) for it in sides
        )
        return [replace(it, player=saved_name(it.player)) for it in seats]

    def save(self) -> None:
        self.autosave.save(self._seats)
        self._record_win()

    def _record_win(self) -> None:
        """A win counts against the weakest of the bots that were beaten."""
        outcome, scenario, team = (
            self._battle.outcome,
            self.info.scenario,
            self.people_team,
        )
        fair = scenario and not self._battle.referee
        if outcome and fair and team is not None and outcome.winner == team:
            ranks = {
                it.partition(":")[0]
                for side, it in enumerate(self.players)
                if self.team_of(side) != team
            }
            if ranks <= {*RANKS}:
                record_win(scenario, weakest := min(ranks, key=list(RANKS).index))
                final = self._battle.view(self.people[0])
                self.medals = medals_for(final, weakest) if self.people == [0] else []
                for medal in self.medals:
                    record_medal(scenario, medal)

    def close(self) -> None:
        """Tries once more if the last save failed: the disk may have been cleared since."""
        if self.autosave.problem:
            self.save()
        self.autosave.close()
        for bot in self._bots.values():
            bot.close()

    def save_as(self, name: str) -> None:
        self.autosave.save_as(name, self._seats)

    def let_bots_play(self, may_order: bool) -> None:
        """A bot thinks while the last order is shown and saved, and gives the next after that."""
        bot = self._acting_bot
        if bot and (decision := bot.think()) and may_order and not self.autosave.busy:
            bot.give(decision)

    @property
    def _acting_bot(self) -> BotSeat | None:
        return None if (side := self.acting_side) is None else self._bots.get(side)

    def wait(self) -> None:
        """Until the last order is saved, and any bot that is to act has decided."""
        self.autosave.wait()
        if bot := self._acting_bot:
            bot.think(seconds=None)
