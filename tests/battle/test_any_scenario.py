from hypothesis import given, settings
from hypothesis import strategies as st

from game.arena.bot_battle import fight
from game.catalog.deployment import deploy
from tests.support.random_scenarios import any_players, any_scenario


@settings(max_examples=10 * settings.default.max_examples)
@given(seed=st.integers(0, 10**9))
def test_whatever_passes_the_check_is_played_to_its_end(seed):
    scenario = any_scenario(seed)
    figures = fight(deploy(scenario), any_players(scenario, seed), seed)
    assert 1 <= figures.rounds <= scenario.plan.round_limit
