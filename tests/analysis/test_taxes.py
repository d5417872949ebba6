import numpy as np
import pandas as pd
import pytest

from boardlab.analysis import US_2025_SINGLE, average_rate, marginal_rate, tax_owed
from boardlab.errors import BadSetup


@pytest.mark.parametrize(
    "form", [list, iter, dict, np.array, pd.DataFrame, pd.Series, lambda pairs: pd.Series(dict(pairs))]
)
def test_a_taxable_50_000_owes_the_published_5_914(form):
    assert tax_owed(np.int64(50_000), form(US_2025_SINGLE)) == 5_914


def test_the_average_rate_is_well_below_the_marginal_one():
    assert marginal_rate(50_000, US_2025_SINGLE) == 0.22
    assert average_rate(50_000, US_2025_SINGLE) == pytest.approx(0.11828)


@pytest.mark.parametrize(("start", "rate"), US_2025_SINGLE)
def test_entering_a_bracket_raises_the_tax_on_the_next_dollar_only(start, rate):
    assert marginal_rate(start, US_2025_SINGLE) == rate
    assert tax_owed(start + 1, US_2025_SINGLE) - tax_owed(start, US_2025_SINGLE) == pytest.approx(rate)


def test_no_income_pays_nothing():
    assert tax_owed(0, US_2025_SINGLE) == average_rate(0, US_2025_SINGLE) == 0


@pytest.mark.parametrize("function", [tax_owed, marginal_rate, average_rate])
@pytest.mark.parametrize(
    ("income", "brackets", "cause"),
    [
        (-1, US_2025_SINGLE, "income"),
        (np.nan, US_2025_SINGLE, "income"),
        ("50000", US_2025_SINGLE, "income"),
        (0, [], "empty"),
        (1, None, "list"),
        (1, [0.1, 0.2], "pair"),
        (1, [(0, 12)], "0.12 is 12%"),
        (1, [(0, -0.1)], "rate"),
        (1, [(100, 0.1)], "start at 0"),
        (1, [(0, 0.1), (9, 0.2), (5, 0.3)], "5 follows 9"),
    ],
)
def test_bad_input_is_refused_with_the_cause(function, income, brackets, cause):
    with pytest.raises(BadSetup, match=cause):
        function(income, brackets)
