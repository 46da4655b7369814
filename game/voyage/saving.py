"""A voyage on disk: saved after every option, with any battle in hand saved beside it."""

import hashlib
import os
from collections.abc import Generator, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock

from components.crew import Crew
from components.hull import Hull
from components.identity import Name
from components.voyage import Logbook
from game.battle.battle import Battle
from game.battle.record import Record, Snapshot
from game.match.match import Match
from game.match.worker import awaiting, in_worker
from game.storage.autosave import VoyageBattleAutosave
from game.storage.battle_file import Seat, read_battle, read_summary
from game.storage.codec import encode
from game.storage.disk import StorageError, delete_file, retry_if_held
from game.storage.folders import Folder, claim, claim_if_writable, discard, newest_first, saved_at
from game.storage.voyage_file import read_voyage, write_voyage
from game.voyage.battle_setup import BattleSetup
from game.voyage.voyage import Voyage, officers_orders
from systems.core.common_events import BotReason
from systems.core.orders import Order
from systems.core.state import Change
from systems.voyage.options import VoyageOption


def _state_digest(voyage: Voyage) -> str:
    state = voyage.table.one(Logbook), voyage.seed, voyage.rulebook
    return hashlib.sha256(encode(state).encode()).hexdigest()[:16]


def _battle_path(file: Path, voyage: Voyage) -> Path:
    """It is named for the voyage's state too, so that it can never be taken for another."""
    return Folder.VOYAGES.path / "battles" / f"{file.stem[:60]}-{_state_digest(voyage)}.json"


def _is_battle_of(path: Path, setup: BattleSetup) -> bool:
    """It has the same dice, and began with the same ships as they were then."""

    def fleet(contents: Iterable[Change]) -> set[Change]:
        own = {*setup.ships.values()}
        return {it for it in contents if it.entity in own and it.kind in (Name, Hull, Crew)}

    with suppress(StorageError):
        opening = read_battle(path).record.opening
        return opening.seed == setup.seed and fleet(opening.contents) == fleet(setup.contents)
    return False


def _play_on(snapshot: Snapshot) -> list[tuple[int, Order, BotReason | None]]:
    return officers_orders(Battle(snapshot))


class VoyageSave:
    """Play goes on when a write fails. `problem` then says why, until one succeeds."""

    def __init__(self, voyage: Voyage, own: tuple[Path, BaseFileLock | None] | None = None) -> None:
        self.voyage = voyage
        self.path, self._lock = own or (
            Folder.VOYAGES.fresh_path(f"{voyage.rulebook} {voyage.seed}"),
            None,
        )
        self.problem: str | None = None
        self._battle: tuple[Battle, Sequence[Seat]] | None = None

    @classmethod
    def reopen(cls, path: Path) -> "VoyageSave":
        """A file from elsewhere is only read, and the voyage goes on in a copy."""
        own = Folder.VOYAGES.holds(path) or Folder.LOGBOOKS.holds(path)
        lock = claim_if_writable(path) if own else None
        try:
            voyage_save = cls(Voyage(read_voyage(path)), (path, lock) if own else None)
        except StorageError:
            if lock:
                lock.release()
            raise
        if not own:
            voyage_save.save()
        voyage_save._adopt_battle()
        return voyage_save

    def _adopt_battle(self) -> None:
        """A battle's file bears its voyage's name, so one that was renamed has left it behind."""
        own = self._battle_path
        if not self.voyage.encounter or own.exists():
            return
        others = {it.stem[:60] for it in newest_first(Folder.VOYAGES)} - {self.path.stem[:60]}
        unowned = (
            it for it in own.parent.glob("*.json") if it.stem.rpartition("-")[0] not in others
        )
        setup = self.voyage.battle_setup()
        if left := max(
            (it for it in unowned if _is_battle_of(it, setup)), key=saved_at, default=None
        ):
            with suppress(OSError):
                retry_if_held(lambda: left.rename(own))

    def save(self) -> None:
        try:
            self._lock = self._lock or claim(self.path)
            write_voyage(self.path, self.voyage.saved())
            if self.voyage.ending and not Folder.LOGBOOKS.holds(self.path):
                filed = Folder.LOGBOOKS.path / self.path.name
                if os.path.lexists(filed):
                    filed = Folder.LOGBOOKS.fresh_path(self.path.stem)
                write_voyage(filed, self.voyage.saved())
                discard(self.path, self._lock)
                self.path, self._lock = filed, None
            self.problem = None
        except StorageError as error:
            self.problem = str(error)

    def take(self, option: VoyageOption) -> None:
        self.voyage.take(option)
        self.save()

    @property
    def _battle_path(self) -> Path:
        return _battle_path(self.path, self.voyage)

    @property
    def mid_battle(self) -> bool:
        return self._battle is not None or self._battle_path.exists()

    def battle(self) -> tuple[Battle, Sequence[Seat]]:
        """The one that is waiting, from wherever it was left."""
        if self._battle is None and self._battle_path.exists():
            saved = read_battle(self._battle_path)
            self._battle = Battle.resume(saved.record), saved.seats
        elif self._battle is None:
            battle_setup = self.voyage.battle_setup()
            seats = [Seat(it) for it in battle_setup.players]
            self._battle = Battle.begin(battle_setup.contents, battle_setup.seed), seats
        return self._battle

    def autosave(self) -> VoyageBattleAutosave:
        filed = False
        with suppress(StorageError):
            filed = bool(read_summary(self._battle_path).result)
        return VoyageBattleAutosave(self.battle()[0], self._battle_path, filed)

    def match(self) -> Match:
        return Match(*self.battle(), self.autosave())

    @property
    def battle_is_over(self) -> bool:
        return self.battle()[0].outcome is not None

    def leave_to_officers(self) -> Generator[None, None, bool]:
        """They decide in the worker, and their orders are then given here, a few at a time."""
        battle = self.battle()[0]

        def follow() -> Generator[None, None, bool]:
            for given in (yield from awaiting(in_worker(_play_on, battle.snapshot()))):
                battle.submit(*given)
                yield
            return True

        return follow()

    def restart_battle(self) -> None:
        """For when its file is damaged, which is set aside."""
        with suppress(OSError):
            self._battle_path.rename(self._battle_path.with_suffix(".damaged"))

    def settle(self) -> Record:
        """The battle's file goes only once the voyage's has the result."""
        (battle, seats), spent, autosave = self.battle(), self._battle_path, self.autosave()
        autosave.save(seats)
        autosave.close()
        self._battle = None
        self.voyage.settle(battle)
        self.save()
        if not self.problem:
            with suppress(StorageError):
                delete_file(spent)
        return battle.record()

    def close(self) -> None:
        if self.problem:
            self.save()
        if self._lock:
            self._lock.release()
