import re
import tomllib
from dataclasses import replace
from pathlib import Path

from components.hull import Hull
from game.arena.bot_battle import fight
from game.books import solar
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, load_ship
from game.catalog.modules import equipment as modules_equipment
from game.catalog.modules.equipment import Part
from game.catalog.modules.stat_blocks import read_stat_block
from systems.core.offers import offers
from tests.support.battles import design, duel
from tests.tools.rules_pages import anchor

ROOT = Path(__file__).parent.parent


def test_the_example_files_load_and_play(tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/files.md").read_text(), re.DOTALL)
    scenario, *ships = examples
    for number, ship in enumerate(ships):
        (tmp_path / f"{number}.toml").write_text(ship)
        assert load_ship(str(tmp_path / f"{number}.toml")).cost
    (tmp_path / "ambush.toml").write_text(scenario.replace("modules/frigate", "0.toml"))
    contents = deploy(load_scenario(str(tmp_path / "ambush.toml")))
    assert fight(contents, ["officer", "officer"], seed=1).first_hit_round


def test_the_example_stat_block_is_understood():
    (block,) = re.findall(r"```text\n(.*?)```", (ROOT / "docs/files.md").read_text(), re.DOTALL)
    assert not read_stat_block(block).strange


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for path, place in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if place:
                headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
                assert place in map(anchor, headings), f"{page.name}: {path}#{place}"


def example(language):
    page = (ROOT / "docs/extending.md").read_text()
    return re.findall(rf"```{language}\n(.*?)```", page, re.DOTALL)[0]


def test_the_example_weapon_fires(monkeypatch):
    entry = tomllib.loads(example("toml"))["weapons"]["railgun"]
    monkeypatch.setitem(
        modules_equipment.catalogue().weapons, "railgun", Part.model_validate(entry)
    )
    drill = duel(design(weapons=["railgun"])).fire("a", "railgun", "b", 12, 5)
    assert drill.get("b", Hull).points == 15


def test_the_example_mechanic_is_offered_and_works(monkeypatch):
    names = {"__name__": "__main__"}
    exec(example("python"), names)
    rules = replace(solar.SOLAR, mechanics=(*solar.SOLAR.mechanics, names["WELDING"]))
    monkeypatch.setattr(solar, "BOOK", replace(solar.BOOK, rules=rules))
    drill = duel("solar/corsair", "solar/corsair").set("a", Hull, points=9)
    weld = next(offer for offer in offers(drill.view("a"), "a") if offer.label == "Weld")
    assert weld.words == "65%"
    assert drill.give(weld.default.order, 13).get("a", Hull).points == 10
