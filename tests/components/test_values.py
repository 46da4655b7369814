import pytest

from components.dice import Dice
from components.hexes import Hex, disc


def test_a_disc_of_radius_n_has_3n2_plus_3n_plus_1_hexes():
    assert [len(disc(Hex(2, -1), n)) for n in range(4)] == [1, 7, 19, 37]


def test_labels_count_columns_and_rows_from_the_top_left():
    assert [where.label(5) for where in (Hex(0, 0), Hex(0, -5), Hex(-5, 2))] == ["F6", "F1", "A5"]


@pytest.mark.parametrize("radius", [2, 7, 30])
def test_every_hex_has_its_own_label_and_is_found_by_it(radius):
    for where in disc(Hex(0, 0), radius):
        assert Hex.from_label(f" {where.label(radius).lower()} ", radius) == where


@pytest.mark.parametrize("label", ["A1", "Z3", "F12", "6F", "", "F"])
def test_a_label_off_the_map_is_no_hex(label):
    assert Hex.from_label(label, 5) is None


def test_a_point_near_a_centre_is_in_that_hex():
    for where in disc(Hex(0, 0), 3):
        x, y = where.centre
        assert {Hex.at(x + dx, y + dy) for dx, dy in ((0.9, 0), (0, 0.85), (-0.45, -0.8))} == {
            where
        }


@pytest.mark.parametrize(
    ("text", "dice"),
    [("d8", (1, 8, 0)), ("D8", (1, 8, 0)), (" 2d4 + 1", (2, 4, 1)), ("1d6−1", (1, 6, -1))],
)
def test_dice_as_people_write_them(text, dice):
    assert Dice.parse(text) == dice


@pytest.mark.parametrize("text", ["", "8", "d", "0d6", "101d6", "d1", "2d6+", "d6d6"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(ValueError, match="dice"):
        Dice.parse(text)
