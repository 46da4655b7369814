import pytest

from components.flotilla.departments import Skill
from components.flotilla.ship import CargoHold, Drive
from components.flotilla.weapons import Armament, PoolWeapon
from components.hull import Hull
from components.shields import ShieldPool
from game.catalog.files import CatalogError
from systems.cargo.flotilla.hold_and_mining import free_slots
from systems.crew.flotilla.dice_pools_and_stress import pool_of
from tests.support.flotilla import crew, skirmish, vessel


def figures(ship):
    world = skirmish(ship).world
    batteries = [world.get(weapon, PoolWeapon) for weapon in world.get("a", Armament).weapons]
    skills = Skill.POWER, Skill.WEAPONS, Skill.SENSORS, Skill.STEERING
    return {
        "hull": world.get("a", Hull).points,
        "shields": world.get("a", ShieldPool).points,
        "slots": free_slots(world.get("a", CargoHold)),
        "speed": world.get("a", Drive).speed,
        "weapons": [(it.damage, it.reach, it.ammo, it.speed) for it in batteries],
        "pools": [pool_of(world, "a", skill).size for skill in skills],
    }


@pytest.mark.parametrize(
    ("ship", "printed"),
    [
        ("fighter", (9, 6, 3, 2, [(1, 2, 6, 0), (3, 5, 2, 3)], [2, 3, 2, 3])),
        ("archer", (8, 4, 3, 2, [(1, 5, 6, 0), (3, 5, 2, 5)], [2, 3, 2, 3])),
        ("mule", (8, 4, 4, 2, [(1, 2, 6, 0)], [2, 3, 2, 3])),
        ("shuttle", (3, 0, 0, 2, [], [1, 3, 1, 2])),
        ("fighter-craft", (4, 0, 0, 3, [(2, 2, 5, 0)], [1, 2, 1, 1])),
        ("enemy-ship", (7, 1, 0, 2, [(2, 2, 5, 0)], [2, 3, 2, 3])),
    ],
)
def test_the_reference_ships_are_as_printed(ship, printed):
    assert tuple(figures(f"flotilla/{ship}").values()) == printed


@pytest.mark.parametrize(
    ("upgrade", "figure", "value"),
    [
        ("enhanced-hull", "hull", 12),
        ("enhanced-shields", "shields", 8),
        ("enlarged-cargo-bay", "slots", 4),
        ("enhanced-speed", "speed", 3),
        ("enhanced-science", "pools", [2, 3, 3, 3]),
        ("enhanced-targeting", "weapons", [(1, 5, 6, 0), (3, 5, 2, 3)]),
        ("med-bay", "slots", 3),
    ],
)
def test_upgrades(upgrade, figure, value):
    assert figures(vessel(upgrades=[upgrade]))[figure] == value


def test_extra_weapons_take_a_slot_and_a_craft_three_or_one_with_a_clamp():
    fitted = figures(vessel(cargo=["heavy-laser", "mine", "missile"]))
    assert (fitted["slots"], fitted["weapons"][2:]) == (
        0,
        [(2, 2, 3, 0), (3, 2, 1, 0), (3, 9, 1, 5)],
    )
    assert figures(vessel(cargo=["shuttle"]))["slots"] == 0
    assert figures(vessel(cargo=["shuttle"], upgrades=["shuttle-clamp"]))["slots"] == 2
    assert figures(vessel("Mule", cargo=["shuttle", "fighter-craft"]))["slots"] == 0


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"hull_class": "Figter"}, "Did you mean 'fighter'"),
        ({"cargo": ["shuttle", "cargo"]}, "takes 4 slots, but the ship has 3"),
        ({"crew": crew(*["science"] * 7)}, "has room for 6"),
        ({"crew": crew("science", speciality="weapons")}, "not a skill of science"),
    ],
)
def test_what_does_not_fit(fields, message):
    with pytest.raises(CatalogError, match=message):
        vessel(**fields)
