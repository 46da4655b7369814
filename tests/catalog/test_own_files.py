import json
import os
import re
import tomllib
from dataclasses import replace
from fractions import Fraction

import jsonschema
import pytest

from components.dice import Dice
from components.flotilla.weapons import PoolWeapon
from components.hull import Hull
from components.posts import WeaponDamage
from game.catalog.deployment import deploy
from game.catalog.files import CatalogError
from game.catalog.library import (
    load_either,
    load_ship,
    locate,
    own_id,
    scenario_from,
    scenario_ids,
    ship_from,
    ship_ids,
)
from game.catalog.writing import as_toml, scenario_content
from game.storage.own_files import Original, save_own
from tests.support.battles import design, duel, from_content
from tests.support.flotilla import vessel
from tests.support.solar import starship

SHIPPED = [*ship_ids(), *scenario_ids()]
RAILGUN = """
rulebook = "modules"
name = "Needle"
class = "Sloop"
hit_dice = 2
maneuver = 7
movement = 2
crew = 3
weapons = ["Rail gun"]

[new_weapons.rail-gun]
name = "Railgun"
damage = "2d4 + 1"
range_penalty = 2
"""


def put(folder, name, text):
    folder.mkdir(parents=True, exist_ok=True)
    (folder / name).write_bytes(text.encode())
    return folder / name


def shipped_text(identity):
    return locate(identity, "ship", "scenario")[1].read_text("utf-8")


@pytest.mark.parametrize("identity", SHIPPED)
def test_a_shipped_file_exports_checks_and_plays_as_its_id(voidhelm, tmp_path, identity):
    file = put(tmp_path, "mine.toml", voidhelm("export", identity).out)
    assert "OK" in voidhelm("check", file).out
    original, copy = load_either(identity), load_either(str(file))
    if identity in ship_ids():
        assert copy == original == ship_from(tomllib.loads(as_toml(original.content())))
        return
    rewritten = scenario_from(tomllib.loads(as_toml(scenario_content(original))))
    assert deploy(copy) == deploy(rewritten) == deploy(replace(original, id=""))


def test_an_exported_scenario_gives_the_same_battle(voidhelm, tmp_path):
    file = put(tmp_path, "mine.toml", voidhelm("export void/derelict").out)
    options = "--players", "random,random", "--games", 2, "--json"
    by_id, by_path = (voidhelm("arena", it, *options).json for it in ("void/derelict", file))
    assert by_id["digest"] == by_path["digest"]


def test_the_schema_takes_every_shipped_file_and_refuses_a_misspelling(voidhelm):
    validator = jsonschema.Draft202012Validator(voidhelm("schema").json)
    validator.check_schema(validator.schema)
    for text in (*map(shipped_text, SHIPPED), RAILGUN):
        validator.validate(tomllib.loads(text))
    frigate = shipped_text("modules/frigate")
    for old, new in (
        ("maneuver", "manoeuvre"),
        ('"sensors"', '"sensor"'),
        ("hull = 16", "hull = 0"),
    ):
        assert not validator.is_valid(tomllib.loads(frigate.replace(old, new)))


@pytest.mark.parametrize("dice", ["2d4 + 1", "2D4+1", " 2d4+1 "])
def test_a_new_cannon_has_its_own_odds(voidhelm, tmp_path, dice):
    file = put(tmp_path, "needle.toml", RAILGUN.replace("2d4 + 1", dice))
    odds = voidhelm(
        "odds", file, "modules/raider", "--weapon", "rail-gun", "--range", 2, "--json"
    ).json
    # Maneuver 7 and −4 need 11. Both dice showing 4 is 9, less the shield.
    assert Fraction(odds["hit"]) == Fraction(1, 2)
    assert Fraction(odds["hull_loss"]["8"]) == Fraction(1, 2) / 16


def test_a_new_launcher_flies_at_its_own_speed():
    dart = {"name": "Dart", "damage": "d4", "ignores_shields": True, "launcher": {"speed": 6}}
    drill = duel(design(weapons=["dart"], new_weapons={"dart": dart}), distance=8)
    assert drill.fire("a", "dart", "b", 10).end("a").end("b", 3).get("b", Hull).points == 17


def test_new_weapons_of_the_other_rulebooks():
    spike = {"name": "Spike", "damage": 4, "ammo": 2, "range": "Long", "piercing": True}
    flotilla = duel(vessel(cargo=["spike"], new_weapons={"spike": spike}), vessel())
    assert flotilla.get("a/spike", PoolWeapon) == PoolWeapon(4, 9, 2, 2, piercing=True)
    ray = {"name": "Ray", "damage": "3d4"}
    solar = duel(starship(weapons=["ray"], new_weapons={"ray": ray}), starship())
    assert solar.get("a/ray", WeaponDamage).damage == Dice(3, 4)
    driver = {"guns": {"name": "Driver", "damage": "D8"}, "subsystems": ["advanced-weapons"]}
    assert from_content(load_ship("void/standard").content() | driver).weapon == Dice(1, 10)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"2d4 + 1"', '"100d100"', "new_weapons, rail-gun, damage: 100d100 must give from 0 to 60"),
        ('"2d4 + 1"', '"101d2"', "1 to 100 dice"),
        ('"2d4 + 1"', '"d4-3"', "from 0 to 60"),
        ("rail-gun]", "cockpit]", "the id 'cockpit' is taken"),
        ("rail-gun]", '"../x"]', "letters, digits and hyphens"),
        ('["Rail gun"]', '["railgun"]', "weapons 1: .*Did you mean 'rail-gun'"),
        ("range_penalty", "range_penality", "Did you mean 'range_penalty'"),
        ("crew = 3", "crew = true", "crew: must be a whole number, not True"),
        ("\nrulebook", "```toml\nrulebook", "line 1.*'```toml'"),
        ("maneuver = 7\n", "", "maneuver: this key is needed"),
        ('rulebook = "modules"', "", "rulebook: this key is needed. Allowed: modules, flotilla"),
    ],
)
def test_a_bad_file_gives_the_place_the_cause_and_what_is_allowed(
    voidhelm, tmp_path, old, new, message
):
    file = put(tmp_path, "bad.toml", RAILGUN.replace(old, new))
    assert re.search(f"bad.toml: .*{message}", voidhelm("check", file).complaint)


def test_a_misspelt_choice_gets_a_suggestion():
    with pytest.raises(CatalogError, match=r"crew 1, department: .*Did you mean 'security'"):
        ship_from(load_ship("flotilla/mule").content() | {"crew": [{"department": "securty"}]})


def test_check_reports_on_every_file(voidhelm, tmp_path):
    run = voidhelm("check", put(tmp_path, "bad.toml", "="), put(tmp_path, "good.toml", RAILGUN))
    assert run.status == 2
    assert "bad.toml: not valid TOML" in run.err
    assert "good.toml: OK" in run.out


def test_own_files_have_ids_and_a_broken_one_stops_nothing(voidhelm, home):
    put(home / "ships", "Νέα Игла.TOML", "\ufeff" + RAILGUN.replace("\n", "\r\n"))
    put(home / "ships", "broken.toml", "hull = ")
    put(
        home / "scenarios",
        "mine.toml",
        shipped_text("modules/duel").replace("modules/frigate", "own/νέα игла"),
    )
    run = voidhelm("list --json")
    assert run.status == 0
    assert "broken.toml: not valid TOML" in run.err
    assert json.loads(run.out)["ships"][-1]["id"] == "own/νέα-игла"
    exported = tomllib.loads(voidhelm("export own/mine").out)
    assert exported["ships"]["needle"]["new_weapons"]["rail-gun"]["damage"] == "2d4+1"
    assert {it.name for it in scenario_from(exported).designs.values()} == {"Needle"}


def test_a_ship_with_no_cost_is_dearer_for_being_better():
    plain = tomllib.loads(RAILGUN)
    cost = ship_from(plain).cost
    assert ship_from(plain | {"weapons": ["rail-gun"] * 4}).cost > cost
    assert ship_from(plain | {"hit_dice": 8}).cost > cost
    assert ship_from(plain | {"cost": 3}).cost == 3


@pytest.mark.parametrize(
    ("harm", "message"),
    [
        ("hull = 17", "hull: must be at most 16"),
        ("shields = 1", "shields: it has none to set"),
        ("damage = { engin = 1 }", "Did you mean 'engine'"),
        ("damage = { engine = 10 }", "already out"),
    ],
)
def test_harm_that_a_ship_cannot_start_with(harm, message):
    text = shipped_text("modules/duel").replace("{ ship", f"{{ {harm}, ship", 1)
    with pytest.raises(CatalogError, match=message):
        scenario_from(tomllib.loads(text))


@pytest.mark.parametrize(
    "name", ["<b>x</b>", "../x", "x" * 300, "CON", "Ζωή/Зоя", "{name}", "[red]"]
)
def test_a_name_is_only_a_name(voidhelm, home, name):
    content = tomllib.loads(RAILGUN) | {"name": name}
    first, second = save_own("ship", content).path, save_own("ship", content).path
    assert first != second
    assert first.parent == home / "ships"
    assert first.stem != "con"
    assert load_ship(own_id(first)).name == name
    assert name[:60] in voidhelm("show", own_id(first)).out


def test_a_file_that_changed_since_it_was_read_is_not_replaced(home):
    content = tomllib.loads(RAILGUN)
    original = save_own("ship", content)
    original.path.write_text("broken by hand")
    os.utime(original.path, (1, 1))
    assert save_own("ship", content, original).path != original.path
    assert original.path.read_text() == "broken by hand"


def test_a_replaced_file_keeps_its_comments_in_the_bin(home):
    file = put(home / "ships", "needle.toml", "# mine\n" + RAILGUN)
    assert save_own("ship", tomllib.loads(RAILGUN), Original.at(file)).path == file
    assert [it.read_text("utf-8") for it in (home / "bin").iterdir()] == ["# mine\n" + RAILGUN]


def test_a_spare_hand_who_would_take_a_gun_costs_as_a_gunner_does():
    def cost(*crew):
        content = load_ship("solar/corsair").content() | {"weapons": ["laser", "lance"]}
        crew = [{"post": "pilot"}, {"post": "gunner"}, *crew]
        return ship_from(
            {key: it for key, it in content.items() if key != "cost"} | {"crew": crew}
        ).cost

    assert cost() < cost({}) == cost({"post": "gunner"})
