"""A Solar crew's tests and advances."""

from functools import partial

from components.dice import D20
from components.identity import Id
from components.ship_file import CrewEntry, ShipFile
from components.solar.ship import Attributes, SolarScores
from components.voyage_history import Talent
from systems.checks.solar import Check, holds_out
from systems.core.chance import Chance
from systems.core.common_events import ShipActed
from systems.core.events import Event
from systems.core.odds import chance_that
from systems.voyage.data import Ware
from systems.voyage.hiring import new_name
from systems.voyage.refits import set_figures
from systems.voyage.service_records import at_post_or_any, talent_at_post
from systems.voyage.solar.table import SolarVoyage
from systems.voyage.table import CrewRules, CrewTest, VoyageMechanic

_ATTRIBUTES = {Talent.PILOT: "agility", Talent.GUNNER: "agility", Talent.TECH: "intellect"}
_DEEDS = {"evade": Talent.PILOT, "repair": Talent.TECH, "boost": Talent.TECH, "jam": Talent.TECH}


def _deed_of(event: Event) -> Talent | None:
    return _DEEDS.get(event.icon) if isinstance(event, ShipActed) and event.passed else None


def _advance(voyage: SolarVoyage, ship: Id, one: Id, talent: Talent) -> str:
    score = min(D20.sides - 1, getattr(voyage.get(one, Attributes), key := _ATTRIBUTES[talent]) + 1)
    set_figures(voyage, ship, one, **{key: score})
    return f"{key.capitalize()} {score}"


def _test(voyage: SolarVoyage, talent: Talent) -> CrewTest:
    """Talk is a Luck Roll."""
    who = at_post_or_any(voyage, talent)
    attributes, key = voyage.get(who, Attributes), _ATTRIBUTES.get(talent)
    name = f"{key.capitalize()} test" if key else "Luck Roll"

    def roll(chance: Chance) -> bool:
        if key:
            return Check(getattr(attributes, key)).roll(chance, name).passed
        return holds_out(chance, attributes.luck, name)

    return CrewTest(who, name, chance_that(roll), partial(roll, voyage.chance))


CREW = CrewRules(talent_at_post, _deed_of, _advance, _test)


def _with_gunner(voyage: SolarVoyage, file: ShipFile) -> ShipFile:
    """A weapon with no gunner does not fire, so one comes with it."""
    post = (("post", "gunner"),)
    if sum(it.seat == post for it in file.crew or ()) >= len(file.fittings):
        return file
    return file.with_member(CrewEntry(new_name(voyage), post))


def _veto(voyage: SolarVoyage, ship: Id, ware: Ware) -> str | None:
    gunners = (
        it for it in voyage.people(ship) if talent_at_post(voyage, ship, it) is Talent.GUNNER
    )
    best = max((voyage.get(it, Attributes).agility for it in gunners), default=0)
    useless = ware.kind == "targeting" and voyage.get(ship, SolarScores).targeting >= best
    return "No gunner aboard has more Agility than its Targeting" if useless else None


GUN_CREWS = VoyageMechanic(completes=_with_gunner, veto=_veto)
