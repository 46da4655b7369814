import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.dice import Dice
from game.catalog.files import CatalogError
from game.catalog.library import load_ship, ship_from
from game.catalog.stat_blocks import read_stat_block

FIGURES = "Crew 5, Maneuver 7, Movement 2, 3 HD (12hp), Shield 1, Morale 8"
BLOCK = f"""{FIGURES}

2 Blaster Cannon 1d8 (-1 per AU distance)

Space Torpedo 2d8 (Requires Lock, Ignores Shield, -2 per AU distance)
"""
WORDS = [*re.findall(r"\w+|\W", BLOCK), "flak", "halberd", "max", "0", "9999", "d", "x", "−", "+"]


@pytest.mark.parametrize(
    "retype",
    [
        str,
        str.upper,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace(" ", " \N{NBSP}").replace("-", "−"),
        lambda text: text.replace("1d8", "D8").replace("2 Blaster Cannon", "2x Blaster Cannons"),
        lambda text: text.replace("Crew 5,", "Crew: 5;").replace("(12hp)", "(12 HP)"),
        lambda text: f"{FIGURES}\n- 2 blasters\n- torpedo",
    ],
)
def test_the_sources_block_is_the_raider(retype):
    reading = read_stat_block(retype(BLOCK))
    looks = {"name", "hull_class", "about", "cost"}
    assert not reading.strange
    assert ship_from(reading.content).model_dump(exclude=looks) == load_ship(
        "modules/raider"
    ).model_dump(exclude=looks)


def test_a_weapon_with_other_figures_is_a_new_one():
    arms = "3 Railgun 2d6 + 1 (max 4 AU, ignores shields)\nBlaster d10 -2 per AU"
    block = f"Dread Zoë:\n{FIGURES}\n{arms}"
    ship = ship_from(read_stat_block(block).content)
    rail, blaster = (ship.new_weapons[kind] for kind in ship.weapons[2:])
    assert (ship.name, len(ship.weapons)) == ("Dread Zoë", 4)
    assert (rail.name, rail.damage, rail.reach, rail.ignores_shields) == (
        "Railgun",
        Dice(2, 6, 1),
        4,
        True,
    )
    assert (blaster.damage, blaster.range_penalty) == (Dice(1, 10), 2)


def test_what_is_not_understood_is_named(voidhelm, tmp_path):
    text = (
        BLOCK.replace("Morale 8", "Luck 3, Crew 9").replace("Requires", "Homing, Requires")
        + "Cloak"
    )
    assert read_stat_block(text).strange == ["Luck 3", "Crew 9", "Homing", "Cloak"]
    (tmp_path / "foe.txt").write_text(text)
    assert "Not understood: 'Luck 3', 'Crew 9'" in voidhelm("check", tmp_path / "foe.txt").complaint


def test_a_block_in_a_file_is_a_ship(voidhelm, tmp_path):
    (tmp_path / "Cur.txt").write_text(BLOCK)
    assert 'name = "Cur"' in voidhelm("export", tmp_path / "Cur.txt").out


def test_a_missing_figure_is_named():
    with pytest.raises(CatalogError, match="such as Movement 2"):
        read_stat_block(BLOCK.replace("Movement 2,", ""))


@settings(max_examples=300)
@given(
    st.text() | st.lists(st.sampled_from(WORDS)).map("".join), st.sampled_from(["", f"{FIGURES}\n"])
)
def test_any_text_is_a_ship_or_a_message(text, lead):
    with suppress(CatalogError):
        assert ship_from(read_stat_block(lead + text).content).cost >= 1


@settings(max_examples=300)
@given(st.text() | st.text("0123456789dD+-− "))
def test_any_text_is_dice_within_the_limits_or_a_message(text):
    try:
        dice = Dice.parse(text)
    except ValueError as error:
        assert "dice" in str(error)  # noqa: PT017
    else:
        assert 1 <= dice.number <= 100
        assert Dice.parse(str(dice)) == dice


@settings(max_examples=100)
@given(st.integers(1, 100), st.integers(2, 100), st.integers(-99, 99), st.sampled_from(["d", " D"]))
def test_dice_as_people_type_them(number, sides, bonus, letter):
    typed = f" {number}{letter}{sides} {'−' if bonus < 0 else '+'} {abs(bonus)}"
    assert Dice.parse(typed) == (number, sides, bonus)
