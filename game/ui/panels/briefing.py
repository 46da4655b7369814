"""The note that a battle opens with."""

from game.catalog.books import book_info
from game.catalog.house_rules import HouseRules
from game.ui import preferences
from game.ui.panels.notes import Note

_MOST_RULES = 3


def briefing_note(title: str, house: HouseRules, *story: str) -> Note:
    """Under a rulebook that is new to the player, it says how that differs."""
    book, met = book_info(house.rulebook), preferences.current.rulebooks_met
    lines = [*story, f"Played by the {book.title} rules."]
    if changed := house.differences:
        rest = f" And {len(changed) - _MOST_RULES} more: press F1." if changed[_MOST_RULES:] else ""
        lines.append(f"House rules. {' '.join(changed[:_MOST_RULES])}{rest}")
    if house.rulebook not in met:
        preferences.change(rulebooks_met=(*met, house.rulebook))
        lines += book.in_short
    return Note(title, tuple((None, it) for it in lines))
