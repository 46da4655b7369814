"""A Solar fleet flies a hex in 24 hours, the rival steps every 40, and the budget is 39 points."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from components.hexes import ORIGIN, Hex
from components.hull import Hull
from components.identity import BATTLE
from components.map import Landmarks, Position
from components.missions import Goal, Mission, Missions, Reinforcement
from components.rival import Rival, RivalShip
from components.solar.ship import SolarScores
from components.victory import Fate, Lost
from components.void.voyage import Debt
from components.voyage import JobRecord
from game.catalog.books import BOOKS
from systems.attacks.gunnery import Attacked
from systems.core.fleets import fleet
from systems.voyage.enemies import ordinary_foes
from systems.voyage.events import open_event
from systems.voyage.job_boards import board_of
from systems.voyage.options import Purpose
from systems.voyage.rival_fleet import rival_ships
from tests.support.voyages import NEVER, NEXT_DOOR, NEXT_PORT, ScriptedVoyage

STEP = 40
FLAGSHIP, CONSORT = RivalShip("flagship"), RivalShip("corsair")


def rival_at(where, then, money=100, **fields):
    fields = {"hex": where, "next": then, "due": STEP, "resting": 0} | fields
    return ScriptedVoyage("solar", money=money).set(Rival, BATTLE, **fields)


def rival(trip):
    return trip.get(Rival, BATTLE)


def test_it_takes_the_step_that_it_announced_when_it_is_due():
    trip = rival_at(Hex(4, -2), Hex(3, -1))
    assert rival(trip.wait(STEP - 1)).hex == Hex(4, -2)
    assert (rival(trip.wait(1)).hex, rival(trip).next) == (Hex(3, -1), Hex(3, -2))


def raided():
    return rival_at(Hex(3, 1), NEXT_PORT).wait(STEP)


def test_a_raid_takes_the_best_job_and_a_share_of_points():
    before = sorted(it.pay for it in board_of(rival_at(ORIGIN, ORIGIN).table, NEXT_PORT))
    trip = raided()
    assert sorted(it.pay for it in board_of(trip.table, NEXT_PORT)) == before[:-1]
    assert rival(trip).takings == 39 * 22 // 100


def test_a_closed_port_has_no_work_or_repairs_for_five_steps():
    trip = raided().set(Rival, BATTLE, hex=Hex(-4, 2), due=NEVER).go(NEXT_PORT).set(Hull, points=5)
    assert "closed for 8 days" in trip.refusal("Restore d6 Hull")
    assert all(trip.voyage.refusal(it) for it in trip.voyage.options if it.job)
    assert trip.wait(5 * STEP).refusal("Restore d6 Hull") is None


@pytest.mark.parametrize(("start", "grudge", "hunts"), [(2, 0, True), (3, 0, False), (3, 1, True)])
def test_it_hunts_from_two_hexes_and_one_more_for_each_grudge(start, grudge, hunts):
    trip = rival_at(Hex(start, 0), Hex(start, 0), grudge=grudge).wait(STEP)
    assert (rival(trip).next == Hex(start - 1, 0)) == hunts


def test_a_choice_that_takes_too_long_says_that_you_will_be_caught():
    trip = rival_at(NEXT_DOOR, ORIGIN).set(Hull, points=5)
    assert (trip.option("Restore d6 Hull").caught, trip.option("Wait").caught) == (None, ORIGIN)
    assert open_event(trip.do("Wait").table).cue == "caught"


@pytest.mark.parametrize("rulebook", BOOKS)
@given(seed=st.integers(0, 999_999))
def test_a_journey_meets_the_rival_just_when_it_says_that_it_will(rulebook, seed):
    chaos, trip = random.Random(seed), ScriptedVoyage(rulebook)
    where = chaos.choice([it for it in trip.table.sites if 0 < it.distance(ORIGIN) < 3])
    due = chaos.randint(1, trip.table.data.hours.rival)
    trip.set(Rival, BATTLE, hex=where, next=where, due=due, resting=chaos.choice((0, 0, 1)))
    journeys = [it for it in trip.voyage.options if it.purpose is Purpose.TRAVEL]
    journey = chaos.choice([it for it in journeys if not it.obstacle and "hazard" not in it.odds])
    trip.voyage.take(journey)
    caught = trip.table.here.hex if open_event(trip.table) else None
    assert (caught, trip.table.here.hex) == (journey.caught, journey.caught or journey.where)


def test_paying_costs_half_the_purse_and_buys_four_steps_of_peace():
    trip = rival_at(NEXT_DOOR, ORIGIN).do("Wait").do("Pay to be left alone")
    assert (trip.money, rival(trip).resting, rival(trip).takings) == (50, 4, 39 * 15 // 100)


def in_battle(*ships):
    return rival_at(NEXT_DOOR, ORIGIN, ships=ships).do("Wait").do("Stand and fight")


def test_its_losses_and_its_damage_last_into_the_next_battle():
    def battle(table, there):
        table.update("malice", Hull, points=table.get("malice", Hull).maximum - 7)
        table.put("spite", Lost(Fate.OUT, "it explodes"))

    trip = in_battle(FLAGSHIP, CONSORT).fight(battle, won=False)
    assert (rival(trip).ships, trip.money) == ((RivalShip("flagship", 7),), 50)
    table, _ = trip.meet("caught").do("Stand and fight").field()
    hull = table.get("malice", Hull)
    assert (fleet(table, 1), hull.maximum - hull.points) == (("malice",), 7)


def test_a_new_flagship_costs_it_a_consort_and_its_takings():
    trip = in_battle(FLAGSHIP, CONSORT, RivalShip("bomber")).set(Rival, BATTLE, takings=9)
    trip.fight(lambda table, there: table.put("malice", Lost(Fate.OUT, "it explodes")))
    assert (rival(trip).ships, rival(trip).takings) == ((FLAGSHIP, RivalShip("bomber")), 0)
    assert (trip.money, rival(trip).grudge) == (100 + 200 // 4, 1)


@pytest.mark.parametrize(("style", "armour", "agility"), [("laser", 1, 12), ("guns", 0, 16)])
def test_it_refits_against_what_hurt_it_most(style, armour, agility):
    def shots(ours, theirs):
        return [
            Attacked(ours, "", it, theirs, True, harm, 0) for it, harm in ((style, 9), ("ram", 4))
        ]

    table, _ = in_battle(FLAGSHIP).fight(events=shots).meet("caught").do("Stand and fight").field()
    scores = table.get("malice", SolarScores)
    assert (scores.armour, scores.maneuverability) == (armour, agility)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_the_finale_is_the_rivals_whole_fleet_with_every_refit_at_its_lair(rulebook):
    trip = ScriptedVoyage(rulebook).set(JobRecord, BATTLE, done=8).put(BATTLE, Debt(0))
    data = trip.table.data
    ships = FLAGSHIP, RivalShip(ordinary_foes(trip.table)[0])
    trip.set(Rival, BATTLE, ships=ships, refits=tuple(data.rival.refits))
    assert trip.table.builder.fault(rival_ships(trip.table)[0].file) is None
    trip.do(f"The last contract: {rival(trip).name}").go(rival(trip).lair).do("Engage")
    table, _ = trip.field()
    assert table.one(Missions).all == (Mission(0, Goal.DESTROY, ("malice",), 1, None, 1),)
    assert "The lair" in dict(table.one(Landmarks).names).values()
    assert table.has("spite", Position)
    assert table.each(Reinforcement)
    assert trip.fight().voyage.ending.won


def test_a_finale_that_is_fled_can_be_tried_again():
    trip = ScriptedVoyage("solar").set(JobRecord, BATTLE, done=8)
    title = f"The last contract: {rival(trip).name}"
    trip.do(title).go(rival(trip).lair).do("Engage").fight(won=False)
    assert (trip.get(JobRecord, BATTLE).failed, trip.refusal(title)) == (1, None)


def test_it_can_be_attacked_while_it_lies_low_and_once_beaten_it_goes_home():
    trip = rival_at(ORIGIN, NEXT_DOOR, resting=3)
    label = f"Attack {rival(trip).name}"
    trip.do(label).fight()
    assert (rival(trip).hex, rival(trip).resting) == (rival(trip).lair, 8)
    assert label not in [it.label for it in trip.go(rival(trip).lair).voyage.options]


def test_an_empty_purse_buys_no_peace():
    trip = rival_at(NEXT_DOOR, ORIGIN, money=20).do("Wait")
    assert trip.refusal("Pay to be left alone") == "You are 8 Cr short"
