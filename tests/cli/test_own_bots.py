"""A user's own bot, and the review."""

import json
import re
from pathlib import Path

import pytest

from game.ai.by_name import make_bot
from game.ai.officer import Officer
from game.ai.weights import weights_for
from game.catalog.books import BOOKS
from game.storage.battle_file import read_battle

EXAMPLE = re.search(r"```python\n(.*?)```", Path("docs/bots.md").read_text("utf-8"), re.S)[1]


@pytest.fixture
def bot(tmp_path):
    def write(source):
        (file := tmp_path / "my_bot.py").write_text(source, "utf-8-sig")
        return file

    return write


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_example_beats_random(voidhelm, bot, rulebook):
    file = bot(EXAMPLE)
    wins = voidhelm(
        f"arena {rulebook}/fleet --players {file},random --games 4 --jobs 1 --json"
    ).json["wins"]
    assert wins[str(file)] >= 3
    assert len(EXAMPLE.splitlines()) <= 20


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("def choose(turn):\n    x = 1\n    return x / 0\n", "line 3: ZeroDivisionError"),
        ("def choose(turn):\n    pass\n    return 7\n", "line 3: choose returned 7"),
        ("def choose(turn:\n", "line 1: SyntaxError"),
        ("x = 1\n", "it needs a function choose(turn)"),
        (
            "seen = []\ndef choose(turn):\n    seen.append(turn.options[0])\n    return seen[0]\n",
            "line 4: Activate is not legal now",
        ),
    ],
)
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_fault_ends_the_run_and_names_its_line(voidhelm, bot, source, message, jobs):
    result = voidhelm(f"arena modules/duel --players {bot(source)},random --games 4 --jobs {jobs}")
    assert (result.status, result.out) == (2, "")
    assert "my_bot.py" in result.err
    assert message in result.err


def test_what_if_gives_every_outcome_and_printing_spoils_no_json(voidhelm, bot):
    source = """
def choose(turn):
    print("thinking")
    for shot in (it for it in turn.options if it.kind == "attack" and "Blaster" in it.label):
        futures = turn.what_if(shot)
        assert abs(sum(chance for _, chance in futures) - 1) < 1e-9
        if shot.target in turn.ships and turn.ships[shot.target].hull > 12:
            left = sum(it.ships[shot.target].hull * chance for it, chance in futures)
            assert abs(turn.ships[shot.target].hull - left - turn.forecast(shot).damage) < 1e-9
    assert 0 < turn.chance_to_win() < 1
    return next((it for it in turn.options if it.kind == "end"), turn.options[0])
"""
    result = voidhelm(f"arena modules/duel --players {bot(source)},turret --games 1 --json")
    assert json.loads(result.out)["games"] == 1
    assert result.err.startswith("thinking")


def test_no_file_can_name_a_bot_to_run(voidhelm, bot, tmp_path):
    file = bot(EXAMPLE)
    voidhelm(f"arena void/duel --players {file},random --games 1 --record {tmp_path / 'games'}")
    (replay,) = (tmp_path / "games").iterdir()
    assert [it.player for it in read_battle(replay).seats] == ["own-bot", "random"]
    with pytest.raises(KeyError):
        weights_for(str(file), None, "void")
    assert isinstance(make_bot(str(file), 0, 0), Officer)


def test_a_review_gives_chances_that_add_up_and_end_with_the_winner(voidhelm, tmp_path):
    voidhelm(f"arena void/duel --players officer,random --games 1 --record {tmp_path / 'games'}")
    (replay,) = (tmp_path / "games").iterdir()
    found = voidhelm(f"review {replay} --json").json
    before = found["opening"]
    for it in found["chances"]:
        assert sum(it["chance"].values()) == pytest.approx(1, abs=0.001)
        swing = it["choice"]["Blue"] + it["dice"]["Blue"]
        assert before["Blue"] + swing == pytest.approx(it["chance"]["Blue"], abs=0.001)
        before = it["chance"]
    assert before == {"Blue": 1, "Amber": 0}
    assert 1 <= len(found["mistakes"]) <= 3
    assert found["mistakes"][0]["better"] in " ".join(voidhelm(f"review {replay}").out.split())
