import pytest

from components.crew import Crew, Duty, Health
from components.hexes import ORIGIN
from components.identity import BATTLE
from components.posts import ShipMind
from components.victory import Fate, Lost
from components.void.ship import Charisma, DisabledSystems, Stores, System
from components.void.voyage import Debt
from components.voyage import JobKind, JobRecord
from systems.core.fleets import fleet
from systems.crew.roster import cross
from systems.voyage.losses import lose_ship
from systems.voyage.service_records import the_dead
from tests.support.void_voyages import MONTH, TWO, WEEK, debt, fall, pilot, void
from tests.support.voyages import NEXT_DOOR, NEXT_PORT, SHIP, ScriptedVoyage, ship


def test_a_ship_with_nobody_aboard_and_no_life_support_takes_a_hand():
    def battle(table, there):
        table.put(there, DisabledSystems((System.LIFE_SUPPORT,)))
        for one in table.get(there, Crew).members:
            table.update(one, Health, points=0)

    trip = (
        ScriptedVoyage("void", *[ship("void/standard", crew=TWO)] * 2).go(NEXT_DOOR).fight(battle)
    )
    assert [len(trip.table.people(it)) for it in trip.table.ships] == [1, 1]
    assert "Air for 1008 days" in trip.notices


@pytest.mark.parametrize(
    ("rooms", "strength"), [((), 7), (("hydroponics",), 10), (("cryopods",), 10)]
)
def test_passengers_with_no_room_of_their_own_put_the_crew_on_short_rations(rooms, strength):
    trip = void(*rooms).post(JobKind.PASSENGERS, NEXT_PORT, load=3)
    assert ("short rations" in trip.option("The job").about) == (not rooms)
    trip.do("The job").do("Jump", where=NEXT_PORT)
    assert (trip.get(Health, pilot(trip)).points, trip.money) == (strength, 70)
    assert "Short rations" not in trip.notices


def test_rationing_makes_the_stores_last_three_times_as_long():
    trip = void().go(NEXT_DOOR).put(SHIP, DisabledSystems((System.LIFE_SUPPORT,)))
    assert "Air for 1512 days" in trip.do("Ration the stores").notices
    assert "Air for 1491 days" in trip.wait(3 * WEEK).notices
    assert trip.get(Health, pilot(trip)).points == 7


def test_the_mind_haggles_if_its_cha_is_best_and_it_is_awake():
    trip = void("intelligent-ship", intelligence_cha=15).post().do("The job")
    assert trip.option("Haggle").odds == "CHA test 75%"
    trip.fight(lambda table, there: table.put(there, DisabledSystems((System.COMPUTER,))))
    assert trip.option("Haggle").odds == "CHA test 50%"


def test_the_mind_moves_into_a_robot_for_good_and_takes_an_empty_post():
    trip = void("intelligent-ship", intelligence_cha=15).go(NEXT_DOOR).fight(fall)
    trip.do("Download the mind into a robot")
    assert not trip.table.has(SHIP, ShipMind)
    assert (trip.get(Health, pilot(trip)), trip.get(Charisma, pilot(trip))) == (
        Health(15, 15),
        Charisma(15),
    )
    assert trip.get(Duty, pilot(trip)).station == f"{SHIP}/helm"


def test_cryopods_keep_the_fallen_until_a_port_revives_them():
    trip = void("cryopods").fight(fall)
    assert ("1 frozen" in trip.notices, the_dead(trip.table)) == (True, [])
    trip.do(f"Revive {trip.table.name(pilot(trip))}")
    assert (trip.get(Health, pilot(trip)).points, trip.money) == (10, 48)


def wreck(table, there):
    table.put(there, Lost(Fate.OUT, "its HUL is gone"))


def vault_adrift():
    ships = (ship("void/standard", subsystems=it, crew=TWO) for it in (["vault"], []))
    return ScriptedVoyage("void", *ships).go(NEXT_DOOR).fight(wreck, won=False)


def test_a_vault_keeps_its_people_for_three_months_after_a_lost_battle():
    found = vault_adrift().wait(2 * MONTH).do("Search for the Vault")
    assert (len(found.table.everyone()), the_dead(found.table)) == (4, [])
    assert len(the_dead(vault_adrift().wait(3 * MONTH).do("Jump", where=ORIGIN).table)) == 2


def test_a_vault_saves_the_crew_of_the_last_ship_and_the_bank_lends_another():
    trip = void("vault")
    names = [trip.table.name(one) for one in trip.table.people(SHIP)]
    trip.fight(wreck, won=False)
    assert [trip.table.name(one) for _, one in trip.table.everyone()][:2] == names
    assert (trip.voyage.ending, debt(trip).owed, trip.hour) == (None, 100 + 40 - 1, MONTH)
    assert trip.fight(wreck, won=False).voyage.ending.words == "The last ship is lost."


def pair(*subsystems):
    """The second ship has the subsystems."""
    return ScriptedVoyage(
        "void",
        *(ship("void/standard", subsystems=[*it], crew=TWO) for it in ((), subsystems)),
        money=50,
    )


@pytest.mark.parametrize(
    ("kind", "room"), [(JobKind.CARGO, "cargo-bay"), (JobKind.PASSENGERS, "hydroponics")]
)
def test_any_ship_with_the_room_carries_the_load_and_loses_it_if_it_is_lost(kind, room):
    trip = pair(room).post(kind, NEXT_PORT, load=3).do("The job")
    assert trip.table.contract.carrier == "ship-2"
    lose_ship(trip.table, "ship-2", "runs out of air")
    trip.put(BATTLE).do("Jump", where=NEXT_PORT)
    assert (trip.get(JobRecord, BATTLE).failed, trip.money) == (1, 50)


def test_one_advanced_jumpdrive_serves_the_fleet():
    assert pair("advanced-jumpdrive").option("Quick jump", where=NEXT_PORT).hours == 11 * 24


def test_a_loan_after_the_debt_was_cleared_owes_nothing_for_the_months_between():
    trip = void("vault", money=100).do("Clear the debt").wait(8 * MONTH).fight(wreck, won=False)
    assert (debt(trip).owed, debt(trip).doubled) == (40, False)


@pytest.mark.parametrize("room", ["medical-bay", "cryopods"])
def test_nothing_saves_a_boarder_who_went_down_with_the_enemy(room):
    def battle(table, there):
        wreck(table, foe := fleet(table, 1)[0])
        cross(table, table.get(there, Crew).members[:1], there, foe)

    assert len(the_dead(void(room).fight(battle).table)) == 1


def test_the_clerk_comes_only_while_the_debt_could_double():
    clerk = void().table.data.events["clerk"]
    debts = Debt(50), Debt(0), Debt(50, doubled=True)
    assert [void().put(BATTLE, it).table.can_meet(clerk) for it in debts] == [True, False, False]


def test_a_dry_ship_with_money_can_send_for_fuel():
    trip = void().set(Stores, fuel=1).do("Jump", where=NEXT_DOOR).do("Send for 1 Fuel")
    assert (trip.get(Stores).fuel, trip.money, trip.hour) == (1, 44, 2 * WEEK)
