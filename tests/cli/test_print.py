import pytest
from pypdf import PdfReader

from game.catalog.books import BOOKS
from game.catalog.deployment import deploy
from game.catalog.library import load_scenario, load_ship
from game.catalog.writing import as_toml
from game.match.match import Match

A4_WIDTH, LETTER_HEIGHT = 595.3, 792  # in points


def pages(voidhelm, tmp_path, subject):
    file = tmp_path / "out.pdf"
    assert voidhelm("print --force", subject, "-o", file).status == 0
    read = PdfReader(file).pages
    assert all(it.mediabox.width <= A4_WIDTH and it.mediabox.height <= LETTER_HEIGHT for it in read)
    return [" ".join(it.extract_text().split()) for it in read]


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_scenario_has_a_map_and_a_sheet_for_each_ship(rulebook, voidhelm, tmp_path):
    scenario = load_scenario(f"{rulebook}/fleet")
    first, *rest = pages(voidhelm, tmp_path, scenario.id)
    assert scenario.plan.name in first
    assert all(ship.placement.at in first for ship in scenario.ships)
    assert all(any(page.startswith(ship.name) for page in rest) for ship in scenario.ships)


def test_a_sheet_gives_the_odds_by_range(voidhelm, tmp_path):
    """A d6 to 3 AU, an Impaired d4 to 6, and nothing beyond."""
    (sheet,) = pages(voidhelm, tmp_path, "void/standard")
    assert f"Guns{'100%3.5' * 4}{'100%2.5' * 3}–" in sheet.replace(" ", "")


def test_a_name_stays_text(voidhelm, tmp_path):
    name = "**Жук** {nb} <b>é --x--"
    (file := tmp_path / "ship.toml").write_text(
        as_toml(load_ship("void/standard").content() | {"name": name}), "utf-8"
    )
    assert pages(voidhelm, tmp_path, file)[0].startswith(name)


def test_a_finished_battle_has_a_report_and_no_other_does(voidhelm, tmp_path):
    voidhelm("arena void/duel --players officer,officer --games 1 --record", tmp_path / "games")
    assert (
        "Duel of equals: after the battle"
        in pages(voidhelm, tmp_path, next((tmp_path / "games").iterdir()))[0]
    )
    assert "already exists" in voidhelm("print void/duel -o", tmp_path / "out.pdf").complaint
    match = Match.begin(deploy(load_scenario("void/duel")), ("human", "human"), 1)
    match.close()
    assert (
        "not over" in voidhelm("print", match.autosave.path, "-o", tmp_path / "new.pdf").complaint
    )
