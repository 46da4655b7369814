"""A Modules enemy as referees write it: a line of figures, and a line for each kind of weapon."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from components.dice import Dice
from game.catalog.fields import Content, slug
from game.catalog.files import CatalogError
from game.catalog.modules_equipment import Part, catalogue
from game.catalog.modules_ships import MOST_OF_A_KIND

MOST_LETTERS = 10_000
_N = r"([0-9]{1,4})"
_FIGURES = {
    "crew": rf"crew {_N}|{_N} crew",
    "maneuver": rf"(?:maneuver|manoeuvre|manoeuver) {_N}",
    "movement": rf"(?:movement|move|speed) {_N}(?: ?au)?",
    "hit_dice": rf"{_N} ?(?:hd|hit dice)|(?:hd|hit dice) {_N}",
    "hull": rf"{_N} ?hp|(?:hp|hull) {_N}",
    "shield": rf"shields? {_N}",
    "morale": rf"morale {_N}",
}
_PROPERTIES = {
    "range_penalty": rf"- ?{_N} ?(?:to hit )?(?:per|/) ?au(?: distance)?",
    "reach": rf"(?:max(?:imum)? |range |within )+{_N} ?au|{_N} ?au max",
    "ignores_shields": r"ignores shields?",
    "launcher": r"requires (?:a )?lock",
}
_DICE = re.compile(r"(?<![\w-])[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+\b(?! ?(?:per|to|/)))?", re.IGNORECASE)
_COUNT = re.compile(rf"{_N} ?[x×]? ", re.IGNORECASE)


class Reading(NamedTuple):
    content: Content
    strange: list[str]  # the pieces that were not understood


def _pieces(text: str) -> Iterator[str]:
    return filter(None, (piece.strip(" .") for piece in re.split(r"[,;()]", text)))


def _match(piece: str, patterns: dict[str, str]) -> tuple[str, int | None] | None:
    """The key, and its number if it has one."""
    words = " ".join(piece.casefold().replace(":", " ").replace("=", " ").split())
    for key, pattern in patterns.items():
        if found := re.fullmatch(pattern, words):
            return key, next((int(number) for number in found.groups() if number), None)
    return None


def _stock_weapon(name: str) -> tuple[str, Part] | None:
    words = {word.removesuffix("es").removesuffix("s") for word in slug(name).split("-")}
    usual = {"cannon", "laser", "space"}
    return next((it for it in catalogue().weapons.items() if words - usual == {it[0]}), None)


def _properties(part: Part) -> Content:
    assert part.cannon
    return part.cannon.content() | ({"launcher": {}} if part.launcher else {})


def _read_weapon(line: str, reading: Reading) -> bool:
    """False if the line names no weapon."""
    counted = _COUNT.match(line)
    number, rest = (int(counted[1]), line[counted.end() :]) if counted else (1, line)
    dice = _DICE.search(rest)
    name, *notes = (*_pieces(f"{rest[: dice.start()]},{rest[dice.end() :]}" if dice else rest), "")
    stock = _stock_weapon(name := name.rstrip(": "))
    if not (stock or (dice and dice.start() and name)):
        return False
    if not 1 <= number <= MOST_OF_A_KIND:
        raise CatalogError(f"{line[:60]!r}: a ship has 1 to {MOST_OF_A_KIND} of a weapon")
    stated = _properties(stock[1]) if stock else {}
    if dice:
        stated["overload" if "overload" in stated else "damage"] = _dice(dice[0])
    for note in filter(None, notes):
        if found := _match(note, _PROPERTIES):
            key, figure = found
            stated[key] = {"launcher": {}, "ignores_shields": True}.get(key, figure)
        else:
            reading.strange.append(note)
    if stock and stated == _properties(stock[1]):
        kind = stock[0]
    else:
        own = reading.content.setdefault("new_weapons", {})
        kind = f"weapon-{len(own) + 1}"
        own[kind] = {"name": name} | stated
    reading.content["weapons"] += [kind] * number
    return True


def _dice(text: str) -> str:
    try:
        return str(Dice.parse(text))
    except ValueError as error:
        raise CatalogError(str(error)) from error


def read_stat_block(text: str, name: str = "Enemy") -> Reading:
    """A line above the figures is the ship's name."""
    if len(text) > MOST_LETTERS:
        raise CatalogError(f"a stat block has at most {MOST_LETTERS:,} letters")
    plain = re.sub("[−–—]", "-", unicodedata.normalize("NFC", text).removeprefix("\ufeff"))
    lines = [
        words for line in plain.splitlines() if (words := " ".join(line.split()).strip("*•# "))
    ]
    content: Content = {
        "rulebook": "modules",
        "name": name,
        "class": "Enemy",
        "silhouette": "raider",
    }
    reading = Reading(content | {"weapons": []}, [])
    for number, line in enumerate(lines):
        figures = [(piece, _match(piece, _FIGURES)) for piece in _pieces(line)]
        if any(found for _, found in figures):
            for piece, found in figures:
                if found and found[0] not in reading.content:
                    reading.content[found[0]] = found[1]
                else:
                    reading.strange.append(piece)
        elif number == 0:
            reading.content["name"] = line.rstrip(":")
        elif not _read_weapon(line.removeprefix("- "), reading):
            reading.strange.append(line)
    needed = {
        "crew": "Crew 5",
        "maneuver": "Maneuver 7",
        "movement": "Movement 2",
        "hit_dice": "3 HD",
    }
    if missing := [example for key, example in needed.items() if key not in reading.content]:
        problem = f"the stat block needs figures such as {', '.join(missing)}"
        raise CatalogError(". ".join((problem, *[not_understood(reading)] * bool(reading.strange))))
    return reading


def not_understood(reading: Reading) -> str:
    return f"Not understood: {', '.join(map(repr, reading.strange))}"
