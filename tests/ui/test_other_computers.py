import pygame
import pytest

from components.hexes import Hex
from components.map import Position
from game.ui import theme
from game.ui.widgets import fonts
from game.ui.window import SMALLEST, _comfortable_size
from tests.support.window import Player
from tests.ui.test_battle_screen import facing_off


def press(player, key, scancode=0, mod=0):
    fields = {"key": key, "scancode": scancode, "mod": mod}
    return player.frame((pygame.KEYDOWN, fields), (pygame.KEYUP, fields)).wait()


@pytest.mark.parametrize(
    ("key", "scancode", "mod", "undoes"),
    [
        (pygame.K_z, pygame.KSCAN_Y, 0, True),  # German
        (pygame.K_y, pygame.KSCAN_Z, 0, False),
        (ord("я"), pygame.KSCAN_Z, 0, True),
        (pygame.K_z, pygame.KSCAN_Z, pygame.KMOD_LCTRL, False),
        (pygame.K_z, pygame.KSCAN_Z, pygame.KMOD_LALT, False),
        (pygame.K_z, pygame.KSCAN_Z, pygame.KMOD_LGUI, False),
        (pygame.K_z, pygame.KSCAN_Z, pygame.KMOD_CAPS | pygame.KMOD_NUM, True),
    ],
)
def test_a_letter_goes_by_its_label_or_else_its_place_and_never_with_a_modifier(
    key, scancode, mod, undoes
):
    player = press(facing_off().click(Hex(0, 1)).wait(), key, scancode, mod)
    assert player.scene.view.get("a", Position).hex == ((0, 2) if undoes else (0, 1))


@pytest.mark.parametrize(
    ("key", "scancode"), [(pygame.K_KP1, pygame.KSCAN_KP_1), (pygame.K_AMPERSAND, pygame.KSCAN_1)]
)
def test_a_digit_works_from_the_keypad_and_a_french_keyboard(key, scancode):
    player = press(facing_off(), key, scancode, pygame.KMOD_NUM)
    assert player.scene.picker.armed.subject == "a/blaster"


def test_the_second_half_of_a_double_click_does_not_land_on_what_the_first_brought_up():
    player = Player()
    player.click("Skirmish")
    scene, at = player.scene, player.pixel("Build a battle")
    second = {"pos": at, "button": 1, "clicks": 2}
    player.frame((pygame.MOUSEBUTTONDOWN, second), (pygame.MOUSEBUTTONUP, second))
    assert player.scene is scene
    assert player.click("Build a battle").scene is not scene


def test_text_input_is_on_only_in_a_field(monkeypatch):
    switches = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: switches.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: switches.append("off"))
    Player().click("Hot-seat").click("Name 1").type("x").key(pygame.K_RETURN)
    assert switches == ["off", "on", "off"]


def test_nothing_is_drawn_while_minimised_and_the_screensaver_may_run(monkeypatch):
    player, drawn = facing_off(), []
    monkeypatch.setattr(player.scene, "draw", drawn.append)
    player.frame((pygame.WINDOWMINIMIZED, {})).move(Hex(0, 1)).frame()
    assert not drawn
    player.frame((pygame.WINDOWRESTORED, {}))
    assert drawn
    assert pygame.display.get_allow_screensaver()


def test_the_window_fits_a_small_laptop_and_has_a_least_size(monkeypatch):
    assert Player().window.native.minimum_size == SMALLEST
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(1366, 768)])
    width, height = _comfortable_size()
    assert width <= 1366
    assert height <= 768 - 80


def test_a_letter_that_our_fonts_lack_is_drawn_by_a_system_font(monkeypatch):
    Player()
    monkeypatch.setattr(fonts, "_system_files", lambda script: [f"{script}.ttf"])
    monkeypatch.setattr(fonts, "_has", lambda face, letter: letter.isascii() or bool(face.script))
    monkeypatch.setattr(fonts, "_face_for", fonts._face_for.__wrapped__)
    ours = theme.BODY.font
    assert [(text, face.file) for text, face in fonts.runs("Ship אב גד 狼", ours)] == [
        ("Ship ", ours),
        ("גד", "HEBREW.ttf"),
        (" ", ours),
        ("אב", "HEBREW.ttf"),
        (" ", ours),
        ("狼", "CJK.ttf"),
    ]


def test_our_fonts_know_which_letters_they_lack():
    Player()
    face = fonts.Face(theme.BODY.font)
    assert [fonts._has(face, letter) for letter in "aЖ狼"] == [True, True, False]
