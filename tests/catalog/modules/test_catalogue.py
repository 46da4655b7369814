import pytest

from components.modules.gadgets import ShipSpace
from components.modules.numbers import GadgetNumbers
from components.modules.parts import Reactor
from components.power import Power
from game.battle.battle import Battle
from game.battle.record import Snapshot
from game.catalog.files import CatalogError
from game.catalog.modules.equipment import catalogue
from systems.movement.helm import helm_of
from tests.support.battles import design, duel
from tests.support.modules import fitted
from tests.support.random_play import begin, random_orders

ANY = None
ENGINES = {"basic": (1, 1), "speedy": (2, 1), "workhorse": (1, 2)}
POWERED = {
    "ftl-drive": 1,
    "navigation-computer": 1,
    "autopilot": 1,
    "premium-autopilot-4": 1,
    "gravity": 1,
    "atmosphere": 1,
    "fire-suppression": 1,
    "door-shielding": 1,
    "cryogenics": ANY,
    "communications": 2,
    "long-range-communications": 3,
    "shields": 5,
    "cloak": 5,
    "advanced-cloak": 7,
    "hacking": 2,
    "arm": 2,
    "tractor-beam": 1,
    "sensors": 2,
    "science-station": 4,
    "teleporter": 4,
    "exopod": 2,
    "gravity-well-generator": 12,
}
UNPOWERED = {
    "cockpit": 2,
    "large-cockpit": 4,
    "quarters": ANY,
    "proper-quarters": ANY,
    "magic-laboratory": ANY,
    "prison": ANY,
    "knowledge-database": 5,
    "docking-bay": ANY,
    "escape-pod": 3,
}
RACKS = {
    "weapons": ["blaster", "halberd", "torpedo", "flak"],
    "drones": ["anti-missile", "probe", "laser", "repair"],
}


def filling(space, **fields):
    """A ship with a 1 Space engine and these fittings, which must take exactly this much more."""
    fields = {
        "engine": {"kind": "basic", "space": 1},
        "modules": [],
        "weapons": [],
        "crew": [{}],
    } | fields
    with pytest.raises(CatalogError, match=f"the fittings take {space + 1},"):
        design(space=space, **fields)
    return duel(design(space=space + 1, **fields))


def test_the_catalogue_is_the_sources_36_modules():
    assert len(ENGINES) + len(POWERED) + len(UNPOWERED) + len(RACKS) == 36
    lesser = {f"premium-autopilot-{skill}" for skill in (1, 2, 3)}
    assert {*catalogue().modules} == {*POWERED, *UNPOWERED, *lesser}


@pytest.mark.parametrize(("kind", "space"), (POWERED | UNPOWERED).items())
def test_a_modules_space_and_power(kind, space):
    drill = filling(space or 9, modules=[kind if space else {"kind": kind, "space": 9}])
    assert bool(drill.find(f"a/{kind}", Power)) is (kind in POWERED)


@pytest.mark.parametrize(("kind", "figures"), ENGINES.items())
def test_an_engines_speed_and_power(kind, figures):
    drill = duel(design(engine={"kind": kind, "space": 10}))
    speed = helm_of(drill.world).thrust(drill.world, "a").speeds[0]
    assert (speed, drill.get("a", Reactor).output / 10) == figures


@pytest.mark.parametrize(("rack", "suffix"), [("weapons", ""), ("drones", "-drone")])
def test_a_rack_takes_two_space_and_one_for_each_powered_item(rack, suffix):
    drill = filling(2 + 4, **{rack: RACKS[rack]})
    assert all(drill.find(f"a/{kind}{suffix}", Power) for kind in RACKS[rack])
    assert not any(drill.find(f"a/{it}-control", Power) for it in ("weapons", "drone"))


def bay(space):
    return {"kind": "docking-bay", "space": space}


@pytest.mark.parametrize(
    ("modules", "fields", "complaint"),
    [
        ([bay(11)], {"craft": ["fighter"]}, "docking-bay of 12 Space"),
        ([bay(21)], {"craft": ["fighter", "tug"]}, "docking-bay of 22 Space"),
        ([], {"craft": ["tug"]}, "docking-bay of 11 Space"),
        ([bay(12), bay(1)], {"craft": ["fighter"]}, "at most one docking-bay"),
        ([bay(12)], {"craft": ["yacht"]}, "yacht"),
        (["cloak", "advanced-cloak"], {}, "at most one cloak"),
        ([{"kind": "cloak", "space": 1}], {}, "always takes 5 Space"),
        ([{"kind": "prison", "space": 0}], {}, "space"),
        (["premium-autopilot-5"], {}, "premium-autopilot-5"),
        (["teleporter"], {"hands": [{"station": "teleporter"}]}, "crew station"),
        (["hacking"], {"hands": [{"station": "hacking"}] * 2}, "room for 1, not 2"),
    ],
)
def test_a_bad_ship_file_says_what_is_wrong(modules, fields, complaint):
    with pytest.raises(CatalogError, match=complaint):
        fitted(*modules, **fields)


def test_a_battle_saved_before_there_were_gadgets_plays_on():
    contents = begin("modules/duel", 1).snapshot().contents
    battle = Battle(
        Snapshot(tuple(c for c in contents if c.kind not in (GadgetNumbers, ShipSpace)), 1, 0)
    )
    for side, order in random_orders(battle, 1):
        battle.submit(side, order)
    assert battle.outcome
