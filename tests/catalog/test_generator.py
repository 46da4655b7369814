import pytest

from components.hexes import ORIGIN, Hex, disc
from components.missions import Goal
from game.catalog.books import BOOKS
from game.catalog.library import load_scenario, scenario_ids
from systems.movement.paths import flight_distances

SEEDS = range(12)


def generated(rulebook):
    return [load_scenario(f"{rulebook}/random", seed) for seed in SEEDS]


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_seed_gives_one_battle_and_another_seed_another(rulebook):
    plans = [each.plan.model_dump_json() for each in generated(rulebook)]
    assert plans == [each.plan.model_dump_json() for each in generated(rulebook)]
    assert len({*plans}) == len(SEEDS)


@pytest.mark.parametrize("rulebook", BOOKS)
def test_generated_fleets_are_within_five_percent(rulebook):
    for scenario in generated(rulebook):
        low, high = sorted(
            sum(scenario.designs[it.ship].total_cost for it in side.ships)
            for side in scenario.plan.sides
        )
        assert high - low <= high / 20


@pytest.mark.parametrize("rulebook", BOOKS)
def test_a_generated_map_is_the_same_from_both_ends_and_all_of_it_can_be_reached(rulebook):
    for scenario in generated(rulebook):
        chart = scenario.plan.map.chart()
        for terrain in (chart.asteroids, chart.nebulae, chart.planets):
            assert {Hex(-q, -r) for q, r in terrain} == terrain
        assert {*disc(ORIGIN, chart.radius)} - chart.planets <= {*flight_distances(chart, ORIGIN)}


def test_the_shipped_scenarios_use_every_objective_and_feature():
    plans = [load_scenario(each).plan for each in scenario_ids()]
    sides = [side for plan in plans for side in plan.sides]
    assert {side.objective.kind for side in sides if side.objective} == {*Goal}
    assert {plan.grade for plan in plans} == {None, "easy", "medium", "hard"}
    assert any(ship.arrives > 1 for side in sides for ship in side.ships)
    for feature in (
        "beacons",
        "hazards",
        "fog",
        "stations",
        "asteroids",
        "nebulae",
        "planets",
        "salvage",
    ):
        assert any(getattr(plan.map, feature) for plan in plans), feature
