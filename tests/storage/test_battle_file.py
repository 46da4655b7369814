import hashlib
import json
import lzma
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from game.ai.roster import make_bot
from game.arena.bout import play_out
from game.battle.battle import Battle
from game.battle.verification import first_difference
from game.storage import journal_blocks
from game.storage.battle_file import VERSION, Scribe, Seat, read_battle
from game.storage.codec import _descendants, stored_classes
from game.storage.disk import StorageError
from game.ui.battle.reel import Reel
from systems.core.events import Event
from systems.core.orders import Order
from tests.playing import begin, played, random_orders

FOLDER = Path(__file__).parent / "samples"
SAMPLES = sorted(FOLDER.glob("*.json.xz"))
SEATS = [Seat("human"), Seat("officer")]


@pytest.fixture
def file(tmp_path):
    Scribe(played("flotilla/duel", 1)).manuscript(SEATS).write(tmp_path / "battle.json")
    return tmp_path / "battle.json"


def resealed(file, change):
    document = json.loads(file.read_text())
    change(document["battle"])
    body = json.dumps(document["battle"], separators=(",", ":"), sort_keys=True).encode()
    file.write_text(json.dumps(document | {"checksum": hashlib.sha256(body).hexdigest()}))
    return file


@pytest.mark.parametrize("family", [Event, Order])
def test_no_two_stored_classes_share_a_name(family):
    assert len(stored_classes(family)) == len(set(_descendants(family)))


def test_a_scribe_that_follows_orders_and_undos_writes_the_same_battle(tmp_path):
    battle = begin("modules/fleet", 4)
    scribe, undone = Scribe(battle), 0
    for number, (side, order) in enumerate(random_orders(battle, 4)):
        battle.submit(side, order)
        scribe.manuscript(SEATS)
        if number % 5 == 0 and battle.can_undo(side):
            battle.undo(side)
            undone += 1
    scribe.manuscript(SEATS).write(tmp_path / "battle.json")
    record = read_battle(tmp_path / "battle.json").record
    assert undone
    assert record.journal == tuple(battle.journal)
    assert first_difference(record) is None


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: b"\xef\xbb\xbf" + text.encode(),
        lambda text: json.dumps(json.loads(text), indent=2).replace("\n", "\r\n").encode(),
        lambda text: json.dumps(json.loads(text), ensure_ascii=False).encode(),
        lambda text: json.dumps(
            json.loads(text, object_pairs_hook=lambda p: dict(p[::-1]))
        ).encode(),
        lambda text: text.replace(".0,", ",").replace(".0]", "]").encode(),
    ],
)
def test_a_file_that_an_editor_has_saved_again_still_opens(file, resave):
    original = read_battle(file)
    file.write_bytes(resave(file.read_text()))
    assert read_battle(file) == original


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda raw: raw[: len(raw) // 2], "damaged or cut short"),
        (lambda raw: raw.replace(b'"points":12', b'"points":13', 1), "do not match its checksum"),
        (lambda raw: raw.replace(b'"version":', b'"version":9', 1), "a newer Voidhelm"),
        (lambda raw: b'{"format": "other"}', "not a Voidhelm battle"),
        (lambda raw: b"[" * 100_000, "not a Voidhelm battle"),
        (lambda raw: b"\x89PNG\xff", "not a Voidhelm battle"),
        (lambda raw: b"", "not a Voidhelm battle"),
        (lambda raw: raw + b" " * 50_000_000, "limit of 50 MB"),
    ],
)
def test_a_bad_file_gets_a_clear_message_and_is_left_untouched(file, spoil, message, voidhelm):
    spoiled = spoil(file.read_bytes())
    file.write_bytes(spoiled)
    assert message in voidhelm("replay --verify", file).complaint
    assert file.read_bytes() == spoiled


def test_a_file_can_name_only_the_games_own_classes(file):
    resealed(file, lambda battle: battle["latest"].append(["battle", "Popen", {"args": "x"}]))
    with pytest.raises(StorageError, match="does not know: 'Popen'"):
        read_battle(file)


def test_verify_plays_the_orders_again(file, voidhelm):
    assert "give the same battle" in voidhelm("replay --verify", file).out
    run = voidhelm("replay --verify", resealed(file, lambda battle: battle.update(seed=2)))
    assert run.status == 1
    assert "another result" in run.err or "now refused" in run.err


def test_the_arena_records_each_game(tmp_path, voidhelm):
    folder = tmp_path / "new" / "folder"
    command = "arena flotilla/duel --players officer,random --games 2 --json --record"
    assert voidhelm(command, folder).json["games"] == 2
    assert [voidhelm("replay --verify", each).status for each in folder.iterdir()] == [0, 0]
    assert "Not a directory" in voidhelm(command, next(folder.iterdir()) / "x").complaint


def test_every_format_version_has_samples():
    assert {sample.name.split("-")[0] for sample in SAMPLES} == {
        f"v{n + 1}" for n in range(VERSION)
    }


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: sample.name)
def test_a_released_file_still_opens_is_watched_and_plays_on(sample, tmp_path):
    """The samples are never made again. If one fails, the change needs a migration."""
    (tmp_path / "sample.json").write_bytes(lzma.decompress(sample.read_bytes()))
    saved = read_battle(tmp_path / "sample.json")
    for team in (None, *saved.record.opening.setting.teams):
        reel = Reel(saved.record, team)
        reel.seek(reel.length)
        assert reel.playback.log
    battle = Battle.resume(saved.record)
    assert bool(battle.outcome) is ("replay" in sample.name)
    play_out(battle, [make_bot("random", 0, side) for side in range(len(saved.seats))])
    assert battle.outcome


def test_every_class_of_this_format_keeps_its_fields_and_gains_only_optional_ones():
    """No sample holds every class, so their names and fields are listed as released."""
    families = {family.__name__: family for family in (object, Event, Order)}
    for line in (FOLDER / f"v{VERSION}-classes.txt").read_text().splitlines():
        family, name, *released = line.split()
        present = fields(stored_classes(families[family])[name])
        required = {field.name for field in present if field.default is MISSING}
        assert required <= set(released) <= {field.name for field in present}, name


def test_a_long_journal_is_compressed_and_reads_back_whole(tmp_path, monkeypatch):
    battle = played("modules/fleet", 4)
    Scribe(battle).manuscript(SEATS).write(plain := tmp_path / "plain.json")
    monkeypatch.setattr(journal_blocks, "PLAIN_BYTES", 2_000)
    monkeypatch.setattr(journal_blocks, "_BLOCK_BYTES", 30_000)
    Scribe(battle).manuscript(SEATS).write(packed := tmp_path / "packed.json")
    assert read_battle(packed) == read_battle(plain)
    assert packed.stat().st_size < 0.6 * plain.stat().st_size
    monkeypatch.setattr(journal_blocks, "MOST_UNPACKED_BYTES", 40_000)
    with pytest.raises(StorageError, match="past the limit"):
        read_battle(packed)


def test_undoing_reaches_back_into_compressed_entries(monkeypatch):
    monkeypatch.setattr(journal_blocks, "PLAIN_BYTES", 4)
    monkeypatch.setattr(journal_blocks, "_BLOCK_BYTES", 4)
    text = journal_blocks.JournalText()
    for number in range(30):
        text.append(f"[{number}]")
    for _ in range(13):
        text.pop()
    stored = [json.loads(item) for item in text.items()]
    assert [*journal_blocks.journal_entries(stored)] == [[number] for number in range(17)]
