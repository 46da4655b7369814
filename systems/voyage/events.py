"""Events: which one comes, the choices that it offers, and what comes of them."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from components.dice import D6
from components.identity import BATTLE
from components.rival import Rival
from components.voyage_history import Itinerary, OpenEvent, PastEvents, ServiceRecord, Talent
from systems.core.chance import Trial
from systems.core.offers import percent
from systems.voyage.data import EventChoice, EventCue, EventOutcome, VoyageEvent
from systems.voyage.event_effects import EFFECTS, price_of
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import nearest_port
from systems.voyage.service_records import gain_experience, the_dead, veteran
from systems.voyage.table import EventEffect, VoyageMechanic, VoyageTable
from systems.voyage.travel import enemy_waits
from systems.voyage.wording import either, sentence

_LUCK = Trial("luck", "it goes well", "it goes badly")
_TALENTS = {it.value: it for it in Talent}


def _draw(voyage: VoyageTable) -> str | None:
    """What is due comes first. Nothing comes twice."""
    past, dice = voyage.so_far(PastEvents), voyage.dice_for("event", voyage.hour)
    fresh = {
        key: it
        for key, it in voyage.data.events.items()
        if key not in past.seen and voyage.can_meet(it)
    }
    due = [key for key, hour in past.coming if hour <= voyage.hour and key in fresh]
    due += [key for key, it in fresh.items() if it.cue is EventCue.DEATH and the_dead(voyage)]
    if due or dice.face(100) > voyage.data.limits.event_percent:
        return next(iter(due), None)
    passed = {voyage.sites[it].place for it in voyage.so_far(Itinerary).hexes[-2:]}
    likely = [key for key, it in fresh.items() if it.cue is EventCue.ARRIVAL and passed & {*it.at}]
    return dice.choice(likely) if likely else None


def _arrive(voyage: VoyageTable) -> None:
    if not enemy_waits(voyage, voyage.here.hex) and (key := _draw(voyage)):
        past = voyage.so_far(PastEvents)
        coming = tuple(it for it in past.coming if it[0] != key)
        voyage.put(BATTLE, OpenEvent(key), PastEvents((*past.seen, key), coming))


def open_event(voyage: VoyageTable) -> VoyageEvent | None:
    waiting = voyage.find(BATTLE, OpenEvent)
    return voyage.data.events[waiting.id] if waiting else None


def worded(voyage: VoyageTable, text: str, who: str = "") -> str:
    return text.format(
        rival=voyage.one(Rival).name,
        port=nearest_port(voyage, voyage.here.hex).name,
        ship=voyage.name(voyage.ships[0]),
        dead=max(the_dead(voyage), key=lambda it: it.experience, default=ServiceRecord("")).name,
        who=who,
    )


def _lacking(voyage: VoyageTable, needs: str) -> str | None:
    if talent := _TALENTS.get(needs):
        return None if veteran(voyage, talent) else f"It needs a veteran {talent.label}"
    if not needs or voyage.with_any(*voyage.data.aids[needs]):
        return None
    return f"It needs {_aid_names(voyage, voyage.data.aids[needs][:3])}"


def _aid_names(voyage: VoyageTable, kinds: Sequence[str]) -> str:
    wares = voyage.builder.wares(voyage.file(voyage.ships[0]))
    return either([*dict.fromkeys(it.name for it in wares if it.kind in kinds)])


class _Answer:
    """One choice, as it stands for this fleet."""

    def __init__(self, voyage: VoyageTable, event: VoyageEvent, choice: EventChoice) -> None:
        self._voyage, self._event, self._choice = voyage, event, choice
        needed = _TALENTS.get(choice.needs)
        self._talent = choice.test or choice.who or needed or Talent.GUNNER
        self._test = voyage.crew_rules.test(voyage, self._talent)
        self._who = (needed and veteran(voyage, needed)) or self._test.who
        self._name = voyage.name(self._who)
        own = {key: it for mechanic in voyage.mechanics for key, it in mechanic.effects.items()}
        people = {one: ship for ship, one in voyage.everyone()}
        self._pupil = (
            self._who if self._who in people else next(iter(people))
        )  # never a ship's mind
        self._pupils_ship, pupil = people[self._pupil], voyage.name(self._pupil)
        experience = EventEffect(lambda _, n: f"{pupil} +{n} experience", self._teach)
        self._effects = {"experience": experience} | own | EFFECTS

    def _teach(self, voyage: VoyageTable, points: int) -> None:
        """A talker learns at their own post."""
        post = voyage.crew_rules.talent_of(voyage, self._pupils_ship, self._pupil)
        gain_experience(
            voyage, self._pupil, post if self._talent is Talent.TALK else self._talent, points
        )

    def _listed(self, effects: Mapping[str, int]) -> list[tuple[EventEffect, int]]:
        return [(it, effects[key]) for key, it in self._effects.items() if key in effects]

    def _words(self, outcome: EventOutcome, unsaid: Collection[str] = ()) -> str:
        effects = {key: size for key, size in outcome.effects.items() if key not in unsaid}
        parts = [it.words(self._voyage, size) for it, size in self._listed(effects)]
        return ", ".join(parts + ["you will hear more of it"] * bool(outcome.later))

    def _roll(self) -> bool:
        if self._choice.test:
            return self._test.roll()
        return not self._choice.odds or self._voyage.chance.at_most(D6, self._choice.odds, _LUCK)

    def _resolve(self) -> None:
        voyage, choice = self._voyage, self._choice
        voyage.drop(BATTLE, OpenEvent)
        outcome = choice.good if self._roll() else choice.bad
        effects = Counter(choice.cost.effects)
        effects.update(outcome.effects)
        summary = self._words(EventOutcome(effects=effects))
        story = f"{self._event.title}: {choice.label}. {choice.words or outcome.words}"
        voyage.note(f"{worded(voyage, story, self._name)} {sentence(summary)}".strip())
        if later := choice.cost.later or outcome.later:
            past = voyage.so_far(PastEvents)
            hour = voyage.hour + voyage.data.limits.event_returns * voyage.data.hours.rival
            voyage.put(BATTLE, replace(past, coming=(*past.coming, (later, hour))))
        for effect, size in self._listed(effects):
            if voyage.ships:
                effect.apply(voyage, size)

    def option(self) -> VoyageOption:
        voyage, choice, data = self._voyage, self._choice, self._voyage.data
        certain = choice.cost.effects
        chance = float(self._test.chance) if choice.test else choice.odds / D6.sides or 1
        about, odds = sentence(self._words(choice.cost, ("money", "tribute", "delay"))), ""
        if choice.test or choice.odds:
            good, bad = (self._words(it) or "nothing more" for it in (choice.good, choice.bad))
            about += f" If it works: {good}. If not: {bad}."
            roll = f"{self._name}: {self._test.name}" if choice.test else "Luck"
            odds = f"{roll} {percent(chance)}"
        lacking = _lacking(voyage, choice.needs)
        if choice.needs and not lacking:
            aboard = [it for it in data.aids.get(choice.needs, ()) if voyage.with_any(it)]
            odds = f"Thanks to {_aid_names(voyage, aboard[:1]) if aboard else self._name}"
        expected = defaultdict[str, float](float)
        for outcome, share in ((choice.cost, 1), (choice.good, chance), (choice.bad, 1 - chance)):
            for key, size in outcome.effects.items():
                expected[key] += share * size
        return VoyageOption(
            PortTab.NOW,
            Purpose.ANSWER,
            worded(voyage, choice.label),
            "close" if lacking else "dice" if chance < 1 else "step",
            about.strip() or "Nothing else comes of it.",
            self._resolve,
            price_of(voyage, certain),
            certain.get("delay", 0) * data.hours.delay,
            odds,
            chance,
            lacking,
            timed=True,
            effects=expected,
        )


def answers(voyage: VoyageTable, event: VoyageEvent) -> list[VoyageOption]:
    """A closed one is listed too, unless nothing under these rules could open it."""
    known = ("", *_TALENTS, *voyage.data.aids)
    return [_Answer(voyage, event, it).option() for it in event.choices if it.needs in known]


EVENTS = VoyageMechanic(arrived=_arrive)
