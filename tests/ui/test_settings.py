import itertools
import wave
from importlib import resources

import numpy as np
import pygame
import pytest

from assets.synthesise import sounds
from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from game.catalog.books import BOOKS
from game.match.worker import in_worker
from game.ui import preferences, sound, theme
from game.ui.battle.event_sounds import sounds_for
from game.ui.battle.playback import Playback
from game.ui.map.smoke_and_fire import plumes
from systems.attacks.firing import Fire, FireAll
from systems.movement.moves import Move
from systems.rounds.activations import Activate, EndActivation
from tests.support.battles import design, duel, scenario
from tests.support.random_play import played
from tests.support.window import Player

ARROWS = pygame.K_UP, pygame.K_DOWN, pygame.K_LEFT, pygame.K_RIGHT
# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def facing_off():
    return Player.going_first(
        scenario([("a", design(), (0, 2))], [("b", design(), (0, -2))]), ("human", "turret")
    )


def test_settings_last_to_the_next_launch():
    player = Player().click("Settings")
    for name in (
        "Full screen",
        "HiDPI",
        "Reduced motion",
        "Colour-blind palette",
        "Effects −",
        "Ambience +",
        "Interface scale −",
    ):
        player.click(name)
    player.click("Animation speed").click("Fast")
    Player()
    now = preferences.current
    assert (now.full_screen, now.high_dpi, now.reduced_motion) == (True, False, True)
    assert (now.effects, now.ambience, now.scale, now.speed) == (60, 50, 90, "fast")
    assert theme.COLOUR_BLIND.damage == theme.DAMAGE


def test_a_broken_file_is_named_and_not_lost(home):
    home.mkdir()
    (home / "settings.toml").write_text("efects = 3")
    player = Player()
    assert "Did you mean 'effects'" in player.text().replace(" | ", " ")
    player.click("OK").click("Settings").click("Effects +")
    assert "efects = 3" in (home / "settings.toml").read_text()


@pytest.mark.parametrize(
    "flaw", ['speed = "warp"', "scale = [", "version = 7\nshaders = true", "[keys]\nnothing = 4"]
)
def test_one_bad_or_unknown_setting_leaves_the_others(home, flaw):
    home.mkdir()
    (file := home / "settings.toml").write_text(f"effects = 30\nreduced_motion = true\n{flaw}\n")
    Player()
    preferences.change(ambience=20)
    Player()
    now = preferences.current
    assert (now.effects, now.reduced_motion, now.ambience) == (30, True, 20)
    kept = "".join(it.read_text() for it in (file, *home.glob("bin/*")))
    assert all(line in kept for line in flaw.splitlines())


def test_a_bound_key_trades_places_with_the_one_that_had_it():
    Player().click("Settings").click("key End activation").key(pygame.K_z)
    player = facing_off().click(Hex(0, 1))
    assert "press Z to end" in player.hover((5, 5)).text()
    assert not player.key(pygame.K_SPACE).battle.orders
    assert "Go back" in player.key(pygame.K_z).spots()


def test_a_held_key_acts_once():
    player = facing_off().frame(*[(pygame.KEYDOWN, {"key": pygame.K_SPACE, "mod": 0})] * 3)
    assert "Go back" in player.spots()


@pytest.mark.parametrize("sight", SIGHTS)
def test_the_colour_blind_palette_keeps_its_colours_further_apart(sight):
    def nearest(palette):
        groups = [np.array(it) / 255 for it in (palette[:3], palette.teams)]
        seen = [
            255 * np.clip(it**2.2 @ np.array(SIGHTS[sight]).T, 0, 1) ** (1 / 2.2) for it in groups
        ]
        return min(np.linalg.norm(a - b) for it in seen for a, b in itertools.combinations(it, 2))

    assert nearest(theme.COLOUR_BLIND) > max(60, nearest(theme.USUAL))


def test_a_plain_activation_by_keyboard_alone():
    player = facing_off()
    for key in (
        pygame.K_UP,
        pygame.K_UP,
        pygame.K_RETURN,
        pygame.K_x,
        pygame.K_RETURN,
        pygame.K_SPACE,
    ):
        player.key(key).wait()
    assert [type(it) for side, it in player.battle.orders if side == 0] == [
        Activate,
        Move,
        FireAll,
        EndActivation,
    ]
    assert player.scene.view.get("a", Position).hex == (0, 1)


def test_a_list_is_chosen_from_by_keyboard_and_the_pointer_then_returns():
    player = Player().click("Settings").key(pygame.K_DOWN)
    for _ in range(7):
        player.key(pygame.K_DOWN)
    for key in (pygame.K_RETURN, pygame.K_DOWN, pygame.K_RETURN):
        player.key(key)
    assert preferences.current.speed == "slow"
    assert player.key(pygame.K_RETURN).scene.modal


def test_holding_enter_drags_a_ship_in_the_lab():
    player = Player().click("Rules Lab").key(pygame.K_UP)
    player.frame((pygame.KEYDOWN, {"key": pygame.K_RETURN, "mod": 0})).key(pygame.K_UP)
    player.frame((pygame.KEYUP, {"key": pygame.K_RETURN}))
    assert player.scene.setup.place("frigate").hex == (-2, 0)


@pytest.fixture
def heard(monkeypatch):
    played = []
    monkeypatch.setattr(sound, "play", played.append)
    return played


def test_the_sounds_are_what_the_script_makes():
    folder = resources.files("assets") / "sounds"
    assert {it.name for it in folder.iterdir()} == {f"{name}.wav" for name in sounds()}
    for name, samples in sounds().items():
        with wave.open(str(folder / f"{name}.wav")) as file:
            stored = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        assert np.abs(stored - 32767 * samples).max() < 2


@pytest.mark.parametrize("rulebook", BOOKS)
def test_every_cue_of_a_battle_has_a_sound(rulebook):
    events = (it.event for seed in range(3) for it in played(f"{rulebook}/fleet", seed).history)
    names = {name for event in events for part in sounds_for(event) for name in part}
    assert {"engine", "alarm", "round"} <= names <= {*sounds()}


def test_a_shot_is_heard_as_it_is_seen(heard):
    battle = duel().fire("a", "blaster", "b", 15, 5).battle
    playback = Playback(battle.opening_view(0), battle.reports(0))
    while not playback.caught_up:
        playback.update(0.05, 1)
    assert heard == ["blaster", "hit", "shield"]


def test_no_audio_device_means_silence(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "none-such")
    assert "No audio device" in Player().click("Settings").click("Effects +").text()


def test_the_menu_has_a_battle_behind_it_unless_motion_is_reduced():
    def moves(player):
        pictures = set()
        for _ in range(40):
            in_worker(int).result()  # behind whatever the bots are thinking about
            pictures.add(pygame.image.tobytes(player.frame(seconds=0.1).window.surface, "RGB"))
        return len(pictures) > 3

    assert moves(Player((960, 540)))
    assert not moves(Player((960, 540)).click("Settings").click("Reduced motion").click("Back"))


def test_the_camera_follows_a_shot_at_a_ship_off_the_screen():
    player = facing_off().click("Instant").click("Slow")
    player.scene.map.camera.zoom(9)
    player.scene.map.camera.pan(0, -9000)
    assert not player.scene.map.camera.viewport.collidepoint(player.pixel("b"))
    player.scene.picker.give(Fire("a", "b", "a/blaster"))
    assert player.wait().scene.map.camera.viewport.collidepoint(player.pixel("b"))


def test_a_hurt_ship_vents_and_a_crippled_one_burns():
    counts = [
        len(plumes(duel().set("b", Hull, points=n).view("a")).get("b", ())) for n in (11, 10, 5)
    ]
    assert counts == [0, 1, 2]


def test_an_unexpected_error_saves_the_battle_and_writes_a_log(home, monkeypatch):
    player = facing_off().click(Hex(0, 1))
    monkeypatch.setattr(player.scene, "update", lambda seconds: 1 / 0)
    monkeypatch.setattr(pygame, "quit", lambda: None)
    told, recover = [], player.window.on_error

    def note_and_close(error):
        recover(error)
        told.append(player.text().replace(" | ", ""))
        player.window.close()

    player.window.on_error = note_and_close
    pygame.event.post(pygame.event.Event(pygame.USEREVENT))
    player.window.run()
    (log,), (save,) = (home / "logs").iterdir(), (home / "autosaves").glob("*.json")
    assert "ZeroDivisionError" in log.read_text()
    assert log.name in told[0]
    assert save.name in told[0]
    assert Player().click("Continue").battle.view(0).get("a", Position).hex == (0, 1)
