"""95% intervals. The game is the unit of evidence: the players in one game share its luck."""

from collections.abc import Iterable
from math import nan, sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from boardlab.errors import BadSetup, quoted

Numbers = NDArray[Any]
Z = NormalDist().inv_cdf(0.975)


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float


class Sample(NamedTuple):
    """One measure of one group of seats: its total in each game, and how many seats that is over."""

    totals: Numbers
    seats: Numbers
    is_share: bool

    @classmethod
    def of(cls, values: Numbers, game_of: Numbers, games: int) -> "Sample":
        totals = np.bincount(game_of, values.astype(float), games)
        return cls(totals, np.bincount(game_of, minlength=games), values.dtype == bool)

    @property
    def mean(self) -> float:
        return float(self.totals.sum() / self.seats.sum())

    def by_game(self, counted: Numbers) -> Numbers:
        """One number for each game: its own mean, pulled towards the whole if it has few of the seats."""
        totals, seats = self.totals[counted], self.seats[counted]
        values: Numbers = self.mean + (totals - self.mean * seats) / seats.mean()
        return values


def estimate(values: Iterable[Any], games: Iterable[Any] | None = None) -> Estimate:
    """The mean of numbers, or the share of True, with its 95% interval.

    If several values come from one game, `games` must say which game each is from.
    """
    column = _column("values", values).infer_objects()
    if not pd.api.types.is_any_real_numeric_dtype(column) and not pd.api.types.is_bool_dtype(column):
        raise BadSetup(f"values must be all numbers, or all True or False, not {quoted(list(column[:5]))}.")
    if not np.isfinite(column.to_numpy(float)).all():
        raise BadSetup("values must be finite numbers.")
    labels = pd.Series(range(len(column))) if games is None else _column("games", games)
    if len(labels) != len(column):
        raise BadSetup(f"There are {len(column):,} values, but games has {len(labels):,} entries.")
    game_of, distinct = pd.factorize(labels.astype(str))
    return level(Sample.of(column.to_numpy(), game_of, len(distinct)))


def _column(what: str, given: Any) -> "pd.Series[Any]":
    if isinstance(given, str | bytes | dict | pd.DataFrame) or not isinstance(given, Iterable):
        raise BadSetup(f"{what} must be a list or one column, not {quoted(given)}.")
    column = pd.Series(list(given), dtype=object)
    if column.empty or column.isna().any():
        raise BadSetup(f"{what} must have at least one entry, and no gaps.")
    return column


def level(sample: Sample) -> Estimate:
    """Student's t for a mean, and Wilson's interval for a share."""
    share, values = sample.mean, sample.by_game(sample.seats > 0)
    games = len(values)
    if not sample.is_share:
        return _student(sample.mean, values)
    if sample.seats.max() == 1 or games == 1 or share in (0, 1):
        return wilson(share, games)
    # Games that all look alike do not rule out a rare one that is quite different.
    unseen = wilson(0, games).high
    low, high = share * (1 - unseen), share + (1 - share) * unseen
    if margin := _student(share, values).high - share:
        # As many independent seats as would be as precise as these clustered ones.
        clustered = wilson(share, share * (1 - share) * (Z / margin) ** 2)
        low, high = min(low, clustered.low), max(high, clustered.high)
    return Estimate(share, low, high)


def difference(changed: Sample, first: Sample) -> Estimate:
    """How much higher `changed` is than `first`, when game for game they had the same luck."""
    counted = (changed.seats > 0) | (first.seats > 0)
    mean, gaps = changed.mean - first.mean, changed.by_game(counted) - first.by_game(counted)
    if not changed.is_share:
        return _student(mean, gaps)
    centre, margin = share_gap(gaps)
    return Estimate(mean, max(-1, min(mean, centre - margin)), min(1, max(mean, centre + margin)))


def wilson(share: float, count: float) -> Estimate:
    pull = Z**2 / count
    centre = (share + pull / 2) / (1 + pull)
    margin = Z * sqrt(share * (1 - share) / count + pull / count / 4) / (1 + pull)
    return Estimate(share, centre - margin if share > 0 else 0.0, centre + margin if share < 1 else 1.0)


def share_gap(gaps: Numbers, looks: int = 1, step: float = 1) -> tuple[float, float]:
    """The centre and margin of a paired difference of shares, by Bonett and Price's rule.

    It adds one pair that went each way, so that a few lucky pairs are never taken for proof.
    With several `looks`, margins widen until all of them together are right 95% of the time.
    """
    padded = np.append(gaps, [step, -step])
    errors = NormalDist().inv_cdf(1 - 0.025 / looks)
    return float(padded.mean()), errors * float(padded.std()) / sqrt(len(padded))


def _student(mean: float, values: Numbers) -> Estimate:
    if len(values) < 2:
        return Estimate(mean, nan, nan)
    spread = float(values.std(ddof=1)) if np.ptp(values) else 0.0
    margin = t_quantile(len(values) - 1) * spread / sqrt(len(values))
    return Estimate(mean, mean - margin, mean + margin)


def t_quantile(freedom: int) -> float:
    """The 97.5% point of Student's t, to three decimals: a table, then the Cornish-Fisher series."""
    if freedom <= 4:
        return (12.7062, 4.3027, 3.1824, 2.7764)[freedom - 1]
    terms = (
        Z,
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
        (79 * Z**9 + 776 * Z**7 + 1482 * Z**5 - 1920 * Z**3 - 945 * Z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
