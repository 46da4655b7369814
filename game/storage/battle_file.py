"""The battle file: versioned JSON with a checksum. `docs/saves.md` describes it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter

from components.identity import Id
from components.turns import Turn
from game.battle.battle import Battle
from game.battle.record import Entry, Record, Snapshot
from game.registry import RULEBOOKS
from game.storage.codec import decode_change, decode_entry, encode, encode_entry, plain_change
from game.storage.journal_blocks import JournalText, journal_entries
from game.storage.migrations import battle_to_2
from game.storage.versioned_json import UNREADABLE, FileFormat, read_limited, unreadable
from systems.core.state import Change

_FORMAT = FileFormat("battle", (battle_to_2,))
VERSION = _FORMAT.version


@dataclass(frozen=True, slots=True)
class Seat:
    player: str
    drawn: int = 0  # from the bot's own random stream


@dataclass(frozen=True, slots=True)
class Summary:
    """What a list of files shows. None of it is secret."""

    name: str
    title: str
    sides: tuple[str, ...]
    round: int
    result: str | None  # None while the battle goes on


class SavedBattle(NamedTuple):
    summary: Summary
    seats: tuple[Seat, ...]
    record: Record


class BattleEncoder:
    """Keeps a battle encoded as it goes, so that saving after an order costs only that order."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        opening = battle.opening
        changes = [plain_change(change) for change in opening.contents]
        self._fixed = _each_encoded(seed=opening.seed, opening=changes, unknown=battle.unknown)
        self._entries: list[Entry] = list(battle.journal)
        self._journal = JournalText()
        for entry in self._entries:
            self._journal.append(encode_entry(entry))
        self._latest: dict[tuple[Id, type], str] = {}
        self._take(battle.snapshot().contents)

    def _take(self, changes: Sequence[Change]) -> None:
        for change in changes:
            if change.value is None:
                self._latest.pop((change.entity, change.kind), None)
            else:
                self._latest[change.entity, change.kind] = encode(plain_change(change))

    def _catch_up(self) -> None:
        journal, entries = self._battle.journal, self._entries
        undone = set()
        while entries and (
            len(entries) > len(journal) or entries[-1] is not journal[len(entries) - 1]
        ):
            undone |= {change[:2] for report in entries.pop().reports for change in report.changes}
            self._journal.pop()
        self._take([self._battle.present(entity, kind) for entity, kind in undone])
        for entry in journal[len(entries) :]:
            entries.append(entry)
            self._journal.append(encode_entry(entry))
            self._take([change for report in entry.reports for change in report.changes])

    def encoded(self, seats: Sequence[Seat], name: str = "") -> "EncodedBattle":
        self._catch_up()
        battle = self._battle
        setting, outcome = battle.setting, battle.outcome
        result = None
        if outcome:
            winner = outcome.winner
            result = "Drawn" if winner is None else f"Won by {setting.team_name(winner)}"
        sides = tuple(side.name for side in setting.sides)
        summary = Summary(name, setting.title, sides, battle.view(0).one(Turn).round, result)
        fields = self._fixed | _each_encoded(summary=summary, seats=seats, drawn=battle.drawn)
        return EncodedBattle(fields, self._journal.items(), list(self._latest.values()))


def _each_encoded(**fields: object) -> dict[str, str]:
    return {key: encode(value) for key, value in fields.items()}


class EncodedBattle(NamedTuple):
    """A battle as text alone, which another thread can safely write."""

    fields: dict[str, str]
    journal: Sequence[str]
    latest: Sequence[str]

    def _body(self) -> bytes:
        lists = {"journal": self.journal, "latest": self.latest}
        fields = self.fields | {key: f"[{','.join(items)}]" for key, items in lists.items()}
        return ("{" + ",".join(f'"{key}":{fields[key]}' for key in sorted(fields)) + "}").encode()

    def write(self, path: Path) -> None:
        _FORMAT.write(path, self._body())

    def as_file(self) -> bytes:
        return _FORMAT.packed(self._body())


_SUMMARY, _SEATS = TypeAdapter(Summary), TypeAdapter(tuple[Seat, ...])


def read_summary(path: Path) -> Summary:
    battle = _FORMAT.read(path)
    try:
        return _SUMMARY.validate_python(battle["summary"])
    except UNREADABLE as error:
        raise unreadable(path, error) from error


def read_battle(path: Path) -> SavedBattle:
    return battle_from(read_limited(path), path)


def battle_from(raw: bytes, path: Path | str) -> SavedBattle:
    battle = _FORMAT.unpacked(raw, path)
    try:
        seed = int(battle["seed"])
        record = Record(
            opening=Snapshot(tuple(map(decode_change, battle["opening"])), seed, 0),
            unknown=tuple(map(frozenset, battle["unknown"])),
            journal=tuple(map(decode_entry, journal_entries(battle["journal"]))),
            latest=Snapshot(
                tuple(map(decode_change, battle["latest"])), seed, int(battle["drawn"])
            ),
        )
        if record.latest.setting.rulebook not in RULEBOOKS:
            raise LookupError(f"the rulebook {record.latest.setting.rulebook}")
        return SavedBattle(
            _SUMMARY.validate_python(battle["summary"]),
            _SEATS.validate_python(battle["seats"]),
            record,
        )
    except UNREADABLE as error:
        raise unreadable(path, error) from error
