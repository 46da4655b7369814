import pytest

from components.hull import Hull
from components.map import Position
from components.void.ship import DisabledSystems, System
from systems.attacks.firing import Fire
from systems.attacks.gunnery import gunnery_of
from systems.movement.geometry import bearing_between
from tests.support import solar, void
from tests.support.battles import ScriptedBattle, design


def pincer(ship, attacker=(0, 1), ally=(0, -1), **options):
    ours = [("a", ship(), attacker), ("c", ship(), ally)]
    return ScriptedBattle(ours, [("b", ship(), (0, 0), "south")], **options)


def is_crossfire(drill):
    return bearing_between(drill.view("a"), "a", "b").crossfire


@pytest.mark.parametrize(
    ("attacker", "ally", "crossfire"),
    [
        ((0, 1), (0, -1), True),
        ((0, 2), (0, -2), True),
        ((0, 1), (1, -1), True),  # 120°
        ((0, 1), (2, -1), False),  # 90°
        ((0, 1), (0, -3), False),
        ((0, 3), (0, -1), False),
        ((0, 0), (0, -1), False),
        ((0, 1), (0, 0), False),
    ],
)
def test_both_must_be_within_2_au_and_120_degrees_apart(attacker, ally, crossfire):
    assert is_crossfire(pincer(void.starship, attacker, ally)) is crossfire


@pytest.mark.parametrize(
    "obstacle", [{"planets": [(0, -1)]}, {"nebulae": [(0, -2)]}, {"rules": {"crossfire": False}}]
)
def test_an_ally_that_is_blocked_or_hidden_gives_none_and_a_scenario_can_switch_it_off(obstacle):
    assert not is_crossfire(pincer(void.starship, ally=(0, -2), **obstacle))


def test_modules_has_none():
    assert not is_crossfire(pincer(design))


def test_in_void_it_is_enhanced():
    drill = pincer(void.starship)
    gun = gunnery_of(drill.world).guns(drill.world, "a")[0].id
    assert Fire("a", "b", gun).forecast(drill.view("a")).wear == pytest.approx(6.5)


def test_in_solar_it_adds_a_d6():
    drill = pincer(solar.starship)
    hull = drill.get("b", Hull).points
    assert drill.fire("a", "laser", "b", 10, 2, 5).get("b", Hull).points == hull - (2 + 1 + 5)


def test_a_ship_with_no_sensors_learns_of_the_ally_only_as_it_comes_into_sight():
    drill = pincer(void.starship, ally=(0, -2)).set(
        "b", DisabledSystems, disabled=(System.SENSORS,)
    )
    drill.view("a")
    assert not drill.battle.view(1).has("c", Position)
    gun = gunnery_of(drill.world).guns(drill.world, "a")[0].id
    assert drill.give(Fire("a", "b", gun), 1).battle.view(1).has("c", Position)
