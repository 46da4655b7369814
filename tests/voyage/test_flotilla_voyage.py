import pytest

from components.carried_craft import CarriedCraft
from components.crew import Crew
from components.flotilla.departments import Department, DepartmentMember, Skill
from components.flotilla.ship import Fault, Faults
from components.flotilla.voyage import AwayGear, AwayParty, FuelAndFood, UpgradeEarned
from components.flotilla.weapons import Armament, PoolWeapon
from components.hull import Hull
from components.identity import BATTLE, BattleInfo, Ship
from components.shields import ShieldPool
from components.victory import Fate, Lost
from components.voyage import JobKind, JobRecord, SiteKind, VoyageEnding
from game.voyage.catalog import voyage_catalog
from systems.voyage.service_records import the_dead
from tests.support.voyages import BEYOND, NEXT_DOOR, NEXT_PORT, SHIP, ScriptedVoyage, ship

CREW = [
    {"name": "Eng", "department": "engineering"},
    {"name": "Sci", "department": "science"},
    {"name": "Sec", "department": "security"},
    {"name": "Nav", "department": "navigation"},
]


def fighter(money=100, **changes):
    return ScriptedVoyage(
        "flotilla", ship("flotilla/fighter", **{"crew": CREW} | changes), money=money
    )


def hand(trip, name):
    return next(
        one
        for it in trip.table.ships
        for one in trip.get(Crew, it).members
        if trip.table.name(one) == name
    )


@pytest.mark.parametrize(("upgrades", "days"), [([], 7), (["enhanced-speed"], 3)])
def test_speed_sets_the_days_for_a_hex(upgrades, days):
    assert fighter(upgrades=upgrades).do("Fly", where=BEYOND).hour == 2 * days * 24


def test_with_no_fuel_a_fleet_floats_slowly_on_its_food():
    trip = fighter().do("Fly", where=NEXT_PORT)
    near = NEXT_PORT.step(0)
    assert trip.refusal("Fly", where=near) == "Not enough fuel"
    trip.do("Float", where=near)
    assert (trip.hour, trip.get(FuelAndFood, BATTLE).food) == ((21 + 30) * 24, 1)


def test_extra_storage_doubles_the_fuel_distance():
    trip = fighter().do("Extra fuel storage").do("Buy 3 fuel")
    assert (trip.get(FuelAndFood, BATTLE).fuel, trip.money) == (6, 100 - 40 - 6)


def test_damage_stress_and_ammunition_carry_over_and_shields_recover():
    def battle(table, there):
        table.update(there, Hull, points=4)
        table.update(there, ShieldPool, points=0)
        table.update(table.get(there, Armament).weapons[1], PoolWeapon, ammo=0)
        table.update(table.get(there, Crew).members[0], DepartmentMember, stressed=True)
        table.put(there, Faults((Fault.ENGINES,)))

    trip = fighter().go(NEXT_DOOR).fight(battle)
    assert (trip.get(Hull).points, trip.get(ShieldPool).points) == (4, 6)
    assert trip.notices == ["1 stressed", "2 shots spent"]
    assert "engines are crippled" in trip.refusal("Fly", where=BEYOND)
    assert trip.refusal("Rest") == "Only at a port or a planet"
    assert trip.go(NEXT_DOOR, place=SiteKind.PLANET).do("Rest").notices == ["2 shots spent"]


def test_engineering_mends_one_hull_for_each_success_and_a_one_stresses():
    trip = fighter().go(NEXT_DOOR).set(Hull, points=4).do("Work on the hull", 5, 6)
    assert trip.get(Hull).points == 6
    trip.do("Work on the hull", 1, 4)
    assert (trip.get(Hull).points, trip.get(DepartmentMember, hand(trip, "Eng")).stressed) == (
        6,
        True,
    )


def test_hiring_stops_at_the_most_crew():
    trip = fighter().do("For Security").do("For Science")
    assert (len(trip.table.people(SHIP)), trip.money) == (6, 80)
    assert trip.refusal("For Security")


def test_crew_swap_ships_and_take_their_stress():
    other = ship("flotilla/mule", crew=[{"name": "Far", "department": "security"}])
    trip = ScriptedVoyage("flotilla", ship("flotilla/fighter", crew=CREW), other)
    trip.set(DepartmentMember, hand(trip, "Eng"), stressed=True).do(
        "Far (Mule, security)", heading="Swap Eng"
    )
    assert hand(trip, "Eng").startswith("ship-2")
    assert trip.get(DepartmentMember, hand(trip, "Eng")) == DepartmentMember(
        Department.ENGINEERING, stressed=True
    )


def test_cargo_is_bought_and_sold_at_each_ports_price():
    trip = fighter().reshape(NEXT_PORT, market=2).go(fighter().table.here.hex, market=-2)
    assert trip.do("Buy 1 cargo").money == 100 - 8
    assert trip.go(NEXT_PORT).do("Sell 1 cargo").money == 92 + 19


def test_a_mining_laser_finds_ore_in_a_belt():
    trip = fighter().go(NEXT_DOOR, place=SiteKind.BELT).do("Mine ore", 2, 5)
    assert trip.notices == ["Carrying 1 ore"]


def rewarded():
    return fighter().put(BATTLE, UpgradeEarned())


def test_all_nine_ship_upgrades_are_offered_and_a_job_earns_one():
    trip = rewarded()
    wares = {it.ware for it in trip.voyage.options if it.heading == "Upgrade the ship"}
    assert len(wares) == 8 + 4  # an enhanced system is for one of four departments
    assert trip.do("Enhanced hull").get(Hull) == Hull(12, 12)
    assert not any(it.heading == "Upgrade the ship" for it in trip.voyage.options)


@pytest.mark.parametrize(
    ("faces", "field", "value"),
    [
        ((1,), "educated", True),
        ((2, 1), "cross_trained", Department.SCIENCE),
        ((5,), "veteran", True),
        ((6,), "mission_specialist", True),
    ],
)
def test_a_crew_upgrade_is_rolled_on_the_sources_table(faces, field, value):
    trip = rewarded().do("Roll two d6", *faces, 3, 1, heading="Upgrade Eng (engineering)")
    assert getattr(trip.get(DepartmentMember, hand(trip, "Eng")), field) == value


@pytest.mark.parametrize("face", [3, 4])
def test_two_faces_make_a_specialist(face):
    trip = rewarded().do("Roll two d6", face, 1, 5, heading="Upgrade Eng (engineering)")
    assert trip.get(DepartmentMember, hand(trip, "Eng")).speciality


def test_the_cross_trained_switch_department():
    trip = (
        rewarded()
        .do("Cross-trained in Science", heading="Upgrade Eng (engineering)")
        .do("Eng to Science")
    )
    assert trip.get(DepartmentMember, hand(trip, "Eng")).department is Department.SCIENCE


def landed(gear=(), **changes):
    trip = fighter(**changes).put(BATTLE, AwayGear(gear)).post(JobKind.AWAY, mission="derelict")
    return trip.do("The job").go(NEXT_DOOR).do("Send the party down")


def test_a_party_rolls_the_basic_die_its_own_and_one_for_two_helpers():
    assert landed().option("Match its spin").odds == "3d6 · 70%"


def test_equipment_adds_dice_and_is_one_piece_for_three_people():
    trip = landed(("anti-ship weapons", "seismic sensors"))
    assert trip.get(AwayParty, BATTLE).gear == ("anti-ship weapons",)
    assert trip.option("Cut a way in").odds == "5d6 · 87%"


def test_with_nobody_of_the_department_only_a_mission_specialist_brings_the_basic_die():
    assert landed(crew=CREW[:2]).option("Match its spin").odds.startswith("1d6")
    crew = [CREW[0] | {"mission_specialist": True}, CREW[1]]
    assert landed(crew=crew).option("Match its spin").odds.startswith("2d6")


def test_a_mission_survives_one_failure_and_pays_and_earns_an_upgrade():
    trip = landed().do("Match its spin", 2, 2, 2).do("Work out a way round", 5, 2, 2)
    trip.do("Copy it from a terminal", 6, 2, 2)
    assert (trip.money, trip.table.has(BATTLE, UpgradeEarned)) == (120, True)
    failed = landed().do("Match its spin", 2, 2, 2).do("Work out a way round", 2, 2, 2)
    assert (failed.money, failed.get(JobRecord, BATTLE).failed) == (100, 1)


@pytest.mark.parametrize(("medical", "living"), [((5, 2, 2), 4), ((2, 2, 2), 3)])
def test_the_disabled_die_unless_a_medical_roll_saves_them(medical, living):
    trip = landed().do("Cut a way in", 2, 2, 2).do("Turn back", *medical)
    assert len(trip.table.people(SHIP)) == living


def test_the_voyage_is_lost_if_the_whole_crew_dies_on_an_away_mission():
    trip = landed(crew=CREW[:1]).do("Cut a way in", 2, 2)
    assert not trip.table.ships
    assert not trip.table.one(VoyageEnding).won
    assert len(the_dead(trip.table)) == 1


def test_a_patrol_is_fought_crew_against_crew():
    trip = landed().do("Match its spin", 5, 2, 2).do("Work out a way round", 5, 2, 2)
    # Two Security and the basic die. The engineer has nobody to pair with.
    assert trip.option("Drive them off").odds.startswith("3d6 against their 3d6")
    # A success fells one, Security first, and two of them leave nobody to roll for the patrol.
    trip.do("Drive them off", 5, 2, 2, *[2] * 3, 5, 2, 2, *[2] * 2, 5, 2, 2)
    assert trip.get(JobRecord, BATTLE).done == 1


def test_eight_missions_roll_every_skill_that_battle_does_not():
    missions = voyage_catalog("flotilla").data.missions.values()
    skills = {it.skill for mission in missions for leg in mission.legs for it in leg.approaches}
    wanted = "knowledge", "research", "technology", "construction", "hull strength", "charting"
    assert len({mission.legs for mission in missions}) >= 8
    assert skills >= {Skill(it) for it in wanted}


def test_each_captain_commands_a_side_of_one_team():
    trip = ScriptedVoyage("flotilla", captains=("Ann", "Bo", "Cy"))
    table, _ = trip.field()
    sides = table.one(BattleInfo).sides
    assert [(it.name, it.team) for it in sides] == [
        ("Ann", 0),
        ("Bo", 0),
        ("Cy", 0),
        ("Raiders", 1),
    ]
    assert trip.voyage.battle_setup().players == ["human"] * 3 + ["officer"]


@pytest.mark.parametrize("won", [True, False])
def test_a_captured_ship_comes_back_only_with_a_victory(won):
    trip = ScriptedVoyage("flotilla").fight(
        lambda table, it: table.put(it, Lost(Fate.CAPTURED, "")), won
    )
    assert (SHIP in trip.table.ships) == won


def test_a_specialist_who_is_cross_trained_may_switch_too():
    eng = CREW[0] | {"speciality": "repairs", "cross_trained": "science"}
    trip = fighter(crew=[eng, *CREW[1:]]).do("Eng to Science")
    posting = trip.get(DepartmentMember, hand(trip, "Eng"))
    assert (posting.department, posting.speciality) == (Department.SCIENCE, Skill.REPAIRS)


def test_a_patch_ends_with_the_battle():
    def battle(table, there):
        table.put(there, Faults((), patched=(Fault.ENGINES,)))
        table.update(table.get(there, Armament).weapons[1], PoolWeapon, patched=True)

    trip = fighter().go(NEXT_DOOR).fight(battle)
    assert trip.get(Faults) == Faults((Fault.ENGINES,))
    assert trip.get(PoolWeapon, trip.get(Armament).weapons[1]).damaged


def test_repairing_everything_leaves_nothing_broken_or_empty():
    def battle(table, there):
        for weapon in table.get(there, Armament).weapons:
            table.update(weapon, PoolWeapon, ammo=0, damaged=True)
        table.put(there, Faults((Fault.ENGINES,)))

    new, trip = fighter(), fighter(money=500).fight(battle).do("Repair and restock everything")
    assert trip.get(Faults) == Faults()
    for weapon in trip.get(Armament).weapons:
        assert trip.get(PoolWeapon, weapon) == new.get(PoolWeapon, weapon)


def test_a_laser_is_recharged_for_a_price():
    def battle(table, there):
        laser = next(
            it for it in table.get(there, Armament).weapons if table.get(it, PoolWeapon).laser
        )
        table.update(laser, PoolWeapon, ammo=table.get(laser, PoolWeapon).capacity - 3)

    trip = fighter().fight(battle)
    assert trip.notices == ["3 shots spent"]
    assert [it.price for it in trip.voyage.options if "laser's shot" in it.about] == [3]


@pytest.mark.parametrize(
    ("upgrades", "killed", "living"),
    [([], False, 3), (["med-bay"], False, 4), (["med-bay"], True, 3)],
)
def test_a_med_bay_saves_those_disabled_in_battle(upgrades, killed, living):
    def battle(table, there):
        table.update(table.get(there, Crew).members[0], DepartmentMember, down=True, killed=killed)

    assert len(fighter(upgrades=upgrades).fight(battle).table.people(SHIP)) == living


def everyone_killed(table, there):
    for one in table.get(there, Crew).members:
        table.update(one, DepartmentMember, down=True, killed=True)


@pytest.mark.parametrize(("spare", "crews"), [(4, [1, 3]), (1, [1])])
def test_an_empty_ship_takes_a_hand_from_another_or_is_abandoned(spare, crews):
    consort = ship("flotilla/mule", crew=[{"department": "security"}] * spare)
    trip = ScriptedVoyage("flotilla", ship("flotilla/fighter", crew=CREW), consort).fight(
        everyone_killed
    )
    assert [len(trip.table.people(it)) for it in trip.table.ships] == crews


def test_a_fleet_may_start_with_a_shuttle_on_its_clamp():
    table, _ = ScriptedVoyage("flotilla").field()
    assert [table.get(it, Ship).hull_class for it, _ in table.each(CarriedCraft)] == ["Shuttle"]


def test_someone_who_is_disabled_away_and_then_saved_is_never_counted_dead():
    trip = landed().do("Cut a way in", 2, 2, 2).do("Turn back", 5, 2, 2)
    assert (the_dead(trip.table), "Dead" in trip.log) == ([], False)
