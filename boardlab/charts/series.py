"""Numbers as people have them, in a dict, a Series or a table, read into checked points."""

import math
from collections.abc import Mapping
from decimal import Decimal
from numbers import Real
from typing import Any

from boardlab.analysis.intervals import Estimate
from boardlab.charts.words import shown_keys
from boardlab.errors import BadSetup, quoted, unknown

MOST_SERIES = 12
Series = dict[Any, Estimate]


def bare(value: float) -> Estimate:
    """A value with no interval."""
    return Estimate(value, math.nan, math.nan)


def finite(what: str, value: Any) -> float:
    """`value` as a plain int or float."""
    value = value.item() if getattr(value, "ndim", None) == 0 else value
    try:
        if isinstance(value, Real | Decimal) and math.isfinite(value):
            return int(value) if isinstance(value, int) else float(value)
    except OverflowError:
        raise BadSetup(f"{what} is too large to draw.") from None
    raise BadSetup(f"{what} must be a finite number, not {quoted(value)}.")


def require_columns(table: Any, source: str, *columns: str) -> None:
    """Refuse anything but a table with rows and these columns, such as `source` gives."""
    if not set(columns) <= set(getattr(table, "columns", ())):
        raise BadSetup(
            f"This chart needs the table that {source} gives, with the columns {', '.join(columns)}, "
            f"not this {type(table).__name__}."
        )
    if not len(table):
        raise BadSetup("The table has no rows, so there is nothing to draw.")


def read(data: Any, x: Any, y: Any, by: Any, low: Any, high: Any) -> dict[str, Series]:
    """Each series by name. One that stands alone is named "". Labels are in the current language."""
    if hasattr(data, "columns"):
        data = _from_table(data, x, y, by, low, high)
    elif any(column is not None for column in (x, y, by, low, high)):
        raise BadSetup("x, y, by, low and high name the columns of a DataFrame, and the data is not one.")
    elif not hasattr(data, "items"):
        raise BadSetup(f"The data must be a dict such as {{'Ana': 3}}, or a DataFrame, not {quoted(data)}.")
    given = _once_each(data.items())
    if not given or not all(hasattr(inner, "items") for inner in given.values()):
        given = {"": given}
    series = {
        str(name): {label: _point(label, value) for label, value in _once_each(inner.items()).items()}
        for name, inner in given.items()
    }
    if not all(series.values()):
        raise BadSetup("The data, or one of its series, is empty, so there is nothing to draw.")
    if len(series) > MOST_SERIES:
        raise BadSetup(f"There are {len(series):,} series, and one chart can tell {MOST_SERIES} apart.")
    return shown_keys({name: shown_keys(points) for name, points in series.items()})


def _point(label: object, given: Any) -> Estimate:
    what = f"The value for {quoted(label)}"
    if not isinstance(given, tuple | list):
        return bare(finite(what, given))
    if len(given) != 3:
        raise BadSetup(f"{what} must be a number or (value, low, high), not {quoted(given)}.")
    value, low, high = (finite(what, part) for part in given)
    if not low - 1e-9 <= value <= high + 1e-9:
        raise BadSetup(f"{what} must lie in its interval, as (value, low, high), not {quoted(given)}.")
    return Estimate(value, low, high)


def _from_table(table: Any, x: Any, y: Any, by: Any, low: Any, high: Any) -> Mapping[Any, Any]:
    columns = list(table.columns)
    if y is None and low is None and high is None and {"mean", "low", "high"} <= set(columns):
        y, low, high = "mean", "low", "high"  # One of the laboratory's summaries.
    measured = list(y) if isinstance(y, list | tuple) else [] if y is None else [y]
    for column in (x, *measured, by, low, high):
        if column is not None and column not in columns:
            raise BadSetup(unknown("column", column, map(str, columns)))
    if (low is None) != (high is None):
        raise BadSetup("An interval needs both its columns: give low= and high=.")
    measured = measured or [name for name in table.select_dtypes("number") if name not in (x, by, low, high)]
    if not measured or (len(measured) > 1 and (by is not None or low is not None)):
        raise BadSetup(f"Name one column of numbers with y=. The columns are: {quoted(columns, 200)}.")

    def points(rows: Any, column: Any) -> dict[Any, Any]:
        values = rows[column] if low is None else zip(rows[column], rows[low], rows[high], strict=True)
        return _once_each(zip(rows.index if x is None else rows[x], values, strict=True))

    if by is not None:
        groups = table.groupby(by, sort=False, dropna=False, observed=True)
        return {name: points(rows, measured[0]) for name, rows in groups}
    return {column if len(measured) > 1 else "": points(table, column) for column in measured}


def _once_each(pairs: Any) -> dict[Any, Any]:
    found = {}
    for label, value in pairs:
        if label in found:
            raise BadSetup(
                f"{quoted(label)} has more than one value. Keep one row, or tell them apart with by=."
            )
        found[label] = value
    return found
