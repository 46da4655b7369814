"""Away missions: a party, its gear, and a short run of rolls and fights."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from components.crew import Crew
from components.flotilla.departments import DEPARTMENT_OF, Department, DepartmentMember, Skill
from components.flotilla.voyage import Approach, AwayGear, AwayMission, AwayParty, MissionStage
from components.identity import BATTLE, Aboard, Id
from components.victory import Fate, Lost
from components.voyage import JobKind
from systems.boarding.flotilla.boarding import melee_rules
from systems.boarding.flotilla.crew_fight import (
    Fighter,
    Melee,
    MeleeRules,
    Squad,
    capture_chance,
    one_disabled,
)
from systems.core.chance import Chance
from systems.core.odds import chance_that
from systems.core.offers import percent
from systems.crew.flotilla.support_rolls import has_med_bay
from systems.voyage.data import Service
from systems.voyage.flotilla.table import FlotillaVoyage
from systems.voyage.jobs import close_job
from systems.voyage.losses import man_empty_ships
from systems.voyage.options import PortTab, Purpose, VoyageOption
from systems.voyage.ports import has_service
from systems.voyage.table import BattleResult, VoyageMechanic


def _patrol(voyage: FlotillaVoyage) -> Squad:
    limits = voyage.data.limits
    guards = (Fighter(guard=True, dice=1),) * limits.patrol_security
    return *guards, *(Fighter(),) * limits.patrol_others


def _squad(voyage: FlotillaVoyage, landing: AwayParty, skill: Skill) -> Squad:
    return tuple(Fighter.of(voyage.get(one, DepartmentMember), skill) for one in landing.party)


def _write_back(voyage: FlotillaVoyage, landing: AwayParty, squad: Squad) -> None:
    for one, fighter in zip(landing.party, squad, strict=True):
        voyage.update(
            one,
            DepartmentMember,
            stressed=fighter.stressed or voyage.get(one, DepartmentMember).stressed,
            down=fighter.down,
        )


def _rules(voyage: FlotillaVoyage, landing: AwayParty, approach: Approach) -> MeleeRules:
    helped = approach.gear in landing.gear
    return melee_rules(voyage)._replace(gear_dice=voyage.data.limits.gear_dice * helped)


def attempt(
    voyage: FlotillaVoyage, landing: AwayParty, approach: Approach, chance: Chance
) -> tuple[Squad, bool]:
    """For an approach that is one roll."""
    rules = _rules(voyage, landing, approach)
    squad, passed = rules.roll(
        _squad(voyage, landing, approach.skill), chance, approach.skill.label, rules.gear_dice
    )
    return one_disabled(squad) if approach.hurts and not passed else squad, passed


def _fight(voyage: FlotillaVoyage, landing: AwayParty, approach: Approach) -> tuple[Squad, bool]:
    rules, fight = (
        _rules(voyage, landing, approach),
        Melee(_squad(voyage, landing, approach.skill), _patrol(voyage)),
    )
    for _ in range(voyage.data.limits.patrol_exchanges):
        if not fight.over:
            fight = rules.exchange(fight, voyage.chance)
    return fight.boarders, fight.captured


def _odds(voyage: FlotillaVoyage, landing: AwayParty, approach: Approach) -> tuple[float, str]:
    rules, squad = _rules(voyage, landing, approach), _squad(voyage, landing, approach.skill)
    dice = f"{rules.dice(squad) + rules.gear_dice}d6"
    if approach.patrol:
        chance = capture_chance(
            rules,
            Melee(squad, _patrol(voyage)).essence(),
            voyage.data.limits.patrol_exchanges,
        )
        return chance, f"{dice} against their {rules.dice(_patrol(voyage))}d6 · {percent(chance)}"
    chance = float(chance_that(lambda dice: attempt(voyage, landing, approach, dice)[1]))
    return chance, f"{dice} · {percent(chance)}"


def _try(voyage: FlotillaVoyage, landing: AwayParty, approach: Approach) -> None:
    squad, passed = (
        _fight(voyage, landing, approach)
        if approach.patrol
        else attempt(voyage, landing, approach, voyage.chance)
    )
    fallen = [
        voyage.name(one)
        for one, it in zip(landing.party, squad, strict=True)
        if it.down and not voyage.get(one, DepartmentMember).down
    ]
    _write_back(voyage, landing, squad)
    voyage.note(
        f"{approach.label}: {'it works' if passed else 'it fails'}"
        + f". Disabled: {', '.join(fallen)}" * bool(fallen)
    )
    results = (*(landing.results or ()), passed)
    voyage.put(BATTLE, landing := replace(landing, results=results))
    setbacks = results.count(False) > voyage.data.limits.setbacks
    if setbacks or len(results) == len(landing.mission.legs) or all(it.down for it in squad):
        done = not setbacks and len(results) == len(landing.mission.legs)
        _come_back(voyage, landing, None if done else "The party could not finish.")


def _has_med_bay(voyage: FlotillaVoyage) -> bool:
    return any(has_med_bay(voyage, ship) for ship in voyage.ships)


def _treat_the_disabled(voyage: FlotillaVoyage, after: BattleResult) -> None:
    """Those who fell in a boarding fight, if they are on a ship that the fleet can reach."""
    field, saved = after.field, []
    for ship, there in after.ships.items() if _has_med_bay(voyage) else ():
        for one in voyage.get(ship, Crew).members if ship in voyage.ships else ():
            fought = one.replace(ship, there, 1)
            posting, inside = field.find(fought, DepartmentMember), field.find(fought, Aboard)
            if not (posting and inside and posting.down and voyage.name(one) in after.living):
                continue
            lost = field.find(inside.ship, Lost)
            wrecked = lost is not None and lost.fate is Fate.OUT
            if not (posting.killed or wrecked) and (after.won or inside.ship == there):
                voyage.update(one, DepartmentMember, down=False, stressed=True)
                saved.append(voyage.name(one))
    if saved:
        voyage.note(f"Saved in the med bay: {', '.join(saved)}")


def _come_back(voyage: FlotillaVoyage, landing: AwayParty, failure: str | None) -> None:
    """A med bay saves all who were disabled. Without one, a Medical success saves them."""
    fallen = [one for one in landing.party if voyage.get(one, DepartmentMember).down]
    if fallen:
        treated = _has_med_bay(voyage)
        saved = (
            treated
            or melee_rules(voyage).roll(
                _squad(voyage, landing, Skill.MEDICAL), voyage.chance, "medical"
            )[1]
        )
        for one in fallen if saved else ():
            voyage.update(one, DepartmentMember, down=False, stressed=True)
        voyage.note(f"{'Saved' if saved else 'Dead'}: {', '.join(map(voyage.name, fallen))}")
    man_empty_ships(voyage)
    if voyage.ships:
        close_job(voyage, failure)
    else:
        voyage.drop(BATTLE, AwayParty)
    voyage.pass_time(voyage.data.hours.away)


def _usual_party(voyage: FlotillaVoyage) -> tuple[Id, ...]:
    """The freshest of each department, and then more Security."""
    people = sorted(
        (it for ship in voyage.ships for it in voyage.people(ship)),
        key=lambda it: voyage.get(it, DepartmentMember).stressed,
    )
    firsts = {voyage.get(one, DepartmentMember).department: one for one in reversed(people)}
    rest = sorted(
        (it for it in people if it not in firsts.values()),
        key=lambda it: voyage.get(it, DepartmentMember).department is not Department.SECURITY,
    )
    return tuple([*firsts.values(), *rest][: voyage.data.limits.party])


def _muster(voyage: FlotillaVoyage, mission: AwayMission) -> AwayParty:
    """As last chosen, less anyone who can no longer go and any gear that they cannot carry."""
    helpful = {it.gear for leg in mission.legs for it in leg.approaches}
    usual = AwayParty(
        mission,
        _usual_party(voyage),
        tuple(it for it in voyage.one(AwayGear).gear if it in helpful),
    )
    landing, living = (
        voyage.find(BATTLE, AwayParty) or usual,
        {it for ship in voyage.ships for it in voyage.people(ship)},
    )
    party = tuple(one for one in landing.party if one in living)
    return replace(
        landing,
        party=party,
        gear=landing.gear[: len(party) // voyage.data.limits.crew_a_gear],
    )


def _toggled(chosen: tuple[str, ...], item: str) -> tuple[str, ...]:
    return tuple(it for it in chosen if it != item) if item in chosen else (*chosen, item)


def _preparations(voyage: FlotillaVoyage, landing: AwayParty) -> Iterator[VoyageOption]:
    limits, now, choose = (
        voyage.data.limits,
        partial(VoyageOption, PortTab.NOW),
        partial(partial, voyage.put, BATTLE),
    )
    people = [
        (one, voyage.get(one, DepartmentMember))
        for ship in voyage.ships
        for one in voyage.people(ship)
    ]
    make_up = ", ".join(
        f"{n} {it.label.title()}"
        for it in Department
        if (n := sum(p.department is it for one, p in people if one in landing.party))
    )
    stages = f"{len(landing.mission.legs)} stages, and {limits.setbacks} may go wrong"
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
        state = f"{posting.department.label}{', stressed' * posting.stressed}"
        label = f"{'Leave' if going else 'Take'} {voyage.name(one)} ({state})"
        full = "The party is full" if not going and len(landing.party) >= limits.party else None
        yield now(
            Purpose.OTHER,
            label,
            "crew",
            f"Up to {limits.party}. Two from other departments add a die.",
            choose(replace(landing, party=_toggled(landing.party, one))),
            obstacle=full,
            heading="Choose the party",
        )
    for gear in voyage.one(AwayGear).gear:
        taken = gear in landing.gear
        heavy = not taken and len(landing.gear) >= len(landing.party) // limits.crew_a_gear
        yield now(
            Purpose.OTHER,
            f"{'Leave' if taken else 'Take'} the {gear}",
            "cargo",
            f"One piece for every {limits.crew_a_gear} people. "
            f"Taking: {', '.join(landing.gear) or 'none'}.",
            choose(replace(landing, gear=_toggled(landing.gear, gear))),
            obstacle="The party can carry no more" if heavy else None,
            heading="Choose equipment",
        )


def _approaches(
    voyage: FlotillaVoyage, landing: AwayParty, leg: MissionStage
) -> Iterator[VoyageOption]:
    for it in leg.approaches:
        chance, odds = _odds(voyage, landing, it)
        gear = f" The {it.gear} {'helps' if it.gear in landing.gear else 'would help'}." * bool(
            it.gear
        )
        about = (
            "A fight with a patrol of three."
            if it.patrol
            else f"{DEPARTMENT_OF[it.skill].label.title()} rolls {it.skill.label} for the party."
        )
        warning = (
            "Each of their hits disables someone"
            if it.patrol
            else "A failure disables someone" * it.hurts
        )
        yield VoyageOption(
            PortTab.NOW,
            Purpose.ADVANCE,
            it.label,
            "attack" if it.patrol else "dice",
            about + gear,
            partial(_try, voyage, landing, it),
            odds=odds,
            chance=chance,
            warning=warning,
        )
    back = partial(_come_back, voyage, landing, "The party turned back.")
    yield VoyageOption(
        PortTab.NOW,
        Purpose.OTHER,
        "Turn back",
        "withdraw",
        "The party returns to the ships.",
        back,
        warning="The job fails",
    )


def _buy(voyage: FlotillaVoyage, gear: str) -> None:
    voyage.put(BATTLE, AwayGear((*voyage.one(AwayGear).gear, gear)))


def _options(voyage: FlotillaVoyage) -> Iterator[VoyageOption]:
    job, landing, data = (
        voyage.contract and voyage.contract.job,
        voyage.find(BATTLE, AwayParty),
        voyage.data,
    )
    if landing and landing.results is not None:
        yield from _approaches(voyage, landing, landing.mission.legs[len(landing.results)])
    elif job and job.kind is JobKind.AWAY and job.goal == voyage.here.hex:
        lost = AwayMission(job.title, ())
        yield from _preparations(
            voyage,
            _muster(
                voyage,
                data.missions.get(job.mission) or next(iter(data.missions.values()), lost),
            ),
        )
    for gear, about in data.gear.items() if has_service(voyage, Service.CREW) else ():
        if gear not in voyage.one(AwayGear).gear:
            words = f"{about} It adds {data.limits.gear_dice} dice where it helps a party."
            yield VoyageOption(
                PortTab.TRADE,
                Purpose.IMPROVE,
                gear.capitalize(),
                "suit",
                words,
                partial(_buy, voyage, gear),
                data.prices.gear,
                ashore=True,
                heading="Buy extra equipment",
                ware=gear,
            )


AWAY_MISSIONS = VoyageMechanic(
    options=_options,
    begin=lambda voyage: voyage.put(BATTLE, AwayGear()),
    job_closed=lambda voyage: voyage.drop(BATTLE, AwayParty),
    after_battle=_treat_the_disabled,
)
