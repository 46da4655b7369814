"""Pilots, gunners and technicians: who holds each post, and filling one that is vacant."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from types import MappingProxyType

from components.crew import Crew, Duty
from components.identity import Id
from components.posts import Posts, ShipMind, Stalled, ram_weapon_of
from components.weapons import Fired
from systems.core.common_events import ShipActed
from systems.core.mechanic import Mechanic, Notice
from systems.core.moments import Moment
from systems.core.offers import Choice, Group, Offer, Pick
from systems.core.orders import Order
from systems.core.state import State, derived
from systems.core.table import Table
from systems.core.view import View
from systems.crew.roster import join, standing, unavailable


@derived
def workers(state: State, ship: Id) -> tuple[Id, ...]:
    mind = state.find(ship, ShipMind)
    return tuple(standing(state, ship) + ([mind.entity] if mind and mind.awake else []))


@derived
def _holders(state: State, ship: Id) -> Mapping[Id | None, Id]:
    duties = state.columns[Duty]
    return MappingProxyType({duties[it].station: it for it in reversed(workers(state, ship))})


def holder(state: State, ship: Id, post: Id) -> Id | None:
    return _holders(state, ship).get(post)


def is_stalled(state: State, entity: Id) -> bool:
    stalled = state.find(entity, Stalled)
    return stalled is not None and not stalled.after_this


def post_title(state: State, ship: Id, post: Id) -> str:
    posts = state.get(ship, Posts)
    return "pilot" if post == posts.pilot else "gunner" if post in posts.guns else "technician"


def post_refusal(state: State, ship: Id, post: Id | None) -> str | None:
    """Why the post cannot be worked."""
    if post is None:
        return "It has no pilot"
    one = holder(state, ship, post)
    if one is None:
        return f"No {post_title(state, ship, post)}"
    if is_stalled(state, post):
        return "Lost to a fumble"
    return f"The {post_title(state, ship, post)} is holding on" if is_stalled(state, one) else None


def work(table: Table, ship: Id, post: Id | None) -> None:
    if post and (one := holder(table, ship, post)):
        table.update(one, Duty, worked=True)


def attack_made(state: State, ship: Id) -> str | None:
    """Why it is too late for what comes before an attack, if it is."""
    for weapon in (*state.get(ship, Posts).guns, ram_weapon_of(ship)):
        if fired := state.find(weapon, Fired):
            return fired.label if fired.on_a_run else "It has attacked"
    return None


def free_hands(state: State, ship: Id) -> list[Id]:
    """Those with no post who have yet to do anything in this activation."""
    return [
        one
        for one in workers(state, ship)
        if state.get(one, Duty).station is None and not busy(state, one)
    ]


def busy(state: State, one: Id) -> str | None:
    return f"{state.name(one)} is holding on" if is_stalled(state, one) else unavailable(state, one)


def vacancies(state: State, ship: Id) -> list[Id]:
    return [post for post in state.get(ship, Posts).all if holder(state, ship, post) is None]


@dataclass(frozen=True)
class TakePost(Order):
    """Working the post is then what the crew member does in this activation."""

    member: Id
    post: Id

    def refusal(self, view: View) -> str | None:
        if self.member not in workers(view, self.ship):
            return "They cannot work"
        if self.post not in vacancies(view, self.ship):
            return "That post is not vacant"
        if view.get(self.member, Duty).reposted:
            return "They have already changed posts in this activation"
        return busy(view, self.member)

    def resolve(self, table: Table) -> None:
        for one in table.get(self.ship, Crew).members:
            if table.get(one, Duty).station == self.post:
                table.update(one, Duty, station=None)
        table.update(self.member, Duty, station=self.post, reposted=True)
        table.announce(Moment.POST_TAKEN, self.member)
        title = post_title(table, self.ship, self.post)
        words = f"has {table.name(self.member)} take over as {title}"
        table.emit(ShipActed(self.ship, words, "crew", f"new {title}"))


def come_home(table: Table, ship: Id, people: Iterable[Id]) -> None:
    """Whoever finds their old post taken has none."""
    for one in people:
        post = table.get(one, Duty).station
        if post and holder(table, ship, post):
            table.update(one, Duty, station=None)
        join(table, ship, [one])


def _begin_activation(table: Table, ship: Id) -> None:
    for one in workers(table, ship):
        table.update(one, Duty, worked=False, reposted=False)
    fill_vacancies(table, ship)


def fill_vacancies(table: Table, ship: Id) -> None:
    for one, post in zip(free_hands(table, ship), vacancies(table, ship), strict=False):
        TakePost(ship, one, post).resolve(table)


def recover_from_stalls(table: Table, ship: Id) -> None:
    for entity in (*table.get(ship, Posts).all, *table.get(ship, Crew).members):
        if is_stalled(table, entity):
            table.drop(entity, Stalled)
        elif table.has(entity, Stalled):
            table.put(entity, Stalled())


def _volunteers(view: View, ship: Id, post: Id) -> Iterator[Choice]:
    for one in workers(view, ship):
        held = view.get(one, Duty).station
        cost = f"stops being {post_title(view, ship, held)}" if held else ""
        yield Choice(TakePost(ship, one, post), view.name(one), one, cost)


def _offer(view: View, ship: Id) -> Iterator[Offer]:
    about = "Anyone who has not yet worked in this activation may take a vacant post, and work it."
    for post in vacancies(view, ship):
        label, people = (
            f"New {post_title(view, ship, post)}",
            partial(_volunteers, view, ship, post),
        )
        offer = Offer(view, Group.TASK, label, "crew", Pick.ENTITY, people, about, "vacant", post)
        yield replace(offer, before_move=True)


def _readout(state: State, ship: Id) -> Iterator[Notice]:
    posts = state.get(ship, Posts)
    for post in posts.all:
        title = post_title(state, ship, post)
        if holder(state, ship, post) is None and post not in posts.technicians:
            yield Notice("crew", f"No {title}", "Someone else can take the post, under Tasks.")
        elif state.has(post, Stalled):
            yield Notice("close", f"Fumble: {title}", "The post is lost for one activation.")


POSTS = Mechanic(
    orders=(TakePost,),
    offers={Group.TASK: _offer},
    hooks={Moment.ACTIVATION_START: _begin_activation, Moment.ACTIVATION_END: recover_from_stalls},
    readout=_readout,
)
