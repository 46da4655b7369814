"""A user's own bot: a Python file with a function `choose(turn)`."""

import random
import runpy
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from types import FrameType, FunctionType

from components.identity import Allegiance
from game.ai.bot import Thought
from game.ai.bot_interface import BotTurn, Option
from systems.core.common_events import BotReason
from systems.core.orders import check
from systems.core.turn_order import acting_ship
from systems.core.view import View

OWN_BOT = "own-bot"  # what a save calls it. An officer takes its place there
_MOST_ORDERS = 200  # in one activation


class BotFile(str):
    """A path that the command line gave. Text from any file is never one, so it is never run."""


class BotFileError(Exception):
    """The message names the file and its line."""


def saved_name(player: str) -> str:
    return OWN_BOT if isinstance(player, BotFile) else player


@contextmanager
def _running(file: BotFile) -> Iterator[None]:
    """What it prints goes to standard error, which keeps `--json` whole."""
    try:
        with redirect_stdout(sys.stderr):
            yield
    except (Exception, SystemExit) as error:
        lines = [
            it.lineno for it in traceback.extract_tb(error.__traceback__) if it.filename == file
        ]
        line = error.lineno if isinstance(error, SyntaxError) else next(reversed(lines), None)
        problem = error.msg if isinstance(error, SyntaxError) else error
        where = f"{file}, line {line}" if line else file
        raise BotFileError(f"{where}: {type(error).__name__}: {problem}") from None


def load_bot(file: BotFile, seed: str = "") -> FunctionType:
    """Each battle runs the file afresh."""
    with _running(file):
        random.seed(seed)
        choose = runpy.run_path(file, run_name="own_bot").get("choose")
    if not isinstance(choose, FunctionType):
        raise BotFileError(f"{file}: it needs a function choose(turn)")
    return choose


class OwnBot:
    reason: BotReason | None = None

    def __init__(self, file: BotFile, seed: str) -> None:
        self._file, self._seed, self._choose = file, seed, load_bot(file, seed)
        self._given = self._in_activation = 0

    def recall(self, view: View) -> None:
        return

    def think(self, view: View, side: int) -> Thought:
        yield
        self._given += 1
        self._in_activation = self._in_activation + 1 if acting_ship(view) else 0
        random.seed(f"{self._seed}:{self._given}")
        option, line = self._ask(BotTurn(view, side))
        if not isinstance(option, Option):
            problem = f"choose returned {option!r:.60}, which is not one of turn.options"
        elif refusal := check(view, option.order):
            problem = f"{option.label} is not legal now: {refusal}"
        elif view.get(option.order.ship, Allegiance).side != side:
            problem = f"{option.label} is for an ally's ship"
        elif self._in_activation > _MOST_ORDERS:
            problem = f"it has given {_MOST_ORDERS} orders without ending the activation"
        else:
            return option.order
        raise BotFileError(f"{self._file}, line {line}: {problem}")

    def _ask(self, turn: BotTurn) -> tuple[object, int]:
        """Its answer, and the line that returned it."""
        frames: list[FrameType] = []

        def catch(frame: FrameType, *_: object) -> None:
            sys.setprofile(usual)
            frames.append(frame)

        with _running(self._file):
            usual = sys.getprofile()
            sys.setprofile(catch)
            answer = self._choose(turn)
        return answer, frames[0].f_lineno
