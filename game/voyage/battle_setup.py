"""Setting the stage for a voyage's battle: the hex gives the terrain, and the job the objective."""

import itertools
from collections.abc import Mapping, Sequence
from copy import deepcopy
from typing import NamedTuple

from components.hexes import ORIGIN, Hex, disc
from components.identity import Id
from components.rival import Rival
from components.ship_file import BuiltFrom
from components.voyage import Captain, Encounter, JobKind, JobRecord, SiteKind
from game.ai.by_name import HUMAN
from game.catalog.deployment import deploy
from game.catalog.fields import Content, slug
from game.catalog.files import validate
from game.catalog.generated_maps import draw_hazard, map_from_seed
from game.catalog.generator import ship_names
from game.catalog.hot_seat_fleets import starting_hexes
from game.catalog.house_rules import HouseRules
from game.catalog.maps import MapPlan
from game.catalog.scenarios import Scenario, ScenarioPlan
from game.voyage.catalog import design_of, voyage_catalog
from systems.core.chance import Sampler
from systems.core.state import Change
from systems.core.table import Table
from systems.core.view import View
from systems.voyage.battle_results import send_in
from systems.voyage.data import Foe
from systems.voyage.enemies import ordinary_foes, terrain_at
from systems.voyage.refits import is_fit
from systems.voyage.rival_fleet import rival_ships
from systems.voyage.table import VoyageTable

_RADIUS = 6
_CRATES = (Hex(0, 0), Hex(1, -2), Hex(-1, 2), Hex(1, 1), Hex(-1, -1))
_BEACONS = (Hex(0, -2), Hex(0, 2))
_FAR_EDGE = Hex(_RADIUS, -_RADIUS // 2)
_IN_WAVES = (None, JobKind.DEFENCE)
_RETREAT = "To retreat, withdraw from the edge of the map."
_BRIEFINGS = {
    None: "Break them, or get to the edge of the map and withdraw. What you lose stays lost.",
    JobKind.BOUNTY: f"Destroy or take their leader before the round limit. {_RETREAT}",
    JobKind.ESCORT: f"The freighter must reach the far edge. {_RETREAT}",
    JobKind.SALVAGE: f"Take most of the crates, or break the other salvagers. {_RETREAT}",
    JobKind.CLAIM: f"Have the greater force at the beacons, or break the other fleet. {_RETREAT}",
    JobKind.BLOCKADE: f"Get half of your ships to the far edge. {_RETREAT}",
    JobKind.DEFENCE: f"Last until the round limit, and keep them off the beacon. {_RETREAT}",
    JobKind.FINALE: f"Destroy or take the flagship. The lair's guards are on their way. {_RETREAT}",
}


class BattleSetup(NamedTuple):
    contents: Sequence[Change]
    seed: int
    players: Sequence[str]  # by side
    ships: Mapping[Id, Id]  # the voyage's, with their ids in the battle
    rivals: Sequence[Id]  # the ids of the rival's ships, if it is there
    briefing: str


class _Stage:
    """A scenario file in the making."""

    def __init__(self, voyage: VoyageTable) -> None:
        self.voyage, self.encounter = voyage, voyage.one(Encounter)
        self.dice = voyage.dice_for("battle", voyage.one(JobRecord).battles)
        self.seed = self.dice.face(1_000_000) - 1
        fit = (it for it in voyage.ships if is_fit(voyage, it))
        self.own = sorted(fit, key=lambda it: voyage.get(it, Captain).name)
        self.designs = voyage_catalog(voyage.rules.id).foes | {
            ship: design_of(voyage.file(ship)) for ship in self.own
        }
        self.chart = self._chart()
        self.ground = MapPlan.model_validate(self.chart).chart()
        self._used = set[Hex]()
        self._names = {slug(voyage.name(ship)) for ship in self.own}

    def _chart(self) -> Content:
        site = self.voyage.here
        if self.encounter.kind is JobKind.FINALE:
            return deepcopy(voyage_catalog(self.voyage.rules.id).lair)
        terrain = terrain_at(self.voyage, site)
        chart = map_from_seed(self.seed, _RADIUS, terrain.map)
        chart["fog"] = terrain.fog
        if terrain.hazard:
            chart["hazards"] = draw_hazard(self.dice, terrain.hazard, _RADIUS)
        if site.place in (SiteKind.PLANET, SiteKind.GIANT) and chart["planets"]:
            chart["planets"][0]["name"] = site.name
        if terrain.station:
            chart["stations"] = [{"at": ORIGIN.label(_RADIUS), "name": site.name}]
        return chart

    def near(self, goal: Hex) -> str:
        free = (it for it in disc(ORIGIN, self.ground.radius) if it not in self.ground.planets)
        return self.ground.label(min(free, key=goal.distance))

    def _name(self, wanted: str = "") -> str:
        names = itertools.chain([wanted] * bool(wanted), self.dice.shuffled(ship_names()))
        name = next(it for it in names if slug(it) not in self._names)
        self._names.add(slug(name))
        return name

    def _placed(self, ship: str, name: str, turn: float) -> Content:
        """`turn` is how far round the map from the fleet's own edge."""
        where = next(starting_hexes(self.ground, turn, self._used))
        return {"ship": ship, "name": name, "at": self.ground.label(where)}

    def allies(self) -> list[Content]:
        """A fleet that chose its fight also chooses where to begin."""
        voyage, sides = self.voyage, []
        for captain, ships in itertools.groupby(self.own, lambda it: voyage.get(it, Captain).name):
            placed = [self._placed(ship, voyage.name(ship), 0) for ship in ships]
            zone = {"at": placed[0]["at"]} if self.encounter.kind else None
            sides.append(
                {"name": captain, "team": 1, "player": HUMAN, "ships": placed, "zone": zone}
            )
        if self.encounter.kind is JobKind.ESCORT:
            ward = self._placed(Foe.FREIGHTER.value, self._name(), 0)
            sides.append({"name": "Freighter", "team": 1, "ships": [ward]})
        return sides

    def enemies(self) -> Content:
        encounter, placed, rival = self.encounter, [], self.voyage.one(Rival)
        for n, ship in enumerate(rival_ships(self.voyage) if encounter.rival else ()):
            self.designs[key := f"rival-{n}"] = design_of(ship.file)
            placed.append(self._placed(key, self._name(ship.name), 0.5) | {"hull": ship.hull})
        for n, kind in enumerate(encounter.foes):
            kind = kind if kind in self.designs else ordinary_foes(self.voyage)[0]
            late = encounter.rival or (
                n == len(encounter.foes) - 1 > 0 and encounter.kind in _IN_WAVES
            )
            if late:
                entrance = {
                    "arrives": self.voyage.data.limits.second_wave,
                    "ambush": not encounter.kind,
                }
                placed.append(
                    self._placed(kind, self._name(), self.dice.choice((0.3, 0.7))) | entrance
                )
            else:
                placed.append(self._placed(kind, self._name(), 0.5))
        return {"name": rival.name if encounter.rival else "Raiders", "team": 2, "ships": placed}

    def objective(self, sides: Sequence[Content]) -> Content | None:
        """Whatever it needs is put on the map."""
        far = {"to": self.near(_FAR_EDGE), "within": 2}
        match self.encounter.kind:
            case JobKind.ESCORT:
                return {"kind": "escort", "ships": [sides[-2]["ships"][0]["name"]], **far}
            case JobKind.BLOCKADE:
                return {"kind": "blockade", "number": -(-len(self.own) // 2), **far, "within": 1}
            case JobKind.SALVAGE:
                self.chart["salvage"] = [self.near(where) for where in _CRATES]
                return {"kind": "salvage", "number": len(_CRATES) // 2 + 1}
            case JobKind.CLAIM:
                self.chart["beacons"] = [{"at": self.near(it), "jumps": True} for it in _BEACONS]
            case JobKind.DEFENCE:
                self.chart["beacons"] = [{"at": self.near(ORIGIN), "jumps": True}]
                return {"kind": "survive"}
            case JobKind.BOUNTY | JobKind.FINALE:
                return {"kind": "destroy", "ships": [sides[-1]["ships"][0]["name"]]}
        return None

    def scenario(self) -> Scenario:
        voyage, title, sides = self.voyage, self.encounter.title, [*self.allies(), self.enemies()]
        sides[0]["objective"], limits = self.objective(sides), voyage.data.limits
        goal = {"beacon_goal": limits.beacon_goal} if "beacons" in self.chart else {}
        content = {
            "rulebook": voyage.rules.id,
            "name": title,
            "round_limit": limits.siege
            if self.encounter.kind is JobKind.DEFENCE
            else limits.rounds,
            "rules": goal | dict(HouseRules.in_play(voyage).changes),
            "map": self.chart,
            "sides": sides,
        }
        return Scenario("", validate(ScenarioPlan, content, title), self.designs)


def _as_it_opens(voyage: VoyageTable, contents: Sequence[Change]) -> list[Change]:
    field = Table(View(voyage.rules, 0).changed(contents).sketch(), Sampler())
    for mechanic in voyage.mechanics:
        if mechanic.opening:
            mechanic.opening(voyage, field)
    latest = {change[:2]: change for change in (*contents, *field.collect()[0])}
    return [change for change in latest.values() if change.value is not None]


def set_up_battle(voyage: VoyageTable) -> BattleSetup:
    """A voyage always gives the same map and dice, so leaving a battle rolls nothing again."""
    stage = _Stage(voyage)
    scenario = stage.scenario()
    contents = deploy(scenario)
    built = [it.entity for it in contents if it.kind is BuiltFrom]
    ids = dict(zip(stage.own, built, strict=False))
    enemies = built[-len(scenario.plan.sides[-1].ships) :]
    rivals = enemies[: len(voyage.one(Rival).ships) * stage.encounter.rival]
    opening = _as_it_opens(voyage, send_in(voyage, contents, ids))
    briefing = _BRIEFINGS[stage.encounter.kind]
    return BattleSetup(opening, stage.seed, scenario.plan.players(), ids, rivals, briefing)
