import pytest

from components.boarding import Boarded
from components.crew import Crew
from components.flotilla.departments import Department, DepartmentMember, Skill
from components.flotilla.ship import Fault, FuelBurned
from components.hexes import Hex
from components.hull import Hull
from components.map import Position
from components.shields import ShieldPool
from components.turns import Turn
from components.victory import Fate, Lost
from systems.boarding.flotilla.boarding import Board, FallBack, chance_to_capture
from systems.boarding.flotilla.crew_fight import Fighter, MeleeRules
from systems.cargo.flotilla.launching_and_docking import Dock, LaunchCraft
from systems.core.fleets import lose
from systems.core.offers import Group, offers
from systems.crew.flotilla.dice_pools_and_stress import hands, pool_of
from systems.crew.flotilla.transfers import Transfer
from systems.crew.roster import CrewHurt
from systems.movement.flotilla import fuel_left, is_floating
from systems.rounds.activations import Activate
from tests.support.flotilla import HIT, MISS, action, crew, skirmish, vessel

GUARDS = ("a/crew-3", "a/crew-4")
BOARD = Board("a", "b", GUARDS)
PAIR = vessel(crew=crew("science", "security"))


def alongside(target=PAIR):
    return skirmish(target=target, distance=1).set("b", ShieldPool, points=0)


def test_boarding_needs_one_au_and_shields_at_zero():
    assert skirmish(distance=1).refusal(BOARD) == "Its shields are up"
    assert skirmish(distance=2).set("b", ShieldPool, points=0).refusal(BOARD) == "Not alongside"


def test_the_party_goes_on_a_success_and_no_longer_rolls_for_its_ship():
    assert not alongside().give(BOARD, *[MISS] * 3).find("b", Boarded)
    drill = alongside().give(BOARD, HIT, MISS, MISS)
    assert pool_of(drill.world, "a", Skill.WEAPONS).dice().number == 1
    assert len(hands(drill.give(FallBack("a", "b")).world, "a")) == 6


@pytest.mark.parametrize(
    ("postings", "dice"),
    [
        (crew("security", "security"), 3),
        (crew("security", "science", "science", "navigation"), 3),
        (crew("science", "navigation"), 1),
        (crew("science"), 0),
        (crew("science", mission_specialist=True), 1),
        (crew("security", speciality="boarding", educated=True), 4),
    ],
)
def test_the_pools_for_rolls_outside_the_ship(postings, dice):
    world = skirmish(vessel(crew=postings)).world
    squad = tuple(Fighter.of(world.get(one, DepartmentMember)) for one in hands(world, "a"))
    assert MeleeRules(1, 5, 2).dice(squad) == dice


def test_both_roll_at_once_security_falls_first_and_then_the_ship_is_taken():
    drill = alongside().give(BOARD, HIT, MISS, MISS)
    # Three dice against two, and both hit. Then two against none: the scientist has no partner.
    drill.end("a", HIT, HIT, MISS, HIT, MISS, HIT, MISS)
    assert drill.get("b", Lost).fate is Fate.CAPTURED
    assert [drill.get(f"b/crew-{n}", DepartmentMember).down for n in (1, 2)] == [False, True]
    assert len(hands(drill.world, "a")) == 5


def test_a_fight_runs_three_exchanges_an_activation():
    drill = alongside().give(BOARD, HIT, MISS, MISS).end("a", *[MISS] * 15)
    assert drill.find("b", Boarded)
    drill.end("a", *[MISS] * 3, HIT, MISS, *[MISS] * 2, HIT, MISS)
    assert not drill.find("b", Boarded)
    assert len(hands(drill.world, "a")) == 4


def test_the_chance_to_capture_an_unguarded_ship():
    # A lone helper's partner rolls nothing, so this is one die a pair, three times.
    world = alongside(vessel(crew=crew("science"))).world
    helpers = ("a/crew-5", "a/crew-6")
    assert chance_to_capture(world, helpers, "b", 1) == pytest.approx(1 - (2 / 3) ** 3)


def carrier(craft, distance=3):
    drill = skirmish(vessel("Mule", cargo=[craft]), distance=distance)
    return drill, f"a/{craft}"


def test_a_craft_is_crewed_from_its_ship_and_then_activates_by_itself():
    drill, craft = carrier("fighter-craft")
    assert drill.battle.refusal(0, Activate(craft)) == "It is not in play"
    assert drill.refusal(LaunchCraft("a", craft, GUARDS))
    drill.give(LaunchCraft("a", craft, GUARDS[:1])).move(craft, (0, 0))
    assert drill.get("battle", Turn).round == 1
    assert [pool_of(drill.world, s, Skill.WEAPONS).dice().number for s in ("a", craft)] == [2, 2]


def test_docking_is_in_the_same_hex_and_gives_the_crew_back():
    drill, craft = carrier("shuttle")
    drill.give(LaunchCraft("a", craft, GUARDS)).move(craft, (0, 2))
    assert "Only in the hex" in drill.refusal(Dock(craft))
    drill.finish_round().move("a", (0, 2)).view(craft)
    drill.give(Dock(craft))
    assert len(hands(drill.world, "a")) == 6
    assert not drill.find(craft, Position)


def test_a_shuttle_in_the_same_hex_boards_through_shields():
    drill, craft = carrier("shuttle", distance=1)
    drill.give(LaunchCraft("a", craft, GUARDS))
    assert drill.refusal(Board(craft, "b", GUARDS)) == "Its shields are up"
    assert not drill.move(craft, (0, 0)).refusal(Board(craft, "b", GUARDS))


def test_a_stowed_craft_is_lost_with_its_ship():
    fleets = [("a", vessel(cargo=["shuttle"]), (0, 5))], [("b", vessel(), (0, 0))]
    drill = action(*fleets).edit(lambda table: lose(table, "a", Fate.CAPTURED, "test"))
    assert drill.get("a/shuttle", Lost).fate is Fate.CAPTURED


def test_a_boarded_ship_cannot_hide():
    drill = skirmish(distance=1, nebulae=[(0, -2)]).set("b", ShieldPool, points=0)
    drill.give(BOARD, HIT, MISS, MISS).end("a", *[MISS] * 24).move("b", (0, -2))
    assert drill.battle.view(0).has("b", Hull)


def test_the_odds_on_a_boarding_choice_count_the_roll_to_get_aboard():
    drill = alongside(vessel(crew=crew("science")))
    drill.set("a", Crew, members=("a/crew-5", "a/crew-6"))
    [offer] = offers(drill.view("a"), "a", [Group.BOARD])
    # One die to get aboard, and then one die three times: 1/3 of 19/27.
    assert offer.choices[0].words.startswith("captures 23% now")
    assert offer.choices[0].words.endswith("; 0 stay")


def test_a_crafts_crew_keep_their_berths_in_its_mother():
    fleet = [("a", vessel(cargo=["shuttle"]), (0, 5)), ("c", vessel(), (0, 6))]
    drill = action(fleet, [("b", vessel(), (0, 0))]).give(LaunchCraft("a", "a/shuttle", GUARDS))
    assert not drill.refusal(Transfer("a/shuttle", GUARDS[0], "a"))
    assert drill.refusal(Transfer("c", "c/crew-1", "a/shuttle")) == "No free berth"


@pytest.mark.parametrize(("tired", "dice"), [(0, 4), (1, 3), (3, 2)])
def test_stressed_helpers_add_nothing(tired, dice):
    helpers = [DepartmentMember(Department.SCIENCE, stressed=n < tired) for n in range(4)]
    squad = tuple(map(Fighter.of, [DepartmentMember(Department.SECURITY), *helpers]))
    assert MeleeRules(1, 5, 2).dice(squad) == dice


def test_everyone_who_falls_in_a_boarding_fight_has_a_line_in_the_log():
    drill = alongside().give(BOARD, HIT, MISS, MISS)
    drill.end("a", HIT, HIT, MISS, HIT, MISS, HIT, MISS)
    fallen = {one for one, it in drill.world.each(DepartmentMember) if it.down}
    assert {it.member for it in drill.events(CrewHurt)} == fallen
    assert len(fallen) == 2


def test_a_party_that_dies_with_the_ship_it_boarded_has_a_line_in_the_log():
    fleets = [("a", vessel(), (0, 1))], [("b", PAIR, (0, 0)), ("c", vessel(cost=50), (0, -5))]
    drill = action(*fleets).set("b", ShieldPool, points=0).set("b", Hull, points=1)
    told = []
    drill.give(BOARD, HIT, MISS, MISS).edit(
        lambda table: (setattr(table, "emit", told.append), lose(table, "b", Fate.OUT, "test"))
    )
    assert "The party from a dies with b" in [it.tell(str) for it in told]


@pytest.mark.parametrize(("size", "reach"), [(2, 2), (3, 5)])
def test_a_party_is_recalled_only_within_reach_of_its_communicator(size, reach):
    party = (*GUARDS, "a/crew-1")[:size]
    drill = alongside().give(Board("a", "b", party), HIT, MISS, MISS)
    assert drill.set("a", Position, hex=Hex(0, reach)).refusal(FallBack("a", "b")) is None
    drill.set("a", Position, hex=Hex(0, reach + 1))
    assert drill.refusal(FallBack("a", "b")) == "The party is out of earshot"


def test_a_system_that_boarders_hold_counts_as_damaged():
    drill = alongside().give(Board("a", "b", GUARDS, Fault.ENGINES), HIT, MISS, MISS)
    assert is_floating(drill.world, "b")
    assert not is_floating(drill.give(FallBack("a", "b")).world, "b")


def test_a_shuttle_has_fuel_for_ten_au_and_docking_fills_it():
    drill, craft = carrier("shuttle")
    drill.give(LaunchCraft("a", craft, GUARDS)).move(craft, (0, 2))
    assert fuel_left(drill.world, craft) == 9
    drill.set(craft, FuelBurned, distance=9).finish_round()
    assert {it.distance(Hex(0, 2)) for it in drill.reach(craft)} == {1}
    drill.move(craft, (0, 3))
    assert fuel_left(drill.world, craft) == 0
    assert fuel_left(drill.give(Dock(craft)).world, craft) == 10
