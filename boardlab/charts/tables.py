"""The numbers behind a chart, as a table: a row of headings, and then one row for each thing drawn."""

from collections.abc import Iterable, Mapping, Sequence
from math import isfinite, isnan
from typing import Any

from boardlab.analysis.intervals import Estimate
from boardlab.charts.series import Series
from boardlab.charts.words import as_typed, capital
from boardlab.language import tr

Rows = Iterable[Sequence[Any]]
Table = list[list[str | float | None]]


def plain(rows: Rows) -> Table:
    """Only text, numbers and None, which JSON can hold."""
    return [[_plain(cell) for cell in row] for row in rows]


def _plain(cell: Any) -> str | float | None:
    if getattr(cell, "ndim", None) == 0 and cell.dtype.kind in "biuf":  # One of NumPy's numbers.
        cell = cell.item()
    if isinstance(cell, bool):
        return tr("yes") if cell else tr("no")
    if isinstance(cell, float):
        # Ten digits are more than any chart shows, and leave out the slips of floating-point arithmetic.
        return float(f"{cell:.10g}") if isfinite(cell) else None
    return cell if cell is None or isinstance(cell, int) else str(cell)


def with_unit(heading: str, unit: str) -> str:
    return f"{heading} ({unit})" if unit and f"({unit})" not in heading else heading


def with_ends(heading: str) -> list[str]:
    """The headings for an `Estimate`."""
    return [
        heading,
        tr("{heading}, low estimate", heading=heading),
        tr("{heading}, high estimate", heading=heading),
    ]


def of_series(series: Mapping[str, Series], scale: Mapping[str, Any], label: str, unit: str = "") -> Rows:
    """For bars or curves along the axis `scale`. Shares become percentages, as they are on the axis."""
    is_share, has_groups = scale["tickformat"].endswith("%"), any(series)
    symbol = "$" if scale["tickformat"].startswith("$") else as_typed(scale["tickprefix"])
    heading = with_unit(as_typed(scale["title"]["text"]) or tr("Value"), "%" if is_share else symbol or unit)
    has_ends = any(not isnan(point.low) for points in series.values() for point in points.values())

    def numbers(point: Estimate) -> Sequence[float]:
        return point.times(100 if is_share else 1)[: 3 if has_ends else 1]

    yield [
        *[tr("Group")] * has_groups,
        capital(label) or tr("Label"),
        *(with_ends(heading) if has_ends else [heading]),
    ]
    for name, points in series.items():
        yield from ([*[name] * has_groups, key, *numbers(point)] for key, point in points.items())


def of_traces(figure: Any) -> Table:
    """Of a plotly figure made elsewhere. It is empty unless the figure has points or slices."""
    rows: list[list[Any]] = []
    for trace in figure.data:
        across, up = ("labels", "values") if trace.type == "pie" else ("x", "y")
        if up not in trace or "z" in trace or trace[up] is None:
            continue
        places = range(len(trace[up])) if trace[across] is None else trace[across]
        rows += [[as_typed(trace.name or ""), *point] for point in zip(places, trace[up], strict=False)]
    titles = (as_typed(axis.title.text or "") for axis in (figure.layout.xaxis, figure.layout.yaxis))
    headings = [tr("Group"), next(titles) or tr("Across"), next(titles) or tr("Up")]
    return plain([headings, *rows]) if rows else []
