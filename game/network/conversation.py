"""What a screen shows of the other people in a battle, and how it talks to them."""

from abc import ABC, abstractmethod
from collections import deque

from components.hexes import Hex
from game.network.messages import Roster, Said

MOST_REMEMBERED = 50  # lines of chat


class Conversation(ABC):
    may_speak = True
    paused = False  # by a referee at this computer

    def __init__(self) -> None:
        self.roster = Roster(seats=(), spectators=0, paused=False)
        self.said = deque[Said](maxlen=MOST_REMEMBERED)
        self.trouble = ""  # with the connection

    @abstractmethod
    def attend(self, seconds: float = 0) -> None:
        """Deals with what has arrived, having waited this long for it."""

    @property
    def busy(self) -> bool:
        """Whether it needs attention soon, though nothing arrives."""
        return False

    @abstractmethod
    def say(self, side: int | None, words: str) -> None: ...

    @abstractmethod
    def ping(self, side: int | None, where: Hex) -> None: ...

    @abstractmethod
    def close(self) -> None: ...
