"""Rolling a ship, its quirks and subsystems, and ship files."""

import pytest

from components.hull import Hull
from components.posts import ShipMind, WeaponDamage
from components.shields import ShieldPool
from components.void.ship import Charisma, Rooms, Stores, Traits, VoidScores
from game.catalog.files import CatalogError
from game.catalog.library import load_ship
from game.catalog.void.equipment import catalogue
from game.catalog.void.rolled_ships import roll_ship
from tests.support.void import hands, meeting, starship

PLAIN = {
    "hul": 10,
    "eng": 10,
    "sys": 10,
    "armour": 0,
    "fuel": 4,
    "probes": 0,
    "die": 6,
    "features": set(),
    "rooms": 4,
    "exits": 1,
}


def figures(design):
    drill = meeting(design)
    ratings, stores = drill.get("a", VoidScores), drill.get("a", Stores)
    guns, rooms = drill.find("a/guns", WeaponDamage), drill.get("a", Rooms)
    assert stores.fuel == stores.most_fuel
    return {
        "hul": drill.get("a", Hull).maximum,
        "eng": ratings.engines,
        "sys": ratings.systems,
        "armour": ratings.armour,
        "fuel": stores.fuel,
        "probes": stores.probes,
        "die": guns and guns.damage.sides,
        "features": drill.get("a", Traits).features,
        "rooms": len(rooms.names),
        "exits": len(rooms.exits),
    }


def rolled(*faces):
    script = list(faces)
    design = roll_ship(0, lambda sides: script.pop(0)).design
    assert not script
    return design


QUIRKS = [
    (0, 1, "Reinforced Bulkheads", {"hul": 12, "features": {"bulkheads"}}),
    (0, 2, "Armour Plating", {"armour": 1}),
    (0, 3, "Thick Hull", {"hul": 11, "eng": 9}),
    (0, 4, "Cracked Hull", {"hul": 9}),
    (0, 5, "Flickering Shields", {"features": {"flickering"}}),
    (0, 6, "Absent Weapons", {"die": None}),
    (1, 1, "Cloaking Device", {"features": {"cloak"}}),
    (1, 2, "Antigravity Plating", {}),
    (1, 3, "Huge Drives", {"eng": 11, "sys": 9}),
    (1, 4, "Laggy Gravdrive", {"eng": 9}),
    (1, 5, "Missing Fuel Pods", {"fuel": 2}),
    (1, 6, "Faulty Jumpdrive", {}),
    (2, 1, "Payment Error", {}),
    (2, 2, "Intelligent Ship", {"features": {"intelligence"}}),
    (2, 3, "Redundant Systems", {"sys": 11, "hul": 9}),
    (2, 4, "Computer Glitches", {"sys": 9}),
    (2, 5, "Eccentric Systems", {}),
    (2, 6, "Adware Beacon", {"features": {"adware"}}),
]


@pytest.mark.parametrize(("table", "face", "name", "changes"), QUIRKS)
def test_each_shields_die_reads_its_own_table(table, face, name, changes):
    # The other two dice are Armour Plating, Antigravity Plating or Payment Error.
    shields = [2, 2, 1]
    shields[table] = face
    design = rolled(*[3, 3, 4] * 3, *shields, *[1] * (name == "Intelligent Ship"))
    assert design.traits[table].name == name
    assert figures(design) == PLAIN | {"armour": int(table > 0)} | changes


def test_scores_are_rolled_in_order_and_the_mind_has_nine_more_than_a_d6():
    drill = meeting(rolled(1, 2, 3, 4, 5, 6, 6, 6, 6, 2, 6, 2, 5))
    assert (drill.get("a", Hull).points, drill.get("a", VoidScores)) == (6, VoidScores(15, 18, 1))
    assert drill.get("a", ShieldPool).points == 10
    assert drill.get(drill.get("a", ShipMind).entity, Charisma).score == 14


def test_the_worst_dice_still_make_a_ship():
    assert figures(rolled(*[1] * 9, 4, 3, 3))["hul"] == 1


ROOM = {"rooms": 5}
SUBSYSTEMS = {
    "Advanced Weapons": [{"die": 8}, {"die": 10}, {"die": 12}],
    "Armour": [{"armour": 1}, {"armour": 2}],
    "Fuel Pods": [{"fuel": 6}, {"fuel": 8}],
    "Hydroponics": [ROOM],
    "Smuggler's Hold": [ROOM],
    "Cargo Bay": [ROOM],
    "Rec Room": [ROOM],
    "Medical Bay": [ROOM],
    "Fuel Scoop": [{}],
    "Shuttle Bay": [ROOM | {"exits": 2, "features": {"shuttle"}}],
    "Advanced Jumpdrive": [{}, {}],
    "Lifepods": [{"exits": 2}, {"exits": 3}],
    "Laboratory": [ROOM],
    "Sensor Suite": [{"features": {"sensor-suite"}}],
    "Cloak": [{"features": {"full-cloak"}}],
    "Tractor Beam": [{"features": {"tractor"}}],
    "Workshop": [ROOM],
    "Probe Bay": [{"probes": 4}],
    "Shrine": [ROOM | {"features": {"shrine"}}],
    "Cryopods": [ROOM, ROOM],
    "Vault": [ROOM | {"exits": 2}],
    "Intelligent Ship": [{"features": {"intelligence"}}],
    "Shipskin Projector": [ROOM | {"exits": 2}],
}


def test_the_catalogue_is_the_sources():
    assert [it.name for it in catalogue().subsystems.values()] == list(SUBSYSTEMS)
    assert (len(SUBSYSTEMS), len(catalogue().quirks)) == (23, 18)


@pytest.mark.parametrize(("name", "steps"), SUBSYSTEMS.items())
def test_each_subsystem_up_to_its_limit(name, steps):
    for number, changes in enumerate(steps, 1):
        assert figures(starship(*[name] * number)) == PLAIN | changes
    with pytest.raises(CatalogError, match=f"at most {len(steps)} of"):
        starship(*[name] * (len(steps) + 1))


def test_armour_plating_adds_to_both_upgrades():
    assert figures(starship("armour", "armour", quirks=["armour-plating"]))["armour"] == 3


def test_advanced_weapons_first_replace_absent_ones():
    assert figures(starship("advanced-weapons", quirks=["absent-weapons"]))["die"] == 6


def test_the_reference_ship():
    standard = load_ship("void/standard")
    assert (figures(standard), standard.shields) == (PLAIN, 10)


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"hul": 0}, "hul"),
        ({"eng": 19}, "eng"),
        ({"sys": "ten"}, "sys"),
        ({"shields": -1}, "shields"),
        ({"crates": True}, "crates"),
        ({"hull": 10}, "hul"),
        ({"quirks": ["thick-hul"]}, "thick-hull"),
        ({"quirks": ["thick-hull"] * 2}, "at most 1"),
        ({"subsystems": ["warp-core"]}, "warp-core"),
        ({"sys": 2, "quirks": ["huge-drives"], "subsystems": ["vault", "cloak"]}, "SYS 1"),
        ({"crew": [{"post": "pilot"}, {}]}, "one pilot and one gunner"),
        ({"crew": [*hands(), {"post": "cook"}]}, "cook"),
        ({"crew": hands("vault")}, "vault"),
        ({"crew": [{"post": "pilot", "room": "hold"}, {"post": "gunner"}]}, "on the bridge"),
        ({"crew": [*hands(), {"str": 0}]}, "str"),
        ({"crew": hands(*["hold"] * 19)}, "at most 20"),
    ],
)
def test_a_bad_ship_file_is_explained(fields, complaint):
    with pytest.raises(CatalogError, match=complaint):
        starship(**fields)


@pytest.mark.parametrize("seed", [0, 1, 7, -3])
def test_a_rolled_ship_prints_as_a_ship_file(voidhelm, tmp_path, seed):
    file = tmp_path / "rolled.toml"
    file.write_text(voidhelm(f"roll-ship --seed {seed}").out, encoding="utf-8")
    assert load_ship(str(file)) == roll_ship(seed).design
