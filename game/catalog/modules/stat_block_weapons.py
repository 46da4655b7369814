"""One weapon or drone of a stat block, from the words that a referee wrote for it."""

import re
from dataclasses import dataclass, field

from components.dice import Dice
from game.catalog.fields import Content
from game.catalog.modules.equipment import Part, catalogue
from game.catalog.modules.ships import MOST_OF_A_KIND

N = r"([0-9]{1,4})"
_PROPERTIES = {
    "range_penalty": rf"- ?{N} ?(?:to hit )?(?:per|/|for e(?:ach|very)) ?au(?: (?:of )?distance)?",
    "reach": rf"(?:(?:max\.?|maximum|range|within|up to) )+{N} ?au|{N} ?au (?:max(?:imum)?|range)",
    "breach_on": rf"breach(?:es)?(?: the)?(?: hull)? on (?:an? )?{N}",
    "ignores_shields": r"(?:ignor|bypass)(?:e|es|ing)? shields?",
    "launcher": r"(?:requires?|needs?) (?:a )?(?:target )?lock|lock (?:required|needed)",
}
_DICE = re.compile(
    r"(?<![^\s:=(-])(?:([0-9]+) (?=d))?([0-9]*d[0-9]+)\b( ?[+-] ?[0-9]+\b(?! ?(?:per|to|for|/)))?",
    re.I,
)
_DAMAGE_WORDS = re.compile(r"\b(?:damage|dmg|deals?|each)\b", re.I)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNT_WORDS = {word: n for n, word in enumerate(_NUMBERS, 1)} | {"a pair of": 2, "a": 1, "an": 1}
_UNITS = r"mm|cm|in|inch|lbs?|pounder|pdr|cal|(?:kilo|mega)?ton|[kmg]t|[kmg]w|gauge"
_COUNT_FIRST = re.compile(
    rf"(?:[x×]{N} |{N} ?[x×] |{N}×|{N} (?!(?:{_UNITS})\b)|({'|'.join(_COUNT_WORDS)}) )", re.I
)
_COUNT_ANYWHERE = re.compile(rf"(?:(?<!\w)x|×) ?{N}(?!\w)|(?<!\w){N} ?[x×](?!\w)", re.I)
_VAGUE_COUNT = re.compile(r"(?<!mk)(?<!mark)(?<!type)(?<!model) [0-9]+$", re.I)
# A name with dice after it may as well be treasure, or a number appearing.
_WEAPON_WORD = re.compile(
    r"(?:gun|cannon|laser|maser|phaser|blaster|beam|ray|missile|rocket|torpedo|lance|driver|turret"
    r"|launcher|batter[yi]|disruptor|projector|harpoon|bomb|mortar|howitzer|thrower|flak|halberd"
    r"|gatling|carronade|weapon)(?:e?s)?\b",
    re.I,
)
_FILLER = {"cannon", "laser", "space", "tube", "launcher"}
_MULTIPLES = {"twin", "dual", "double", "triple", "quad"}


class UnclearError(Exception):
    """Words that could be read in more than one way. The message says how to write them."""


def match(words: str, patterns: dict[str, str]) -> tuple[str, int | None] | None:
    """The key, and its number if it has one."""
    plain = " ".join(re.sub("[:=]", " ", words).casefold().split())
    for key, pattern in patterns.items():
        if found := re.fullmatch(pattern, plain):
            return key, next((int(number) for number in found.groups() if number), None)
    return None


def _singular_words(name: str) -> set[str]:
    return {re.sub(r"(?<=o)es$|s$", "", word) for word in re.split(r"[\s-]+", name.casefold())}


def _figures(part: Part) -> Content:
    return (part.cannon.content() if part.cannon else {}) | (
        {"launcher": {}} if part.launcher else {}
    )


def _take_count(words: str) -> tuple[int | None, str]:
    if found := _COUNT_FIRST.match(words) or _COUNT_ANYWHERE.search(words):
        given = next(it for it in found.groups() if it).casefold()
        return _COUNT_WORDS.get(given) or int(
            given
        ), f"{words[: found.start()]} {words[found.end() :]}"
    return None, words


@dataclass
class Weapon:
    """Or a drone."""

    name: str
    drone: bool
    stock: tuple[str, Part] | None
    count: int | None = None
    declared: bool = False  # as a weapon, by its label or its name, or by the word "damage"
    stated: Content = field(default_factory=dict)

    @staticmethod
    def named(words: str, label: str | None) -> "Weapon":
        """`label` is "weapon" or "drone", if one came before the words."""
        count, rest = _take_count(words)
        dice = _DICE.search(rest)
        name = _DAMAGE_WORDS.sub("", rest[: dice.start()] if dice else rest)
        name = " ".join(name.split()).strip(" :=-")
        parts = _singular_words(name)
        drone = "drone" in parts or label == "drone" or parts == {"probe"}
        if drone:
            kinds, parts = catalogue().drones, parts - {"drone", "internal", "external"}
            parts = {"anti", "missile"} if parts == {"antimissile"} else parts
        else:
            kinds, parts = catalogue().weapons, parts - _FILLER
        stock = next((it for it in kinds.items() if parts == {*it[0].split("-")}), None)
        several = parts & _MULTIPLES and any(parts - _MULTIPLES == {kind} for kind in kinds)
        if several or (_VAGUE_COUNT.search(name) and _WEAPON_WORD.search(name)):
            raise UnclearError("put how many there are before its name")
        weapon = Weapon(
            name, drone, stock, count, label == "weapon" or bool(_WEAPON_WORD.search(name))
        )
        weapon.declared |= bool(_DAMAGE_WORDS.search(rest))
        if dice and not weapon.take(rest[dice.start() :]):
            raise UnclearError("")
        return weapon

    def take(self, note: str) -> bool:
        """Adds what a note says of it. False, with nothing changed, if the note is strange."""
        count, stated, rest = self.count, dict(self.stated), note
        if found := _COUNT_ANYWHERE.search(rest) or (not self._flies and re.fullmatch(N, rest)):
            if count is not None:
                return False
            count, rest = int(next(filter(None, found.groups()))), rest.replace(found[0], " ", 1)
        if dice := _DICE.search(rest):
            key = "overload" if "overload" in self._usual else "damage"
            if key in stated:
                return False
            stated[key], rest = self._dice(dice, key), rest.replace(dice[0], " ", 1)
        if rest := _DAMAGE_WORDS.sub("", rest).strip(" :=") if dice or found else rest:
            if not (known := match(rest, _PROPERTIES)) or known[0] in stated:
                return False
            stated[known[0]] = {"launcher": {}, "ignores_shields": True}.get(*known)
        self.count, self.stated = count, stated
        self.declared |= bool(rest or _DAMAGE_WORDS.search(note))
        return True

    def _dice(self, found: re.Match[str], key: str) -> str:
        """In "2 d8" the 2 may be how many dice, or how many weapons."""
        apart, written = found[1], found[2] + (found[3] or "")
        try:
            dice = str(Dice.parse((apart or "") + written))
        except ValueError as error:
            raise UnclearError(str(error)) from error
        if apart and dice != self._usual.get(key):
            raise UnclearError(
                "write its dice with no space, and how many there are before its name"
            )
        return dice

    @property
    def _usual(self) -> Content:
        return _figures(self.stock[1]) if self.stock else {}

    @property
    def _flies(self) -> bool:
        return "launcher" in self._usual | self.stated

    def check(self) -> None:
        if not (self.stock or (self.stated.get("damage") and self.name and not self.drone)):
            raise UnclearError("")
        if not (self.stock or self.declared):
            raise UnclearError('if it is a weapon, write "damage" after its dice')
        if self.drone and self.own_figures:
            raise UnclearError("a drone's figures cannot be changed")
        if not 1 <= self.number <= MOST_OF_A_KIND:
            raise UnclearError(f"a ship has 1 to {MOST_OF_A_KIND} of a kind")
        if self.count is None and self.stock and not self._flies and self.name[-1] in "sS":
            raise UnclearError("put how many there are before its name")

    @property
    def number(self) -> int:
        return 1 if self.count is None else self.count

    @property
    def own_figures(self) -> Content | None:
        """None if it is just as the catalogue has it."""
        figures = self._usual | self.stated
        return None if self.stock and figures == self._usual else figures
