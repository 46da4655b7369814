import contextlib
import errno
import os
from pathlib import Path

import pytest

from game.storage.autosave import Autosave
from game.storage.battle_file import Seat, read_battle
from game.storage.disk import StorageError, replace_file
from game.storage.folders import Folder, InUseError, discard, newest_first
from tests.support.random_play import begin, random_orders
from tests.tools.kill_while_saving import kill_once

SEATS = [Seat("human"), Seat("human")]


def saved(autosave):
    autosave.save(SEATS)
    while autosave.busy:
        autosave.wait()
    return autosave


def advance(battle):
    battle.submit(*next(random_orders(battle, 1)))


def test_a_full_disk_is_reported_and_the_last_good_save_stays(monkeypatch):
    battle = begin("flotilla/duel", 1)
    autosave = saved(Autosave(battle))
    good = autosave.path.read_bytes()
    advance(battle)

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with monkeypatch.context() as disk:
        disk.setattr(os, "fsync", full)
        assert "No space left" in saved(autosave).problem
    assert autosave.path.read_bytes() == good
    assert not list(autosave.path.parent.glob("*.part"))
    assert saved(autosave).problem is None
    assert len(read_battle(autosave.path).record.journal) == 2


def test_two_copies_never_share_a_file():
    first, second = (saved(Autosave(begin("flotilla/duel", 1))) for _ in range(2))
    assert first.path != second.path
    for attempt in (Autosave.reopen, discard):
        with pytest.raises(InUseError):
            attempt(first.path)
    first.close()
    assert Autosave.reopen(first.path)[2].path == first.path


def test_a_finished_battle_becomes_a_replay():
    battle = begin("flotilla/duel", 1)
    autosave = saved(Autosave(battle))
    for side, order in random_orders(battle, 1):
        battle.submit(side, order)
    saved(autosave).close()
    assert not list(Folder.AUTOSAVES.path.iterdir())
    [replay] = newest_first(Folder.REPLAYS)
    assert read_battle(replay).summary.result


@pytest.mark.parametrize("name", ["../../x", "CON", "Ωμέγα <b>", "w" * 300, ""])
def test_a_named_save_is_only_named_and_is_never_replaced(name):
    battle = begin("flotilla/duel", 1)
    autosave = Autosave(battle)
    first, second = autosave.save_as(name, SEATS), autosave.save_as(name, SEATS)
    assert set(newest_first(Folder.SAVES)) == {first, second}
    before = first.read_bytes()
    loaded, resumed, continuing = Autosave.reopen(first)
    advance(resumed)
    saved(continuing).close()
    assert (loaded.summary.name, first.read_bytes()) == (name, before)


@pytest.mark.parametrize("delay", [0.0, 0.13, 0.4])
def test_a_kill_loses_at_most_the_order_in_progress(home, delay):
    assert kill_once(home, delay) in (0, 1)


def finished(battle, autosave, seed):
    for side, order in random_orders(battle, seed):
        battle.submit(side, order)
    saved(autosave).close()
    return autosave


def test_finishing_a_restored_copy_keeps_the_first_replay():
    autosave = saved(Autosave(begin("flotilla/duel", 1)))
    autosave.close()
    backup = autosave.path.read_bytes()
    for seed in (1, 2):
        autosave.path.write_bytes(backup)
        finished(*Autosave.reopen(autosave.path)[1:], seed)
    assert len(newest_first(Folder.REPLAYS)) == 2


def test_the_last_order_is_kept_even_if_the_replay_cannot_be_written(home):
    home.mkdir()
    Folder.REPLAYS.path.write_text("a file where the folder should be")
    battle = begin("flotilla/duel", 1)
    autosave = finished(battle, Autosave(battle), 1)
    assert autosave.problem
    assert read_battle(autosave.path).summary.result


@pytest.mark.parametrize(("refusals", "left"), [(2, b"new"), (99, b"old")])
def test_a_file_that_a_scanner_holds_is_tried_again_briefly(refusals, left, tmp_path, monkeypatch):
    (file := tmp_path / "file").write_bytes(b"old")
    usual, waits = Path.replace, []

    def held(draft, target):
        if len(waits) < refusals:
            raise PermissionError(errno.EACCES, "Access is denied")
        return usual(draft, target)

    monkeypatch.setattr(Path, "replace", held)
    monkeypatch.setattr("time.sleep", waits.append)
    with contextlib.suppress(StorageError):
        replace_file(file, b"new")
    assert [it.read_bytes() for it in tmp_path.iterdir()] == [left]
    assert sum(waits) < 1
