"""A battle's record, one activation at a time."""

from typing import NamedTuple

from components.identity import Id
from components.turns import Deploying
from game.battle.record import Record
from systems.attacks.gunnery import Attacked
from systems.boarding.parties import CrewsFought
from systems.core.orders import Order
from systems.core.view import View
from systems.rounds.activations import Activate


class Activation(NamedTuple):
    place: int  # in the journal
    side: int
    orders: list[tuple[int, Order]]
    before: View  # the whole truth, as is the next
    after: View
    seen: View  # by its team, as it began
    seen_after: list[View]  # and after each of its orders
    attacked: list[Id]  # by any side's guns, drones or torpedoes
    boarded: list[Id]  # the ships in which crews fought


def activations(record: Record) -> list[Activation]:
    setting, found = record.opening.setting, list[Activation]()
    seen = [record.opening_view(team) for team in setting.teams]
    for place, (entry, before, after) in enumerate(record.steps()):
        news = ([c for report in told for c in report.changes] for told in entry.told)
        had_seen, seen = seen, [it.changed(more) for it, more in zip(seen, news, strict=True)]
        if not entry.order or entry.side is None or before.each(Deploying):
            continue
        if isinstance(entry.order, Activate):
            known = had_seen[setting.sides[entry.side].team]
            found.append(Activation(place, entry.side, [], before, after, known, [], [], []))
        if found:
            found[-1] = latest = found[-1]._replace(after=after)
            latest.orders.append((entry.side, entry.order))
            latest.seen_after.append(seen[latest.seen.team])
            events = [it.event for it in entry.reports]
            latest.attacked.extend(it.target for it in events if isinstance(it, Attacked))
            latest.boarded.extend(it.subject for it in events if isinstance(it, CrewsFought))
    return found
