"""What a discharge, radiation and a breach do to a ship's weapons and its cargo."""

import pytest

from components.map import Position
from components.numbers import TableNumbers
from components.solar.ship import Harm
from components.victory import CargoPoints
from systems.attacks.firing import Fire
from systems.cargo.crates_and_survivors import crates
from systems.crew.solar import RepairHarm
from tests.support.solar import FAIL, SAFE, clash, harmed

LUCKY = SAFE, SAFE, SAFE


def discharging(*rolls):
    drill = harmed(clash(), "a", Harm.DISCHARGE).end("a", FAIL)
    return drill.end("b", *LUCKY, *rolls)


@pytest.mark.parametrize(("face", "refusal"), [(3, None), (4, "Shorted out")])
def test_a_weapon_makes_a_durability_roll_against_three(face, refusal):
    assert discharging(face).refusal(Fire("a", "b", "a/laser")) == refusal


def test_repairing_the_discharge_brings_it_back():
    drill = discharging(4).give(RepairHarm("a", Harm.DISCHARGE), 5)
    assert drill.refusal(Fire("a", "b", "a/laser")) is None


def test_a_breach_spills_the_cargo():
    drill = harmed(clash(), "b", Harm.BREACH)
    worth = drill.get("battle", TableNumbers).crate_points
    drill.edit(lambda table: table.put("b", CargoPoints(2 * worth))).end("b", FAIL, 5, 5, 5)
    assert crates(drill.world) == (drill.get("b", Position).hex,) * 2
    assert drill.find("b", CargoPoints) is None
