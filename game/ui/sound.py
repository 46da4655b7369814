"""Playing sounds. With no audio device, or before `start`, everything here is silent."""

import io
from contextlib import suppress
from functools import cache
from importlib import resources

import pygame

from game.ui import preferences

_CHANNELS = 16


@cache
def _sound(name: str) -> pygame.mixer.Sound:
    file = resources.files("assets").joinpath("sounds", f"{name}.wav")
    return pygame.mixer.Sound(io.BytesIO(file.read_bytes()))


def start() -> None:
    if pygame.mixer.get_init():
        return
    with suppress(pygame.error, NotImplementedError):
        pygame.mixer.init(22_050, channels=1, buffer=1024)
        pygame.mixer.set_num_channels(_CHANNELS)
        pygame.mixer.set_reserved(1)
        _sound.cache_clear()
        pygame.mixer.Channel(0).play(_sound("ambience"), loops=-1)
        adjust()


def _gain(volume: int) -> float:
    """Squared, so that equal steps sound about equal."""
    return (volume / 100) ** 2


def adjust() -> None:
    if pygame.mixer.get_init():
        _sound("ambience").set_volume(_gain(preferences.current.ambience))


def play(name: str) -> None:
    if pygame.mixer.get_init() and (volume := preferences.current.effects):
        _sound(name).set_volume(_gain(volume))
        _sound(name).play()
