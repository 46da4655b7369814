"""The settings in force."""

from game.storage.disk import StorageError
from game.storage.settings import Settings, read_settings, write_settings
from game.ui import theme

current = Settings()
problem: str | None = None  # why part of the file was not read, or the last change not kept
_unsaved: set[str] = set()


def load() -> None:
    global problem
    settings, faults = read_settings()
    problem = f"{faults[0]}. Your other settings are kept." if faults else None
    _unsaved.clear()
    _adopt(settings)


def change(**fields: object) -> None:
    global problem
    _adopt(current.model_copy(update=fields))
    _unsaved.update(fields)
    try:
        write_settings(current.model_dump(mode="json", include=_unsaved))
        _unsaved.clear()
        problem = None
    except StorageError as error:
        problem = f"The settings are not saved: {error}"


def _adopt(settings: Settings) -> None:
    global current
    current = settings
    theme.use_palette(theme.COLOUR_BLIND if settings.colour_blind else theme.USUAL)
