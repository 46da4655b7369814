"""The settings in force."""

from game.catalog.files import CatalogError
from game.storage.disk import StorageError
from game.storage.settings import Settings, read_settings, write_settings
from game.ui import theme

current = Settings()
problem: str | None = None  # why the file was not read, or the last change not kept


def load() -> None:
    global problem
    try:
        settings, problem = read_settings(), None
    except CatalogError as error:
        settings, problem = Settings(), f"The usual settings are in use. {error}"
    _adopt(settings)


def change(**fields: object) -> None:
    global problem
    _adopt(current.model_copy(update=fields))
    try:
        write_settings(current)
        problem = None
    except StorageError as error:
        problem = f"The settings are not saved: {error}"


def _adopt(settings: Settings) -> None:
    global current
    current = settings
    theme.use_palette(theme.COLOUR_BLIND if settings.colour_blind else theme.USUAL)
