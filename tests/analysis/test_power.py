import random
from itertools import accumulate, permutations, product

import numpy as np
import pandas as pd
import pytest

from boardlab.analysis import banzhaf, power, shapley_shubik
from boardlab.errors import BadSetup

both = pytest.mark.parametrize("index", [banzhaf, shapley_shubik])


def shares(counts):
    return pytest.approx([count / sum(counts) for count in counts])


@both
@pytest.mark.parametrize("form", [list, tuple, np.array, pd.Series])
def test_three_members_of_the_nassau_county_board_had_no_power(index, form):
    assert index(16, form([9, 9, 7, 3, 1, 1])) == [1 / 3, 1 / 3, 1 / 3, 0, 0, 0]


@pytest.mark.parametrize("seed", range(15))
def test_counting_agrees_with_listing_every_coalition_and_order(seed):
    luck = random.Random(seed)
    weights = [luck.randint(0, 9) for _ in range(4)] + [luck.randint(1, 9)]
    quota = luck.randint(1, sum(weights))
    swings, pivots = [0] * 5, [0] * 5
    for joined in product([0, 1], repeat=5):
        votes = np.dot(joined, weights)
        for member in np.flatnonzero(joined):
            swings[member] += votes - weights[member] < quota <= votes
    for order in permutations(range(5)):
        totals = accumulate(weights[member] for member in order)
        pivots[order[sum(total < quota for total in totals)]] += 1
    assert banzhaf(quota, weights) == shares(swings)
    assert shapley_shubik(quota, weights) == shares(pivots)


@pytest.mark.slow
@both
def test_fifteen_huge_and_nearly_equal_weights_share_power_equally(index):
    weights = [10**18 + 2**member for member in range(15)]
    assert index(sum(weights) // 2 + 1, weights) == shares([1] * 15)


@both
def test_a_hundred_members_are_no_trouble(index):
    assert index(51, [1] * 100) == shares([1] * 100)


@both
def test_decimal_weights_count_as_written(index):
    assert index(0.8, [0.7, 0.1, 0.2]) == index(8, [7, 1, 2])


def test_a_count_that_would_not_finish_is_refused(monkeypatch):
    monkeypatch.setattr(power, "MOST_STEPS", 10_000)
    with pytest.raises(BadSetup, match="Round the weights"):
        banzhaf(2**39, [2**member for member in range(40)])


@both
@pytest.mark.parametrize(
    ("quota", "weights", "cause"),
    [
        (1, [], "empty"),
        (1, [2, -1], "not -1"),
        (1, [np.nan], "nan"),
        (0, [1], "above 0"),
        (4, [1, 2], "sum of the weights"),
        ("2", [1, 2], "quota"),
        ([1, 2], 2, "quota"),
        (1, [1] * 1_001, "limit"),
    ],
)
def test_bad_input_is_refused_with_the_cause(index, quota, weights, cause):
    with pytest.raises(BadSetup, match=cause):
        index(quota, weights)
