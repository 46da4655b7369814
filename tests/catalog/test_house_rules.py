import tomllib
from fractions import Fraction

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from components.equipment import Equipment
from components.flotilla.weapons import PoolWeapon
from components.identity import BATTLE
from components.numbers import CrossfireNumbers, TableNumbers
from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out
from game.battle.battle import Battle
from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.files import CatalogError
from game.catalog.house_rules import DIE_SIDES, HouseRules, rules_of, usual_values
from game.catalog.library import load_scenario, scenario_from
from game.catalog.placeholders import rule_figures
from game.catalog.reference_search import search
from game.catalog.reference_topics import topics
from game.catalog.writing import json_schema, scenario_content
from game.voyage.battle_setup import set_up_battle
from game.voyage.captain_bot import choose
from game.voyage.voyage import Voyage


def figures_in(tree, path=""):
    if isinstance(tree, int):
        yield path
    elif isinstance(tree, dict | list):
        for key, branch in tree.items() if isinstance(tree, dict) else enumerate(tree):
            yield from figures_in(branch, f"{path}.{key}".lstrip("."))


def extremes(rulebook, key):
    usual, limits = usual_values(rulebook)[key], rules_of(rulebook)[key].limits
    if isinstance(usual, str):
        return [f"{limits[0]}d{DIE_SIDES[0]}", f"{limits[1]}d{DIE_SIDES[-1]}", usual]
    return [True, False] if isinstance(usual, bool) else [*limits, usual]


def odd_rules(rulebook):
    each = {key: st.sampled_from(extremes(rulebook, key)) for key in rules_of(rulebook)}
    return st.fixed_dictionaries(each).map(lambda it: HouseRules.of(rulebook, it))


def opened(scenario, **rules):
    plain = load_scenario(scenario)
    return Battle.begin(deploy(plain.under(HouseRules.of(plain.plan.rulebook, rules))), 1).view(0)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_number_and_switch_has_a_rule(rulebook):
    places = [it.at for it in rules_of(rulebook).values()]
    loose = [
        path
        for path in figures_in(rule_figures(rulebook))
        if not any(f"{path}.".startswith(f"{at}.") for at in places)
    ]
    # A Flotilla pool is always of d6.
    pools = [f"hazards.{it}.sides" for it in ("flare", "drift", "storm")]
    assert loose == pools * (rulebook == "flotilla")


@pytest.mark.parametrize("rulebook", BOOKS)
@settings(max_examples=4)
@given(data=st.data(), seed=st.integers(0, 999))
def test_battles_end_and_the_reference_reads_under_any_rules(rulebook, data, seed):
    house = data.draw(odd_rules(rulebook))
    battle = Battle.begin(deploy(load_scenario(f"{rulebook}/random", seed).under(house)), seed)
    played = HouseRules.in_play(battle.view(0)).values
    at = {key: it.at.split(".") for key, it in rules_of(rulebook).items()}
    off = {table for key, (table, *rest) in at.items() if rest == ["on"] and not played[key]}
    ignored = {"beacon_goal", "beacon_lead"} | {
        key for key, (table, *rest) in at.items() if table in off and rest != ["on"]
    }
    assert {key for key, value in house.values.items() if played[key] != value} <= ignored
    players = ("admiral", "officer") if seed % 2 else ("officer", "random")
    play_out(battle, [make_bot(name, seed, side) for side, name in enumerate(players)])
    assert battle.outcome
    assert len(topics(rulebook, house)) == len(topics(rulebook)) + bool(house.differences)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_printed_file_changes_nothing_and_fits_a_scenario(rulebook, voidhelm):
    printed = tomllib.loads(voidhelm("rules", rulebook).out)
    assert printed.keys() == {"rulebook", *rules_of(rulebook)}
    assert HouseRules.of(rulebook, printed).changes == ()
    content = scenario_content(load_scenario(f"{rulebook}/duel")) | {"rules": printed}
    jsonschema.validate(content, json_schema())
    assert not scenario_from(content).plan.house_rules.changes


def test_as_written_turns_rulings_off_and_restores_the_sources_figures(voidhelm):
    changed = HouseRules.of("flotilla", {"success_on": 4, "flights": 3})
    values = changed.as_written().values
    assert (values["success_on"], values["flights"], values["extra_damage"]) == (5, 3, 0)
    assert tomllib.loads(voidhelm("rules void --as-written").out)["crossfire"] is False
    assert not opened("void/duel", crossfire=False).has(BATTLE, CrossfireNumbers)


def test_odds_follow_a_file(voidhelm, tmp_path):
    """A Fighter rolls 3 dice, and its laser does 2 through no shields."""
    (file := tmp_path / "house.toml").write_text("success_on = 4\nextra_damage = 0")
    shot = (
        "odds flotilla/fighter flotilla/fighter --weapon basic-laser --range 1 --shields 0 --json"
    )
    usual, house = voidhelm(shot).json, voidhelm(f"{shot} --house", file).json
    assert Fraction(usual["hit"]) == 1 - Fraction(4, 6) ** 3
    assert Fraction(house["hit"]) == 1 - Fraction(3, 6) ** 3
    assert len(house["hull_loss"]) == 2 < len(usual["hull_loss"])


@pytest.mark.parametrize("scenario", ["void/duel", "void/random"])
def test_the_arena_follows_a_file(scenario, voidhelm, tmp_path):
    def digest(*more):
        run = voidhelm(f"arena {scenario} --players officer,officer --games 1 --json", *more)
        return run.json["digest"]

    voidhelm("rules void -o", file := tmp_path / "house.toml")
    assert digest("--house", file) == digest()
    file.write_text("longest_range = 1")
    assert digest("--house", file) != digest()


def test_a_file_as_people_type_it_reads_the_same(tmp_path):
    text = '"Full Range" = "5"\r\nNOVA = "2 D 8"\r\ncrossfire = "False"\r\nRulebook = "Void"\r\n'
    (file := tmp_path / "house.toml").write_bytes(text.encode("utf-8-sig"))
    changes = dict(HouseRules.of_file("void", file).changes)
    assert changes == {"full_range": 5, "nova": "2d8", "crossfire": False}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ful_range = 2", "unknown key 'ful_range'. Did you mean 'full_range'?"),
        ("full_range = 99", "full_range: must be a whole number from 0 to 12, not 99"),
        ("full_range = true", "full_range: must be a whole number"),
        ("crossfire = 2", "crossfire: must be true or false"),
        ('nova = "9d12"', "nova: must be 1 to 3 dice"),
        ('rulebook = "solar"', "these are rules for 'solar', not void"),
        ("burn = 1\nBurn = 2", "burn is given twice"),
    ],
)
def test_a_fault_is_named_in_a_file_and_in_a_scenario(text, words, voidhelm, tmp_path):
    (file := tmp_path / "house.toml").write_text(text)
    assert words in voidhelm("arena void/duel --players officer,officer --house", file).complaint
    content = scenario_content(load_scenario("void/duel")) | {"rules": tomllib.loads(text)}
    with pytest.raises(CatalogError) as refused:
        scenario_from(content)
    assert f"rules: {words}" in str(refused.value)


def test_ships_are_built_and_described_by_the_rules():
    reaches = {it.reach for _, it in opened("flotilla/duel", short_range=3).each(PoolWeapon)}
    assert 3 in reaches
    assert 2 not in reaches
    said = [
        " ".join(it.about for _, it in opened("modules/duel", **rules).each(Equipment))
        for rules in ({}, {"no_gravity": -7})
    ]
    assert ["−7" in it for it in said] == [False, True]


def test_the_reference_gives_the_changed_figures():
    house = HouseRules.of("void", {"nova": "3d12", "break_percent": 77})
    assert search("void", "nova deals 3d12", house)
    assert search("void", "has lost 77", house)
    assert not search("void", "nova deals 3d12")
    assert ("Nova damage", "3d12", "d12") in [
        row[:3] for row in search("void", "house rules", house)[0].passages[0].rows
    ]


def test_a_voyage_takes_its_rules_into_battle():
    voyage = Voyage.begin("void", 1, house=HouseRules.of("void", {"break_percent": 90}))
    while not voyage.encounter:
        voyage.take(choose(voyage))
    tables = [it.value for it in set_up_battle(voyage.table).contents if it.kind is TableNumbers]
    assert [it.break_percent for it in tables] == [90]
