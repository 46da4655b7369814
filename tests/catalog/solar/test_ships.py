import pytest

from components.crew import Crew, Health
from components.dice import Dice
from components.hull import Hull
from components.posts import WeaponDamage
from components.solar.ship import Attributes, Durability, Scale, SolarScores
from game.catalog.files import CatalogError
from systems.attacks.firing import FireAll
from tests.support.solar import clash, hands, starship


@pytest.mark.parametrize(("ship", "maneuverability"), [("corsair", 12), ("crimson-nebula", 14)])
def test_the_reference_ships_are_as_ruled(ship, maneuverability):
    world = clash(f"solar/{ship}").world
    assert world.get("a", SolarScores) == SolarScores(Scale.STARSHIP, maneuverability, 13, armour=0)
    assert (world.get("a", Hull), world.get("a", Durability)) == (Hull(20, 20), Durability(4, 4))
    assert world.get("a/laser", WeaponDamage).damage == Dice(1, 8, 1)
    crew = [
        (world.get(it, Attributes), world.get(it, Health)) for it in world.get("a", Crew).members
    ]
    assert crew == [(Attributes(13, 13, 13, luck=3), Health(8, 8))] * 3


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"scale": "moon"}, "scale"),
        ({"hull": 0}, "hull"),
        ({"hull": "twenty"}, "hull"),
        ({"maneuverability": 0}, "maneuverability"),
        ({"targeting": 20}, "targeting"),
        ({"targeting": True}, "targeting"),
        ({"armour": -1}, "armour"),
        ({"durability": 0}, "durability"),
        ({"durability": 7}, "durability"),
        ({"shields": 3}, "unknown key 'shields'"),
        ({"weapons": ["lazer"]}, "Did you mean 'laser'"),
        ({"weapons": ["laser"] * 7}, "weapons"),
        ({"weapons": []}, "more gunners than weapons"),
        ({"crew": []}, "crew"),
        ({"crew": hands("pilot", *[None] * 12)}, "crew"),
        ({"crew": hands("gunner")}, "has one pilot"),
        ({"crew": hands("pilot", "pilot")}, "has one pilot"),
        ({"scale": "space-station"}, "has no pilot"),
        ({"crew": hands("pilot", "cook")}, "unknown post 'cook'"),
        ({"crew": hands("pilot", agility=20)}, "agility"),
        ({"crew": hands("pilot", luck=7)}, "luck"),
        ({"crew": hands("pilot", vitality=0)}, "vitality"),
    ],
)
def test_a_bad_ship_is_refused_with_its_cause(fields, cause):
    with pytest.raises(CatalogError, match=cause):
        starship(**fields)


def test_letter_case_and_spaces_are_forgiven():
    ship = starship(scale="Space Station", weapons=[" LASER"], crew=hands("Gunner"))
    assert clash(ship).get("a", SolarScores).scale is Scale.STATION


@pytest.mark.parametrize("guns", [0, 6])
def test_the_least_and_the_most_that_a_ship_may_carry(guns):
    crew = hands("pilot", *["gunner", "technician"] * guns)[:12]
    drill = clash(starship(weapons=["laser"] * guns, crew=crew))
    assert len(FireAll("a", "b").guns(drill.view("a"))) == guns
    assert not drill.finish_round().battle.outcome
