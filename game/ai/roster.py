"""The bots, by name."""

from collections.abc import Callable
from typing import NamedTuple

from game.ai.bot import Bot
from game.ai.officer import Officer
from game.ai.random_bot import RandomBot
from game.ai.temperament import temperament
from systems.core.chance import Stream

HUMAN = "human"


class Entry(NamedTuple):
    about: str
    make: Callable[[Stream], Bot]


BOTS = {
    "officer": Entry(
        "Manages power, picks its range and plays the objective.",
        lambda _: Officer(temperament("officer")),
    ),
    "turret": Entry(
        "An officer that never moves.", lambda _: Officer(temperament("officer"), moves=False)
    ),
    "random": Entry("Gives orders at random.", RandomBot),
}


def bot_stream(seed: int, side: int, drawn: int = 0) -> Stream:
    return Stream(f"bot:{seed}:{side}", drawn)


def make_bot(name: str, seed: int, side: int) -> Bot:
    return BOTS[name].make(bot_stream(seed, side))
