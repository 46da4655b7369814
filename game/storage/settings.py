"""The player's settings, in a TOML file of their folder."""

import os
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, model_validator

from game.catalog.fields import Content, FileModel, OneOf, Slug, Text, Unquoted, slug
from game.catalog.files import CatalogError, TomlError, home, parse_toml, read_text, validate
from game.catalog.writing import as_toml
from game.storage.disk import replace_file
from game.storage.own_files import copy_to_bin

VERSION = 1
MOST_NAME = 24  # letters
_MOST_BAD_LINES = 20
SCALES = range(70, 121, 10)
SPEEDS = {"slow": 0.6, "normal": 1.0, "fast": 2.2, "instant": float("inf")}

Volume = Annotated[int, Field(ge=0, le=100, strict=True), Unquoted]


class Settings(FileModel):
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
    rulebooks_met: tuple[Slug, ...] = ()
    name: Annotated[Text, Field(max_length=MOST_NAME)] = "Guest"  # at another computer's battle
    keys: dict[str, str] = Field(default_factory=dict)  # by the usual key, the one used instead

    @model_validator(mode="after")
    def _no_key_is_lost(self) -> Self:
        if sorted(map(slug, self.keys)) != sorted(map(slug, self.keys.values())):
            raise ValueError("keys: they can only trade places, so list each on both sides")
        return self


def _path() -> Path:
    return home() / "settings.toml"


def _tables() -> tuple[Content, list[str]]:
    """What the file holds, less any lines that are not TOML, and what is wrong with those."""
    if not os.path.lexists(_path()):
        return {}, []
    problems: list[str] = []
    try:
        lines = read_text(_path()).split("\n")
    except CatalogError as error:
        return {}, [str(error)]
    for _ in range(_MOST_BAD_LINES):
        try:
            return parse_toml("\n".join(lines), _path()), problems
        except TomlError as error:
            problems.append(str(error))
            if error.line is None or not lines[error.line - 1]:
                break
            lines[error.line - 1] = ""
    return {}, problems


def read_settings() -> tuple[Settings, list[str]]:
    """Each value stands or falls by itself. Also returns what is wrong with those that fall."""
    content, problems = _tables()
    version = content.pop("version", VERSION)
    newer = isinstance(version, int) and version > VERSION
    sound: Content = {}
    for key, value in content.items():
        try:
            validate(Settings, sound | {key: value}, _path())
            sound[key] = value
        except CatalogError as error:
            problems += [] if newer else [str(error)]
    return Settings.model_validate(sound), problems


def write_settings(changes: Content) -> None:
    """The rest of the file stays, known or not. One that is not all TOML is copied to the bin."""
    content, faulty = _tables()
    if faulty:
        copy_to_bin(_path())
    kept = {key: it for key, it in content.items() if slug(key).replace("-", "_") not in changes}
    replace_file(_path(), as_toml({"version": VERSION} | kept | changes).encode())
