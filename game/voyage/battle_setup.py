"""Setting the stage for a voyage's battle."""

import itertools
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from components.hexes import ORIGIN, Hex, disc
from components.identity import Id
from components.ship_file import BuiltFrom
from components.voyage import Captain, Encounter, JobKind, JobRecord, Sector
from game.ai.by_name import HUMAN
from game.catalog.deployment import deploy
from game.catalog.fields import Content, slug
from game.catalog.files import validate
from game.catalog.generated_maps import map_from_seed
from game.catalog.generator import ship_names
from game.catalog.hot_seat_fleets import starting_hexes
from game.catalog.house_rules import HouseRules
from game.catalog.maps import MapPlan
from game.catalog.scenarios import Scenario, ScenarioPlan
from game.voyage.catalog import design_of, voyage_catalog
from systems.core.chance import Stream
from systems.core.state import Change
from systems.voyage.battle_results import send_in
from systems.voyage.data import Foe
from systems.voyage.refits import is_fit
from systems.voyage.table import VoyageTable

_CRATES = (Hex(0, 0), Hex(1, -2), Hex(-1, 2), Hex(1, 1), Hex(-1, -1))
_RETREAT = "To retreat, withdraw from the edge of the map."
_BRIEFINGS = {
    None: "Break them, or get to the edge of the map and withdraw. What you lose stays lost.",
    JobKind.BOUNTY: f"Destroy or take their leader before the round limit. {_RETREAT}",
    JobKind.ESCORT: f"The freighter must reach the far edge. {_RETREAT}",
    JobKind.SALVAGE: f"Take most of the crates, or break your rivals. {_RETREAT}",
}


class BattleSetup(NamedTuple):
    contents: Sequence[Change]
    seed: int
    players: Sequence[str]  # by side
    ships: Mapping[Id, Id]  # the voyage's, with their ids in the battle
    briefing: str


def _objective(job_kind: JobKind | None, chart: Content, leader: str, ward: str) -> Content | None:
    ground = MapPlan.model_validate(chart).chart()
    open_space = [it for it in disc(ORIGIN, ground.radius) if it not in ground.planets]

    def near(goal: Hex) -> str:
        return ground.label(min(open_space, key=goal.distance))

    if job_kind is JobKind.ESCORT:
        return {
            "kind": "escort",
            "ships": [ward],
            "to": near(Hex(ground.radius, -(ground.radius // 2))),
            "within": 2,
        }
    if job_kind is JobKind.SALVAGE:
        chart["salvage"] = [near(where) for where in _CRATES]
        return {"kind": "salvage", "number": len(_CRATES) // 2 + 1}
    return {"kind": "destroy", "ships": [leader]} if job_kind else None


def set_up_battle(voyage: VoyageTable) -> BattleSetup:
    """A voyage always gives the same map and dice, so leaving a battle rolls nothing again."""
    encounter, rulebook = voyage.one(Encounter), voyage.rules.id
    dice = Stream(f"battle:{voyage.one(Sector).seed}:{voyage.one(JobRecord).battles}")
    seed, foes = dice.face(1_000_000) - 1, voyage_catalog(rulebook).foes
    own = sorted(
        (it for it in voyage.ships if is_fit(voyage, it)),
        key=lambda it: voyage.get(it, Captain).name,
    )
    designs = foes | {ship: design_of(voyage.file(ship)) for ship in own}
    taken = {slug(voyage.name(ship)) for ship in own}
    names = [it for it in ship_names() if slug(it) not in taken]
    enemy = [
        (kind if kind in foes else next(iter(foes)), names.pop(dice.face(len(names)) - 1))
        for kind in encounter.foes
    ]
    ward = dice.choice(names)
    lists = [
        (captain, 1, [(ship, voyage.name(ship)) for ship in ships])
        for captain, ships in itertools.groupby(own, lambda it: voyage.get(it, Captain).name)
    ]
    players = [HUMAN] * len(lists)
    lists += [("Freighter", 1, [(Foe.FREIGHTER.value, ward)])] * (encounter.kind is JobKind.ESCORT)
    lists += [("Raiders", 2, enemy)]
    chart, used = map_from_seed(seed), set[Hex]()
    ground = MapPlan.model_validate(chart).chart()
    sides: list[Content] = []
    for name, team, ships in lists:
        free = starting_hexes(ground, (team - 1) / 2, used)
        placed = [
            {"ship": kind, "name": called, "at": ground.label(next(free))} for kind, called in ships
        ]
        sides.append({"name": name, "team": team, "ships": placed})
    sides[0]["objective"] = _objective(encounter.kind, chart, enemy[0][1], ward)
    content = {
        "rulebook": rulebook,
        "name": encounter.title,
        "round_limit": voyage.data.limits.rounds,
        "rules": dict(HouseRules.in_play(voyage).changes),
        "map": chart,
        "sides": sides,
    }
    contents = deploy(Scenario("", validate(ScenarioPlan, content, encounter.title), designs))
    ids = dict(zip(own, (it.entity for it in contents if it.kind is BuiltFrom), strict=False))
    players += ["officer"] * (len(sides) - len(players))
    return BattleSetup(
        send_in(voyage, contents, ids), seed, players, ids, _BRIEFINGS[encounter.kind]
    )
