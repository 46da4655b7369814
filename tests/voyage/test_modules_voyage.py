import pytest

from components.crew import Crew, Health, Skills
from components.hull import Hull
from components.identity import BATTLE, Ship
from components.modules.parts import Condition
from components.victory import Fate, Lost
from components.voyage import JobKind, JobRecord, Loot, SiteKind
from game.catalog.ship_files import file_content
from game.voyage.catalog import spelt_out
from systems.core.fleets import fleet, lose
from systems.criticals.modules import modules, read_interior
from systems.movement.modules.ftl_jumps import JumpResult, suffer_jump
from systems.power.modules.supply import supply
from systems.voyage.service_records import the_dead
from tests.support.battles import BASICS, design
from tests.support.voyages import BEYOND, NEXT_DOOR, NEXT_PORT, SHIP, ScriptedVoyage, ship

SHIELDS = f"{SHIP}/shields"


def fitted(*extras, bunks=("quarters",), money=500, **fields):
    """Hull 20, and a crew of two with 2 in each skill."""
    crew = [{"station": it, "pilot": 2, "tech": 2, "attack": 2} for it in ("cockpit", "engine")]
    parts = [*BASICS, "ftl-drive", "navigation-computer", *bunks, *extras]
    return ScriptedVoyage(
        "modules", spelt_out(design(**{"modules": parts, "crew": crew} | fields)), money=money
    )


def hit(points, part="shields"):
    return lambda table, there: table.put(f"{there}/{part}", Condition(points))


def plots(trip):
    """Safe, and ten rounds."""
    return [it.label for it in trip.voyage.options if it.where == NEXT_DOOR and not it.job]


def pilot(trip):
    return trip.get(Crew).members[0]


def test_each_plot_shows_the_sources_odds():
    trip = fitted()
    assert [trip.option(it, where=NEXT_DOOR).odds for it in plots(trip)] == [
        "ambush 6%",
        "hazard 17% · ambush 0%",
    ]


def test_a_hazard_halves_the_hull():
    trip = fitted().do("Emergency jump", 1, where=NEXT_DOOR)
    assert (trip.get(Hull).points, trip.table.here.hex) == (10, NEXT_DOOR)


def test_an_ambush_is_a_hazard_and_ten_rounds_of_repairs_and_puts_no_ship_out():
    trip = fitted()
    parts = len(modules(trip.table, SHIP))
    table, ships = trip.do(plots(trip)[0], 1, where=BEYOND).field()
    inside = read_interior(table, ships[SHIP])
    assert trip.voyage.encounter.foes[0] == "snare"
    assert (table.get(ships[SHIP], Hull).points, sum(inside.damage)) == (10, 5 * parts - 2 * 10)
    assert sum(inside.damage) > 20
    assert inside.damaged(0, 19 if inside.layout.engine else 9).cause_of_loss() is None
    assert inside.damaged(1, 20).cause_of_loss()


def test_the_three_grades_of_repair():
    assert fitted().fight(hit(9)).get(Condition, SHIELDS).damage == 0
    middling = fitted().go(NEXT_DOOR).fight(hit(19)).do("Repair the shields")
    assert (middling.get(Condition, SHIELDS).damage, middling.hour, middling.money) == (0, 19, 500)
    grave = fitted().put(SHIELDS, Condition(20))
    assert grave.option("Repair the shields").price == 40
    assert grave.go(NEXT_DOOR).refusal("Repair the shields") == "Only in port"


def test_a_refit_keeps_within_space_and_keeps_damage():
    trip = fitted().put(SHIELDS, Condition(12)).set(Hull, points=7)
    trip.do("Prison")
    assert (trip.get(Condition, SHIELDS).damage, trip.get(Hull).points) == (12, 7)
    # Engine 12, cockpit 2, shields 5, sensors 2, blaster with its control 3, bunks 2, four of 1.
    assert fitted(space=30).refusal("Prison") == "The fittings take 31, but the ship has 30"


def test_a_broken_module_cannot_be_sold():
    trip = fitted().put(SHIELDS, Condition(20))
    assert trip.refusal("Shields", heading="Sell a fitting") == "Repair it first"


@pytest.mark.parametrize(
    ("trip", "skill"),
    [
        (fitted, 2),
        (lambda: fitted(bunks=()), 1),
        (lambda: fitted().put(f"{SHIP}/gravity", Condition(10)), 1),
        (lambda: fitted().put(f"{SHIP}/atmosphere", Condition(10)), 1),
    ],
)
def test_crew_with_no_bed_gravity_or_air_are_exhausted_in_battle(trip, skill):
    table, ships = trip().field()
    assert table.get(table.get(ships[SHIP], Crew).members[0], Skills) == Skills(skill, skill, skill)


HAVEN = {"kind": "proper-quarters", "space": 2}


def test_a_haven_turn_needs_proper_quarters_and_heals():
    bunked, housed = fitted(), fitted(HAVEN)
    assert bunked.set(Health, pilot(bunked), points=1).refusal("Haven turn")
    health = housed.set(Health, pilot(housed), points=1).do("Haven turn").get(Health, pilot(housed))
    assert (health.points, housed.hour) == (health.maximum, 3 * 24)


def test_the_database_trains_a_skill_once_a_job_and_a_pilot_to_six():
    trip = fitted(
        HAVEN, "knowledge-database", crew=[{"name": "Jo", "station": "cockpit", "pilot": 5}]
    )
    assert trip.do("Jo: Pilot 6").get(Skills, pilot(trip)).pilot == 6
    assert trip.refusal("Jo: Tech 1") == "Once for each job that is done"
    assert trip.set(JobRecord, BATTLE, done=1).refusal("Jo: Tech 1") is None
    assert trip.refusal("Jo: Pilot 7") == "That is as high as it goes"


def surrender(table, there):
    foe = next(it for it, _ in table.each(Ship) if it != there)
    table.put(foe, Lost(Fate.SURRENDERED, "its morale fails"))


def test_a_prison_holds_two_a_space_for_their_bounty():
    trip = fitted({"kind": "prison", "space": 1}).fight(surrender)
    assert trip.do("Hand over 2 captives").money == 500 + 2 * 12
    assert fitted().fight(surrender).get(Loot, BATTLE).captives == 0


def test_a_ship_that_surrenders_is_a_prize():
    trip = fitted().fight(surrender)
    (prize,) = trip.get(Loot, BATTLE).prizes
    assert trip.option(f"Sell {prize.name}").price == -3 * prize.cost


COLD = {"kind": "cryogenics", "space": 1}


def test_cryogenics_keep_the_mortally_hurt_until_a_port_revives_them():
    trip = fitted(COLD)
    name = trip.table.name(pilot(trip))
    trip.fight(
        lambda table, there: table.update(table.get(there, Crew).members[0], Health, points=0)
    )
    assert "1 frozen" in trip.notices
    assert pilot(trip) in trip.do(f"Revive {name}").table.people(SHIP)


@pytest.mark.parametrize(("faces", "failed"), [((2, 6, 2, 6), 0), ((2, 2, 1, 2), 1)])
def test_unpowered_sleepers_each_die_on_one_in_six_every_hour(faces, failed):
    assert fitted(COLD).post(JobKind.PASSENGERS, load=3).refusal("The job")
    trip = fitted(COLD).post(JobKind.PASSENGERS, NEXT_PORT, load=2).do("The job")
    trip.put(f"{SHIP}/cryogenics", Condition(10)).wait(2, *faces)
    assert trip.get(JobRecord, BATTLE).failed == failed


@pytest.mark.parametrize(
    ("console", "place", "ports"),
    [
        ((), SiteKind.RELAY, 0),
        (("communications",), SiteKind.SPACE, 0),
        (("long-range-communications",), SiteKind.SPACE, 1),
        (("communications",), SiteKind.RELAY, 7),
    ],
)
def test_consoles_read_job_boards(console, place, ports):
    trip = fitted(*console).go(NEXT_DOOR, place=place)
    assert len({it.job.port for it in trip.voyage.options if it.job}) == ports


def test_a_science_station_opens_surveys_and_a_laboratory_studies_relics():
    assert fitted().post(JobKind.SURVEY).refusal("The job") == "It needs a science station"
    trip = fitted("science-station").post(JobKind.SURVEY).do("The job").go(NEXT_DOOR).do("Survey")
    assert trip.money == 520
    assert fitted("magic-laboratory").put(BATTLE, Loot(1)).do("Study a relic").money == 530


def test_a_probe_scouts():
    trip = fitted(drones=["probe"]).do("Scout by probe", *[2] * 6)
    assert trip.option(plots(trip)[0], where=NEXT_DOOR).odds == "ambush 0%"


def test_a_failed_jump_takes_all_the_power_of_any_engine():
    trip = fitted(engine={"kind": "basic", "space": 30})
    trip.fight(lambda table, there: suffer_jump(table, there, JumpResult.FAILS))
    assert supply(trip.table, SHIP) == 0


def test_sleepers_take_a_point_of_power_for_two():
    trip = fitted({"kind": "cryogenics", "space": 2}).post(JobKind.PASSENGERS, NEXT_PORT, load=3)
    table, ships = trip.do("The job").field()
    assert supply(table, ships[SHIP]) == 12 - 2


def test_a_jobs_crates_take_space():
    # The fittings take 30.
    assert fitted(space=32).post(JobKind.CARGO, NEXT_PORT, load=3).refusal("The job")
    trip = fitted(space=33).post(JobKind.CARGO, NEXT_PORT, load=3).do("The job")
    assert trip.refusal("Prison") == "The job's crates take 3 Space"


@pytest.mark.parametrize("fate", [Fate.CAPTURED, Fate.SURRENDERED])
@pytest.mark.parametrize("won", [True, False])
def test_a_ship_that_was_taken_is_retaken_by_a_victory(fate, won):
    trip = fitted().fight(lambda table, there: table.put(there, Lost(fate, "")), won)
    assert (SHIP in trip.table.ships) == won


@pytest.mark.parametrize(("space", "pay"), [(1, 30), (3, 50), (6, 60)])
def test_a_bigger_laboratory_is_worth_more_up_to_four_space(space, pay):
    trip = fitted({"kind": "magic-laboratory", "space": space}).put(BATTLE, Loot(1))
    assert trip.option("Study a relic").price == -pay
    assert bool(trip.refusal("Magic laboratory")) == (space > 4)


@pytest.mark.parametrize(("kind", "hull"), [(JobKind.BOUNTY, 6), (JobKind.CLAIM, 12)])
def test_your_own_gravity_well_drags_a_bounty_out_at_half_its_hull(kind, hull):
    trip = fitted("gravity-well-generator", space=60).post(kind, foes=("raider",))
    assert ("gravity well" in trip.option("The job").about) == (hull == 6)
    table, _ = trip.do("The job").go(NEXT_DOOR).do("Engage").field()
    assert table.get(fleet(table, 1)[0], Hull).points == hull


def test_a_port_sells_an_essential_only_to_a_ship_that_lacks_it_and_no_useless_second():
    trip = fitted()
    assert [it.price for it in trip.voyage.options if it.label == "FTL drive"] == [-30]
    assert trip.refusal("Shields", price=70) == "It has one as good already"
    trip = fitted().go(NEXT_PORT).do("Sensors", heading="Sell a fitting")
    assert trip.refusal("Sensors") is None


def test_a_lesser_autopilot_is_not_sold_to_a_ship_with_a_better():
    trip = fitted("premium-autopilot-2")
    refusals = {it.ware: it.obstacle for it in trip.voyage.options if it.price > 0}
    assert [bool(refusals[f"premium-autopilot-{n}"]) for n in (1, 2, 3)] == [True, True, False]


def test_those_in_an_escape_pod_outlive_a_defeat():
    def battle(table, there):
        lose(table, there, Fate.OUT, "its engine is wrecked")

    pod = fitted("escape-pod").table.file(SHIP)
    trip = ScriptedVoyage("modules", file_content(pod), ship("modules/frigate")).fight(
        battle, won=False
    )
    assert (len(trip.table.everyone()), the_dead(trip.table)) == (2 + 5, [])
