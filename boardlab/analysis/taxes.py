"""Income tax on brackets: a higher rate falls only on the part of an income above its threshold."""

from collections.abc import Iterable, Mapping
from itertools import pairwise

from boardlab.analysis.checks import amount, exact, listed
from boardlab.errors import BadSetup, quoted
from boardlab.language import translatable

# Each bracket is (the income at which it starts, its rate).
Brackets = Iterable[tuple[float, float]] | Mapping[float, float]

US_2025_SOURCE = translatable(
    "US federal income tax, single filer, tax year 2025, from secondary copies of the IRS tables"
)
# The brackets apply to taxable income, which is what is left after the deduction.
US_2025_STANDARD_DEDUCTION = 15_750
US_2025_SINGLE = (
    (0, 0.10),
    (11_925, 0.12),
    (48_475, 0.22),
    (103_350, 0.24),
    (197_300, 0.32),
    (250_525, 0.35),
    (626_350, 0.37),
)


def tax_owed(income: float, brackets: Brackets) -> float:
    """The tax on a taxable income. `[(0, 0.1), (100, 0.5)]` takes 10% of the first 100 and half the rest."""
    untaxed = exact(amount("The income", income))
    tax = exact(0)
    for start, rate in reversed(checked_brackets(brackets)):
        part_in_bracket = max(untaxed - exact(start), exact(0))
        tax += part_in_bracket * exact(rate)
        untaxed -= part_in_bracket
    return float(tax)


def marginal_rate(income: float, brackets: Brackets) -> float:
    """The rate on the next dollar earned."""
    income = amount("The income", income)
    return [rate for start, rate in checked_brackets(brackets) if start <= income][-1]


def average_rate(income: float, brackets: Brackets) -> float:
    """The share of the whole income that goes in tax; 0 for no income."""
    income = amount("The income", income)
    tax = tax_owed(income, brackets)
    return tax / income if income else 0.0


def checked_brackets(brackets: Brackets) -> list[tuple[float, float]]:
    checked = [_bracket(pair) for pair in _pairs(brackets)]
    if checked[0][0] != 0:
        raise BadSetup(
            f"The first bracket must start at 0, not {checked[0][0]:,}. Give the income at which each "
            "bracket starts; to leave the lowest incomes untaxed, begin with (0, 0)."
        )
    for (lower, _), (higher, _) in pairwise(checked):
        if higher <= lower:
            raise BadSetup(f"Each bracket must start above the one before, but {higher:,} follows {lower:,}.")
    return checked


def _pairs(brackets: object) -> list[object]:
    if hasattr(brackets, "to_numpy") and hasattr(brackets, "columns"):
        return listed("The brackets", brackets.to_numpy())
    if not hasattr(brackets, "items"):
        return listed("The brackets", brackets)
    # A dict or a Series gives the rate for each start, unless it holds the pairs themselves.
    items = listed("The brackets", brackets.items())
    return [value if isinstance(value, tuple | list) else (start, value) for start, value in items]


def _bracket(pair: object) -> tuple[float, float]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise BadSetup(f"A bracket is a pair (start, rate), such as (0, 0.1), not {quoted(pair)}.")
    start, rate = amount("A bracket's start", pair[0]), amount("A bracket's rate", pair[1])
    if rate > 1:
        raise BadSetup(
            f"A bracket is (start, rate), with a rate from 0 to 1 (0.12 is 12%), not {quoted(pair)}."
        )
    return start, float(rate)
