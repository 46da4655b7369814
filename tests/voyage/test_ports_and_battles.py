import pytest

from components.equipment import Equipment
from components.hazards import HazardKind, Hazards
from components.hexes import ORIGIN
from components.identity import BATTLE, Aboard, Name, Ship
from components.map import HexMap, Landmarks
from components.missions import Goal, Reinforcement, Stations
from components.modules.parts import Condition, Fittings, Role
from components.ship_file import BuiltFrom
from components.turns import Deploying
from components.victory import Beacons
from components.void.ship import Rooms, Traits
from components.voyage import Difficulty, Encounter, JobKind, Logbook, SiteKind
from game.catalog.books import BOOKS
from game.catalog.library import stock_ships
from game.voyage.captain_bot import choose, fight_it_out
from game.voyage.catalog import spelt_out, voyage_catalog
from game.voyage.starting_fleets import listed_fleet, pick_refusal, points_in
from game.voyage.voyage import Voyage
from systems.objectives.missions import missions
from systems.voyage.enemies import threat_points
from systems.voyage.flotilla.data import Goods
from systems.voyage.job_boards import board_of
from systems.voyage.modules.data import Module
from systems.voyage.options import Purpose
from systems.voyage.ports import ports, stock
from systems.voyage.service_records import the_dead
from systems.voyage.void.data import Subsystem
from tests.support.voyages import BEYOND, NEXT_DOOR, NEXT_PORT, SHIP, ScriptedVoyage


@pytest.mark.parametrize("rulebook", BOOKS)
def test_each_port_sells_a_few_things_and_no_two_are_alike(rulebook):
    trip = ScriptedVoyage(rulebook, real_ports=True)
    shelves = []
    for port in ports(trip.table):
        options = trip.go(port.hex).voyage.options
        shelves.append(
            {
                it.label
                for it in options
                if it.purpose is Purpose.IMPROVE and it.ship in (None, SHIP)
            }
        )
        assert len(stock(trip.table, port, SHIP)) <= 6
    assert len({frozenset(it) for it in shelves}) == 7


@pytest.mark.parametrize("rulebook", BOOKS)
def test_whatever_is_on_sale_changes_the_ship_in_battle_or_is_named_by_a_voyages_rules(rulebook):
    """A room, a name or a line of text is no change."""
    trip, inert = (
        ScriptedVoyage(rulebook, money=999),
        (Name, Aboard, BuiltFrom, Equipment, Condition, Fittings, Rooms, Ship),
    )
    named = {*Subsystem, *Module, *Goods}

    def working_parts(file):
        built = (it.value for it in trip.table.builder.build(SHIP, file))
        parts = [
            it.features if isinstance(it, Traits) else it
            for it in built
            if not isinstance(it, inert)
        ]
        roles = [
            role
            for it in trip.table.builder.build(SHIP, file)
            if it.kind is Fittings
            for role, _ in it.value.parts
        ]
        exits = [it.value.exits for it in trip.table.builder.build(SHIP, file) if it.kind is Rooms]
        return parts, [it for it in roles if it not in (Role.AMENITY, Role.QUARTERS)], exits

    before = working_parts(trip.table.file(SHIP))
    for option in (
        it for it in trip.voyage.options if it.outcome and it.ship == SHIP and not it.obstacle
    ):
        assert option.ware in named or working_parts(option.outcome) != before, option.label


def test_a_board_runs_dry_and_gains_one_job_in_seven_steps():
    trip = ScriptedVoyage("solar")
    for _ in range(2):
        trip.do(board_of(trip.table, ORIGIN)[0].title).do("Give up the job")
    assert len(board_of(trip.wait(7 * 40 - 1).table, ORIGIN)) == 2
    assert (len(board_of(trip.wait(1).table, ORIGIN)), len(board_of(trip.table, NEXT_PORT))) == (
        3,
        4,
    )


def test_enemies_follow_the_calendar_and_the_distance_and_not_the_fleet():
    """Of 39 points: 1% a step, and 2% a hex."""
    trip = ScriptedVoyage("solar", money=999)
    assert threat_points(trip.table, 50, NEXT_PORT) == pytest.approx(39 * 0.56)
    trip.do(next(it.label for it in trip.voyage.options if it.group == "Ships")).wait(10 * 40)
    assert threat_points(trip.table, 50, ORIGIN) == pytest.approx(39 * 0.60)


def test_a_job_moves_standing_and_standing_moves_prices_and_ambushes():
    trip = ScriptedVoyage("solar", money=999)
    for _ in range(2):
        trip.go(ORIGIN).post(foes=("fighter",), harms=NEXT_PORT).do("The job").go(NEXT_DOOR).do(
            "Engage"
        ).fight()
    assert (trip.go(ORIGIN).option("Laser").price, trip.option("Fly", where=NEXT_DOOR).odds) == (
        108,
        "ambush 0%",
    )
    assert (trip.go(NEXT_PORT).option("Laser").price, trip.option("Fly", where=BEYOND).odds) == (
        132,
        "ambush 20%",
    )


def test_a_delivery_is_made_unasked():
    trip = ScriptedVoyage("solar", money=0).post(JobKind.CARGO, NEXT_PORT).do("The job")
    assert trip.do("Fly", where=NEXT_PORT).money == 20


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_ship_is_bought_with_its_crew_and_sold_for_less_with_nobody_mourned(rulebook):
    trip = ScriptedVoyage(rulebook, money=999)
    first = trip.table.ships
    trip.do(next(it.label for it in trip.voyage.options if it.group == "Ships"))
    names = [trip.table.name(one) for _, one in trip.table.everyone()]
    assert len(names) == len({*names})
    assert len(trip.field()[1]) == len(first) + 1
    trip.table.drop(BATTLE, Encounter)
    trip.put(BATTLE).do(f"Sell {trip.table.name(trip.table.ships[-1])}")
    assert (trip.table.ships, the_dead(trip.table), trip.money < 999) == (first, [], True)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_each_starting_fleet_is_within_the_budget_and_can_leave(rulebook):
    catalog = voyage_catalog(rulebook)
    for number in range(len(catalog.fleets)):
        ships = listed_fleet(rulebook, number, 1)
        assert points_in(ships) <= catalog.data.limits.budget
        assert not Voyage.begin(rulebook, 1, fleet=ships).why_it_cannot_leave()


@pytest.mark.parametrize("rulebook", BOOKS)
def test_any_shipped_ship_is_refused_with_a_reason_or_can_begin_a_voyage(rulebook):
    for design in stock_ships(rulebook).values():
        if not pick_refusal(rulebook, [], content := spelt_out(design)):
            voyage = Voyage.begin(rulebook, 3, fleet=[content])
            for _ in range(0 if voyage.why_it_cannot_leave() else 5):
                if not voyage.ending:
                    fight_it_out(voyage) if voyage.encounter else voyage.take(choose(voyage))
            assert voyage.table.one(Logbook).lines


def test_difficulty_sets_the_purse_and_the_enemies():
    easy, hard = (
        Voyage.begin("solar", 1, difficulty=it).table for it in (Difficulty.EASY, Difficulty.HARD)
    )
    assert (easy.money, hard.money) == (50, 12)
    assert [threat_points(it, 100, ORIGIN) for it in (easy, hard)] == pytest.approx(
        [39 * 0.8, 39 * 1.15]
    )


@pytest.mark.parametrize(
    ("kind", "aim", "beacons"),
    [
        (JobKind.BOUNTY, Goal.DESTROY, 0),
        (JobKind.ESCORT, Goal.ESCORT, 0),
        (JobKind.SALVAGE, Goal.SALVAGE, 0),
        (JobKind.BLOCKADE, Goal.BLOCKADE, 0),
        (JobKind.DEFENCE, Goal.SURVIVE, 1),
        (JobKind.CLAIM, None, 2),
    ],
)
def test_the_job_gives_the_objective_and_lets_you_deploy(kind, aim, beacons):
    trip = ScriptedVoyage("solar").post(kind, foes=("corsair", "fighter")).do("The job")
    table, ships = trip.go(NEXT_DOOR).do("Engage").field()
    assert [it.aim for it in missions(table)] == [aim] * bool(aim)
    assert len(getattr(table.find(BATTLE, Beacons), "all", ())) == beacons
    assert table.has(ships[SHIP], Deploying)
    assert len(table.each(Reinforcement)) == (kind is JobKind.DEFENCE)


def test_the_hex_gives_the_terrain_and_an_ambush_allows_no_deployment():
    def ground(place):
        return ScriptedVoyage("solar").go(NEXT_DOOR, place=place, name="Here").field()[0]

    giant, belt, relay = map(ground, (SiteKind.GIANT, SiteKind.BELT, SiteKind.RELAY))
    assert dict(giant.one(Landmarks).names)[ORIGIN] == "Here"
    assert ORIGIN in giant.one(HexMap).planets
    assert len(belt.one(HexMap).asteroids) > 10
    assert not belt.one(HexMap).planets
    assert (relay.one(Stations).hexes, relay.one(Hazards).all[0].kind) == (
        (ORIGIN,),
        HazardKind.FLARE,
    )
    assert not giant.each(Deploying)
