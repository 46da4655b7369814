"""Records the playthroughs in tests/playthroughs again: `python -m tests.tools.playthroughs`.

They prove nothing right. They show any change in the rules or the bots as a diff.
"""

import hashlib
import json
from dataclasses import fields
from functools import partial
from pathlib import Path

from components.identity import Name
from components.voyage import Logbook
from game.ai.by_name import make_bot
from game.arena.bot_battle import play_out
from game.catalog.books import BOOKS
from game.storage.codec import encode
from game.voyage.captain_bot import choose, fight_it_out
from game.voyage.voyage import Voyage
from tests.support.random_play import begin, curious_orders

FOLDER = Path(__file__).parent.parent / "playthroughs"
MISSIONS = {
    "modules": "modules/picket",
    "flotilla": "flotilla/prize",
    "void": "void/wreckers",
    "solar": "solar/siege",
}


def dice(rolls):
    return "".join(f" [{it.purpose} {it.dice}: {' '.join(map(str, it.faces))}]" for it in rolls)


def transcript(battle):
    """Each order and its lines of the log, with a hash of all that it changed."""
    names = {it.entity: it.value.text for it in battle.opening.contents if it.kind is Name}
    for entry in battle.journal:
        changes = [change for report in entry.reports for change in report.changes]
        names |= {it.entity: it.value.text for it in changes if it.kind is Name and it.value}
        changed = sorted(encode([it.entity, it.value]) for it in changes)
        if order := entry.order:
            given = (json.loads(encode(getattr(order, it.name))) for it in fields(order))
            mark = hashlib.sha256(repr(changed).encode()).hexdigest()[:4]
            yield f"{mark} {type(order).__name__} {' '.join(map(str, given))}"
        for report in entry.reports:
            if line := report.event.tell(names.__getitem__) + dice(report.rolls):
                yield f"       {line.strip()}"


def between_bots(scenario, *players, seed=1):
    battle = begin(scenario, seed)
    play_out(battle, [make_bot(name, seed, side) for side, name in enumerate(players)])
    return transcript(battle)


def rarest_orders(scenario, seed=1):
    battle = begin(scenario, seed)
    for side, order in curious_orders(battle, seed):
        battle.submit(side, order)
    return transcript(battle)


def voyage_log(rulebook, seed=5):
    voyage = Voyage.begin(rulebook, seed)
    while not voyage.ending:
        fight_it_out(voyage) if voyage.encounter else voyage.take(choose(voyage))
    for line in voyage.table.one(Logbook).lines:
        yield f"{line.hour:>5} h {line.money:>4}  {line.text}{dice(line.rolls)}"


PLAYTHROUGHS = {
    f"{rulebook}-{name}": record
    for rulebook in BOOKS
    for name, record in (
        ("duel", partial(between_bots, f"{rulebook}/duel", "officer", "cadet")),
        ("mission", partial(between_bots, MISSIONS[rulebook], "admiral", "officer")),
        ("rare-orders", partial(rarest_orders, f"{rulebook}/duel")),
        ("voyage", partial(voyage_log, rulebook)),
    )
}


def text(name):
    return "".join(f"{line}\n" for line in PLAYTHROUGHS[name]())


if __name__ == "__main__":
    for each in PLAYTHROUGHS:
        (FOLDER / f"{each}.txt").write_text(text(each), encoding="utf-8", newline="\n")
