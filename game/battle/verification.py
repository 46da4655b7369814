"""Playing a record's orders again, to see whether they give the same battle."""

from game.battle.battle import Battle
from game.battle.record import Record
from systems.core.common_events import BotReason
from systems.core.events import Adjusted
from systems.rounds.amendments import Amendment


def first_difference(record: Record) -> str | None:
    """Until a battle is over its orders are only numbered, as some of them are secret."""
    battle, finished = Battle.begin(record.opening.contents, record.opening.seed), record.finished
    for number, entry in enumerate(record.journal):
        order = (
            f"order {number}, {entry.order or 'the beginning'}," if finished else f"order {number}"
        )
        if isinstance(entry.order, Amendment):
            first = (it for it in entry.reports[:1] if isinstance(it.event, Adjusted))
            battle.amend(entry.order, (change for it in first for change in it.changes))
        elif entry.order and entry.side is not None:
            if reason := battle.refusal(entry.side, entry.order):
                return f"{order} is now refused" + f": {reason}" * finished
            told = (it.event for it in entry.reports if isinstance(it.event, BotReason))
            by_hand = entry.rolls if battle.referee and battle.referee.table_dice else ()
            faces = [face for roll in by_hand for face in roll.faces]
            battle.submit_as_rolled(entry.side, entry.order, faces, next(told, None))
        if battle.journal[-1] != entry:
            return f"{order} now has another result"
    latest = battle.snapshot()
    same = {*latest.contents} == {*record.latest.contents} and latest.drawn == record.latest.drawn
    return None if same else "the orders do not lead to the saved position"
