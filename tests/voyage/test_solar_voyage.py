import pytest

from components.hull import Hull
from components.identity import BATTLE
from components.salvage import Survivors
from components.solar.ship import Destruction, Durability
from components.victory import Fate, Lost
from components.voyage import JobRecord
from systems.attacks.firing import ready_guns
from systems.voyage.service_records import the_dead
from tests.support.voyages import NEXT_DOOR, SHIP, ScriptedVoyage, ship


def nebula(money=25, **changes):
    """Her cleverest has Intellect 12."""
    first = "technician" if changes.get("scale") == "space-station" else "pilot"
    crew = [{"post": it, "intellect": 12} for it in (first, "gunner")]
    trip = ScriptedVoyage("solar", ship("solar/crimson-nebula", crew=crew, **changes), money=money)
    return trip.set(Hull, points=12).put(SHIP, Destruction(1))


def test_the_sources_example_has_the_credits_for_two_attempts():
    trip = nebula().do("Restore d6 Hull", 7, 4).do("Remove 1 Destruction", 9)
    assert (trip.get(Hull).points, trip.get(Destruction).score) == (16, 0)
    assert (trip.money, trip.hour) == (5, 2)
    assert trip.refusal("Restore d6 Hull") == "You are 5 Cr short"


@pytest.mark.parametrize("face", [1, 13])
def test_a_failure_costs_the_hour_and_the_credits(face):
    trip = nebula().do("Restore d6 Hull", face)
    assert (trip.get(Hull).points, trip.money, trip.hour) == (12, 15, 1)


def test_the_odds_shown_are_those_of_the_test():
    assert nebula().option("Restore d6 Hull").odds == "Intellect test 55%"  # 2 to 12


@pytest.mark.parametrize(
    ("scale", "price"), [("vehicle", 5), ("starship", 10), ("space-station", 50)]
)
def test_the_price_goes_by_scale(scale, price):
    assert nebula(scale=scale).option("Restore d6 Hull").price == price


def test_an_attempt_restores_one_durability_and_needs_a_workshop():
    trip = nebula().set(Durability, points=1).do("Restore 1 Durability", 5)
    assert trip.get(Durability).points == 2
    assert trip.go(NEXT_DOOR).refusal("Restore 1 Durability") == "Only in port"


def test_destruction_and_damage_go_into_the_next_battle_and_come_back():
    table, ships = (trip := nebula()).field()
    assert table.get(ships[SHIP], Destruction).score == 1
    assert table.get(ships[SHIP], Hull).points == 12
    trip.fight(lambda table, there: table.put(there, Destruction(3), Hull(2, 20)))
    assert (trip.get(Destruction).score, trip.get(Hull).points) == (3, 2)
    assert trip.get(JobRecord, BATTLE).battles == 1


def test_one_choice_keeps_at_the_repairs_until_the_credits_run_out():
    trip = nebula(money=35).do("Keep repairing", 1, 9, 7, 4)
    assert (trip.get(Destruction).score, trip.get(Hull).points, trip.money, trip.hour) == (
        0,
        16,
        5,
        3,
    )


def test_a_new_weapon_comes_with_its_gunner():
    table, ships = nebula(money=200).do("Blaster").field()
    assert len(ready_guns(table, ships[SHIP])) == 2


def test_targeting_is_sold_only_where_a_gunner_could_use_it():
    assert nebula(money=99).refusal("Targeting")
    assert nebula(money=99, targeting=12).refusal("Targeting") is None


def test_those_whom_luck_saves_from_an_explosion_join_another_ship():
    def battle(table, there):
        table.put(there, Lost(Fate.OUT, "it explodes"), Survivors(3, 1, 1))

    trip = ScriptedVoyage("solar").fight(battle)
    assert (len(trip.table.everyone()), len(the_dead(trip.table))) == (3 + 1, 2)
