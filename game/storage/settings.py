"""The player's settings, in a TOML file of their folder."""

import os
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from game.catalog.fields import FileModel, OneOf, Slug, Unquoted, slug
from game.catalog.files import CatalogError, home, read_toml, validate
from game.catalog.writing import as_toml
from game.storage.disk import replace_file
from game.storage.own_files import copy_to_bin

SCALES = range(70, 121, 10)
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.2, "instant": float("inf")}

Volume = Annotated[int, Field(ge=0, le=100, strict=True), Unquoted]


class Settings(FileModel):
    version: Literal[1] = 1
    full_screen: bool = False
    high_dpi: bool = True
    scale: Annotated[int, Field(ge=SCALES[0], le=SCALES[-1], strict=True), Unquoted] = 100
    effects: Volume = 70
    ambience: Volume = 40
    speed: Annotated[Slug, OneOf("speed", lambda: SPEEDS)] = "normal"
    reduced_motion: bool = False
    colour_blind: bool = False
    tutorial_offered: bool = False
    lessons_done: tuple[Slug, ...] = ()
    keys: dict[str, str] = Field(default_factory=dict)  # by the usual key, the one used instead

    @model_validator(mode="after")
    def _no_key_is_lost(self) -> Self:
        if sorted(map(slug, self.keys)) != sorted(map(slug, self.keys.values())):
            raise ValueError("keys: they can only trade places, so list each on both sides")
        return self


def _path() -> Path:
    return home() / "settings.toml"


def read_settings() -> Settings:
    if not os.path.lexists(_path()):
        return Settings()
    return validate(Settings, read_toml(_path()), _path())


def write_settings(settings: Settings) -> None:
    """A file that cannot be read goes to the bin first."""
    try:
        read_settings()
    except CatalogError:
        copy_to_bin(_path())
    replace_file(_path(), as_toml(settings.model_dump(mode="json")).encode())
