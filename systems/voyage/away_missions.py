"""Away missions: a party, its gear, and a short run of rolls and fights."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Crew
from components.departments import DEPARTMENT_OF, Department, Posting, Skill
from components.identity import BATTLE, Aboard, Id
from components.victory import Fate, Lost
from components.voyages import Approach, Errand, Expedition, Landing, Leg, Locker
from systems.boarding.assault import melee_rules
from systems.boarding.melee import Fighter, Melee, MeleeRules, Squad, capture_chance, one_disabled
from systems.core.chance import Chance
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.crew.support import has_med_bay
from systems.voyage.cruise import Aftermath, Counter, Cruise, Custom, Deal, Purpose
from systems.voyage.jobs import close_job
from systems.voyage.losses import man_empty_ships


def _patrol(cruise: Cruise) -> Squad:
    limits = cruise.almanac.limits
    guards = (Fighter(guard=True, dice=1),) * limits["patrol_security"]
    return *guards, *(Fighter(),) * limits["patrol_others"]


def _squad(cruise: Cruise, landing: Landing, skill: Skill) -> Squad:
    return tuple(Fighter.of(cruise.get(one, Posting), skill) for one in landing.party)


def _write_back(cruise: Cruise, landing: Landing, squad: Squad) -> None:
    for one, fighter in zip(landing.party, squad, strict=True):
        cruise.update(
            one,
            Posting,
            stressed=fighter.stressed or cruise.get(one, Posting).stressed,
            down=fighter.down,
        )


def _rules(cruise: Cruise, landing: Landing, approach: Approach) -> MeleeRules:
    helped = approach.gear in landing.gear
    return melee_rules(cruise)._replace(gear_dice=cruise.almanac.limits["gear_dice"] * helped)


def attempt(
    cruise: Cruise, landing: Landing, approach: Approach, chance: Chance
) -> tuple[Squad, bool]:
    """For an approach that is one roll."""
    rules = _rules(cruise, landing, approach)
    squad, passed = rules.roll(
        _squad(cruise, landing, approach.skill), chance, approach.skill.value, rules.gear_dice
    )
    return one_disabled(squad) if approach.hurts and not passed else squad, passed


def _fight(cruise: Cruise, landing: Landing, approach: Approach) -> tuple[Squad, bool]:
    rules, fight = (
        _rules(cruise, landing, approach),
        Melee(_squad(cruise, landing, approach.skill), _patrol(cruise)),
    )
    for _ in range(cruise.almanac.limits["patrol_exchanges"]):
        if not fight.over:
            fight = rules.exchange(fight, cruise.chance)
    return fight.boarders, fight.captured


def _odds(cruise: Cruise, landing: Landing, approach: Approach) -> tuple[float, str]:
    rules, squad = _rules(cruise, landing, approach), _squad(cruise, landing, approach.skill)
    dice = f"{rules.dice(squad) + rules.gear_dice}d6"
    if approach.patrol:
        chance = capture_chance(
            rules,
            Melee(squad, _patrol(cruise)).essence(),
            cruise.almanac.limits["patrol_exchanges"],
        )
        return chance, f"{dice} against their {rules.dice(_patrol(cruise))}d6 · {percent(chance)}"
    chance = float(chance_that(lambda dice: attempt(cruise, landing, approach, dice)[1]))
    return chance, f"{dice} · {percent(chance)}"


def _try(cruise: Cruise, landing: Landing, approach: Approach) -> None:
    squad, passed = (
        _fight(cruise, landing, approach)
        if approach.patrol
        else attempt(cruise, landing, approach, cruise.chance)
    )
    fallen = [
        cruise.name(one)
        for one, it in zip(landing.party, squad, strict=True)
        if it.down and not cruise.get(one, Posting).down
    ]
    _write_back(cruise, landing, squad)
    cruise.note(
        f"{approach.label}: {'it works' if passed else 'it fails'}"
        + f". Disabled: {', '.join(fallen)}" * bool(fallen)
    )
    results = (*(landing.results or ()), passed)
    cruise.put(BATTLE, landing := replace(landing, results=results))
    setbacks = results.count(False) > cruise.almanac.limits["setbacks"]
    if setbacks or len(results) == len(landing.mission.legs) or all(it.down for it in squad):
        done = not setbacks and len(results) == len(landing.mission.legs)
        _come_back(cruise, landing, None if done else "The party could not finish.")


def _has_med_bay(cruise: Cruise) -> bool:
    return any(has_med_bay(cruise, ship) for ship in cruise.ships)


def _treat_the_disabled(cruise: Cruise, after: Aftermath) -> None:
    """Those who fell in a boarding fight, if they are on a ship that the fleet can reach."""
    field, saved = after.field, []
    for ship, there in after.ships.items() if _has_med_bay(cruise) else ():
        for one in cruise.get(ship, Crew).members if ship in cruise.ships else ():
            fought = one.replace(ship, there, 1)
            posting, inside = field.find(fought, Posting), field.find(fought, Aboard)
            if not (posting and inside and posting.down and cruise.name(one) in after.living):
                continue
            lost = field.find(inside.ship, Lost)
            wrecked = lost is not None and lost.fate is Fate.OUT
            if not (posting.killed or wrecked) and (after.won or inside.ship == there):
                cruise.update(one, Posting, down=False, stressed=True)
                saved.append(cruise.name(one))
    if saved:
        cruise.note(f"Saved in the med bay: {', '.join(saved)}")


def _come_back(cruise: Cruise, landing: Landing, failure: str | None) -> None:
    """A med bay saves all who were disabled. Without one, a Medical success saves them."""
    fallen = [one for one in landing.party if cruise.get(one, Posting).down]
    if fallen:
        treated = _has_med_bay(cruise)
        saved = (
            treated
            or melee_rules(cruise).roll(
                _squad(cruise, landing, Skill.MEDICAL), cruise.chance, "medical"
            )[1]
        )
        for one in fallen if saved else ():
            cruise.update(one, Posting, down=False, stressed=True)
        cruise.note(f"{'Saved' if saved else 'Dead'}: {', '.join(map(cruise.name, fallen))}")
    man_empty_ships(cruise)
    if cruise.ships:
        close_job(cruise, failure)
    cruise.pass_time(cruise.almanac.hours["away"])


def _usual_party(cruise: Cruise) -> tuple[Id, ...]:
    """The freshest of each department, and then more Security."""
    people = sorted(
        (it for ship in cruise.ships for it in cruise.people(ship)),
        key=lambda it: cruise.get(it, Posting).stressed,
    )
    firsts = {cruise.get(one, Posting).department: one for one in reversed(people)}
    rest = sorted(
        (it for it in people if it not in firsts.values()),
        key=lambda it: cruise.get(it, Posting).department is not Department.SECURITY,
    )
    return tuple([*firsts.values(), *rest][: cruise.almanac.limits["party"]])


def _muster(cruise: Cruise, mission: Expedition) -> Landing:
    """As last chosen, less anyone who can no longer go and any gear that they cannot carry."""
    helpful = {it.gear for leg in mission.legs for it in leg.approaches}
    usual = Landing(
        mission, _usual_party(cruise), tuple(it for it in cruise.one(Locker).gear if it in helpful)
    )
    landing, living = (
        cruise.find(BATTLE, Landing) or usual,
        {it for ship in cruise.ships for it in cruise.people(ship)},
    )
    party = tuple(one for one in landing.party if one in living)
    return replace(
        landing,
        party=party,
        gear=landing.gear[: len(party) // cruise.almanac.limits["crew_a_gear"]],
    )


def _toggled(chosen: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(it for it in chosen if it != item) if item in chosen else (*chosen, item)


def _preparations(cruise: Cruise, landing: Landing) -> Iterator[Deal]:
    limits, now, choose = (
        cruise.almanac.limits,
        partial(Deal, Counter.NOW),
        partial(partial, cruise.put, BATTLE),
    )
    people = [
        (one, cruise.get(one, Posting)) for ship in cruise.ships for one in cruise.people(ship)
    ]
    make_up = ", ".join(
        f"{n} {it.title()}"
        for it in Department
        if (n := sum(p.department is it for one, p in people if one in landing.party))
    )
    stages = f"{len(landing.mission.legs)} stages, and {limits['setbacks']} may go wrong"
    yield now(
        Purpose.ADVANCE,
        "Send the party down",
        "suit",
        f"{make_up}.",
        choose(replace(landing, results=())),
        odds=stages,
        obstacle=None if landing.party else "Nobody is in the party",
    )
    for one, posting in people:
        going = one in landing.party
        state = f"{posting.department}{', stressed' * posting.stressed}"
        label = f"{'Leave' if going else 'Take'} {cruise.name(one)} ({state})"
        full = "The party is full" if not going and len(landing.party) >= limits["party"] else None
        yield now(
            Purpose.OTHER,
            label,
            "crew",
            f"Up to {limits['party']}. Two from other departments add a die.",
            choose(replace(landing, party=_toggled(landing.party, one))),
            obstacle=full,
            heading="Choose the party",
        )
    for gear in cruise.one(Locker).gear:
        taken = gear in landing.gear
        heavy = not taken and len(landing.gear) >= len(landing.party) // limits["crew_a_gear"]
        yield now(
            Purpose.OTHER,
            f"{'Leave' if taken else 'Take'} the {gear}",
            "cargo",
            f"One piece for every {limits['crew_a_gear']} people. "
            f"Taking: {', '.join(landing.gear) or 'none'}.",
            choose(replace(landing, gear=_toggled(landing.gear, gear))),
            obstacle="The party can carry no more" if heavy else None,
            heading="Choose equipment",
        )


def _approaches(cruise: Cruise, landing: Landing, leg: Leg) -> Iterator[Deal]:
    for it in leg.approaches:
        chance, odds = _odds(cruise, landing, it)
        gear = f" The {it.gear} {'helps' if it.gear in landing.gear else 'would help'}." * bool(
            it.gear
        )
        about = (
            "A fight with a patrol of three."
            if it.patrol
            else f"{DEPARTMENT_OF[it.skill].title()} rolls {it.skill} for the party."
        )
        warning = (
            "Each of their hits disables someone"
            if it.patrol
            else "A failure disables someone" * it.hurts
        )
        yield Deal(
            Counter.NOW,
            Purpose.ADVANCE,
            it.label,
            "attack" if it.patrol else "dice",
            about + gear,
            partial(_try, cruise, landing, it),
            odds=odds,
            chance=chance,
            warning=warning,
        )
    back = partial(_come_back, cruise, landing, "The party turned back.")
    yield Deal(
        Counter.NOW,
        Purpose.OTHER,
        "Turn back",
        "withdraw",
        "The party returns to the ships.",
        back,
        warning="The job fails",
    )


def _buy(cruise: Cruise, gear: str) -> None:
    cruise.put(BATTLE, Locker((*cruise.one(Locker).gear, gear)))


def _deals(cruise: Cruise) -> Iterator[Deal]:
    job, landing, almanac = (
        cruise.contract and cruise.contract.job,
        cruise.find(BATTLE, Landing),
        cruise.almanac,
    )
    if landing and landing.results is not None:
        yield from _approaches(cruise, landing, landing.mission.legs[len(landing.results)])
    elif job and job.errand is Errand.AWAY and job.goal == cruise.here.hex:
        lost = Expedition(job.title, ())
        yield from _preparations(
            cruise,
            _muster(
                cruise,
                almanac.missions.get(job.mission) or next(iter(almanac.missions.values()), lost),
            ),
        )
    for gear, about in almanac.gear.items():
        if gear not in cruise.one(Locker).gear:
            words = f"{about} It adds {almanac.limits['gear_dice']} dice where it helps a party."
            yield Deal(
                Counter.TRADE,
                Purpose.IMPROVE,
                gear.capitalize(),
                "suit",
                words,
                partial(_buy, cruise, gear),
                almanac.prices["gear"],
                ashore=True,
                heading="Buy extra equipment",
                ware=gear,
            )


AWAY_MISSIONS = Custom(
    deals=_deals,
    begin=lambda cruise: cruise.put(BATTLE, Locker()),
    after_battle=_treat_the_disabled,
)
