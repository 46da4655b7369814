import hashlib
import json
import lzma
from dataclasses import MISSING, fields
from pathlib import Path

import pytest

from components.labels import Labelled
from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out
from game.battle.battle import Battle
from game.battle.verification import first_difference
from game.storage import journal_blocks
from game.storage.battle_file import VERSION, BattleEncoder, Seat, read_battle
from game.storage.codec import _descendants, encode, stored_classes
from game.storage.disk import StorageError
from game.storage.migrations import _RENAMED_IN_2
from game.ui.battle.replay_cursor import ReplayCursor
from systems.core.events import Event
from systems.core.orders import Order
from tests.support.random_play import begin, played, random_orders
from tests.tools.stored_names import listed_names, present_names

FOLDER = Path(__file__).parent / "samples"
SAMPLES = sorted(FOLDER.glob("*.json.xz"))
SEATS = [Seat("human"), Seat("officer")]


@pytest.fixture
def file(tmp_path):
    BattleEncoder(played("flotilla/duel", 1)).encoded(SEATS).write(tmp_path / "battle.json")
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
    encoder, undone = BattleEncoder(battle), 0
    for number, (side, order) in enumerate(random_orders(battle, 4)):
        battle.submit(side, order)
        encoder.encoded(SEATS)
        if number % 5 == 0 and battle.can_undo(side):
            battle.undo(side)
            undone += 1
    encoder.encoded(SEATS).write(tmp_path / "battle.json")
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
        cursor = ReplayCursor(saved.record, team)
        cursor.seek(cursor.length)
        assert cursor.playback.log
    battle = Battle.resume(saved.record)
    assert bool(battle.outcome) is ("replay" in sample.name)
    play_out(battle, [make_bot("random", 0, side) for side in range(len(saved.seats))])
    assert battle.outcome


def test_no_stored_name_changes_without_a_migration():
    """No sample holds every class, so all that a file can name is listed."""
    present, listed = present_names(), listed_names()
    assert not listed - {*present}, "these need a new version and a migration"
    new = {name: needed for name, needed in present.items() if name not in listed}
    assert not [it for it, needed in new.items() if needed and it.split(".")[0] in listed], (
        "a new field needs a default"
    )
    assert not new, "run python -m tests.tools.stored_names"


def test_every_class_of_version_1_is_migrated_to_one_with_its_fields():
    families = {family.__name__: family for family in (object, Event, Order)}
    for line in (FOLDER / "v1-classes.txt").read_text().splitlines():
        family, name, *released = line.split()
        if name not in (
            "Beaming",
            "Tinker",
            "Posted",
            "Leg",
            "Expedition",
        ):  # never named in a file
            present = fields(stored_classes(families[family])[_RENAMED_IN_2.get(name, name)])
            required = {field.name for field in present if field.default is MISSING}
            reshaped = {"errand": "kind"} | ({"hex": "all"} if name == "Beacon" else {})
            kept = {reshaped.get(it, it) for it in released}
            assert required <= kept <= {field.name for field in present}, name


def test_rewording_every_label_changes_no_order_and_no_die(monkeypatch):
    def play():
        for scenario in ("modules/fleet", "flotilla/fleet", "void/fleet", "solar/fleet"):
            battle = begin(scenario, 1)
            play_out(battle, [make_bot("officer", 1, side) for side in (0, 1)])
            yield encode([order for _, order in battle.orders]), battle.drawn

    before = [*play()]
    for member in (it for kind in Labelled.__subclasses__() for it in kind):
        monkeypatch.setattr(member, "label", member.label[::-1])
    assert [*play()] == before


def test_a_long_journal_is_compressed_and_reads_back_whole(tmp_path, monkeypatch):
    battle = played("modules/fleet", 4)
    BattleEncoder(battle).encoded(SEATS).write(plain := tmp_path / "plain.json")
    monkeypatch.setattr(journal_blocks, "PLAIN_BYTES", 2_000)
    monkeypatch.setattr(journal_blocks, "_BLOCK_BYTES", 30_000)
    BattleEncoder(battle).encoded(SEATS).write(packed := tmp_path / "packed.json")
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
