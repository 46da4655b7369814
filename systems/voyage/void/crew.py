"""A Void crew's tests and advances, and the ship's mind as one of them."""

from collections.abc import Iterator
from functools import partial

from components.crew import Health
from components.identity import Id
from components.posts import ShipMind
from components.ship_file import CrewEntry
from components.void.ship import Charisma, VoidScores
from components.voyage_history import Talent
from systems.checks.roll_under import pass_chance, passes
from systems.checks.void import dexterity
from systems.core.common_events import ShipActed
from systems.core.events import Event
from systems.crew.posts import workers
from systems.voyage.hiring import empty_posts, new_name, take_aboard
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.refits import as_new, refit, set_figures
from systems.voyage.service_records import at_post_or_any, record_of, talent_at_post
from systems.voyage.table import CrewRules, CrewTest, VoyageMechanic
from systems.voyage.void.data import Subsystem
from systems.voyage.void.table import VoidVoyage

_MANOEUVRES = ("aim", "evade", "run")  # the icons of their events
_TASKS = ("computer", "hack", "sensors")
_SCORES = {Talent.PILOT: "dex", Talent.GUNNER: "str", Talent.TECH: "cha"}


def best_talker(voyage: VoidVoyage) -> Id:
    """A ship's mind talks too, while it is awake."""
    talkers = (one for ship in voyage.ships for one in workers(voyage, ship))
    return max(talkers, key=lambda it: voyage.get(it, Charisma).score)


def _deed_of(event: Event) -> Talent | None:
    if not (isinstance(event, ShipActed) and event.passed):
        return None
    return (
        Talent.PILOT if event.icon in _MANOEUVRES else Talent.TECH if event.icon in _TASKS else None
    )


def _advance(voyage: VoidVoyage, ship: Id, one: Id, talent: Talent) -> str:
    key, limits = _SCORES[talent], voyage.data.limits
    scores = {
        "dex": dexterity(voyage, one),
        "str": voyage.get(one, Health).maximum,
        "cha": as_new(voyage, ship, Charisma)[one].score,
    }
    set_figures(
        voyage, ship, one, **{key: (score := min(limits.score, scores[key] + limits.advance))}
    )
    if talent is Talent.GUNNER:
        voyage.update(one, Health, points=voyage.get(one, Health).points + score - scores[key])
    if talent is Talent.TECH:
        voyage.put(one, Charisma(score))
    return f"{key.upper()} {score}"


def _test(voyage: VoidVoyage, talent: Talent) -> CrewTest:
    """The first ship's own scores are tested, and a veteran at the post adds to them."""
    ship, who = voyage.ships[0], at_post_or_any(voyage, talent)
    scores, advances = voyage.get(ship, VoidScores), record_of(voyage, voyage.name(who)).advances
    more = voyage.data.limits.advance * advances.count(talent)
    if talent is Talent.TALK:
        who = best_talker(voyage)
    stat, score = {
        Talent.PILOT: ("ENG", scores.engines + more),
        Talent.TECH: ("SYS", scores.systems + more),
        Talent.GUNNER: ("DEX", dexterity(voyage, who) + more),
        Talent.TALK: ("CHA", voyage.get(who, Charisma).score),
    }[talent]
    return CrewTest(
        who, f"{stat} test", pass_chance(score), partial(passes, voyage.chance, score, stat)
    )


CREW = CrewRules(talent_at_post, _deed_of, _advance, _test)


def _download(voyage: VoidVoyage, ship: Id, body: CrewEntry, slot: str) -> None:
    refit(voyage, ship, voyage.file(ship).without(slot, Subsystem.INTELLIGENT_SHIP))
    take_aboard(voyage, body)
    voyage.note(f"{voyage.name(ship)}'s mind walks out as {body.name}")


def _options(voyage: VoidVoyage) -> Iterator[VoyageOption]:
    for ship in voyage.with_any(Subsystem.INTELLIGENT_SHIP):
        mind, file, limits = voyage.get(ship, ShipMind), voyage.file(ship), voyage.data.limits
        figures = {
            "str": limits.robot,
            "dex": limits.robot,
            "cha": voyage.get(mind.entity, Charisma).score,
        }
        body = CrewEntry(new_name(voyage)).setting(**figures)
        slot = next(it.slot for it in file.fittings if it.kind == Subsystem.INTELLIGENT_SHIP)
        yield VoyageOption(
            PortTab.CREW,
            Purpose.MEND if empty_posts(voyage, ship) and not voyage.in_port else Purpose.OTHER,
            "Download the mind into a robot",
            "computer",
            f"It joins the crew with STR and DEX {limits.robot}, and takes any empty post.",
            partial(_download, voyage, ship, body, slot),
            hours=voyage.data.hours.room,
            obstacle=voyage.builder.fault(file.with_member(body)) if mind.awake else "It is asleep",
            warning="It can never be the ship's mind again",
            ship=ship,
        )


ROBOT_BODY = VoyageMechanic(options=_options)
