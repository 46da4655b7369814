"""Which scenarios have been won, and against whom. Each win is an empty file, so none can clash."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, unquote

from game.catalog.files import home
from game.catalog.ladder import Rung, rungs


def _folder() -> Path:
    return home() / "won"


def record_win(scenario: str, opponent: str) -> None:
    """A disk that cannot be written is reported by the autosave."""
    with suppress(OSError):
        _folder().mkdir(parents=True, exist_ok=True)
        (_folder() / f"{quote(scenario, safe='')}@{opponent}").touch()


def wins() -> dict[str, set[str]]:
    found = defaultdict(set)
    with suppress(OSError):
        for path in _folder().iterdir():
            scenario, _, opponent = path.name.rpartition("@")
            found[unquote(scenario)].add(opponent)
    return found


def record_medal(scenario: str, medal: str) -> None:
    record_win(f"ladder/{scenario}", medal)


def medals() -> dict[str, set[str]]:
    """By scenario."""
    return {it.scenario: won[f"ladder/{it.scenario}"] for won in [wins()] for it in rungs()}


def next_rung() -> Rung | None:
    """The first that has not been won."""
    held = medals()
    return next((it for it in rungs() if not held[it.scenario]), None)
