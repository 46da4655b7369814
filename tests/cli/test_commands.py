import os
import re
import subprocess
import sys
from fractions import Fraction

import pytest

from game.arena.series import wilson_interval

RAIDERS = "odds modules/raider modules/raider"


def test_odds_are_exact_fractions(voidhelm):
    # Maneuver 7 at 2 AU needs 9, and a shield of 1 stops a roll of 1.
    losses = {"0": "19/40"} | {str(points): "3/40" for points in range(1, 8)}
    printed = voidhelm(f"{RAIDERS} --weapon blaster --range 2 --json").json
    assert printed == {"hit": "3/5", "critical": "0", "out": "0", "hull_loss": losses}


def test_odds_take_the_targets_present_state(voidhelm):
    printed = voidhelm(f"{RAIDERS} --weapon Blaster --range 2 --hull 1 --shields 4 --json").json
    assert printed["hull_loss"] == {"0": "7/10", "1": "3/10"}


def test_odds_for_people(voidhelm):
    assert "60.00%" in voidhelm(f"{RAIDERS} --weapon blaster --range 2").out


def test_list(voidhelm):
    listed = voidhelm("list --json").json
    assert "modules/raider" in [ship["id"] for ship in listed["ships"]]
    required = {f"modules/{name}" for name in ("first-contact", "duel", "fleet", "armada")}
    assert required <= {scenario["id"] for scenario in listed["scenarios"]}
    assert "modules/armada" in voidhelm("list").out


def test_the_number_of_jobs_changes_nothing(voidhelm):
    command = "arena modules/duel --players officer,random --games 6 --json"
    alone, shared = voidhelm(command).json, voidhelm(f"{command} --jobs 2").json
    assert alone["digest"] == shared["digest"] != voidhelm(f"{command} --seed 9").json["digest"]
    assert sum(alone["wins"].values()) == sum(alone["side_wins"].values()) == 6 - alone["draws"]


def test_the_arena_swaps_sides(voidhelm):
    result = voidhelm("arena modules/fleet --players officer,random --games 2 --json").json
    assert (result["wins"]["officer"], result["side_wins"]) == (2, {"Blue": 1, "Amber": 1})


def test_the_arena_tells_two_players_of_one_name_apart(voidhelm):
    assert "random-2 wins" in voidhelm("arena modules/duel --players random,random --games 2").out


def test_the_wilson_interval_of_81_in_263():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("play modules/dule", "Did you mean 'modules/duel'?"),
        ("play --players human", "has 2 sides"),
        ("play --players human,oficer", "Did you mean 'officer'?"),
        ("play --seed x", "--seed"),
        ("play nowhere.toml", "nowhere.toml: No such file"),
        ("arena modules/duel --players human,officer", "unknown player 'human'"),
        ("arena modules/duel --players random,random --games 0", "--games"),
        (f"{RAIDERS} --weapon halberd --range 1", "Allowed: blaster, torpedo"),
        (f"{RAIDERS} --weapon blaster --range -1", "--range"),
        (f"{RAIDERS} --weapon blaster --range 1 --hull 13", "more than the target's 12"),
        ("odds modules/frigate modules/raider --weapon halberd --range 3", "out of range"),
        ("odds flotilla/mule modules/raider --weapon basic-laser --range 1", "cannot fight"),
        ("fly", "No such command"),
    ],
)
def test_bad_input_names_its_cause(voidhelm, command, cause):
    assert cause in voidhelm(command).complaint


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_a_missing_display_is_reported():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in unset}
    command = [sys.executable, "-c", "from game.cli.main import main; main()"]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert ran.returncode == 2
    assert "display" in ran.stderr


def test_odds_without_a_range_cover_every_range(voidhelm):
    rows = voidhelm(f"{RAIDERS} --weapon torpedo --json").json["ranges"]
    # 14 faces less 2 an AU, until only the natural 20 is left.
    assert [(row["range"], Fraction(row["hit"]) * 20) for row in rows] == list(
        enumerate([14, 12, 10, 8, 6, 4, 2, 1])
    )
    assert re.search(r"7\+ +5\.00%", voidhelm(f"{RAIDERS} --weapon torpedo").out)
    halberd = voidhelm("odds modules/frigate modules/raider --weapon halberd --json").json
    assert [row["range"] for row in halberd["ranges"]] == [0, 1, 2]


@pytest.mark.parametrize(
    ("ship", "facts"),
    [
        (
            "modules/raider",
            r"Hull 12 Maneuver 7 Shield 1 Move 2 AU Morale 8 .* Torpedo torpedo 2d8",
        ),
        ("flotilla/mule", r"Hull 8 Shields 4/4 .* Shuttle clamp .* security"),
        ("void/standard", r"Hull 10 Shields 10 Armour 0 ENG 10 SYS 10 .* guns d6 .* STR 10"),
        ("solar/corsair", r"Hull 20 .* Maneuver 12 Targeting 13 .* laser d8\+1 .* Vitality 8"),
    ],
)
def test_show_prints_a_ships_sheet(voidhelm, ship, facts):
    assert re.search(facts, " ".join(voidhelm(f"show {ship}").out.split()))


@pytest.mark.parametrize("command", ["export modules/raider", "schema", "roll-ship --seed 3"])
def test_output_goes_to_a_file_as_utf_8_and_replaces_none_unasked(command, voidhelm, tmp_path):
    (file := tmp_path / "out").write_text("mine")
    assert "--force" in voidhelm(f"{command} -o", file).complaint
    assert file.read_text() == "mine"
    assert voidhelm(f"{command} --force -o", file) == (0, "", "")
    assert file.read_bytes().decode() == voidhelm(command).out


def launched(*words, **options):
    command = [sys.executable, "-c", "from game.cli.main import main; main()", *words]
    return subprocess.run(command, stderr=subprocess.PIPE, timeout=60, **options)


def test_redirected_output_survives_a_windows_code_page(voidhelm):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    ran = launched("show", "modules/raider", env=environment, stdout=subprocess.PIPE)
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert "−" in ran.stdout.decode()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_a_full_disk_gets_one_line():
    with open("/dev/full", "w") as full:
        ran = launched("export", "modules/raider", stdout=full)
    assert (ran.returncode, ran.stderr) == (1, b"voidhelm: No space left on device\n")


def test_ctrl_c_while_the_game_is_loading_is_quiet(voidhelm, monkeypatch):
    class Interrupted:
        def __getattr__(self, name):
            raise KeyboardInterrupt

    monkeypatch.setitem(sys.modules, "game.cli.app", Interrupted())
    assert voidhelm("list") == (130, "", "")


def test_own_files_that_share_an_id_are_both_listed(voidhelm, home):
    (home / "ships").mkdir(parents=True)
    for name in ("my ship", "my_ship"):
        voidhelm("export modules/raider -o", home / "ships" / f"{name}.toml")
    run = voidhelm("list --json")
    for name in ("my ship.toml", "my_ship.toml"):
        assert name in run.out
        assert name in run.err
