"""Key bindings. The screens know each action by its usual key, and a binding trades two keys."""

import sys
from contextlib import suppress

import pygame

from game.ui import preferences

ACTIONS = {
    pygame.K_SPACE: "End activation",
    pygame.K_f: "Fire all",
    pygame.K_z: "Undo",
    pygame.K_TAB: "Next ship",
    pygame.K_x: "Point at the next enemy",
    pygame.K_j: "Point at the next panel",
    pygame.K_i: "Hint",
    pygame.K_m: "More",
    pygame.K_a: "Aim",
    pygame.K_s: "Shields, or Save",
    pygame.K_r: "Repair, or Roll it",
    pygame.K_d: "Drones",
    pygame.K_t: "Tasks, or Turn",
    pygame.K_b: "Board",
    pygame.K_c: "Craft",
    pygame.K_n: "Mine",
    pygame.K_k: "Cloak",
    pygame.K_h: "Hack",
    pygame.K_g: "Grab",
    pygame.K_y: "Hail, or Redo",
    pygame.K_p: "Probe, or Pin",
    pygame.K_q: "Reach overlay",
    pygame.K_w: "Range overlay",
    pygame.K_e: "Threat overlay",
    pygame.K_o: "All overlays",
    pygame.K_u: "Deck plan",
    pygame.K_l: "Rules Lab",
    pygame.K_EQUALS: "Zoom in",
    pygame.K_MINUS: "Zoom out",
    pygame.K_HOME: "Show every ship",
    pygame.K_F1: "Help",
    pygame.K_COMMA: "Replay: step back",
    pygame.K_PERIOD: "Replay: step",
    pygame.K_SLASH: "Chat",
    pygame.K_SEMICOLON: "Ping",
    pygame.K_v: "Replay: whose view",
    **{pygame.K_1 + n: f"Weapon {n + 1}" for n in range(9)},
}
# With these always in place, no binding can lock a player out of the settings.
FIXED = {
    *(pygame.K_RETURN, pygame.K_KP_ENTER, pygame.K_ESCAPE, pygame.K_BACKSPACE, pygame.K_DELETE),
    *(
        pygame.K_UP,
        pygame.K_DOWN,
        pygame.K_LEFT,
        pygame.K_RIGHT,
        pygame.K_PAGEUP,
        pygame.K_PAGEDOWN,
    ),
    *(
        pygame.K_LSHIFT,
        pygame.K_RSHIFT,
        pygame.K_LCTRL,
        pygame.K_RCTRL,
        pygame.K_LALT,
        pygame.K_RALT,
    ),
    *(pygame.K_LGUI, pygame.K_RGUI, pygame.K_UNKNOWN),
}


_DIGITS = range(pygame.K_1, pygame.K_9 + 1)  # a French keyboard has them only with Shift
_US_PLACES: dict[int | None, int] = {
    **{pygame.KSCAN_A + n: pygame.K_a + n for n in range(26)},
    **{pygame.KSCAN_1 + n: key for n, key in enumerate(_DIGITS)},
    pygame.KSCAN_MINUS: pygame.K_MINUS,
    pygame.KSCAN_EQUALS: pygame.K_EQUALS,
    pygame.KSCAN_SLASH: pygame.K_SLASH,
    pygame.KSCAN_SEMICOLON: pygame.K_SEMICOLON,
    pygame.KSCAN_COMMA: pygame.K_COMMA,
    pygame.KSCAN_PERIOD: pygame.K_PERIOD,
}
_TWINS = {
    **{pygame.K_KP1 + n: key for n, key in enumerate(_DIGITS)},
    pygame.K_KP_ENTER: pygame.K_RETURN,
    pygame.K_KP_PLUS: pygame.K_EQUALS,
    pygame.K_KP_MINUS: pygame.K_MINUS,
    pygame.K_KP_PERIOD: pygame.K_PERIOD,
    pygame.K_PLUS: pygame.K_EQUALS,  # a German keyboard has = only with Shift
}
_KEYPAD_ARROWS = {
    pygame.K_KP8: pygame.K_UP,
    pygame.K_KP2: pygame.K_DOWN,
    pygame.K_KP4: pygame.K_LEFT,
    pygame.K_KP6: pygame.K_RIGHT,
    pygame.K_KP9: pygame.K_PAGEUP,
    pygame.K_KP3: pygame.K_PAGEDOWN,
    pygame.K_KP7: pygame.K_HOME,
}
_NO_NUM_LOCK = sys.platform == "darwin"


def _name(key: int) -> str:
    return pygame.key.name(key, use_compat=False)


def _code(name: str) -> int:
    with suppress(ValueError):
        return pygame.key.key_code(name)
    return pygame.K_UNKNOWN


def _bindings() -> dict[int, int]:
    """Keys trade places in rings. A ring that has an unknown or a fixed key in it is left out."""
    bindings = {_code(usual): _code(used) for usual, used in preferences.current.keys.items()}
    broken = FIXED & {*bindings}
    while dropped := {usual for usual, used in bindings.items() if used in broken} - broken:
        broken |= dropped
    return {usual: used for usual, used in bindings.items() if usual not in broken}


def on_any_layout(event: pygame.event.Event) -> int:
    """The key by the name that the game knows. One that has no Latin letter goes by its place."""
    key: int = event.key
    place = _US_PLACES.get(event.dict.get("scancode"))
    if key in _KEYPAD_ARROWS and not (event.dict.get("mod", 0) & pygame.KMOD_NUM or _NO_NUM_LOCK):
        return _KEYPAD_ARROWS[key]
    if key in _bindings():
        return key
    if place and (place in _DIGITS or not 0 < key < 128):
        return place
    return _TWINS.get(key, key)


def meant_by(pressed: int) -> int:
    return next((usual for usual, used in _bindings().items() if used == pressed), pressed)


def key_name(usual: int) -> str:
    """Of the key that the player presses for this."""
    return _name(_bindings().get(usual, usual)).replace("Escape", "Esc").replace("Return", "Enter")


def bind(usual: int, pressed: int) -> None:
    """Whatever that key did moves to the key that this had."""
    bindings = _bindings()
    bindings |= {meant_by(pressed): bindings.get(usual, usual), usual: pressed}
    preferences.change(keys={_name(a): _name(b) for a, b in bindings.items() if a != b})
