"""Setting the stage for a voyage's battle."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from components.hexes import ORIGIN, Hex, disc
from components.identity import Id, Pedigree
from components.voyages import Captain, Career, Encounter, Errand, Sector
from game.ai.roster import HUMAN
from game.catalog.deployment import deploy
from game.catalog.fields import Content, slug
from game.catalog.files import validate
from game.catalog.generator import chart_from_seed, ship_names
from game.catalog.muster import berths
from game.catalog.scenarios import MapPlan, Scenario, ScenarioPlan
from game.voyage.charter import charter, design_of
from systems.core.chance import Stream
from systems.core.state import Change
from systems.voyage.aftermath import send_in
from systems.voyage.cruise import Cruise
from systems.voyage.wear import is_fit

_CRATES = (Hex(0, 0), Hex(1, -2), Hex(-1, 2), Hex(1, 1), Hex(-1, -1))
_RETREAT = "To retreat, withdraw from the edge of the map."
_BRIEFINGS = {
    None: "Break them, or get to the edge of the map and withdraw. What you lose stays lost.",
    Errand.BOUNTY: f"Destroy or take their leader before the round limit. {_RETREAT}",
    Errand.ESCORT: f"The freighter must reach the far edge. {_RETREAT}",
    Errand.SALVAGE: f"Take most of the crates, or break your rivals. {_RETREAT}",
}


class Staging(NamedTuple):
    contents: Sequence[Change]
    seed: int
    players: Sequence[str]  # by side
    ships: Mapping[Id, Id]  # the voyage's, with their ids in the battle
    briefing: str


def _objective(errand: Errand | None, chart: Content, leader: str, ward: str) -> Content | None:
    ground = MapPlan.model_validate(chart).chart()
    open_space = [it for it in disc(ORIGIN, ground.radius) if it not in ground.planets]

    def near(goal: Hex) -> str:
        return ground.label(min(open_space, key=goal.distance))

    if errand is Errand.ESCORT:
        return {
            "kind": "escort",
            "ships": [ward],
            "to": near(Hex(ground.radius, -(ground.radius // 2))),
            "within": 2,
        }
    if errand is Errand.SALVAGE:
        chart["salvage"] = [near(where) for where in _CRATES]
        return {"kind": "salvage", "number": len(_CRATES) // 2 + 1}
    return {"kind": "destroy", "ships": [leader]} if errand else None


def stage(cruise: Cruise) -> Staging:
    """A voyage always gives the same map and dice, so leaving a battle rolls nothing again."""
    encounter, rulebook = cruise.one(Encounter), cruise.rules.id
    dice = Stream(f"battle:{cruise.one(Sector).seed}:{cruise.one(Career).battles}")
    seed, foes = dice.face(1_000_000) - 1, charter(rulebook).foes
    own = sorted(
        (it for it in cruise.ships if is_fit(cruise, it)),
        key=lambda it: cruise.get(it, Captain).name,
    )
    designs = foes | {ship: design_of(cruise.get(ship, Pedigree).file) for ship in own}
    taken = {slug(cruise.name(ship)) for ship in own}
    names = [it for it in ship_names() if slug(it) not in taken]
    enemy = [
        (kind if kind in foes else next(iter(foes)), names.pop(dice.face(len(names)) - 1))
        for kind in encounter.foes
    ]
    ward = dice.choice(names)
    lists = [
        (captain, 1, [(ship, cruise.name(ship)) for ship in ships])
        for captain, ships in itertools.groupby(own, lambda it: cruise.get(it, Captain).name)
    ]
    players = [HUMAN] * len(lists)
    lists += [("Freighter", 1, [("freighter", ward)])] * (encounter.errand is Errand.ESCORT)
    lists += [("Raiders", 2, enemy)]
    chart, used = chart_from_seed(seed), set[Hex]()
    ground = MapPlan.model_validate(chart).chart()
    sides: list[Content] = []
    for name, team, ships in lists:
        free = berths(ground, (team - 1) / 2, used)
        placed = [
            {"ship": kind, "name": called, "at": ground.label(next(free))} for kind, called in ships
        ]
        sides.append({"name": name, "team": team, "ships": placed})
    sides[0]["objective"] = _objective(encounter.errand, chart, enemy[0][1], ward)
    content = {
        "rulebook": rulebook,
        "name": encounter.title,
        "round_limit": cruise.almanac.limits["rounds"],
        "map": chart,
        "sides": sides,
    }
    contents = deploy(Scenario("", validate(ScenarioPlan, content, encounter.title), designs))
    ids = dict(zip(own, (it.entity for it in contents if it.kind is Pedigree), strict=False))
    players += ["officer"] * (len(sides) - len(players))
    return Staging(send_in(cruise, contents, ids), seed, players, ids, _BRIEFINGS[encounter.errand])
