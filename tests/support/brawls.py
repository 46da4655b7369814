"""Ships with every gadget, at close quarters, where the rare orders are soon legal."""

from functools import cache, lru_cache

from components.hexes import Hex
from components.map import Position
from components.solar.ship import Destruction, Harm
from game.battle.battle import Battle
from game.catalog.deployment import deploy
from tests.support.battles import scenario
from tests.support.random_play import begin as begin_scenario
from tests.support.random_play import curious_orders, random_orders

_PLACES = [(0, 1), (1, 0), (-1, 1)], [(0, 0), (1, -1), (-1, 0)]
_SCARS = Destruction(3, (Harm.DISCHARGE, Harm.RADIATION, Harm.BREACH), radiation=2)
BRAWLS = {
    "modules/brawl": (
        (["prowler", "surveyor", "marauder"], ["interdictor", "prowler", "raider"]),
        {"round_limit": 5, "salvage": [(0, 0), (0, 1), (1, 1)], "zones": [(0, 2)]},
    ),
    "void/brawl": (
        (["reaver", "ghost", "tramp"], ["hauler", "tramp", "reaver"]),
        {"salvage": [(2, 0), (0, 2)]},
    ),
    "solar/brawl": (
        (["dreadnought", "corsair", "fighter"], ["station", "bomber", "corsair"]),
        {"nebulae": [(2, 0), (2, -1), (-2, 1), (-2, 2), (0, 2)]},
    ),
}


@cache
def _opening(name):
    fleets, options = BRAWLS[name]
    sides = (
        [
            (f"{kind}-{side}", name.replace("brawl", kind), at)
            for kind, at in zip(kinds, _PLACES[side], strict=True)
        ]
        for side, kinds in enumerate(fleets)
    )
    return tuple(map(_roughen, deploy(scenario(*sides, **options))))


def _roughen(change):
    """Two enemies start in one hex, and some ships have had criticals."""
    if change.kind is Position and change.value.hex == _PLACES[0][0]:
        return change._replace(value=Position(Hex(*_PLACES[1][0]), change.value.facing, layer=1))
    if change.kind is Destruction and change.entity.startswith("corsair"):
        return change._replace(value=_SCARS)
    return change


def begin(name, seed):
    """A brawl, or any scenario."""
    return Battle.begin(_opening(name), seed) if name in BRAWLS else begin_scenario(name, seed)


def play(name, seed, player=None):
    """Yields the battle with each order that is about to be given in it."""
    battle = begin(name, seed)
    player = player or (curious_orders if name in BRAWLS else random_orders)
    for number, (side, order) in enumerate(player(battle, seed)):
        assert number < 20_000
        yield battle, side, order
        battle.submit(side, order)


@lru_cache(maxsize=64)
def played(name, seed):
    """Shared between tests, so it must be left as it is."""
    return list(play(name, seed))[-1][0]
