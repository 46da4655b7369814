import pytest

from components.crew import Health
from components.hexes import ORIGIN
from components.hull import Hull
from components.identity import BATTLE
from components.shields import ShieldPool
from components.victory import CargoPoints
from components.void.ship import Charisma, DisabledSystems, Stores, System, VoidScores
from components.void.voyage import Improvements, ShuttleLost
from components.voyage import FleetLocation, JobKind, JobRecord, ScoutedHexes, SiteKind
from systems.boarding.void import shuttle_of
from tests.support.void_voyages import MONTH, WEEK, debt, fall, pilot, void
from tests.support.voyages import BEYOND, NEXT_DOOR, NEXT_PORT, SHIP


def test_a_month_takes_one_g_off_a_debt_of_a_hundred():
    trip = void().wait(MONTH - 1)
    assert (debt(trip).owed, trip.money) == (100, 50)
    assert (debt(trip.wait(1 + MONTH)).owed, trip.money) == (98, 48)


def test_a_payment_error_takes_off_twenty_five():
    assert debt(void(quirks=["payment-error"])).owed == 75


def test_dodging_doubles_the_debt_once_and_brings_hunters():
    trip = void()
    trip.meet("clerk").do("Stop paying, and take his bag").do("Start paying again")
    trip.meet("clerk").do("Stop paying, and take his bag")
    assert debt(trip).owed == 200
    assert trip.option("Jump", where=NEXT_DOOR).odds == "1 Fuel · ambush 25%"
    assert trip.do("Jump", 1, where=NEXT_DOOR).voyage.encounter.title == "Bounty hunters"


def test_falling_three_behind_is_dodging():
    trip = void(money=0).wait(2 * MONTH)
    assert debt(trip).owed == 100
    assert debt(trip.wait(MONTH)).owed == 200


def test_clearing_the_debt_opens_the_last_contract():
    assert void(money=99).refusal("Clear the debt") == "You are 1G short"
    trip = void(money=100)
    assert not any(it.job and it.job.last for it in trip.voyage.options)
    assert any(it.job and it.job.last for it in trip.do("Clear the debt").voyage.options)


@pytest.mark.parametrize(
    ("drives", "label", "fuel", "days"),
    [(0, "Jump", 3, 21), (1, "Thrifty jump", 2, 21), (1, "Quick jump", 3, 11), (2, "Jump", 2, 11)],
)
def test_three_hexes_take_their_fuel_and_days(drives, label, fuel, days):
    trip = void(*["advanced-jumpdrive"] * drives).do(label, where=NEXT_PORT)
    assert (trip.get(Stores).fuel, trip.hour) == (4 - fuel, 24 * days)


@pytest.mark.parametrize(
    ("gravity", "fit", "burnt"),
    [
        (0, {}, 0),
        (1, {}, 1),
        (2, {}, 2),
        (2, {"quirks": ["antigravity-plating"]}, 1),
    ],
)
def test_taking_off_burns_fuel_by_gravity(gravity, fit, burnt):
    trip = void(**fit).go(NEXT_DOOR, place=SiteKind.PLANET, gravity=gravity)
    trip.set(FleetLocation, BATTLE, landed=True).do("Jump", where=ORIGIN)
    assert trip.get(Stores).fuel == 4 - 1 - burnt


def test_a_shuttle_saves_the_take_off_until_it_is_lost():
    trip = void("shuttle-bay").go(NEXT_DOOR, place=SiteKind.PLANET, gravity=2)
    trip.set(FleetLocation, BATTLE, landed=True)
    assert trip.option("Jump", where=ORIGIN).odds.startswith("1 Fuel")
    trip.fight(lambda table, there: table.remove(shuttle_of(there)))
    assert trip.option("Jump", where=ORIGIN).odds.startswith("3 Fuel")
    table, ships = trip.field()
    assert not table.has(shuttle_of(ships[SHIP]), Hull)


def test_a_jump_needs_fuel_and_a_jumpdrive():
    assert void().set(Stores, fuel=2).refusal("Jump", where=NEXT_PORT) == "Not enough Fuel"
    broken = void().put(SHIP, DisabledSystems((System.JUMPDRIVE,)))
    assert broken.refusal("Jump", where=NEXT_DOOR) == "Jumpdrive off"
    assert broken.do("Repair the jumpdrive").refusal("Jump", where=NEXT_DOOR) is None
    assert broken.money == 49


def test_a_faulty_jumpdrive_meets_an_ambush_with_no_shields():
    trip = void(quirks=["faulty-jumpdrive"]).do("Jump", 1, 3, where=BEYOND)
    table, ships = trip.field()
    assert (trip.table.here.hex, trip.get(Stores).fuel) == (NEXT_DOOR, 3)
    assert "off for 30 minutes" in trip.log
    assert table.get(ships[SHIP], ShieldPool).points == 0


@pytest.mark.parametrize(
    ("hull", "face", "left", "fuel"), [(10, 4, 6, 1), (4, 4, 1, 1), (3, 4, 1, 0)]
)
def test_the_fuel_scoop(hull, face, left, fuel):
    trip = void("fuel-scoop").go(NEXT_DOOR, place=SiteKind.GIANT).set(Stores, fuel=0)
    trip.set(Hull, points=hull).do("Scoop 1 Fuel", face)
    assert (trip.get(Hull).points, trip.get(Stores).fuel, trip.hour) == (left, fuel, WEEK)


def test_a_ship_with_no_fuel_and_nothing_to_sell_is_stranded():
    trip = void(money=0).set(Stores, fuel=1).do("Jump", where=NEXT_DOOR)
    assert trip.voyage.ending.words == "You are stranded, with nothing to sell."


def test_broken_life_support_lasts_longer_for_a_small_crew():
    """It supports 12, so 12 would have 12 weeks, and 2 have 72."""
    trip = void().go(NEXT_DOOR).put(SHIP, DisabledSystems((System.LIFE_SUPPORT,)))
    assert "Air for 504 days" in trip.notices
    assert "Air for 497 days" in trip.wait(WEEK).notices
    assert not trip.wait(72 * WEEK).table.ships


def test_a_starbase_repairs_hul_in_a_week_at_one_g_each():
    trip = void().set(Hull, points=4).do("Repair 6 HUL")
    assert (trip.get(Hull).points, trip.money, trip.hour) == (10, 44, WEEK)


def test_cannibalising_takes_a_week_and_the_parts():
    trip = void("rec-room").go(NEXT_DOOR).set(Hull, points=2)
    trip.put(SHIP, DisabledSystems((System.SENSORS, System.TARGETING))).do("Patch the sensors")
    assert (trip.get(Hull), trip.get(DisabledSystems).disabled) == (Hull(2, 9), (System.TARGETING,))
    trip.do("Rec Room", heading="Cannibalise")
    assert (trip.get(Hull).points, trip.get(DisabledSystems).disabled, trip.hour) == (
        7,
        (),
        2 * WEEK,
    )
    assert not trip.table.fitted(SHIP, "rec-room")


def test_removing_a_quirk_keeps_its_good_part():
    trip = void(quirks=["thick-hull"])
    assert (trip.get(Hull).maximum, trip.get(VoidScores).engines) == (11, 9)
    trip.do("Remove Thick Hull")
    assert (trip.get(Hull).maximum, trip.get(VoidScores).engines) == (11, 10)
    assert (trip.money, trip.hour) == (40, WEEK)


def test_a_score_costs_ten_more_each_time_up_to_a_hundred_and_stops_at_eighteen():
    trip = void().do("ENG 10 → 11").do("ENG 11 → 12")
    assert (trip.money, trip.option("ENG 12 → 13").price, trip.option("SYS 10 → 11").price) == (
        20,
        30,
        10,
    )
    assert trip.put(SHIP, Improvements(("eng",) * 11)).option("ENG 12 → 13").price == 100
    assert void(eng=18).refusal("ENG 18 → 19") == "It goes no higher than 18"


def test_eccentric_systems_add_a_tenth():
    trip = void(quirks=["eccentric-systems"])
    assert trip.option("HUL 10 → 11").price == trip.option("Armour").price == 11


def test_subsystems_stop_at_sys_and_at_their_repeat_limit():
    assert void("armour").refusal("Armour") is None
    assert void("armour", "armour").refusal("Armour")
    assert void("shrine", "vault", "cloak", sys=3).refusal("Armour")


def test_all_twenty_three_subsystems_are_sold_at_ten():
    wares = [it for it in void().voyage.options if it.group in ("Weapons", "Defence", "Support")]
    assert [it.price for it in wares] == [10] * 23


@pytest.mark.parametrize(
    ("job_kind", "opens"),
    [
        (JobKind.CARGO, "cargo-bay"),
        (JobKind.CONTRABAND, "smugglers-hold"),
        (JobKind.SURVEY, "laboratory"),
        (JobKind.SURVEY, "probe-bay"),
        (JobKind.SURVEY, "sensor-suite"),
    ],
)
def test_a_subsystem_opens_its_jobs(job_kind, opens):
    assert void().post(job_kind, load=3).refusal("The job").startswith("It needs")
    assert void(opens).post(job_kind, load=3).refusal("The job") is None


def test_sleepers_count_against_life_support():
    assert (
        void("cryopods").post(JobKind.PASSENGERS, load=11).refusal("The job")
        == "There is room for 10"
    )
    assert void("hydroponics").post(JobKind.PASSENGERS, load=22).refusal("The job") is None


@pytest.mark.parametrize(("face", "money"), [(1, 45), (3, 70), (6, 80)])
def test_an_enterprise_may_gain_or_lose(face, money):
    trip = void("cargo-bay").post(JobKind.CARGO, NEXT_PORT, load=2).do("The job")
    assert trip.go(NEXT_PORT).do("Deliver", face).money == money


@pytest.mark.parametrize(("vault", "failed"), [((), 1), (("vault",), 0)])
def test_a_vault_keeps_the_load_from_a_cargo_critical(vault, failed):
    trip = void("cargo-bay", *vault).post(JobKind.CARGO, NEXT_PORT, load=2).do("The job")
    trip.fight(lambda table, there: table.put(there, CargoPoints(0)))
    assert trip.get(JobRecord, BATTLE).failed == failed


def test_haggling_gains_a_tenth_or_costs_one_cha_which_the_rec_room_restores():
    assert void().post().do("The job").do("Haggle", 10).table.contract.job.pay == 22
    trip = void("rec-room").post().do("The job").do("Haggle", 11)
    assert (trip.table.contract.job.pay, trip.get(Charisma, pilot(trip)).score) == (20, 9)
    assert "Haggle" not in [it.label for it in trip.voyage.options]
    assert (trip.do("Relax").get(Charisma, pilot(trip)).score, trip.hour) == (10, 24)


def test_a_medical_bay_saves_the_fallen_and_restores_str():
    assert len(void().fight(fall).table.people(SHIP)) == 1
    trip = void("medical-bay").fight(fall).do("Treat the hurt")
    assert (trip.get(Health, pilot(trip)).points, trip.hour) == (10, 24)


def test_a_probe_finds_an_ambush_and_a_workshop_replaces_it():
    trip = void("probe-bay", "workshop").do("Scout by probe", 1, 2, 2, 2, 2, 2)
    (hostile,), clear = trip.get(ScoutedHexes, BATTLE).hostile, trip.get(ScoutedHexes, BATTLE).clear
    assert trip.option("Jump", where=hostile).odds.endswith("ambush 100%")
    assert trip.option("Jump", where=clear[0]).odds.endswith("ambush 0%")
    assert trip.get(Stores).probes == 3
    assert (trip.go(BEYOND).do("Replace 1 probe").get(Stores).probes, trip.money) == (4, 50)


def test_without_a_workshop_a_shuttle_is_bought_in_port():
    trip = void("shuttle-bay").put(SHIP, ShuttleLost()).do("Replace the shuttle")
    assert (trip.table.has(SHIP, ShuttleLost), trip.money) == (False, 47)


def test_one_deal_buys_all_the_repairs_and_fuel_at_their_sum():
    trip = (
        void().set(Hull, points=7).set(Stores, fuel=2).put(SHIP, DisabledSystems((System.SENSORS,)))
    )
    trip.do("Repair and restock everything")
    assert (trip.get(Hull).points, trip.get(Stores).fuel, trip.get(DisabledSystems)) == (
        10,
        4,
        DisabledSystems(),
    )
    assert (trip.money, trip.hour) == (50 - 3 - 2 - 1, WEEK)


def test_with_no_gravdrive_a_ship_crawls_and_can_neither_land_nor_take_off():
    trip = void("laboratory").put(SHIP, DisabledSystems((System.GRAVDRIVE,)))
    trip.reshape(NEXT_DOOR, place=SiteKind.PLANET).post(JobKind.SURVEY)
    assert "cannot land" in trip.refusal("The job")
    assert trip.do("Jump", where=NEXT_DOOR).hour == 2 * WEEK
    assert "cannot take off" in trip.set(FleetLocation, BATTLE, landed=True).refusal(
        "Jump", where=ORIGIN
    )


def test_with_no_reactor_only_life_support_runs():
    trip = void("medical-bay", "probe-bay", "workshop").go(NEXT_DOOR).set(Stores, probes=3)
    trip.set(Health, pilot(trip), points=5).put(SHIP, DisabledSystems((System.REACTOR,)))
    assert all(map(trip.refusal, ("Treat the hurt", "Scout by probe", "Replace 1 probe")))


def test_the_cloak_subsystem_betters_the_quirk_and_a_second_mind_is_not_sold():
    assert void(quirks=["cloaking-device"]).refusal("Cloak") is None
    minded = void(quirks=["intelligent-ship"])
    assert minded.refusal("Intelligent Ship") == "It has a mind already"


def test_a_rolled_eighteen_keeps_a_cured_quirks_good_part_and_regains_its_bad():
    trip = void(quirks=["thick-hull"], hul=18, eng=18)
    assert trip.do("ENG 17 → 18").get(VoidScores).engines == 18
    assert trip.do("Remove Thick Hull").get(Hull).maximum == 19
