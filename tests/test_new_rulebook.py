import os
import subprocess
import sys
from dataclasses import fields

import pytest

from game.arena.bot_battle import digest
from game.books.book import Book
from game.catalog.books import book_info
from game.catalog.files import CatalogError
from game.registry import DATA_FOLDERS, INSTALLED
from tests import toy_book
from tests.battle import test_honest_odds, test_promises, test_secrets
from tests.support.brawls import played
from tests.support.window import Player, text_faults
from tests.toy_book.components import ToyHeat
from tests.toy_book.rules import ToyVent

DUEL = "toy/duel"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(INSTALLED, "toy", "tests.toy_book")


def test_its_odds_are_honest():
    test_honest_odds.test_a_preview_is_the_distribution_of_what_play_does(DUEL, "Fire FireAll")


@pytest.mark.parametrize("seed", range(3))
def test_it_repeats_is_saved_anywhere_and_ends(seed, tmp_path):
    test_promises.test_the_same_seed_and_orders_give_the_same_battle_even_interleaved(DUEL, seed)
    test_promises.test_saving_and_loading_at_every_decision_changes_nothing(DUEL, seed)
    test_promises.test_so_does_going_through_a_file(DUEL, tmp_path)
    test_promises.test_random_play_always_ends_with_every_invariant_kept(DUEL, seed)


def test_it_is_the_same_in_another_process():
    script = (
        "from game.registry import INSTALLED; INSTALLED['toy'] = 'tests.toy_book';"
        "from tests.support.brawls import played; from game.arena.bot_battle import digest;"
        f"print(digest(played('{DUEL}', 0)))"
    )
    environment = os.environ | {"PYTHONHASHSEED": "77"}
    printed = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert printed.strip() == digest(played(DUEL, 0))


def test_it_leaks_nothing():
    test_secrets.test_changing_a_hidden_thing_changes_nothing_that_a_side_gets(DUEL, {ToyHeat})


def test_it_is_played_on_screen_against_an_officer_who_uses_its_own_order():
    player = Player().click("Skirmish").click("Toy").click("Start battle").instantly().wait()
    assert "HEAT 0" in player.text()
    while not player.battle.outcome:
        assert not text_faults(player.plain_activation().scene)
    assert (1, ToyVent) in {(side, type(order)) for side, order in player.battle.orders}
    assert not text_faults(player.click("Debrief").wait().scene)


@pytest.mark.parametrize("door", ["Rules Lab", "Shipyard"])
def test_it_has_its_tab_in_the_lab_and_the_shipyard(door):
    player = Player().click(door).click("Toy").wait()
    assert player.scene.rulebook == "toy"
    assert not text_faults(player.scene)


def test_it_has_no_voyage_as_it_gives_none():
    assert "Toy" not in Player().click("Voyage").spots()


def test_the_commands_take_it(voidhelm):
    # At 2 AU, a 1 or a 2 does nothing.
    assert voidhelm("odds toy/dart toy/dart --weapon gun --range 2 --json").json["hit"] == "2/3"
    assert voidhelm("arena toy/random --games 2 --jobs 1 --json --players officer,cadet").json
    assert "Heat" in voidhelm("show toy/dart").out


@pytest.mark.parametrize("part", [it.name for it in fields(Book)])
def test_a_part_that_is_left_out_is_named(part):
    rest = {it.name: getattr(toy_book.BOOK, it.name) for it in fields(Book) if it.name != part}
    with pytest.raises(TypeError, match=f"'{part}'"):
        Book(**rest)


def test_so_is_a_table_that_its_data_leaves_out(tmp_path, monkeypatch):
    text = (DATA_FOLDERS["toy"] / "book.toml").read_text().replace("bots = {}", "")
    (tmp_path / "book.toml").write_text(text)
    monkeypatch.setattr("game.catalog.books.DATA_FOLDERS", {"toy": tmp_path})
    with pytest.raises(CatalogError, match="bots: this key is needed"):
        book_info.__wrapped__("toy")
