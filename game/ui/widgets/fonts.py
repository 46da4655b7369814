"""Which font draws which letters: ours where they can, and the system's for other scripts."""

import io
import itertools
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from importlib import resources
from typing import NamedTuple

import pygame
import pygame.freetype

from game.ui import theme

# Tried first, as parts of a name. Between them they cover most scripts on each system.
_BROAD_FONTS = (
    *("notosanscjk", "microsoftyahei", "yugothic", "malgungothic", "pingfang", "hiragino"),
    *("applesdgothic", "segoeui", "nirmalaui", "arialunicode", "dejavusans"),
)
# A script's ISO 15924 code is the start of its name, but for these.
_SCRIPT_CODES = {
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "ORIYA": "Orya",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TIBETAN": "Tibt",
}


class Face(NamedTuple):
    file: str  # the name of one of ours, or the path of one of the system's
    script: str = ""  # only a system's font has one
    right_to_left: bool = False


@cache
def _own_bytes(name: str) -> bytes:
    return resources.files("assets").joinpath("fonts", name).read_bytes()


def _source(face: Face) -> io.BytesIO | str:
    return face.file if face.script else io.BytesIO(_own_bytes(face.file))


@lru_cache(maxsize=96)
def load(face: Face, pixels: int) -> pygame.font.Font:
    font = pygame.font.Font(_source(face), pixels)
    if face.script:
        font.set_script(face.script)  # without it, Arabic letters are not joined
        font.set_direction(pygame.DIRECTION_RTL if face.right_to_left else pygame.DIRECTION_LTR)
    return font


@lru_cache(maxsize=16)
def _index(face: Face) -> pygame.freetype.Font:
    """Unlike `pygame.font`, which measures an empty box, this can tell that a letter is missing."""
    return pygame.freetype.Font(_source(face), 12)


def _has(face: Face, letter: str) -> bool:
    with suppress(OSError, pygame.error):
        return _index(face).scalable and _index(face).get_metrics(letter)[0] is not None
    return False


@lru_cache(maxsize=64)
def _system_files(script: str) -> list[str]:
    """Those that are named for the script come first."""

    def rank(name: str) -> tuple[bool, int, bool, str]:
        broad = next((n for n, it in enumerate(_BROAD_FONTS) if it in name), len(_BROAD_FONTS))
        return script.lower() not in name, broad, "sans" not in name, name

    files = map(pygame.font.match_font, sorted(pygame.font.get_fonts(), key=rank))
    return [*dict.fromkeys(filter(None, files))]


@lru_cache(maxsize=4096)
def _face_for(letter: str, usual: str) -> Face:
    script = unicodedata.name(letter, "UNKNOWN").split()[0]
    code = _SCRIPT_CODES.get(script, script[:4].title().ljust(4))
    backwards = unicodedata.bidirectional(letter) in ("R", "AL")

    def faces() -> Iterator[Face]:
        yield from (Face(usual), Face(theme.BODY.font))
        yield from (Face(file, code, backwards) for file in _system_files(script))

    return next((face for face in faces() if _has(face, letter)), Face(usual))


def system_font_for(letter: str) -> str | None:
    """Its path, for a letter that our own fonts lack."""
    pygame.font.init()
    pygame.freetype.init()
    face = _face_for(letter, theme.BODY.font)
    return face.file if face.script else None


def runs(text: str, usual: str) -> list[tuple[str, Face]]:
    """The stretches that one font draws, from the left of the line to the right."""
    if text.isascii():
        return [(text, Face(usual))]
    faces: list[Face] = []
    for letter in text:
        joins = faces and unicodedata.category(letter) in ("Mn", "Mc", "Cf")
        faces.append(faces[-1] if joins else _face_for(letter, usual))
    pairs = itertools.groupby(zip(text, faces, strict=True), key=lambda it: it[1])
    return _in_reading_order([("".join(it[0] for it in run), face) for face, run in pairs])


def _in_reading_order(found: list[tuple[str, Face]]) -> list[tuple[str, Face]]:
    """Words that are written from the right are also laid out so, with the spaces between them."""
    ordered: list[tuple[str, Face]] = []
    start = None  # of the stretch that is being laid from the right
    for place, (text, face) in enumerate(found):
        more = any(it.right_to_left for _, it in found[place + 1 : place + 2])
        bridges = more and not text.strip(" -0123456789")
        if not (face.right_to_left or (start is not None and bridges)):
            start = None
        elif start is None:
            start = len(ordered)
        ordered.insert(len(ordered) if start is None else start, (text, face))
    return ordered
