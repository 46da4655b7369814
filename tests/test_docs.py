import re
from pathlib import Path

from game.arena.bout import fight
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, load_ship
from tests.manual import anchor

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


def test_every_link_leads_somewhere():
    for page in (ROOT / "README.md", *ROOT.glob("docs/**/*.md")):
        for path, place in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name}: {path}"
            if place:
                headings = re.findall(r"^#+ (.+)", target.read_text("utf-8"), re.MULTILINE)
                assert place in map(anchor, headings), f"{page.name}: {path}#{place}"
