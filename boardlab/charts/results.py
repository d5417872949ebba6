"""How simulated games ended: who won, and how the outcomes are spread."""

from collections.abc import Mapping
from itertools import pairwise
from math import ceil, floor, log10
from typing import Any

import numpy as np
import pandas as pd

from boardlab.analysis.intervals import Sample, level
from boardlab.charts import style
from boardlab.charts.callouts import Callout, placed
from boardlab.charts.experiments import (
    Experiment,
    Measure,
    caption,
    experiment,
    first_of,
    variants_of,
    winners_are_fixed,
)
from boardlab.charts.general import bar_chart, with_interval
from boardlab.charts.series import Point, Series, estimate, finite
from boardlab.charts.style import Figure, Spec
from boardlab.charts.words import WEALTH, literal, percent, series_of
from boardlab.engine.game import as_title
from boardlab.errors import BadSetup, quoted

WHISKERS = "Whiskers are 95% intervals."
MOST_BARS = 48


def wins(runs: Any, by: str | None = None, *, title: str = "How often do players win?") -> Figure:
    """The share of games won: by player, or by a column such as "bot". In a comparison, by variant."""
    runs = experiment(runs)
    variants = variants_of(runs)
    by = by or ("player" if len(variants) == 1 or winners_are_fixed(runs) else "all")
    series = {
        label: {
            str(group): estimate(*numbers)
            for group, _, *numbers in variant.summary(by, ["won"]).itertuples(index=False)
        }
        for label, variant in variants.items()
    }
    if by == "all" and len(variants) > 1:
        series = {"": {label: point for label, points in series.items() for point in points.values()}}
    rows, own_colours = len(next(iter(series.values()))), len(series) == 1 and by in ("player", "all")
    return bar_chart(
        series,
        percent,
        style.axis("Chance to win", shares=True),
        title=title,
        note=f"{caption(runs)} {WHISKERS}",
        colours=[style.player_style(row).colour for row in range(rows)] if own_colours else (),
    )


def outcomes(runs: Any, measure: str = WEALTH, marks: Any = None, *, title: str = "") -> Figure:
    """A histogram of any column of `results` or `details`, for each bot or each variant.

    `marks` points out values of your own, as `{"Ana": 12}`. A column of words, such as "out", gets bars.
    """
    runs = experiment(runs)
    groups = {label: variant.seats() for label, variant in variants_of(runs).items()}
    if len(groups) == 1:
        groups = {str(bot): rows for bot, rows in groups.popitem()[1].groupby("bot", sort=False)}
    column = next(iter(groups.values())).get(measure) if isinstance(measure, str) else None
    if column is not None and (column.dtype.kind not in "if" or column.hasnans):
        if _marks(marks):
            raise BadSetup(f"marks need a measure that is a number, which {measure!r} is not.")
        return _kinds(runs, groups, measure, title)
    measured, points = Measure(runs, measure), _marks(marks)
    every = np.concatenate([*(rows[measure] for rows in groups.values()), list(points.values())])
    start, width, count = _bins(every, max(8, MOST_BARS // max(2, len(groups))))
    whole = bool((every == every.round()).all())
    edges = [start + width * step - 0.5 * whole for step in range(count + 1)]
    traces, means = [], []
    for seat, (label, rows) in enumerate(groups.items()):
        bins = ((rows[measure].to_numpy() - start) // width).astype(int)
        shares = [_mean(bins == step, rows, runs.games) for step in range(count)]
        # A bot has the colour of its first seat, as in the other charts.
        seat = seat if len(variants_of(runs)) > 1 else int(rows["seat"].iloc[0]) - 1
        traces.append(_columns(seat, label, shares, edges, whole, measured, len(groups)))
        means.append(f"{with_interval(_mean(rows[measure], rows, runs.games), measured.level)} for {label}")
    across = {label: (value - edges[0]) / (edges[-1] - edges[0]) for label, value in points.items()}
    callouts = [
        Callout(across[label], 0, label, style.INK, {"x": at, "y": 0}) for label, at in points.items()
    ]
    if points:
        dots = {
            "symbol": "diamond",
            "size": 12,
            "color": style.INK,
            "line": {"color": style.PAPER, "width": 1},
        }
        traces.append(
            {"type": "scatter", "mode": "markers", "x": list(points.values()), "y": [0] * len(points)}
            | {"marker": dots, "cliponaxis": False, "showlegend": False}
            | style.hover([f"{label}: {measured.level(value)}" for label, value in points.items()])
        )
    marked = series_of(f"{label} at {measured.level(value)}" for label, value in points.items())
    seen = [measured.level(end(end(rows[measure]) for rows in groups.values())) for end in (min, max)]
    return style.chart(
        traces,
        title=title or measured.title,
        note=f"{caption(runs)} {WHISKERS} The mean is {series_of(means, 4)}.",
        text=f"{measured.title} runs from {seen[0]} to {seen[1]}. The mean, with its 95% interval, is "
        f"{series_of(means)}.{f' Marked: {marked}.' * bool(points)}",
        height=330 + (len(groups) > 1) * style.legend_height(list(groups)),
        showlegend=len(groups) > 1,
        bargap=0.08,
        annotations=placed(callouts),
        xaxis=style.axis(measured.title, symbol=measured.symbol, showgrid=False, zeroline=False)
        | {"range": [edges[0], edges[-1]]}
        | (style.whole_steps(edges[-1] - edges[0]) if whole else {}),
        yaxis=style.axis(_share_title(measure), shares=True, rangemode="tozero"),
    )


def _share_title(measure: str) -> str:
    return "Share of games" if measure in ("ending", "rounds", "turns") else "Share of players"


def _mean(values: Any, rows: pd.DataFrame, games: int) -> Point:
    return estimate(*level(Sample.of(np.asarray(values), rows["game"].to_numpy(), games)))


def _bins(values: Any, most: int) -> tuple[float, float, int]:
    """The start, width and number of bins that have round edges and hold every value."""
    low, high = float(values.min()), float(values.max())
    rough = max((high - low) / most, 1 if (values == values.round()).all() else 1e-9)
    scale = 10.0 ** floor(log10(rough))
    width = next(step * scale for step in (1, 2, 5, 10) if step * scale >= rough)
    start = floor(low / width) * width
    return start, width, ceil((high - start) // width) + 1


def _columns(
    seat: int,
    label: str,
    shares: list[Point],
    edges: list[float],
    whole: bool,
    measured: Measure,
    groups: int,
) -> Spec:
    values = [round(share.value, 5) for share in shares]
    lows, highs = map(list, zip(*(share.ends if share.value else (0, 0) for share in shares), strict=True))
    spans = [(left + 0.5 * whole, right - 0.5 * whole) for left, right in pairwise(edges)]
    texts = [
        f"{label}, {' to '.join(dict.fromkeys(map(measured.level, span)))}: {with_interval(share, percent)}"
        for span, share in zip(spans, shares, strict=True)
    ]
    return {
        "type": "bar",
        "name": literal(label),
        "x": [(left + right) / 2 for left, right in spans],
        "y": values,
        "marker": {
            "color": style.tint(style.player_style(seat).colour, 0.7),
            "pattern": style.hatching(seat, 6),
        },
        "error_y": style.whiskers(values, lows, highs) | {"thickness": 1, "width": 3 if groups == 1 else 0},
    } | style.hover(texts)


def _kinds(runs: Experiment, groups: dict[str, pd.DataFrame], measure: str, title: str) -> Figure:
    box = first_of(runs).box

    def worded(kind: Any) -> str:
        if pd.isna(kind):
            return "Still in" if measure == "out" else "None"
        if isinstance(kind, bool | np.bool_):
            return "Yes" if kind else "No"
        if measure in ("out", "ending"):
            return box.rule(kind).title
        return str(kind) if measure in ("player", "bot") else as_title(str(kind))

    kinds = {label: rows[measure].map(worded) for label, rows in groups.items()}
    commonest_first = (
        pd.concat(kinds.values()).value_counts().sort_index().sort_values(kind="stable").index[::-1]
    )
    series: dict[str, Series] = {
        label if len(groups) > 1 else "": {
            kind: _mean(kinds[label] == kind, rows, runs.games) for kind in commonest_first
        }
        for label, rows in groups.items()
    }
    titles = {"out": "What put players out", "ending": "How the games ended"}
    return bar_chart(
        series,
        percent,
        style.axis(_share_title(measure), shares=True),
        title=title or titles.get(measure, as_title(measure)),
        note=f"{caption(runs)} {WHISKERS}",
    )


def _marks(marks: Any) -> dict[str, float]:
    if marks is None:
        return {}
    if not isinstance(marks, Mapping | pd.Series):
        raise BadSetup(f"marks must map labels to values, as in {{'Ana': 12}}, not {quoted(marks)}.")
    return {str(label): finite(f"The mark {quoted(label)}", value) for label, value in marks.items()}
