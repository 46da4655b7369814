"""After an unexpected error."""

import sys
from contextlib import suppress
from pathlib import Path

from game.match.match import Match
from game.storage.autosave import NoAutosave
from game.storage.disk import StorageError
from game.storage.folders import Folder
from game.storage.logs import write_log


def save_after_error(match: Match | None, voyage: Path | None, error: Exception) -> str:
    """Saves the battle and writes a log. Returns where both are, which it also prints."""
    news = [f"{type(error).__name__}: {str(error)[:120]}."]
    if match and not isinstance(match.autosave, NoAutosave):
        # If this fails too, the save from after the last whole order stands.
        with suppress(Exception):
            match.save()
        match.autosave.close()
        where = Folder.REPLAYS.path if match.outcome else match.autosave.path
        problem = match.autosave.problem
        news.append(
            f"The battle is not saved: {problem}." if problem else f"The battle is in {where} ·"
        )
    if voyage:
        news.append(f"The voyage, as of your last choice, is in {voyage} ·")
    try:
        news.append(f"The log is {write_log(error)}")
    except StorageError as failure:
        news.append(f"No log could be written: {failure}")
    print(*news, file=sys.stderr)
    return " ".join(news)
