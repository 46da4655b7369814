import os
import re
import shutil
import subprocess
import sys
import timeit

import pytest

from game.catalog.books import BOOKS
from game.catalog.files import CatalogError
from game.catalog.flotilla import equipment as flotilla_equipment
from game.catalog.library import scenario_ids
from game.catalog.modules import equipment as modules_equipment
from game.catalog.placeholders import fill
from game.catalog.reference_search import search, topic_for
from game.catalog.reference_topics import Origin, source_of, topics
from game.catalog.solar import ships as solar_ships
from game.catalog.void import equipment as void_equipment
from systems.core.fleets import on_map
from systems.core.mechanic import readout_of
from systems.core.offers import offers
from systems.core.turn_order import acting_ship
from tests.support.random_play import begin, random_orders
from tests.tools.rules_pages import DOCS, pages

ROOT = DOCS.parent


def text_of(*found):
    passages = [passage for topic in found for passage in topic.passages]
    cells = [cell for passage in passages for row in passage.rows for cell in row]
    return " ".join([*(passage.text for passage in passages), *cells])


def titles(rulebook, query):
    return [topic.title for topic in search(rulebook, query)]


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_rulebook_has_its_own_topics_and_then_the_common_ones(rulebook):
    found = topics(rulebook)
    own = [topic for topic in found if topic.rulebook == rulebook]
    assert {topic.rulebook for topic in found[len(own) :]} == {None}
    assert len({topic.title for topic in found}) == len(found)
    assert {passage.origin for topic in own for passage in topic.passages} == set(Origin)
    assert not re.search(r"[{}]|None\b(?!:)|Dice\(", text_of(*found))
    assert source_of(rulebook)
    for rows in (passage.rows for topic in found for passage in topic.passages if passage.rows):
        assert len(rows) > 1
        assert {len(row) for row in rows} == {len(rows[0])}
        assert len(rows[0]) <= 4


def test_every_piece_of_equipment_is_in_the_reference():
    modules, flotilla = modules_equipment.catalogue(), flotilla_equipment.catalogue()
    void, solar = void_equipment.catalogue(), solar_ships.catalogue()
    sections = {
        "modules": (modules.modules, modules.controls, modules.weapons, modules.drones),
        "flotilla": (flotilla.weapons, flotilla.upgrades),
        "void": (void.quirks, void.subsystems),
        "solar": (solar.weapons,),
    }
    for rulebook, own in sections.items():
        text = text_of(*topics(rulebook)).lower()
        assert not [it.name for part in own for it in part.values() if it.name.lower() not in text]


def test_the_pages_in_docs_are_those_that_the_reference_gives():
    written = pages()
    stale = [path.name for path, text in written.items() if path.read_text("utf-8") != text]
    assert not stale, "run python -m tests.tools.rules_pages"
    assert set(DOCS.glob("rules/*")) <= set(written)


def test_changing_a_number_in_data_changes_the_text(tmp_path):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    changes = (
        ("table.toml", "break_percent = 60", "break_percent = 77", "has lost 77% of"),
        ("void/rules.toml", "nova = { number = 1", "nova = { number = 3", "nova deals 3d12"),
        ("solar/rules.toml", "[8, 4]", "[11, 4]", "at up to 11 AU"),
        ("flotilla/equipment.toml", "\nhull = 3\n\n", "\nhull = 7\n\n", "7 more hull"),
        ("modules/equipment.toml", "reach = 2", "reach = 6", "2d4 damage within 6 AU"),
    )
    for name, old, new, _ in changes:
        file = tmp_path / "data" / name
        file.write_text(file.read_text("utf-8").replace(old, new), "utf-8")
    script = (
        "from game.catalog import books, reference_topics as reference;"
        "from game.catalog.modules import equipment as modules_equipment;"
        "print([*map(reference.topics, books.BOOKS)], modules_equipment.catalogue())"
    )
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}", "PYTHONUTF8": "1"}
    text = subprocess.check_output(
        [sys.executable, "-c", script], cwd=tmp_path, env=environment, encoding="utf-8"
    )
    assert not [words for *_, words in changes if words not in text]


def test_a_figure_that_does_not_exist_is_reported():
    with pytest.raises(CatalogError, match="beacon_gaol"):
        fill("First to {table.beacon_gaol}", {"table": {"beacon_goal": 5}})


@pytest.mark.parametrize(
    ("rulebook", "query", "best"),
    [
        ("void", "nova", "Nova"),
        ("void", "  NÓVA? ", "Nova"),
        ("void", "armor", "Armour, Shields and HUL"),
        ("void", "maneuver", "Manoeuvres"),
        ("void", "manoeuv", "Manoeuvres"),
        ("void", "manœuvre", "Manoeuvres"),
        ("void", "lifepod", "Abandoning ship"),
        ("modules", "manoeuvre", "Attacks"),
        ("modules", "air clock", "Air and gravity"),
        ("modules", "torpedo lock", "Weapons"),
        ("modules", "hack", "Hacking"),
        ("flotilla", "stress", "Dice pools and stress"),
        ("flotilla", "beacon", "Beacons"),
        ("solar", "fumble", "Tests"),
        ("solar", "≈", "Odds and overlays"),
    ],
)
def test_search_puts_the_best_topic_first(rulebook, query, best):
    assert titles(rulebook, query)[0] == best


def test_search_needs_every_word_and_stays_in_its_rulebook():
    assert set(titles("void", "nova vault")) < set(titles("void", "nova"))
    assert titles("void", "nova xylophone") == titles("solar", "nova") == []
    assert search("solar", " ") == list(topics("solar"))


@pytest.mark.parametrize("query", [".*", "(", "[a-", "\\", "{0}{table.x.y}", "\0", "\ud800", "🚀"])
def test_a_query_is_only_text(query):
    assert titles("modules", query) == titles("modules", re.sub(r"\W", " ", query).strip() or "zzz")


def test_search_keeps_up_with_typing():
    assert min(timeit.repeat(lambda: search("modules", "a the of"), number=1, repeat=20)) < 0.002


TOOLTIPS = {
    "modules": [
        ("Blaster 2: d8+1", "d8 damage at any range, with −1 to hit for each AU.", "Weapons"),
        ("Torpedo: lock only", "Roll for the lock now and keep it.", "Weapons"),
        ("Blaster → Raider 1", "A gunner on a single weapon may pick the module", "Attacks"),
        ("Maneuver", "An attack must reach this on a d20.", "Attacks"),
        ("Air clock 3/10", "It rises while the recycler is off", "Air and gravity"),
        ("Hull breach", "The air clock runs until 2 more points", "Air and gravity"),
        ("Hull", "At 0 the ship fights on", "Hull and module damage"),
        ("Aft shield", "Takes this much off each hit from its aft arc", "Shields"),
        ("Power preset: Attack", "Run every system, and put what is left", "Power"),
        ("Shields", "One point runs a system; more overpowers it.", "Power"),
        ("Sensors: 7 damage", "puts out a fire, instead of working a station.", "Crew and repairs"),
        ("Jo Okafor", "Station: cockpit. 8 of 8 hit points. Pilot 2", "Crew and repairs"),
        ("Gravity well", "No ship can jump within 30 AU", "Jumps"),
        ("Blind jump: 1 round · fails 17%", "The ship leaves when the plot is done", "Jumps"),
        ("Steer probe 1: to M10", "It flies towards the hex", "Drones"),
        ("Break in: 83%", "One Tech check an activation", "Hacking"),
        ("Teleport to Warden", "It sends crew to a ship", "Teleporters and boarding"),
        ("Held by Warden", "The beam pulls it again with no roll.", "Arms and tractor beams"),
        ("Pod halberd: 2d4", "2d4 damage within 2 AU", "ExoPods and docking bays"),
        ("Demand surrender", "An enemy at 0 hull makes a Morale roll.", "Morale and escape pods"),
        ("Incoming: 1", "It flies when this ship's activation ends.", "Torpedoes in flight"),
        ("Torpedo", "Frigate, 30 points. Yet to act.", "Rounds and activations"),
        ("Amber", "d6: 6.", "Rounds and activations"),
        ("Undo", "Z takes back an order, until a die is rolled", "Controls"),
        ("More", "Turn, Withdraw, Blind jump.", "Controls"),
    ],
    "flotilla": [
        ("Aim and fire", "Send every weapon that is ready at one target", "Attacks"),
        ("Aim: on", "Roll Targeting before the first attack", "Standing orders"),
        ("Aim +1", "Extra dice for its next attack in this activation.", "Supporting rolls"),
        ("Shields: off", "Spend unused Security rolls on the shields", "Standing orders"),
        ("Shields: 3d6 · 70% · stress 42%", "Security roll.", "Shields and hull"),
        ("Engines: 3d6 · 70% · stress 42%", "Navigation roll.", "Supporting rolls"),
        ("Engines crippled", "The ship only floats.", "System damage"),
        ("Heavy laser 1: 3 ammo", "2 damage, and 1 more for each further success.", "Weapons"),
        ("Hold", "Empty. Each ore is worth 2 points", "Cargo, mining and craft"),
        ("Take the beacons", "From round 2, as a round ends, a beacon scores", "Beacons"),
        ("Board Burro: 3d6 · 70% · stress 42%", "Security roll. Sends a party", "Boarding"),
        (
            "Transfer to Dray",
            "places with a stressed colleague.",
            "Training and transfers",
        ),
        ("Kit Noor", "Stressed.", "Dice pools and stress"),
        ("Sol Haddad", "Adds a die. Veteran: still adds dice", "Training and transfers"),
        ("Switch shields off", "Shields that are off stop nothing.", "Sensors and stealth"),
        ("Threat", "E: the damage to expect in every hex.", "Odds and overlays"),
    ],
    "void": [
        ("Evade: 50% to pass", "Test ENG before attacking.", "Manoeuvres"),
        ("Guns: d6", "Always hit. Impaired at long range", "Attacks"),
        ("Hull", "HUL. At 0 the core counts down to a nova.", "Armour, Shields and HUL"),
        ("Shields off", "Its Shields are at 0.", "Criticals"),
        ("Sensors hacked", "It sees and attacks only ships alongside", "Hacks and tractor beams"),
        ("Keep it: bridge", "A Shrine may have the d12 rolled again.", "Criticals"),
        ("Abandon ship: takes 3 rounds", "Everyone makes for the quickest", "Abandoning ship"),
        ("Hold", "A way out: airlock.", "Abandoning ship"),
        ("Nova Reyes", "Gunner. STR 10 of 10, CHA 10.", "Crew and tasks"),
        ("Thick Hull", "+1 HUL, −1 ENG.", "Rolling quirks"),
        ("Shuttle to Dividend", "The shuttle flies 1 AU", "Boarding and shuttles"),
        ("Cargo: 2", "It adds this much to the score", "Survivors and crates"),
        ("Turn", "Face within 60° of the last step.", "Moving and facing"),
    ],
    "solar": [
        ("Fire", "Send every weapon that is ready at one target", "Attacks"),
        ("Fire", "Each round, everyone makes a Luck Roll or takes 1.", "Critical effects"),
        ("Repair: fire: 60% to repair", "A technician with nothing else to do tries", "Repairs"),
        ("Air for 2", "Unless life support is repaired", "Critical effects"),
        ("Laser: d8+1", "It hits on a d20 above the Difficulty", "Attacks"),
        ("Evade: 60% to pass", "Test Agility before attacking.", "Piloting"),
        ("Boost weapons: 65% · +d4 damage", "Test Intellect.", "Boosts and Durability"),
        ("Yet to move", "It will be a sitting target unless it moves or turns.", "Attacks"),
        ("Destruction 1", "The next critical destroys it", "Criticals and Destruction"),
        ("Kaylia", "Vitality 8 of 8. Agility flies and shoots", "Crew and posts"),
        ("Crimson Nebula", "Starship, 22 points. Has acted.", "Rounds and activations"),
        ("In a nebula", "Hidden from enemies beyond 1 AU", "Hiding and fog"),
        ("", "", "Controls"),
    ],
}


@pytest.mark.parametrize("rulebook", TOOLTIPS)
def test_a_tooltip_leads_to_its_topic(rulebook):
    found = [(t, body, topic_for(rulebook, t, body).title) for t, body, _ in TOOLTIPS[rulebook]]
    assert found == TOOLTIPS[rulebook]


@pytest.mark.parametrize("scenario", scenario_ids())
def test_no_offer_or_readout_is_left_without_a_rule(scenario):
    battle, tips = begin(scenario, 1), set()
    for _, (side, order) in zip(range(40), random_orders(battle, 1), strict=False):
        view = battle.view(side)
        if (ship := acting_ship(view)) and on_map(view, ship):
            tips |= {(offer.label, offer.about) for offer in offers(view, ship)}
            for line in readout_of(view, ship):
                tips.add((getattr(line, "label", None) or line.text, line.about))
        battle.submit(side, order)
    rulebook = battle.setting.rulebook
    assert not [tip for tip in tips if topic_for(rulebook, *tip).title == "Controls"]
