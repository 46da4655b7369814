"""The officer has a use for every choice in the Solar rules."""

import pytest

from components.hull import Hull
from components.identity import BATTLE
from components.solar.ship import Destruction, Durability, Harm
from components.turns import Turn
from game.ai.bot import decide
from game.ai.by_name import make_bot
from game.ai.lookahead.openings import openings
from game.battle.battle import Battle
from systems.attacks.firing import Fire
from systems.attacks.ramming import Ram
from systems.crew.posts import TakePost
from systems.crew.solar import BoostEngines, BoostWeapons, Jam, RepairHarm
from systems.movement.moves import Face
from systems.movement.solar import Dash, HoldSteady, PilotEvade
from tests.support.solar import GUNNER, PILOT, clash, fell, hands, harmed, of_scale, starship

UNARMED = starship(weapons=[], crew=hands("pilot"))
HEAVY = starship(weapons=["starbolt"] * 2, crew=hands("pilot", "gunner", "gunner"))


def activation(drill, rank="officer"):
    """The officer plays one, with every d20 a 9 and every other die a 1."""
    drill.view("a")
    battle = Battle(drill.battle.snapshot(), lambda sides: 9 if sides == 20 else 1)
    while battle.view(0).one(Turn).active == "a":
        battle.submit(0, decide(make_bot(rank, 0, 0), battle.view(0), 0))
        assert len(battle.orders) < 12
    return battle


def orders(drill):
    return [order for _, order in activation(drill).orders]


def harms_left(drill):
    return activation(drill).view(0).get("a", Destruction).harms


def kinds_of_order(drill):
    return [type(order) for order in orders(drill)]


POSITIONS = {
    Fire: clash,
    Dash: lambda: clash(distance=14, beacon=(0, 2)).set(BATTLE, Turn, round=2),
    PilotEvade: lambda: clash(target=HEAVY),
    HoldSteady: lambda: clash(HEAVY, UNARMED, astern=True),
    Ram: lambda: clash(starship(hull=40)).set("b", Hull, points=12),
    BoostWeapons: lambda: clash(target=UNARMED),
    BoostEngines: lambda: clash(distance=14, beacon=(0, 1)).set(BATTLE, Turn, round=2),
    Jam: lambda: clash(starship(weapons=[], crew=hands("pilot", "technician")), HEAVY, 1).give(
        Face("a", 0)
    ),
    RepairHarm: lambda: harmed(clash(), "a", Harm.FIRE, score=2),
    TakePost: lambda: fell(clash(), f"a/{GUNNER}"),
}


@pytest.mark.parametrize("rank", ["officer", "admiral"])
@pytest.mark.parametrize("kind", POSITIONS, ids=lambda kind: kind.__name__)
def test_it_gives_the_order_where_it_pays(kind, rank):
    assert kind in [type(order) for _, order in activation(POSITIONS[kind](), rank).orders]


@pytest.mark.parametrize("target", [UNARMED, HEAVY])
@pytest.mark.parametrize("distance", [2, 14])
def test_it_sees_to_the_air_before_anything_else(target, distance):
    drill = clash(target=target, distance=distance, beacon=(0, 1))
    harmed(drill, "a", Harm.FIRE, Harm.LIFE_SUPPORT, air=1, score=2)
    assert harms_left(drill) == (Harm.FIRE,)


@pytest.mark.parametrize("harm", [harm for harm in Harm if harm is not Harm.COMMUNICATIONS])
def test_it_repairs_what_would_hurt_the_crew_rather_than_boost(harm):
    radiation, air = int(harm is Harm.RADIATION), 3 * (harm is Harm.LIFE_SUPPORT)
    drill = harmed(clash(target=UNARMED), "a", harm, score=2, radiation=radiation, air=air)
    assert not harms_left(drill)


def test_it_puts_out_a_fire_rather_than_hurry():
    drill = clash(distance=14)
    assert not harms_left(harmed(drill, "a", Harm.FIRE, score=2))


@pytest.mark.parametrize("boost", [BoostWeapons, BoostEngines], ids=lambda kind: kind.__name__)
def test_it_does_not_stake_its_last_durability(boost):
    assert boost not in kinds_of_order(POSITIONS[boost]().set("a", Durability, points=1))


@pytest.mark.parametrize("target", [starship(hull=40), of_scale("space-station")])
def test_it_does_not_ram_what_would_wreck_it(target):
    assert Ram not in kinds_of_order(clash(target=target, distance=1).move("a", (0, 0)))


@pytest.mark.parametrize("down", [PILOT, GUNNER])
def test_the_technician_fills_a_post_that_matters_more(down):
    post = "a/helm" if down == PILOT else "a/laser"
    assert TakePost("a", "a/crew-3", post) in orders(fell(clash(), f"a/{down}"))


def test_a_crew_that_is_suffocating_finds_a_new_technician():
    drill = harmed(fell(clash(), "a/crew-3"), "a", Harm.LIFE_SUPPORT, air=1)
    assert not harms_left(drill)


def test_a_last_hand_takes_the_gun_and_fires():
    assert Fire in kinds_of_order(fell(clash(), f"a/{PILOT}", f"a/{GUNNER}"))


@pytest.mark.parametrize(("points", "weighed"), [(2, True), (1, False)])
def test_the_admiral_searches_no_boost_that_could_cost_the_ship(points, weighed):
    view = POSITIONS[BoostEngines]().set("a", Durability, points=points).view("a")
    assert (BoostEngines in {type(it.order) for it in openings(view, "a")}) == weighed
