"""The bots, by name. A rank may be given a temperament, as in `officer:sniper`."""

from functools import partial

from game.ai.admiral import Admiral
from game.ai.bot import Bot
from game.ai.officer import Officer
from game.ai.own_bot import OWN_BOT, BotFile, OwnBot
from game.ai.random_bot import RandomBot
from game.ai.weights import temperaments, weights_for
from systems.core.chance import Stream

HUMAN = "human"
REMOTE = "remote"  # a person, or their bot, at another computer
RANKS = {
    "cadet": "Charges in, shoots at whatever is nearest, and often forgets its crew.",
    "officer": "Manages its ship, picks its range and plays the objective.",
    "admiral": "Plays each of its choices out a hundred times, and takes the one that wins most.",
}
BASELINES = {"turret": "An officer that never moves.", "random": "Gives orders at random."}
# For measuring whether moves matter, and so in no menu.
YARDSTICKS = ("anchored", "charger", "squatter")


def bot_names() -> list[str]:
    return [
        *RANKS,
        *BASELINES,
        *YARDSTICKS,
        *(f"{rank}:{manner}" for rank in RANKS for manner in temperaments()),
    ]


def bot_stream(seed: int, side: int, drawn: int = 0) -> Stream:
    return Stream(f"bot:{seed}:{side}", drawn)


def bot_named(name: str, stream: Stream) -> Bot:
    if isinstance(name, BotFile):
        return OwnBot(name, stream.seed)
    rank, _, manner = ("officer" if name == OWN_BOT else name).partition(":")
    if rank == "random":
        return RandomBot(stream)
    kind = Admiral if rank == "admiral" else Officer
    return kind(partial(weights_for, rank, manner or None), stream.seed)


def make_bot(name: str, seed: int, side: int) -> Bot:
    return bot_named(name, bot_stream(seed, side))


def player_name(player: str) -> str:
    return {HUMAN: "Person", REMOTE: "Friend"}.get(player) or player.replace(":", ", ").capitalize()
