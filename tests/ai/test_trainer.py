"""The fits that train the admiral find what was put in."""

import numpy as np
import pytest

from tests.tools.training.moves import MEASURES, fit_choices, fit_damage
from tests.tools.training.tactics import climb


def test_the_trainer_finds_the_weight_behind_a_choice():
    gain = np.eye(2, len(MEASURES)) * [[1], [0]]  # two hexes that differ by 1 in the first measure
    weights = fit_choices([gain] * 750 + [gain[::-1]] * 250, np.zeros(len(MEASURES)))
    assert weights == pytest.approx([np.log(3), *[0] * (len(MEASURES) - 1)], abs=0.01)


def test_the_trainer_finds_how_damage_is_spread():
    """Each attack should land half of the time, for 4."""
    attacks = [(2, 0.5, 0), (2, 0.5, 0), (2, 0.5, 2), (2, 0.5, 6)] * 80
    assert fit_damage(attacks).tolist() == [0.5] * 8 + [1.5] * 8
    assert fit_damage(attacks + [(2, 0.5, 0)] * 320).tolist() == [0.25] * 8 + [0.75] * 8


def test_the_trainer_climbs_to_the_weight_that_wins_most_and_leaves_an_idle_one():
    def chances(tried, step):
        return 0.6 - ((tried[:, 0] - 200) / 1000) ** 2

    assert climb(chances, np.array([100, 50]), np.array([100, 20])) == pytest.approx(
        [200, 50], abs=5
    )
