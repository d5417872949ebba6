from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from boardlab.analysis import gini, lorenz
from boardlab.errors import BadSetup


@pytest.mark.parametrize(
    "form", [list, tuple, iter, np.array, pd.Series, lambda values: dict(enumerate(values))]
)
def test_one_to_five_gives_the_published_gini(form):
    assert gini(form([3, 1, 2, 5, 4])) == pytest.approx(4 / 15)


def test_gini_is_the_population_form():
    assert gini([0, 0, 0, 1]) == 0.75


@pytest.mark.parametrize("values", [[7], [0.1] * 7, [0, 0, 0], [1e308, 1e308], [Decimal(2), 2]])
def test_equal_shares_have_a_gini_of_exactly_zero(values):
    assert gini(values) == 0


def test_gini_is_half_the_relative_mean_gap_and_twice_the_area_above_the_curve():
    values = np.random.default_rng(1).exponential(size=40)
    assert gini(values) == pytest.approx(abs(values[:, None] - values).mean() / values.mean() / 2)
    held = np.array([share for _, share in lorenz(values)])
    assert gini(values) == pytest.approx(1 - (held[1:] + held[:-1]).mean())


def test_the_lorenz_curve_starts_with_the_poorest():
    assert lorenz([3, 1]) == [(0, 0), (0.5, 0.25), (1, 1)]


@pytest.mark.parametrize("measure", [gini, lorenz])
@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ([], "empty"),
        ([1, -2], "item 2 .* not -2"),
        (np.array([1, np.nan]), "nan"),
        (pd.Series([1, None], dtype="Int64"), "NA"),
        ([np.inf], "finite"),
        ([10**400], "size"),
        (["1"], "'1'"),
        ([True], "True"),
        (np.ones((2, 2)), "number"),
        (np.array(3), "list"),
        ("123", "list"),
        (None, "list"),
        ({1, 2}, "set"),
        (pd.DataFrame([[1, 2]]), "Choose a column"),
    ],
)
def test_bad_values_are_refused_with_the_cause(measure, values, cause):
    with pytest.raises(BadSetup, match=cause):
        measure(values)
