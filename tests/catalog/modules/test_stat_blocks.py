import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.dice import Dice
from game.catalog.files import CatalogError
from game.catalog.library import load_ship, ship_from
from game.catalog.modules.stat_blocks import read_stat_block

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
        lambda text: "; ".join(filter(None, text.splitlines())),
        lambda text: ". ".join(filter(None, text.splitlines())) + ".",
        lambda text: text.replace(FIGURES, FIGURES.replace(", ", "\n")),
        lambda text: text.replace(FIGURES, FIGURES.replace(",", "")),
        *(
            lambda text, it=it: text.replace(", ", it, 5)
            for it in ("\t", " | ", " / ", " · ", " – ")
        ),
        lambda text: re.sub(r"([A-Z][a-z]+|HD)", r"**\1**", text),
        lambda text: re.sub(r"(?m)^(?=.)", "> ", text),
        lambda text: text.replace("\n2", "\n1. 2").replace("\nSpace", "\n2. Space"),
        lambda text: text.replace("\n2", "\n+ 2").replace("\nSpace", "\n◦ Space"),
        lambda text: text.replace("\n2", "\nWeapons: 2").replace("\n\nSpace", ", Space"),
        lambda text: text.replace("\n2", "\n## Weapons\n2").replace("\nSpace", "\nWeapon: Space"),
        lambda text: text.replace("(", "[").replace(")", "]"),
        lambda text: text.replace(" (Requires", "\n    (Requires"),
        lambda text: "\n".join(text.splitlines()[::-1]),
        *(
            lambda text, it=it: text.replace(FIGURES, it)
            for it in (
                f"Raider: {FIGURES}",
                f"Name: Raider\n{FIGURES}",
                f"Raider ({FIGURES.replace('3 HD (12hp)', 'HD 3, HP 12')})",
                "5 crew, Maneuverability 7, Speed 2 AU, 3HD, Hull Points 12, Shields 1, Morale 8",
                "| Crew | Manoeuvre | Move | HD | HP | Shield | Morale |\n|--|--|--|--|--|--|--|\n"
                "| 5 | 7 | 2 | 3 | 12 | 1 | 8 |",
                "Crew\t5\nManeuver\t7\nMovement\t2\nHit Dice\t3\nHull\t12\nShield\t1\nMorale\t8",
            )
        ),
        *(
            lambda text, it=it: text.replace("2 Blaster Cannon 1d8", it)
            for it in (
                "Blaster Cannon x2 1d8",
                "Blaster Cannon ×2: 1d8",
                "Blaster Cannon (x2) 1d8",
                "Blaster Cannon (2) 1d8",
                "Blaster Cannon 1d8 x2",
                "Two Blaster Cannons 1d8",
                "A pair of blasters, 1d8 each",
                "2 × Blaster Cannon (1d8)",
                "2 Blaster Cannon 1d8 damage",
                "2 Blaster Cannon, damage: 1d8",
                "Blaster\nBlaster",
            )
        ),
        *(
            lambda text, it=it: text.replace("Space Torpedo 2d8", it)
            for it in (
                "Space Torpedo – 2d8",
                "Space Torpedo 2 d8",
                "Torpedoes: 2d8",
                "1 torpedo tube",
            )
        ),
    ],
)
def test_the_sources_block_is_the_raider(retype):
    reading = read_stat_block(retype(BLOCK))
    looks = {"name", "hull_class", "about", "cost"}
    assert not reading.strange
    reading.content["weapons"].sort()
    raider = load_ship("modules/raider").model_dump(exclude=looks)
    assert ship_from(reading.content).model_dump(exclude=looks) == raider


@pytest.mark.parametrize(
    "line",
    [
        "Treasure 3d6",
        "Weapons:\nTreasure 3d6",
        "No. appearing: 1d4",
        "Blaster Cannon 2 d8",
        "Blaster Cannon 2 1d8",
        "Blaster Cannon 2",
        "Blaster Cannons 1d8",
        "Twin Blasters 1d8",
        "Space Torpedo (4)",
        "2 Blasters x3",
        "21 Blasters",
        "Blaster 1d8 +2 to hit",
        "Railgun",
        "Railgun 20d20",
        "Laser drone 2d8",
        "Drones: 2 Shield",
        "Shield 2",
    ],
)
def test_what_could_be_read_in_two_ways_is_named_and_never_guessed(line, voidhelm, tmp_path):
    (tmp_path / "foe.txt").write_text(f"{FIGURES}\n{line}")
    assert (
        f"on line {2 + line.count(chr(10))}" in voidhelm("export", tmp_path / "foe.txt").complaint
    )


@pytest.mark.parametrize(
    ("line", "name", "number"),
    [
        ("20 mm Autocannon 1d6", "20 mm Autocannon", 1),
        ("2 20mm Autocannon 1d6", "20mm Autocannon", 2),
        ("Railgun Mk 2 1d6", "Railgun Mk 2", 1),
        ("Weapon: Zapper d6", "Zapper", 1),
        ("3 Zapper 1d6 damage", "Zapper", 3),
    ],
)
def test_a_number_in_a_name_is_no_count(line, name, number):
    reading = read_stat_block(f"{FIGURES}\n{line}")
    assert not reading.strange
    assert reading.content["weapons"] == ["weapon-1"] * number
    assert reading.content["new_weapons"] == {"weapon-1": {"name": name, "damage": "d6"}}


@pytest.mark.parametrize(
    "lines",
    [
        "Drones: 2 Laser, 1 Repair",
        "2 laser drones and a repair drone",
        "Drones\n- Laser x2\n- Repair",
        "Drone: (External) Laser (2)\nDrone: (Internal) Repair",
    ],
)
def test_drones(lines):
    reading = read_stat_block(f"{FIGURES}\n{lines}")
    assert (reading.content["drones"], reading.strange) == (["laser", "laser", "repair"], [])


@pytest.mark.parametrize("name", ["Halberd", "R2D2", "The 7th Son", "Torpedo Boat, Mark 2", "Zoë"])
def test_a_first_line_is_a_name(name):
    assert read_stat_block(f"{name}\n{BLOCK}").content["name"] == name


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
    assert (
        "'Luck 3' on line 1, 'Crew 9' on line 1 (it is given twice)"
        in voidhelm("check", tmp_path / "foe.txt").complaint
    )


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
